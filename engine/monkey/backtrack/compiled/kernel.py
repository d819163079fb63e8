"""The compiled search: depth first, over blocks of states, without unpredictable branches.

A *state* is a partial layout, packed into a few 64-bit words that hold:

- a bit for each card that may be laid next. Of identical cards only the first unused one has its
  bit set, so that each picture is found once;
- a slot for each open seam, with the label that its next card must show;
- budgets, each below a guard bit that is set when it is overdrawn.

An *option* is one card showing one look. Laying it adds `delta[step, option]` to the state. That
clears the card's bit, subtracts its labels from the slots that it closes, fills the slots that it
opens, and draws on the budgets. The result is valid if no bit of `forbidden[step]` is set: in
particular, a closed slot must have come to zero.

Candidates are looked up by two of the slots, as the *entry* `table + (a * stride + b) & key_mask`.
`cards[entry]` has a bit for each card that may fit, to be matched against the word
`card_word[entry]`, and `option[entry, bit]` says how that card lies. `more[entry]` chains to a
further entry, for cards that fit in two turns or stand in another word.

A plain backtracker spends most of its time on mispredicted branches. Here the outcomes of up to 64
tests are gathered in one word, whose set bits are then visited. No write position waits for a
test either, which would stall a processor that does not let loads pass earlier stores.
"""

from typing import NamedTuple

import numpy as np
from numpy import uint64 as u64

from knobel.engine.jit import Array, compiled, trailing_zeros

BLOCK = 512
TASKS = 64
NO_STEP = -1
# The columns of `Tables.lookup`.
TABLE, WORD_A, SHIFT_A, MASK_A, WORD_B, SHIFT_B, MASK_B = range(7)
# The columns of `Stack.frames`: the step being taken from a depth, the number of states there,
# how many of them have had their candidates looked up, and a bit for each task that is waiting.
STEP, SIZE, LOOKED_UP, WAITING = range(4)


class Tables(NamedTuple):
    delta: Array  # [step, option, word]
    forbidden: Array  # [step, word]
    lookup: Array  # [step, column]
    first_child: Array  # [step]
    next_sibling: Array  # [step]
    cards: Array  # [entry]
    card_word: Array  # [entry]
    more: Array  # [entry]
    option: Array  # [entry, bit]
    stride: int
    key_mask: int
    longest_chain: int


class Stack(NamedTuple):
    """A search in progress. A task is a state with candidates that have not been tried yet."""

    frames: Array  # [depth, column]
    states: Array  # [depth, state, word]
    origins: Array  # [depth, state]: its parent's place in the block above << 16 | its last option
    tasks: Array  # [depth, task]: entry << 16 | state
    untried: Array  # [depth, task]: card bits


class Sample(NamedTuple):
    states: Array  # [depth, state, word], with a spare state at the end
    kept: Array  # [depth]: how many states the sample has
    stand_for: Array  # [depth]: how many the search would have
    made: Array  # [step]: the same for each step


@compiled
def search(
    tables: Tables,
    stack: Stack,
    width: tuple[int, ...],
    floor: int,
    depth: int,
    budget: int,
    paths: Array,
) -> tuple[int, int, int]:
    """Go on from `depth` until the search falls below `floor` or has laid `budget` cards.

    Returns the depth to go on from, the cards laid and the solutions found. If `paths` has rows,
    each solution is written to one: its options by depth, then its last step. Only the length of
    `width` matters: it makes the number of words a constant, and unrolls the loops over them.
    """
    frames, option_at = stack.frames, tables.option
    cards, card_word, more = tables.cards, tables.card_word, tables.more
    stride, key_mask = u64(tables.stride), u64(tables.key_mask)
    room = u64(TASKS - tables.longest_chain)
    last = len(frames) - 1
    nodes = found = 0
    while depth >= floor and nodes < budget and not 0 < len(paths) < found + BLOCK:
        step, size = frames[depth, STEP], u64(frames[depth, SIZE])
        looked_up, waiting = u64(frames[depth, LOOKED_UP]), u64(frames[depth, WAITING])
        if looked_up == size and not waiting:
            frames[depth, STEP], frames[depth, LOOKED_UP] = tables.next_sibling[step], 0
            depth -= frames[depth, STEP] == NO_STEP
            continue

        parents, tasks, untried = stack.states[depth], stack.tasks[depth], stack.untried[depth]
        children, origins = stack.states[depth + 1], stack.origins[depth + 1]
        delta, forbidden, lookup = tables.delta[step], tables.forbidden[step], tables.lookup[step]
        table = lookup[TABLE]
        word_a, shift_a, mask_a = lookup[WORD_A], lookup[SHIFT_A], lookup[MASK_A]
        word_b, shift_b, mask_b = lookup[WORD_B], lookup[SHIFT_B], lookup[MASK_B]
        born = u64(0)
        while born <= u64(BLOCK - TASKS) and (waiting or looked_up < size):
            # Look up the candidates of a few dozen states.
            task = u64(0)
            while looked_up < size and task <= room and (task or not waiting):
                a = parents[looked_up, word_a] >> shift_a & mask_a
                b = parents[looked_up, word_b] >> shift_b & mask_b
                entry = table + (a * stride + b & key_mask)
                while entry:
                    fitting = cards[entry] & parents[looked_up, card_word[entry]]
                    tasks[task], untried[task] = entry << u64(16) | looked_up, fitting
                    waiting |= u64(fitting != u64(0)) << task
                    task += u64(1)
                    entry = u64(more[entry])
                looked_up += u64(1)

            # Each waiting task lays one card, and waits again if it has more to try.
            turn, waiting, first, faults = waiting, u64(0), born, u64(0)
            while turn:
                task = trailing_zeros(turn)
                turn &= turn - u64(1)
                parent, entry, fitting = (
                    tasks[task] & u64(0xFFFF),
                    tasks[task] >> u64(16),
                    untried[task],
                )
                option = option_at[entry, trailing_zeros(fitting)]
                untried[task] = fitting = fitting & fitting - u64(1)
                waiting |= u64(fitting != u64(0)) << task
                for word in range(len(width)):
                    children[born, word] = value = parents[parent, word] + delta[option, word]
                    faults |= value & forbidden[word]
                origins[born] = parent << u64(16) | option
                born += u64(1)

            # Weed out the invalid children. Most steps never make one.
            if faults:
                end, born = born, first
                for child in range(first, end):
                    faults = u64(0)
                    origins[born] = origins[child]
                    for word in range(len(width)):
                        children[born, word] = value = children[child, word]
                        faults |= value & forbidden[word]
                    born += u64(faults == u64(0))

        frames[depth, LOOKED_UP], frames[depth, WAITING] = looked_up, waiting
        count = int(np.int64(born))
        nodes += count
        if depth < last and count:
            depth += 1
            frames[depth, STEP], frames[depth, SIZE] = tables.first_child[step], count
            frames[depth, LOOKED_UP] = frames[depth, WAITING] = 0
        elif depth == last:
            for solution in range(count if len(paths) else 0):
                paths[found + solution, last + 1] = step
                state = np.int64(solution)
                for level in range(last, floor - 1, -1):
                    origin = np.int64(stack.origins[level + 1, state])
                    state, paths[found + solution, level] = origin >> 16, origin & 0xFFFF
            found += count
    return depth, nodes, found


@compiled
def estimate(tables: Tables, steps: Array, depth_of: Array, sample: Sample, seed: int) -> None:
    """Estimate how many states each step makes, by following a random sample of them.

    This is the estimator of Knuth ("Estimating the efficiency of backtrack programs", 1975) with
    many dives at once, where those that thrive replace those that die. `steps` are depth first.
    """
    states, kept, stand_for, made = sample
    spare, words = states.shape[1] - 1, states.shape[2]
    random = u64(seed)
    for step in steps:
        depth, lookup, born = depth_of[step], tables.lookup[step], 0
        for parent in range(kept[depth]):
            a = states[depth, parent, lookup[WORD_A]] >> lookup[SHIFT_A] & lookup[MASK_A]
            b = states[depth, parent, lookup[WORD_B]] >> lookup[SHIFT_B] & lookup[MASK_B]
            entry = lookup[TABLE] + (a * u64(tables.stride) + b & u64(tables.key_mask))
            while entry:
                fitting = tables.cards[entry] & states[depth, parent, tables.card_word[entry]]
                while fitting:
                    option = tables.option[entry, trailing_zeros(fitting)]
                    fitting &= fitting - u64(1)
                    faults = u64(0)
                    for word in range(words):
                        value = states[depth, parent, word] + tables.delta[step, option, word]
                        states[depth + 1, spare, word] = value
                        faults |= value & tables.forbidden[step, word]
                    if not faults:  # Reservoir sampling, with a linear congruential generator.
                        random = random * u64(6364136223846793005) + u64(1442695040888963407)
                        drawn = int(np.int64((random >> u64(32)) * u64(born + 1) >> u64(32)))
                        place = born if born < spare else min(drawn, spare)
                        for word in range(words):
                            states[depth + 1, place, word] = states[depth + 1, spare, word]
                        born += 1
                entry = u64(tables.more[entry])
        kept[depth + 1] = min(born, spare)
        growth = born / max(kept[depth], 1)
        made[step] = stand_for[depth + 1] = min(stand_for[depth] * growth, 1e300)  # Stay finite.
