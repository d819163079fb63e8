"""Remembering the solutions that were reported before the compiled search began.

To give a first solution at once, `solver` may run a short search in Python, or the heuristics in
`first_solution`. The compiled search then starts from the beginning. It finds each distinct
solution exactly once, so it meets each of those early ones again, perhaps turned or mirrored. They
must not be reported twice.
"""

from collections.abc import Iterable, Iterator
from functools import cached_property

from knobel.engine.monkey.backtrack.problem import SearchProblem
from knobel.engine.monkey.backtrack.symmetry_breaking import Symmetry, symmetries_by_depth
from knobel.engine.monkey.results import Tally
from knobel.models.monkey.puzzle import Cell

# For each cell that was empty, the number that `card_encoding` gives to its orientation.
Solution = dict[Cell, int]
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
        edge_patterns = len(self._copies(solution))
        return self._problem.cards.tally(distinct=1, edge_patterns=edge_patterns)

    def skip_in(self, solutions: Iterable[Solution], tally: Tally) -> Iterator[Solution]:
        """Only the new solutions. The search has counted the others again, so take that back."""
        for solution in solutions:
            if self._patterns and (repeated := self._patterns & self._copies(solution)):
                self._patterns -= repeated  # It will not come a third time.
                counts = self.counts_of(solution)
                tally.total -= counts.total
                tally.distinct -= counts.distinct
            else:
                yield solution

    def _pattern(self, solution: Solution) -> _Pattern:
        return tuple([solution[cell] for cell in self._problem.cells])

    def _copies(self, solution: Solution) -> set[_Pattern]:
        """The solution itself, and what it becomes when the board is turned or mirrored."""
        pattern = self._pattern(solution)
        copies = {pattern}
        for symmetry in self._symmetries:
            # Each cell of the copy takes the card from the position `source` of the pattern.
            # The table `moved` says which orientation that card has afterwards.
            copies.add(tuple([moved[pattern[source]] for source, moved in symmetry]))
        return copies

    @cached_property
    def _symmetries(self) -> list[Symmetry]:
        """The board's turns and mirrors, for cards that are listed in the order of a pattern."""
        return symmetries_by_depth(self._problem, self._problem.cells)
