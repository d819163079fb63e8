// @ts-check
// The table in which the list is typed. Typing changes its elements in place, because replacing a
// focused field would close a phone's keyboard and break off the composition of a character.
import { byId, html, setAttributes } from "page/dom.js";
import { icon } from "page/icons.js";
import { language, say } from "page/words.js";
import { forgetNotice, pasteCells, takeFiles } from "app/pairs/files.js";
import { imageAddress } from "app/pairs/images.js";
import { change, filledCells, list, normalised, removeRow, withCell } from "app/pairs/list.js";
import { preview } from "app/pairs/preview.js";
import { box, english, pressable } from "app/parts.js";
import { update } from "app/state.js";

/** @import { Position } from "app/pairs/list.js" */

const MIN_ROWS = 3;

/** @type {Position} The cell that had the focus last. Images go there. */
let lastFocused = { row: 0, column: 0 };

export const currentCell = () => ({ ...lastFocused, row: Math.min(lastFocused.row, list().rows.length) });

const cellId = (/** @type {Position} */ { row, column }) => `cell-${row}-${column}`;

export const focusCell = (/** @type {Position} */ position) => byId(cellId(position))?.focus();

/**
 * @param {KeyboardEvent} event
 * @param {HTMLTextAreaElement} field
 * @param {Position} position
 * @returns {Position | null} The cell to which this key leads.
 */
function cellForKey({ key, shiftKey, isComposing }, field, { row, column }) {
  if (shiftKey || isComposing) return null;
  if (key === "Enter") return column === 0 ? { row, column: 1 } : { row: row + 1, column: 0 };
  if (field.value.includes("\n")) return null;
  if (key === "ArrowDown") return { row: row + 1, column };
  return key === "ArrowUp" ? { row: row - 1, column } : null;
}

/**
 * @param {ClipboardEvent} event
 * @param {Position} position
 */
function paste(event, position) {
  const clipboard = /** @type {DataTransfer} */ (event.clipboardData);
  const text = clipboard.getData("text/plain");
  if (/\t|[\r\n]/.test(text.replace(/[\r\n]+$/, ""))) {
    event.preventDefault();
    pasteCells(text, position, clipboard.getData("text/html").includes("<table"));
  } else if (!text && clipboard.files.length) {
    event.preventDefault();
    takeFiles([...clipboard.files], position);
  }
}

/**
 * @param {Position} position
 * @param {() => void} changed Called after typing, and when the focus comes.
 */
function cell(position, changed) {
  const { row, column } = position;
  const text = () => list().rows[row]?.[column] ?? "";
  const attributes = {
    id: cellId(position),
    rows: 1,
    dir: "auto",
    autocapitalize: "off",
    autocorrect: "off",
    spellcheck: false,
    enterkeyhint: "next",
    placeholder: row === 0 && column < 2 ? say("examplePair")[column] : null,
    "aria-label": say("cellOfList", row + 1, column),
    "aria-describedby": `remark-${row}`,
  };
  /** @type {HTMLTextAreaElement} */
  const field = html("textarea", attributes, text());
  const thumbnail = html("img", { alt: "" });
  const element = box("cell", field, thumbnail);
  const showText = () => {
    element.dataset.text = text(); // An invisible copy gives the cell its height.
    const src = imageAddress(text());
    setAttributes(thumbnail, { src, hidden: src ? null : "" });
  };
  field.addEventListener("input", (event) => {
    // Typing in one cell is one step of Undo. Replacing a selection is a step of its own.
    const isTyping = /** @type {InputEvent} */ (event).isComposing || Math.abs(field.value.length - text().length) <= 1;
    change({ rows: withCell(list().rows, position, field.value) }, isTyping ? field.id : null);
    forgetNotice();
    showText();
    changed();
  });
  field.addEventListener("focus", () => {
    lastFocused = position;
    changed();
  });
  field.addEventListener("keydown", (event) => {
    const next = cellForKey(event, field, position);
    if (!next) return;
    event.preventDefault();
    focusCell(next);
  });
  field.addEventListener("paste", (event) => paste(event, position));
  showText();
  return element;
}

/**
 * @param {number} row
 * @param {() => void} changed
 */
function rowElement(row, changed) {
  const cells = list().rows[row] ?? [];
  const columns = Math.max(2, cells.findLastIndex((text) => text.trim()) + 1);
  // Tab skips this button, or a typed space would remove the row. An emptied row is ignored anyway.
  const bin = html("button", { class: "quiet", tabindex: -1 }, icon("bin"));
  pressable(bin, `remove-${row}`, say("removeRow", row + 1), () => {
    removeRow(row);
    forgetNotice();
    update();
  });
  return html(
    "li",
    {},
    html("span", { class: "note", "aria-hidden": true }, String(row + 1)),
    box("cells", ...Array.from({ length: columns }, (_, column) => cell({ row, column }, changed))),
    bin,
    html("p", { id: `remark-${row}`, class: "remark" }),
  );
}

/**
 * @param {number} row
 * @returns {[tone: string | null, ...words: (string | Element)[]]}
 */
function remark(row) {
  const cells = filledCells(list().rows[row] ?? []);
  const { faults = [], ambiguity } = preview.reply;
  const isChecked = String(filledCells(preview.rows[row] ?? [])) === String(cells);
  const fault = isChecked && faults.find((one) => one.row === row);
  // The server's advice about extra cells is meant for a CSV file.
  if (fault && fault.kind === "cells") return ["bad", say("fault-cells")];
  if (fault) {
    // The server's own sentence is the more exact one.
    const details = english(fault.text.replace(/^\p{Ll}/u, (letter) => letter.toUpperCase()));
    return language === "en" ? ["bad", details] : ["bad", say(`fault-${fault.kind}`), html("small", {}, details)];
  }
  const repeated = ambiguity?.repeated.map(normalised).find((text) => cells.includes(text));
  if (repeated) return ["warn", say("repeatedText", repeated)];
  const isBeingTyped = document.activeElement?.id.startsWith(`cell-${row}-`);
  return cells.length === 1 && !isBeingTyped ? [null, say("distractor")] : [null];
}

/**
 * Add rows until an empty one ends the table, and write each row's remark.
 * @param {HTMLElement} table
 * @param {() => void} changed
 */
export function updateRows(table, changed) {
  const lastFilled = list().rows.findLastIndex((row) => filledCells(row).length);
  while (table.children.length < Math.max(MIN_ROWS, lastFilled + 2)) {
    table.append(rowElement(table.children.length, changed));
  }
  for (const [row, element] of [...table.children].entries()) {
    const [tone, ...words] = remark(row);
    setAttributes(element, { "data-tone": tone, class: row > lastFilled ? "unused" : null });
    element.lastElementChild?.replaceChildren(...words);
    for (const field of element.querySelectorAll("textarea")) {
      field.setAttribute("aria-invalid", String(tone === "bad"));
    }
  }
}
