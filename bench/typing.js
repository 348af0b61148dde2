// Times the workbench: from a key until the card's new picture is painted in Chromium.
// Usage: node bench/typing.js PROGRAM FOLDER, on a folder that bench/workload.py has written.

import { setTimeout as pause } from "node:timers/promises";

import { launch, watch } from "../tests/browser/support.js";

const KEYS = "andthenthetideturnsby";
const PAUSE_MS = 250;

/**
 * Runs in the page. It gives the time from the next key to the first frame that has its picture.
 *
 * @returns {Promise<number>}
 */
async function nextDelay() {
  /** @type {(target: EventTarget, type: string) => Promise<Event>} */
  const next = (target, type) =>
    new Promise((resolve) => target.addEventListener(type, resolve, { once: true }));
  const image = /** @type {HTMLImageElement} */ (document.querySelector("#stage img"));
  const before = image.dataset.file;
  const key = await next(document, "keydown");
  while (image.dataset.file === before) await next(image, "load");
  await image.decode();
  await new Promise(requestAnimationFrame);
  return Math.round(performance.now() - key.timeStamp);
}

const [program, folder] = process.argv.slice(2);
const [server, browser] = await Promise.all([
  watch(program, folder, { command: "edit" }),
  launch(),
]);
const page = await browser.newPage({ viewport: { width: 1400, height: 900 } });
await page.goto(server.address);
await page.locator("figure .opener").first().click();
await page.locator("#fields").getByLabel("text", { exact: true }).pressSequentially(" ");
await pause(20 * PAUSE_MS);

const delays = [];
for (const key of KEYS) {
  const delay = page.evaluate(nextDelay);
  await pause(PAUSE_MS);
  await page.keyboard.press(key);
  delays.push(await delay);
}
delays.sort((a, b) => a - b);
console.log(delays[Math.floor(delays.length / 2)], delays[0], delays.at(-1));
await browser.close();
await server.stop();
