"""The gaps that a set of cards can leave where one is lost."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import replace

from ortools.sat.python.cp_model import LinearExprT

from knobel.engine.deadline import Deadline
from knobel.engine.monkey.cpsat.model import PuzzleModel
from knobel.engine.monkey.cpsat.running import Run
from knobel.engine.monkey.cpsat.symmetry import confine_one_card
from knobel.engine.monkey.cpsat.tuning import decide_card, decide_seams, enumerating_solver
from knobel.models.monkey.layout import Layout
from knobel.models.monkey.lost import Gap, Needs, ShortSet
from knobel.models.monkey.puzzle import Cell, Clue, Label, Placement, Puzzle

# Countless layouts may leave the same few gaps. After this many repeats, it pays to begin again
# with the known gaps ruled out.
_MOST_REPEATS = 200


def gaps(short_set: ShortSet, deadline: Deadline, tick: Callable[[], None]) -> Iterator[Gap]:
    """Each gap once, cell by cell. Those that a symmetry takes into each other count as one."""
    padded = short_set.padded
    clues = dict(padded.clues)
    for cell in padded.cells:
        if cell not in clues and all(cell <= one.cells[cell] for one in padded.symmetries):
            # As a clue, the blank holds the cell, and leaves the symmetries that keep it there.
            blank = Clue(cell, Placement(short_set.blank, 0))
            puzzle = replace(padded, clues=(*padded.clues, blank))
            yield from _gaps_at(puzzle, cell, deadline, tick)


def _gaps_at(
    puzzle: Puzzle, cell: Cell, deadline: Deadline, tick: Callable[[], None]
) -> Iterator[Gap]:
    known: dict[Needs, None] = {}  # In order, so that each run builds the same model.
    while True:
        repeats = 0
        with closing(
            _run(puzzle, cell, list(known), deadline).solutions(deadline, tick)
        ) as layouts:
            for layout in layouts:
                needs = _needs(puzzle, layout, cell)
                if needs not in known:
                    known |= dict.fromkeys(one.edges(cell, needs) for one in puzzle.symmetries)
                    yield Gap(cell, layout.changed({cell: None}), needs)
                elif (repeats := repeats + 1) > max(_MOST_REPEATS, 2 * len(known)):
                    break
            else:
                return


def _run(puzzle: Puzzle, cell: Cell, ruled_out: list[Needs], deadline: Deadline) -> Run:
    variables = PuzzleModel(puzzle, deadline)
    variables.match_edges(gap=cell)
    if puzzle.outer_labels:
        _pair_off_labels(variables, cell)
    for needs in ruled_out:
        variables.model.add_bool_or(
            [~asked[needs[side]] for side, asked in variables.asked_of_gap.items()]
        )
    decide_card(variables, confine_one_card(variables))
    decide_seams(variables)
    return Run(variables, enumerating_solver)


def _pair_off_labels(variables: PuzzleModel, gap: Cell) -> None:
    """Where every outer edge is ruled, the lost card must even out what is left for the seams.

    The other constraints imply this, but only once nearly all cards lie.
    """
    puzzle, model = variables.puzzle, variables.model
    left = Counter(label for card in puzzle.cards for label in card.edges)
    left.subtract(dict(puzzle.clues)[gap].edges)
    left.subtract(label for (cell, _), label in puzzle.outer_labels.items() if cell != gap)

    def at_seams(label: Label) -> LinearExprT:
        return left[label] + sum(one.get(label, 0) for one in variables.asked_of_gap.values())

    for label in puzzle.labels:
        if label.fits(label):
            on_lost_card = [one[label] for one in variables.asked_of_gap.values() if label in one]
            model.add_bool_xor([*on_lost_card, left[label] % 2 == 0])
        else:
            model.add(at_seams(label) == at_seams(label.partner))


def _needs(puzzle: Puzzle, layout: Layout, cell: Cell) -> Needs:
    placed = layout.placed
    return tuple(
        placed[beyond[0]].edges[beyond[1]].partner
        if (beyond := puzzle.board.across(cell, side))
        else puzzle.outer_labels.get((cell, side))
        for side in puzzle.board.sides(cell)
    )
