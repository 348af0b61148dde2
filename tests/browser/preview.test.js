// The page of `deckpress watch`.

import assert from "node:assert/strict";

import { BLUE, HOSTILE, LIME, RED, colourOf, pageTests, showsColour } from "./page.js";
import { eventually } from "./support.js";

// The text lies on white. Advice about its contrast would come at any moment, and move the cards.
const FILES = {
  "game.toml": `[decks.ships]\nsource = "ships.csv"\ntemplate = "face.svg"\nback = "face.svg"\n`,
  "face.svg": `<svg><rect width="64" height="89" fill="{{ colour if side == 'front' else 'blue' }}"/>
    <rect x="4" y="4" width="52" height="14" fill="white"/>
    <text data-box="5 5 50 12" font-size="4">{{ name }} {{ text }}</text></svg>`,
  "ships.csv": [
    "name,colour,cost,text",
    `${HOSTILE},red,9,`,
    ...Array.from({ length: 120 }, (_, n) => `Ship ${n},red,${n % 3},Sail ${n}.`),
  ].join("\n"),
};

const onPage = pageTests("watch", FILES);

onPage("an edit redraws one card and keeps the scroll position", async (own) => {
  const { page, card, edit, requests } = own;
  await card("Ship 60").scrollIntoViewIfNeeded();
  await showsColour(card("Ship 60"), RED);
  const scrolled = await page.evaluate(() => scrollY);
  const sources = () => page.evaluate(() => [...document.images].map((image) => image.src));
  const before = await sources();
  edit("ships.csv", "Ship 60,red", "Ship 60,lime");
  await showsColour(card("Ship 60"), LIME);
  assert.ok(scrolled > 2000);
  assert.equal(await page.evaluate(() => scrollY), scrolled);
  assert.equal((await sources()).filter((source) => !before.includes(source)).length, 1);
  const pictures = requests.filter((url) => url.includes("/pictures/"));
  assert.equal(new Set(pictures).size, pictures.length);
});

onPage("a broken save shows its error over the last good pictures", async (own) => {
  const { page, card, edit } = own;
  edit("game.toml", "[decks.ships]", "[decks.ships");
  await page.locator("#problems").getByText("game.toml:1").waitFor();
  await page.getByText("The last good pictures are shown").waitFor();
  await showsColour(card("Ship 0"), RED);
  edit("game.toml", "[decks.ships", "[decks.ships]");
  await page.locator("#problems").waitFor({ state: "hidden" });
});

onPage("a diagnostic stands beside its card, and leads to it", async ({ page, card, edit }) => {
  edit("ships.csv", "Sail 99.", "Far too many words. ".repeat(40));
  await card("Ship 99").getByText("does not fit its box").waitFor();
  assert.equal(await page.locator("figure .problem").count(), 1);
  await page.getByRole("button", { name: "Show" }).click();
  const { y } = await card("Ship 99").boundingBox();
  assert.ok(y > 0 && y < 400, `${y}`);
});

onPage("search, flip, size, zoom and guides", async ({ page, card }) => {
  await page.getByLabel("Search", { exact: true }).fill("cost:2 SHIP 11.");
  assert.deepEqual(await page.locator("figure .name").allTextContents(), ["Ship 11"]);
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
  assert.deepEqual(await Promise.all(["img", ".cut", ".safe"].map(width)), [278, 254, 238]);

  await card("Ship 11").locator(".opener").click();
  await showsColour(page.locator("#zoom"), RED);
  await page.locator("#zoom").getByText("Sail 11.").waitFor();
  await page.waitForFunction(() => document.querySelector("#zoom img").naturalWidth > 1000);
});

onPage("the soft proof dulls a colour that no press can print", async ({ page, card, edit }) => {
  edit("ships.csv", "Ship 0,red", "Ship 0,lime");
  await showsColour(card("Ship 0"), LIME);
  await page.keyboard.press("p");
  await eventually(async () => {
    const [red, green, blue] = await colourOf(card("Ship 0"));
    assert.ok(green < 210 && green > red + 40 && green > blue + 40);
  });
  await page.getByLabel("Press colours").uncheck();
  await showsColour(card("Ship 0"), LIME);
});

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
  await page.locator("#zoom h2").getByText(HOSTILE).waitFor();
  assert.equal(await page.locator('img[src="x"]').count(), 0);
});

onPage("it says when nothing is watching any more", async ({ page, stop }) => {
  await stop();
  await page.getByText("Not watching").waitFor();
});

onPage(
  "a search knows fields, numbers, lists and soft hyphens",
  async ({ page }) => {
    for (const [search, names] of Object.entries({
      "cost:2": ["Fi\u00adsher"],
      "types:food": ["Fi\u00adsher", "Baker"],
      cost: ["Baker"],
      fisher: ["Fi\u00adsher"],
      ":coin:": ["Baker"],
    })) {
      await page.getByLabel("Search", { exact: true }).fill(search);
      assert.deepEqual(await page.locator("figure .name").allTextContents(), names, search);
    }
  },
  {
    "game.toml": `[decks.d]\ncards = [{ name = "Fi\u00adsher", cost = 2, types = ["sea", "food"] },
      { name = "Baker", cost = 25, types = ["food"], text = "At no cost: :coin:" }]`,
  },
);

onPage("the zoom follows a renamed card, and shows the game's errors", async (own) => {
  const { page, card, edit } = own;
  await card("Ship 1").locator(".opener").click();
  edit("ships.csv", "Ship 1,red", "Ship 2,lime");
  await page.locator("#zoom h2").getByText("Ship 2").waitFor();
  await showsColour(page.locator("#zoom"), LIME);
  edit("game.toml", "[decks.ships]", "[decks.ships");
  await page.locator("#zoom").getByText("game.toml:1").waitFor();
  assert.equal(await page.getByRole("button", { name: "Layout" }).count(), 0);
});

onPage("pictures that failed come back with the server", async ({ page, card, stop, restart }) => {
  await stop();
  await card("Ship 119").scrollIntoViewIfNeeded();
  await page.waitForFunction(() => [...document.images].at(-1).complete);
  await restart();
  await showsColour(card("Ship 119"), RED);
});

onPage("a search, the zoom and a reload keep one's place", async ({ page, card }) => {
  const scrolled = () => page.evaluate(() => scrollY);
  await card("Ship 60").scrollIntoViewIfNeeded();
  const place = await scrolled();
  await page.keyboard.press("/");
  assert.equal(await scrolled(), place);
  await page.keyboard.type("cost:9");
  await page.getByLabel("Search", { exact: true }).fill("");
  assert.equal(await scrolled(), place);

  await card("Ship 60").locator(".opener").click();
  await page.keyboard.press("ArrowRight");
  await page.reload();
  await page.locator("#zoom h2").getByText("Ship 61").waitFor();
  await page.keyboard.press("Escape");
  await card("Ship 61").locator(".opener:focus").waitFor();
  assert.equal(await scrolled(), place);
});
