// The puzzle and its rules. Labels, cards and cells are numbers. A card can lie in several *ways*:
// its turns, and then those of its back. A *placement* is a card in one way, and is a number too.
// A *layout* is `{ board, ways }`: the card on each cell or null, and the way of each card.
export class Puzzle {
  /**
   * ids      what is printed on each card
   * looks    the labels that each placement shows, clockwise
   * turns    how many turns a card may be given
   * labels   of each, the labels that it `fits`, and its `name` or its `text`, which is null if blank
   * cells    `{ at, centre, angle, sides, clue }` of each. A side has a `name`, and perhaps the
   *          cell and side `across` it, or the label it `needs`. A clue is a placement, or null
   * border   the label that all outer edges show, or null
   * framed   whether what the outer sides need is printed on a frame
   * corners  of a card whose first edge is on top; a cell's `angle` turns it into place
   * fontSize of the smallest text on the cards, or null if they show pictures
   */
  constructor(data) {
    Object.assign(this, data);
    this.cards = [...this.ids.keys()];
    this.wayCount = this.looks.length / this.ids.length;
    this.hasTexts = this.fontSize !== null;
    this.canTurn = this.turns > 1;
    this.canFlip = this.wayCount > this.turns;
    this.clueCards = this.cells
      .filter(({ clue }) => clue !== null)
      .map(({ clue }) => this.cardOf(clue));
    this.freeCards = this.cards.filter((card) => !this.clueCards.includes(card));
  }

  placement(card, way) {
    return card * this.wayCount + way;
  }

  placements(card) {
    return Array.from({ length: this.wayCount }, (_, way) => this.placement(card, way));
  }

  cardOf(placement) {
    return Math.floor(placement / this.wayCount);
  }

  wayOf(placement) {
    return placement % this.wayCount;
  }

  isFlipped(way) {
    return way >= this.turns;
  }

  look(card, way) {
    return this.looks[this.placement(card, way)];
  }

  /** The layout with the clues, and with these placements on the cells of `order`. */
  layout(placements = [], order = []) {
    const layout = { board: this.cells.map(() => null), ways: this.cards.map(() => 0) };
    this.cells.forEach(({ clue }, cell) => {
      const placement = placements[order.indexOf(cell)] ?? clue;
      if (placement === null) return;
      layout.board[cell] = this.cardOf(placement);
      layout.ways[this.cardOf(placement)] = this.wayOf(placement);
    });
    return layout;
  }

  /** The sides of a cell at which its card does not fit. */
  mismatches({ board, ways }, cell) {
    const shown = (at, side) => this.look(board[at], ways[board[at]])[side];
    const isWrong = ({ across, needs }, side) =>
      across
        ? board[across[0]] !== null && !this.labels[shown(...across)].fits.includes(shown(cell, side))
        : needs !== undefined && needs !== shown(cell, side);
    const { sides } = this.cells[cell];
    return board[cell] === null
      ? []
      : [...sides.keys()].filter((side) => isWrong(sides[side], side));
  }

  hasMismatch(layout) {
    return this.cells.some((_, cell) => this.mismatches(layout, cell).length);
  }

  isSolved(layout) {
    return !layout.board.includes(null) && !this.hasMismatch(layout);
  }
}
