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
  const isNew = (/** @type {Column} */ { field }) => columns.every((it) => it.field !== field);
  return [...columns, ...(newColumns.get(component) ?? []).filter(isNew)];
}

/** @param {string} component */
export async function addField(component) {
  const name = await askForName("Name of the new field");
  const field = name
    ?.toLowerCase()
    .match(/[\p{L}\p{N}]+/gu)
    ?.join("_");
  const list = listOf(component);
  if (!field || !list || columnsOf(list).some((column) => column.field === field)) return;
  /** @type {Column} */
  const column = { field, kind: "any", choices: [], min: null, max: null, art: null, lock: null };
  newColumns.set(component, [...(newColumns.get(component) ?? []), column]);
  showAgain();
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

/**
 * @param {string} component
 * @param {CellEdit} cell
 */
export async function saveCell(component, cell) {
  try {
    await change(() => ({ kind: "cards", component, set: [cell], add: [] }));
    noteSaved(cell);
  } catch (error) {
    noteUnsaved(component, cell, error);
  }
}

/**
 * Makes a change that adds cards, and gives the key of the first.
 *
 * @param {string} component
 * @param {Parameters<typeof change>[0]} make
 */
async function adding(component, make) {
  const keys = () => listOf(component)?.rows.map(({ key }) => key) ?? [];
  /** @type {string | undefined} */
  let added;
  await attempt(async () => {
    const before = new Set(keys());
    await change(make);
    added = keys().find((key) => !before.has(key));
    if (!added)
      notify("The card is in its file, but the deck's `where` does not pick it.", {
        topic: "where",
      });
  });
  return added;
}

/** @param {CardList} list */
export function addCard({ component, columns, rows }) {
  const open = columns.filter((column) => !column.lock);
  const named = open.find(({ field }) => ["name", "title", "card_name"].includes(field)) ?? open[0];
  const card = { [named?.field ?? "name"]: `Card ${rows.length + 1}` };
  return adding(component, () => ({ kind: "cards", component, set: [], add: [card] }));
}

/**
 * @param {string} component
 * @param {Row[]} rows
 */
export function duplicateCards(component, rows) {
  return adding(component, () => ({ kind: "duplicate", cards: rows.map(({ key }) => key) }));
}

/** @param {Row[]} rows */
export function deleteCards(rows) {
  const cards = rows.map(({ key, stamp }) => ({ card: key, stamp }));
  return attempt(() => change(() => ({ kind: "delete", cards })));
}
