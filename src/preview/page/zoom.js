// One piece or sheet, seen close up.

/** @import { Game, Picture, Piece } from "./types.js" */
import { currentGame, currentTab } from "./controls.js";
import { element, find, reconcile } from "./dom.js";
import { newPicture, showPicture } from "./picture.js";
import { fullProblem, problemsByPiece } from "./problems.js";

/**
 * What the zoom shows. A card that has no copies has no piece.
 *
 * @typedef {{ key: string, component: string, name: string, piece?: Piece }} Subject
 */

export const dialog = find("#zoom", HTMLDialogElement);
/**
 * What the workbench adds. It is called whenever a card is shown, and gives the faces to show.
 *
 * @type {{ showCard?: (game: Game, card: Subject) => Picture[] }}
 */
export const additions = {};

/** The subject, and its place among those of its component, by which it is found once renamed. */
let zoomed = { key: "", component: "", name: "", index: -1 };
/** @type {string[]} The keys of that component's cards, when it was last found. */
let siblingKeys = [];

export function zoomedKey() {
  return dialog.open ? zoomed.key : "";
}

/**
 * @param {Game} game
 * @returns {Subject[]}
 */
function cardsOf({ pieces, lists }) {
  if (lists.length === 0) return pieces.map((piece) => ({ ...piece, piece }));
  const byKey = new Map(pieces.map((piece) => [piece.key, piece]));
  return lists.flatMap(({ component, rows }) =>
    rows.map(({ key, name }) => ({ key, component, name, piece: byKey.get(key) })),
  );
}

/**
 * Whether these keys name the same cards as before, but for the name of the one at `index`.
 *
 * @param {string[]} keys
 * @param {number} index
 */
function differsOnlyAt(keys, index) {
  /** @param {string} key It ends with the number of its namesakes, which a new name can change. */
  const label = (key) => key.slice(0, key.lastIndexOf("/"));
  const isSame = keys.every(
    (key, at) => at === index || label(key) === label(siblingKeys[at] ?? ""),
  );
  return isSame && keys.length === siblingKeys.length;
}

/** @param {Game} game */
function findZoomedCard(game) {
  const cards = cardsOf(game);
  const component = zoomed.component || cards.find(({ key }) => key === zoomed.key)?.component;
  const siblings = cards.filter((card) => card.component === component);
  const keys = siblings.map(({ key }) => key);
  const isInPlace = zoomed.index >= 0 && differsOnlyAt(keys, zoomed.index);
  const index = isInPlace ? zoomed.index : keys.indexOf(zoomed.key);
  if (index < 0) return undefined;
  zoomed = { ...siblings[index], index };
  siblingKeys = keys;
  return siblings[index];
}

/** @param {Game} game */
export function showZoom(game) {
  if (!dialog.open) return;
  const sheet = currentTab() === "sheets" ? game.sheets[Number(zoomed.key)] : undefined;
  const card = sheet ? undefined : findZoomedCard(game);
  const name = sheet?.caption ?? card?.piece?.name ?? zoomed.name;
  dialog.classList.toggle("sheet", Boolean(sheet));
  find("h2", HTMLElement, dialog).textContent = name;

  const ownFaces = sheet ? [sheet.picture] : (card?.piece?.faces ?? []);
  const faces = (card && additions.showCard?.(game, card)) ?? ownFaces;
  /** @type {[string, Picture][]} */
  const keyed = faces.map((face, side) => [`${side}`, face]);
  reconcile(find(".faces", HTMLElement, dialog), keyed, newPicture, (frame, face) =>
    showPicture(frame, face, { isCloseUp: true, name }),
  );
  const absence = card ? "This card is not printed." : "This card is no longer in the game.";
  find("#absence", HTMLElement).textContent = faces.length > 0 ? "" : absence;

  const fields = (card?.piece?.fields ?? []).flatMap(([field, text]) => [
    element("dt", "", field),
    element("dd", "", text),
  ]);
  find("dl", HTMLElement, dialog).replaceChildren(...fields);
  const ofGame = game.diagnostics.filter(({ pieces }) => pieces.length === 0);
  const problems = [...(problemsByPiece(game).get(zoomed.key) ?? []), ...ofGame];
  find("#zoom-problems", HTMLElement).replaceChildren(...problems.map(fullProblem));
}

/** @param {string} key A card's, or a sheet's place. */
export function openZoom(key) {
  zoomed = { key, component: "", name: "", index: -1 };
  if (!dialog.open) dialog.showModal();
  dialog.dispatchEvent(new Event("turn"));
  showZoom(currentGame());
}

/** @param {number} step */
export function zoomNeighbour(step) {
  const figures = [...document.querySelectorAll(`#${currentTab()}-tab figure`)];
  const inSight = figures.map((figure) => figure.getAttribute("data-key"));
  const keys = inSight.includes(zoomed.key) ? inSight : siblingKeys;
  const next = keys[keys.indexOf(zoomed.key) + step];
  if (next) openZoom(next);
}

/** Goes to the figure that was last zoomed, which the arrow keys may have changed. */
export function returnFromZoom() {
  const selector = `#${currentTab()}-tab [data-key="${CSS.escape(zoomed.key)}"] .opener`;
  const opener = document.querySelector(selector);
  if (!(opener instanceof HTMLElement)) return;
  opener.focus({ preventScroll: true });
  const { top, bottom } = opener.getBoundingClientRect();
  if (bottom < 0 || top > innerHeight) opener.scrollIntoView({ block: "center" });
}

find("#previous", HTMLElement).onclick = () => zoomNeighbour(-1);
find("#next", HTMLElement).onclick = () => zoomNeighbour(1);
