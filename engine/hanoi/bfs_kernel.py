"""The compiled inner loops of `bidirectional_bfs`: a bit-parallel breadth-first search.

Data layout:
- A *block* is all the positions, up to 64, that differ only in the few smallest disks. Its *key*
  holds the pegs of the other, large disks as bit fields in 64-bit words, smallest disk lowest.
- A *mask* is a set of positions in one block, with one bit for each. Moving a small disk maps a
  mask to another mask in the same block. Moving a large disk changes the key, and is possible
  only for those positions of the mask in which no small disk is in the way.
- `BlockTable` is a hash table of the blocks seen so far, with the positions visited in each.
- Each of the two *sides*, from the start and from the goals, has a `Frontier`: a queue of
  entries (block, mask), sorted into layers by depth. Expanded entries stay in it.

No parents are stored. `trace_path` finds each position's parent again in the layer before.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy import uint64 as u64

from knobel.engine.jit import Array, compiled, inlined, trailing_zeros

# Indices into `Frontier.counters`: the next entry to expand, its depth, and the end of the queue.
HEAD, DEPTH, TAIL = range(3)
_NO_DISK = 1 << 30


class BlockTable(NamedTuple):
    keys: Array  # [block, word]; there is no block 0
    visited: Array  # [block, side]
    latest_entry: Array  # [block]: its latest entry in a queue, so that a layer holds it once
    slots: Array  # [slot]: the hash table, with linear probing; a block, or 0 if free
    size: Array  # [0]: the number of blocks


class MoveTables(NamedTuple):
    """The legal moves, forwards or backwards in time, as lookup tables."""

    peg_pairs: Array  # [pair]: source, target
    unblocked: Array  # [pair]: the mask of positions with no small disk on either peg
    small_moves: Array  # [byte, value]: the mask that this byte of a mask leads to
    bits_per_disk: int  # The width of a large disk's field in a key.
    lowest_bits: Array  # [word]: the lowest bit of each large disk's field
    tops: Array  # [peg]: scratch space for the bit offset in the key of its top large disk
    reached: Array  # [neighbour]: scratch space for a block and a mask


class Frontier(NamedTuple):
    number: int  # 0 searches from the start, and 1 from the goals.
    block: Array  # [entry]
    mask: Array  # [entry]
    layers: Array  # [depth]: the layer's first entry
    counters: Array  # [HEAD, DEPTH or TAIL]


@inlined
def _find_slot(blocks: BlockTable, block: Any) -> Any:
    """Where the table has this block's key, or else the free slot where it belongs."""
    keys, slots = blocks.keys, blocks.slots
    mixed = u64(0)
    for word in range(keys.shape[1]):  # Multiplicative (Fibonacci) hashing.
        mixed = (mixed ^ (mixed >> u64(29)) ^ keys[block, word]) * u64(0x9E3779B97F4A7C15)
    slot = ((mixed >> u64(32)) * u64(len(slots))) >> u64(32)  # Scaled down without a division.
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

    # Moves of the small disks stay within the block.
    within = u64(0)
    for byte in range(8):
        within |= moves.small_moves[byte, (mask >> u64(8 * byte)) & u64(255)]
    reached[0, 0], reached[0, 1] = block, within

    # The top large disk of a peg is the lowest field of the key that equals the peg.
    for peg in range(len(tops)):
        tops[peg] = _NO_DISK
        for word in range(keys.shape[1]):
            lowest = moves.lowest_bits[word]
            # XOR with the peg in every field leaves zero in the fields of this peg's disks.
            # The shifts then collect all bits of each field in its lowest bit.
            differing = keys[block, word] ^ (lowest * u64(peg))
            elsewhere = differing
            for shift in range(1, moves.bits_per_disk):
                elsewhere |= differing >> u64(shift)
            on_peg = lowest & ~elsewhere
            if on_peg:
                tops[peg] = 64 * word + np.int64(trailing_zeros(on_peg))
                break

    # Moves of the large disks lead to other blocks.
    count = 1
    for pair in range(len(moves.peg_pairs)):
        source, target = moves.peg_pairs[pair, 0], moves.peg_pairs[pair, 1]
        if mask & moves.unblocked[pair] and tops[source] < tops[target]:
            new = blocks.size[0]  # The key is built in the next free row, and kept if it is new.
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
    """Enter the blocks from `start` to `end` in the hash table, after it has grown."""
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
    """Expand up to `budget` entries; the caller has reserved memory for all their neighbours.

    Stops before the layer at `last_depth`, and before one that is empty or wider than `max_width`.
    Returns a block in which the two sides have met, or 0.
    """
    counters, visited = side.counters, blocks.visited
    for _ in range(budget):
        head = counters[HEAD]
        count = _neighbours(blocks, moves, u64(side.block[head]), side.mask[head])
        for neighbour in range(count):
            block = moves.reached[neighbour, 0]
            new = moves.reached[neighbour, 1] & ~visited[block, side.number]
            if not new:
                continue
            visited[block, side.number] |= new
            if new & visited[block, 1 - side.number]:
                return int(np.int64(block))
            entry = np.int64(blocks.latest_entry[block])
            is_in_next_layer = side.layers[counters[DEPTH] + 1] <= entry < counters[TAIL]
            if is_in_next_layer and side.block[entry] == block:
                side.mask[entry] |= new
            else:
                side.block[counters[TAIL]] = block
                side.mask[counters[TAIL]] = new
                blocks.latest_entry[block] = counters[TAIL]
                counters[TAIL] += 1
        counters[HEAD] += 1
        if counters[HEAD] == side.layers[counters[DEPTH] + 1]:
            counters[DEPTH] += 1
            side.layers[counters[DEPTH] + 1] = counters[TAIL]
            width = counters[TAIL] - counters[HEAD]
            if counters[DEPTH] == last_depth or width == 0 or width > max_width:
                break
    return 0


@compiled
def trace_path(
    blocks: BlockTable, back: MoveTables, side: Frontier, path: Array, start: int, end: int
) -> None:
    """Fill the rows of `path` (block, bit) from `end - 1` down to `start`, each from its layer.

    `back` has the moves in the direction opposite to the one in which this side searched.
    """
    for depth in range(end - 1, start - 1, -1):
        count = _neighbours(blocks, back, path[depth + 1, 0], u64(1) << path[depth + 1, 1])
        entry = side.layers[depth] - 1
        common = u64(0)  # The positions of this entry that lead to the next one on the path.
        while not common:
            entry += 1
            for neighbour in range(count):
                if side.block[entry] == back.reached[neighbour, 0]:
                    common |= side.mask[entry] & back.reached[neighbour, 1]
        path[depth, 0], path[depth, 1] = side.block[entry], trailing_zeros(common)
