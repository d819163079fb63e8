// The three steps from a photo to its solution, and the reading that each must wait for.
import { html } from "page/dom.js";
import { say } from "page/words.js";
import { isOneLost, isUnusable, squareFor } from "app/photo/deck.js";
import { dropPhoto } from "app/photo/images.js";
import { redirect, state, update } from "app/state.js";
import { waitFor } from "app/work.js";
import "app/photo/words.js";

const STEPS = ["cards", "edges", "solution"];

function navigation(current) {
  const item = (name, index) => {
    const isOpen = name === "cards" || state.photo.size;
    const attributes = {
      id: `step-${name}`,
      href: isOpen ? `#photo/${name}` : null,
      "aria-current": name === current ? "step" : null,
    };
    return html("a", attributes, html("b", {}, String(index + 1)), say(`step-${name}`));
  };
  return html("nav", { class: "steps", "aria-label": say("steps") }, ...STEPS.map(item));
}

function adopt({ size, corners, ...reading }) {
  update({
    photo: { ...state.photo, corners, size: state.photo.size ?? size, reading, fault: null },
  });
}

/** A search that fails leaves the cards that it did find, for the user to go on from. */
function failed({ kind, corners }) {
  const wasSearch = corners && !state.photo.corners;
  const isHopeless = isUnusable({ fault: kind });
  if (isHopeless) update({ photo: { ...state.photo, corners, size: null, fault: kind } });
  else if (wasSearch)
    update({ photo: { ...state.photo, corners, size: squareFor(corners.length), fault: kind } });
  if (kind === "gone") dropPhoto();
  return isHopeless || wasSearch || kind === "gone";
}

function read() {
  const { id, corners, size, pictures } = state.photo;
  // Reading needs a board that the cards fill, and a row will do.
  const board = size && (isOneLost(state.photo) ? [1, corners.length] : size).join("x");
  return waitFor({
    title: corners ? "comparing" : "finding",
    path: `photos/${id}/read`,
    body: JSON.stringify({ corners, size: board, pictures }),
    done: adopt,
    failed,
    back: corners ? "#photo/cards" : "#",
  });
}

export const step = (name, screen) => () => {
  const { photo } = state;
  if (!photo) return redirect("");
  if (name !== "cards" && !photo.size) return redirect("photo/cards");
  const isReady = name === "cards" ? photo.corners : photo.reading;
  return [navigation(name), ...(isReady ? screen() : [read()])];
};
