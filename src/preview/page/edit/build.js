// The dialog that builds the PDF.

/** @import { OfferedFile } from "../types.js" */
import { currentGame } from "../controls.js";
import { element, find } from "../dom.js";
import { ask } from "./requests.js";

const dialog = find("#build", HTMLDialogElement);
const form = find("form", HTMLFormElement, dialog);
const output = find("output", HTMLOutputElement, form);
const start = find("button.main", HTMLButtonElement, form);

/** The flags that the form gives. A setting that is left alone stays the game's own. */
function chosenFlags() {
  const { which, "mark-printed": marks, ...settings } = Object.fromEntries(new FormData(form));
  const flags = Object.fromEntries(Object.entries(settings).filter(([, value]) => value));
  if (which) flags[`${which}`] = "";
  if (marks) flags["mark-printed"] = "";
  return flags;
}

/** @param {OfferedFile} file */
function link({ name, address }) {
  return Object.assign(element("a", "", `Open ${name}`), { href: address, target: "_blank" });
}

export function openBuild() {
  const only = find("[name=only]", HTMLSelectElement, form);
  const components = new Set(currentGame().pieces.map(({ component }) => component));
  const options = [...components].map((name) => new Option(name, name, false, name === only.value));
  only.replaceChildren(new Option("All", ""), ...options);
  if (!start.disabled) output.replaceChildren();
  dialog.showModal();
}

for (const menu of form.querySelectorAll("select")) {
  const choices = menu.dataset.choices?.split(" ");
  if (!choices) continue;
  const options = choices.map((choice) => new Option(choice));
  menu.append(new Option("As the game says", ""), ...options);
}
find("button[type=button]", HTMLElement, form).onclick = () => dialog.close();
form.addEventListener("submit", async (event) => {
  event.preventDefault();
  start.disabled = true;
  output.replaceChildren("Building…");
  try {
    const { text, files } = await ask({ ask: "build", flags: chosenFlags() });
    output.replaceChildren(element("pre", "", text), ...files.map(link));
  } catch (error) {
    output.replaceChildren(error instanceof Error ? error.message : `${error}`);
  }
  start.disabled = false;
});
