import { addWords, plural } from "page/words.js";

const ADVICE = {
  en: "Lay them face up on a plain table, a little apart, and fill the photo from above.",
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
    en: "This photo is blurred. Take another in good light, and hold still until it is in focus.",
    de: "Das Foto ist unscharf. Mach bei gutem Licht ein neues und halte still, bis es scharf ist.",
  },
  "error-unreadable": {
    en: "This file is damaged, or no JPEG, PNG, WebP or HEIC picture. Choose a photo of the cards.",
    de: "Die Datei ist beschädigt oder kein JPEG-, PNG-, WebP- oder HEIC-Bild. Wähle ein Foto der Karten.",
  },
  "error-too-large": {
    en: "This photo is past the limit of 25 MB or 60 megapixels. Take it at the camera's usual size.",
    de: "Das Foto hat mehr als 25 MB oder 60 Megapixel. Nimm es in der normalen Größe der Kamera auf.",
  },
  "error-corners": {
    en: "The corners of one card enclose no card. Go back and adjust them.",
    de: "Die Ecken einer Karte umschließen keine Karte. Geh zurück und passe sie an.",
  },
  "error-slow": { en: "Sending the photo took too long.", de: "Das Senden des Fotos hat zu lange gedauert." },
  "error-gone": {
    en: "Knobel no longer has your photo, as it stores none. Please choose it again.",
    de: "Knobel hat dein Foto nicht mehr, denn es speichert keine. Bitte wähle es noch einmal aus.",
  },

  cardsFound: { en: (count) => `${plural(count, "card", "cards")}.`, de: (count) => `${plural(count, "Karte", "Karten")}.` },
  checkOutlines: { en: "If an outline is off, tap it.", de: "Sitzt ein Umriss nicht richtig, tippe ihn zum Korrigieren an." },
  addTheRest: {
    en: "Tap each card that has no outline, and each outline that is no card.",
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
  picture: { en: (letter) => `Picture ${letter}`, de: (letter) => `Bild ${letter}` },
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
  yourPhoto: { en: "Where they lie on your photo", de: "So liegen sie auf deinem Foto" },
});
