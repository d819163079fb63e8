// The photo and its cards. The browser may not cache them, so each is loaded once, and then used.
import { byId, svg } from "page/dom.js";
import { numberedPhoto } from "monkey/solution/outlines.js";
import { go, state } from "app/state.js";

const address = () => `photos/${state.photo.id}`;
let loaded = 0;

export const forgetImages = () => byId("images").replaceChildren();

export function dropPhoto() {
  go("", { photo: null, pending: null, history: { ...state.history, photo: [] }, notice: "error-gone" });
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

/** Where each card lies on the table. One may be `marked`. */
export const overview = (marked) => numberedPhoto(photoImage(), state.photo.corners, marked);
