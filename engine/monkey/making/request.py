"""The generator's options, and the choice of the number of pictures.

With too few pictures, random cards have many solutions and a unique puzzle is never drawn. Both
the number of solutions and the work to find them are estimated by their expected values for
random cards, so that a hopeless request is refused at once.
"""

from dataclasses import dataclass

from knobel.engine.monkey.making.difficulty import MAX_GRADED_WORK, Difficulty, expected_layouts
from knobel.models.errors import InputError
from knobel.models.monkey.puzzle import Board, Cell
from knobel.models.words import listed, plural

# If random cards have more solutions than this, the generator will not find a unique puzzle.
_MAX_EXPECTED_SOLUTIONS = 200
_MAX_PROOF_WORK = 1e11  # In nodes of the search for a second solution.
# The default number of pictures keeps the expected solutions and duplicate cards within these,
# so that few sets of cards are rejected.
_DEFAULT_MAX_SOLUTIONS = 5
_DEFAULT_MAX_DUPLICATES = 5
# A chain is a board with as few seams as a single row. Longer chains than this get extra pictures.
_LONG_CHAIN = 23
# Longer chains than this are refused, unless they have nearly one picture for each card.
_TOO_LONG_CHAIN = 25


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
        """Return a cell where a card fits either face up, as one axis crosses all its seams."""
        board = self.board
        for cell in board.cells:
            seams = [side for side in board.sides(cell) if board.across(cell, side)]
            axes = {2 * side % board.edges for side in seams}  # Opposite sides share an axis.
            if len(axes) == 1:
                return cell
        return None

    @property
    def title(self) -> str:
        """A description such as `3x3`, or `triangle of 9 triangles with a frame`."""
        board = self.board
        title = plural(len(board.cells), board.shape(board.cells[0]).name)
        if board.is_rectangle:
            title = f"{len(board.rows)}x{len(board.rows[0])}"
        elif board.name:
            title = f"{board.name} of {title}"
        rules = {"a frame": self.frame, plural(self.clues, "clue"): self.clues, "flips": self.flip}
        chosen = [rule for rule, wanted in rules.items() if wanted]
        return f"{title} with {listed(chosen)}" if chosen else title

    def choose_picture_count(self, pictures: int | None) -> int:
        """Check the number of pictures that was asked for, or choose one if it is None."""
        maximum = len(self.board.seams) + len(self.board.outer)
        default = self._default_picture_count(maximum)
        if pictures is None:
            return default
        if not 1 <= pictures <= maximum:
            raise InputError(f"{self.title} has room for 1 to {maximum} pictures; try {default}.")
        solutions, work = self._expected_solutions_and_work(pictures)
        chain = self._chain_length
        too_few_for_chain = chain > _TOO_LONG_CHAIN and pictures < 0.9 * chain
        if solutions > _MAX_EXPECTED_SOLUTIONS or too_few_for_chain:
            problem = "always has many solutions"
        elif self.difficulty and work > MAX_GRADED_WORK:
            problem = "would take too long to grade"
        elif work > _MAX_PROOF_WORK:
            problem = "would take too long to check for a second solution"
        else:
            return pictures
        request = f"{self.title} with {plural(pictures, 'picture')}"
        raise InputError(f"{request} {problem}; try {default} pictures.")

    def _default_picture_count(self, maximum: int) -> int:
        """Return the fewest pictures with which a unique puzzle is found quickly."""
        minimum = 4
        chain = self._chain_length
        if chain > _LONG_CHAIN:
            # The pairs of seams that could show the same picture grow with the length squared.
            minimum = min(chain**2 // 24, 2 * chain)
        for pictures in range(minimum, maximum):
            solutions, work = self._expected_solutions_and_work(pictures)
            duplicates = self._expected_duplicate_cards(pictures)
            is_gradable = work <= MAX_GRADED_WORK / 4  # With a margin, as `work` is only a mean.
            few_rejected = (
                solutions <= _DEFAULT_MAX_SOLUTIONS and duplicates <= _DEFAULT_MAX_DUPLICATES
            )
            if is_gradable and few_rejected:
                return pictures
        return maximum

    def _expected_solutions_and_work(self, pictures: int) -> tuple[float, float]:
        """Return the expected distinct solutions of random cards, and the nodes to find them."""
        placements = self._placements_per_card
        layouts = expected_layouts(self.board, 2 * pictures, placements, framed=self.frame)
        symmetries = 1 if self.frame else placements
        return layouts[-1] / symmetries, sum(layouts)

    def _expected_duplicate_cards(self, pictures: int) -> float:
        """Estimate how many random cards equal another card, or their own back."""
        cards = len(self.board.cells)
        edges = self.board.edges
        labels = 2.0 * pictures
        pairs_of_cards = cards**2 / 2
        duplicates = pairs_of_cards * self._placements_per_card * labels**-edges
        if self.flip:
            # A card equals its back if, across some axis, the mirrored edges have equal labels.
            mirrored_pairs = (edges - 1) // 2
            duplicates += cards * edges * labels**-mirrored_pairs
        return duplicates

    @property
    def _placements_per_card(self) -> int:
        return self.board.edges * (2 if self.flip else 1)

    @property
    def _chain_length(self) -> int:
        """The number of cells if the board is a chain, and otherwise 0.

        Where two seams of a chain show the same picture, the cards between them can often be laid
        the other way round. So a chain has far more solutions than the estimate says.
        """
        cells = len(self.board.cells)
        is_chain = len(self.board.seams) <= cells and not self.frame
        return cells if is_chain else 0
