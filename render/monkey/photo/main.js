// The solution in the photographed cards, the photo with their numbers, and the edges as read.
import { data } from "page/data.js";
import { byId, html, setAttributes, svg } from "page/dom.js";
import { icon } from "page/icons.js";
import { setTitle, start } from "page/shell.js";
import { say } from "page/words.js";
import "monkey/photo/doubts.js";
import "monkey/photo/words.js";

const SQUARE = [[-1, -1], [1, -1], [1, 1], [-1, 1]];
const MARGIN = 0.3; // Of a card, shown around them on the photo.

const cards = new Map(data.cards.map((card) => [card.id, card]));
const unsureSides = (card) => data.unsure.filter(([id]) => id === card.id).map(([, side]) => side);

function unsureMarks(card, corners) {
  return unsureSides(card).map((side) => {
    const [[x1, y1], [x2, y2]] = [corners[side], corners[(side + 1) % 4]];
    return svg("line", { class: "unsure", x1, y1, x2, y2 });
  });
}

/** A card's picture on SQUARE, turned clockwise. */
function turned(card, turns, ...marks) {
  const picture = svg("image", { href: card.picture, x: -1, y: -1, width: 2, height: 2 });
  return svg("g", { transform: `rotate(${90 * turns})` }, picture, ...marks);
}

function drawVerdict() {
  const doubts = data.doubts.map((kind) => html("li", {}, say(`doubt-${kind}`)));
  const words = doubts.length ? [html("b", {}, say("check")), html("ul", {}, ...doubts)] : [say("solved")];
  byId("verdict").dataset.tone = doubts.length ? "warn" : "good";
  byId("verdict").replaceChildren(html("div", {}, ...words));
}

function placement([id, turns]) {
  const card = cards.get(id);
  const face = { class: "card", viewBox: "-1 -1 2 2", role: "img", "aria-label": say("card", id, 90 * turns) };
  const turn = turns ? [icon("turn"), `${90 * turns}°`] : [];
  return html(
    "li",
    {},
    svg("svg", face, turned(card, turns, ...unsureMarks(card, SQUARE))),
    html("span", { class: "badge", "aria-hidden": true }, html("b", {}, id), ...turn),
  );
}

function drawSolution() {
  byId("solved").hidden = !data.solution;
  byId("solved-title").textContent = say(data.doubts.length ? "solutionAsRead" : "solution");
  byId("solution").style.cssText = `--rows: ${data.rows}; --cols: ${data.cols}`;
  byId("solution").replaceChildren(...(data.solution ?? []).map(placement));
}

function outline(card, side) {
  const [x, y] = [0, 1].map((axis) => card.corners.reduce((sum, corner) => sum + corner[axis] / 4, 0));
  return svg(
    "g",
    {},
    svg("polygon", { points: card.corners.join(" ") }),
    ...unsureMarks(card, card.corners),
    svg("circle", { cx: x, cy: y, r: 0.18 * side }),
    svg("text", { x, y, "font-size": 0.24 * side }, card.id),
  );
}

function drawPhoto() {
  const { picture, width, height } = data.photo;
  const [[x1, y1], [x2, y2]] = data.cards[0].corners;
  const side = Math.hypot(x2 - x1, y2 - y1);
  const [[left, across], [top, down]] = [width, height].map((end, axis) => {
    const places = data.cards.flatMap((card) => card.corners.map((corner) => corner[axis]));
    const from = Math.max(Math.min(...places) - MARGIN * side, 0);
    return [from, Math.min(Math.max(...places) + MARGIN * side, end) - from];
  });
  setAttributes(byId("photo"), { viewBox: `${left} ${top} ${across} ${down}` });
  const whole = svg("image", { href: picture, width, height });
  byId("photo").replaceChildren(whole, ...data.cards.map((card) => outline(card, side)));
}

/** All edges with this label, each facing the line between the two halves. */
function half(label, facesDown) {
  const edge = (card, side) =>
    html(
      "figure",
      { class: unsureSides(card).includes(side) ? "doubted" : null },
      svg("svg", { viewBox: `-1 ${facesDown ? 0.1 : -1} 2 0.9`, "aria-hidden": true }, turned(card, 2 * facesDown - side)),
      html("figcaption", {}, say("edge", card.id, side)),
    );
  const edges = data.cards.flatMap((card) => card.edges.flatMap((name, side) => (name === label ? [edge(card, side)] : [])));
  return html("div", { class: "half" }, ...edges);
}

function drawPictures() {
  const letters = new Set(data.cards.flatMap((card) => card.edges.map((label) => label.slice(0, -1))));
  const picture = (letter) =>
    html("div", { class: "picture" }, html("h3", {}, say("picture", letter)), half(`${letter}+`, true), half(`${letter}-`, false));
  byId("pictures").replaceChildren(...[...letters].map(picture));
}

drawPhoto();
start(() => {
  setTitle(say("title"));
  drawVerdict();
  drawSolution();
  drawPictures();
});
