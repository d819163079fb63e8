// What a page keeps through a reload. Each puzzle has its own entries.
import { pageKey } from "page/data.js";

/**
 * One stored value. `load` gives null unless there is one of this `version` that `isValid`.
 * A page works on where the browser has no storage, or no room in it.
 */
export function stored(name, version, isValid, area = "localStorage") {
  const key = `knobel:${pageKey}:${name}`;
  return {
    load() {
      try {
        const entry = JSON.parse(window[area].getItem(key));
        return entry.version === version && isValid(entry.value) ? entry.value : null;
      } catch {
        return null;
      }
    },
    save(value) {
      try {
        window[area].setItem(key, JSON.stringify({ version, value }));
      } catch {
        // The state then lasts as long as the page is open.
      }
    },
  };
}

export const isIndex = (value, length) => Number.isInteger(value) && value >= 0 && value < length;
