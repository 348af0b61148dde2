// The fields of the zoomed card, as a form that saves as one types.

/** @import { CardList, Column, Operation, Row, SeenCard } from "../types.js" */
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
  /** What the control was last filled in with, or has last saved. */
  #known = "";
  /** How many of the field's values are on their way. */
  #sending = 0;
  /** The field has been emptied, which is saved only when it is left. */
  #isEmptied = false;

  /**
   * @param {CardList} list
   * @param {Column} column
   * @param {number} index
   * @param {{ seen: SeenCard }} card It follows the card through a change of its name.
   */
  constructor(list, column, index, card) {
    this.component = list.component;
    this.column = column;
    this.card = card;
    const values = list.rows.map((row) => row.cells[index] ?? "");
    this.control = controlFor(column, values, (file) =>
      givePicture(card.seen.card, file, column.field),
    );
    const label = element("label", "", column.field);
    const parts = element("div", "control", ...this.control.parts);
    label.htmlFor = `field-${crypto.randomUUID()}`;
    this.control.parts[0].id = label.htmlFor;
    this.row = element("div", "field", label, parts, element("p", "lock", column.lock ?? ""));

    // An empty field takes its key out of a TOML card, so it waits until the field is left.
    parts.addEventListener("input", () => {
      this.#isEmptied = this.control.read() === "";
      if (!this.#isEmptied) this.#save();
    });
    parts.addEventListener("change", () => this.#isEmptied && this.#save());
    parts.addEventListener("focusout", () => {
      if (this.#isEmptied) this.#save();
      this.endGesture();
    });
  }

  startTyping() {
    const [first] = this.control.parts;
    first.focus();
    if (first instanceof HTMLTextAreaElement) first.select();
  }

  endGesture() {
    this.#gesture = undefined;
    this.#isEmptied = false;
  }

  #begin() {
    const { component } = this;
    const cell = { ...this.card.seen, field: this.column.field, was: this.#known };
    /** @type {(text: string) => Operation} */
    const operation = (text) => ({ kind: "cards", component, set: [{ ...cell, text }], add: [] });
    return operation;
  }

  async #save() {
    const { field } = this.column;
    const { card } = this.card.seen;
    const text = this.control.read();
    this.#gesture ??= new Gesture(this.#known, async () => this.#begin());
    this.#isEmptied = false;
    this.#sending += 1;
    try {
      await this.#gesture.send(text);
      this.#known = text;
      cells.noteSaved({ card, field });
    } catch (error) {
      this.#gesture = undefined;
      const cell = { ...this.card.seen, field, was: this.#known, text: this.control.read() };
      cells.noteUnsaved(this.component, cell, error);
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
    // What is being typed is never overwritten.
    if (this.#sending > 0 || this.#gesture || this.#isEmptied) return;
    if (unsaved === undefined) this.#known = text;
    const implied = row.implied[field] ?? "";
    this.control.write(unsaved ?? (isLocked ? text || implied : text), implied);
  }
}

const noCard = () => ({ seen: { card: "", stamp: "" } });
/** @type {Field[]} */
let fields = [];
/** The card that the form is for. Each turn to another card makes a new one. */
let card = noCard();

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
  const openNew = async (adding) => {
    // A space that is typed ahead must not press the button again.
    find("#fields-mode", HTMLElement).focus();
    const key = await adding;
    if (!key) return;
    openZoom(key);
    const named = cells.nameColumn(fields.map(({ column }) => column));
    fields.find(({ column }) => column === named)?.startTyping();
  };
  const addField = async () => (await cells.addField(component)) && fields.at(-1)?.startTyping();
  const remove = () => {
    const rows = current();
    const isLast = cells.listOf(component)?.rows.at(-1) === rows[0];
    zoomNeighbour(isLast ? -1 : 1);
    cells.deleteCards(rows);
  };
  const cardButtons = [
    button("Add field", addField),
    button("Duplicate", () => openNew(cells.duplicateCards(component, current()))),
    button("Delete", remove),
  ];
  for (const cardButton of cardButtons) cardButton.disabled = Boolean(row.lock);
  const newCard = button("New card", () => openNew(cells.addCard(cells.listOf(component) ?? list)));
  newCard.disabled = Boolean(list.lock);
  actions.replaceChildren(...cardButtons, newCard);
}

/**
 * @param {CardList} list
 * @param {Row} row
 */
export function showForm(list, row) {
  const columns = cells.columnsOf(list);
  const isSameCard = card.seen.card !== "";
  card.seen = cells.seen(row);
  // A field that is being typed into is kept, though its values may change what kind it is.
  /** @type {(column: Column, index: number) => Field} */
  const fieldFor = (column, index) => {
    const earlier = isSameCard ? fields : [];
    const known = earlier.find((field) => field.column.field === column.field);
    const isAlike = JSON.stringify(known?.column) === JSON.stringify(column);
    if (known && (isAlike || known.row.matches(":focus-within"))) return known;
    return new Field(list, column, index, card);
  };
  fields = columns.map(fieldFor);
  for (const child of [...form.children]) {
    if (!fields.some((field) => field.row === child)) child.remove();
  }
  for (const [index, field] of fields.entries()) {
    if (!field.row.isConnected) form.insertBefore(field.row, form.children[index] ?? null);
  }
  fields.forEach((field, index) => field.show(row, row.cells[index] ?? ""));
  find("#card-lock", HTMLElement).textContent = row.lock ?? "";
  showActions(list, row);
}

dialog.addEventListener("turn", () => (card = noCard()));
