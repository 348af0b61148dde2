// A block of cells as spreadsheets copy it: with tabs, and quotes round a cell of several lines.

/** A quoted or a bare cell, and what ends it. */
const CELL = /(?:"((?:[^"]|"")*)"|([^\t\n]*))(\t|\n|$)/y;

/** @param {string} copied */
export function parseBlock(copied) {
  const text = copied.replace(/\r\n?/g, "\n").replace(/\n$/, "");
  /** @type {string[][]} */
  const rows = [[]];
  CELL.lastIndex = 0;
  for (;;) {
    const [, quoted, bare = "", ending] = CELL.exec(text) ?? [];
    // A spreadsheet adds quotes only where it must, so any others are the cell's own.
    const isAdded = quoted !== undefined && /["\t\n]/.test(quoted);
    const asCopied = quoted === undefined ? bare : `"${quoted}"`;
    rows[rows.length - 1].push(isAdded ? quoted.replaceAll('""', '"') : asCopied);
    if (!ending) return rows;
    if (ending === "\n") rows.push([]);
  }
}

/** @param {string[][]} rows */
export function blockText(rows) {
  /** @param {string} cell */
  const spelt = (cell) => (/["\t\n]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell);
  return rows.map((row) => row.map(spelt).join("\t")).join("\n");
}
