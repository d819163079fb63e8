"""Find the gaps that a set of cards can leave when one card is lost.

A gap is the empty cell together with the labels that its neighbours require there. For each cell in
turn, CP-SAT enumerates the layouts that match everywhere else. Many layouts may leave the same gap,
so the search restarts from time to time with blocking clauses for the gaps that it knows.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import replace

from ortools.sat.python.cp_model import IntVar

from knobel.engine.deadline import Deadline
from knobel.engine.monkey.cpsat.background import BackgroundSearch
from knobel.engine.monkey.cpsat.counting_model import CountingModel
from knobel.engine.monkey.cpsat.parameters import enumerating_solver
from knobel.engine.monkey.cpsat.search_order import branch_on_seams
from knobel.engine.monkey.cpsat.symmetry import branch_on_card, break_symmetry
from knobel.models.monkey.layout import Layout
from knobel.models.monkey.lost import Gap, RequiredLabels, ShortSet
from knobel.models.monkey.puzzle import Cell, Clue, Label, Placement, Puzzle


def find_gaps(
    short_set: ShortSet,
    deadline: Deadline,
    report: Callable[[], None],
    *,
    repeats_before_restart: int = 200,
) -> Iterator[Gap]:
    """Yield each gap once. Gaps that differ only by a symmetry of the board count as one."""
    padded = short_set.padded  # The puzzle with a blank card in place of the lost one.
    clues = dict(padded.clues)
    for cell in padded.cells:
        is_first_of_orbit = all(cell <= symmetry.cells[cell] for symmetry in padded.symmetries)
        if is_first_of_orbit and cell not in clues:
            # As a clue, the blank card occupies the cell, and only symmetries that fix it remain.
            blank = Clue(cell, Placement(short_set.blank, 0))
            puzzle = replace(padded, clues=(*padded.clues, blank))
            yield from _gaps_at(puzzle, cell, deadline, report, repeats_before_restart)


def _gaps_at(
    puzzle: Puzzle,
    cell: Cell,
    deadline: Deadline,
    report: Callable[[], None],
    repeats_before_restart: int,
) -> Iterator[Gap]:
    """The gaps at one cell. The search restarts when it keeps finding known ones."""
    known: dict[RequiredLabels, None] = {}  # An ordered set, so that the model is reproducible.
    while True:
        repeats = 0
        search = _new_search(puzzle, cell, list(known), deadline)
        with closing(search.solutions(deadline, report)) as layouts:
            for layout in layouts:
                required = _required_labels(puzzle, layout, cell)
                if required in known:
                    repeats += 1
                    if repeats > max(repeats_before_restart, 2 * len(known)):
                        break
                else:
                    for symmetry in puzzle.symmetries:
                        known[symmetry.edges(cell, required)] = None
                    yield Gap(cell, layout.changed({cell: None}), required)
            else:
                return


def _new_search(
    puzzle: Puzzle, gap: Cell, blocked: list[RequiredLabels], deadline: Deadline
) -> BackgroundSearch:
    """A search for layouts that match except at `gap`, and require no `blocked` labels there."""
    built = CountingModel(puzzle, deadline)
    built.match_edges(gap)
    if puzzle.outer_labels:
        _add_label_balance_constraints(built, gap)
    for required in blocked:
        differs = [~asked[required[side]] for side, asked in built.asked_of_gap.items()]
        built.model.add_bool_or(differs)
    if card := break_symmetry(built):
        branch_on_card(built, card)
    branch_on_seams(built.model, puzzle, built.seam)
    return BackgroundSearch(built, enumerating_solver)


def _add_label_balance_constraints(built: CountingModel, gap: Cell) -> None:
    """Redundant constraints: with the lost card, the edges at the seams must form pairs.

    They need a border or frame, which tells how many edges of each label lie at seams. The other
    constraints imply them, but only once nearly all cards are placed.
    """
    puzzle = built.puzzle
    at_seams = Counter(label for card in puzzle.cards for label in card.edges)
    at_seams.subtract(dict(puzzle.clues)[gap].edges)
    at_seams.subtract(label for (cell, _), label in puzzle.outer_labels.items() if cell != gap)

    def on_lost_card(label: Label) -> list[IntVar]:
        return [asked[label] for asked in built.asked_of_gap.values() if label in asked]

    for label in puzzle.labels:
        if label.fits(label):
            # The total must be even. XOR requires an odd number of true terms.
            built.model.add_bool_xor([*on_lost_card(label), at_seams[label] % 2 == 0])
        else:
            halves = at_seams[label] + sum(on_lost_card(label))
            other_halves = at_seams[label.partner] + sum(on_lost_card(label.partner))
            built.model.add(halves == other_halves)


def _required_labels(puzzle: Puzzle, layout: Layout, gap: Cell) -> RequiredLabels:
    placed = layout.placed
    required: list[Label | None] = []
    for side in puzzle.board.sides(gap):
        if across := puzzle.board.across(gap, side):
            neighbour, facing_side = across
            required.append(placed[neighbour].edges[facing_side].partner)
        else:
            required.append(puzzle.outer_labels.get((gap, side)))
    return tuple(required)
