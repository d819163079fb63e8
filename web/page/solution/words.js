import { addWords, language, number, plural, say } from "page/words.js";

const either = (items) => new Intl.ListFormat(language, { type: "disjunction" }).format(items);
const sideList = (sides) => sides.map((side) => say("side", side)).join(", ");

addWords({
  solve: { en: "Solve", de: "Lösen" },
  nudge: { en: "Card by card", de: "Karte für Karte" },
  solving: { en: "Searching for the solution…", de: "Die Lösung wird gesucht …" },
  "stage-diagnosing": { en: "Looking for a slip in the cards…", de: "Ein Fehler in den Karten wird gesucht …" },
  "stage-gaps": { en: "Laying the cards round the lost one…", de: "Die Karten werden um die fehlende gelegt …" },

  solved: { en: "Solved.", de: "Gelöst." },
  exactly: {
    en: (count) => (count === 1 ? "This is the only solution." : `There are ${count} different solutions.`),
    de: (count) => (count === 1 ? "Das ist die einzige Lösung." : `Es gibt ${count} verschiedene Lösungen.`),
  },
  atLeast: {
    en: (count) => `Here ${count === 1 ? "is one solution" : `are ${count} solutions`}; there may be more.`,
    de: (count) => `Hier ${count === 1 ? "ist eine Lösung" : `sind ${count} Lösungen`}; es kann weitere geben.`,
  },
  solvedAsRead: { en: "This solves the cards as read.", de: "So passen die Karten, wie sie erkannt wurden." },
  checkSeams: { en: "Tap any seam that does not match on your table.", de: "Tippe auf jede Naht, die auf deinem Tisch nicht passt." },
  ifReadRightly: { en: "That is, if all cards were read rightly.", de: "Vorausgesetzt, alle Karten sind richtig erkannt." },
  noneAsRead: { en: "No solution was found for the cards as read.", de: "Für die erkannten Karten fand sich keine Lösung." },
  noneAsEntered: { en: "As entered, these cards have no solution.", de: "So wie eingegeben haben die Karten keine Lösung." },
  likelySlip: { en: "Most likely an edge is wrong.", de: "Wahrscheinlich stimmt eine Kante nicht." },
  undecided: { en: "Undecided.", de: "Unentschieden." },
  undecidedWhy: {
    en: (seconds) => `The search ran out of time, so there may or may not be a solution. The command “knobel monkey solve” searches for longer than ${seconds} seconds.`,
    de: (seconds) => `Die Zeit ist abgelaufen; ob es eine Lösung gibt, ist offen. Der Befehl „knobel monkey solve“ sucht länger als ${seconds} Sekunden.`,
  },
  "doubts-taps": { en: "This may be a slip:", de: "Das könnte ein Versehen sein:" },
  "doubts-text": { en: "The text may have been misread:", de: "Der Text wurde vielleicht falsch gelesen (Hinweise auf Englisch):" },
  howRead: { en: "How the text was read", de: "Wie der Text gelesen wurde (auf Englisch)" },
  checkComment: { en: "This reading is in doubt: check it against the cards.", de: "Unsicher erkannt: bitte mit den Karten vergleichen." },

  cardLost: { en: "One card is missing.", de: "Eine Karte fehlt." },
  gapShown: { en: "The others fit round a gap like this.", de: "Die anderen passen so um eine Lücke." },
  noGap: {
    en: "No way was found to lay the others, so an edge may be wrong as well.",
    de: "Die anderen ließen sich nicht passend legen; vielleicht stimmt außerdem eine Kante nicht.",
  },
  lostTitle: { en: "Make a new card", de: "Bastle eine neue Karte" },
  lostAdvice: {
    en: "Draw the halves shown in the gap on a blank card, and the puzzle can be solved again. Its other edges may show anything. The new card is part of what you save or print.",
    de: "Male die Hälften aus der Lücke auf eine leere Karte, dann ist das Puzzle wieder lösbar. Ihre übrigen Kanten sind beliebig. Beim Speichern und Drucken ist die neue Karte dabei.",
  },
  gapCount: {
    en: (count, isAll) => `The cards can leave ${isAll ? "" : "at least "}${plural(count, "gap", "different gaps")}${count > 1 ? ", so the lost card may have looked otherwise" : ""}.`,
    de: (count, isAll) => `Die Karten können ${isAll ? "" : "mindestens "}${plural(count, "Lücke", "verschiedene Lücken")} lassen${count > 1 ? "; die verlorene Karte kann also anders ausgesehen haben" : ""}.`,
  },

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
    en: "Changing one edge is not enough. Check which halves belong together, and then card by card.",
    de: "Eine Kante zu ändern genügt nicht. Prüfe, welche Hälften zusammengehören, und dann Karte für Karte.",
  },
  noRepairYet: {
    en: "The time ran out before a likely slip was found. Check card by card.",
    de: "Die Zeit lief ab, bevor sich ein Fehler fand. Prüfe Karte für Karte.",
  },
  why: { en: "Why it cannot work", de: "Warum es nicht aufgeht (auf Englisch)" },
  orderTitle: { en: "Another order of the sides?", de: "Eine andere Reihenfolge der Seiten?" },
  otherOrder: {
    en: (sides) => `There is a solution if each line lists the sides as ${sideList(sides)}.`,
    de: (sides) => `Es gibt eine Lösung, wenn jede Zeile die Seiten so nennt: ${sideList(sides)}.`,
  },
  readSo: { en: "That is how I wrote them", de: "So habe ich sie geschrieben" },

  placement: {
    en: (id, row, column, degrees, flipped) =>
      `Card ${id} goes in row ${row}, column ${column}, ${flipped ? "face down and " : ""}${say("turn", degrees)}.`,
    de: (id, row, column, degrees, flipped) =>
      `Karte ${id} kommt in Reihe ${row}, Spalte ${column}, ${flipped ? "gewendet und " : ""}${say("turn", degrees)}.`,
  },
  turn: {
    en: (degrees) => ({ null: "turned as shown", 0: "not turned" })[degrees] ?? `turned ${degrees}° clockwise`,
    de: (degrees) => ({ null: "gedreht wie gezeigt", 0: "nicht gedreht" })[degrees] ?? `um ${degrees}° nach rechts gedreht`,
  },
  nextCard: { en: "Next card", de: "Nächste Karte" },
  fewer: { en: "One back", de: "Eine zurück" },
  showAll: { en: "Show all", de: "Alle zeigen" },
  correct: { en: "Correct the cards", de: "Karten korrigieren" },
  previous: { en: "Previous", de: "Vorige" },
  following: { en: "Next", de: "Nächste" },
  nthSolution: { en: (n) => `Solution ${number(n)}`, de: (n) => `Lösung ${number(n)}` },
  nthGap: { en: (n) => `Gap ${number(n)}`, de: (n) => `Lücke ${number(n)}` },
  "legend-photo": {
    en: "Each card shows its number on the photo, and how far to turn it clockwise. If a seam does not match on your table, tap it.",
    de: "Jede Karte zeigt ihre Nummer auf dem Foto und wie weit du sie nach rechts drehst. Passt eine Naht auf dem Tisch nicht, tippe sie an.",
  },
  legend: {
    en: "The cards are numbered as you entered them. Turn each as shown. If a seam does not match on your table, tap it.",
    de: "Die Karten sind nummeriert wie in deiner Eingabe. Drehe jede wie gezeigt. Passt eine Naht auf dem Tisch nicht, tippe sie an.",
  },
  unsureLegend: { en: "Red dots mark the edges that are unsure.", de: "Rote Punkte markieren die unsicheren Kanten." },
  closestLegend: {
    en: "The closest layout that was found. The seams marked in red do not match.",
    de: "Die beste gefundene Anordnung. Die rot markierten Nähte passen nicht.",
  },

  seam: { en: (one, other) => `Seam between cards ${one} and ${other}`, de: (one, other) => `Naht zwischen Karte ${one} und ${other}` },
  seamTitle: { en: "The two edges of this seam", de: "Die zwei Kanten dieser Naht" },
  seamNote: {
    en: "If they make no whole picture on your table, one of them is wrong here. Sides are named as the card lay before turning.",
    de: "Ergeben sie auf deinem Tisch kein ganzes Bild, ist hier eine von beiden falsch. Die Seiten heißen so, wie die Karte vor dem Drehen lag.",
  },
  nthEdge: { en: (id, n) => `Card ${id}, edge ${n}`, de: (id, n) => `Karte ${id}, Kante ${n}` },
  change: { en: "Change", de: "Ändern" },
  editText: { en: "Edit the text", de: "Text bearbeiten" },
});
