// Cards, cells and frames as SVG. An upright card has its first edge on top, 50 above its middle.
import { svg } from "page/dom.js";

export const FRAME_WIDTH = 42;

const half = (label, transform = null) => svg("use", { href: `#half${label}`, transform });
const outline = (puzzle, role) => svg("polygon", { class: role, points: puzzle.corners.join(" ") });
const toSide = (puzzle, side) => `rotate(${(360 * side) / puzzle.corners.length})`;
const halfSide = (puzzle) => puzzle.corners[1][0];

/** A mismatch is a zigzag, so that it shows without its colour. */
function zigzag(puzzle, side) {
  const teeth = Math.round(halfSide(puzzle) / 6);
  const run = (0.85 * halfSide(puzzle)) / teeth;
  const d = `M${-run * teeth},-50${` l${run},6 l${run},-6`.repeat(teeth)}`;
  return svg("path", { class: "mismatch", d, transform: toSide(puzzle, side) });
}

function picture(puzzle, angle, parts, caption = []) {
  const rings = [outline(puzzle, "focus"), outline(puzzle, "ring")];
  const turned = svg(
    "g",
    { transform: `rotate(${angle})` },
    svg("g", { class: "face" }, ...parts),
    ...rings,
  );
  return svg("svg", { viewBox: "-50 -50 100 100", "aria-hidden": true }, turned, ...caption);
}

export function cardPicture(puzzle, card, way, angle, mismatches = []) {
  const text = puzzle.ids[card] + (puzzle.isFlipped(way) ? "f" : "");
  const parts = [
    outline(puzzle, puzzle.isFlipped(way) ? "card back" : "card"),
    ...puzzle.look(card, way).map((label, side) => half(label, toSide(puzzle, side))),
    ...mismatches.map((side) => zigzag(puzzle, side)),
  ];
  const size = Math.min(18, 46 / text.length);
  const caption = svg(
    "g",
    { transform: puzzle.hasTexts ? "scale(0.55)" : null }, // Texts come close to the middle.
    svg("circle", { r: 14 }),
    svg("text", { y: 0.35 * size, "font-size": size }, text),
  );
  return picture(puzzle, angle, parts, [caption]);
}

/** An empty place. Its `sides` show a shade of the border, where that is wanted. */
export function emptyPicture(puzzle, angle, sides = []) {
  const shades = sides.flatMap(({ needs }, side) =>
    needs === puzzle.border ? [half(needs, toSide(puzzle, side))] : [],
  );
  return picture(puzzle, angle, [outline(puzzle, "empty"), svg("g", { opacity: 0.3 }, ...shades)]);
}

/** What lies under the cells: a band round them, with the halves of a frame if there is one. */
export function backdrop(puzzle, { left, top, width, height }) {
  const band = svg("g", { class: puzzle.framed ? "frame" : "rim" });
  const halves = svg("g");
  for (const { centre, angle, sides } of puzzle.cells) {
    sides.forEach(({ across, needs }, side) => {
      if (across) return;
      const transform = `translate(${centre}) rotate(${angle}) ${toSide(puzzle, side)}`;
      const isFramed = puzzle.framed && needs !== undefined;
      const d = `M${puzzle.corners[0]} ${puzzle.corners[1]}`;
      band.append(svg("path", { d, transform, "stroke-width": isFramed ? 2 * FRAME_WIDTH : 8 }));
      if (isFramed)
        halves.append(
          half(puzzle.labels[needs].fits[0], `${transform} translate(0,-100) rotate(180)`),
        );
    });
  }
  return svg(
    "svg",
    { viewBox: [left, top, width, height].join(" "), "aria-hidden": true },
    band,
    halves,
  );
}

/** One half by itself, to stand in a sentence. */
export const halfPicture = (label, name) =>
  svg(
    "svg",
    { class: "half", viewBox: "-30 -50 60 40", role: "img", "aria-label": name },
    half(label),
  );

/** The box round the cards on these cells. */
export function bounds(puzzle, cells, margin) {
  const points = cells.flatMap(({ centre: [x, y], angle }) =>
    puzzle.corners.map((corner) =>
      new DOMMatrix()
        .translate(x, y)
        .rotate(angle)
        .transformPoint(new DOMPoint(...corner)),
    ),
  );
  const [xs, ys] = [points.map(({ x }) => x), points.map(({ y }) => y)];
  const [left, top] = [Math.min(...xs) - margin, Math.min(...ys) - margin];
  return {
    left,
    top,
    width: Math.max(...xs) + margin - left,
    height: Math.max(...ys) + margin - top,
  };
}
