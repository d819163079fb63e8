// The words that several screens share, and those of the small screens.
import { addWords, plural, say } from "page/words.js";
import "monkey/solution/words.js";

addWords({
  knobel: { en: "Knobel", de: "Knobel" },
  home: { en: "Start", de: "Start" },
  next: { en: "Next", de: "Weiter" },
  done: { en: "Done", de: "Fertig" },
  cancel: { en: "Cancel", de: "Abbrechen" },
  retry: { en: "Try again", de: "Noch einmal" },
  board: { en: "Board", de: "Spielfeld" },
  saveFile: { en: "Save as a file", de: "Als Datei speichern" },
  playIt: { en: "Play on screen", de: "Am Bildschirm legen" },
  printCards: { en: "Print the cards", de: "Karten drucken" },
  edge: { en: (id, side) => `Card ${id}, ${say("side", side)}`, de: (id, side) => `Karte ${id}, ${say("side", side)}` },
  whichHalf: { en: "Which half does this edge show?", de: "Welche Hälfte zeigt diese Kante?" },

  solveMine: { en: "Solve my puzzle", de: "Löse mein Puzzle" },
  solveMineNote: {
    en: "Lay the cards a little apart, and take a photo from above.",
    de: "Lege die Karten mit etwas Abstand hin und fotografiere sie von oben.",
  },
  withoutPhoto: { en: "Without a photo", de: "Ohne Foto" },
  tapIn: { en: "Tap in the cards", de: "Karten eintippen" },
  tapInNote: { en: "Edge by edge, onto blank cards", de: "Kante für Kante, auf leere Karten" },
  textOrFile: { en: "Text or file", de: "Text oder Datei" },
  textOrFileNote: { en: "Paste a list, or open a puzzle file", de: "Liste einfügen oder Datei öffnen" },
  playAndLearn: { en: "Play and learn", de: "Spielen und lernen" },
  makeOne: { en: "Make a puzzle", de: "Puzzle erfinden" },
  makeOneNote: { en: "With animals, or your own words", de: "Mit Tieren oder eigenen Wörtern" },
  watch: { en: "Watch the search", de: "Der Suche zusehen" },
  watchNote: { en: "How a computer solves it", de: "So löst es ein Computer" },
  hanoi: { en: "Towers of Hanoi", de: "Türme von Hanoi" },
  hanoiNote: { en: "Play, with a hint for every move", de: "Spielen, mit einem Tipp für jeden Zug" },

  yourCards: { en: "Your cards", de: "Deine Karten" },
  textNote: {
    en: "Write one card on each line, and name its edges in your own words: top, right, bottom, left.",
    de: "Schreibe eine Karte pro Zeile und nenne ihre Kanten in eigenen Worten: oben, rechts, unten, links.",
  },
  textExample: {
    en: "red head, blue tail, green head, red tail\nblue head, red tail, green tail, blue tail\n…",
    de: "rot Kopf, blau Fuß, grün Kopf, rot Fuß\nblau Kopf, rot Fuß, grün Fuß, blau Fuß\n…",
  },
  sizeNote: { en: "Size, such as 3x4", de: "Größe, etwa 3x4" },
  automatic: { en: "automatic", de: "automatisch" },
  openFile: { en: "Open a file", de: "Datei öffnen" },
  openingFile: { en: "Opening your file…", de: "Deine Datei wird geöffnet …" },
  fileOpened: {
    en: (name, cards) => `${name}: ${plural(cards, "card", "cards")}. You can correct the text here.`,
    de: (name, cards) => `${name}: ${plural(cards, "Karte", "Karten")}. Du kannst den Text hier korrigieren.`,
  },
  makingSheet: { en: "Making your sheet…", de: "Dein Bogen wird erstellt …" },
  sheetReady: {
    en: (name) => `The sheet is in your downloads as ${name}. Open it there to print it.`,
    de: (name) => `Der Bogen liegt als ${name} in deinen Downloads. Öffne ihn dort zum Drucken.`,
  },
  downloadAgain: { en: "Download again", de: "Noch einmal herunterladen" },

  withAnimals: { en: "Animals", de: "Tiere" },
  withPairs: { en: "Your own pairs", de: "Eigene Paare" },
  difficulty: { en: "Difficulty", de: "Schwierigkeit" },
  triangle: { en: "9 triangles", de: "9 Dreiecke" },
  hexagon: { en: "7 hexagons", de: "7 Sechsecke" },
  easy: { en: "easy", de: "leicht" },
  medium: { en: "medium", de: "mittel" },
  hard: { en: "hard", de: "schwer" },
  making: { en: "Making a puzzle with exactly one solution…", de: "Ein Puzzle mit genau einer Lösung entsteht …" },
  madeNote: { en: "This puzzle is new, and has exactly one solution.", de: "Dieses Puzzle ist neu und hat genau eine Lösung." },
  theSheet: { en: "The sheet of cards to cut out", de: "Der Bogen mit den Karten zum Ausschneiden" },
  printAnswer: { en: "Print the answer", de: "Lösung drucken" },
  another: { en: "Another one", de: "Ein anderes" },

  "stage-busy": { en: "Knobel is busy with other visitors. Please wait for your turn…", de: "Knobel ist mit anderen beschäftigt. Bitte warte, bis du dran bist …" },
  "error-cancelled": { en: "Cancelled. Nothing is lost.", de: "Abgebrochen. Nichts ist verloren." },
  "error-undecided": { en: "The time ran out before there was a result.", de: "Die Zeit lief ab, bevor es ein Ergebnis gab." },
  "error-offline": {
    en: "Knobel does not answer. Is “knobel serve” still running, and are you in the same network?",
    de: "Knobel antwortet nicht. Läuft „knobel serve“ noch, und bist du im selben Netz?",
  },
  "error-restarted": {
    en: "Knobel was restarted, and has a new address. Open that one, or ask your teacher for it.",
    de: "Knobel wurde neu gestartet und hat eine neue Adresse. Öffne sie, oder frag deine Lehrkraft danach.",
  },
  "error-broken": {
    en: "This is a bug in Knobel. Please report it, with what the terminal shows.",
    de: "Das ist ein Fehler in Knobel. Bitte melde ihn, zusammen mit der Ausgabe im Terminal.",
  },
  "error-request": {
    en: "Knobel did not understand this page. Reload it, and try again.",
    de: "Knobel hat diese Seite nicht verstanden. Lade sie neu und versuche es noch einmal.",
  },
  "error-busy": { en: "Knobel is busy. Try again in a moment.", de: "Knobel ist beschäftigt. Versuche es gleich noch einmal." },
  "error-too-long": {
    en: "This is larger than the limit of 1 MB. Check that it is the right file.",
    de: "Das ist mehr als 1 MB. Prüfe, ob es die richtige Datei ist.",
  },
  "error-input": {
    en: (line) => (line ? `Line ${line}:` : "That does not work."),
    de: (line) => (line ? `Zeile ${line} (Hinweis auf Englisch):` : "So geht es nicht (Hinweis auf Englisch):"),
  },

  helpPhoto: {
    en: "Knobel solves puzzles whose cards show half a picture on each edge. For a good photo, lay the cards a little apart on a plain table, in even light, and use no flash. Leave them lying until you have the solution.",
    de: "Knobel löst Legespiele, deren Karten an jeder Kante ein halbes Bild zeigen. Für ein gutes Foto lege die Karten mit etwas Abstand auf einen einfarbigen Tisch, bei gleichmäßigem Licht und ohne Blitz. Lass sie liegen, bis du die Lösung hast.",
  },
  helpCheck: {
    en: "Edges that Knobel is unsure of are marked in red. Tap one to correct or to confirm it.",
    de: "Kanten, bei denen Knobel unsicher ist, sind rot markiert. Tippe eine an, um sie zu ändern oder zu bestätigen.",
  },
  helpPhone: {
    en: "To use your phone, start “knobel serve --phone” on the computer, and scan the code.",
    de: "Fürs Handy starte am Computer „knobel serve --phone“ und scanne den Code.",
  },
  helpPrivacy: {
    en: "Your photo goes only to the computer that runs Knobel, and is not stored there.",
    de: "Dein Foto geht nur an den Computer, auf dem Knobel läuft, und wird dort nicht gespeichert.",
  },
  helpKeys: {
    en: "Keys: Tab and Enter reach everything, and the arrow keys move a card's corners. When you tap in cards, the keys A to H enter a head, or with Shift a tail, and the arrow keys choose the edge.",
    de: "Tasten: Mit Tab und Enter erreichst du alles, die Pfeile verschieben die Ecken einer Karte. Beim Eintippen geben A bis H einen Kopf, mit Umschalt einen Schwanz; die Pfeile wählen die Kante.",
  },
});
