"""A formula for how the number of partial layouts grows along an order of the cells.

Filling a cell multiplies the number of partial layouts by its growth factor:

    the size of its domain
    * the share of the cards that are still unused
    * for each filled neighbour, the chance that random values of the two domains match.

This treats the seams as independent, as a database does when it orders its joins. The formula is
quick and needs no numba, so it serves to propose orders and to guess that a search is small. It can
be off by orders of magnitude. What a search really costs is measured by `planning.estimator`.
"""

from collections import Counter
from collections.abc import Sequence

from knobel.engine.monkey.backtrack.card_encoding import OrientationSet
from knobel.engine.monkey.backtrack.orders import Order
from knobel.engine.monkey.backtrack.problem import SearchProblem
from knobel.engine.monkey.backtrack.propagation import Domains, Seam, decided_cells
from knobel.models.monkey.puzzle import Cell

MAX_LAYOUTS = 1e250  # Larger numbers are cut off, so that sums stay finite.


class CostModel:
    """The formula's terms for one problem. A level is the number of partial layouts at one depth.

    Cells that compete for the same cards form a group, such as the corners of a bordered board.
    If only outer sides show the border, a cell's group is the number of its outer sides. Otherwise
    it is 0. Cells with just one orientation left compete with none, and have a group of their own.
    """

    def __init__(self, problem: SearchProblem, domains: Domains | None = None) -> None:
        self.problem = problem
        self._domains = domains or problem.domains
        border = problem.border
        border_is_used_up = border is not None and problem.surplus.get(border, 1) <= 0
        # No label has the number -1, so counting it gives group 0.
        self._group_label = border if border_is_used_up else -1
        self._decided = decided_cells(self._domains, problem.cards)
        decided_group = problem.puzzle.board.edges + 1
        self.group = {
            cell: decided_group if cell in self._decided else labels.count(self._group_label)
            for cell, labels in problem.required_labels.items()
        }
        # By group, and by the number of its cells that are filled.
        self.unused_share = {
            group: self._unused_shares(group, cells)
            for group, cells in Counter(self.group.values()).items()
        }
        self._match_chances: dict[tuple[OrientationSet, int, OrientationSet, int], float] = {}

    def growth_factors(self, order: Sequence[Cell]) -> list[float]:
        """The growth factor of each cell, if they are filled in this order."""
        factors = []
        filled: set[Cell] = set()
        filled_in_group = dict.fromkeys(self.unused_share, 0)
        for cell in order:
            group = self.group[cell]
            factor = self.domain_size(cell) * self.unused_share[group][filled_in_group[group]]
            for seam in self.problem.seams[cell]:
                if seam.neighbour in filled:
                    factor *= self.match_chance(cell, seam)
            factors.append(factor)
            filled.add(cell)
            filled_in_group[group] += 1
        return factors

    def levels_around_a_solution(self, order: Order, start: int = 0) -> list[float]:
        """The partial layouts at each depth from `start` on, if one before it leads to a solution.

        That one never dies out, and wrong layouts keep branching off from it.
        """
        levels = []
        wrong = 0.0
        for cell, factor in zip(order[start:], self.growth_factors(order)[start:], strict=True):
            # All of the domain but the solution's own orientation starts new wrong layouts.
            wrong_share = 1 - 1 / max(self.domain_size(cell), 1)
            wrong = min((wrong + wrong_share) * factor, MAX_LAYOUTS)
            levels.append(1 + wrong)
        return levels

    def nodes(self, order: Order) -> float:
        """About how many cards a search in this order places."""
        return sum(self.levels_around_a_solution(order))

    def greedy_order(self) -> Order:
        """Always the cell with the least growth factor."""
        # For each empty cell, how many of its orientations should match the filled neighbours.
        fitting: dict[Cell, float] = {cell: self.domain_size(cell) for cell in self.problem.cells}
        filled_in_group = dict.fromkeys(self.unused_share, 0)

        def growth_factor(cell: Cell) -> float:
            group = self.group[cell]
            return fitting[cell] * self.unused_share[group][filled_in_group[group]]

        order = []
        while fitting:
            cell = min(fitting, key=growth_factor)
            order.append(cell)
            del fitting[cell]
            filled_in_group[self.group[cell]] += 1
            for seam in self.problem.seams[cell]:
                if seam.neighbour in fitting:
                    fitting[seam.neighbour] *= self.match_chance(cell, seam)
        return tuple(order)

    def domain_size(self, cell: Cell) -> int:
        return self._domains[cell].bit_count()

    def match_chance(self, cell: Cell, seam: Seam) -> float:
        """The chance that random orientations of a cell and its neighbour match at their seam."""
        domains = self._domains
        key = domains[cell], seam.side, domains[seam.neighbour], seam.neighbour_side
        if key not in self._match_chances:
            self._match_chances[key] = self._match_chance(*key)
        return self._match_chances[key]

    def _match_chance(
        self, domain: OrientationSet, side: int, other_domain: OrientationSet, other_side: int
    ) -> float:
        cards = self.problem.cards
        pairs = domain.bit_count() * other_domain.bit_count()
        # Only a card that is in both domains can be paired with itself.
        shared_share = (domain & other_domain).bit_count() / max(domain.bit_count(), 1)
        matches = 0.0
        for label, with_label in cards.showing[side].items():
            if here := (domain & with_label).bit_count():
                partner = cards.partners[label]
                there = (other_domain & cards.showing[other_side].get(partner, 0)).bit_count()
                matches += here * there
                if partner == label:  # An edge cannot meet itself.
                    matches -= shared_share * here * there / cards.label_supply[label]
        return matches / max(pairs, 1)

    def _unused_shares(self, group: int, cells: int) -> list[float]:
        """The share of a group's card classes that have a card left, as its cells are filled."""
        cards = self.problem.cards
        taken = Counter(self._decided.values())
        classes_by_size: Counter[int] = Counter()
        for card_class, orientations in enumerate(cards.class_orientations):
            size = len(cards.classes[card_class]) - taken[card_class]
            edges = cards.orientations[orientations[0]].edges
            if size > 0 and edges.count(self._group_label) == group:
                classes_by_size[size] += 1
        shares = []
        for filled in range(cells):
            used_up = 0.0
            for size, classes in classes_by_size.items():
                # The power is about the chance that all cards of a class are among those placed.
                used_up += classes * (filled / cells) ** size
            shares.append(1 - used_up / max(classes_by_size.total(), 1))
        return shares
