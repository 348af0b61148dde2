// The workbench's main path in Firefox. Playwright drives only its own build of that, so Puppeteer does.

import assert from "node:assert/strict";
import { test } from "node:test";

import puppeteer from "puppeteer-core";

import { FARM, LIST } from "./farm.js";
import { PROGRAM, project } from "./page.js";
import { findBrowser, watch } from "./support.js";

test("a field, a drag, the table and undo work in Firefox", async (context) => {
  const { folder, has } = project(context, FARM);
  const server = await watch(PROGRAM, folder, { command: "edit" });
  context.after(server.stop);
  const executablePath = findBrowser("FIREFOX", ["firefox", "firefox-esr"]);
  const browser = await puppeteer.launch({ browser: "firefox", executablePath });
  context.after(() => browser.close());
  const page = await browser.newPage();
  const faults = [];
  page.on("pageerror", (error) => faults.push(error));
  await page.setViewport({ width: 1024, height: 700 });
  await page.goto(server.address);

  await page.locator("figure .opener").click();
  await page.locator("#fields textarea").click();
  await page.keyboard.press("End");
  await page.keyboard.type(", old");
  await has("farm.csv", '"Ewe, old",1');

  await page.locator("#layout-mode").click();
  const title = await page.waitForSelector('.part[data-index="2"]');
  const { x, y, width, height } = await title.boundingBox();
  await page.mouse.move(Math.round(x + width / 2), Math.round(y + height / 2));
  await page.mouse.down();
  await page.mouse.move(Math.round(x + width / 2), Math.round(y + height * 0.7), { steps: 4 });
  await page.mouse.up();
  await has("card.svg", 'data-box="8 7 40 10"');

  await page.locator("#zoom header form button").click();
  await page.locator('[href="#table"]').click();
  await page.locator(".tabulator-row [tabulator-field=c1]").click();
  await page.keyboard.type("12\n");
  await has("farm.csv", '"Ewe, old",12');
  for (let step = 0; step < 3; step += 1) await page.locator("#undo").click();
  await has("farm.csv", LIST);
  await has("card.svg", FARM["card.svg"]);
  assert.deepEqual(faults, []);
});
