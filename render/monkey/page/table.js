// The board and the tray. Each cell, and each card's home in the tray, is a *place* that stays put.
import { fit } from "monkey/page/fit.js";
import { FRAME_WIDTH, backdrop, bounds, cardPicture, emptyPicture } from "monkey/page/pictures.js";
import { html } from "page/dom.js";
import { animate } from "page/motion.js";

function withVariables(element, variables) {
  for (const [name, value] of Object.entries(variables))
    element.style.setProperty(`--${name}`, value);
  return element;
}

const sized = (element, { width, height }) => withVariables(element, { width, height });

export class Table {
  #shown = new Map(); // What each place shows.
  #last = []; // Each card's place and way when it was last drawn.

  /** Fills `parent`. The places are elements of this `tag`; for `limits`, see `fit`. */
  constructor(parent, puzzle, trayCards, tag, limits) {
    const looseAngle = puzzle.cells[0].angle;
    const board = bounds(puzzle, puzzle.cells, puzzle.framed ? FRAME_WIDTH : 5);
    const card = bounds(puzzle, [{ centre: [0, 0], angle: looseAngle }], 5);
    const place = (data, [x, y], box) =>
      withVariables(html(tag, { class: "place", ...data }), { x: x - box.left, y: y - box.top });

    this.puzzle = puzzle;
    this.looseAngle = looseAngle;
    this.cells = puzzle.cells.map(({ centre }, cell) =>
      place({ "data-cell": cell }, centre, board),
    );
    this.homes = new Map(trayCards.map((one) => [one, place({ "data-home": one }, [0, 0], card)]));
    const slots = [...this.homes.values()].map((home) =>
      sized(html("div", { class: "box" }, home), card),
    );
    const cells = sized(
      html("div", { class: "box" }, backdrop(puzzle, board), ...this.cells),
      board,
    );
    this.board = html("div", { id: "board", role: "group", "data-label": "board" }, cells);
    this.tray = html("div", { id: "tray", role: "group", "data-label": "tray" }, ...slots);

    const table = html("div", { class: "table" }, this.board, this.tray);
    parent.replaceChildren(table);
    const resize = () => this.#resize(table, { board, card, count: trayCards.length }, limits);
    new ResizeObserver(resize).observe(table);
  }

  placeOf({ board }, card) {
    return this.cells[board.indexOf(card)] ?? this.homes.get(card);
  }

  /** `mismatches(cell)` gives the sides to mark. With `motion`, cards glide and turn. */
  draw(layout, mismatches, motion) {
    this.cells.forEach((place, cell) => {
      this.#show(place, layout, layout.board[cell], this.puzzle.cells[cell], mismatches(cell));
    });
    for (const [card, home] of this.homes) {
      this.#show(
        home,
        layout,
        layout.board.includes(card) ? null : card,
        { angle: this.looseAngle },
        [],
      );
    }
    const now = layout.ways.map((way, card) => ({ place: this.placeOf(layout, card), way }));
    if (motion) this.#last.forEach((before, card) => this.#move(before, now[card]));
    this.#last = now;
  }

  #show(place, { ways }, card, { angle, sides }, mismatches) {
    const key = `${card} ${ways[card]} ${mismatches}`;
    if (this.#shown.get(place) === key) return;
    this.#shown.set(place, key);
    place.classList.toggle("filled", card !== null);
    place.classList.toggle("clue", this.puzzle.clueCards.includes(card));
    place.replaceChildren(
      card === null
        ? emptyPicture(this.puzzle, angle, sides)
        : cardPicture(this.puzzle, card, ways[card], angle, mismatches),
    );
  }

  #move(before, { place, way }) {
    const { puzzle } = this;
    const face = place.querySelector(".face");
    if (before.place !== place) {
      const [from, to] = [before.place, place].map((one) => one.getBoundingClientRect());
      const translate = `${from.x - to.x}px ${from.y - to.y}px`;
      animate(place, { translate: [translate, "0 0"], zIndex: [4, 4] });
    } else if (puzzle.isFlipped(before.way) !== puzzle.isFlipped(way)) {
      animate(face, { scale: ["-1 1", "1 1"] });
    } else if (before.way !== way) {
      const turns = (way - before.way + puzzle.turns) % puzzle.turns;
      animate(face, { rotate: [`${-turns / puzzle.turns}turn`, "0turn"] }, 160);
    }
  }

  #resize(table, sizes, limits) {
    if (!table.isConnected) return;
    const { clientWidth: width, clientHeight: height } = table;
    const gap = Math.round(0.022 * Math.max(width, height));
    const { axis, board, tray } = fit({ width, height, gap }, sizes, limits);
    table.dataset.axis = axis;
    withVariables(table, { gap: `${gap}px` });
    withVariables(this.board, { unit: `${board.unit}px`, length: `${board.length}px` });
    withVariables(this.tray, { unit: `${tray.unit}px`, columns: tray.columns });
    this.board.classList.toggle("scrolls", board.scrolls);
    this.tray.classList.toggle("scrolls", tray.scrolls);
  }
}
