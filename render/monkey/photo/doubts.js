// A sentence for each kind of doubt about a photo, under the key `doubt-KIND`.
import { addWords } from "page/words.js";

addWords({
  "doubt-extra-card": {
    en: "There seem to be more cards on the photo than were found.",
    de: "Auf dem Foto scheinen mehr Karten zu sein, als gefunden wurden.",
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
    en: "One half of a picture has no matching half on any card.",
    de: "Zu einer Bildhälfte findet sich auf keiner Karte die andere Hälfte.",
  },
  "doubt-unsolved": {
    en: "No solution was found, so an edge may have been misread.",
    de: "Für die erkannten Karten wurde keine Lösung gefunden; vielleicht ist eine Kante falsch erkannt.",
  },
});
