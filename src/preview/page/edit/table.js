// A component's cards as a table.

/** @import { CellComponent, ColumnDefinition, Editor } from "../lib/tabulator.js" */
/** @import { CardList, Column, Game, Row } from "../types.js" */
import { search } from "../controls.js";
import { button, element, find, isNewTo, isTypedInto } from "../dom.js";
import { TabulatorFull } from "../lib/tabulator.js";
import { problemsByPiece } from "../problems.js";
import { matches } from "../search.js";
import { openZoom } from "../zoom.js";
import { blockText, parseBlock } from "./block.js";
import * as cells from "./cells.js";
import { choiceControl } from "./field_controls.js";
import { attempt, notify } from "./notices.js";
import { change } from "./requests.js";

/**
 * One row of the grid. Its `id` is its place in the list, and `c0`, `c1` and so on are its cells.
 * Its `state` is all that it shows, as one text, by which a changed row is told.
 *
 * @typedef {{ id: number, row: Row, level: string, state: string, [cell: string]: unknown }} Line
 */

/** With more changed rows than this, it is quicker to replace them all. */
const MOST_UPDATED = 50;

const grid = find("#grid", HTMLElement);
const componentMenu = find("#table-component", HTMLSelectElement);
const sortMenu = find("#table-sort", HTMLSelectElement);
const note = find("#table-note", HTMLOutputElement);
const collator = new Intl.Collator(undefined, { numeric: true });

/** @type {TabulatorFull | undefined} */
let table;
let isBuilt = false;
/** @type {CardList} */
let list;
/** @type {Column[]} */
let columns = [];
/** @type {Line[]} */
let lines = [];
/** Shows the latest build again. That waits while a cell is being typed into. */
let refresh = () => {};
/** The key that has opened a cell, which replaces its text. */
let firstKey = "";

/** @type {(cell: CellComponent) => Line} */
const lineOf = (cell) => /** @type {Line} */ (cell.getData());
/** @type {(cell: CellComponent) => number} */
const indexOf = (cell) => Number(cell.getField().slice(1));
/** @type {(cell: CellComponent) => string | null} */
const lockOf = (cell) => lineOf(cell).row.lock ?? columns[indexOf(cell)]?.lock ?? null;

/** @param {CellComponent} cell */
function format(cell) {
  const { row } = lineOf(cell);
  const { field } = columns[indexOf(cell)];
  const { classList } = cell.getElement();
  classList.toggle("read-only", Boolean(lockOf(cell)));
  classList.toggle("implied", !cell.getValue());
  classList.toggle("unsaved", cells.unsavedText(row.key, field) !== undefined);
  return element("span", "", cell.getValue() || (row.implied[field] ?? ""));
}

/** @type {Editor} */
const editor = (cell, onRendered, success, cancel) => {
  const index = indexOf(cell);
  const column = columns[index];
  const { id, row } = lineOf(cell);
  const isUnsaved = cells.unsavedText(row.key, column.field) !== undefined;
  const was = isUnsaved ? (row.cells[index] ?? "") : cell.getValue();
  const choice = column.choices.length > 0 && column.kind !== "list" && choiceControl(column);
  const area = Object.assign(element("textarea", ""), { value: firstKey || cell.getValue() });
  const input = choice ? choice.parts[0] : area;
  if (choice) choice.write(cell.getValue(), "");
  input.ariaLabel = column.field;
  firstKey = "";
  let isOpen = true;
  /** @param {boolean} isKept */
  const close = (isKept) => {
    if (!isOpen) return;
    isOpen = false;
    const text = choice ? choice.read() : area.value;
    if (isKept && text !== cell.getValue()) {
      success(text);
      const edit = { ...cells.seen(row), field: column.field, was, text };
      cells.saveCell(list.component, edit, id - 1);
    } else {
      cancel(undefined);
      refresh();
    }
  };
  input.addEventListener("blur", () => close(true));
  input.addEventListener("keydown", (event) => {
    if (event.key === "Tab") return close(true);
    event.stopPropagation();
    if (event.key !== "Escape" && (event.key !== "Enter" || event.shiftKey)) return;
    event.preventDefault();
    close(event.key === "Enter");
    focusGrid();
  });
  onRendered(() => {
    input.focus();
    area.selectionStart = area.value.length;
  });
  return input;
};

function focusGrid() {
  find(".tabulator-tableholder", HTMLElement, grid).focus({ preventScroll: true });
}

/** @type {(column: Column, index: number) => ColumnDefinition} */
const definition = ({ field }, index) => {
  const lengths = list.rows.map((row) => row.cells[index]?.length ?? 0);
  const longest = lengths.reduce((most, length) => Math.max(most, length), field.length + 4);
  return {
    field: `c${index}`,
    title: "",
    titleFormatter: () => element("span", "", field),
    width: Math.min(Math.max(longest * 7.5 + 24, 90), 420),
    formatter: format,
    sorter: collator.compare,
    editor,
    editable: (cell) => !lockOf(cell),
  };
};

/** The rows and the columns that are selected, in the order that they are shown. */
function selection() {
  const range = table?.getRanges().at(-1);
  const rows = range?.getRows() ?? [];
  const fields = range?.getColumns().map((column) => column.getField()) ?? [];
  return {
    rows: rows.map((row) => /** @type {Line} */ (row.getData()).row),
    indexes: fields.filter((field) => field !== "id").map((field) => Number(field.slice(1))),
    first: rows[0]?.getCell(fields[0]),
  };
}

function showNote() {
  const { first } = selection();
  const count = `${table?.getDataCount("active")} of ${list.rows.length}`;
  note.title = note.value = (first && lockOf(first)) ?? count;
}

/**
 * Writes a block of texts from the top left of the selection on. One text fills all of it, and rows
 * that run past the last card become new cards.
 *
 * @param {string[][]} block
 * @param {string} [typed]
 */
function fill(block, typed) {
  const { rows, indexes } = selection();
  const isOneCell = block.length === 1 && block[0].length === 1;
  const texts = isOneCell ? rows.map(() => indexes.map(() => block[0][0])) : block;
  const shown = /** @type {Line[]} */ (table?.getData("active") ?? []).map((line) => line.row);
  const firstSelected = shown.findIndex((row) => row.key === rows[0]?.key);
  const top = Math.max(firstSelected, 0);
  const left = indexes[0] ?? 0;
  if (texts.some((line) => left + line.length > columns.length)) {
    return notify("The block is wider than the columns from here on. Nothing was pasted.");
  }
  /** @type {Extract<import("../types.js").Operation, { kind: "cards" }>} */
  const operation = { kind: "cards", component: list.component, set: [], add: [] };
  for (const [down, line] of texts.entries()) {
    const row = shown[top + down];
    const pairs = line.map((text, across) => [columns[left + across].field, text]);
    if (!row) {
      operation.add.push(Object.fromEntries(pairs));
      continue;
    }
    for (const [across, [field, text]] of pairs.entries()) {
      const was = row.cells[left + across] ?? "";
      operation.set.push({ ...cells.seen(row), field, was, text });
    }
  }
  attempt(() => change(() => operation), typed);
}

function build() {
  table?.destroy();
  isBuilt = false;
  const tabulator = new TabulatorFull(grid, {
    height: "100%",
    rowHeight: 28,
    data: lines,
    columns: columns.map(definition),
    rowHeader: {
      field: "id",
      frozen: true,
      width: 62,
      hozAlign: "right",
      headerSort: false,
    },
    rowFormatter(row) {
      const { classList } = row.getElement();
      for (const level of ["error", "warning"])
        classList.toggle(level, row.getData().level === level);
    },
    selectableRange: 1,
    selectableRangeRows: true,
    // The search box must keep the focus while it filters. The library's types lack this option.
    ...{ selectableRangeAutoFocus: false },
    editTriggerEvent: "dblclick",
  });
  tabulator.on("tableBuilt", () => {
    isBuilt = true;
    isNewTo(note, undefined);
    refresh();
  });
  tabulator.on("rangeChanged", showNote);
  tabulator.on("rangeAdded", () => isBuilt && showNote());
  table = tabulator;
  const options = columns.map(({ field }, index) => new Option(`Sort by ${field}`, `c${index}`));
  sortMenu.replaceChildren(new Option("In the file's order", ""), ...options);
}

/** @param {Game} game */
function linesOf(game) {
  const problems = problemsByPiece(game);
  return list.rows.map((row, index) => {
    const texts = columns.map(
      ({ field }, at) => cells.unsavedText(row.key, field) ?? row.cells[at] ?? "",
    );
    const level = problems.get(row.key)?.[0].severity ?? "";
    const state = JSON.stringify([row, texts, level]);
    return {
      id: index + 1,
      row,
      level,
      state,
      ...Object.fromEntries(texts.map((text, at) => [`c${at}`, text])),
    };
  });
}

/** @param {Line} line */
function isFound({ row }) {
  /** @type {[string, string][]} */
  const fields = columns.map(({ field }, at) => [
    field,
    row.cells[at] || (row.implied[field] ?? ""),
  ]);
  return matches({ name: row.name, component: list.component, fields }, search.value.trim());
}

/**
 * @param {number} id The line's.
 * @param {string} field The grid's name for the column.
 */
function selectCell(id, field) {
  const cell = table?.getRow(id)?.getCell?.(field);
  if (cell) table?.addRange(cell, cell);
}

/**
 * The grid would select its first cell. This keeps the selected card, or else its place.
 *
 * @param {TabulatorFull} shown
 * @param {Line[]} latest
 */
async function replaceLines(shown, latest) {
  const { first } = selection();
  const field = first?.getField() ?? "c0";
  const key = first && lineOf(first).row.key;
  const place = shown.getData("active").findIndex((line) => line.row.key === key);
  await shown.replaceData(latest);
  const active = /** @type {Line[]} */ (shown.getData("active"));
  const line = active.find(({ row }) => row.key === key) ?? active[place] ?? active.at(-1);
  if (line) selectCell(line.id, field);
  showNote();
}

/** @param {Game} game */
export function showTable(game) {
  refresh = () => showTable(game);
  const names = game.lists.map(({ component }) => component);
  if (isNewTo(componentMenu, names)) {
    const chosen = componentMenu.value;
    componentMenu.replaceChildren(
      ...names.map((name) => new Option(name, name, false, name === chosen)),
    );
  }
  grid.hidden = names.length === 0;
  if (grid.hidden || grid.querySelector(".tabulator-editing")) return;
  list = game.lists[Math.max(componentMenu.selectedIndex, 0)];
  columns = cells.columnsOf(list);
  const earlier = lines;
  const latest = linesOf(game);
  if (isNewTo(grid, [game.name, list.component, columns.map(({ field }) => field)])) {
    lines = latest;
    return build();
  }
  if (!table || !isBuilt) return;
  lines = latest;
  const changed = latest.filter((line, index) => line.state !== earlier[index]?.state);
  if (latest.length !== earlier.length || changed.length > MOST_UPDATED) {
    replaceLines(table, latest);
  } else {
    for (const line of changed) {
      const row = table.getRow(line.id);
      row.update(line);
      row.reformat();
    }
  }
  if (isNewTo(note, search.value.trim())) table.setFilter(isFound);
  showNote();
}

/** @param {Promise<string | undefined>} adding */
async function goTo(adding) {
  const key = await adding;
  const line = lines.find(({ row }) => row.key === key);
  if (!table || !line || !isFound(line)) return;
  await table.scrollToRow(line.id, "nearest", false);
  selectCell(line.id, `c${Math.max(columns.indexOf(cells.nameColumn(columns)), 0)}`);
  focusGrid();
}

async function addField() {
  const { first } = selection();
  const id = first ? lineOf(first).id : 1;
  if (!(await cells.addField(list.component))) return;
  table?.on("tableBuilt", () => {
    selectCell(id, `c${columns.length - 1}`);
    table?.scrollToColumn(`c${columns.length - 1}`, "right", false);
    focusGrid();
  });
}

function showSelectedCard() {
  const [row] = selection().rows;
  if (row) openZoom(row.key);
}

find("#table-actions", HTMLElement).append(
  button("New card", () => goTo(cells.addCard(list))),
  button("Duplicate", () => goTo(cells.duplicateCards(list.component, selection().rows))),
  button("Delete", () => cells.deleteCards(selection().rows)),
  button("Add field", addField),
  button("Show card", showSelectedCard),
);
componentMenu.oninput = () => refresh();
sortMenu.oninput = () =>
  sortMenu.value ? table?.setSort(sortMenu.value, "asc") : table?.clearSort();

grid.addEventListener("keydown", (event) => {
  const { first } = selection();
  if (isTypedInto(event.target) || event.ctrlKey || event.metaKey || !first) return;
  if (event.key === "Delete" || event.key === "Backspace") {
    fill([[""]]);
  } else if (event.key === "Escape") {
    componentMenu.focus();
  } else if (["Dead", "Process"].includes(event.key) && !lockOf(first)) {
    // The letter is still being composed, and goes on in the cell.
    first.edit();
    grid.querySelector("textarea")?.select();
    return;
  } else if ([...event.key].length === 1 && !lockOf(first)) {
    firstKey = event.key;
    first.edit();
  } else {
    return;
  }
  event.preventDefault();
});
// The browser sends these to the page, since the grid has no text selected.
addEventListener("paste", (event) => {
  if (!grid.matches(":focus-within") || isTypedInto(event.target)) return;
  const text = event.clipboardData?.getData("text/plain") ?? "";
  if (text) fill(parseBlock(text), text);
  event.preventDefault();
});
addEventListener("copy", (event) => {
  if (!grid.matches(":focus-within") || isTypedInto(event.target)) return;
  const { rows, indexes } = selection();
  const block = rows.map((row) => indexes.map((index) => row.cells[index] ?? ""));
  event.clipboardData?.setData("text/plain", blockText(block));
  event.preventDefault();
});
