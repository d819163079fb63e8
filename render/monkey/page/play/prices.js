// What it costs to get from a layout to a solution. One take-back outweighs any number of turns.
export class Prices {
  constructor(puzzle, { board, ways }) {
    const looks = puzzle.looks.map(String); // Not cards, so that a twin serves as well.
    this.turn = 1;
    this.takeBack = board.length + 1;
    this.filled = [...board.keys()].filter((cell) => board[cell] !== null);
    /** For each cell, the price of each placement there. */
    this.table = board.map((card) => {
      if (card === null) return looks.map(() => 0);
      const laid = looks[puzzle.placement(card, ways[card])];
      const turned = new Set(puzzle.placements(card).map((placement) => looks[placement]));
      return looks.map((look) =>
        look === laid ? 0 : turned.has(look) ? this.turn : this.takeBack,
      );
    });
  }

  of(solution) {
    return solution.reduce((sum, placement, cell) => sum + this.table[cell][placement], 0);
  }

  /** The cells whose cards a solution turns, or takes back. */
  cells(solution, price) {
    return this.filled.filter((cell) => this.table[cell][solution[cell]] === price);
  }
}
