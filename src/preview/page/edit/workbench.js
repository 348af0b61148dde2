// Turns the preview into the workbench. Only `deckpress edit` has the page load this.

/** @import { Game } from "../types.js" */
import { state } from "../connection.js";
import { currentGame, currentTab } from "../controls.js";
import { element, find } from "../dom.js";
import { dialog, openZoom } from "../zoom.js";
import { openBuild } from "./build.js";
import "./card.js";
import { hasUnsavedCells } from "./cells.js";
import { endGestures } from "./form.js";
import { attempt, notices, notify } from "./notices.js";
import { askForName } from "./question.js";
import { change, isSending, keepSecret, travel } from "./requests.js";
import { showTable } from "./table.js";

const DIRECTIONS = /** @type {const} */ (["undo", "redo"]);
const historyButtons = find("#history", HTMLElement);

/** @param {Game} game */
export function show(game) {
  for (const direction of DIRECTIONS) {
    const label = state?.edit?.[direction];
    Object.assign(find(`#${direction}`, HTMLButtonElement), {
      disabled: !label,
      title: label ?? "",
    });
  }
  if (game.pieces.length === 0) {
    find("#no-match", HTMLElement).textContent =
      "There is no piece to show. “New deck” starts one.";
  }
  if (currentTab() === "table") showTable(game);
}

/** @param {"undo" | "redo"} direction */
function undoOrRedo(direction) {
  endGestures();
  travel(direction).catch(notify);
}

async function addDeck() {
  const name = await askForName("Name of the new deck");
  if (!name) return;
  attempt(async () => {
    const known = new Set(currentGame().lists.map(({ component }) => component));
    await change(() => ({ kind: "new_deck", name }));
    const card = currentGame().lists.find(({ component }) => !known.has(component))?.rows[0];
    location.hash = "pieces";
    if (card) openZoom(card.key);
  });
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const key = event.key.toLowerCase();
  const hasOwnUndo =
    event.target instanceof Element && event.target.matches("#search, .box *, #grid textarea");
  if (!(event.ctrlKey || event.metaKey) || !["z", "y"].includes(key) || hasOwnUndo) return;
  event.preventDefault();
  undoOrRedo(key === "y" || event.shiftKey ? "redo" : "undo");
}

keepSecret();
addEventListener("hashchange", keepSecret);
addEventListener("keydown", onKey);
addEventListener(
  "beforeunload",
  (event) => (isSending() || hasUnsavedCells()) && event.preventDefault(),
);
for (const direction of DIRECTIONS) {
  find(`#${direction}`, HTMLElement).onclick = () => undoOrRedo(direction);
}
find("#new-deck", HTMLElement).onclick = addDeck;
find("#open-build", HTMLElement).onclick = openBuild;

// Nothing outside an open dialog can be used, so these move in and out of the zoom.
dialog.addEventListener("turn", () => {
  find("header form", HTMLElement, dialog).before(historyButtons);
  dialog.append(notices);
});
dialog.addEventListener("close", () => {
  find("#status", HTMLElement).after(historyButtons);
  document.body.append(notices);
});

const styles = Object.assign(element("link", ""), {
  rel: "stylesheet",
  href: "edit/workbench.css",
});
await new Promise((resolve) => {
  styles.onload = styles.onerror = resolve;
  document.head.append(styles);
});
document.body.classList.add("workbench");
