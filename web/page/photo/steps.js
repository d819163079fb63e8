// The three steps from a photo to its solution, and the reading that each must wait for.
import { byId, html } from "page/dom.js";
import { say } from "page/words.js";
import { box, button } from "app/parts.js";
import { isOneLost, isUnusable, squareFor } from "app/photo/deck.js";
import { dropPhoto } from "app/photo/images.js";
import { redirect, remember, state, update } from "app/state.js";
import { rememberWithUndo } from "app/undo.js";
import { waitFor } from "app/work.js";
import "app/photo/words.js";

const STEPS = ["cards", "edges", "solution"];
const OUTLINE_DOUBTS = ["extra-card", "outline"];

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

/** The photo with a new reading. The reader does not doubt outlines that it is given. */
function withReading({ size, corners, ...reading }, corrections) {
  const earlier = state.photo.reading?.doubts.filter((kind) => OUTLINE_DOUBTS.includes(kind)) ?? [];
  const doubts = [...new Set([...earlier, ...reading.doubts])];
  return {
    ...state.photo,
    corners,
    size: state.photo.size ?? size,
    reading: { ...reading, doubts, corrections },
    fault: null,
  };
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

function requestWith(corrections) {
  const { id, corners, size, pictures } = state.photo;
  // Reading needs a board that the cards fill, and a row will do.
  const board = size && (isOneLost(state.photo) ? [1, corners.length] : size).join("x");
  const body = JSON.stringify({ corners, size: board, pictures, corrections });
  return { path: `photos/${id}/read`, body };
}

function read() {
  const { corners, reading } = state.photo;
  const corrections = reading?.corrections ?? [];
  return waitFor({
    ...requestWith(corrections),
    title: corners ? "comparing" : "finding",
    done: (result) => update({ photo: withReading(result, corrections) }),
    failed,
    back: corners ? "#photo/cards" : "#",
  });
}

const dropPending = () => update({ pending: null });

function readCorrected() {
  const { corrections: added, focused } = state.pending;
  const corrections = [...state.photo.reading.corrections, ...added];
  const done = (result) => {
    remember({ pending: null });
    rememberWithUndo("photo", withReading(result, corrections));
    update();
    // An answered question is gone, and the keyboard goes on with the next one.
    (byId(focused) ?? document.querySelector("#app .question .current") ?? byId("app")).focus();
  };
  const onFailure = (error) => {
    if (error.kind !== "cancelled") return failed(error);
    dropPending();
    return true;
  };
  return waitFor({ ...requestWith(corrections), title: "regrouping", done, failed: onFailure });
}

/** The groups stay in sight during the short wait, so that the user keeps their place. */
function correctingScreen(name, screen) {
  const waiting = readCorrected();
  if (!waiting.matches(".running")) {
    return [waiting, box("actions", button("dropCorrection", { icon: "undo" }, dropPending))];
  }
  if (name !== "edges") return [waiting];
  const behind = screen();
  for (const element of behind) element.inert = true;
  waiting.classList.add("over");
  return [...behind, waiting];
}

export const step = (name, screen) => () => {
  const { photo } = state;
  if (!photo) return redirect("");
  if (name !== "cards" && !photo.size) return redirect("photo/cards");
  if (state.pending) return [navigation(name), ...correctingScreen(name, screen)];
  const isReady = name === "cards" ? photo.corners : photo.reading && !photo.reading.isOutdated;
  return [navigation(name), ...(isReady ? screen() : [read()])];
};
