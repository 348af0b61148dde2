// Saves the cells of cards. What cannot be saved stays on the page until the designer decides.

/** @import { CardList, CellEdit, Column, Row } from "../types.js" */
import { news } from "../connection.js";
import { currentGame } from "../controls.js";
import { attempt, dismiss, notify } from "./notices.js";
import { askForName } from "./question.js";
import { Refusal, change } from "./requests.js";

/** @type {Map<string, string>} The texts that could not be saved, by card and field. */
const unsaved = new Map();
/** @type {Map<string, Column[]>} Each component's new fields, which reach a file with their first value. */
const newColumns = new Map();
/** @type {Map<string, string | undefined>} The stamp that this page last gave each place in a list. */
const lastSaved = new Map();

/**
 * @param {string} card
 * @param {string} field
 */
const topicOf = (card, field) => JSON.stringify([card, field]);
const showAgain = () => news.dispatchEvent(new Event("state"));

export function hasUnsavedCells() {
  return unsaved.size > 0;
}

/**
 * @param {string} card
 * @param {string} field
 */
export function unsavedText(card, field) {
  return unsaved.get(topicOf(card, field));
}

/** @param {string} component */
export function listOf(component) {
  return currentGame().lists.find((list) => list.component === component);
}

/** @param {CardList} list */
export function columnsOf({ component, columns }) {
  const knownFields = new Set(columns.map(({ field }) => field));
  const isNew = (/** @type {Column} */ { field }) => !knownFields.has(field);
  return [...columns, ...(newColumns.get(component) ?? []).filter(isNew)];
}

/**
 * Asks for the name of a new field, and gives it a column. Tells whether one was added.
 *
 * @param {string} component
 */
export async function addField(component) {
  const name = await askForName("Name of the new field");
  const field = name
    ?.toLowerCase()
    .match(/[\p{L}\p{N}]+/gu)
    ?.join("_");
  const list = listOf(component);
  if (!field || !list || columnsOf(list).some((column) => column.field === field)) return false;
  /** @type {Column} */
  const column = { field, kind: "any", choices: [], min: null, max: null, art: null, lock: null };
  newColumns.set(component, [...(newColumns.get(component) ?? []), column]);
  showAgain();
  return true;
}

/** @param {Pick<CellEdit, "card" | "field">} cell */
export function noteSaved({ card, field }) {
  dismiss(topicOf(card, field));
  if (unsaved.delete(topicOf(card, field))) showAgain();
}

/**
 * @param {string} component
 * @param {CellEdit} cell
 * @param {unknown} error
 */
export function noteUnsaved(component, cell, error) {
  const topic = topicOf(cell.card, cell.field);
  const theirs = error instanceof Refusal ? error.theirs : null;
  const saveAgain = () => void saveCell(component, { ...cell, was: theirs ?? cell.was });
  const discard = () => noteSaved(cell);
  /** @type {Record<string, () => void>} */
  const actions =
    theirs === null
      ? { "Try again": saveAgain, Discard: discard }
      : { "Keep mine": saveAgain, "Keep theirs": discard };
  unsaved.set(topic, cell.text);
  notify(error, { topic, typed: cell.text, actions });
  showAgain();
}

/** @param {Row} row */
export function seen({ key, stamp }) {
  return { card: key, stamp };
}

/**
 * @param {string} component
 * @param {CellEdit} cell
 * @param {number} [index] Where the card was in its list. If a cell of it was still on its way then,
 *   the card may have another name by now.
 */
export async function saveCell(component, cell, index = -1) {
  const place = topicOf(component, `${index}`);
  const rowThere = () => listOf(component)?.rows[index];
  let sent = cell;
  try {
    await change(() => {
      const row = rowThere();
      if (row && row.stamp === lastSaved.get(place)) sent = { ...cell, ...seen(row) };
      return { kind: "cards", component, set: [sent], add: [] };
    });
    lastSaved.set(place, rowThere()?.stamp);
    noteSaved(cell);
  } catch (error) {
    noteUnsaved(component, sent, error);
  }
}

/**
 * Makes a change that adds cards, and gives the key of the first.
 *
 * @param {string} component
 * @param {Parameters<typeof change>[0]} make
 */
async function addCards(component, make) {
  const keys = () => listOf(component)?.rows.map(({ key }) => key) ?? [];
  /** @type {string | undefined} */
  let added;
  await attempt(async () => {
    const before = new Set(keys());
    await change(make);
    added = keys().find((key) => !before.has(key));
    if (added) return;
    const message =
      "The card is in its file, but not in the deck: an error or its `where` keeps it out.";
    notify(message, { topic: "where" });
  });
  return added;
}

/**
 * The column that holds a card's name, or else the first that can be changed.
 *
 * @param {Column[]} columns
 */
export function nameColumn(columns) {
  const open = columns.filter((column) => !column.lock);
  return open.find(({ field }) => ["name", "title", "card_name"].includes(field)) ?? open[0];
}

/** @param {CardList} list */
export function addCard({ component, columns, rows }) {
  const card = { [nameColumn(columns)?.field ?? "name"]: `Card ${rows.length + 1}` };
  return addCards(component, () => ({ kind: "cards", component, set: [], add: [card] }));
}

/**
 * @param {string} component
 * @param {Row[]} rows
 */
export function duplicateCards(component, rows) {
  return addCards(component, () => ({ kind: "duplicate", cards: rows.map(seen) }));
}

/** @param {Row[]} rows */
export function deleteCards(rows) {
  return attempt(() => change(() => ({ kind: "delete", cards: rows.map(seen) })));
}
