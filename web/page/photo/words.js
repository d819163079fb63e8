import { addWords, plural } from "page/words.js";

const ADVICE = {
  en: "Lay them face up on a plain table, a little apart, and photograph them from above, so that they fill the photo.",
  de: "Lege sie offen und mit etwas Abstand auf einen einfarbigen Tisch und fotografiere sie bildfüllend von oben.",
};

addWords({
  takePhoto: { en: "Take a photo", de: "Foto aufnehmen" },
  choosePhoto: { en: "Choose a photo", de: "Foto auswählen" },
  dropOrPhone: {
    en: "Or drop it here. For your phone's camera, start “knobel serve --phone”.",
    de: "Oder ziehe es hierher. Für die Handykamera starte „knobel serve --phone“.",
  },
  newPhoto: { en: "New photo", de: "Neues Foto" },
  lastPhoto: { en: "Back to my photo", de: "Zurück zu meinem Foto" },
  sending: { en: "Opening your photo…", de: "Dein Foto wird geöffnet …" },
  finding: { en: "Looking for your cards…", de: "Deine Karten werden gesucht …" },
  comparing: { en: "Comparing the edges…", de: "Die Kanten werden verglichen …" },
  regrouping: { en: "Regrouping the edges…", de: "Die Kanten werden neu sortiert …" },
  dropCorrection: { en: "Back, without this correction", de: "Zurück, ohne diese Korrektur" },
  steps: { en: "Steps", de: "Schritte" },
  "step-cards": { en: "Cards", de: "Karten" },
  "step-edges": { en: "Edges", de: "Kanten" },
  "step-solution": { en: "Solution", de: "Lösung" },

  "error-no-cards": { en: `No square cards were found. ${ADVICE.en} Cards of other shapes must be typed.`, de: `Keine quadratischen Karten gefunden. ${ADVICE.de} Andere Formen gehen nur als Text.` },
  "error-card-count": { en: `Not all cards were found. ${ADVICE.en}`, de: `Nicht alle Karten wurden gefunden. ${ADVICE.de}` },
  "error-blurred": {
    en: "This photo is blurred. Take a new one with more light: come closer, wait until the camera has focused, and hold still.",
    de: "Das Foto ist unscharf. Mach ein neues mit mehr Licht: Geh näher heran, warte, bis die Kamera scharf stellt, und halte still.",
  },
  "error-unreadable": {
    en: "This file is damaged, or is not a JPEG, PNG, WebP or HEIC image. Choose a photo of the cards.",
    de: "Die Datei ist beschädigt oder kein JPEG-, PNG-, WebP- oder HEIC-Bild. Wähle ein Foto der Karten.",
  },
  "error-too-large": {
    en: "This photo is too large: the limit is 25 MB and 60 megapixels. Take a new one at the camera's usual size.",
    de: "Das Foto hat mehr als 25 MB oder 60 Megapixel. Nimm es in der normalen Größe der Kamera auf.",
  },
  "error-corners": {
    en: "The outline of one card is twisted or too small. Go back and move its corners.",
    de: "Der Umriss einer Karte ist verdreht oder zu klein. Geh zurück und verschiebe seine Ecken.",
  },
  "error-not-square": {
    en: "Only square cards with straight sides can be read from a photo. You can type other cards: one on each line, with its edges in clockwise order.",
    de: "Auf einem Foto erkennt Knobel nur quadratische Karten mit geraden Seiten. Andere Karten kannst du als Text eingeben: eine pro Zeile, die Kanten im Uhrzeigersinn.",
  },
  areSquare: { en: "My cards are square", de: "Sie sind quadratisch" },
  typeThem: { en: "Type the cards", de: "Karten als Text" },
  "error-full": {
    en: "Knobel has no room for another photo right now. Try again later, or go back and tap in your cards.",
    de: "Knobel hat gerade keinen Platz für ein weiteres Foto. Versuche es später, oder geh zurück und tippe deine Karten ein.",
  },
  "error-slow": { en: "Sending the photo took too long.", de: "Das Senden des Fotos hat zu lange gedauert." },
  "error-gone": {
    en: "Knobel no longer has your photo, because it keeps photos only for a while. Please choose it again.",
    de: "Knobel hat dein Foto nicht mehr, denn es behält Fotos nur eine Weile. Bitte wähle es noch einmal aus.",
  },

  cardsFound: { en: (count) => `${plural(count, "card", "cards")}.`, de: (count) => `${plural(count, "Karte", "Karten")}.` },
  checkOutlines: { en: "If an outline is in the wrong place, tap it.", de: "Sitzt ein Umriss nicht richtig, tippe ihn zum Korrigieren an." },
  addTheRest: {
    en: "Tap each card that has no outline, and each outline that is not a card.",
    de: "Tippe auf jede Karte ohne Umriss und auf jeden Umriss, der keine Karte ist.",
  },
  allThereAre: { en: "That is all of them:", de: "Das sind alle:" },
  chooseBoard: { en: "Choose the board", de: "Spielfeld wählen" },
  oneLost: { en: (board) => `${board}, one is lost`, de: (board) => `${board}, eine fehlt` },
  adjustCard: { en: (id) => `Adjust card ${id}`, de: (id) => `Karte ${id} anpassen` },
  addCard: { en: "Add a card", de: "Karte dazu" },
  removeCard: { en: "Remove", de: "Entfernen" },
  dragCorners: {
    en: (id) => `Drag the four rings onto the corners of card ${id}.`,
    de: (id) => `Ziehe die vier Ringe auf die Ecken von Karte ${id}.`,
  },
  wholeCard: { en: "The whole outline. The arrow keys move it", de: "Der ganze Umriss. Die Pfeiltasten verschieben ihn" },
  corner: { en: (n) => `Corner ${n}. The arrow keys move it`, de: (n) => `Ecke ${n}. Die Pfeiltasten verschieben sie` },

  allClear: { en: "Every edge was clear.", de: "Alle Kanten waren eindeutig." },
  lookAgain: { en: "If all groups look right, go on.", de: "Wenn alle Gruppen stimmen, mach weiter." },
  pleaseCheck: { en: "Please check the edges.", de: "Bitte prüfe die Kanten." },
  solvedButCheck: { en: "There is a solution, but an edge may be misread.", de: "Es gibt eine Lösung, aber vielleicht ist eine Kante falsch erkannt." },
  edgesNote: {
    en: "Each box is one picture: one half above the line, the other below. Tap an edge that does not belong.",
    de: "Jeder Kasten ist ein Bild: eine Hälfte über der Linie, die andere darunter. Tippe auf eine Kante, die nicht dazugehört.",
  },
  photoHalf: { en: (letter, part) => `${letter}, half ${part}`, de: (letter, part) => `${letter}, Hälfte ${part}` },
  unsure: { en: "unsure", de: "unsicher" },
  noEdge: { en: "No edge shows this half.", de: "Keine Kante zeigt diese Hälfte." },
  noOtherEdge: { en: "no other edge", de: "keine weitere Kante" },
  pairAnew: { en: "Halves don't fit?", de: "Hälften passen nicht?" },
  whichIsWhole: { en: "Which makes a whole picture?", de: "Was ergibt ein ganzes Bild?" },
  pictureCount: { en: "Different pictures on your cards", de: "Verschiedene Bilder auf deinen Karten" },

  checkNote: {
    en: "Tap the group that shows the same half as the edge on the left.",
    de: "Tippe auf die Gruppe, die dieselbe Hälfte zeigt wie die Kante links.",
  },
  pairsNote: { en: "Is each of these a whole picture? Tap one that is not.", de: "Ist jedes ein ganzes Bild? Tippe auf eines, das nicht passt." },
  allWhole: { en: "All are whole", de: "Alle sind ganz" },
  keep: { en: "Keep", de: "Stimmt" },
  keepIn: { en: (half) => `Keep it in ${half}`, de: (half) => `Stimmt: in ${half} lassen` },
  moveTo: { en: (half) => `Move it to ${half}`, de: (half) => `Nach ${half} verschieben` },
  otherGroup: { en: "Other…", de: "Andere …" },
  newGroup: { en: "None of these: a new half", de: "Keine davon: eine neue Hälfte" },
  newLoneGroup: { en: "A new half that has no partner", de: "Eine neue Hälfte ohne Gegenstück" },
  checkPairs: {
    en: "No edge is left to check. Go to “Correct the cards”, and see whether the two halves in each box make a whole picture.",
    de: "Alle Kanten sind geprüft. Sieh unter „Karten korrigieren“ nach, ob die zwei Hälften in jedem Kasten ein ganzes Bild ergeben.",
  },

  wholeGroup: { en: "Whole group", de: "Ganze Gruppe" },
  splitGroup: { en: "Split: these are two different halves", de: "Teilen: Das sind zwei verschiedene Hälften" },
  noPartner: { en: "This half has no partner", de: "Diese Hälfte hat kein Gegenstück" },
  mergeWith: { en: "Or merge it with a group that shows the same half:", de: "Oder mit einer Gruppe vereinen, die dieselbe Hälfte zeigt:" },

  badSeamNote: {
    en: "No whole picture? Then one of them is probably in the wrong group. Tap the group that looks like it.",
    de: "Kein ganzes Bild? Dann ist wohl eine davon in der falschen Gruppe. Tippe auf die Gruppe, die aussieht wie sie.",
  },
  bothRightNote: {
    en: "If you keep both, Knobel pairs the halves in another way.",
    de: "Wenn du beide bestätigst, setzt Knobel die Hälften anders zusammen.",
  },
});
