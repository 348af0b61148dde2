// The controls in the page's header, and the game and the tab that they choose.

/** @import { Game } from "./types.js" */
import { state } from "./connection.js";
import { find } from "./dom.js";

export const inputs = ["#search", "#flip", "#guides", "#proof", "#size"].map((selector) =>
  find(selector, HTMLInputElement),
);
export const [search, flip, guides, proof, size] = inputs;
export const gameMenu = find("#game", HTMLSelectElement);

export function gameIndex() {
  return Math.max(gameMenu.selectedIndex, 0);
}

/** @returns {Game} */
export function currentGame() {
  if (!state) throw new Error("no build has come yet");
  return state.games[gameIndex()];
}

export function tabs() {
  return state?.edit ? ["pieces", "table", "sheets", "stats"] : ["pieces", "sheets", "stats"];
}

export function currentTab() {
  return tabs().find((name) => location.hash === `#${name}`) ?? "pieces";
}
