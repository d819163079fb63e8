"""Reading lists of moves as people and programs write them.

`extraction`   finds the last list in a text that also holds prose
`lines`        drops comments, and puts each move of JSON or of a table (`tables`) on one line
`grammar`      reads the moves of a line as they are written
`convention`   decides, once for the list, what its numbers mean
`reading`      gives the moves by that convention, and checks a stated count
"""

from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager

from knobel.models.errors import InputError
from knobel.models.hanoi.position import Position, TypedMove

MAX_FILE_BYTES = 200_000_000  # Enough for a million moves in long sentences, even in UTF-16.

Source = Callable[[], AbstractContextManager[str]]


class MoveList(Iterator[TypedMove]):
    """Moves that are read as they are needed. One that cannot be read is an error, never skipped.

    Once they are read, `warnings` says what was doubtful, and `lines` has the first and the last
    line of a list that was extracted.
    """

    def __init__(self, source: Source, *, extract: bool, first_peg: int | None) -> None:
        if first_peg not in (None, 0, 1):
            raise InputError(f"the first peg is {first_peg}; give 0 or 1.")
        self.extract = extract
        self.warnings: list[str] = []
        self.lines: tuple[int, int] | None = None
        self._start: Position | None = None
        self._poll: Callable[[], None] = lambda: None
        self._moves = self._read(source, first_peg)

    def __iter__(self) -> Iterator[TypedMove]:
        return self._moves

    def __next__(self) -> TypedMove:
        return next(self._moves)

    def prepare(self, start: Position, poll: Callable[[], None] = lambda: None) -> None:
        """Say where the moves start, which can settle how pegs count. `poll` is called often."""
        self._start, self._poll = start, poll

    def _read(self, source: Source, first_peg: int | None) -> Iterator[TypedMove]:
        # Compiling the grammar would slow the start of commands that read no moves.
        from knobel.models.hanoi.move_lists import extraction, lines, reading

        warn = self.warnings.append
        with source() as text:
            texts = lines.split_lines(text)
            chosen: Iterable[lines.Line] = enumerate(texts, 1)
            if self.extract:
                chosen = found = extraction.last_list(texts, warn, self._poll)
                self.lines = found[0][0], found[-1][0]
            plain = lines.plain(lines.content(chosen, self._poll), warn)
            yield from reading.moves_in(plain, self._start, first_peg, warn)
