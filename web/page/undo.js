// @ts-check
// Undo for the app. Each value that users work on has its own history, which outlasts a reload.
import { button } from "app/parts.js";
import { remember, state, update } from "app/state.js";

/** @typedef {"photo" | "taps" | "written" | "recipe" | "pairs"} Name The name of a value in the state. */

const MAX_STEPS = 100;
const MAX_CHARACTERS = 500_000; // Of one history as JSON. A browser gives a tab about 5 million.

/** @type {string | null} */
let lastGroup = null;

/**
 * @param {Name} name
 * @returns {unknown[]} The earlier values, oldest first.
 */
const historyOf = (name) => state.history[name] ?? [];

/**
 * Replace a value of the state, so that Undo can bring the old one back. This does not redraw.
 * @param {Name} name
 * @param {unknown} value
 * @param {string | null} [group] Consecutive changes of one group, such as typing, are one step.
 */
export function rememberWithUndo(name, value, group = null) {
  const continuesStep = group !== null && group === lastGroup;
  lastGroup = group;
  const steps = continuesStep ? historyOf(name) : [...historyOf(name), state[name]].slice(-MAX_STEPS);
  while (steps.length > 1 && JSON.stringify(steps).length > MAX_CHARACTERS) steps.shift();
  remember({ [name]: value, history: { ...state.history, [name]: steps } });
}

/**
 * @param {Name} name
 * @param {() => void} [beforeDrawing] Resets whatever referred to the newer value.
 */
export function undoButton(name, beforeDrawing) {
  return button("undo", { icon: "undo", off: !historyOf(name).length }, () => {
    const steps = historyOf(name);
    lastGroup = null;
    remember({ [name]: steps.at(-1), history: { ...state.history, [name]: steps.slice(0, -1) } });
    beforeDrawing?.();
    update();
  });
}
