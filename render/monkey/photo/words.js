import { addWords } from "page/words.js";

const SIDES = { en: ["top", "right", "bottom", "left"], de: ["oben", "rechts", "unten", "links"] };

addWords({
  title: { en: "Your puzzle", de: "Dein Puzzle" },
  solved: { en: "Solved. Lay your cards like this.", de: "Gelöst. Lege deine Karten so." },
  check: { en: "Check this reading against your cards.", de: "Vergleiche das Ergebnis mit deinen Karten." },
  solution: { en: "Solution", de: "Lösung" },
  solutionAsRead: { en: "A solution of the cards as read", de: "Eine Lösung der Karten, wie sie erkannt wurden" },
  legend: {
    en: "Each card shows its number on the photo, and how far to turn it clockwise.",
    de: "Jede Karte zeigt ihre Nummer auf dem Foto und wie weit du sie im Uhrzeigersinn drehst.",
  },
  card: {
    en: (id, degrees) => `Card ${id}, ${degrees ? `turned ${degrees}° clockwise` : "not turned"}`,
    de: (id, degrees) => `Karte ${id}, ${degrees ? `um ${degrees}° im Uhrzeigersinn gedreht` : "nicht gedreht"}`,
  },
  edge: { en: (id, side) => `${id} ${SIDES.en[side]}`, de: (id, side) => `${id} ${SIDES.de[side]}` },
  yourPhoto: { en: "Your photo", de: "Dein Foto" },
  edgesAsRead: { en: "The edges as read", de: "Die erkannten Kanten" },
  edgesNote: {
    en: "Each box should hold one picture: one half above the line, and the other below it.",
    de: "Jeder Kasten sollte ein Bild enthalten: die eine Hälfte über der Linie, die andere darunter.",
  },
  picture: { en: (letter) => `Picture ${letter}`, de: (letter) => `Bild ${letter}` },
  helpLay: {
    en: "Leave the cards as they lay for the photo. Take them one by one, turn each as shown, and lay it in its place.",
    de: "Lass die Karten liegen wie auf dem Foto. Nimm eine nach der anderen, drehe sie wie gezeigt und lege sie an ihren Platz.",
  },
  helpCheck: {
    en: "If two halves do not make a picture, an edge was misread. Red marks show the least certain ones.",
    de: "Ergeben zwei Hälften kein Bild, wurde eine Kante falsch erkannt. Die unsichersten sind rot markiert.",
  },
  helpPhoto: {
    en: "A better photo usually helps: cards a little apart, from above, in even light and without flash.",
    de: "Meist hilft ein besseres Foto: Karten mit etwas Abstand, von oben, bei gleichmäßigem Licht und ohne Blitz.",
  },
});
