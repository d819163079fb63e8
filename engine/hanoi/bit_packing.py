"""Between positions and the kernel's keys and masks. `kernel` explains them."""

from itertools import product

import numpy as np

from knobel.engine.hanoi.bfs_kernel import MoveTables
from knobel.engine.hanoi.task import Places
from knobel.engine.jit import Array
from knobel.models.hanoi.position import Move, Position, Rule


class BitPacking:
    def __init__(self, disks: int, pegs: int, rule: Rule) -> None:
        self._disks, self._pegs, self._rule = disks, pegs, rule
        self._small_disks = max(n for n in (1, 2, 3) if pegs**n <= 64 and n <= disks)
        self._bits_per_disk = (pegs - 1).bit_length()
        self._disks_per_word = 64 // self._bits_per_disk
        self._small_places = list(product(range(pegs), repeat=self._small_disks))  # By bit.
        self._small_moves = {
            (bit, self.bit(position.after([move], rule).places)): move
            for bit, places in enumerate(self._small_places)
            for position in [Position(places, pegs)]
            for move in position.legal_moves(rule)
        }
        self._directions = self._moves(backwards=False), self._moves(backwards=True)

    def bit(self, places: Places) -> int:
        return self._small_places.index(places[: self._small_disks])

    def key(self, places: Places) -> list[int]:
        starts = range(self._small_disks, len(places), self._disks_per_word)
        words = (enumerate(places[start : start + self._disks_per_word]) for start in starts)
        return [
            sum(peg << self._bits_per_disk * field for field, peg in word) for word in words
        ] or [0]

    def places(self, key: list[int], bit: int) -> Places:
        fields = (
            divmod(disk, self._disks_per_word) for disk in range(self._disks - self._small_disks)
        )
        large = (
            key[word] >> self._bits_per_disk * field & (1 << self._bits_per_disk) - 1
            for word, field in fields
        )
        return (*self._small_places[bit], *large)

    def directions(self) -> list[MoveTables]:
        """The rules forwards and backwards, with scratch space of their own."""
        return [m._replace(tops=m.tops.copy(), reached=m.reached.copy()) for m in self._directions]

    def _moves(self, *, backwards: bool) -> MoveTables:
        direction = -1 if backwards else 1
        ways = [way[::direction] for way in self._rule.ways(self._pegs)]
        clear = [
            sum(
                1 << bit
                for bit, places in enumerate(self._small_places)
                if set(way).isdisjoint(places)
            )
            for way in ways
        ]
        leads_to = np.zeros(64, np.uint64)
        for before, after in (step[::direction] for step in self._small_moves):
            leads_to[before] |= np.uint64(1 << after)
        has_bit = (np.arange(256)[:, None] >> np.arange(8) & 1).astype(np.uint64)
        return MoveTables(
            np.array(ways),
            np.array(clear, np.uint64),
            np.bitwise_or.reduce(has_bit * leads_to.reshape(8, 1, 8), axis=2),
            self._bits_per_disk,
            np.array(self.key((1,) * self._disks), np.uint64),
            np.zeros(self._pegs, np.int64),
            np.zeros((len(ways) + 1, 2), np.uint64),
        )

    def moves_along(self, keys: Array, bits: Array) -> list[Move]:
        """The moves along a path. There can be millions, so equal ones share an object."""
        steps = np.arange(len(bits) - 1)
        word = (keys[1:] != keys[:-1]).argmax(axis=1)
        before, after = keys[steps, word], keys[steps + 1, word]
        changed = before ^ after
        field = np.bitwise_count((changed & -changed) - np.uint64(1)) // self._bits_per_disk
        source, target = (
            key >> field * self._bits_per_disk & (1 << self._bits_per_disk) - 1
            for key in (before, after)
        )
        disk = (self._small_disks + 1 + word * self._disks_per_word + field).astype(np.uint64)
        codes = np.where(changed, disk << 12 | source << 6 | target, bits[:-1] << 6 | bits[1:])
        distinct, uses = np.unique(codes, return_inverse=True)
        moves = np.empty(len(distinct), object)
        for index, code in enumerate(distinct.tolist()):
            way = (code >> 6 & 63, code & 63)
            moves[index] = Move(code >> 12, *way) if code >> 12 else self._small_moves[way]
        return list(moves[uses])
