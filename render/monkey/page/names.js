// The words that both pages need, and saying what lies where for those who cannot see it.
import { data } from "page/data.js";
import { addWords, language, say } from "page/words.js";

const GERMAN = {
  top: "oben",
  right: "rechts",
  bottom: "unten",
  left: "links",
  "top-right": "oben rechts",
  "bottom-right": "unten rechts",
  "bottom-left": "unten links",
  "top-left": "oben links",
  monkey: "Affe",
  fish: "Fisch",
  cat: "Katze",
  owl: "Eule",
  rabbit: "Hase",
  turtle: "Schildkröte",
  bee: "Biene",
  frog: "Frosch",
  circle: "Kreis",
  diamond: "Raute",
  star: "Stern",
  square: "Quadrat",
  ring: "Ring",
  cross: "Kreuz",
  flower: "Blume",
  hourglass: "Sanduhr",
  border: "Rand",
  head: "Kopf",
  body: "Körper",
};

addWords({
  board: { en: "Board", de: "Spielfeld" },
  tray: { en: "Cards to lay", de: "Karten zum Legen" },
  cell: {
    en: ([row, column]) => `row ${row + 1}, column ${column + 1}`,
    de: ([row, column]) => `Reihe ${row + 1}, Spalte ${column + 1}`,
  },
  card: { en: (id) => `card ${id}`, de: (id) => `Karte ${id}` },
  empty: { en: "empty", de: "leer" },
  blank: { en: "blank", de: "leer" },
  clue: { en: "given", de: "vorgegeben" },
  faceDown: { en: "face down", de: "Rückseite" },
  noMatch: { en: "no match", de: "passt nicht" },
  needs: { en: (label) => `needs ${label}`, de: (label) => `braucht ${label}` },
});

const translated = (word) => (language === "de" ? GERMAN[word] : word);

export const title = () => data.titles[language];

export function labelName(puzzle, label) {
  if (puzzle.hasTexts) return puzzle.labels[label].text ?? say("blank");
  const [figure, number, part] = puzzle.labels[label].name;
  return [translated(figure), number > 1 && number, part !== "whole" && translated(part)]
    .filter(Boolean)
    .join(" ");
}

function describeCard(puzzle, card, way, sides, mismatches) {
  const edges = puzzle.look(card, way).map((label, side) => {
    const fault = mismatches.includes(side) ? ` (${say("noMatch")})` : "";
    return `${translated(sides[side].name)} ${labelName(puzzle, label)}${fault}`;
  });
  const notes = [
    puzzle.clueCards.includes(card) && say("clue"),
    puzzle.isFlipped(way) && say("faceDown"),
  ];
  return [say("card", puzzle.ids[card]), ...notes.filter(Boolean), ...edges].join(", ");
}

export function describeCell(puzzle, layout, cell) {
  const { at, sides } = puzzle.cells[cell];
  const card = layout.board[cell];
  if (card !== null) {
    const faults = puzzle.mismatches(layout, cell);
    return `${say("cell", at)}: ${describeCard(puzzle, card, layout.ways[card], sides, faults)}`;
  }
  const wanted = sides
    .filter(({ needs }) => needs !== undefined)
    .map(({ name, needs }) => `${translated(name)} ${say("needs", labelName(puzzle, needs))}`);
  return `${say("cell", at)}: ${[say("empty"), ...wanted].join(", ")}`;
}

export const describeHome = (puzzle, { board, ways }, card) =>
  board.includes(card)
    ? say("empty")
    : describeCard(puzzle, card, ways[card], puzzle.cells[0].sides, []);
