import { addWords, number, plural } from "page/words.js";

addWords({
  watching: { en: (title) => `${title}: the search`, de: (title) => `${title}: die Suche` },
  size: { en: "Size of the board", de: "Größe des Spielfelds" },
  order: { en: "Order of the cells", de: "Reihenfolge der Felder" },
  cards: {
    en: (count) => plural(count, "card", "cards"),
    de: (count) => plural(count, "Karte", "Karten"),
  },
  allCards: {
    en: (count) => (count > 1 ? `All ${count} cards` : "1 card"),
    de: (count) => (count > 1 ? `Alle ${count} Karten` : "1 Karte"),
  },
  everything: { en: "Try everything", de: "Alles probieren" },
  rows: { en: "Row by row", de: "Reihe für Reihe" },
  tight: { en: "Hardest cell first", de: "Schwerstes Feld zuerst" },
  next: { en: "Solution", de: "Lösung" },
  end: { en: "End", de: "Ende" },
  tests: {
    en: (count) => (count === 1 ? "test" : "tests"),
    de: (count) => (count === 1 ? "Test" : "Tests"),
  },
  solutions: {
    en: (count) => (count === 1 ? "solution" : "solutions"),
    de: (count) => (count === 1 ? "Lösung" : "Lösungen"),
  },

  algorithm: { en: "The algorithm", de: "Der Algorithmus" },
  algorithmLines: {
    en: (ways) => [
      "fill(cell):",
      "  if no cell is left: a solution!",
      "  for each unused card:",
      `    ${ways}:`,
      "      if it does not fit: skip it",
      "      lay it, and fill(cell + 1)",
      "      take it back",
    ],
    de: (ways) => [
      "fülle(Feld):",
      "  wenn kein Feld übrig ist: Lösung!",
      "  für jede freie Karte:",
      `    ${ways}:`,
      "      wenn sie nicht passt: weiter",
      "      lege sie, fülle(Feld + 1)",
      "      nimm sie zurück",
    ],
  },
  eachTurn: { en: "for each turn of it", de: "für jede Drehung" },
  eachTurnAndFace: { en: "for each face and turn of it", de: "für jede Seite und Drehung" },
  eachFace: { en: "for each face of it", de: "für jede Seite" },
  asItIs: { en: "just as it is, unturned", de: "so wie sie ist, ungedreht" },

  begin: {
    en: "Watch the computer try card after card. Press Step or Play.",
    de: "Sieh zu, wie der Computer Karte um Karte probiert. Drücke Schritt oder Abspielen.",
  },
  pick: {
    en: (id, cell) => `Try card ${id} on cell ${cell}.`,
    de: (id, cell) => `Probiere Karte ${id} auf Feld ${cell}.`,
  },
  pickClue: {
    en: (id, cell) => `Card ${id} is given on cell ${cell}. Does it fit?`,
    de: (id, cell) => `Karte ${id} ist auf Feld ${cell} vorgegeben. Passt sie?`,
  },
  turnIt: { en: (id) => `Turn card ${id}.`, de: (id) => `Drehe Karte ${id}.` },
  flipIt: { en: (id) => `Flip card ${id}.`, de: (id) => `Wende Karte ${id}.` },
  reject: {
    en: (id, count, isOne) =>
      `Card ${id} does not fit. That rules out ${count} whole ${isOne ? "layout" : "layouts at once"}.`,
    de: (id, count, isOne) =>
      `Karte ${id} passt nicht. Das schließt ${count} ganze ${isOne ? "Anordnung" : "Anordnungen"} aus.`,
  },
  lay: {
    en: (id, cell) => `Card ${id} fits on cell ${cell}.`,
    de: (id, cell) => `Karte ${id} passt auf Feld ${cell}.`,
  },
  solve: {
    en: (count, tests) => `Solution ${number(count)}, after ${plural(tests, "test", "tests")}!`,
    de: (count, tests) => `Lösung ${number(count)}, nach ${plural(tests, "Test", "Tests")}!`,
  },
  takeBack: {
    en: (id) => `Nothing is left to try after card ${id}, so take it back.`,
    de: (id) => `Nach Karte ${id} ist alles probiert, also nimm sie zurück.`,
  },
  finish: {
    en: (tests, count) =>
      `Done: ${plural(tests, "test", "tests")} and ${plural(count, "solution", "solutions")}.`,
    de: (tests, count) =>
      `Fertig: ${plural(tests, "Test", "Tests")} und ${plural(count, "Lösung", "Lösungen")}.`,
  },
  tryLarger: { en: "Now choose more cards.", de: "Wähle jetzt mehr Karten." },
  searching: {
    en: "Searching… Pause to see a single step.",
    de: "Die Suche läuft … In der Pause siehst du einzelne Schritte.",
  },

  pruning: { en: "Why stopping early helps", de: "Warum frühes Abbrechen hilft" },
  pruningNote: {
    en: "Few of the cards that are tried fit. Whenever a card does not fit, the search skips all layouts that would begin that way.",
    de: "Nur wenige der probierten Karten passen. Jeder Fehlversuch schließt alle Anordnungen aus, die so beginnen würden.",
  },
  cellColumn: { en: "Cell", de: "Feld" },
  tried: { en: "tried", de: "probiert" },
  fitted: { en: "fitted", de: "gepasst" },
  rulesOut: { en: "a mismatch rules out", de: "Fehlversuch schließt aus" },
  settled: {
    en: (share, all) => `Layouts checked or ruled out so far: ${share} of ${all}.`,
    de: (share, all) => `Bisher geprüfte oder ausgeschlossene Anordnungen: ${share} von ${all}.`,
  },

  comparison: { en: "Tests to find all solutions", de: "Tests für alle Lösungen" },
  comparisonNote: {
    en: "One test is trying one card, turned one way, on one cell. “Try everything” goes on laying cards even after one did not fit. A bar shows how many digits its number has.",
    de: "Bei einem Test wird eine Karte in einer Drehung auf einem Feld probiert. „Alles probieren“ legt auch dann weiter, wenn eine Karte nicht passt. Ein Balken zeigt, wie viele Ziffern seine Zahl hat.",
  },
  atLeast: { en: (tests) => `at least ${tests}`, de: (tests) => `mindestens ${tests}` },

  helpSearch: {
    en: "This is backtracking: lay one card after another, and take the last one back when nothing fits after it. A solution counts again for each way in which the whole board can be turned.",
    de: "Das ist Backtracking: Lege Karte um Karte, und nimm die letzte zurück, wenn nach ihr nichts passt. Eine Lösung zählt für jede mögliche Drehung des ganzen Spielfelds noch einmal.",
  },
  helpBoards: {
    en: "The smaller boards are a corner of the puzzle, with some of its cards. “Hardest cell first” always fills the cell with the most edges to match. The button “Solution” skips to the next solution, and “End” finishes the search.",
    de: "Die kleineren Spielfelder sind eine Ecke des Puzzles mit einigen seiner Karten. „Schwerstes Feld zuerst“ füllt immer das Feld, an dem die meisten Kanten passen müssen. Der Knopf „Lösung“ springt zur nächsten Lösung, und „Ende“ führt die Suche zu Ende.",
  },
  helpKeys: {
    en: "Keys: → steps, P plays and pauses, N skips to the next solution, E runs to the end, R restarts, and U undoes a restart.",
    de: "Tasten: → macht einen Schritt, P spielt ab und pausiert, N springt zur nächsten Lösung, E rechnet bis zum Ende, R startet neu, U macht den Neustart rückgängig.",
  },
});
