// Asks for each new build as it comes, and shows it as the controls say.

/** @import { State } from "./types.js" */
import { counted, find, isNewTo } from "./dom.js";
import { showPieces, showSheets, showZoomed } from "./gallery.js";
import { showProblems, tally } from "./problems.js";
import { showStats } from "./stats.js";

const TABS = ["pieces", "sheets", "stats"];
const RETRY_MS = 1000;

const controls = ["#search", "#flip", "#guides", "#proof", "#size"].map(
  (selector) => find(selector, HTMLInputElement),
);
const [search, flip, guides, proof, size] = controls;
const games = find("#game", HTMLSelectElement);
const status = find("#status", HTMLOutputElement);
const dialog = find("#zoom", HTMLDialogElement);

/** @type {State | undefined} */
let state;
/** The keys of the pieces that are turned the other way from the rest. */
const turned = new Set();
let zoomed = "";
/** Where each tab was scrolled to when it was left. */
const scrolled = new Map();
let tab = tabOfAddress();

function tabOfAddress() {
  return TABS.find((name) => location.hash === `#${name}`) ?? TABS[0];
}

/** @type {Omit<import("./gallery.js").Choices, "search">} */
const actions = {
  isFlipped: (key) => turned.has(key) !== flip.checked,
  flip(key) {
    if (!turned.delete(key)) turned.add(key);
    show();
  },
  zoom(key) {
    zoomed = key;
    dialog.showModal();
    show();
  },
};

/** @param {string} key */
function reveal(key) {
  search.value = "";
  history.replaceState(null, "", "#pieces");
  tab = tabOfAddress();
  show();
  const figure = find(`[data-key="${CSS.escape(key)}"]`, HTMLElement);
  figure.scrollIntoView({ block: "start" });
}

function show() {
  if (!state) return;
  const names = state.games.map((own) => own.name);
  if (isNewTo(games, names))
    games.replaceChildren(...names.map((name) => new Option(name)));
  games.hidden = names.length < 2;
  const game = state.games[Math.max(games.selectedIndex, 0)];
  const { level, words } = tally(game);
  const copies = game.pieces.reduce((sum, piece) => sum + piece.copies, 0);
  find("#title", HTMLElement).textContent = game.title || game.name;
  document.title = `${level === "error" ? "✗ " : ""}${game.title || game.name}`;
  status.className = level;
  status.value =
    words ||
    `${counted(copies, "piece")}, ${counted(game.sheets.length, "page")}`;

  document.body.classList.toggle("guides", guides.checked && tab === "pieces");
  document.body.classList.toggle("stale", game.is_stale);
  document.body.style.setProperty("--size", size.value);
  for (const name of TABS) {
    find(`#${name}-tab`, HTMLElement).hidden = name !== tab;
    find(`[href="#${name}"]`, HTMLElement).ariaCurrent =
      name === tab ? "page" : null;
  }
  const choices = { search: search.value.trim(), ...actions };
  const isEmpty = tab === "pieces" && showPieces(game, choices) === 0;
  find("#no-match", HTMLElement).hidden = !isEmpty;
  if (tab === "sheets") showSheets(game, choices);
  if (tab === "stats") showStats(game);
  if (dialog.open) showZoomed(game, zoomed);
  showProblems(game, reveal);
}

/** @param {number} step */
function zoomNeighbour(step) {
  const figures = [...document.querySelectorAll(`#${tab}-tab figure`)];
  const keys = figures.map((figure) => figure.getAttribute("data-key"));
  zoomed = keys[keys.indexOf(zoomed) + step] ?? zoomed;
  show();
}

addEventListener("keydown", (event) => {
  if (event.target === search || event.ctrlKey || event.metaKey || event.altKey)
    return;
  if (event.key === "/") search.focus();
  else if (event.key === "f") flip.click();
  else if (event.key === "g") guides.click();
  else if (event.key === "p") proof.click();
  else if (event.key === "ArrowLeft" && dialog.open) zoomNeighbour(-1);
  else if (event.key === "ArrowRight" && dialog.open) zoomNeighbour(1);
  else return;
  event.preventDefault();
});
addEventListener("hashchange", () => {
  scrolled.set(tab, scrollY);
  tab = tabOfAddress();
  show();
  scrollTo(0, scrolled.get(tab) ?? 0);
});
flip.addEventListener("input", () => turned.clear());
for (const control of [...controls, games])
  control.addEventListener("input", show);
dialog.addEventListener(
  "click",
  (event) => event.target === dialog && dialog.close(),
);

// The server holds each request until there is a build that this page has not seen.
let known = "";
for (;;) {
  try {
    state = await (await fetch(`state?after=${known}`)).json();
  } catch {
    known = "";
    status.className = "error";
    status.value = "Not watching: run deckpress watch again";
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    continue;
  }
  known = state?.version ?? "";
  show();
}
