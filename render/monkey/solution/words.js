// @ts-check
// The words of a solution that the app and the saved photo page share.
import { addWords, say } from "page/words.js";

const SIDES = { en: ["top", "right", "bottom", "left"], de: ["oben", "rechts", "unten", "links"] };

/** @typedef {string | ((...values: any[]) => string)} Text */

/** @type {Record<string, { en: Text, de: Text }>} */
const words = {
  yourPuzzle: { en: "Your puzzle", de: "Dein Puzzle" },
  yourPhoto: { en: "Where the cards lie on your photo", de: "So liegen die Karten auf deinem Foto" },
  side: { en: (side) => SIDES.en[side], de: (side) => SIDES.de[side] },
  shortEdge: { en: (id, side) => `${id} ${say("side", side)}`, de: (id, side) => `${id} ${say("side", side)}` },
  picture: { en: (letter) => `Picture ${letter}`, de: (letter) => `Bild ${letter}` },
  placement: {
    en: (id, row, column, degrees, flipped) =>
      `Card ${id} goes in row ${row}, column ${column}, ${flipped ? "face down and " : ""}${say("turn", degrees)}.`,
    de: (id, row, column, degrees, flipped) =>
      `Karte ${id} kommt in Reihe ${row}, Spalte ${column}, ${flipped ? "gewendet und " : ""}${say("turn", degrees)}.`,
  },
  turn: {
    en: (degrees) => (degrees === null ? "turned as shown" : degrees ? `turned ${degrees}° clockwise` : "not turned"),
    de: (degrees) => (degrees === null ? "gedreht wie gezeigt" : degrees ? `um ${degrees}° nach rechts gedreht` : "nicht gedreht"),
  },
  "legend-photo": {
    en: "Each card shows its number on the photo, and how far to turn it clockwise.",
    de: "Jede Karte zeigt ihre Nummer auf dem Foto und wie weit du sie nach rechts drehst.",
  },
  unsureLegend: {
    en: "A red dot marks an edge that may have been misread.",
    de: "Ein roter Punkt markiert eine Kante, die vielleicht falsch erkannt wurde.",
  },
};

addWords(words);
