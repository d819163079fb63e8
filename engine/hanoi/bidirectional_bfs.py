"""Bidirectional breadth-first search, for any rule and number of pegs. This is the method `search`.

One side searches from the start and the other from the goals. The side with the smaller frontier
advances, until they meet. `bfs_kernel` has the inner loops and explains blocks, keys and masks.
This module owns their arrays, keeps them within the memory limit, and checks the deadline.
"""

import math
import sys
from bisect import bisect_left
from functools import cache, lru_cache
from random import Random

import numpy as np

from knobel.engine.deadline import Deadline
from knobel.engine.hanoi import bfs_kernel
from knobel.engine.hanoi.bfs_kernel import DEPTH, HEAD, TAIL, BlockTable, Frontier
from knobel.engine.hanoi.bit_packing import BitPacking
from knobel.engine.hanoi.limits import Limits, Progress
from knobel.engine.hanoi.route import Route
from knobel.engine.hanoi.task import Places, Task
from knobel.engine.jit import Array
from knobel.models.errors import StopReason, UndecidedError
from knobel.models.hanoi.position import Move, Rule

_WORK_PER_CALL = 2_000_000  # A compiled loop cannot be interrupted, so it returns this often.
_MAX_INDEX = 2**31  # Blocks and queue entries are numbered with 32 bits.
_ENTRIES_PER_TRACE = 100_000  # How many queue entries one call of `trace_path` may scan.
# To save calls, a side goes on until its frontier has this many entries more than the other's.
_WIDTH_MARGIN = 1000

_packing = lru_cache(maxsize=16)(BitPacking)


class _BidirectionalSearch:
    def __init__(self, task: Task, limits: Limits) -> None:
        self._limits = limits
        packing = _packing(task.disks, task.pegs, task.rule)
        self.packing = packing
        self._moves = packing.move_tables()
        key_of = {places: tuple(packing.key(places)) for places in (task.start, *task.goals)}
        keys = list(dict.fromkeys(key_of.values()))
        count = len(keys) + 1
        self.blocks = BlockTable(
            keys=np.array([keys[0], *keys], np.uint64),  # Row 0 is unused.
            visited=np.zeros((count, 2), np.uint64),
            latest_entry=np.zeros(count, np.uint32),
            slots=np.zeros(0, np.uint32),
            size=np.array([count]),
        )
        self.sides = []
        for number, roots in enumerate([(task.start,), task.goals]):
            block = np.array([1 + keys.index(key_of[root]) for root in roots], np.uint32)
            mask = np.array([1 << packing.bit(root) for root in roots], np.uint64)
            np.bitwise_or.at(self.blocks.visited[:, number], block, mask)
            layers = np.array([0, len(roots)])
            counters = np.array([0, 0, len(roots)])
            self.sides.append(Frontier(number, block, mask, layers, counters))

    @property
    def _lower_bound(self) -> int:
        """The sides have not met, so the way is longer than their depths together."""
        return sum(int(side.counters[DEPTH]) for side in self.sides) + 1

    @property
    def _bytes(self) -> int:
        queues = (array for side in self.sides for array in (side.block, side.mask, side.layers))
        return sum(array.nbytes for array in (*self.blocks, *queues))

    def _check_memory(self, more_bytes: int) -> None:
        if self._bytes + more_bytes > self._limits.memory_bytes:
            raise UndecidedError(StopReason.MEMORY, self._lower_bound)

    def _grow(self, array: Array, needed: int, spare: float = 1 / 32) -> None:
        """Make `array` hold at least `needed` rows, and a `spare` fraction more."""
        if needed > _MAX_INDEX:
            raise UndecidedError(StopReason.MEMORY, self._lower_bound)
        if needed > len(array):
            size = int(needed * (1 + spare)) + min(needed, 4096)
            self._check_memory((size - len(array)) * array.itemsize * math.prod(array.shape[1:]))
            array.resize((size, *array.shape[1:]), refcheck=False)  # In place: no second copy.

    def _reserve(self, side: Frontier, expansions: int) -> None:
        """The kernel cannot allocate, so grow the arrays for the worst case beforehand."""
        blocks = self.blocks
        neighbours = expansions * len(self._moves[0].reached)
        count = int(blocks.size[0])
        for array in (side.block, side.mask):
            self._grow(array, int(side.counters[TAIL]) + neighbours)
        self._grow(side.layers, int(side.counters[DEPTH]) + expansions + 2)
        for array in (blocks.keys, blocks.visited, blocks.latest_entry):
            self._grow(array, count + neighbours)
        if 2 * (count + neighbours) > len(blocks.slots):  # Keep the hash table half empty.
            self._grow(blocks.slots, 2 * (count + neighbours), spare=1)
            blocks.slots[:] = 0
            chunk = _WORK_PER_CALL // blocks.keys.shape[1]
            for start in range(1, count, chunk):
                self._limits.deadline.check(self._lower_bound)
                bfs_kernel.rehash(blocks, start, min(start + chunk, count))

    def advance(self, side: Frontier, last_depth: int = -1) -> int:
        """Complete at least one layer, but do not expand the one at `last_depth` (-1: no limit).

        Returns the block where the sides met, or 0.
        """
        moves = self._moves[side.number]
        max_width = width(self.sides[1 - side.number]) + _WIDTH_MARGIN
        max_expansions = 1 + _WORK_PER_CALL // (len(moves.reached) * len(moves.lowest_bits))
        while True:
            self._limits.deadline.check(self._lower_bound)
            if self._limits.on_progress:
                used = self._bytes / self._limits.memory_bytes
                self._limits.on_progress(Progress(self._lower_bound, used))
            # Small searches take small steps, so that they reserve little memory.
            expansions = min(max_expansions, 128 + int(self.blocks.size[0]) // 16)
            self._reserve(side, expansions)
            met = bfs_kernel.expand(self.blocks, moves, side, expansions, last_depth, max_width)
            if met or side.counters[HEAD] == side.layers[side.counters[DEPTH]]:
                return met

    def moves_through(self, block: int, last_side: Frontier) -> list[Move]:
        """The moves from start to goal by way of the block where the sides met."""
        bytes_per_move = 2 * self.blocks.keys[0].nbytes + 128
        self._check_memory(self._lower_bound * bytes_per_move)
        visited_by_both = int(np.bitwise_and.reduce(self.blocks.visited[block]))
        meeting_bit = visited_by_both.bit_length() - 1
        forwards, backwards = (
            self._path_to(side, block, meeting_bit, in_next_layer=side is last_side)
            for side in self.sides
        )
        to_goal = backwards[-2::-1]  # Reversed, and without the position where they meet.
        path = np.concatenate([forwards, to_goal])
        return self.packing.moves_along(self.blocks.keys[path[:, 0]], path[:, 1])

    def _path_to(self, side: Frontier, block: int, bit: int, in_next_layer: bool) -> Array:
        """Rows of (block, bit), from the root of this side to the given position.

        `in_next_layer` is true for the side that moved last: it found the position while it
        expanded its current layer, so the position lies one deeper.
        """
        depth = int(side.counters[DEPTH]) + in_next_layer
        path = np.tile(np.array([block, bit], np.uint64), (depth + 1, 1))
        while depth:
            self._limits.deadline.check(self._lower_bound)
            start = bisect_left(side.layers, side.layers[depth] - _ENTRIES_PER_TRACE, hi=depth - 1)
            self._reserve(side, depth - start)
            bfs_kernel.trace_path(
                self.blocks, self._moves[1 - side.number], side, path, start, depth
            )
            depth = start
        return path


def width(side: Frontier) -> int:
    """The number of entries that are yet to be expanded."""
    return int(side.counters[TAIL] - side.counters[HEAD])


def shortest_route(task: Task, limits: Limits) -> Route:
    if task.start in task.goals:
        return Route([])
    search = _BidirectionalSearch(task, limits)
    while True:
        side = min(search.sides, key=width)
        if block := search.advance(side):
            return Route(search.moves_through(block, side))


def position_at(distance: int, task: Task, limits: Limits, random: Random) -> Places | None:
    """A random position from which the nearest goal is exactly this far, if there is one."""
    # Only the side of the goals searches. The other stays at a goal, and so is never met.
    search = _BidirectionalSearch(task._replace(start=task.goals[0]), limits)
    side = search.sides[1]
    while side.counters[DEPTH] < distance and width(side):
        search.advance(side, last_depth=min(distance, sys.maxsize))
    if not width(side):
        return None
    entry = side.counters[HEAD] + random.randrange(width(side))
    bit = random.choice([bit for bit in range(64) if (int(side.mask[entry]) >> bit) & 1])
    return search.packing.places(search.blocks.keys[side.block[entry]].tolist(), bit)


@cache
def compile_kernels() -> None:
    """Solve a tiny task, which makes numba compile the kernels or load them from its cache."""
    shortest_route(Task((0, 0), ((1, 1),), 3, Rule.CLASSIC), Limits(Deadline()))
