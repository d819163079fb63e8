import { addWords } from "page/words.js";

addWords({
  solved: { en: "Solved. Lay your cards like this.", de: "Gelöst. Lege deine Karten so." },
  check: { en: "Some cards may have been misread. Compare the result with your cards.", de: "Vielleicht wurden Karten falsch erkannt. Vergleiche das Ergebnis mit deinen Karten." },
  solution: { en: "Solution", de: "Lösung" },
  solutionAsRead: { en: "A solution, if the cards were read correctly", de: "Eine Lösung, wenn die Karten richtig erkannt wurden" },
  edgesAsRead: { en: "The edges that Knobel found", de: "Die erkannten Kanten" },
  edgesNote: {
    en: "Each box should hold one picture: one half above the line, and the other below it.",
    de: "Jeder Kasten sollte ein Bild enthalten: die eine Hälfte über der Linie, die andere darunter.",
  },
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
