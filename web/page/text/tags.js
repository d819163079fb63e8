// A label as the user wrote it, on a coloured tag.
import { svg } from "page/dom.js";
import { colourOf, COLOURS, sideLength } from "monkey/solution/drawing.js";

const GERMAN_COLOURS = {
  rot: "red",
  blau: "blue",
  grün: "green",
  gelb: "yellow",
  lila: "purple",
  rosa: "pink",
  braun: "brown",
};

/** A label that names a colour gets it. */
function colourFor(half, name) {
  const words = name.toLowerCase().match(/\p{L}+/gu) ?? [];
  const named = words
    .map((word) => GERMAN_COLOURS[word] ?? word)
    .find((word) => Object.hasOwn(COLOURS, word));
  return named ? COLOURS[named] : colourOf(half);
}

/** A label on a tag that hangs from the top edge. The text stays upright at any `angle`. */
export function tag(half, name, sides, angle) {
  const [outer, inner] = [0.47, 0.28].map(
    (share) => share * sideLength(sides) - (sides === 3 ? 8 : 0),
  );
  const isUpsideDown = Math.cos((angle * Math.PI) / 180) < -0.01;
  const text = {
    "font-size": Math.min(13, (1.6 * (outer + inner)) / name.length),
    transform: `translate(0,-41) rotate(${180 * isUpsideDown})`,
  };
  const shape = {
    d: `M${-outer}-50H${outer}L${inner}-31H${-inner}z`,
    fill: colourFor(half, name),
    "fill-opacity": half % 2 ? 0.4 : 0.85,
  };
  return svg("g", { class: "tag" }, svg("path", shape), svg("text", text, name));
}
