// The preview page in real Chromium. `.ci/run` runs this after `cargo test` has built the program.

import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after, before, test } from "node:test";

import { eventually, launch, watch } from "./support.js";

const PROGRAM = resolve(
  process.env.CARGO_TARGET_DIR ?? "target",
  "debug",
  "deckpress",
);
const HOSTILE = "<img src=x onerror=alert(1)>";
// The text lies on white. Advice about its contrast would come at any moment, and move the cards.
const FILES = {
  "game.toml": `[decks.ships]\nsource = "ships.csv"\ntemplate = "face.svg"\nback = "face.svg"\n`,
  "face.svg": `<svg><rect width="64" height="89" fill="{{ colour if side == 'front' else 'blue' }}"/>
    <rect x="4" y="4" width="52" height="14" fill="white"/>
    <text data-box="5 5 50 12" font-size="4">{{ name }} {{ text }}</text></svg>`,
  "ships.csv": [
    "name,colour,cost,text",
    `${HOSTILE},red,9,`,
    ...Array.from(
      { length: 120 },
      (_, n) => `Ship ${n},red,${n % 3},Sail ${n}.`,
    ),
  ].join("\n"),
};

let browser;
before(async () => (browser = await launch()));
after(() => browser.close());

/** Runs `body` on the page of a new project, which must stay free of errors and of other hosts. */
function onPage(name, body) {
  test(name, async (context) => {
    const folder = mkdtempSync(join(tmpdir(), "deckpress-"));
    for (const [file, text] of Object.entries(FILES))
      writeFileSync(join(folder, file), text);
    const server = await watch(PROGRAM, folder);
    const page = await browser.newPage({
      viewport: { width: 1200, height: 800 },
    });
    context.after(async () => {
      await page.close();
      server.stop();
      rmSync(folder, { recursive: true });
    });
    const [faults, requests] = [[], []];
    page.on("pageerror", (error) => faults.push(error));
    page.on("dialog", (dialog) => faults.push(dialog.message()));
    page.on("request", (request) => requests.push(request.url()));
    const edit = (file, from, to) => {
      const path = join(folder, file);
      writeFileSync(path, readFileSync(path, "utf8").replace(from, to));
    };
    await page.goto(server.address);
    await page.getByText("121 pieces").waitFor();
    const card = (own) =>
      page.locator("#pieces-tab figure").filter({ hasText: `${own}×` });
    await body({ page, card, edit, requests, server });
    assert.deepEqual(faults, []);
    assert.ok(requests.every((url) => url.startsWith(server.address)));
  });
}

/** The colour in the middle of the first picture in `within`, once it has come. */
async function colourOf(within) {
  const middle = async (image) => {
    await image.decode();
    const canvas = new OffscreenCanvas(1, 1).getContext("2d");
    const [left, top] = [image.naturalWidth, image.naturalHeight].map(
      (side) => -(side >> 1),
    );
    canvas.drawImage(image, left, top);
    return [...canvas.getImageData(0, 0, 1, 1).data.slice(0, 3)];
  };
  return within.locator("img").first().evaluate(middle);
}

async function showsColour(within, colour) {
  await eventually(async () =>
    assert.equal((await colourOf(within)).join(), colour),
  );
}

const [RED, LIME, BLUE] = ["255,0,0", "0,255,0", "0,0,255"];

onPage(
  "an edit redraws one card and keeps the scroll position",
  async (own) => {
    const { page, card, edit, requests } = own;
    await card("Ship 60").scrollIntoViewIfNeeded();
    await showsColour(card("Ship 60"), RED);
    const scrolled = await page.evaluate(() => scrollY);
    const sources = () =>
      page.evaluate(() => [...document.images].map((image) => image.src));
    const before = await sources();
    edit("ships.csv", "Ship 60,red", "Ship 60,lime");
    await showsColour(card("Ship 60"), LIME);
    assert.ok(scrolled > 2000);
    assert.equal(await page.evaluate(() => scrollY), scrolled);
    assert.equal(
      (await sources()).filter((source) => !before.includes(source)).length,
      1,
    );
    const pictures = requests.filter((url) => url.includes("/pictures/"));
    assert.equal(new Set(pictures).size, pictures.length);
  },
);

onPage(
  "a broken save shows its error over the last good pictures",
  async (own) => {
    const { page, card, edit } = own;
    edit("game.toml", "[decks.ships]", "[decks.ships");
    await page.locator("#problems").getByText("game.toml:1").waitFor();
    await page.getByText("The last good pictures are shown").waitFor();
    await showsColour(card("Ship 0"), RED);
    edit("game.toml", "[decks.ships", "[decks.ships]");
    await page.locator("#problems").waitFor({ state: "hidden" });
  },
);

onPage(
  "a diagnostic stands beside its card, and leads to it",
  async ({ page, card, edit }) => {
    edit("ships.csv", "Sail 99.", "Far too many words. ".repeat(40));
    await card("Ship 99").getByText("does not fit its box").waitFor();
    assert.equal(await page.locator("figure .problem").count(), 1);
    await page.getByRole("button", { name: "Show" }).click();
    const { y } = await card("Ship 99").boundingBox();
    assert.ok(y > 0 && y < 400, `${y}`);
  },
);

onPage("search, flip, size, zoom and guides", async ({ page, card }) => {
  await page.getByLabel("Search").fill("cost:2 SHIP 11.");
  assert.deepEqual(await page.locator("figure .name").allTextContents(), [
    "Ship 11",
  ]);
  await card("Ship 11").getByRole("button", { name: "Flip" }).click();
  await showsColour(card("Ship 11"), BLUE);
  await page.getByRole("checkbox", { name: "Flip" }).check();
  await page.getByRole("checkbox", { name: "Flip" }).uncheck();
  await showsColour(card("Ship 11"), RED);

  await page.getByLabel("Size").fill("4");
  assert.equal(await card("Ship 11").locator(".safe").isVisible(), false);
  await page.keyboard.press("g");
  const width = (part) =>
    card("Ship 11")
      .locator(part)
      .evaluate((own) => Math.round(own.getBoundingClientRect().width));
  assert.deepEqual(
    await Promise.all(["img", ".cut", ".safe"].map(width)),
    [278, 254, 238],
  );

  await card("Ship 11").locator(".opener").click();
  await showsColour(page.locator("dialog"), RED);
  await page.locator("dialog").getByText("Sail 11.").waitFor();
  assert.ok(
    (await page
      .locator("dialog img")
      .first()
      .evaluate((own) => own.naturalWidth)) > 1000,
  );
});

onPage(
  "the soft proof dulls a colour that no press can print",
  async ({ page, card, edit }) => {
    edit("ships.csv", "Ship 0,red", "Ship 0,lime");
    await showsColour(card("Ship 0"), LIME);
    await page.keyboard.press("p");
    await eventually(async () => {
      const [red, green, blue] = await colourOf(card("Ship 0"));
      assert.ok(green < 210 && green > red + 40 && green > blue + 40);
    });
    await page.getByLabel("Press colours").uncheck();
    await showsColour(card("Ship 0"), LIME);
  },
);

onPage("the sheets and the charts follow the cards", async ({ page, edit }) => {
  await page.getByRole("link", { name: "Sheets" }).click();
  await page.getByText("Page 28: ships (backs)").waitFor();
  await showsColour(page.locator("#sheets-tab"), RED);
  await page.getByRole("link", { name: "Stats" }).click();
  await page.getByText("cost: 0 to 9").waitFor();
  edit("ships.csv", "red,9", "red,7");
  await page.getByText("cost: 0 to 7").waitFor();
});

onPage("a card's text is shown as text", async ({ page, card, edit }) => {
  edit("ships.csv", "red,9,", `red,9,${HOSTILE.repeat(30)}`);
  await page.locator("#problems").getByText(HOSTILE).first().waitFor();
  await card(HOSTILE).locator(".opener").click();
  await page.locator("dialog h2").getByText(HOSTILE).waitFor();
  assert.equal(await page.locator('img[src="x"]').count(), 0);
});

onPage(
  "it says when nothing is watching any more",
  async ({ page, server }) => {
    server.stop();
    await page.getByText("Not watching").waitFor();
  },
);
