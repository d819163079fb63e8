// The solution in the photographed cards, the photo with their numbers, and the edges as read.
import { data } from "page/data.js";
import { byId, html, svg } from "page/dom.js";
import { setTitle, start } from "page/shell.js";
import { say } from "page/words.js";
import { BoardView } from "monkey/solution/board.js";
import { onSide, strip } from "monkey/solution/drawing.js";
import { numberedPhoto } from "monkey/solution/outlines.js";
import "monkey/photo/doubts.js";
import "monkey/photo/words.js";

const faces = {
  face: (card) => svg("image", { href: data.cards[card].image, x: -50, y: -50, width: 100, height: 100 }),
  isUnsure: (edge) => data.unsure.some((other) => String(other) === String(edge)),
};

function drawVerdict() {
  const doubts = data.doubts.map((kind) => html("li", {}, say(`doubt-${kind}`)));
  const words = doubts.length ? [html("b", {}, say("check")), html("ul", {}, ...doubts)] : [say("solved")];
  byId("verdict").dataset.tone = doubts.length ? "warn" : "good";
  byId("verdict").replaceChildren(html("div", {}, ...words));
}

function drawSolution() {
  byId("solved").hidden = !data.placed;
  if (!data.placed) return;
  byId("solved-title").textContent = say(data.doubts.length ? "solutionAsRead" : "solution");
  byId("solution").replaceChildren(new BoardView(data.board, data.cards).draw(faces, data));
  byId("unsure-legend").hidden = !data.unsure.length;
}

/** All edges with this label, each facing the line between the two halves. */
function half(label, facesDown) {
  const edge = (card, side) =>
    html(
      "figure",
      { class: faces.isUnsure([card, side]) ? "doubted" : null },
      strip(onSide(-side, 4, faces.face(card)), facesDown),
      html("figcaption", {}, say("shortEdge", data.cards[card].id, side)),
    );
  const edges = data.cards.flatMap(({ edges: names }, card) => names.flatMap((name, side) => (name === label ? [edge(card, side)] : [])));
  return html("div", { class: "half" }, ...edges);
}

function drawPictures() {
  const letters = new Set(data.cards.flatMap((card) => card.edges.map((label) => label.slice(0, -1))));
  const picture = (letter) =>
    html("div", { class: "picture" }, html("h3", {}, say("picture", letter)), half(`${letter}+`, true), half(`${letter}-`, false));
  byId("pictures").replaceChildren(...[...letters].map(picture));
}

byId("photo").append(numberedPhoto(svg("image", data.photo), data.cards.map(({ corners }) => corners)));
start(() => {
  setTitle(say("yourPuzzle"));
  drawVerdict();
  drawSolution();
  drawPictures();
});
