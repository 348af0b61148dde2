// The fields of the zoomed card, as a form that saves as one types.

/** @import { CardList, Column, Row } from "../types.js" */
import { button, element, find, isNewTo } from "../dom.js";
import { dialog, openZoom, zoomNeighbour, zoomedKey } from "../zoom.js";
import * as cells from "./cells.js";
import { controlFor } from "./field_controls.js";
import { givePicture } from "./pictures.js";
import { Gesture } from "./requests.js";

const form = find("#fields", HTMLElement);

/** The row of a form for one field of one card. */
class Field {
  /** @type {Gesture<string> | undefined} It lasts while the field is being typed into. */
  #gesture;
  /** What the file had when the control was last filled in. */
  #shown = "";
  #sending = 0;
  #hasFailed = false;

  /**
   * @param {CardList} list
   * @param {Column} column
   * @param {number} index
   * @param {{ key: string }} card It follows the card through a change of its name.
   */
  constructor(list, column, index, card) {
    this.component = list.component;
    this.column = column;
    this.card = card;
    const values = list.rows.map((row) => row.cells[index] ?? "");
    this.control = controlFor(column, values, (file) => givePicture(card.key, file, column.field));
    const label = element("label", "", column.field);
    const parts = element("div", "control", ...this.control.parts);
    label.htmlFor = this.control.parts[0].id = `field-${crypto.randomUUID()}`;
    this.row = element("div", "field", label, parts, element("p", "lock", column.lock ?? ""));

    // An empty field takes its key out of a TOML card, so it waits until the field is left.
    parts.addEventListener("input", () => this.control.read() !== "" && this.#save());
    parts.addEventListener("change", () => this.control.read() === "" && this.#save());
    parts.addEventListener("focusout", () => this.endGesture());
  }

  endGesture() {
    this.#shown = this.#gesture ? this.control.read() : this.#shown;
    this.#gesture = undefined;
  }

  async #save() {
    const { component } = this;
    const { field } = this.column;
    const text = this.control.read();
    const gesture = (this.#gesture ??= new Gesture(this.#shown, async (was) => {
      const card = this.card.key;
      return (text) => ({ kind: "cards", component, set: [{ card, field, was, text }], add: [] });
    }));
    const firstKey = this.card.key;
    this.#sending += 1;
    try {
      await gesture.send(text);
      cells.noteSaved({ card: firstKey, field });
    } catch (error) {
      this.#hasFailed = true;
      this.#shown = gesture.saved;
      this.#gesture = undefined;
      cells.noteUnsaved(component, { card: this.card.key, field, was: gesture.saved, text }, error);
    } finally {
      this.#sending -= 1;
    }
  }

  /**
   * @param {Row} row
   * @param {string} text
   */
  show(row, text) {
    const { field, lock } = this.column;
    const unsaved = cells.unsavedText(row.key, field);
    const isLocked = Boolean(lock ?? row.lock);
    this.row.classList.toggle("unsaved", unsaved !== undefined);
    for (const part of this.row.querySelectorAll("input, textarea, select, button")) {
      part.toggleAttribute(part.matches("textarea") ? "readonly" : "disabled", isLocked);
    }
    const isBeingCleared = this.row.matches(":focus-within") && this.control.read() === "";
    if (this.#sending > 0 || this.#gesture || (isBeingCleared && this.#shown === text && text))
      return;
    if (unsaved === undefined) this.#hasFailed = false;
    if (this.#hasFailed) return;
    if (unsaved === undefined) this.#shown = text;
    const implied = row.implied[field] ?? "";
    this.control.write(unsaved ?? (isLocked ? text || implied : text), implied);
  }
}

/** @type {Field[]} */
let fields = [];
/** The card that the form is for. Each turn to another card makes a new one. */
let card = { key: "" };

/** Lets every field show what the files have, as after an undo. */
export function endGestures() {
  for (const field of fields) field.endGesture();
}

/**
 * @param {CardList} list
 * @param {Row} row
 */
function showActions(list, row) {
  const actions = find("#card-actions", HTMLElement);
  if (!isNewTo(actions, [list.component, list.lock, row.lock])) return;
  const { component } = list;
  const current = () =>
    cells.listOf(component)?.rows.filter(({ key }) => key === zoomedKey()) ?? [];
  /** @param {Promise<string | undefined>} adding */
  const openNew = (adding) => adding.then((key) => key && openZoom(key));
  const remove = () => {
    const rows = current();
    const isLast = cells.listOf(component)?.rows.at(-1) === rows[0];
    zoomNeighbour(isLast ? -1 : 1);
    cells.deleteCards(rows);
  };
  const buttons = [
    button("Add field", () => cells.addField(component)),
    button("Duplicate", () => openNew(cells.duplicateCards(component, current()))),
    button("Delete", remove),
    button("New card", () => openNew(cells.addCard(cells.listOf(component) ?? list))),
  ];
  buttons.forEach((made, index) => (made.disabled = Boolean(index < 3 ? row.lock : list.lock)));
  actions.replaceChildren(...buttons);
}

/**
 * @param {CardList} list
 * @param {Row} row
 */
export function showForm(list, row) {
  const columns = cells.columnsOf(list);
  const isSameCard = card.key !== "";
  card.key = row.key;
  // A field that is being typed into is kept, though its values may change what kind it is.
  /** @type {(column: Column, index: number) => Field} */
  const fieldFor = (column, index) => {
    const known = isSameCard ? fields.find((it) => it.column.field === column.field) : undefined;
    const isAlike = JSON.stringify(known?.column) === JSON.stringify(column);
    return known && (isAlike || known.row.matches(":focus-within"))
      ? known
      : new Field(list, column, index, card);
  };
  fields = columns.map(fieldFor);
  const rows = fields.map((field) => field.row);
  for (const child of [...form.children]) if (!rows.some((it) => it === child)) child.remove();
  rows.forEach(
    (it, index) => it.isConnected || form.insertBefore(it, form.children[index] ?? null),
  );
  fields.forEach((field, index) => field.show(row, row.cells[index] ?? ""));
  find("#card-lock", HTMLElement).textContent = row.lock ?? "";
  showActions(list, row);
}

dialog.addEventListener("turn", () => (card = { key: "" }));
