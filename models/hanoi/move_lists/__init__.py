"""Reads lists of moves as people and programs write them. The stages, in order:

`extraction`   finds the list in a text that also holds prose, if that is asked for
`lines`        drops comments, and puts each move of JSON or of a table (`tables`) on one line
`splitting`    separates a leading count, and cuts long rows of numbers into moves
`grammar`      parses the moves of a line, without interpreting their numbers
`candidates`   lists what the numbers could mean; each possibility is a `convention`
`choosing`     picks the convention under which the first moves are legal
`reading`      applies that convention to the whole list
"""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager

from knobel.models.errors import InputError
from knobel.models.hanoi.move_lists.context import Context
from knobel.models.hanoi.position import Position, TypedMove

MAX_FILE_BYTES = 200_000_000  # Enough for a million moves in long sentences, even in UTF-16.

# Opens the text when the first move is needed. Its context may add a file name to errors.
Source = Callable[[], AbstractContextManager[str]]


class MoveList(Iterator[TypedMove]):
    """Moves that are read as they are needed. One that cannot be read is an error, never skipped.

    Once they are read, `conventions` says how the list was understood, `warnings` says what was
    doubtful, and `lines` has the first and the last line of a list that was extracted.
    If `strict` is set, a doubt raises InputError.
    """

    def __init__(
        self, source: Source, *, extract: bool, first_peg: int | None, strict: bool = False
    ) -> None:
        if first_peg not in (None, 0, 1):
            raise InputError(f"the first peg is {first_peg}; give 0 or 1.")
        self.extract = extract
        self.strict = strict
        self._context = Context(first_peg=first_peg)
        self.warnings = self._context.warnings
        self.conventions = self._context.conventions
        self.lines: tuple[int, int] | None = None
        self._moves = self._read(source)

    def __iter__(self) -> Iterator[TypedMove]:
        return self._moves

    def __next__(self) -> TypedMove:
        return next(self._moves)

    def prepare(
        self,
        start: Position,
        poll: Callable[[], None] = lambda: None,
        *,
        goal: Position | None = None,
    ) -> None:
        """Give the puzzle before reading, so that the convention can be chosen by what is legal.

        `poll` is called often, and may raise to stop the reading.
        """
        self._context.start = start
        self._context.goal = goal
        self._context.poll = poll

    def _read(self, source: Source) -> Iterator[TypedMove]:
        # Compiling the grammar would slow the start of commands that read no moves.
        from knobel.models.hanoi.move_lists import extraction, lines, reading

        with source() as text:
            numbered: Iterable[lines.Line] = enumerate(lines.split_lines(text), 1)
            if self.extract:
                numbered = found = extraction.last_list(text, self._context)
                self.lines = found[0][0], found[-1][0]
            moves = reading.moves_in(numbered, self._context)
            if self.strict and self.warnings:
                deque(moves, maxlen=0)  # Hand out no move, but read on to collect all warnings.
            yield from moves
            if self.strict and self.warnings:
                doubts = " ".join(self.warnings)
                raise InputError(f"this move list is doubtful, so --strict refuses it. {doubts}")
