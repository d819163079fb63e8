"""Help for someone with real cards on the table: checks, hints and diagnoses."""

from threading import Event

from knobel.engine.deadline import Deadline
from knobel.engine.monkey.coaching import diagnosis, hints, mistakes
from knobel.engine.monkey.coaching.diagnosis import Diagnosis
from knobel.engine.monkey.coaching.hints import Hint, Verdict
from knobel.engine.monkey.results import OnProgress
from knobel.models.monkey.layout import Layout
from knobel.models.monkey.layout_text import parse_layout
from knobel.models.monkey.lost import ShortSet
from knobel.models.monkey.puzzle import Puzzle


def verify(
    puzzle: Puzzle,
    layout: Layout | str,
    *,
    time_limit: float | None = None,
    cancel: Event | None = None,
) -> Verdict:
    """Check a whole or partial layout, and find out whether it can be finished.

    >>> from knobel import monkey
    >>> verdict = monkey.verify(monkey.builtin(), "0:0 1:0 . . / . . . . / . . . . / . . . .")
    >>> verdict.valid, str(verdict.mismatches[0].side)
    (False, 'right')
    """
    return hints.verify(puzzle, _as_layout(puzzle, layout), Deadline(time_limit, cancel))


def hint(
    puzzle: Puzzle,
    layout: Layout | str = "",
    *,
    time_limit: float | None = None,
    cancel: Event | None = None,
) -> Hint:
    """One next card that leads to a solution; at a dead end, the fewest cards to take back.

    >>> from knobel import monkey
    >>> monkey.hint(monkey.builtin()).cell
    Cell(row=1, col=1)
    """
    return hints.hint(puzzle, _as_layout(puzzle, layout), Deadline(time_limit, cancel))


def diagnose(
    puzzle: Puzzle | ShortSet,
    *,
    order: str = "NESW",
    time_limit: float | None = None,
    cancel: Event | None = None,
    on_progress: OnProgress | None = None,
) -> Diagnosis:
    """Explain why there is no solution. `order` is the one in which the sides were read.

    >>> from knobel import monkey
    >>> found = monkey.diagnose(monkey.parse("a+ a+ a+ a+\\nb+ b+ b+ b+", size="1x2"))
    >>> found.solvable, len(found.mismatches), len(found.repairs)
    (False, 1, 8)

    If the search for a solution may not end, it first looks for a close layout as `closest` does.
    Then it tells `on_progress` how long the search may take.

    For a set that has lost a card, it finds the gaps, and reports them to `on_progress`.

    >>> cards = monkey.parse("a+ b+ c+ d+").cards
    >>> short_set = monkey.ShortSet.on(monkey.Board.rectangle(1, 2), cards, rotate=False)
    >>> for gap in monkey.diagnose(short_set).missing:
    ...     print(gap.layout, "needs", *gap.needs)
    . 1:0 needs None d- None None
    1:0 . needs None None None b-
    """
    deadline = Deadline(time_limit, cancel)
    if isinstance(puzzle, ShortSet):
        return diagnosis.diagnose_lost_card(puzzle, deadline, on_progress)
    return diagnosis.diagnose(puzzle, deadline, order, on_progress)


def solvable_orders(
    puzzle: Puzzle,
    *,
    order: str = "NESW",
    time_limit: float | None = None,
    cancel: Event | None = None,
) -> tuple[str, ...]:
    """Other orders of the sides that would solve the cards: the quickest part of `diagnose`.

    >>> from knobel import monkey
    >>> monkey.solvable_orders(monkey.read(order="NSWE").puzzle, order="NSWE")[0]
    'NESW'
    """
    return tuple(mistakes.solvable_orders(puzzle, Deadline(time_limit, cancel), order))


def _as_layout(puzzle: Puzzle, layout: Layout | str) -> Layout:
    return parse_layout(puzzle, layout) if isinstance(layout, str) else layout
