// @ts-check
// Draws a layout on a board of any shape. Both the app and the saved photo page use it.
import { svg } from "page/dom.js";
import { say } from "page/words.js";
import { edgeMark, onSide, outline, range, sideLength, turned } from "monkey/solution/drawing.js";
import "monkey/solution/words.js";

/**
 * Cells, cards and halves (labels) are numbers. Lengths are in card sides.
 * @typedef {{ card: number, turns: number, flipped: boolean }} Placement
 * @typedef {[cell: number, side: number]} CellSide
 *
 * @typedef {object} Board
 * @property {number[]} extent The width and the height.
 * @property {{ at: number[], corners: number[][] }[]} cells
 * @property {[cell: number, side: number, half: number][]} [frame]
 *
 * @typedef {object} Layout
 * @property {(Placement | null)[]} placed For each cell. Null is the gap of a lost card.
 * @property {CellSide[]} [mismatches]
 * @property {(number | null)[]} [needs] What each side of the gap must show; null for anything.
 *
 * @typedef {object} Faces How the user's cards look. `angle` lets text stay upright.
 * @property {(card: number, angle: number, flipped: boolean) => Element} face
 * @property {(half: number, angle: number) => Element} [halfShape] Needed for gaps and frames.
 * @property {() => boolean} [hasTexts] Texts need larger cards and smaller numbers than pictures.
 * @property {(edge: [card: number, side: number]) => boolean} [isUnsure]
 */

const MARGIN = 4;
const FRAME_WIDTH = 22;
const SMALLEST_CARD_PIXELS = 46; // A larger board scrolls.
const SMALLEST_TEXT_CARD_PIXELS = 56;

export class BoardView {
  /**
   * @param {Board} board
   * @param {{ id: string }[]} cards
   */
  constructor(board, cards) {
    this.board = board;
    this.cards = cards;
    this.sides = board.cells[0].corners.length;
  }

  /** @param {number} cell */
  corners(cell) {
    return this.board.cells[cell].corners.map((point) => this.#scaled(point));
  }

  /** @param {number} cell */
  centre(cell) {
    const corners = this.corners(cell);
    return [0, 1].map((axis) => corners.reduce((sum, corner) => sum + corner[axis], 0) / this.sides);
  }

  /**
   * The sentence that tells where a card goes.
   * @param {Placement} placement
   * @param {number} cell
   */
  instruction(placement, cell) {
    const [row, column] = this.board.cells[cell].at;
    const { id } = this.cards[placement.card];
    return say("placement", id, row + 1, column + 1, this.#toldTurn(placement), placement.flipped);
  }

  /**
   * @param {Faces} faces
   * @param {Layout} layout
   * @param {object} [options]
   * @param {number[]} [options.shown] Only the cards on these cells are drawn.
   * @param {number} [options.latest] The cell to highlight.
   * @param {Element[]} [options.controls] Drawn over the cards.
   */
  draw(faces, layout, { shown = [...layout.placed.keys()], latest, controls = [] } = {}) {
    const { placed, mismatches = [], needs = [] } = layout;
    const cells = [];
    const badges = [];
    for (const [cell, placement] of placed.entries()) {
      if (!placement) {
        cells.push(this.#gap(faces, needs, cell));
      } else if (shown.includes(cell)) {
        cells.push(this.#card(faces, placement, cell));
        badges.push(this.#badge(placement, cell));
      } else {
        cells.push(this.#onCell(cell, outline(this.sides, "vacant")));
      }
    }
    const marks = mismatches.map(([cell, side]) =>
      this.#onCell(cell, onSide(side, this.sides, edgeMark("mismatch", this.sides))),
    );
    if (latest !== undefined) marks.push(this.#onCell(latest, outline(this.sides, "latest")));

    const margin = MARGIN + (this.board.frame?.length ? FRAME_WIDTH : 0);
    const [width, height] = this.#scaled(this.board.extent).map((length) => length + 2 * margin);
    const cardPixels = faces.hasTexts?.() ? SMALLEST_TEXT_CARD_PIXELS : SMALLEST_CARD_PIXELS;
    const attributes = {
      id: "board",
      class: faces.hasTexts?.() ? "with-texts" : null,
      viewBox: `${-margin} ${-margin} ${width} ${height}`,
      style: `--ratio: ${width / height}; min-width: ${(cardPixels * width) / 100}px`,
    };
    return svg("svg", attributes, ...this.#frame(faces), ...cells, ...marks, ...controls, ...badges);
  }

  /** @param {number[]} point */
  #scaled(point) {
    return point.map((value) => value * sideLength(this.sides));
  }

  /** @param {number} turns */
  #degrees(turns) {
    return (360 * turns) / this.sides;
  }

  /**
   * A triangle may have been written pointing up or down, so no angle is given for it.
   * @param {Placement} placement
   */
  #toldTurn({ turns }) {
    return this.sides === 3 ? null : this.#degrees(turns);
  }

  /**
   * The direction of the cell's first side, in degrees.
   * @param {number} cell
   */
  #heading(cell) {
    const [[x1, y1], [x2, y2]] = this.corners(cell);
    return (Math.atan2(y2 - y1, x2 - x1) * 180) / Math.PI;
  }

  /**
   * @param {number} cell
   * @param {...(Element | string)} children
   */
  #onCell(cell, ...children) {
    const transform = `translate(${this.centre(cell)})`;
    return svg("g", { transform }, turned(this.#heading(cell), ...children));
  }

  /**
   * @param {Faces} faces
   * @param {Placement} placement
   * @param {number} cell
   */
  #card(faces, { card, turns, flipped }, cell) {
    const angle = this.#degrees(turns);
    const face = faces.face(card, this.#heading(cell) + angle, flipped);
    const unsureSides = range(this.sides).filter((side) => faces.isUnsure?.([card, side]));
    const dots = unsureSides.map((side) =>
      onSide(side, this.sides, svg("circle", { class: "unsure", cx: 30, cy: -44, r: 4.5 })),
    );
    return this.#onCell(cell, turned(angle, face, ...dots), outline(this.sides, "rim"));
  }

  /**
   * The card's number, and how to turn it.
   * @param {Placement} placement
   * @param {number} cell
   */
  #badge(placement, cell) {
    const { id } = this.cards[placement.card];
    const degrees = this.#toldTurn(placement);
    const turn = [degrees && `↻${degrees}°`, placement.flipped && "⇄"].filter(Boolean).join(" ");
    const attributes = {
      class: "badge",
      transform: `translate(${this.centre(cell)})`,
      role: "img",
      "aria-label": this.instruction(placement, cell),
    };
    return svg(
      "g",
      attributes,
      svg("circle", { r: turn ? 17 : 12 }),
      svg("text", { y: turn ? -5 : 0, "font-size": Math.min(15, 42 / id.length) }, id),
      svg("text", { y: 7.5, "font-size": placement.flipped ? 7 : 9 }, turn),
    );
  }

  /**
   * The place of a lost card, with the halves that it must have shown.
   * @param {Faces} faces
   * @param {(number | null)[]} needs
   * @param {number} cell
   */
  #gap(faces, needs, cell) {
    const heading = this.#heading(cell);
    const halves = needs.flatMap((half, side) => {
      if (half === null) return [];
      return [onSide(side, this.sides, faces.halfShape?.(half, heading + this.#degrees(side)))];
    });
    const mark = svg("text", { class: "number", transform: `rotate(${-heading})` }, "?");
    return this.#onCell(cell, outline(this.sides, "gap"), ...halves, mark);
  }

  /**
   * A band around the board, and on it the half that faces each outer edge.
   * @param {Faces} faces
   */
  #frame(faces) {
    const bands = [];
    const halves = [];
    for (const [cell, side, half] of this.board.frame ?? []) {
      const corners = this.corners(cell);
      const d = `M${corners[side]} ${corners[(side + 1) % this.sides]}`;
      bands.push(svg("path", { class: "frame", d, "stroke-width": 2 * FRAME_WIDTH }));
      const shape = faces.halfShape?.(half, this.#heading(cell) + this.#degrees(side) + 180);
      const outside = svg("g", { class: "frame-half", transform: "translate(0,-100) rotate(180)" }, shape);
      halves.push(this.#onCell(cell, onSide(side, this.sides, outside)));
    }
    return [...bands, ...halves];
  }
}
