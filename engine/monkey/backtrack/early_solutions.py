"""Remembering the solutions that quick attempts have found, so that none is reported twice.

The compiled search starts from the beginning and finds them again, perhaps turned or mirrored.
"""

from collections.abc import Iterable, Iterator
from functools import cached_property

from knobel.engine.monkey.backtrack.problem import SearchProblem
from knobel.engine.monkey.backtrack.symmetry_breaking import Symmetry, symmetries_by_depth
from knobel.engine.monkey.results import Tally
from knobel.models.monkey.puzzle import Cell

Solution = dict[Cell, int]  # The orientation in each cell that was empty.
_Pattern = tuple[int, ...]  # The same, in the order of `problem.cells`.


class EarlySolutions:
    def __init__(self, problem: SearchProblem) -> None:
        self._problem = problem
        self._patterns: set[_Pattern] = set()

    def __bool__(self) -> bool:
        return bool(self._patterns)

    def add(self, solution: Solution) -> None:
        self._patterns.add(self._pattern(solution))

    def counts_of(self, solution: Solution) -> Tally:
        """What a solution adds to the tally, together with its copies."""
        return self._problem.cards.tally(1, len(self._copies(solution)))

    def skip_in(self, solutions: Iterable[Solution], tally: Tally) -> Iterator[Solution]:
        """Only the new solutions. The search has counted the others again, so take that back."""
        for solution in solutions:
            if self._patterns and (repeated := self._patterns & self._copies(solution)):
                self._patterns -= repeated
                counts = self.counts_of(solution)
                tally.total -= counts.total
                tally.distinct -= counts.distinct
            else:
                yield solution

    def _pattern(self, solution: Solution) -> _Pattern:
        return tuple([solution[cell] for cell in self._problem.cells])

    def _copies(self, solution: Solution) -> set[_Pattern]:
        pattern = self._pattern(solution)
        copies = {pattern}
        for symmetry in self._symmetries:
            copies.add(tuple([moved[pattern[source]] for source, moved in symmetry]))
        return copies

    @cached_property
    def _symmetries(self) -> list[Symmetry]:
        return symmetries_by_depth(self._problem, self._problem.cells)
