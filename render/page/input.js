// Keys, and dragging by finger or mouse.
const TAP_SLIP = { mouse: 8, finger: 20 }; // Pixels that a tap may slip before it is a drag.
const CLICK_SLIP = 4; // Browsers differ in how far a finger may slip and still make a click.

/** `actions` has a function for each key, named in lower case: `{ u: undo, arrowleft: left }`. */
export function onKeys(actions, isActive = () => true) {
  addEventListener("keydown", (event) => {
    const action = actions[event.key.toLowerCase()];
    const isForBrowser = event.ctrlKey || event.metaKey || event.altKey;
    const isForControl =
      event.target.matches("dialog *") ||
      (event.target.matches("input") && event.key.length > 1);
    if (isForBrowser || isForControl || !isActive()) return;
    // A drop-down keeps the focus after a choice, and would take these keys for another choice.
    if (event.target.matches("select") && (action || /^\S$/.test(event.key))) event.target.blur();
    else if (!action) return;
    event.preventDefault();
    action?.(event);
  });
}

/**
 * Once a pointer that went down in `area` has moved, `begin(down, move)` may start a drag by
 * returning `{ move(event), drop(event), cancel() }`. A tap stays a click, and a drag makes none.
 * `tapSlip` is how many pixels a mouse or a finger must move for that.
 */
export function onDrag(area, begin, tapSlip = TAP_SLIP) {
  let hasMoved = false;

  function follow(down) {
    const listening = new AbortController();
    const on = (type, listener) =>
      addEventListener(type, (event) => event.isPrimary && listener(event), {
        signal: listening.signal,
      });
    const isFinger = down.pointerType !== "mouse";
    let drag = null;
    let farthest = 0;

    on("pointermove", (event) => {
      const distance = Math.hypot(event.clientX - down.clientX, event.clientY - down.clientY);
      farthest = Math.max(farthest, distance);
      if (!hasMoved && distance > (isFinger ? tapSlip.finger : tapSlip.mouse)) {
        hasMoved = true;
        drag = begin(down, event);
      }
      drag?.move(event);
    });
    on("pointerup", (event) => {
      listening.abort();
      drag?.drop(event);
      if (isFinger && !hasMoved && farthest > CLICK_SLIP) {
        hasMoved = true; // Ignore the browser's own click, if it makes one.
        down.target.dispatchEvent(new MouseEvent("click", { bubbles: true }));
      }
    });
    on("pointercancel", () => {
      listening.abort();
      drag?.cancel();
    });
  }

  area.addEventListener("pointerdown", (down) => {
    if (!down.isPrimary || down.button !== 0) return;
    hasMoved = false;
    follow(down);
  });
  // A click without `detail` comes from a key or a screen reader.
  area.addEventListener(
    "click",
    (click) => hasMoved && click.detail && click.stopPropagation(),
    true,
  );
}
