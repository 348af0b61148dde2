// Takes the manual's pictures of the workbench. Usage: node workbench.js PROGRAM FOLDER

import { launch, watch } from "../../tests/browser/support.js";

const SETTLING_MS = 3000;

const [program, folder] = process.argv.slice(2);
const [server, browser] = await Promise.all([
  watch(program, folder, { command: "edit" }),
  launch(),
]);
const page = await browser.newPage({ viewport: { width: 1100, height: 620 } });

/** @param {string} name */
async function picture(name) {
  await page.waitForTimeout(SETTLING_MS);
  await page.screenshot({ path: `docs/pictures/${name}.png` });
}

await page.goto(server.address);
await page.locator("figure .opener").nth(2).click();
await page.waitForTimeout(SETTLING_MS);
await page.getByLabel("text", { exact: true }).pressSequentially(" Gain 1 :d");
await picture("workbench");
await page.keyboard.type("r\n");
await page.getByRole("button", { name: "Layout" }).click();
await page.locator("#parts").selectOption({ label: "Text Leaf Sledge" });
await picture("workbench-layout");
await browser.close();
await server.stop();
