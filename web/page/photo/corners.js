// Moving the corners of one card. Nothing changes before Done, as a change means a new reading.
import { byId, setAttributes, svg } from "page/dom.js";
import { onDrag } from "page/input.js";
import { say } from "page/words.js";
import { around, centreOf, sideOf } from "monkey/solution/outlines.js";
import { box, button, range, status } from "app/parts.js";
import { change, squareFor } from "app/photo/deck.js";
import { photoImage } from "app/photo/images.js";
import { remember, state, update } from "app/state.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const KEY_STEP = 0.01; // Of a card's side, and ten times that with Shift.
const HANDLE = 0.12;
const TAP_SLIP = { mouse: 2, finger: 4 }; // Taps do nothing here, and corrections are small.
const SQUARE = [
  [0, 0],
  [1, 0],
  [1, 1],
  [0, 1],
];
const SMALLEST_BEND = 100; // Square pixels, between the two sides at a corner.

export function pointOf({ clientX, clientY }, drawing) {
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(drawing.getScreenCTM().inverse());
  return [x, y];
}

export function edit(card, corners = state.photo.corners[card]) {
  update({ draft: { card, corners } });
  byId("corner-all").focus();
}

/** A new card is shaped like the nearest one. */
export function addCard([x, y]) {
  const { corners: cards, width, height } = state.photo;
  const distance = (corners) => Math.hypot(centreOf(corners)[0] - x, centreOf(corners)[1] - y);
  const side = Math.min(width, height) / 4;
  const [nearest] = [...cards].sort((a, b) => distance(a) - distance(b));
  const model = nearest ?? SQUARE.map((corner) => corner.map((share) => share * side));
  const [centreX, centreY] = centreOf(model);
  edit(cards.length, shifted(model, range(4), [x - centreX, y - centreY]));
}

const shifted = (corners, moving, [dx, dy]) =>
  corners.map(([x, y], corner) =>
    moving.includes(corner) ? [Math.round(x + dx), Math.round(y + dy)] : [x, y],
  );

/** Whether the corners run clockwise round a convex shape, whose middle is on the photo. */
function isCard(corners) {
  const [x, y] = centreOf(corners);
  const bends = corners.map(([ax, ay], corner) => {
    const [[bx, by], [cx, cy]] = [corners[(corner + 1) % 4], corners[(corner + 2) % 4]];
    return (bx - ax) * (cy - by) - (by - ay) * (cx - bx);
  });
  const isOnPhoto = x > 0 && y > 0 && x < state.photo.width && y < state.photo.height;
  return isOnPhoto && bends.every((bend) => bend > SMALLEST_BEND);
}

/** Null removes the card. */
function finish(corners) {
  const [{ card }, cards] = [state.draft, [...state.photo.corners]];
  cards.splice(card, 1, ...(corners ? [corners] : []));
  remember({ draft: null });
  const size =
    cards.length === state.photo.corners.length ? state.photo.size : squareFor(cards.length);
  if (String(cards) === String(state.photo.corners)) update();
  else change({ corners: cards, size, reading: null, fault: null });
  byId(`card-${card}`)?.focus();
}

function editor() {
  const draft = { ...state.draft };
  const side = sideOf(draft.corners);
  const control = (id, label) => ({
    id: `corner-${id}`,
    tabindex: 0,
    role: "button",
    "aria-label": label,
  });
  const shape = svg("polygon", control("all", say("wholeCard")));
  const handles = range(4).map((corner) =>
    svg("circle", { r: HANDLE * side, ...control(corner, say("corner", corner + 1)) }),
  );
  const drawing = svg(
    "svg",
    { class: "corners", viewBox: around([draft.corners]) },
    photoImage(),
    shape,
    ...handles,
  );
  const movedBy = (target) => (handles.includes(target) ? [handles.indexOf(target)] : range(4));

  function place(corners) {
    if (isCard(corners)) draft.corners = corners;
    setAttributes(shape, { points: draft.corners.join(" ") });
    draft.corners.forEach(([cx, cy], corner) => setAttributes(handles[corner], { cx, cy }));
  }

  const beginDrag = (down) => {
    const [before, [fromX, fromY]] = [draft.corners, pointOf(down, drawing)];
    const move = (event) => {
      const [x, y] = pointOf(event, drawing);
      place(shifted(before, movedBy(down.target), [x - fromX, y - fromY]));
    };
    return { move, drop: () => update({ draft }), cancel: () => place(before) };
  };
  onDrag(drawing, beginDrag, TAP_SLIP);
  drawing.addEventListener("keydown", (event) => {
    if (event.key === "Enter") finish(draft.corners);
    if (!(event.key in ARROWS)) return;
    event.preventDefault();
    const step = Math.max(1, KEY_STEP * side * (event.shiftKey ? 10 : 1));
    const [dx, dy] = ARROWS[event.key];
    place(shifted(draft.corners, movedBy(event.target), [dx * step, dy * step]));
    update({ draft });
  });
  place(draft.corners);
  return drawing;
}

export function cornersScreen() {
  const { draft } = state;
  const before = state.photo.corners[draft.card];
  return [
    status("hint", say("dragCorners", draft.card + 1)),
    box("stage", editor()),
    box(
      "actions",
      before && button("removeCard", { icon: "bin" }, () => finish(null)),
      button("cancel", { icon: "close" }, () => finish(before)),
      button("done", { icon: "check", primary: true }, () => finish(draft.corners)),
    ),
  ];
}
