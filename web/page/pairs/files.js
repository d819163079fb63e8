// @ts-check
// Bringing rows and images into the list by pasting or from files, and saving the list.
import { data } from "page/data.js";
import { html } from "page/dom.js";
import { say } from "page/words.js";
import { addImages, MAX_IMAGES, replaceList, usedImages } from "app/pairs/images.js";
import { change, fillColumn, insertRows, list } from "app/pairs/list.js";
import { box, bullets, button, english, note, status } from "app/parts.js";
import { base64, post } from "app/server.js";
import { update } from "app/state.js";
import { describe } from "app/work.js";

/** @import { Position, Row } from "app/pairs/list.js" */

// A saved list is JSON. CSV could not hold the images, and a spreadsheet would run `=A1` in it.
const FORMAT = "knobel-pairs";
const VERSION = 1;
const MAX_SAVED_BYTES = 2_000_000;
const MAX_SAVED_ROWS = 1000;

/** @type {(() => Element) | null} A function, so that it follows a change of language. */
let notice = null;

/** What there is to say about the last paste or file. */
export const currentNotice = () => notice?.();

export function forgetNotice() {
  notice = null;
}

/** @param {(() => Element) | null} draw */
function redrawWith(draw) {
  notice = draw;
  update();
}

/**
 * @param {Blob} content
 * @param {"tab" | null} separator
 * @returns The server's reading, or null after a failure, which is then shown.
 */
async function read(content, separator) {
  let reply = { result: /** @type {any} */ (null), error: /** @type {any} */ ({ kind: "too-long" }) };
  if (content.size <= data.textBytes) {
    const bytes = new Uint8Array(await content.arrayBuffer());
    const body = JSON.stringify({ content: base64(bytes), separator });
    reply = await post("pairs/read", body, new AbortController().signal, () => {});
  }
  const { result, error } = reply;
  if (result?.rows.length || result?.header) return result;
  const reason = () => (error ? describe(error) : [say("noListInside")]);
  redrawWith(() => status("bad", ...reason(), note(say("whatToOpen"))));
  return null;
}

/**
 * Say what the reader left out or doubted.
 * @param {{ header?: Row | null, warnings?: string[] }} reading
 * @param {Row | undefined} firstRow The header belongs before this row of the list.
 */
function reportReading({ header, warnings = [] }, firstRow) {
  if (!header && !warnings.length) return redrawWith(null);
  const keepHeader = () => {
    const rows = [...list().rows];
    rows.splice(Math.max(0, rows.indexOf(firstRow ?? [])), 0, header ?? []);
    change({ rows });
    redrawWith(null);
  };
  redrawWith(() =>
    status(
      warnings.length ? "warn" : "hint",
      header ? box("about", say("headerLeftOut", header), button("keepHeader", {}, keepHeader)) : "",
      bullets(warnings.map(english)),
    ),
  );
}

/**
 * @param {string} text Several cells.
 * @param {Position} position
 * @param {boolean} isTable Whether a spreadsheet copied them, so that a comma separates nothing.
 */
export async function pasteCells(text, position, isTable) {
  const hasTabs = text.includes("\t");
  const reading = await read(new Blob([text]), hasTabs || isTable || position.column ? "tab" : null);
  if (!reading) return;
  /** @type {Row[]} */
  const rows = reading.rows;
  if (hasTabs || reading.header || rows.some((row) => row.length > 1)) {
    insertRows(position.row, rows);
    reportReading(reading, rows[0]);
  } else {
    fillColumn(position, rows.map(([cell = ""]) => cell));
    redrawWith(null); // The reader's doubts are about whole lists, and this is one column.
  }
}

/** @param {any} saved */
function isWholeList({ title, rows, seed, images }) {
  const isText = (/** @type {unknown} */ value) => typeof value === "string";
  return (
    isText(title) &&
    Number.isSafeInteger(seed) &&
    Array.isArray(rows) &&
    rows.length <= MAX_SAVED_ROWS &&
    rows.every((row) => Array.isArray(row) && row.every(isText)) &&
    images instanceof Object &&
    Object.values(images).every((image) => isText(image) && /^[A-Za-z0-9+/]+=*$/.test(image))
  );
}

/** @param {File} file */
async function openList(file) {
  const saved = file.size <= MAX_SAVED_BYTES && (await new Response(file).json().catch(() => null));
  if (saved?.format !== FORMAT) {
    const reading = await read(file, null);
    if (!reading) return;
    replaceList({ rows: reading.rows }, reading.images ?? {});
    reportReading(reading, list().rows[0]);
  } else if (saved.version === VERSION && isWholeList(saved)) {
    replaceList({ title: saved.title, rows: saved.rows, seed: saved.seed }, saved.images);
    redrawWith(null);
  } else {
    redrawWith(() => status("bad", say(saved.version > VERSION ? "newerList" : "damagedList")));
  }
}

/**
 * @param {File[]} files
 * @param {Position} position
 */
export async function takeImages(files, position) {
  const refused = await addImages(files, position);
  const limits = { megabytes: data.photoBytes / 1e6, images: MAX_IMAGES };
  const reasons = () => refused.map(({ name, word }) => say(word, name, limits));
  redrawWith(refused.length ? () => status("bad", bullets(reasons())) : null);
}

/**
 * Take a list, images, or both. The list comes first, as it may name the images.
 * @param {File[]} files
 * @param {Position} position
 */
export async function takeFiles(files, position) {
  const images = files.filter((file) => file.type.startsWith("image/"));
  const listFile = files.find((file) => !images.includes(file));
  if (listFile) await openList(listFile);
  if (images.length) await takeImages(images, position);
}

export function saveList() {
  const { title, rows, seed } = list();
  const saved = { format: FORMAT, version: VERSION, title, rows, seed, images: usedImages() };
  const file = new Blob([JSON.stringify(saved, null, 1)], { type: "application/json" });
  const download = `${title.trim() || say("listFileName")}.json`;
  html("a", { href: URL.createObjectURL(file), download }).click();
}
