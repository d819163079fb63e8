"""What the generator is asked for, and whether that can be had in good time."""

from dataclasses import dataclass

from knobel.engine.monkey.making.difficulty import MAX_GRADED_WORK, Difficulty, expected_layouts
from knobel.models.errors import InputError
from knobel.models.monkey.puzzle import Board, Cell
from knobel.models.words import listed, plural

_MAX_EXPECTED_SOLUTIONS = 200  # Expected of random cards; with more, a unique one is out of reach.
_MAX_PROOF_WORK = 1e11
# A chain of more cards than this gets more pictures, and one of still more is refused without.
_LONG_CHAIN, _TOO_LONG_CHAIN = 23, 25


@dataclass(frozen=True)
class GenerateRequest:
    board: Board
    difficulty: Difficulty | None = None
    frame: bool = False
    clues: int = 0
    flip: bool = False

    def __post_init__(self) -> None:
        if not 0 <= self.clues < len(self.board.cells):
            most = len(self.board.cells) - 1
            raise InputError(f"this board has room for 0 to {most} clues, not {self.clues:,}.")
        if self.difficulty and (self.clues or self.frame):
            raise InputError("a puzzle with a frame or clues has no difficulty; ask for none.")
        if self.flip and not self.frame and (cell := self._reversible_cell()):
            raise InputError(
                f"a card at row {cell.row + 1}, cell {cell.col + 1} fits with either face up, so "
                "no puzzle would have one solution; add a frame, or do without flipping."
            )

    def _reversible_cell(self) -> Cell | None:
        """A cell whose seams all lie on one mirror line."""
        board = self.board
        for cell in board.cells:
            seams = [side for side in board.sides(cell) if board.across(cell, side)]
            if len({2 * side % board.edges for side in seams}) == 1:
                return cell
        return None

    @property
    def title(self) -> str:
        """Such as `3x3`, or `triangle of 9 triangles with a frame`."""
        board = self.board
        title = plural(len(board.cells), board.shape(board.cells[0]).name)
        if board.is_rectangle:
            title = f"{len(board.rows)}x{len(board.rows[0])}"
        elif board.name:
            title = f"{board.name} of {title}"
        rules = {"a frame": self.frame, plural(self.clues, "clue"): self.clues, "flips": self.flip}
        if chosen := [rule for rule, wanted in rules.items() if wanted]:
            title += f" with {listed(chosen)}"
        return title

    def choose_picture_count(self, pictures: int | None) -> int:
        """The number asked for, if it will do; by default the fewest that are quick."""
        most = len(self.board.seams) + len(self.board.outer)
        usual = self._default_picture_count(most)
        if pictures is None:
            return usual
        if not 1 <= pictures <= most:
            raise InputError(f"{self.title} has room for 1 to {most} pictures; try {usual}.")
        solutions, work = self._expected_solutions_and_work(pictures)
        too_loose = self._chain_length > _TOO_LONG_CHAIN and pictures < 0.9 * self._chain_length
        if solutions > _MAX_EXPECTED_SOLUTIONS or too_loose:
            problem = "has many solutions whatever the cards"
        elif work > (MAX_GRADED_WORK if self.difficulty else _MAX_PROOF_WORK):
            problem = f"would take too long to {'grade' if self.difficulty else 'prove unique'}"
        else:
            return pictures
        request = f"{self.title} with {plural(pictures, 'picture')}"
        raise InputError(f"{request} {problem}; try {usual} pictures.")

    def _default_picture_count(self, most: int) -> int:
        chain = self._chain_length if self._chain_length > _LONG_CHAIN else 0
        for pictures in range(max(4, min(chain**2 // 24, 2 * chain)), most):
            solutions, work = self._expected_solutions_and_work(pictures)
            if (
                solutions <= 5
                and work <= MAX_GRADED_WORK / 4
                and self._expected_duplicate_cards(pictures) <= 5
            ):
                return pictures
        return most

    def _expected_solutions_and_work(self, pictures: int) -> tuple[float, float]:
        """The distinct solutions that random cards have by chance, and the work to find them."""
        layouts = expected_layouts(
            self.board, 2 * pictures, self._placements_per_card, framed=self.frame
        )
        return layouts[-1] / (1 if self.frame else self._placements_per_card), sum(layouts)

    def _expected_duplicate_cards(self, pictures: int) -> float:
        """About how many random cards have a twin, or look the same when flipped."""
        cards, edges, labels = len(self.board.cells), self.board.edges, 2.0 * pictures
        twins = cards**2 / 2 * self._placements_per_card * labels**-edges
        return float(twins + self.flip * cards * edges * labels ** -((edges - 1) // 2))

    @property
    def _placements_per_card(self) -> int:
        return self.board.edges * (2 if self.flip else 1)

    @property
    def _chain_length(self) -> int:
        """The number of cells if they hang together as loosely as a single row, and otherwise 0.

        Where two seams of a chain show one picture, what lies between them can often be laid
        another way. So it has far more solutions than chance says.
        """
        cells = len(self.board.cells)
        return cells if len(self.board.seams) <= cells and not self.frame else 0
