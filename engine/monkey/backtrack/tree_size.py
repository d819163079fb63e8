"""Deciding whether a search is small enough for Python, with Knuth's estimator of tree sizes."""

from random import Random

from knobel.engine.monkey.backtrack.depth_first_search import CandidateIndex
from knobel.engine.monkey.backtrack.step_tree import Step, StepTree

_SAMPLE_SIZE = 24


def is_smaller_than(tree: StepTree, node_limit: float) -> bool:
    """Guess from a random sample at each depth whether the search places fewer cards than this."""
    if tree.problem.is_contradictory or not tree.height:
        return True
    random = Random(0)
    index = CandidateIndex(tree)
    class_of = [orientation.card_class for orientation in tree.cards.orientations]
    class_sizes = [len(cards) for cards in tree.cards.classes]
    sample: list[tuple[list[Step], list[int]]] = [(tree.roots, [])]
    level_size, nodes = 1.0, 0.0
    while sample and nodes < node_limit:
        children = []
        for next_steps, placed in sample:
            unused = class_sizes.copy()
            for orientation in placed:
                unused[class_of[orientation]] -= 1
            for step in next_steps:
                for orientation in index.matching(step, placed):
                    if unused[class_of[orientation]]:
                        children.append((step, placed, orientation))
        level_size *= len(children) / len(sample)
        nodes += level_size
        if len(children) > _SAMPLE_SIZE:
            children = random.choices(children, k=_SAMPLE_SIZE)
        sample = [(step.children, [*placed, value]) for step, placed, value in children]
    return nodes < node_limit
