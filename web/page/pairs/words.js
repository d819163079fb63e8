// @ts-check
// The words of the editor for lists of pairs.
import { addWords, listed, number, plural } from "page/words.js";

/** @type {Record<string, Record<"en" | "de", string | string[] | ((...values: any[]) => string)>>} */
const WORDS = {
  examplePair: { en: ["7 × 8", "56"], de: ["der Hund", "dog"] },
  cellOfList: {
    en: (row, column) => `Row ${row}, ${["question", "answer"][column] ?? "extra cell"}`,
    de: (row, column) => `Zeile ${row}, ${["Frage", "Antwort"][column] ?? "überzählige Zelle"}`,
  },
  removeRow: { en: (row) => `Remove row ${row}`, de: (row) => `Zeile ${row} entfernen` },
  listTitle: { en: "Title", de: "Titel" },
  listFileName: { en: "pairs", de: "Paare" },
  addImages: { en: "Images", de: "Bilder" },
  openList: { en: "Open", de: "Öffnen" },
  saveList: { en: "Save", de: "Speichern" },
  shuffleCards: { en: "Shuffle", de: "Mischen" },
  clearList: { en: "Clear", de: "Leeren" },
  theAnswer: { en: "The assembled puzzle", de: "Das fertig gelegte Puzzle" },
  cardsAppearHere: { en: "Your cards will appear here.", de: "Hier erscheinen deine Karten." },

  emptyList: {
    en: "Type questions and answers, or paste two columns from a spreadsheet into a cell.",
    de: "Tippe Fragen und Antworten ein, oder füge zwei Spalten aus einer Tabelle in eine Zelle ein.",
  },
  tooFewPairs: {
    en: ({ min }) => `A puzzle needs at least ${min} rows with a question and an answer.`,
    de: ({ min }) => `Ein Puzzle braucht mindestens ${min} Zeilen mit Frage und Antwort.`,
  },
  tooManyPairs: {
    en: ({ max }) => `A puzzle takes at most ${max} pairs. Remove some rows.`,
    de: ({ max }) => `Ein Puzzle fasst höchstens ${max} Paare. Entferne einige Zeilen.`,
  },
  tooManyDistractors: {
    en: ({ distractors }) => `${distractors} rows have only one cell, which is too many for the outer edges. Fill in more answers.`,
    de: ({ distractors }) => `${distractors} Zeilen haben nur eine Zelle, zu viele für die Außenkanten. Trage mehr Antworten ein.`,
  },
  makingCards: { en: "Making the cards…", de: "Die Karten entstehen …" },
  oneSolution: {
    en: (pairs, cards) => `${pairs} pairs on ${cards} cards, with exactly one solution.`,
    de: (pairs, cards) => `${pairs} Paare auf ${cards} Karten, mit genau einer Lösung.`,
  },
  severalSolutions: {
    en: ({ solutions, complete }) => `${complete ? "" : "At least "}${number(solutions)} solutions. Repeat texts less often, or use it as it is.`,
    de: ({ solutions, complete }) => `${complete ? "" : "Mindestens "}${number(solutions)} Lösungen. Wiederhole Texte seltener, oder nimm es so.`,
  },
  notProven: {
    en: "The time ran out. This puzzle may have more than one solution.",
    de: "Die Zeit lief ab. Dieses Puzzle hat vielleicht mehr als eine Lösung.",
  },
  searchLonger: { en: "Try longer", de: "Weitersuchen" },
  searchingLonger: {
    en: (seconds) => `Looking for cards with one solution, for up to ${seconds} s…`,
    de: (seconds) => `Suche Karten mit nur einer Lösung, bis zu ${seconds} s lang …`,
  },
  faultyRows: {
    en: (rows) => (rows.length > 3 ? `Correct row ${rows[0]} and the other red rows.` : `Correct ${rows.length > 1 ? "rows" : "row"} ${listed(rows)}.`),
    de: (rows) => (rows.length > 3 ? `Korrigiere Zeile ${rows[0]} und die anderen roten Zeilen.` : `Korrigiere Zeile ${listed(rows)}.`),
  },
  showRow: { en: "Show", de: "Zeigen" },

  distractor: { en: "No partner: it goes on an outer edge.", de: "Ohne Partner: kommt an eine Außenkante." },
  repeatedText: { en: (text) => `“${text}” is repeated.`, de: (text) => `„${text}“ kommt mehrfach vor.` },
  "fault-formula": { en: "This formula has a mistake.", de: "Diese Formel hat einen Fehler." },
  "fault-glyph": { en: "No font has one of these characters.", de: "Eines dieser Zeichen fehlt in allen Schriften. Ersetze es." },
  "fault-too-long": { en: "This is too long for an edge.", de: "Das ist zu lang für eine Kante. Kürze es." },
  "fault-control": { en: "This holds a control character.", de: "Hier steht ein Steuerzeichen. Tippe den Text neu ein." },
  "fault-no-image": { en: "This image is missing.", de: "Dieses Bild fehlt. Füge es mit „Bilder“ hinzu." },
  "fault-bad-image": { en: "This image cannot be read.", de: "Dieses Bild lässt sich nicht lesen. Nimm ein anderes." },
  "fault-alone": { en: "This text is in a pair too.", de: "Dieser Text steht auch in einem Paar. Gib ihm hier einen Partner, oder entferne ihn." },
  "fault-cells": { en: "A row takes two cells. Empty the others.", de: "Eine Zeile fasst zwei Zellen. Leere die übrigen." },

  headerLeftOut: {
    en: (cells) => `“${cells.join(" – ")}” looks like a header, and was left out.`,
    de: (cells) => `„${cells.join(" – ")}“ gilt als Kopfzeile und wurde weggelassen.`,
  },
  keepHeader: { en: "Keep it", de: "Behalten" },
  noListInside: { en: "There are no pairs in this.", de: "Darin stehen keine Paare." },
  whatToOpen: {
    en: "Your list is unchanged. Paste the cells from your spreadsheet, or open a CSV file or a list that was saved here.",
    de: "Deine Liste ist unverändert. Füge die Zellen aus deiner Tabelle ein, oder öffne eine CSV-Datei oder eine hier gespeicherte Liste.",
  },
  newerList: {
    en: "A newer Knobel saved this list. Update Knobel to open it.",
    de: "Diese Liste stammt aus einem neueren Knobel. Aktualisiere Knobel, um sie zu öffnen.",
  },
  damagedList: {
    en: "This saved list is damaged. Try another copy of it.",
    de: "Diese gespeicherte Liste ist beschädigt. Versuche es mit einer anderen Kopie.",
  },
  imageTooLarge: {
    en: (name, { megabytes }) => `${name} is larger than ${megabytes} MB. Choose a smaller copy.`,
    de: (name, { megabytes }) => `${name} ist größer als ${megabytes} MB. Wähle eine kleinere Kopie.`,
  },
  tooManyImages: {
    en: (name, { images }) => `${name} was left out: a list takes ${plural(images, "image", "images")}.`,
    de: (name, { images }) => `${name} wurde weggelassen: Eine Liste fasst ${plural(images, "Bild", "Bilder")}.`,
  },
  noImage: {
    en: (name) => `${name} cannot be read as an image. Save it as PNG or JPEG.`,
    de: (name) => `${name} lässt sich nicht als Bild lesen. Speichere es als PNG oder JPEG.`,
  },

  tipFormula: {
    en: "Write formulas in LaTeX, between dollar signs: $\\frac{1}{2}$",
    de: "Formeln stehen in LaTeX zwischen Dollarzeichen: $\\frac{1}{2}$",
  },
  tipDistractor: {
    en: "A row with one cell is a distractor: it goes on an outer edge, and fits nothing.",
    de: "Eine Zeile mit nur einer Zelle lenkt ab: Sie kommt an eine Außenkante und passt zu nichts.",
  },
  tipImage: {
    en: "For an image, choose an empty cell and press Images.",
    de: "Für ein Bild wähle eine leere Zelle und drücke „Bilder“.",
  },
  tipKeys: {
    en: "Enter goes to the next cell, and Shift+Enter starts a new line.",
    de: "Enter führt zur nächsten Zelle, Umschalt+Enter beginnt eine neue Zeile.",
  },
  tipLimits: {
    en: ({ pairs, images, megabytes }) => `Up to ${pairs} pairs, and ${images} images of ${megabytes} MB each.`,
    de: ({ pairs, images, megabytes }) => `Bis zu ${pairs} Paare und ${images} Bilder zu je ${megabytes} MB.`,
  },
};

addWords(WORDS);
