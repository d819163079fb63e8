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
  steps: { en: "Steps", de: "Schritte" },
  "step-cards": { en: "Cards", de: "Karten" },
  "step-edges": { en: "Edges", de: "Kanten" },
  "step-solution": { en: "Solution", de: "Lösung" },

  "error-no-cards": { en: `No square cards were found. ${ADVICE.en}`, de: `Keine quadratischen Karten gefunden. ${ADVICE.de}` },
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
    en: "Only square cards with straight sides can be read from a photo. You can type in other cards as text.",
    de: "Auf einem Foto erkennt Knobel nur quadratische Karten mit geraden Seiten. Andere Karten kannst du als Text eingeben.",
  },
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
  pleaseCheck: { en: "Please check these groups.", de: "Bitte prüfe diese Gruppen." },
  edgesNote: {
    en: "Each box is one picture: one half above the line, the other below. Tap an edge that does not belong.",
    de: "Jeder Kasten ist ein Bild: eine Hälfte über der Linie, die andere darunter. Tippe auf eine Kante, die nicht dazugehört.",
  },
  photoHalf: { en: (letter, part) => `${letter}, half ${part}`, de: (letter, part) => `${letter}, Hälfte ${part}` },
  unsure: { en: "unsure", de: "unsicher" },
  noEdge: { en: "No edge shows this half.", de: "Keine Kante zeigt diese Hälfte." },
  noOtherEdge: { en: "no other edge", de: "keine weitere Kante" },
  newPicture: { en: "None of these: a new picture", de: "Keine davon: ein neues Bild" },
  pairAnew: { en: "Halves don't fit?", de: "Hälften passen nicht?" },
  whichIsWhole: { en: "Which makes a whole picture?", de: "Was ergibt ein ganzes Bild?" },
  pictureCount: { en: "Different pictures on your cards", de: "Verschiedene Bilder auf deinen Karten" },
  checkUnsure: {
    en: (count) => `Check ${plural(count, "unsure edge", "unsure edges")}`,
    de: (count) => `${plural(count, "unsichere Kante", "unsichere Kanten")} prüfen`,
  },
});
