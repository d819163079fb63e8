"""The sum over all matching boards, as a circuit.

A *patch* is the table for some cells: for each way to label its open sides, the gate that sums
all that can lie inside. Joining one cell after another is the transfer-matrix method. Here the
board's halves or quarters are built apart, so that one can stand for its turned copies.

To count the pictures that a motion leaves as they are, the cells and the sides that it carries
into one another are taken as one.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import reduce
from typing import NamedTuple, TypeVar

import numpy as np

from knobel.engine.deadline import Deadline
from knobel.engine.monkey.large.transfer.circuit import ONE, Circuit, Indices, TooLargeError
from knobel.models.monkey.board import Motion
from knobel.models.monkey.puzzle import Card, Cell, CellSide, Edges, Puzzle

Member = TypeVar("Member")
Parts = Cell | list["Parts"]  # Which are joined in their order.


class Patch(NamedTuple):
    cells: frozenset[Cell]
    sides: tuple[CellSide, ...]
    labels: Indices  # [entry, side]
    gates: Indices  # [entry]


class _NothingMatchesError(Exception):
    pass


def smallest_circuit(
    puzzle: Puzzle, piles: Sequence[list[Card]], motion: Motion, most_terms: int, deadline: Deadline
) -> Circuit | None:
    """None if nothing can match. Raises TooLargeError if every plan takes more terms."""
    best = None
    for plan in _plans(puzzle):
        circuit = Circuit(len(piles), best.terms - 1 if best else most_terms)
        try:
            with suppress(TooLargeError):
                _Network(puzzle, piles, motion, circuit, deadline).build(plan)
                best = circuit
        except _NothingMatchesError:
            return None
    if not best:
        raise TooLargeError
    return best


def _plans(puzzle: Puzzle) -> Iterator[Parts]:
    """Quarters like the sails of a windmill, and halves, each laid from the outside inwards."""
    board = puzzle.board
    width, height = board.extent
    for transposed in (False, True):
        places = {}
        for cell in puzzle.cells:
            x, y = board.centre(cell)
            places[cell] = (round(y - height / 2, 6), round(x - width / 2, 6))[
                :: 1 - 2 * transposed
            ]
        inwards = sorted(places, key=lambda cell: [-abs(part) for part in places[cell]])
        middle: list[Parts] = [cell for cell in inwards if places[cell] == (0, 0)]
        quarters: list[list[Parts]] = [
            [cell for cell in inwards if (z := complex(*places[cell]) * 1j**n).real < 0 >= z.imag]
            for n in range(4)
        ]
        yield [[quarters[0], quarters[1]], middle, [quarters[2], quarters[3]]]
        by_lines = sorted(places, key=places.__getitem__)
        first: list[Parts] = [cell for cell in by_lines if places[cell] < (0, 0)]
        yield [first, middle, [cell for cell in by_lines[::-1] if places[cell] > (0, 0)]]


class _Network:
    def __init__(
        self,
        puzzle: Puzzle,
        piles: Sequence[list[Card]],
        motion: Motion,
        circuit: Circuit,
        deadline: Deadline,
    ) -> None:
        self._puzzle, self._piles, self._motion = puzzle, piles, motion
        self._circuit, self._deadline = circuit, deadline
        self._copying = puzzle.symmetries if motion is puzzle.symmetries[0] else ()
        labels = list(dict.fromkeys(x for label in puzzle.labels for x in (label, label.partner)))
        self._numbers = {label: number for number, label in enumerate(labels)}
        self._mates = np.array([self._numbers[label.partner] for label in labels])
        spare = Counter(label for card in puzzle.cards for label in card.edges)
        spare.subtract(puzzle.outer_labels.values())
        self._unspent = {label for label, edges in spare.items() if edges > 0}
        self._built: dict[frozenset[Cell], Patch] = {}
        self._taken: set[Cell] = set()

    def build(self, plan: Parts) -> None:
        whole = self._patch(plan)
        self._circuit.product([ONE, int(whole.gates[0]), *self._circuit.divisors])

    def _patch(self, parts: Parts) -> Patch:
        if isinstance(parts, Cell):
            return _EMPTY if parts in self._taken else self._cell(parts)
        cells = frozenset(_cells_of(parts))
        if cells not in self._built:
            patch = reduce(self._joined, map(self._patch, parts), _EMPTY)
            for symmetry in self._copying:
                moved = frozenset(symmetry.cells[cell] for cell in cells)
                sides = tuple(symmetry.side(*side) for side in patch.sides)
                self._built.setdefault(moved, Patch(moved, sides, patch.labels, patch.gates))
            self._built[cells] = patch
        return self._built[cells]

    def _name(self, side: CellSide) -> CellSide:
        """One name for all the sides that the motion carries into one another."""
        return min(orbit(side, lambda one: self._motion.side(*one)))

    def _facing(self, side: CellSide) -> CellSide | None:
        beyond = self._puzzle.board.across(*side)
        return beyond and self._name(beyond)

    def _cell(self, cell: Cell) -> Patch:
        alike = orbit(cell, self._motion.cells.__getitem__)
        self._taken.update(alike)
        names = [self._name((cell, side)) for side in self._puzzle.board.sides(cell)]
        facing = {name: self._facing(name) for name in names}
        sides = tuple(name for name, beyond in facing.items() if beyond and beyond not in facing)
        inner = [(name, beyond) for name, beyond in facing.items() if beyond and beyond in facing]
        labels, weights = [], []
        for variable, looks in self._looks(cell):
            weight = self._circuit.product([variable] * len(alike))
            for look in looks:
                shown = dict(zip(names, look, strict=True))
                is_kept = all(shown[name] == label for name, label in zip(names, look, strict=True))
                if is_kept and all(shown[one].fits(shown[other]) for one, other in inner):
                    labels.append([self._numbers[shown[side]] for side in sides])
                    weights.append(weight)
        if not weights:
            raise _NothingMatchesError
        table = np.array(labels, np.int64)
        order, starts = _grouped(_codes(table))
        gates = self._circuit.add(np.array(weights)[order], np.full(len(order), ONE), starts)
        return Patch(frozenset(alike), sides, table[order[starts]], gates)

    def _looks(self, cell: Cell) -> Iterator[tuple[int, list[Edges]]]:
        """Each pile's variable, and its looks that suit the rim and leave it its labels."""
        puzzle, clue = self._puzzle, dict(self._puzzle.clues).get(cell)
        demands = [puzzle.outer_labels.get((cell, side)) for side in puzzle.board.sides(cell)]
        piles = zip(self._circuit.variables, self._piles, strict=True)
        choices = [(ONE, [clue])] if clue else [(x, puzzle.placements(p[0])) for x, p in piles]
        for variable, placements in choices:
            yield (
                variable,
                [
                    look
                    for look in dict.fromkeys(one.edges for one in placements)
                    if all(
                        label == demand if demand else label in self._unspent
                        for label, demand in zip(look, demands, strict=True)
                    )
                ],
            )

    def _joined(self, one: Patch, other: Patch) -> Patch:
        self._deadline.check()
        if not one.cells or not other.cells:
            return one if one.cells else other
        ours = [n for n, side in enumerate(one.sides) if self._facing(side) in other.sides]
        theirs = [other.sides.index(self._facing(one.sides[n])) for n in ours]
        seams = _codes(np.vstack([self._mates[one.labels[:, ours]], other.labels[:, theirs]]))
        left, right = self._pairs(seams[: len(one.gates)], seams[len(one.gates) :])

        our_rest, their_rest = np.delete(one.labels, ours, 1), np.delete(other.labels, theirs, 1)
        codes = _codes(our_rest)[left] * len(their_rest) + _codes(their_rest)[right]
        order, starts = _grouped(codes)
        left, right = left[order], right[order]
        sides = [side for n, side in enumerate(one.sides) if n not in ours]
        sides += [side for n, side in enumerate(other.sides) if n not in theirs]
        return Patch(
            one.cells | other.cells,
            tuple(sides),
            np.hstack([our_rest[left[starts]], their_rest[right[starts]]]),
            self._circuit.add(one.gates[left], other.gates[right], starts),
        )

    def _pairs(self, ours: Indices, theirs: Indices) -> tuple[Indices, Indices]:
        """The places of every two equal codes."""
        order = np.argsort(theirs, kind="stable")
        first = np.searchsorted(theirs[order], ours, "left")
        counts = np.searchsorted(theirs[order], ours, "right") - first
        if not counts.any():
            raise _NothingMatchesError
        self._circuit.make_room(int(counts.sum()))
        left = np.repeat(np.arange(len(ours)), counts)
        return left, order[np.arange(len(left)) + (first + counts - np.cumsum(counts))[left]]


_EMPTY = Patch(frozenset(), (), np.zeros((1, 0), np.int64), np.array([ONE]))


def _cells_of(parts: Parts) -> list[Cell]:
    return [parts] if isinstance(parts, Cell) else [c for part in parts for c in _cells_of(part)]


def orbit(start: Member, step: Callable[[Member], Member]) -> list[Member]:
    members = [start]
    while (following := step(members[-1])) != start:
        members.append(following)
    return members


def _codes(table: Indices) -> Indices:
    """Numbers below the number of rows, which are equal where the rows are."""
    codes, base = np.zeros(len(table), np.int64), int(table.max(initial=0)) + 1
    for column in table.T:
        if int(codes.max()) * base >= 2**62:
            codes = np.unique(codes, return_inverse=True)[1]
        codes = codes * base + column
    return np.unique(codes, return_inverse=True)[1]


def _grouped(codes: Indices) -> tuple[Indices, Indices]:
    """An order that brings equal codes together, and where in it each run of them starts."""
    order = np.argsort(codes, kind="stable")
    return order, np.flatnonzero(np.diff(codes[order], prepend=-1))
