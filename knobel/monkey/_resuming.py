"""Continuing a run of `closest`: the layout that it starts from, and the file that it saves to."""

import os
from pathlib import Path

from knobel.engine.monkey.large.results import Closest
from knobel.models.errors import InputError
from knobel.models.files import PathLike, check_writable, read_text, write_file
from knobel.models.monkey.command_output import stated_matches
from knobel.models.monkey.layout import Layout, broken_clues, mismatches
from knobel.models.monkey.layout_text import puzzle_for_layout
from knobel.models.monkey.puzzle import Cell, Puzzle
from knobel.monkey._files import parse_layout


def starting_layout(puzzle: Puzzle, start: Layout | str) -> Layout:
    """The layout, turned to lie like the puzzle's board. One that breaks a clue is refused.

    >>> from knobel import monkey
    >>> starting_layout(monkey.parse("a a a a\\nb b b b", size="1x2"), "1:0 / 2:0")
    <Layout 2:1 1:1>
    >>> starting_layout(monkey.parse("a a a a\\n" * 4), "1:0 2:0 / 3:0 4:0")
    <Layout 1:0 2:0 / 3:0 4:0>
    """
    layout = parse_layout(puzzle, start) if isinstance(start, str) else start
    if puzzle_for_layout(puzzle, layout) is not puzzle:
        layout = layout.turned()
    if broken := broken_clues(puzzle, layout):
        raise InputError(_describe_broken_clue(puzzle, layout, broken[0]))
    return layout


def _describe_broken_clue(puzzle: Puzzle, layout: Layout, cell: Cell) -> str:
    def name(cell: Cell) -> str:
        return f"row {cell.row + 1}, {'cell' if puzzle.outline else 'column'} {cell.col + 1}"

    laid = layout.placed[cell]
    if clue := dict(puzzle.clues).get(cell):
        rule = f"the clue there is {clue}"
    else:
        clue_cell = next(at for at, clue in puzzle.clues if clue.card.id == laid.card.id)
        rule = f"a clue puts that card at {name(clue_cell)}"
    return (
        f"the starting layout has {laid} at {name(cell)}, but {rule}; "
        "correct the layout, or check that it is for this puzzle."
    )


class SaveFile:
    """A file that holds the best layout of one puzzle, as layout text under a comment.

    It is read again before each write, because another run may be saving to it as well. Neither a
    better layout nor anything that is not a layout of this puzzle is ever replaced.
    """

    def __init__(self, puzzle: Puzzle, path: PathLike) -> None:
        if os.fspath(path) in ("", "-"):
            raise InputError("saving needs a file that can be read again; give a file name.")
        check_writable(path, force=True)
        self._puzzle = puzzle
        self._path = path
        self._matches_saved = -1
        self.error: str | None = None  # Why the latest layout could not be saved.

    def load(self) -> Layout | None:
        """The saved layout, or None if the file is absent or empty."""
        if not Path(self._path).exists():
            return None
        try:
            text = read_text(self._path)
            return self._parse(text) if text.strip() else None
        except InputError as error:
            problem = f"cannot resume from this file, so it is left as it is: {error.problem}"
            raise InputError(problem, line=error.line, source=os.fspath(self._path)) from None

    def update(self, found: Closest) -> None:
        """Save the layout if it beats the file's. A failure is kept in `error`, and not raised."""
        if found.layout is None or found.matched is None or found.matched <= self._matches_saved:
            return
        try:
            saved = self.load()
            if saved is None or self._rank(found.layout) > self._rank(saved):
                comment = f"# {found.matched} of {found.seams} seams match."
                write_file(self._path, f"{comment}\n{found.layout}\n", force=True)
        except InputError as error:
            self.error = str(error)
        else:
            self.error = None
            self._matches_saved = found.matched

    def _parse(self, text: str) -> Layout:
        """Read the layout, and refuse it if it seems to be another puzzle's.

        Most puzzles number their cards alike, so parsing alone would not show that.
        """
        puzzle = self._puzzle
        layout = starting_layout(puzzle, text)
        if not layout.placed:
            raise InputError("it holds no layout; choose another name.")
        remedy = "choose another name, and use --from to start from this file all the same."
        if any(puzzle.is_outer(cell, side) for cell, side in mismatches(puzzle, layout)):
            outside = "border" if puzzle.border else "frame"
            raise InputError(f"its layout breaks this puzzle's {outside}; {remedy}")
        stated, actual = stated_matches(text), self._matches(layout)
        if stated is not None and actual < stated:
            raise InputError(
                f"it was saved with {stated} matching seams and has {actual} with these cards, "
                f"so it belongs to another puzzle; {remedy}"
            )
        return layout

    def _rank(self, layout: Layout) -> tuple[int, int]:
        return self._matches(layout), len(layout.placed)

    def _matches(self, layout: Layout) -> int:
        """The number of matching seams of a layout that keeps the border or frame."""
        placed = layout.placed
        seams = self._puzzle.board.seams
        closed = sum(one in placed and other in placed for (one, _), (other, _) in seams)
        return closed - len(list(mismatches(self._puzzle, layout)))
