// The keyboard's way round the table: Tab goes between board and tray, and arrows go anywhere.
import { cheapest } from "monkey/page/orders.js";

function middle(element) {
  // By their outlines, triangles of one row are level.
  const outline = element.matches(".place") ? element.querySelector(".ring") : element;
  const { x, y, width, height } = outline.getBoundingClientRect();
  return [x + width / 2, y + height / 2];
}

/** How far `to` lies from `from` in a direction, and how far aside from it. */
function offset(from, to, [right, down]) {
  const [[x0, y0], [x1, y1]] = [middle(from), middle(to)];
  const [x, y] = [x1 - x0, y1 - y0];
  return { ahead: x * right + y * down, aside: Math.abs(x * down - y * right) };
}

function nearest(from, places, direction) {
  return cheapest(places, (place) => {
    const { ahead, aside } = offset(from, place, direction);
    return Math.abs(ahead) + 2 * aside;
  });
}

export class Focus {
  #stops = new Map(); // The one place of each area that Tab reaches.

  constructor({ board, tray }) {
    this.areas = [board, tray];
    for (const area of this.areas) {
      area.addEventListener("focusin", ({ target }) => this.#setStop(area, target));
    }
  }

  /** After drawing: a stop whose card has left the tray passes to one that is still there. */
  update() {
    for (const area of this.areas) {
      const [places, stop] = [this.#places(area), this.#stops.get(area)];
      if (!places.includes(stop) && stop !== document.activeElement) this.#setStop(area, places[0]);
    }
  }

  move(direction) {
    const from = document.activeElement.closest(".place");
    if (!from) return (this.#stops.get(this.areas[1]) ?? this.#stops.get(this.areas[0])).focus();
    const [here, other] = this.areas[0].contains(from) ? this.areas : [...this.areas].reverse();
    const beyond = offset(here, other, direction);
    const onwards = this.#places(here).filter((place) => offset(from, place, direction).ahead > 2);
    const crosses = !onwards.length && beyond.ahead > beyond.aside;
    nearest(from, crosses ? this.#places(other) : onwards, direction)?.focus();
  }

  #places(area) {
    return [...area.querySelectorAll("[data-cell], .filled")];
  }

  #setStop(area, stop) {
    this.#stops.set(area, stop);
    for (const place of area.querySelectorAll(".place")) place.tabIndex = place === stop ? 0 : -1;
  }
}
