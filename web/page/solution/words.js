import { addWords, language, number, plural, say } from "page/words.js";

const either = (items) => new Intl.ListFormat(language, { type: "disjunction" }).format(items);
const sideList = (sides) => sides.map((side) => say("side", side)).join(", ");

addWords({
  solve: { en: "Solve", de: "Lösen" },
  nudge: { en: "Card by card", de: "Karte für Karte" },
  solving: { en: "Searching for the solution…", de: "Die Lösung wird gesucht …" },
  "stage-diagnosing": { en: "Looking for a mistake in the cards…", de: "Ein Fehler in den Karten wird gesucht …" },
  "stage-gaps": { en: "Finding the place of the lost card…", de: "Der Platz der fehlenden Karte wird gesucht …" },

  solved: { en: "Solved.", de: "Gelöst." },
  exactly: {
    en: (count) => (count === 1 ? "This is the only solution." : `There are ${count} different solutions.`),
    de: (count) => (count === 1 ? "Das ist die einzige Lösung." : `Es gibt ${count} verschiedene Lösungen.`),
  },
  atLeast: {
    en: (count) => `Here ${count === 1 ? "is one solution" : `are ${count} solutions`}; there may be more.`,
    de: (count) => `Hier ${count === 1 ? "ist eine Lösung" : `sind ${count} Lösungen`}; es kann weitere geben.`,
  },
  solvedAsRead: { en: "This is a solution if the cards were read correctly.", de: "Das ist eine Lösung, wenn die Karten richtig erkannt wurden." },
  checkSeams: { en: "If two cards do not match on your table, tap where they meet.", de: "Passen zwei Karten auf dem Tisch nicht zusammen, tippe zwischen sie." },
  ifReadRightly: { en: "This holds if all cards were read correctly.", de: "Vorausgesetzt, alle Karten sind richtig erkannt." },
  noneAsRead: { en: "No solution was found, but a card may have been misread.", de: "Es fand sich keine Lösung, aber vielleicht wurde eine Karte falsch erkannt." },
  noneAsEntered: { en: "As entered, these cards have no solution.", de: "So wie eingegeben haben die Karten keine Lösung." },
  likelySlip: { en: "Most likely an edge is wrong.", de: "Wahrscheinlich stimmt eine Kante nicht." },
  undecided: { en: "No answer yet.", de: "Noch keine Antwort." },
  undecidedWhy: {
    en: (seconds) => `The search ran out of time, so there may or may not be a solution. The command “knobel monkey solve” searches for longer than ${seconds} seconds.`,
    de: (seconds) => `Die Zeit ist abgelaufen; ob es eine Lösung gibt, ist offen. Der Befehl „knobel monkey solve“ sucht länger als ${seconds} Sekunden.`,
  },
  "doubts-taps": { en: "This may be a mistake:", de: "Das könnte ein Versehen sein:" },
  "doubts-text": { en: "The text may have been misread:", de: "Der Text wurde vielleicht falsch gelesen (Hinweise auf Englisch):" },
  optionsAsLines: {
    en: "Here, write an option as a line above your cards: “border: none” stands for --border none.",
    de: "Schreibe eine Option hier als Zeile über deine Karten: „border: none“ steht für --border none.",
  },
  howRead: { en: "How the text was read", de: "Wie der Text gelesen wurde (auf Englisch)" },
  checkComment: { en: "Some edges may have been misread: check them against the cards.", de: "Unsicher erkannt: bitte mit den Karten vergleichen." },

  cardLost: { en: "One card is missing.", de: "Eine Karte fehlt." },
  gapShown: { en: "The other cards fit together like this, and leave a gap for it.", de: "Die anderen passen so zusammen und lassen eine Lücke für sie." },
  noGap: {
    en: "The other cards could not be fitted together, so an edge may be wrong as well.",
    de: "Die anderen ließen sich nicht passend legen; vielleicht stimmt außerdem eine Kante nicht.",
  },
  lostTitle: { en: "Make a new card", de: "Bastle eine neue Karte" },
  lostAdvice: {
    en: "Draw the halves shown in the gap on a blank card, and the puzzle can be solved again. Its other edges may show anything. The new card is part of what you save or print.",
    de: "Male die Hälften aus der Lücke auf eine leere Karte, dann ist das Puzzle wieder lösbar. Ihre übrigen Kanten sind beliebig. Beim Speichern und Drucken ist die neue Karte dabei.",
  },
  gapCount: {
    en: (count, isAll) => `The cards can leave ${isAll ? "" : "at least "}${plural(count, "gap", "different gaps")}.`,
    de: (count, isAll) => `Die Karten können ${isAll ? "" : "mindestens "}${plural(count, "Lücke", "verschiedene Lücken")} lassen.`,
  },
  otherCardsFit: {
    en: "Several different cards would fit, so the lost one may have looked different.",
    de: "Es passen verschiedene Karten, die verlorene kann also anders ausgesehen haben.",
  },
  printNewCard: { en: "Print the new card", de: "Neue Karte drucken" },

  whatToCheck: { en: "What to check", de: "Was du prüfen kannst" },
  repairsNote: {
    en: "Changing any one of these edges would give a solution. Only your cards can tell which is wrong.",
    de: "Mit einer dieser Änderungen gäbe es eine Lösung. Welche Kante falsch ist, zeigen nur deine Karten.",
  },
  perhaps: {
    en: (now, halves) => `Now ${now}. Is it ${either(halves)}?`,
    de: (now, halves) => `Jetzt ${now}. Ist es ${either(halves)}?`,
  },
  moreEdges: { en: (count) => plural(count, "more edge", "more edges"), de: (count) => plural(count, "weitere Kante", "weitere Kanten") },
  noRepair: {
    en: "Changing one edge is not enough. Check which halves belong together, and then check each card.",
    de: "Eine Kante zu ändern genügt nicht. Prüfe, welche Hälften zusammengehören, und dann Karte für Karte.",
  },
  noRepairYet: {
    en: "The time ran out before a likely mistake was found. Check each card.",
    de: "Die Zeit lief ab, bevor sich ein Fehler fand. Prüfe Karte für Karte.",
  },
  why: { en: "Why it cannot work", de: "Warum es nicht aufgeht (auf Englisch)" },
  orderTitle: { en: "Another order of the sides?", de: "Eine andere Reihenfolge der Seiten?" },
  otherOrder: {
    en: (sides) => `There is a solution if each line lists the sides as ${sideList(sides)}.`,
    de: (sides) => `Es gibt eine Lösung, wenn jede Zeile die Seiten so nennt: ${sideList(sides)}.`,
  },
  readSo: { en: "That is how I wrote them", de: "So habe ich sie geschrieben" },

  nextCard: { en: "Next card", de: "Nächste Karte" },
  fewer: { en: "One back", de: "Eine zurück" },
  showAll: { en: "Show all", de: "Alle zeigen" },
  correct: { en: "Correct the cards", de: "Karten korrigieren" },
  previous: { en: "Previous", de: "Vorige" },
  following: { en: "Next", de: "Nächste" },
  nthSolution: { en: (n) => `Solution ${number(n)}`, de: (n) => `Lösung ${number(n)}` },
  nthGap: { en: (n) => `Gap ${number(n)}`, de: (n) => `Lücke ${number(n)}` },
  legend: {
    en: "The cards are numbered as you entered them. Turn each as shown.",
    de: "Die Karten sind nummeriert wie in deiner Eingabe. Drehe jede wie gezeigt.",
  },
  closestLegend: {
    en: "This is the best attempt that was found. The edges marked in red do not match.",
    de: "Das ist der beste Versuch, der sich fand. Die rot markierten Kanten passen nicht.",
  },
  lastCard: { en: "This is the last card.", de: "Das ist die letzte Karte." },
  findOthers: { en: "Are there other solutions?", de: "Gibt es weitere Lösungen?" },
  layLikeThis: { en: "Lay your cards like this.", de: "Lege deine Karten so." },

  seam: { en: (one, other) => `Where cards ${one} and ${other} meet`, de: (one, other) => `Wo sich Karte ${one} und ${other} berühren` },
  seamTitle: { en: "These two edges meet here", de: "Diese zwei Kanten berühren sich hier" },
  seamNote: {
    en: "If they do not make a whole picture on your table, Knobel has one of them wrong. “Top” means the top of the card before you turned it.",
    de: "Ergeben sie auf deinem Tisch kein ganzes Bild, hat Knobel eine von beiden falsch. „Oben“ meint die Karte vor dem Drehen.",
  },
  nthEdge: { en: (id, n) => `Card ${id}, edge ${n}`, de: (id, n) => `Karte ${id}, Kante ${n}` },
  change: { en: "Change", de: "Ändern" },
  editText: { en: "Edit the text", de: "Text bearbeiten" },
});
