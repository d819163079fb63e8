// @ts-check
// The list of pairs that is being edited, and its changes. Each change can be undone.
import { remember, state } from "app/state.js";
import { rememberWithUndo } from "app/undo.js";

/**
 * @typedef {string[]} Row Two cells, or more if a table with more columns was pasted.
 * @typedef {{ title: string, rows: Row[], seed: number, imageIds: Record<string, string> }} List
 * @typedef {{ row: number, column: number }} Position
 */

/** @returns {List} */
export const list = () => state.pairs;

/** A text as the server compares it with others. */
export const normalised = (/** @type {string} */ text) =>
  text.normalize("NFC").trim().replace(/\s+/g, " ");

export const filledCells = (/** @type {Row} */ row) => row.map(normalised).filter(Boolean);

/** The number of rows with this many filled cells. */
export const countRows = (/** @type {number} */ cells) =>
  list().rows.filter((row) => filledCells(row).length === cells).length;

export const isEmpty = () => countRows(0) === list().rows.length;

/** A tab that keeps its own list must keep its own images too; see state.js. */
export const keepImages = () => remember({ pairImages: state.pairImages });

/**
 * This does not redraw.
 * @param {Partial<List>} changes
 * @param {string | null} [group] See undo.js.
 */
export function change(changes, group = null) {
  rememberWithUndo("pairs", { ...list(), ...changes }, group);
  keepImages();
}

/**
 * A copy of the rows with one cell set. Rows are added if there are too few.
 * @param {Row[]} rows
 * @param {Position} position
 * @param {string} text
 */
export function withCell(rows, { row, column }, text) {
  const copy = Array.from({ length: Math.max(rows.length, row + 1) }, (_, index) => {
    const [first = "", second = "", ...others] = rows[index] ?? [];
    return [first, second, ...others];
  });
  copy[row][column] = text;
  return copy;
}

/**
 * Insert rows in place of an empty row, or else after the row.
 * @param {number} row
 * @param {Row[]} added
 */
export function insertRows(row, added) {
  const rows = [...list().rows];
  if (filledCells(rows[row] ?? []).length) rows.splice(row + 1, 0, ...added);
  else rows.splice(row, 1, ...added);
  change({ rows });
}

/**
 * Write texts downwards from a cell, as a spreadsheet does.
 * @param {Position} position
 * @param {string[]} texts
 */
export function fillColumn({ row, column }, texts) {
  let { rows } = list();
  for (const [offset, text] of texts.entries()) {
    rows = withCell(rows, { row: row + offset, column }, text);
  }
  change({ rows });
}

export function removeRow(/** @type {number} */ row) {
  change({ rows: list().rows.filter((_, index) => index !== row) });
}
