"""The compiled breadth-first search. It handles up to 64 positions at a time.

A *block* is all the positions that differ only in the few smallest disks. Its *key* packs the pegs
of the other disks into 64-bit words, and a *mask* has one bit for each of its positions. A small
disk's move maps a mask to a mask within the block; a large disk's move keeps a part of the mask
and changes the key.

`Blocks` holds each block that has been touched, and what each side has visited there. A `Side`
is a queue of blocks with masks, layer after layer. No parents are stored: `trace` finds each one
again in the layer before.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy import uint64 as u64

from knobel.engine.jit import Array, compiled, inlined, trailing_zeros

# A side's counters: the next entry to expand, its depth, and the end of the queue.
HEAD, DEPTH, TAIL = range(3)
_NO_DISK = 1 << 30


class BlockTable(NamedTuple):
    keys: Array  # [block, word]; there is no block 0
    visited: Array  # [block, side]
    latest_entry: Array  # [block]: its latest entry in a queue, so that a layer has it only once
    slots: Array  # [slot]: a hash table of blocks, where 0 is free
    size: Array  # [0]: the number of blocks


class MoveTables(NamedTuple):
    """The rules in one direction."""

    peg_pairs: Array  # [way]: source, target
    unblocked: Array  # [way]: the mask of positions with no small disk on either peg
    small_moves: Array  # [byte, value]: where the small disks' moves lead from this part of a mask
    bits_per_disk: int  # For each large disk.
    lowest_bits: Array  # [word]: the lowest bit of each large disk's field
    tops: Array  # [peg]: scratch space for the field of its top large disk
    reached: Array  # [neighbour]: scratch space for a block and a mask


class Frontier(NamedTuple):
    number: int
    block: Array  # [entry]
    mask: Array  # [entry]
    layers: Array  # [depth]: the layer's first entry
    counters: Array


@inlined
def _find_slot(blocks: BlockTable, block: Any) -> Any:
    """Where the table has this block's key, or else the free slot where it belongs."""
    keys, slots = blocks.keys, blocks.slots
    mixed = u64(0)
    for word in range(keys.shape[1]):
        mixed = (mixed ^ mixed >> u64(29) ^ keys[block, word]) * u64(0x9E3779B97F4A7C15)
    slot = (mixed >> u64(32)) * u64(len(slots)) >> u64(32)
    while slots[slot]:
        difference = u64(0)
        for word in range(keys.shape[1]):
            difference |= keys[slots[slot], word] ^ keys[block, word]
        if not difference:
            break
        slot = (slot + u64(1)) % u64(len(slots))
    return slot


@inlined
def _neighbours(blocks: BlockTable, moves: MoveTables, block: Any, mask: Any) -> int:
    """Write the blocks and masks one move away to `moves.reached`, and return how many."""
    keys, tops, reached = blocks.keys, moves.tops, moves.reached
    within = u64(0)
    for byte in range(8):
        within |= moves.small_moves[byte, mask >> u64(8 * byte) & u64(255)]
    reached[0, 0], reached[0, 1] = block, within

    for peg in range(len(tops)):
        tops[peg] = _NO_DISK
        for word in range(keys.shape[1]):
            lowest = moves.lowest_bits[word]
            elsewhere = differing = keys[block, word] ^ lowest * u64(peg)
            for shift in range(1, moves.bits_per_disk):
                elsewhere |= differing >> u64(shift)
            if lowest & ~elsewhere:
                tops[peg] = 64 * word + np.int64(trailing_zeros(lowest & ~elsewhere))
                break
    count = 1
    for pair in range(len(moves.peg_pairs)):
        source, target = moves.peg_pairs[pair, 0], moves.peg_pairs[pair, 1]
        if mask & moves.unblocked[pair] and tops[source] < tops[target]:
            new = blocks.size[0]
            for word in range(keys.shape[1]):
                keys[new, word] = keys[block, word]
            keys[new, tops[source] >> 6] ^= u64(source ^ target) << u64(tops[source] & 63)
            slot = _find_slot(blocks, new)
            if not blocks.slots[slot]:
                blocks.slots[slot] = new
                blocks.size[0] += 1
            reached[count, 0], reached[count, 1] = blocks.slots[slot], mask & moves.unblocked[pair]
            count += 1
    return count


@compiled
def rehash(blocks: BlockTable, start: int, end: int) -> None:
    """Enter some of the blocks in the hash table."""
    for block in range(start, end):
        blocks.slots[_find_slot(blocks, block)] = block


@compiled
def expand(
    blocks: BlockTable,
    moves: MoveTables,
    side: Frontier,
    budget: int,
    last_depth: int,
    max_width: int,
) -> int:
    """Expand up to `budget` entries; the caller has made room for all their neighbours.

    Stops before the layer at depth `last`, and before one that is empty or wider than `widest`.
    Returns a block in which the two sides have met, or 0.
    """
    counters, visited = side.counters, blocks.visited
    for _ in range(budget):
        count = _neighbours(
            blocks, moves, u64(side.block[counters[HEAD]]), side.mask[counters[HEAD]]
        )
        for neighbour in range(count):
            block = moves.reached[neighbour, 0]
            new = moves.reached[neighbour, 1] & ~visited[block, side.number]
            if not new:
                continue
            visited[block, side.number] |= new
            if new & visited[block, 1 - side.number]:
                return int(np.int64(block))
            entry = np.int64(blocks.latest_entry[block])
            if (
                side.layers[counters[DEPTH] + 1] <= entry < counters[TAIL]
                and side.block[entry] == block
            ):
                side.mask[entry] |= new
            else:
                side.block[counters[TAIL]], side.mask[counters[TAIL]] = block, new
                blocks.latest_entry[block] = counters[TAIL]
                counters[TAIL] += 1
        counters[HEAD] += 1
        if counters[HEAD] == side.layers[counters[DEPTH] + 1]:
            counters[DEPTH] += 1
            side.layers[counters[DEPTH] + 1] = counters[TAIL]
            if (
                counters[DEPTH] == last_depth
                or not 0 < counters[TAIL] - counters[HEAD] <= max_width
            ):
                break
    return 0


@compiled
def trace_path(
    blocks: BlockTable, back: MoveTables, side: Frontier, path: Array, start: int, end: int
) -> None:
    """Fill the rows of `path` (block, bit) from `end - 1` down to `start`, each from its layer."""
    for depth in range(end - 1, start - 1, -1):
        count = _neighbours(blocks, back, path[depth + 1, 0], u64(1) << path[depth + 1, 1])
        entry, common = side.layers[depth] - 1, u64(0)
        while not common:
            entry += 1
            for neighbour in range(count):
                if side.block[entry] == back.reached[neighbour, 0]:
                    common |= side.mask[entry] & back.reached[neighbour, 1]
        path[depth, 0], path[depth, 1] = side.block[entry], trailing_zeros(common)
