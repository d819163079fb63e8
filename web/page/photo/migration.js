// @ts-check
// Upgrades a photo from version 1 of the tab's storage, which kept only the corrected labels.
import { partnerOf } from "monkey/solution/drawing.js";

/**
 * @typedef {import("app/photo/corrections.js").Edge} Edge
 * @typedef {import("app/photo/corrections.js").Correction} Correction
 * @typedef {{ cards: number[][], doubts: string[], unsure: Edge[], edited?: boolean }} OldReading
 */

/**
 * Corrections that lead to exactly these groups and pairs, whatever the reader makes of the photo.
 * @param {number[][]} cards
 */
function correctionsFor(cards) {
  /** @type {Map<number, Edge[]>} */
  const groups = new Map();
  for (const [index, half] of cards.flat().entries()) {
    groups.set(half, [...(groups.get(half) ?? []), [Math.floor(index / 4), index % 4]]);
  }
  /** @type {Correction[]} */
  const corrections = [];
  for (const [first, ...others] of groups.values()) {
    corrections.push({ action: "split", subject: first });
    for (const edge of others) corrections.push({ action: "assign", subject: edge, target: first });
  }
  for (const [half, [first]] of groups) {
    const [partner] = groups.get(partnerOf(half)) ?? [];
    if (partner && half % 2 === 0) corrections.push({ action: "pair", subject: first, target: partner });
  }
  return corrections;
}

/**
 * The reading is marked as outdated, so that it is read again with the user's work as corrections.
 * @param {{ reading: OldReading | null } | null} photo
 */
export function photoFromVersion1(photo) {
  if (!photo?.reading) return photo;
  const { cards, doubts, unsure, edited } = photo.reading;
  const wasConfirmed = doubts.includes("edges") && !unsure.length;
  const corrections = edited || wasConfirmed ? correctionsFor(cards) : [];
  return { ...photo, reading: { doubts, corrections, isOutdated: true } };
}
