// The page of `deckpress edit`.

import assert from "node:assert/strict";
import { chmodSync } from "node:fs";
import { join } from "node:path";

import { FARM, LIST } from "./farm.js";
import { BLUE, HOSTILE, LIME, RED, pageTests, showsColour } from "./page.js";
import { eventually } from "./support.js";

const onPage = pageTests("edit", FARM);
/** Blue in its middle, and lime at its left. */
const WIDE = `<svg viewBox="0 0 4 1"><path d="M0 0h4v1H0z" fill="blue"/><path d="M0 0h1.2v1H0z" fill="lime"/></svg>`;

const field = (page, name) => page.getByLabel(name, { exact: true });
const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
const cell = (page, row, column) =>
  page.locator(".tabulator-row").nth(row).locator(`[tabulator-field=c${column}]`);
const names = (page) => page.locator(".tabulator-row [tabulator-field=c0]").allTextContents();

async function open({ page, card }, name) {
  await card(name).locator(".opener").click();
  await field(page, "name").waitFor();
}

/** The point of the window that shows a point of the zoomed card, which is in millimetres. */
async function onCard(page, x, y) {
  const box = await page.locator("#stage .picture").first().boundingBox();
  return [box.x + (x * box.width) / 63.5, box.y + (y * box.height) / 88.9];
}

async function drag(page, from, to) {
  await page.mouse.move(...(await onCard(page, ...from)));
  await page.mouse.down();
  await page.mouse.move(...(await onCard(page, ...to)), { steps: 4 });
  await page.mouse.up();
}

async function drop(target, name, svg) {
  const withFile = ([name, svg]) => {
    const data = new DataTransfer();
    data.items.add(new File([svg], name, { type: "image/svg+xml" }));
    return data;
  };
  const dataTransfer = await target.page().evaluateHandle(withFile, [name, svg]);
  await target.dispatchEvent("drop", { dataTransfer });
}

function paste(page, text) {
  return page.evaluate((text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  }, text);
}

onPage("each field has its control, and the card and its rules follow", async (own) => {
  const { page, has } = own;
  await open(own, "Ewe");
  await field(page, "name").fill("Old Ewe");
  await field(page, "kind").selectOption("bird");
  await field(page, "milk").check();
  await field(page, "tame").uncheck();
  await field(page, "colour").fill("blue");
  await showsColour(page.locator("#stage"), BLUE);
  await field(page, "cost").fill("31");
  await page.locator("#zoom-problems").getByText("30").first().waitFor();
  await field(page, "cost").press("ArrowDown");
  await page.locator("#zoom-problems .error").waitFor({ state: "detached" });
  await field(page, "text").fill("");
  await field(page, "text").pressSequentially("Gain :coi\n, gra\n");
  await has("farm.csv", 'Old Ewe,30,bird,"wool, milk",No,blue,,"Gain :coin:, Grazing"\nCow,');
  assert.equal(await field(page, "twice").inputValue(), "60");
  await page.getByText("It is computed: change it at game.toml:").waitFor();
});

onPage("a field's keys are undone as one, and redone", async (own) => {
  const { page, has } = own;
  await open(own, "Ewe");
  await field(page, "name").pressSequentially(", big");
  await has("farm.csv", '"Ewe, big"');
  await page.keyboard.press("Control+z");
  await has("farm.csv", LIST);
  await eventually(async () => assert.equal(await field(page, "name").inputValue(), "Ewe"));
  await press(page, "Redo");
  await page.locator("#zoom h2").getByText("Ewe, big").waitFor();
  await field(page, "text").fill("");
  await page.keyboard.press("Escape");
  await has("farm.csv", "red,,\nCow");
});

onPage("art is picked or dropped, and dragged to set its focus", async (own) => {
  const { page, card, has } = own;
  await drop(card("Cow"), "My Cow.svg", WIDE);
  await has("farm.csv", "red,art/My-Cow.svg,");
  await open(own, "Cow");
  await showsColour(page.locator("#stage"), BLUE);
  await page.locator(".overlay .art").waitFor();
  await drag(page, [15, 44], [62, 44]);
  await showsColour(page.locator("#stage"), LIME);
  await has("farm.csv", '",18% 50%\n');

  await press(page, "Previous");
  await showsColour(page.locator("#stage"), RED);
  await press(page, "Choose…");
  await press(page, "art/lime.svg");
  await showsColour(page.locator("#stage"), LIME);
});

onPage("a part is moved, snapped, resized and styled", async (own) => {
  const { page, has } = own;
  await open(own, "Ewe");
  await press(page, "Layout");
  await page.getByText("the card with the most text: Cow").waitFor();
  await drag(page, [20, 10], [17.3, 12.1]);
  await has("card.svg", 'data-box="5 7 40 10"');
  await eventually(async () => assert.equal(await field(page, "Top, mm").inputValue(), "7"));
  await drag(page, [45, 17], [47.1, 19]);
  await has("card.svg", 'data-box="5 7 42 12"');
  await page.locator(".overlay").focus();
  for (const key of ["ArrowRight", "ArrowRight", "Shift+ArrowDown", "Alt+ArrowUp"]) {
    await page.keyboard.press(key);
  }
  await field(page, "Font").selectOption("Alegreya");
  await field(page, "Align").selectOption("middle");
  await field(page, "Size, pt").fill("17");
  await field(page, "Colour").fill("navy");
  await page.keyboard.press("Enter");
  await has(
    "card.svg",
    '<text data-box="5.5 9 42 11.75" font-size="6" font-family="Alegreya" text-anchor="middle" fill="navy">',
  );

  await page.mouse.click(...(await onCard(page, 7, 50)));
  assert.match(await field(page, "Colour, from Tera").inputValue(), /^{{ colour/);
  await field(page, "New part").selectOption("Text box for cost");
  await press(page, "Add");
  await has("card.svg", "{{ card.cost");
  await eventually(async () =>
    assert.equal(await page.locator("#parts :checked").textContent(), "Text 1"),
  );
});

onPage("the table sorts, filters, edits, pastes, adds, duplicates and deletes", async (own) => {
  const { page, has } = own;
  const shows = (wanted) => eventually(async () => assert.deepEqual(await names(page), wanted));
  await page.getByRole("link", { name: "Table" }).click();
  await page.locator(".tabulator-col[tabulator-field=c1]").click();
  await shows(["Ewe", "Hen", "Cow"]);
  await field(page, "Search").fill("tame:yes");
  await shows(["Ewe", "Hen"]);
  await cell(page, 1, 0).click();
  await paste(page, '"Duck\r\n""Donna"""\t4\r\nGoat\t5\r\n');
  await has("farm.csv", '"Duck\n""Donna""",4,bird,,Yes,red,,Cluck.\nGoat,5,,,,,,\n');

  await field(page, "Search").fill("");
  await field(page, "Sort by").selectOption("");
  await shows(["Ewe", "Cow", 'Duck\n"Donna"', "Goat"]);
  await cell(page, 0, 1).click();
  await page.keyboard.type("12\n");
  await page.keyboard.press("ArrowUp");
  await page.keyboard.press("ArrowLeft");
  await page.keyboard.type("f/g\n");
  await has("farm.csv", "f/g,12,sheep");
  await cell(page, 1, 0).click();
  await cell(page, 2, 0).click({ modifiers: ["Shift"] });
  await press(page, "Delete");
  await shows(["f/g", "Goat"]);
  await cell(page, 0, 0).click();
  await press(page, "Duplicate");
  await press(page, "New card");
  await eventually(async () => assert.match(`${await names(page)}`, /^f\/g,f\/g 2,Goat,Card \d$/));
});

onPage("the table takes a row typed in one go, and keeps its selection", async ({ page, has }) => {
  await page.getByRole("link", { name: "Table" }).click();
  await cell(page, 1, 0).click();
  await page.keyboard.type("Ox");
  await page.keyboard.press("Tab");
  await page.keyboard.type("7\n");
  await has("farm.csv", "\nOx,7,cattle");
  await cell(page, 1, 0).click();
  for (const left of ["Ewe,Hen", "Ewe"]) {
    await press(page, "Delete");
    await eventually(async () => assert.equal(`${await names(page)}`, left));
  }
});

onPage(
  "a table of 5,000 cards draws only the rows in sight",
  async ({ page, has }) => {
    await page.getByRole("link", { name: "Table" }).click();
    await page.getByText("5000 of 5000").waitFor();
    assert.ok((await names(page)).length < 100);
    await field(page, "Search").fill("n:4321");
    await cell(page, 0, 1).click();
    await page.keyboard.type("7\n");
    await has("rows.csv", "Row 4321,7\n");
  },
  {
    "game.toml": `[tables.rows]\nsource = "rows.csv"`,
    "rows.csv": ["name,n", ...Array.from({ length: 5000 }, (_, n) => `Row ${n},${n}`)].join("\n"),
  },
);

onPage("neither of two changes to one field is lost", async (own) => {
  const { page, edit, has } = own;
  await open(own, "Ewe");
  await field(page, "text").fill("Mine");
  await has("farm.csv", ",Mine\n");
  edit("farm.csv", "Cluck.", "Crow.");
  await field(page, "text").pressSequentially("!");
  await has("farm.csv", ",Mine!\n");
  await has("farm.csv", "Crow.");

  const other = await page.context().newPage();
  await other.goto(page.url());
  await other.locator("figure .opener").first().click();
  await field(other, "text").fill("Theirs");
  await has("farm.csv", ",Theirs\n");
  await field(page, "text").pressSequentially("?");
  await page.getByRole("alert").getByText('to "Theirs"').waitFor();
  assert.equal(await field(page, "text").inputValue(), "Mine!?");
  await press(page, "Keep mine");
  await has("farm.csv", ",Mine!?\n");
  await eventually(async () => assert.equal(await field(other, "name").inputValue(), "Ewe"));
});

onPage("what was saved is no change from elsewhere, whatever the next build reads", async (own) => {
  const { page, edit, has } = own;
  await open(own, "Ewe");
  // As when another program is halfway through a save, no build shows what has been typed.
  await page.evaluate(() => {
    Response.prototype.json = async function () {
      return JSON.parse((await this.text()).replaceAll("Mine", "Baa."));
    };
  });
  await field(page, "text").fill("Mine");
  await has("farm.csv", ",Mine\n");
  edit("farm.csv", "Cluck.", "Crow.");
  await field(page, "text").pressSequentially("!");
  await has("farm.csv", ",Mine!\n");
});

onPage("a failed write is shown, and what was typed stays", async (own) => {
  const { page, folder, has, stop, restart } = own;
  await open(own, "Ewe");
  chmodSync(join(folder, "farm.csv"), 0o444);
  await field(page, "text").fill("Precious");
  await page.getByRole("alert").getByText("farm.csv is read-only").waitFor();
  await press(page, "Next");
  await press(page, "Previous");
  assert.equal(await field(page, "text").inputValue(), "Precious");
  chmodSync(join(folder, "farm.csv"), 0o644);
  await press(page, "Try again");
  await has("farm.csv", ",Precious\n");
  // The notice is gone at once, but the mark stays until the page has the new build.
  await page.locator(".field.unsaved").waitFor({ state: "detached" });

  await stop();
  await field(page, "text").fill("Later");
  await page.getByRole("alert").getByText("is not running").waitFor();
  const { address } = await restart();
  await press(page, "Try again");
  await page.getByRole("alert").getByText("may not write").waitFor();
  await (await page.context().newPage()).goto(address);
  const hasSecret = (secret) => Object.values(localStorage).includes(secret);
  await page.waitForFunction(hasSecret, address.split("=")[1], { polling: 50 });
  await press(page, "Try again");
  await has("farm.csv", ",Later\n");
});

onPage(
  "a card's text and a field's name stay text",
  async (own) => {
    const { page, has } = own;
    await open(own, "a");
    await field(page, "name").fill(HOSTILE);
    await has("game.toml", `name = "${HOSTILE}"`);
    await press(page, "Layout");
    await page.locator("#parts").getByText("<img src=x").first().waitFor({ state: "attached" });
    await press(page, "Close");
    await page.getByRole("link", { name: "Table" }).click();
    await page.locator(".tabulator-col").getByText(HOSTILE).waitFor();
    await cell(page, 0, 0).getByText(HOSTILE).dblclick();
    assert.equal(await page.locator('img[src="x"]').count(), 0);
  },
  { "game.toml": `[decks.d]\ncards = [{ name = "a", "${HOSTILE}" = "${HOSTILE}" }]` },
);

onPage(
  "a deck is made from nothing, by keyboard, and is built",
  async ({ page, has }) => {
    assert.equal(await page.locator("#problems").isVisible(), false);
    await page.getByRole("button", { name: "New deck" }).press("Enter");
    await page.keyboard.type("Sea beasts\n");
    await field(page, "name").fill("Kraken");
    await page.getByRole("button", { name: "Add field" }).press("Enter");
    await page.keyboard.type("Hit points\n");
    await field(page, "hit_points").and(page.locator(":focus")).pressSequentially("9");
    await page.getByRole("button", { name: "New card" }).press("Enter");
    await has(
      "sea-beasts.csv",
      "name,cost,text,art,copies,hit_points\nKraken,,,,1,9\nCard 2,,,,,\n",
    );
    await field(page, "name").and(page.locator(":focus")).waitFor();
    await page.keyboard.type("Squid");
    await page.locator("#zoom h2").getByText("Squid").waitFor();
    await page.keyboard.press("Escape");
    await page.getByRole("button", { name: "Build PDF" }).press("Enter");
    await page.locator("[name=paper]").selectOption("letter");
    await page.getByRole("button", { name: "Build", exact: true }).press("Enter");
    await page.getByText("2 pieces on 1 page (Letter)").waitFor();
    const address = await page
      .getByRole("link", { name: /^Open output/ })
      .evaluate((link) => link.href);
    assert.match(await (await fetch(address)).text(), /^%PDF/);
  },
  {},
);
