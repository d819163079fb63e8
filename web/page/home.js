// The first screen.
import { html, svg } from "page/dom.js";
import { icon } from "page/icons.js";
import { say } from "page/words.js";
import { blankCard, fishHalf, onSide } from "monkey/solution/drawing.js";
import { box, link, note, picture, status } from "app/parts.js";
import { photoPickers } from "app/photo/upload.js";
import { documentAddress } from "app/server.js";
import { state } from "app/state.js";

// Three cards that lie as they should, and one on its way.
const EMBLEM = [
  ["translate(-51,-51)", [4, 0, 3, 7]],
  ["translate(51,-51)", [2, 5, 6, 1]],
  ["translate(-51,51)", [2, 4, 1, 6]],
  ["translate(66,68) rotate(9)", [7, 0, 3, 5]],
];

function emblem() {
  const card = ([transform, halves]) =>
    svg(
      "g",
      { transform },
      blankCard(),
      ...halves.map((half, side) => onSide(side, 4, fishHalf(half))),
    );
  return picture("-104 -104 232 234", ...EMBLEM.map(card));
}

function tile(word, name, href) {
  const words = box("", html("b", {}, say(word)), note(say(`${word}Note`)));
  return html("a", { id: `do-${word}`, class: "tile", href }, icon(name), words);
}

export function homeScreen() {
  const solve = box(
    "panel hero",
    box("emblem", emblem()),
    box("pitch", html("h2", {}, say("solveMine")), html("p", {}, say("solveMineNote"))),
    box(
      "ways",
      ...photoPickers(),
      state.photo && link("lastPhoto", "#photo/cards", { icon: "step" }),
    ),
  );
  return [
    state.notice && status("warn", say(state.notice)),
    box(
      "scroll home",
      solve,
      html("h2", {}, say("withoutPhoto")),
      box("tiles", tile("tapIn", "grid", "#taps"), tile("textOrFile", "text", "#text")),
      html("h2", {}, say("playAndLearn")),
      box(
        "tiles",
        tile("makeOne", "make", "#make"),
        tile("watch", "search", documentAddress("watch.html")),
        tile("hanoi", "pegs", documentAddress("hanoi.html")),
      ),
    ),
  ];
}
