"""Splitting the depth-first search into subtrees, and resuming it after one of them.

A prefix is the first few choices of a branch, and stands for the subtree below it. The search
reaches prefixes in ascending order, so a single prefix says how far a count has come.
"""

from collections.abc import Iterator

from knobel.engine.monkey.backtrack.depth_first_search import DepthFirstSearch
from knobel.engine.monkey.backtrack.step_tree import Step

# For each card: the `order_index` of its step, and its orientation.
Prefix = tuple[tuple[int, int], ...]


def prefixes(search: DepthFirstSearch, length: int, after: Prefix = ()) -> Iterator[Prefix]:
    """Every prefix of `length` cards, or only those that come later than `after`."""
    roots = search.tree.roots
    pauses = _extend_after(search, roots, after) if after else search.extend(roots, length)
    for _ in pauses:
        order_indexes = [step.order_index for step in search.steps_taken]
        yield tuple(zip(order_indexes, search.placed, strict=True))


def _extend_after(
    search: DepthFirstSearch, next_steps: list[Step], after: Prefix
) -> Iterator[None]:
    """Like `search.extend`, but skip all branches up to and including `after`."""
    depth = len(search.placed)
    if depth == len(after):
        return
    for step in next_steps:
        for orientation in search.index.matching(step, search.placed):
            choice = step.order_index, orientation
            if choice < after[depth] or not search.unused[search.class_of[orientation]]:
                continue
            search.place(step, orientation)
            if choice == after[depth]:
                search.tally.work -= 1  # The earlier run has counted this card already.
                yield from _extend_after(search, step.children, after)
            else:
                yield from search.extend(step.children, len(after))
            search.undo()
