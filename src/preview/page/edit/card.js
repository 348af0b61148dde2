// The zoomed card in the workbench: its fields, or the layout of one of its faces.

/** @import { Game, Picture, Piece } from "../types.js" */
/** @import { Subject } from "../zoom.js" */
import { state } from "../connection.js";
import { currentGame } from "../controls.js";
import { find, isNewTo } from "../dom.js";
import { additions, dialog, showZoom } from "../zoom.js";
import { listOf } from "./cells.js";
import { showPictures } from "./focus.js";
import { showForm } from "./form.js";
import { showInspector } from "./inspector.js";
import { overlay, showParts } from "./overlay.js";
import { loadLayout, partNews, select } from "./parts.js";
import { refreshWords } from "./words.js";

const SIDES = ["Front", "Back", "Side", "End"];
/** While fields are typed, their card's layout waits for a pause, so that it delays no picture. */
const PAUSE_MS = 300;

const sideMenu = find("#side", HTMLSelectElement);
const stageNote = find("#stage-note", HTMLElement);

let isLayout = false;
let pause = 0;
/** Shows what depends on the layout, once that has come. */
let showLayout = () => {};

/**
 * The other card of a piece's component that has the most text.
 *
 * @param {Game} game
 * @param {Piece} piece
 */
function longestCard({ pieces }, piece) {
  const length = (/** @type {Piece} */ { fields }) =>
    fields.map(([, text]) => text).join("").length;
  const others = pieces.filter(
    ({ component, key }) => component === piece.component && key !== piece.key,
  );
  const longest = others.reduce(
    (most, other) => (length(other) > length(most) ? other : most),
    piece,
  );
  return longest === piece ? undefined : longest;
}

/** @param {Piece | undefined} piece */
function chosenSide(piece) {
  const names = SIDES.slice(0, piece?.faces.length ?? 0);
  if (isNewTo(sideMenu, names)) sideMenu.replaceChildren(...names.map((name) => new Option(name)));
  return isLayout ? Math.max(sideMenu.selectedIndex, 0) : 0;
}

function showMode() {
  for (const [mode, isOn] of Object.entries({ fields: !isLayout, layout: isLayout })) {
    find(`#${mode}-mode`, HTMLElement).ariaPressed = `${isOn}`;
    find(`#${mode}-panel`, HTMLElement).hidden = !isOn;
  }
}

/**
 * @param {Game} game
 * @param {Subject} card
 * @returns {Picture[]}
 */
function showCard(game, { key, component, piece }) {
  const list = listOf(component);
  const row = list?.rows.find((candidate) => candidate.key === key);
  if (!list || !row) return piece?.faces ?? [];
  showMode();
  showForm(list, row);

  const side = chosenSide(piece);
  const face = piece?.faces[side];
  const longest = isLayout && piece ? longestCard(game, piece) : undefined;
  showLayout = () => {
    const frame = document.querySelector("#stage .picture");
    if (isLayout) showInspector(list);
    if (!frame || !face) return overlay.remove();
    if (isLayout) {
      showParts(frame, face);
      stageNote.textContent = longest
        ? `On the right is the card with the most text: ${longest.name}`
        : "";
    } else {
      const canDrop = !row.lock && list.columns.some(({ art }) => art);
      const hints = [
        canDrop && "Drop a picture on the card.",
        showPictures(frame, face) && "Drag its picture to set the focus.",
      ];
      stageNote.textContent = hints.filter(Boolean).join(" ");
    }
  };
  if (isNewTo(overlay, [key, side, isLayout, face?.id, state?.edit?.serial, game.diagnostics])) {
    clearTimeout(pause);
    const isTyping = find("#fields", HTMLElement).matches(":focus-within");
    if (isTyping) pause = window.setTimeout(() => loadLayout({ card: key, side }), PAUSE_MS);
    else loadLayout({ card: key, side });
  }
  if (!isLayout || !face) return piece?.faces ?? [];
  return [face, ...(longest?.faces.slice(side, side + 1) ?? [])];
}

/** @param {boolean} wantsLayout */
function setMode(wantsLayout) {
  isLayout = wantsLayout;
  showZoom(currentGame());
}

additions.showCard = showCard;
partNews.addEventListener("change", () => showLayout());
addEventListener("resize", () => dialog.open && showLayout());
find("#fields-mode", HTMLElement).onclick = () => setMode(false);
find("#layout-mode", HTMLElement).onclick = () => setMode(true);
sideMenu.oninput = () => {
  select(undefined);
  showZoom(currentGame());
};
dialog.addEventListener("turn", () => {
  select(undefined);
  overlay.remove();
  isNewTo(overlay, undefined);
  stageNote.textContent = "";
  refreshWords();
});
