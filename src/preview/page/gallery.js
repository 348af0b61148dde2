// The pieces and the sheets.

/** @import { Game, Picture, Piece } from "./types.js" */
import { proof } from "./controls.js";
import { element, find, isNewTo, reconcile } from "./dom.js";
import { newPicture, showPicture } from "./picture.js";
import { briefProblem, problemsByPiece } from "./problems.js";
import { matches } from "./search.js";

/**
 * What the reader has chosen to see.
 *
 * @typedef {object} Choices
 * @property {string} search
 * @property {(key: string) => boolean} isFlipped
 * @property {(key: string) => void} flip
 * @property {(key: string) => void} zoom
 */

function newFigure() {
  const caption = element(
    "figcaption",
    "",
    element("span", "name"),
    element("span", "copies"),
    element("button", "turn", "Flip"),
  );
  const opener = element("button", "opener", newPicture());
  return element("figure", "", opener, caption, element("div", "beside"));
}

/**
 * @param {HTMLElement} figure
 * @param {Picture} picture
 * @param {{ name: string, zoom: () => void }} setting
 */
function showFigure(figure, picture, { name, zoom }) {
  figure.style.setProperty("--width", `${picture.width}`);
  showPicture(find(".picture", HTMLElement, figure), picture, { isCloseUp: false, name });
  find(".name", HTMLElement, figure).textContent = name;
  find(".opener", HTMLElement, figure).onclick = zoom;
}

/**
 * @param {Game} game
 * @param {Choices} choices
 */
export function showPieces(game, { search, isFlipped, flip, zoom }) {
  const problems = problemsByPiece(game);
  const found = game.pieces.filter((piece) => !search || matches(piece, search));
  /** @type {(figure: HTMLElement, piece: Piece) => void} */
  const showPiece = (figure, { key, name, copies, faces, is_stale }) => {
    const face = faces[isFlipped(key) && faces.length > 1 ? 1 : 0];
    const own = problems.get(key) ?? [];
    if (!isNewTo(figure, [name, copies, face, faces.length, is_stale, own, proof.checked])) return;
    showFigure(figure, face, { name, zoom: () => zoom(key) });
    figure.className = `${own[0]?.severity ?? ""} ${is_stale ? "stale" : ""}`;
    find(".copies", HTMLElement, figure).textContent = `× ${copies}`;
    const turn = find(".turn", HTMLElement, figure);
    turn.hidden = faces.length < 2;
    turn.onclick = () => flip(key);
    find(".beside", HTMLElement, figure).replaceChildren(...own.map(briefProblem));
  };
  reconcile(
    find("#pieces-tab", HTMLElement),
    [...Map.groupBy(found, (piece) => piece.component)],
    () => element("section", "", element("h2", ""), element("div", "shelf")),
    (section, pieces) => {
      const copies = pieces.reduce((sum, piece) => sum + piece.copies, 0);
      const count = element("small", "", ` ${pieces.length} different, ${copies} in all`);
      find("h2", HTMLElement, section).replaceChildren(pieces[0].component, count);
      /** @type {[string, Piece][]} */
      const keyed = pieces.map((piece) => [piece.key, piece]);
      reconcile(find(".shelf", HTMLElement, section), keyed, newFigure, showPiece);
    },
  );
  return found.length;
}

/**
 * @param {Game} game
 * @param {Choices} choices
 */
export function showSheets(game, { zoom }) {
  /** @type {[string, number][]} */
  const places = game.sheets.map((_, place) => [`${place}`, place]);
  reconcile(find("#sheets-tab", HTMLElement), places, newFigure, (figure, place) => {
    const { caption, picture } = game.sheets[place];
    const name = `Page ${place + 1}: ${caption}`;
    showFigure(figure, picture, { name, zoom: () => zoom(`${place}`) });
    find(".turn", HTMLElement, figure).hidden = true;
  });
}
