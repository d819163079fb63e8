"""The depth-first search as a numba kernel, which works on blocks of states at a time.

A state is a partial layout, packed into a few 64-bit words that hold:

- a bit for each card that may be placed next. Of identical cards only the first unused one has its
  bit set, so that each edge pattern is found once;
- a slot for each open seam (one with a card on just one side), with the label that the card across
  it must show;
- a counter for each capacity constraint (a limit on the border edges that may lie inside the
  board), below a guard bit that is set when the limit is exceeded.

A step fills one cell. The steps form a tree, in which siblings are different cells to fill next.
Placing a card adds `delta[step, placement]` to the state. That clears the card's bit, subtracts its
labels from the slots that it closes, fills the slots that it opens, and raises the counters. The
result is valid if no bit of `forbidden[step]` is set: in particular, a closed slot must be zero.

Candidates are looked up by the labels `a` and `b` of two slots, in the entry
`table + ((a * stride + b) & key_mask)`. `card_mask[entry]` has a bit for each card that may fit,
to be compared with the state's word `card_word[entry]`. `placement[entry, bit]` says how that card
lies. `next_entry[entry]` leads on to cards that fit in two turns or belong to another word.

A plain backtracker spends most of its time on mispredicted branches. Here the outcomes of up to 64
tests are gathered in one word, whose set bits are then visited. No write position waits for a
test either, which would stall a processor that does not let loads pass earlier stores.
"""

from typing import NamedTuple

import numpy as np
from numpy import uint64 as u64

from knobel.engine.jit import Array, compiled, trailing_zeros

BLOCK_SIZE = 512  # States at each depth.
MAX_TASKS = 64
NO_STEP = -1
# The columns of `Tables.lookup`: the step's first entry, and where its two slots are in a state.
TABLE, WORD_A, SHIFT_A, MASK_A, WORD_B, SHIFT_B, MASK_B = range(7)
# The columns of `Stack.frames`: the step being taken from a depth, the number of states there,
# how many of them have had their candidates looked up, and a bit for each unfinished task.
STEP, SIZE, LOOKED_UP, PENDING = range(4)


class Tables(NamedTuple):
    delta: Array  # [step, placement, word]
    forbidden: Array  # [step, word]
    lookup: Array  # [step, column]
    first_child: Array  # [step]
    next_sibling: Array  # [step]
    card_mask: Array  # [entry]
    card_word: Array  # [entry]
    next_entry: Array  # [entry]
    placement: Array  # [entry, bit]
    stride: int
    key_mask: int
    longest_chain: int


class Stack(NamedTuple):
    """A search in progress. A task is a state and an entry with untried cards."""

    frames: Array  # [depth, column]
    states: Array  # [depth, state, word]
    origins: Array  # [depth, state]: the parent's index in its block << 16 | the last placement
    tasks: Array  # [depth, task]: entry << 16 | state
    untried: Array  # [depth, task]: card bits


@compiled
def search(
    tables: Tables,
    stack: Stack,
    words: tuple[int, ...],
    root_depth: int,
    depth: int,
    node_limit: int,
    paths: Array,
) -> tuple[int, int, int]:
    """Search on from `depth` until the subtree at `root_depth` is done, or for `node_limit` cards.

    Returns the depth to go on from, the cards placed and the solutions found. If `paths` has rows,
    each solution is written to one: its placements by depth, then its last step. Only the length
    of `words` matters: it makes the size of a state a constant, which unrolls the loops over it.
    """
    frames, placement_at = stack.frames, tables.placement
    card_mask, card_word, next_entry = tables.card_mask, tables.card_word, tables.next_entry
    stride, key_mask = u64(tables.stride), u64(tables.key_mask)
    last_chain_start = u64(MAX_TASKS - tables.longest_chain)
    last_depth = len(frames) - 1
    nodes = found = 0
    while depth >= root_depth and nodes < node_limit:
        if 0 < len(paths) < found + BLOCK_SIZE:  # The next block of solutions might not fit.
            break
        step, size = frames[depth, STEP], u64(frames[depth, SIZE])
        looked_up, pending = u64(frames[depth, LOOKED_UP]), u64(frames[depth, PENDING])
        if looked_up == size and not pending:  # Go on with the step's sibling, or backtrack.
            frames[depth, STEP] = tables.next_sibling[step]
            frames[depth, LOOKED_UP] = 0
            depth -= frames[depth, STEP] == NO_STEP
            continue

        parents, tasks, untried = stack.states[depth], stack.tasks[depth], stack.untried[depth]
        children, origins = stack.states[depth + 1], stack.origins[depth + 1]
        delta, forbidden, lookup = tables.delta[step], tables.forbidden[step], tables.lookup[step]
        table = lookup[TABLE]
        word_a, shift_a, mask_a = lookup[WORD_A], lookup[SHIFT_A], lookup[MASK_A]
        word_b, shift_b, mask_b = lookup[WORD_B], lookup[SHIFT_B], lookup[MASK_B]
        child_count = u64(0)
        while child_count <= u64(BLOCK_SIZE - MAX_TASKS) and (pending or looked_up < size):
            # Once all tasks are finished, look up the candidates of a few dozen more states.
            task = u64(0)
            while looked_up < size and task <= last_chain_start and (task or not pending):
                a = (parents[looked_up, word_a] >> shift_a) & mask_a
                b = (parents[looked_up, word_b] >> shift_b) & mask_b
                entry = table + ((a * stride + b) & key_mask)
                while entry:
                    candidates = card_mask[entry] & parents[looked_up, card_word[entry]]
                    tasks[task] = (entry << u64(16)) | looked_up
                    untried[task] = candidates
                    pending |= u64(candidates != u64(0)) << task
                    task += u64(1)
                    entry = u64(next_entry[entry])
                looked_up += u64(1)

            # Each pending task places one card, and stays pending if it has more to try.
            this_round = pending
            pending = violations = u64(0)
            first_new_child = child_count
            while this_round:
                task = trailing_zeros(this_round)
                this_round &= this_round - u64(1)
                parent = tasks[task] & u64(0xFFFF)
                entry = tasks[task] >> u64(16)
                candidates = untried[task]
                placement = placement_at[entry, trailing_zeros(candidates)]
                candidates &= candidates - u64(1)
                untried[task] = candidates
                pending |= u64(candidates != u64(0)) << task
                for word in range(len(words)):
                    value = parents[parent, word] + delta[placement, word]
                    children[child_count, word] = value
                    violations |= value & forbidden[word]
                origins[child_count] = (parent << u64(16)) | placement
                child_count += u64(1)

            # Remove the invalid children. Most steps never make one.
            if violations:
                end = child_count
                child_count = first_new_child
                for child in range(first_new_child, end):
                    violations = u64(0)
                    origins[child_count] = origins[child]
                    for word in range(len(words)):
                        value = children[child, word]
                        children[child_count, word] = value
                        violations |= value & forbidden[word]
                    child_count += u64(violations == u64(0))

        frames[depth, LOOKED_UP] = looked_up
        frames[depth, PENDING] = pending
        new_nodes = int(np.int64(child_count))
        nodes += new_nodes
        if depth < last_depth and new_nodes:  # Recurse into the block of children.
            depth += 1
            frames[depth, STEP] = tables.first_child[step]
            frames[depth, SIZE] = new_nodes
            frames[depth, LOOKED_UP] = frames[depth, PENDING] = 0
        elif depth == last_depth:  # The children are solutions. Trace each back to the root.
            for solution in range(new_nodes if len(paths) else 0):
                paths[found + solution, last_depth + 1] = step
                state = np.int64(solution)
                for level in range(last_depth, root_depth - 1, -1):
                    origin = np.int64(stack.origins[level + 1, state])
                    paths[found + solution, level] = origin & 0xFFFF
                    state = origin >> 16
            found += new_nodes
    return depth, nodes, found
