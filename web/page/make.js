// Making a puzzle, to play or to print.
import { html } from "page/dom.js";
import { say } from "page/words.js";
import { sheetButton } from "app/downloads.js";
import { box, button, choice, link, note, saveLink } from "app/parts.js";
import { documentAddress } from "app/server.js";
import { remember, state, update } from "app/state.js";
import { rememberWithUndo, undoButton } from "app/undo.js";
import { waitFor } from "app/work.js";

const SIZES = ["2x3", "3x3", "3x4", "4x4", "5x5"];
const SHAPES = ["triangle", "hexagon"];
const UNGRADED = "hexagon"; // Seven cards leave too little choice.
const DIFFICULTIES = ["easy", "medium", "hard"];

export const newSeed = () => Math.floor(Math.random() * 1e6);

/** The two kinds of puzzle that can be made. */
export function kindTabs() {
  const tab = (word, href) =>
    html("a", { id: `do-${word}`, href, "aria-current": href === location.hash ? "page" : null }, say(word));
  return html("nav", { class: "steps" }, tab("withAnimals", "#make"), tab("withPairs", "#make/pairs"));
}

function wish(changes) {
  rememberWithUndo("recipe", { ...state.recipe, ...changes });
  update();
}

function uses(file) {
  return box(
    "links",
    sheetButton("printCards", "cards.pdf", file),
    sheetButton("printAnswer", "answer.pdf", file),
    link("watch", documentAddress("watch.html", file), { icon: "search" }),
    saveLink(file),
  );
}

export function makeScreen() {
  if (!state.recipe) remember({ recipe: { board: "3x3", difficulty: "medium", seed: newSeed() } });
  const { board, difficulty, seed } = state.recipe;
  const isGraded = board !== UNGRADED;
  const body = JSON.stringify({
    [SHAPES.includes(board) ? "board" : "size"]: board,
    seed,
    ...(isGraded && { difficulty }),
  });
  const boards = [
    ...SIZES.map((size) => [size, size.replace("x", " × ")]),
    ...SHAPES.map((shape) => [shape, say(shape)]),
  ];
  const file = state.made?.request === body && state.made.file;
  const done = (result) => update({ made: { ...result, request: body } });
  const wishes = box(
    "wishes",
    choice("board", boards, board, (one) => wish({ board: one })),
    isGraded &&
      choice(
        "difficulty",
        DIFFICULTIES.map((one) => [one, say(one)]),
        difficulty,
        (one) => wish({ difficulty: one }),
      ),
  );
  const preview = () =>
    html("img", {
      class: "preview",
      src: documentAddress("cards.svg", file),
      alt: say("theSheet"),
    });
  return [
    kindTabs(),
    wishes,
    file
      ? box(
          "scroll beside",
          box("main", preview()),
          box("aside", note(say("madeNote")), uses(file)),
        )
      : waitFor({ title: "making", path: "make", body, done }),
    box(
      "actions",
      undoButton("recipe"),
      button("another", { icon: "shuffle" }, () => wish({ seed: newSeed() })),
      link("playIt", file ? documentAddress("play.html", file) : null, {
        icon: "play",
        primary: true,
        off: !file,
      }),
    ),
  ];
}
