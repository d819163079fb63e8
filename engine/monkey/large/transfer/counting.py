"""Planning a count by transfer matrices, and running it."""

import math
import threading
from collections import Counter

import numpy as np

from knobel.engine.deadline import Deadline
from knobel.engine.monkey.large.transfer.circuit import TooLargeError
from knobel.engine.monkey.large.transfer.coefficient import Coefficient, points_for
from knobel.engine.monkey.large.transfer.network import orbit, smallest_circuit
from knobel.engine.monkey.results import OnProgress, Progress, Tally
from knobel.engine.threads import run_all
from knobel.models.errors import InputError
from knobel.models.monkey.board import Motion
from knobel.models.monkey.equivalence import card_classes, layouts_per_pattern
from knobel.models.monkey.puzzle import Puzzle

_PRODUCTS_PER_SECOND = 6e9  # Of one core, while the values fit its cache. Measured: 4e9 to 1e10.
_CACHED_VALUES, _SLOWING = 20_000, 0.7  # As measured, with up to 1.4 million values.
_MOST_DAYS = 2  # Of one core. There is no checkpoint.
_MOST_WORK = int(_MOST_DAYS * 86_400 * _PRODUCTS_PER_SECOND)
_MOST_TERMS = 3_000_000
_WORK_PER_CALL = 400_000_000
_MEMORY = 1_200_000_000  # Bytes, for the values of all threads.
_INSTEAD = "Use the solver backtrack, or `knobel monkey estimate`."


class Plan:
    """By Burnside's lemma, `distinct` is the mean number of pictures that a symmetry keeps."""

    def __init__(self, puzzle: Puzzle, deadline: Deadline) -> None:
        self._puzzle = puzzle
        self._piles = sorted(card_classes(puzzle, puzzle.free_cards).values(), key=len)
        self._sizes = list(map(len, self._piles))
        self._points = points_for(self._sizes)
        self.kept = [self._kept_by(motion, deadline) for motion in puzzle.symmetries]
        self.work = sum(coefficient.work for coefficient in self.kept if coefficient)
        self.seconds = sum(map(_seconds, filter(None, self.kept)))
        if self.seconds > _MOST_DAYS * 86_400:
            raise self._too_long()

    def _kept_by(self, motion: Motion, deadline: Deadline) -> Coefficient | None:
        """None if there plainly is no such picture."""
        puzzle = self._puzzle
        orbits = [len(orbit(cell, motion.cells.__getitem__)) for cell in puzzle.cells]
        copies = math.gcd(*(length for length in orbits if length > 1)) or 1
        if sum(size % copies for size in self._sizes) > orbits.count(1):
            return None
        most_terms = min(_MOST_WORK // self._points, _MOST_TERMS)
        if most_terms < len(puzzle.cells):
            raise self._too_long()
        try:
            circuit = smallest_circuit(puzzle, self._piles, motion, most_terms, deadline)
        except TooLargeError:
            if most_terms < _MOST_TERMS:
                raise self._too_long() from None
            raise InputError(
                f"this board is too wide for transfer, with its {len(puzzle.labels)} labels: "
                f"the tables would pass {_MOST_TERMS:,} entries. {_INSTEAD}"
            ) from None
        looks = [len({one.edges for one in puzzle.placements(pile[0])}) for pile in self._piles]
        return Coefficient(circuit, self._sizes, looks) if circuit else None

    def _too_long(self) -> InputError:
        return InputError(
            f"transfer would take more than {_MOST_DAYS} days on one core: its work at least "
            f"doubles with each kind of card, and these are {len(self._piles)}. {_INSTEAD}"
        )


def _seconds(coefficient: Coefficient) -> float:
    slowness: float = (1 + coefficient.circuit.size / _CACHED_VALUES) ** _SLOWING
    return coefficient.work * slowness / _PRODUCTS_PER_SECOND


def count(
    puzzle: Puzzle, deadline: Deadline, threads: int, on_progress: OnProgress | None
) -> Tally:
    """Raises UndecidedError at the deadline, as partial sums say nothing of the count."""
    plan = Plan(puzzle, deadline)
    if on_progress:
        on_progress(Progress(0, deadline.seconds, 0, plan.seconds / threads))
    work = _Work(plan, deadline, threads, on_progress)
    kept = [work.evaluate(coefficient) if coefficient else 0 for coefficient in plan.kept]
    return Tally(kept[0] * layouts_per_pattern(puzzle), sum(kept) // len(kept))


class _Work:
    def __init__(
        self, plan: Plan, deadline: Deadline, threads: int, on_progress: OnProgress | None
    ) -> None:
        self._plan, self._deadline, self._on_progress = plan, deadline, on_progress
        self._threads = threads
        self._lock = threading.Lock()
        self._done, self._started = 0, deadline.seconds

    def evaluate(self, coefficient: Coefficient) -> int:
        with self._deadline.untimed():
            from knobel.engine.monkey.large.transfer.kernel import room_for, sum_values
            from knobel.engine.monkey.large.transfer.lanes import LANES

        circuit, sums = coefficient.circuit, Counter[int]()
        tables = circuit.tables()
        inputs = {prime: coefficient.inputs(prime) for prime in coefficient.primes}
        orders = np.array(coefficient.orders, np.uint64)
        stretch = LANES * (1 + _WORK_PER_CALL // (LANES * circuit.terms))
        jobs = (
            (prime, first) for prime in inputs for first in range(0, coefficient.points, stretch)
        )

        def take_jobs(values: np.ndarray, deadline: Deadline) -> None:
            while True:
                with self._lock:
                    job = next(jobs, None)
                if not job:
                    return
                deadline.check()
                prime, first = job
                end = min(first + stretch, coefficient.points)
                part = sum_values(*tables, inputs[prime], orders, prime, (first, end), values)
                with self._lock:
                    sums[prime] += part
                    self._done += (end - first) * circuit.terms

        rooms = [room_for(circuit.size)]
        self._deadline.load(
            lambda: sum_values(*tables, np.zeros((2, 0, 0)), orders, 2, (0, 0), *rooms)
        )
        threads = min(self._threads, _MEMORY // rooms[0].nbytes)
        rooms += [room_for(circuit.size) for _ in range(threads - 1)]
        run_all(take_jobs, rooms, self._deadline, self._report)
        return coefficient.from_sums(sums)

    def _report(self) -> None:
        if self._on_progress and self._done:
            seconds, fraction = self._deadline.seconds, self._done / self._plan.work
            left = (seconds - self._started) * (1 / fraction - 1)
            self._on_progress(Progress(0, seconds, fraction, left))
