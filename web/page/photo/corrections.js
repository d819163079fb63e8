// @ts-check
// The user's corrections to a reading. Each goes to the reader, which regroups similar edges.
// Until the new reading has arrived, a correction waits in `state.pending` and changes nothing.
import { closeSheet } from "app/parts.js";
import { state, update } from "app/state.js";

/**
 * @typedef {[card: number, side: number]} Edge
 *
 * @typedef {object} Correction See `PhotoCorrection` in engine/vision/results.py.
 * @property {"assign" | "merge" | "split" | "pair" | "no-partner" | "mismatch"} action
 * @property {Edge | number} subject An edge, or a half for its whole group.
 * @property {Edge | number} [target]
 */

/**
 * Have the photo read again with these corrections added. They are one step for Undo.
 * @param {...Correction} corrections
 */
export function correct(...corrections) {
  closeSheet(); // This returns the focus to the control that opened it.
  update({ pending: { corrections, focused: document.activeElement?.id } });
}

/** @param {Correction} correction */
export function wasMade(correction) {
  /** @type {Correction[]} */
  const made = state.photo.reading.corrections;
  return made.some((other) => JSON.stringify(other) === JSON.stringify(correction));
}
