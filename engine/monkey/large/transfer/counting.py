"""Plan a count by the transfer-matrix method, and run it on several threads.

The number of edge patterns that a symmetry of the puzzle leaves unchanged is one coefficient of a
polynomial, which has a variable for each card class. The polynomial is stored as an arithmetic
circuit, and evaluated at many points modulo several primes. The coefficient for the identity gives
`total`. By Burnside's lemma, the mean of all the coefficients is `distinct`.
"""

import math
import threading
from collections import Counter
from typing import Any

import numpy as np
from numpy.typing import NDArray

from knobel.engine.deadline import Deadline
from knobel.engine.monkey.large.transfer.circuit import TooLargeError
from knobel.engine.monkey.large.transfer.coefficient import MAX_PRIME, Coefficient, min_points
from knobel.engine.monkey.large.transfer.contraction import orbit, smallest_circuit
from knobel.engine.monkey.results import OnProgress, Progress, Tally
from knobel.engine.threads import run_all
from knobel.models.errors import InputError
from knobel.models.monkey.board import Motion
from knobel.models.monkey.equivalence import card_classes, layouts_per_pattern
from knobel.models.monkey.puzzle import Puzzle

# The speed of one core while the circuit's values fit its cache. Measured: 4e9 to 1e10.
_PRODUCTS_PER_SECOND = 6e9
# How it slows down beyond that, fitted to circuits of up to 1.4 million values.
_VALUES_IN_CACHE = 20_000
_SLOWDOWN_EXPONENT = 0.7

_MAX_DAYS = 2  # On one core. There is no checkpoint to resume a longer count from.
_MAX_SECONDS = _MAX_DAYS * 86_400
_MAX_WORK = int(_MAX_SECONDS * _PRODUCTS_PER_SECOND)
_MAX_BYTES = 1_200_000_000  # For the values of all threads.
_ALTERNATIVES = "Use the solver backtrack, or `knobel monkey estimate`."


class Plan:
    """The coefficients to compute, and the predicted `seconds` on one core.

    Raises InputError if that would take too long, or a circuit would pass `max_terms`.
    """

    def __init__(
        self,
        puzzle: Puzzle,
        deadline: Deadline,
        *,
        max_terms: int = 3_000_000,
        max_prime: int = MAX_PRIME,
    ) -> None:
        self.puzzle = puzzle
        self._max_terms = max_terms
        self._max_prime = max_prime
        self._classes = sorted(card_classes(puzzle, puzzle.free_cards).values(), key=len)
        self._class_sizes = [len(members) for members in self._classes]
        # One for each symmetry, the identity first. None stands for zero.
        self.coefficients = [self._coefficient(one, deadline) for one in puzzle.symmetries]
        needed = [coefficient for coefficient in self.coefficients if coefficient]
        self.work = sum(coefficient.work for coefficient in needed)
        self.seconds = sum(_predicted_seconds(coefficient) for coefficient in needed)
        if self.seconds > _MAX_SECONDS:
            raise self._too_long_error()

    def _coefficient(self, symmetry: Motion, deadline: Deadline) -> Coefficient | None:
        """The coefficient that counts the edge patterns which this symmetry leaves unchanged."""
        puzzle = self.puzzle
        if not self._cards_can_fill_orbits(symmetry):
            return None
        max_terms = min(_MAX_WORK // min_points(self._class_sizes), self._max_terms)
        if max_terms < len(puzzle.cells):
            raise self._too_long_error()
        try:
            circuit = smallest_circuit(puzzle, self._classes, symmetry, max_terms, deadline)
        except TooLargeError:
            if max_terms < self._max_terms:
                raise self._too_long_error() from None
            raise InputError(
                f"this board is too wide for the solver transfer: with {len(puzzle.labels)} "
                f"labels, its tables would have more than {max_terms:,} entries. {_ALTERNATIVES}"
            ) from None
        if circuit is None:
            return None
        orientations = [
            len({placement.edges for placement in puzzle.placements(members[0])})
            for members in self._classes
        ]
        return Coefficient(circuit, self._class_sizes, orientations, self._max_prime)

    def _cards_can_fill_orbits(self, symmetry: Motion) -> bool:
        """A quick necessary condition: the cells of an orbit all hold cards of one class."""
        lengths = [len(orbit(cell, symmetry.cells.__getitem__)) for cell in self.puzzle.cells]
        common_length = math.gcd(*(length for length in lengths if length > 1)) or 1
        # Cards that do not make up a whole orbit need cells that the symmetry leaves in place.
        left_over = sum(size % common_length for size in self._class_sizes)
        return left_over <= lengths.count(1)

    def _too_long_error(self) -> InputError:
        return InputError(
            f"the solver transfer would take more than {_MAX_DAYS} days on one core. Its work at "
            f"least doubles with each different card, and this puzzle has {len(self._classes)}. "
            f"{_ALTERNATIVES}"
        )


def _predicted_seconds(coefficient: Coefficient) -> float:
    slowdown: float = (1 + coefficient.circuit.size / _VALUES_IN_CACHE) ** _SLOWDOWN_EXPONENT
    return coefficient.work * slowdown / _PRODUCTS_PER_SECOND


def run_plan(
    plan: Plan,
    deadline: Deadline,
    threads: int,
    on_progress: OnProgress | None = None,
    *,
    products_per_job: int = 400_000_000,
) -> Tally:
    """The counts. At the deadline it raises UndecidedError, as partial sums give no bound."""
    if on_progress:
        on_progress(Progress(0, deadline.seconds, 0, plan.seconds / threads))
    evaluator = _Evaluator(plan, deadline, threads, on_progress, products_per_job)
    patterns = [evaluator.evaluate(one) if one else 0 for one in plan.coefficients]
    total = patterns[0] * layouts_per_pattern(plan.puzzle)
    return Tally(total, distinct=sum(patterns) // len(patterns))


class _Evaluator:
    """Computes the coefficients of one plan, and reports the progress over all of them."""

    def __init__(
        self,
        plan: Plan,
        deadline: Deadline,
        threads: int,
        on_progress: OnProgress | None,
        products_per_job: int,
    ) -> None:
        self._plan = plan
        self._deadline = deadline
        self._threads = threads
        self._on_progress = on_progress
        self._products_per_job = products_per_job
        self._lock = threading.Lock()
        self._work_done = 0
        self._started = deadline.seconds

    def evaluate(self, coefficient: Coefficient) -> int:
        """The threads share out jobs, each of which is a prime and a range of points."""
        with self._deadline.untimed():
            from knobel.engine.monkey.large.transfer.kernel import allocate_values, sum_values
            from knobel.engine.monkey.large.transfer.simd import LANES

        circuit = coefficient.circuit
        factors, lengths = circuit.kernel_arrays()
        inputs = {prime: coefficient.inputs(prime) for prime in coefficient.primes}
        orders = np.array(coefficient.orders, np.uint64)
        points_per_job = LANES * (1 + self._products_per_job // (LANES * circuit.terms))
        job_starts = range(0, coefficient.points, points_per_job)
        jobs = ((prime, first) for prime in coefficient.primes for first in job_starts)
        sums: Counter[int] = Counter()

        def take_jobs(values: NDArray[Any], deadline: Deadline) -> None:
            while True:
                with self._lock:
                    job = next(jobs, None)
                if job is None:
                    return
                deadline.check()
                prime, first = job
                end = min(first + points_per_job, coefficient.points)
                points = first, end
                part = sum_values(factors, lengths, inputs[prime], orders, prime, points, values)
                with self._lock:
                    sums[prime] += part
                    self._work_done += (end - first) * circuit.terms

        def load_kernel() -> None:
            sum_values(factors, lengths, np.zeros((2, 0, 0)), orders, 2, (0, 0), buffers[0])

        buffers = [allocate_values(circuit.size)]
        self._deadline.load(load_kernel)
        threads = min(self._threads, _MAX_BYTES // buffers[0].nbytes)
        buffers += [allocate_values(circuit.size) for _ in range(threads - 1)]
        run_all(take_jobs, buffers, self._deadline, self._report)
        return coefficient.from_sums(sums)

    def _report(self) -> None:
        if self._on_progress and self._work_done:
            seconds = self._deadline.seconds
            fraction = self._work_done / self._plan.work
            seconds_left = (seconds - self._started) * (1 / fraction - 1)
            self._on_progress(Progress(0, seconds, fraction, seconds_left))
