// @ts-check
// Asks the server for the list's puzzle whenever the typing pauses. The last reply stays until the
// next one is there, so that the cards do not flicker.
import { usedImages } from "app/pairs/images.js";
import { countRows, list } from "app/pairs/list.js";
import { post } from "app/server.js";

export const MIN_PAIRS = 2;
export const MAX_PAIRS = 60;
const PAUSE_MILLISECONDS = 300;

/**
 * @typedef {object} Reply See `preview` in pairs.py.
 * @property {{ row: number, kind: string, text: string }[]} [faults]
 * @property {any} [answer] See answers.py.
 * @property {{ solutions: number, complete: boolean, repeated: string[] } | null} [ambiguity]
 * @property {{ kind: string, text: string, line: number | null }} [error]
 */

export const preview = {
  /** @type {Reply} */
  reply: {},
  /** @type {string[][]} The rows that the reply is about. */
  rows: [],
  isPending: false,
  searchesLonger: false,
};

let requested = "";
let stop = new AbortController();

/** The word for why these numbers of pairs and distractors make no puzzle, or null. */
export function countProblem() {
  const pairs = list().rows.length - countRows(0) - countRows(1);
  if (pairs < MIN_PAIRS) return "tooFewPairs";
  if (pairs > MAX_PAIRS) return "tooManyPairs";
  // No outline of triangles has more outer edges than this.
  return countRows(1) > pairs + 3 ? "tooManyDistractors" : null;
}

/** End the server's work. The next refresh asks again. */
export function stopPreview() {
  stop.abort();
  requested = "";
}

/**
 * @param {() => void} draw Called when a new reply is there.
 * @param {boolean} [searchLonger]
 */
export function refreshPreview(draw, searchLonger = false) {
  const { title, rows, seed } = list();
  const request = { title, rows, seed, images: usedImages() };
  if (JSON.stringify(request) === requested) return;
  stopPreview();
  requested = JSON.stringify(request);
  stop = new AbortController();
  if (countProblem()) {
    Object.assign(preview, { reply: {}, isPending: false });
    return;
  }
  Object.assign(preview, { isPending: true, searchesLonger: searchLonger });
  const { signal } = stop;
  setTimeout(async () => {
    const body = JSON.stringify({ ...request, search_longer: searchLonger });
    const { result, error } = await post("pairs/preview", body, signal, () => {});
    if (signal.aborted) return;
    Object.assign(preview, { reply: result ?? { error }, rows, isPending: false });
    draw();
  }, PAUSE_MILLISECONDS);
}

/** The puzzle file, if it shows the whole list as it stands. */
export function finishedFile() {
  const { answer, faults } = preview.reply;
  return !preview.isPending && answer && !faults?.length ? answer.file : null;
}
