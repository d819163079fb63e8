// Keys, and dragging by finger or mouse.
const DRAG_THRESHOLD = 8; // Pixels that a tap may slip.

/** `actions` has a function for each key, named in lower case: `{ u: undo, arrowleft: left }`. */
export function onKeys(actions, isActive = () => true) {
  addEventListener("keydown", (event) => {
    const action = actions[event.key.toLowerCase()];
    const isForBrowser = event.ctrlKey || event.metaKey || event.altKey;
    const isForControl =
      event.target.matches("select, dialog *") ||
      (event.target.matches("input") && event.key.length > 1);
    if (!action || isForBrowser || isForControl || !isActive()) return;
    event.preventDefault();
    action(event);
  });
}

/**
 * Once a pointer that went down in `area` has moved, `begin(down, move)` may start a drag by
 * returning `{ move(event), drop(event), cancel() }`. A tap stays a click, and a drag makes none.
 */
export function onDrag(area, begin) {
  let hasMoved = false;

  function follow(down) {
    const listening = new AbortController();
    const on = (type, listener) =>
      addEventListener(type, (event) => event.isPrimary && listener(event), {
        signal: listening.signal,
      });
    let drag = null;

    on("pointermove", (event) => {
      const distance = Math.hypot(event.clientX - down.clientX, event.clientY - down.clientY);
      if (!hasMoved && distance > DRAG_THRESHOLD) {
        hasMoved = true;
        drag = begin(down, event);
      }
      drag?.move(event);
    });
    on("pointerup", (event) => {
      listening.abort();
      drag?.drop(event);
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
