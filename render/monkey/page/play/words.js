import { addWords, listed, plural } from "page/words.js";

const MOST_NAMED = 8;

const isOne = (ids) => ids.length === 1;
const named = (ids) => `${isOne(ids) ? "card" : "cards"} ${listed(ids)}`;
const genannt = (ids) => `${isOne(ids) ? "Karte" : "die Karten"} ${listed(ids)}`;
const cards = (ids) => (ids.length > MOST_NAMED ? `the ${ids.length} outlined cards` : named(ids));
const karten = (ids) =>
  ids.length > MOST_NAMED ? `die ${ids.length} umrandeten Karten` : genannt(ids);
const capital = (text) => text[0].toUpperCase() + text.slice(1);

addWords({
  turn: { en: "Turn", de: "Drehen" },
  flip: { en: "Flip", de: "Wenden" },
  takeBack: { en: "Take back", de: "Weglegen" },

  goal: {
    en: "Lay all cards so that every two touching edges make one whole picture.",
    de: "Lege alle Karten so, dass überall, wo sich zwei Karten berühren, ein ganzes Bild entsteht.",
  },
  goalWithTexts: {
    en: "Lay all cards so that every two touching edges belong together.",
    de: "Lege alle Karten so, dass benachbarte Kanten immer zusammengehören.",
  },
  border: { en: "Every outer edge must show", de: "Jede Außenkante zeigt" },
  frame: {
    en: "The outer edges must fit the frame.",
    de: "Die Außenkanten müssen zum Rahmen passen.",
  },
  clues: {
    en: (count) =>
      count === 1 ? "The card with a black spot is fixed." : "Cards with a black spot are fixed.",
    de: (count) =>
      count === 1
        ? "Die Karte mit schwarzem Punkt liegt fest."
        : "Karten mit schwarzem Punkt liegen fest.",
  },
  noTurns: { en: "The cards are not turned.", de: "Die Karten werden nicht gedreht." },
  flips: { en: "Cards may be flipped.", de: "Wenden ist erlaubt." },
  howToLay: {
    en: "Tap a card and then a space, or drag it.",
    de: "Tippe auf eine Karte, dann auf ein Feld, oder ziehe sie.",
  },
  howToTurn: { en: "Tap it again to turn it.", de: "Nochmal tippen dreht sie." },

  left: {
    en: (count) => `${plural(count, "card", "cards")} to go.`,
    de: (count) => `Noch ${plural(count, "Karte", "Karten")}.`,
  },
  held: {
    en: (id) => `Choose a space for card ${id}.`,
    de: (id) => `Wähle ein Feld für Karte ${id}.`,
  },
  heldOnBoard: {
    en: (id) => `Choose another space for card ${id}, or a card to swap it with.`,
    de: (id) => `Wähle ein anderes Feld für Karte ${id} oder eine Karte zum Tauschen.`,
  },
  mismatch: {
    en: "The edges with a zigzag do not match.",
    de: "Die Kanten mit Zickzack passen nicht.",
  },
  solved: {
    en: (hints) => `Solved${hints ? `, with ${plural(hints, "hint", "hints")}` : ""}!`,
    de: (hints) => `Gelöst${hints ? `, mit ${plural(hints, "Tipp", "Tipps")}` : ""}!`,
  },
  picturesWhole: { en: "Every picture is whole.", de: "Alle Bilder sind ganz." },
  pairsFound: { en: "Every pair is together.", de: "Alle Paare sind beisammen." },
  solvedByHints: {
    en: "Solved by the hints. Press Restart to try it yourself.",
    de: "Die Tipps haben es gelöst. Drücke Neustart und probiere es selbst.",
  },
  unsolvable: {
    en: "These cards have no solution, so there are no hints.",
    de: "Diese Karten haben keine Lösung, daher gibt es keine Tipps.",
  },

  thinking: { en: "Searching…", de: "Die Suche läuft …" },
  goesOn: {
    en: (id, cell) => `Card ${id} goes in ${cell}.`,
    de: (id, cell) => `Karte ${id} gehört in ${cell}.`,
  },
  deadEnd: {
    en: (ids) => `This cannot be finished. Take back ${cards(ids)}.`,
    de: (ids) => `So geht es nicht auf. Lege ${karten(ids)} wieder weg.`,
  },
  deadEndSomehow: {
    en: (ids) => `This cannot be finished. Take back ${cards(ids)}; perhaps fewer would be enough.`,
    de: (ids) => `So geht es nicht auf. Lege ${karten(ids)} wieder weg; vielleicht reichen auch weniger.`,
  },
  onlyTurn: {
    en: (ids) => `${capital(named(ids))} only ${isOne(ids) ? "needs" : "need"} turning.`,
    de: (ids) => `${capital(genannt(ids))} musst du nur drehen.`,
  },
  onlyFlip: {
    en: (ids) => `${capital(named(ids))} only ${isOne(ids) ? "needs" : "need"} flipping over.`,
    de: (ids) => `${capital(genannt(ids))} musst du nur wenden.`,
  },
  notSure: {
    en: "I cannot tell whether this can be finished, but I know a solution.",
    de: "Ob es so aufgeht, weiß ich nicht, aber ich kenne eine Lösung.",
  },
  takeBackToKnown: {
    en: (ids) => `Take back ${cards(ids)} to reach it.`,
    de: (ids) => `Lege dafür ${karten(ids)} wieder weg.`,
  },
  unsure: {
    en: "I have not found a solution in time. Lay a few more cards or take some back, and ask again.",
    de: "Ich habe so schnell keine Lösung gefunden. Lege ein paar Karten dazu oder weg, und frag dann noch einmal.",
  },

  helpLaying: {
    en: "If you lay a card on another, the two swap places. If there are so many cards that they scroll, tap one before you drag it. The page remembers your game.",
    de: "Legst du eine Karte auf eine andere, tauschen beide den Platz. Wo die Karten sich scrollen lassen, tippe eine erst an, bevor du sie ziehst. Die Seite merkt sich dein Spiel.",
  },
  helpHints: {
    en: "A hint lays the next card, or says what to change. Ask again, and it makes that change for you.",
    de: "Ein Tipp legt die nächste Karte oder sagt, was zu ändern ist. Fragst du noch einmal, ändert er es für dich.",
  },
  deleteKey: { en: "Delete", de: "Entf" },
  keyTab: { en: "Board or cards", de: "Spielfeld oder Karten" },
  keyArrows: { en: "Move about", de: "Bewegen" },
  keyEnter: { en: "Pick up, lay down", de: "Aufnehmen, ablegen" },
  keyEscape: { en: "Let go", de: "Loslassen" },
});
