// Runs a test on the page of a new project, in real Chromium. `cargo test` has built the program.

import assert from "node:assert/strict";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { after, test } from "node:test";

import { eventually, launch, watch } from "./support.js";

export const PROGRAM = resolve(process.env.CARGO_TARGET_DIR ?? "target", "debug", "deckpress");
export const HOSTILE = "<img src=x onerror=alert(1)>";

let browser;
after(() => browser?.close());

/** A folder with these files, which is removed when the test ends. */
export function project(context, files) {
  const folder = mkdtempSync(join(tmpdir(), "deckpress-"));
  context.after(() => rmSync(folder, { recursive: true, maxRetries: 3 }));
  for (const [file, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, file)), { recursive: true });
    writeFileSync(join(folder, file), content);
  }
  const read = (file) => readFileSync(join(folder, file), "utf8");
  return {
    folder,
    read,
    edit: (file, from, to) => writeFileSync(join(folder, file), read(file).replace(from, to)),
    /** Waits until a file has a text. */
    has: (file, wanted) => eventually(() => assert.ok(read(file).includes(wanted), read(file))),
  };
}

/** Gives a `test` whose page must stay free of errors and of other hosts. */
export function pageTests(command, files) {
  return (name, body, ownFiles = files) =>
    test(name, async (context) => {
      browser ??= await launch();
      const game = project(context, ownFiles);
      let server = await watch(PROGRAM, game.folder, { command });
      const { origin, port } = new URL(server.address);
      const window = await browser.newContext({ viewport: { width: 1200, height: 800 } });
      const page = await window.newPage();
      const faults = [];
      const requests = [];
      page.on("pageerror", (error) => faults.push(error));
      page.on("dialog", (dialog) => faults.push(dialog.message()));
      page.on("request", (request) => requests.push(request.url()));
      const stop = () => server.stop();
      const restart = async () => (server = await watch(PROGRAM, game.folder, { command, port }));
      const card = (own) => page.locator("#pieces-tab figure").filter({ hasText: `${own}×` });
      try {
        await page.goto(server.address);
        await page.locator("#status:not(:empty)").waitFor();
        await body({ ...game, page, card, requests, stop, restart });
        assert.deepEqual(faults, []);
        assert.ok(requests.every((url) => url.startsWith(origin)));
      } finally {
        await window.close();
        await stop();
      }
    });
}

/** The colour in the middle of the first picture in `within`, once it has come. */
export async function colourOf(within) {
  const middle = async (image) => {
    await image.decode();
    const canvas = new OffscreenCanvas(1, 1).getContext("2d");
    const [left, top] = [image.naturalWidth, image.naturalHeight].map((side) => -(side >> 1));
    canvas.drawImage(image, left, top);
    return [...canvas.getImageData(0, 0, 1, 1).data.slice(0, 3)];
  };
  return within.locator("img").first().evaluate(middle);
}

export async function showsColour(within, colour) {
  await eventually(async () => assert.equal((await colourOf(within)).join(), colour));
}

export const [RED, LIME, BLUE] = ["255,0,0", "0,255,0", "0,0,255"];
