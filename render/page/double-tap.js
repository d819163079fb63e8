// @ts-check
// Keeps the second tap of a double tap from pressing a control that the first tap made appear.

const DOUBLE_TAP_MILLISECONDS = 400;
const CONTROLS = "button, a, select, input, label, summary, [role=button]";

/**
 * Identifies the control that an element is part of. Screens are often drawn anew, so two controls
 * with the same id count as the same.
 * @param {Element | undefined} element
 */
function controlOf(element) {
  const control = element?.closest(CONTROLS);
  return control?.id || control;
}

/**
 * For a moment after a tap, cover its spot whenever something else lies there. Tapping the same
 * control twice, as for Undo or to turn a card, still works.
 * @param {MouseEvent} tap
 */
function coverIfReplaced({ target, clientX, clientY }) {
  const tapped = controlOf(/** @type {Element} */ (target));
  const cover = document.createElement("div");
  cover.className = "tap-cover";
  Object.assign(cover.style, { left: `${clientX}px`, top: `${clientY}px` });
  // A listener of its own keeps the browser from moving the tap to a control nearby.
  cover.addEventListener("click", (click) => click.stopPropagation());
  cover.addEventListener("mousedown", (press) => press.preventDefault()); // Keeps the focus.

  const observer = new MutationObserver(() => {
    const beneath = document.elementsFromPoint(clientX, clientY).find((one) => one !== cover);
    const parent = document.querySelector("dialog[open]") ?? document.body;
    if (controlOf(beneath) === tapped) cover.remove();
    else if (cover.parentElement !== parent) parent.append(cover);
  });
  observer.observe(document.body, {
    subtree: true,
    childList: true,
    attributeFilter: ["hidden", "open"],
  });
  setTimeout(() => {
    observer.disconnect();
    cover.remove();
  }, DOUBLE_TAP_MILLISECONDS);
}

export function guardAgainstDoubleTaps() {
  /** @param {MouseEvent} click */
  const onClick = (click) => {
    const target = /** @type {Element} */ (click.target);
    const isFromPointer = click.detail > 0;
    // The places of cards and the pegs never move, so nothing can appear in their stead.
    const isFixed = target.matches(".place, .place *, .peg, .peg *, .tap-cover");
    if (isFromPointer && !isFixed) coverIfReplaced(click);
  };
  addEventListener("click", onClick, { capture: true });
}
