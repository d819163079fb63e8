// Step 1: the cards that were found on the photo.
import { html, svg } from "page/dom.js";
import { say } from "page/words.js";
import { around, numbered } from "monkey/solution/outlines.js";
import { box, button, choice, link, pressable, range, status } from "app/parts.js";
import { addCard, cornersScreen, edit, pointOf } from "app/photo/corners.js";
import { change, isUnusable, squareFor } from "app/photo/deck.js";
import { photoImage } from "app/photo/images.js";
import { newPhotoPicker } from "app/photo/upload.js";
import { state } from "app/state.js";
import { undoButton } from "app/undo.js";

const FEWEST_CARDS = 4;

function rectangles(count) {
  const rows = range(Math.floor(Math.sqrt(count)) + 1)
    .slice(2)
    .reverse();
  return rows.filter((row) => count % row === 0).map((row) => [row, count / row]);
}

/** For a number of cards that makes no square, as some may just have been missed. */
function boardChoice({ corners: { length }, size }) {
  const full = rectangles(length).map((board) => [board, board.join(" × ")]);
  const short = rectangles(length + 1).map((board) => [board, say("oneLost", board.join(" × "))]);
  if (length < FEWEST_CARDS || squareFor(length)) return null;
  const options = [
    [null, say("chooseBoard")],
    ...[...full, ...short].sort(([one], [other]) => other[0] - one[0]),
  ];
  return choice("allThereAre", options, size, (board) => change({ size: board, reading: null }));
}

function verdict({ corners, size, reading, fault }) {
  if (!corners.length && fault) return status("bad", say("error-no-cards"));
  const found = html("b", {}, say("cardsFound", corners.length));
  const doubt = reading?.doubts.find((kind) => ["extra-card", "outline"].includes(kind));
  if (!size) return status("warn", found, " ", say("addTheRest"));
  return status(
    doubt ? "warn" : "good",
    found,
    " ",
    doubt ? `${say(`doubt-${doubt}`)} ` : "",
    say("checkOutlines"),
  );
}

/** Marking the cards cannot help with such a photo, unless Knobel has mistaken their shape. */
function unusableScreen({ fault, width, height }) {
  const ifBlurred = () => [link("tapIn", "#taps", { icon: "grid" }), newPhotoPicker(true)];
  const ifNotSquare = () => [
    button("areSquare", { icon: "plus" }, () => change({ fault: null })),
    link("typeThem", "#text", { icon: "text", primary: true }),
  ];
  return [
    status("bad", say(`error-${fault}`)),
    box("stage", svg("svg", { viewBox: `0 0 ${width} ${height}` }, photoImage())),
    box("actions", undoButton("photo"), ...(fault === "blurred" ? ifBlurred() : ifNotSquare())),
  ];
}

export function cardsScreen() {
  if (isUnusable(state.photo)) return unusableScreen(state.photo);
  if (state.draft) return cornersScreen();
  const { photo } = state;
  const cards = photo.corners.map((corners, card) =>
    pressable(numbered(corners, card), `card-${card}`, say("adjustCard", card + 1), () =>
      edit(card),
    ),
  );
  const image = photoImage();
  const hasAll = photo.size && !photo.reading?.doubts.includes("extra-card");
  const viewBox = hasAll ? around(photo.corners) : `0 0 ${photo.width} ${photo.height}`;
  const whole = svg("svg", { id: "photo", viewBox }, image, ...cards);
  image.addEventListener("click", (event) => addCard(pointOf(event, whole)));
  return [
    verdict(photo),
    box("stage", whole),
    boardChoice(photo),
    box(
      "actions",
      undoButton("photo"),
      newPhotoPicker(!cards.length),
      !cards.length && link("typeThem", "#text", { icon: "text" }),
      button("addCard", { icon: "plus" }, () => addCard([photo.width / 2, photo.height / 2])),
      cards.length > 0 &&
        link("next", photo.size && "#photo/edges", { icon: "step", primary: true, off: !photo.size }),
    ),
  ];
}
