import { addWords } from "page/words.js";

addWords({
  red: { en: "red", de: "rot" },
  blue: { en: "blue", de: "blau" },
  green: { en: "green", de: "grün" },
  yellow: { en: "yellow", de: "gelb" },
  purple: { en: "purple", de: "lila" },
  orange: { en: "orange", de: "orange" },
  pink: { en: "pink", de: "rosa" },
  brown: { en: "brown", de: "braun" },
  headOf: { en: (name) => `${name} head`, de: (name) => `Kopf ${name}` },
  tailOf: { en: (name) => `${name} tail`, de: (name) => `Schwanz ${name}` },
  emptyEdge: { en: "empty", de: "leer" },
  tapItsHalf: { en: "Tap the half that your card shows there.", de: "Tippe auf die Hälfte, die deine Karte dort zeigt." },
  lostOrNot: { en: "Tap the half that your card shows there. If you have lost this card, press Solve.", de: "Tippe auf die Hälfte, die deine Karte dort zeigt. Fehlt dir diese Karte, drücke „Lösen“." },
  allTapped: {
    en: "All edges are filled. To change one, tap it, and then tap the half that it should show.",
    de: "Alle Kanten sind ausgefüllt. Zum Ändern tippe auf eine Kante und dann auf die richtige Hälfte.",
  },
  lonely: {
    en: (half, partner) => `There is a “${half}”, but no “${partner}” on any card.`,
    de: (half, partner) => `Es gibt „${half}“, aber auf keiner Karte „${partner}“.`,
  },
  erase: { en: "Erase", de: "Löschen" },
  settings: { en: "My cards", de: "Meine Karten" },
  pictures: { en: "Different pictures", de: "Verschiedene Bilder" },
  namesNote: {
    en: "The fish stand for your pictures, whatever those show. You can give them your own names.",
    de: "Die Fische stehen für deine Bilder, egal was diese zeigen. Du kannst ihnen eigene Namen geben.",
  },
  nameOf: { en: (colour) => `Name for ${colour}`, de: (colour) => `Name für ${colour}` },
  clearAll: { en: "Clear all cards", de: "Alle Karten leeren" },
});
