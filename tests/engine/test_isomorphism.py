"""Isomorphism of relational structures, against brute force and on regular graphs."""

from collections import Counter
from itertools import permutations, product
from random import Random

from knobel.engine.deadline import Deadline
from knobel.engine.isomorphism import find_isomorphism


def renamed(facts, images):
    return {(name, *(images[variable] for variable in variables)) for name, *variables in facts}


def shuffled(random, facts, size):
    facts = sorted(renamed(facts, random.sample(range(size), size)))
    return random.sample(facts, len(facts))


def is_isomorphic(first, second):
    images = find_isomorphism(first, second, Deadline(60))
    if images is not None:
        assert renamed(first, images) == set(second)
        assert len(set(images.values())) == len(images)
    return images is not None


def regular_structure(random, size, names):
    """Each relation is a permutation, so that colour refinement tells little or nothing."""
    facts = set()
    for name in names:
        facts |= {(name, *pair) for pair in enumerate(random.sample(range(size), size))}
    return sorted(facts)


def test_it_agrees_with_brute_force():
    answers = Counter()
    for seed in range(300):
        random = Random(seed)
        size, names = random.randint(2, 5), random.choice(["a", "aa", "ab", "aaa"])
        first, second = (regular_structure(random, size, names) for _ in range(2))
        expected = any(renamed(first, one) == set(second) for one in permutations(range(size)))
        assert is_isomorphic(first, second) == expected, seed
        answers[expected] += 1
    assert min(answers[True], answers[False]) > 40


def graph_on_a_torus(steps):
    cells = list(product(range(4), repeat=2))
    return [
        ("edge", cells.index(one), cells.index(other))
        for one, other in permutations(cells, 2)
        if ((one[0] - other[0]) % 4, (one[1] - other[1]) % 4) in steps
    ]


ROOK = graph_on_a_torus({(0, 1), (0, 2), (0, 3), (1, 0), (2, 0), (3, 0)})
SHRIKHANDE = graph_on_a_torus({(0, 1), (0, 3), (1, 0), (3, 0), (1, 1), (3, 3)})


def joined(*graphs):
    """The graphs side by side, with one more vertex that is linked to all others."""
    size = 16 * len(graphs)
    facts = [("link", size, vertex) for vertex in range(size)]
    for number, graph in enumerate(graphs):
        facts += sorted(renamed(graph, range(16 * number, size)))
    return facts


def test_strongly_regular_graphs_with_equal_parameters_are_told_apart():
    """Refinement cannot tell these two apart even after one vertex has been individualised."""
    assert not is_isomorphic(ROOK, SHRIKHANDE)
    mixed = joined(ROOK, SHRIKHANDE, ROOK)
    assert not is_isomorphic(mixed, joined(SHRIKHANDE, ROOK, SHRIKHANDE))
    for seed in range(3):
        assert is_isomorphic(mixed, shuffled(Random(seed), mixed, 49))
