"""Converts between positions and the bit representation that `bfs_kernel` searches.

A position is split in two. The pegs of its few smallest disks select one *bit* of a 64-bit mask.
The pegs of the other, large disks are bit fields in a *key*, which is a list of 64-bit words.
"""

from itertools import product

import numpy as np

from knobel.engine.hanoi.bfs_kernel import MoveTables
from knobel.engine.hanoi.task import Places
from knobel.engine.jit import Array
from knobel.models.hanoi.position import Move, Position, Rule


class BitPacking:
    def __init__(self, disks: int, pegs: int, rule: Rule) -> None:
        self._disks = disks
        self._pegs = pegs
        self._rule = rule
        self._small_disks = max(n for n in (1, 2, 3) if pegs**n <= 64 and n <= disks)
        self._bits_per_disk = (pegs - 1).bit_length()
        self._field_mask = (1 << self._bits_per_disk) - 1
        self._disks_per_word = 64 // self._bits_per_disk
        self._small_places = list(product(range(pegs), repeat=self._small_disks))  # By bit.

        self._small_moves: dict[tuple[int, int], Move] = {}  # By the bits before and after.
        for bit, places in enumerate(self._small_places):
            position = Position(places, pegs)
            for move in position.legal_moves(rule):
                after = position.after([move], rule)
                self._small_moves[bit, self.bit(after.places)] = move
        self._tables = [self._build_tables(backwards=False), self._build_tables(backwards=True)]

    def bit(self, places: Places) -> int:
        return self._small_places.index(places[: self._small_disks])

    def key(self, places: Places) -> list[int]:
        words = [0]
        for index, peg in enumerate(places[self._small_disks :]):
            word, field = divmod(index, self._disks_per_word)
            if word == len(words):
                words.append(0)
            words[word] |= peg << (field * self._bits_per_disk)
        return words

    def places(self, key: list[int], bit: int) -> Places:
        """The inverse of `key` and `bit`."""
        places = list(self._small_places[bit])
        for index in range(self._disks - self._small_disks):
            word, field = divmod(index, self._disks_per_word)
            places.append((key[word] >> (field * self._bits_per_disk)) & self._field_mask)
        return tuple(places)

    def move_tables(self) -> list[MoveTables]:
        """The tables forwards and backwards, with new scratch space so that searches share none."""
        return [
            tables._replace(tops=tables.tops.copy(), reached=tables.reached.copy())
            for tables in self._tables
        ]

    def _build_tables(self, *, backwards: bool) -> MoveTables:
        direction = -1 if backwards else 1
        peg_pairs = [pair[::direction] for pair in self._rule.ways(self._pegs)]

        leads_to = np.zeros(64, np.uint64)  # For each bit, the mask of its successors.
        for step in self._small_moves:
            before, after = step[::direction]
            leads_to[before] |= np.uint64(1 << after)
        # For each byte of a mask and each of its values, join the successors of the set bits.
        has_bit = ((np.arange(256)[:, None] >> np.arange(8)) & 1).astype(np.uint64)
        small_moves = np.bitwise_or.reduce(has_bit * leads_to.reshape(8, 1, 8), axis=2)

        return MoveTables(
            peg_pairs=np.array(peg_pairs),
            unblocked=np.array([self._unblocked(pair) for pair in peg_pairs], np.uint64),
            small_moves=small_moves,
            bits_per_disk=self._bits_per_disk,
            lowest_bits=np.array(self.key((1,) * self._disks), np.uint64),
            tops=np.zeros(self._pegs, np.int64),
            reached=np.zeros((len(peg_pairs) + 1, 2), np.uint64),
        )

    def _unblocked(self, pegs: tuple[int, ...]) -> int:
        """The mask of the positions in which no small disk lies on one of these pegs."""
        mask = 0
        for bit, places in enumerate(self._small_places):
            if set(pegs).isdisjoint(places):
                mask |= 1 << bit
        return mask

    def moves_along(self, keys: Array, bits: Array) -> list[Move]:
        """The moves along a path of positions. There can be millions, so this is vectorised."""
        # Where a large disk moves, one field of one word of the key changes.
        steps = np.arange(len(bits) - 1)
        word = (keys[1:] != keys[:-1]).argmax(axis=1)
        before = keys[steps, word]
        after = keys[steps + 1, word]
        changed = before ^ after
        trailing_zeros = np.bitwise_count((changed & -changed) - np.uint64(1))
        field = trailing_zeros // self._bits_per_disk
        source = (before >> (field * self._bits_per_disk)) & self._field_mask
        target = (after >> (field * self._bits_per_disk)) & self._field_mask
        disk = (self._small_disks + 1 + word * self._disks_per_word + field).astype(np.uint64)

        # Each step is encoded as one number, so that equal moves can share one object.
        # From the high bits down, a large move has its disk, source (6 bits) and target (6 bits).
        # A small move has 0, and then the positions' bits before and after it.
        large_moves = (disk << 12) | (source << 6) | target
        small_moves = (bits[:-1] << 6) | bits[1:]
        codes = np.where(changed, large_moves, small_moves)
        distinct, indices = np.unique(codes, return_inverse=True)
        moves = np.empty(len(distinct), object)
        for index, code in enumerate(distinct.tolist()):
            moves[index] = self._decode(code)
        return list(moves[indices])

    def _decode(self, code: int) -> Move:
        disk = code >> 12
        before = (code >> 6) & 63
        after = code & 63
        return Move(disk, before, after) if disk else self._small_moves[before, after]
