// Cards as SVG. An upright card lies round the origin, with its first edge on top, 50 above it.
// A *half* is a number: picture n has the halves 2n and 2n + 1.
import { svg } from "page/dom.js";

export const COLOURS = {
  red: "#e5533d",
  blue: "#4a9fe0",
  green: "#3fb36b",
  yellow: "#f3d73b",
  purple: "#a590dd",
  orange: "#f0a01e",
  pink: "#eba6c8",
  brown: "#c08a57",
};
const FISH_HEAD = "M-17-50C-17-35-9-24 0-22C9-24 17-35 17-50z";
const FISH_TAIL = "M-17-50Q-14-38-4-33L-14-21Q0-27 14-21L4-33Q14-38 17-50z";

export const range = (length) => [...Array(length).keys()];

export const picture = (viewBox, ...children) =>
  svg("svg", { viewBox, "aria-hidden": true }, ...children);

export const pictureOf = (half) => Math.floor(half / 2);
export const partnerOf = (half) => half ^ 1;
export const letterOf = (half) => String.fromCharCode("A".charCodeAt(0) + pictureOf(half));
export const colourOf = (half) =>
  Object.values(COLOURS)[pictureOf(half) % Object.keys(COLOURS).length];

export const sideLength = (sides) => 100 * Math.tan(Math.PI / sides);
export const turned = (degrees, ...children) =>
  svg("g", { transform: `rotate(${degrees})` }, ...children);
export const onSide = (side, sides, ...children) => turned((360 * side) / sides, ...children);

export function outline(sides, kind) {
  const reach = 50 / Math.cos(Math.PI / sides);
  const angles = range(sides).map((corner) => ((2 * corner - 1) * Math.PI) / sides);
  const points = angles.map((angle) => [reach * Math.sin(angle), -reach * Math.cos(angle)]);
  return svg("polygon", { class: kind, points: points.join(" ") });
}

export const blankCard = (sides = 4) => outline(sides, "blank");

/** A line along the top edge. */
export const edgeMark = (kind, sides = 4) =>
  svg("path", { class: kind, d: `M${-0.42 * sideLength(sides)}-50H${0.42 * sideLength(sides)}` });

/** Half a fish stands for half of any picture. Its letter tells it apart without its colour. */
export function fishHalf(half, letter = "") {
  const eye = (cx) => svg("circle", { class: "eye", cx, cy: -32, r: 2.4 });
  const body = svg("path", { d: half % 2 ? FISH_TAIL : FISH_HEAD, fill: colourOf(half) });
  return svg(
    "g",
    { class: "fish" },
    body,
    ...(half % 2 ? [] : [eye(-5), eye(5)]),
    svg("text", { y: -43 }, letter),
  );
}

/** What hangs from a card's top edge. `above` turns it to meet another half that lies below. */
export const strip = (content, above = false) =>
  above ? picture("-44 4 88 46", turned(180, content)) : picture("-44 -50 88 46", content);

/** One edge of a deck's card. A photo shows the edge itself, and the others its half. */
export const edgeStrip = (deck, card, side, above = false) =>
  strip(
    deck.edgeShape?.(card, side) ?? deck.halfShape(deck.cards()[card][side], 180 * above),
    above,
  );
