// A sentence for each kind of doubt about a photo, under the key `doubt-KIND`.
import { addWords } from "page/words.js";

addWords({
  "doubt-extra-card": {
    en: "There seem to be more cards than were read.",
    de: "Es scheinen mehr Karten da zu sein, als gelesen wurden.",
  },
  "doubt-outline": {
    en: "A card's outline is unclear, or runs off the photo.",
    de: "Der Umriss einer Karte ist undeutlich oder ragt aus dem Foto.",
  },
  "doubt-pictures": {
    en: "It is unclear how many pictures there are.",
    de: "Es ist unklar, wie viele Bilder es gibt.",
  },
  "doubt-edges": {
    en: "The edges marked in red could show another picture.",
    de: "Die rot markierten Kanten könnten ein anderes Bild zeigen.",
  },
  "doubt-pairing": {
    en: "The halves could also be paired in another way.",
    de: "Die Hälften könnten auch anders zusammengehören.",
  },
  "doubt-lone-half": {
    en: "One half has no other half.",
    de: "Zu einer Hälfte fehlt die andere.",
  },
  "doubt-unsolved": {
    en: "No solution was found for the cards as read, so an edge may be misread.",
    de: "Für die erkannten Karten wurde keine Lösung gefunden; vielleicht ist eine Kante falsch erkannt.",
  },
});
