// Times the preview: from a save until the changed card's new picture is painted in Chromium.
// Usage: node bench/preview.js PROGRAM FOLDER, on a folder that bench/workload.py has written.

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";

import { launch, watch } from "../tests/browser/support.js";

const SAVES = 21;
const PAUSE_MS = 400;

/**
 * Runs in the page. It gives the time of the first frame that has the next picture.
 *
 * @returns {Promise<number>}
 */
async function nextPainted() {
  // The image is looked up anew, since the page replaces it if it sees the list half saved.
  await new Promise((resolve) => {
    const onLoad = (/** @type {Event} */ event) => {
      if (event.target !== document.images[0]) return;
      document.removeEventListener("load", onLoad, true);
      resolve(undefined);
    };
    document.addEventListener("load", onLoad, true);
  });
  await document.images[0].decode();
  await new Promise(requestAnimationFrame);
  return Date.now();
}

const [program, folder] = process.argv.slice(2);
const list = join(folder, "cards.csv");
const cards = readFileSync(list, "utf8");
const [server, browser] = await Promise.all([watch(program, folder), launch()]);
const page = await browser.newPage({ viewport: { width: 1400, height: 900 } });
await page.goto(server.address);
await page.waitForFunction(() => document.images[0]?.complete);
await pause(5 * PAUSE_MS);

const delays = [];
for (let save = 1; save <= SAVES; save += 1) {
  const painted = page.evaluate(nextPainted);
  await pause(PAUSE_MS);
  const saved = Date.now();
  writeFileSync(list, cards.replace(".\n", ` ${save}.\n`));
  delays.push((await painted) - saved);
}
delays.sort((a, b) => a - b);
console.log(delays[Math.floor(SAVES / 2)], delays[0], delays[SAVES - 1]);
await browser.close();
server.stop();
