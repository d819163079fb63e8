// What a page keeps through a reload. Each puzzle has its own entries.
import { pageKey } from "page/data.js";

/**
 * One stored value. `load` gives null unless there is one of this `version` that `isValid`.
 * A page works on where the browser has no storage, or no room in it.
 */
export function stored(name, version, isValid, area = "localStorage") {
  const key = `knobel:${pageKey}:${name}`;
  let known = null; // The text that this tab has last read or written.

  function read() {
    try {
      return window[area].getItem(key);
    } catch {
      return null;
    }
  }

  return {
    load() {
      known = read();
      try {
        const entry = JSON.parse(known);
        return entry.version === version && isValid(entry.value) ? entry.value : null;
      } catch {
        return null;
      }
    },
    save(value) {
      const text = JSON.stringify({ version, value });
      if (text === known) return; // Writing it again could overwrite another tab's newer value.
      try {
        window[area].setItem(key, text);
        known = text;
      } catch {
        // The state then lasts as long as the page is open.
      }
    },
    /** Call `take(value)` whenever another tab has saved a new value. */
    follow(take) {
      const check = () => {
        const value = read() === known ? null : this.load();
        if (value !== null) take(value);
      };
      // A tab that was frozen, or in the back/forward cache, has missed the storage events.
      for (const type of ["storage", "pageshow", "focus"]) addEventListener(type, check);
    },
  };
}

export const isIndex = (value, length) => Number.isInteger(value) && value >= 0 && value < length;
