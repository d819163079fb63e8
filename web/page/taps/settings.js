// The board and the pictures of the cards that are tapped in.
import { byId, html } from "page/dom.js";
import { say } from "page/words.js";
import { COLOURS, strip } from "monkey/solution/drawing.js";
import { box, button, choice, closeSheet, note, openSheet, range } from "app/parts.js";
import { changeTaps, colourName, halfPicture, taps } from "app/taps/deck.js";

const SIZES = [
  [2, 2],
  [2, 3],
  [3, 3],
  [3, 4],
  [4, 4],
  [4, 5],
  [5, 5],
];
const LONGEST_NAME = 20;

function nameField(name, picture) {
  const attributes = { value: name, placeholder: colourName(picture), maxlength: LONGEST_NAME };
  const input = html("input", {
    id: `name-${picture}`,
    "aria-label": say("nameOf", colourName(picture)),
    ...attributes,
  });
  input.addEventListener("input", () =>
    changeTaps({ names: taps().names.map((old, n) => (n === picture ? input.value : old)) }, input.id),
  );
  return box("name", strip(halfPicture(2 * picture)), input);
}

function setPictures(count) {
  changeTaps({ names: range(count).map((picture) => taps().names[picture] ?? "") });
  byId("names").replaceChildren(...taps().names.map(nameField));
}

function clearAll() {
  closeSheet();
  changeTaps({ cards: [], edge: 0 });
}

export function openSettings() {
  const counts = range(Object.keys(COLOURS).length).map((n) => [n + 1, String(n + 1)]);
  openSheet(
    say("settings"),
    choice(
      "board",
      SIZES.map((size) => [size, size.join(" × ")]),
      taps().size,
      (size) => changeTaps({ size }),
    ),
    choice("pictures", counts, taps().names.length, setPictures),
    note(say("namesNote")),
    html("div", { id: "names" }, ...taps().names.map(nameField)),
    box(
      "row",
      button("clearAll", { icon: "bin" }, clearAll),
      button("done", { icon: "check", primary: true }, closeSheet),
    ),
  );
}
