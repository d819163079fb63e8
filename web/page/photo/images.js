// The photo and its cards. The browser may not cache them, so each is loaded once, and then used.
import { byId, svg } from "page/dom.js";
import { picture } from "app/parts.js";
import { go, state } from "app/state.js";

const MARGIN = 0.25; // Of a card, shown round the cards.

const address = () => `photos/${state.photo.id}`;
let loaded = 0;

export const forgetImages = () => byId("images").replaceChildren();

export function dropPhoto() {
  go("", { photo: null, past: [], notice: "error-gone" });
}

async function onMissing({ target }) {
  target.remove();
  const response = await fetch(target.getAttribute("href"), { method: "HEAD" }).catch(() => null);
  if (response?.status === 404 && state.photo && response.url.includes(address())) dropPhoto();
}

function use(href, place) {
  let image = [...byId("images").children].find((other) => other.getAttribute("href") === href);
  if (!image) {
    image = byId("images").appendChild(svg("image", { id: `image-${loaded++}`, href, ...place }));
    image.addEventListener("error", onMissing);
  }
  return svg("use", { href: `#${image.id}` });
}

export const cardImage = (corners) =>
  use(`${address()}/card?corners=${JSON.stringify(corners)}`, {
    x: -50,
    y: -50,
    width: 100,
    height: 100,
  });

export const photoImage = () =>
  use(address(), { width: state.photo.width, height: state.photo.height });

export const centreOf = (corners) =>
  [0, 1].map((axis) => corners.reduce((sum, corner) => sum + corner[axis] / 4, 0));
export const sideOf = ([[x1, y1], , [x2, y2]]) => Math.hypot(x2 - x1, y2 - y1) / Math.SQRT2;

/** The viewBox round some cards. */
export function around(cards) {
  const margin = MARGIN * sideOf(cards[0]);
  const [[left, width], [top, height]] = [0, 1].map((axis) => {
    const places = cards.flat().map((corner) => corner[axis]);
    return [Math.min(...places) - margin, Math.max(...places) - Math.min(...places) + 2 * margin];
  });
  return [left, top, width, height].join(" ");
}

export function numbered(corners, card, kind = "") {
  const [[x, y], side] = [centreOf(corners), sideOf(corners)];
  return svg(
    "g",
    { class: `found ${kind}` },
    svg("polygon", { points: corners.join(" ") }),
    svg("circle", { cx: x, cy: y, r: 0.17 * side }),
    svg("text", { x, y, "font-size": 0.22 * side }, String(card + 1)),
  );
}

/** Where each card lies on the table. One may be `marked`. */
export function overview(marked) {
  const { corners } = state.photo;
  const cards = corners.map((quad, card) => numbered(quad, card, card === marked ? "marked" : ""));
  return picture(around(corners), photoImage(), ...cards);
}
