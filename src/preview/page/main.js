// Shows each new build as the controls say.

import { listen, news, state } from "./connection.js";
import * as controls from "./controls.js";
import { counted, find, isNewTo, isTypedInto } from "./dom.js";
import { showPieces, showSheets } from "./gallery.js";
import { reloadFailedPictures } from "./picture.js";
import { keepingPlace, restorePlace } from "./place.js";
import { showProblems, tally } from "./problems.js";
import { showStats } from "./stats.js";
import { dialog, openZoom, returnFromZoom, showZoom, zoomNeighbour } from "./zoom.js";

const { search, flip, guides, proof, size, gameMenu } = controls;
const status = find("#status", HTMLOutputElement);

/** The keys of the pieces that are turned the other way from the rest. */
const turned = new Set();
/** @type {typeof import("./edit/workbench.js") | undefined} Only `edit` loads it. */
let workbench;

/** @type {Omit<import("./gallery.js").Choices, "search">} */
const actions = {
  isFlipped: (key) => turned.has(key) !== flip.checked,
  flip(key) {
    if (!turned.delete(key)) turned.add(key);
    show();
  },
  zoom: openZoom,
};

/** @param {string} key */
function reveal(key) {
  search.value = "";
  history.replaceState(null, "", "#pieces");
  show();
  const figure = find(`[data-key="${CSS.escape(key)}"]`, HTMLElement);
  figure.scrollIntoView({ block: "start" });
}

function showGameMenu() {
  const names = state?.games.map(({ name }) => name) ?? [];
  if (isNewTo(gameMenu, names)) gameMenu.replaceChildren(...names.map((name) => new Option(name)));
  gameMenu.hidden = names.length < 2;
}

function showHeader() {
  const game = controls.currentGame();
  const { level, words } = tally(game);
  const copies = game.pieces.reduce((sum, piece) => sum + piece.copies, 0);
  find("#title", HTMLElement).textContent = game.title || game.name;
  document.title = `${level === "error" ? "✗ " : ""}${game.title || game.name}`;
  status.className = level;
  status.value = words || `${counted(copies, "piece")}, ${counted(game.sheets.length, "page")}`;
}

function showTab() {
  const game = controls.currentGame();
  const tab = controls.currentTab();
  document.body.dataset.tab = tab;
  document.body.classList.toggle("guides", guides.checked && tab !== "sheets");
  document.body.classList.toggle("stale", game.is_stale);
  document.body.style.setProperty("--size", size.value);
  for (const name of controls.tabs()) {
    find(`#${name}-tab`, HTMLElement).hidden = name !== tab;
    find(`[href="#${name}"]`, HTMLElement).ariaCurrent = name === tab ? "page" : null;
  }
  const choices = { search: search.value.trim(), ...actions };
  const isEmpty = tab === "pieces" && showPieces(game, choices) === 0;
  find("#no-match", HTMLElement).hidden = !isEmpty;
  if (tab === "sheets") showSheets(game, choices);
  if (tab === "stats") showStats(game);
}

function show() {
  const game = controls.currentGame();
  showGameMenu();
  showHeader();
  showZoom(game);
  keepingPlace(showTab);
  showProblems(game, reveal);
  workbench?.show(game);
}

/** @type {Record<string, () => void>} */
const SHORTCUTS = {
  "/": () => search.focus({ preventScroll: true }),
  f: () => flip.click(),
  g: () => guides.click(),
  p: () => proof.click(),
};

/** @param {KeyboardEvent} event */
function onKey(event) {
  const hasModifier = event.ctrlKey || event.metaKey || event.altKey;
  if (event.defaultPrevented || hasModifier || isTypedInto(event.target)) return;
  if (event.key in SHORTCUTS) SHORTCUTS[event.key]();
  else if (event.key === "ArrowLeft" && dialog.open) zoomNeighbour(-1);
  else if (event.key === "ArrowRight" && dialog.open) zoomNeighbour(1);
  else return;
  event.preventDefault();
}

async function start() {
  if (state?.edit) workbench = await import("./edit/workbench.js");
  showGameMenu();
  restorePlace(show);
  news.addEventListener("state", show);
  addEventListener("hashchange", show);
  addEventListener("keydown", onKey);
  flip.addEventListener("input", () => turned.clear());
  for (const control of [...controls.inputs, gameMenu]) control.addEventListener("input", show);
  dialog.addEventListener("close", returnFromZoom);
}

news.addEventListener("state", start, { once: true });
news.addEventListener("back", reloadFailedPictures);
news.addEventListener("lost", () => {
  status.className = "error";
  status.value = `Not watching: run deckpress ${state?.edit ? "edit" : "watch"} again`;
});
listen();
