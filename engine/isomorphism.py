"""Isomorphism of relational structures: a renaming of variables that turns one into the other.

A structure is a set of facts. A fact is a tuple of variables (integers) and constants (strings),
such as `("card", 0, 1, 1, 2)`. The search is that of nauty and its relatives:

1. Colour refinement gives each variable a colour that describes its use, whatever its number.
2. A variable with a colour of its own has only one possible image, and becomes a constant.
3. The remaining facts fall into connected components, which are matched independently.
4. Within a component, one variable is individualised: each possible image is tried in turn, except
   for those that an automorphism maps to one that has failed.

Step 3 is repeated at every depth. Without it, a set with many look-alike parts takes exponential
time. igraph is not used because its BLISS does take that long on such sets, and has no deadline.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from knobel.engine.deadline import Deadline

Fact = tuple[int | str, ...]
Renaming = dict[int, int]


class _Structure(NamedTuple):
    facts: list[Fact]
    colours: dict[int, int]  # By variable. They are hashes, so equal colours prove nothing.

    @property
    def invariant(self) -> tuple[int, ...]:
        """Isomorphic structures have equal invariants."""
        return len(self.facts), *sorted(self.colours.values())


def find_isomorphism(
    first: Sequence[Fact], second: Sequence[Fact], deadline: Deadline
) -> Renaming | None:
    """The image in `second` of each variable of `first`, or None if they are not isomorphic.

    Neither may repeat a fact, and no constant may start with `=`.
    """

    def coloured(facts: Sequence[Fact]) -> _Structure:
        colours = {variable: 0 for fact in facts for variable in _variables(fact)}
        return _refine(_Structure(list(facts), colours), deadline)

    return _Search(deadline).match(coloured(first), coloured(second))


class _Search:
    def __init__(self, deadline: Deadline) -> None:
        self._deadline = deadline
        # Automorphisms of the second structure. A variable that one does not list stays fixed.
        self._automorphisms: list[Renaming] = []

    def match(self, ours: _Structure, theirs: _Structure) -> Renaming | None:
        """An isomorphism between two refined structures that preserves their colours."""
        if ours.invariant != theirs.invariant:
            return None
        sizes = Counter(theirs.colours.values())
        unique = {colour: image for image, colour in theirs.colours.items() if sizes[colour] == 1}
        renaming = {
            variable: unique[colour]
            for variable, colour in ours.colours.items()
            if colour in unique
        }

        # Variables with a known image become constants, named alike in both structures.
        our_constant_facts, our_parts = _split(ours, renaming)
        identity = {image: image for image in unique.values()}
        their_constant_facts, their_parts = _split(theirs, identity)
        if our_constant_facts != their_constant_facts:
            return None
        unmatched: dict[tuple[int, ...], list[_Structure]] = {}
        for part in their_parts:
            unmatched.setdefault(part.invariant, []).append(part)

        # Isomorphism is transitive, so any match for a component is as good as another.
        for part in our_parts:
            candidates = unmatched.get(part.invariant, [])
            for index, candidate in enumerate(candidates):
                if found := self._match_component(part, candidate):
                    renaming |= found
                    del candidates[index]
                    break
            else:
                return None
        return renaming

    def _match_component(self, ours: _Structure, theirs: _Structure) -> Renaming | None:
        """Try the possible images of one variable."""
        variable = _choose_variable(ours)
        our_choice = _individualise(ours, variable, self._deadline)

        failures: list[_Structure] = []  # `theirs`, individualised at each image that has failed.
        # Automorphisms that are found deeper in the search hold here too, but earlier ones may not.
        first_valid = len(self._automorphisms)
        ruled_out: set[int] = set()
        for image, colour in theirs.colours.items():
            if colour != ours.colours[variable] or image in ruled_out:
                continue
            their_choice = _individualise(theirs, image, self._deadline)
            # An image that is symmetric to a failed one would fail too.
            for failure in failures:
                if automorphism := self.match(failure, their_choice):
                    self._automorphisms.append(automorphism)
                    break
            else:
                if renaming := self.match(our_choice, their_choice):
                    return renaming
                failures.append(their_choice)
            ruled_out = _orbits(ruled_out | {image}, self._automorphisms[first_valid:])
        return None


def _choose_variable(structure: _Structure) -> int:
    """One with a forced image, or else one of the largest colour class, which refines the most."""
    sizes = Counter(structure.colours.values())
    class_size = {variable: sizes[colour] for variable, colour in structure.colours.items()}
    return max(class_size, key=lambda variable: (class_size[variable] == 1, class_size[variable]))


def _orbits(variables: Iterable[int], automorphisms: Sequence[Renaming]) -> set[int]:
    """All variables that the automorphisms can map these to."""
    reached = set(variables)
    pending = list(reached)
    while pending:
        variable = pending.pop()
        images = {automorphism.get(variable, variable) for automorphism in automorphisms}
        images -= reached
        reached |= images
        pending += images
    return reached


def _individualise(structure: _Structure, variable: int, deadline: Deadline) -> _Structure:
    """Give one variable a colour of its own, and refine the other colours from there."""
    colours = structure.colours | {variable: hash((structure.colours[variable], "chosen"))}
    return _refine(_Structure(structure.facts, colours), deadline)


def _refine(structure: _Structure, deadline: Deadline) -> _Structure:
    """Recolour each variable by the facts that it occurs in, until no colour class splits."""
    facts, colours = structure
    uses: dict[int, list[tuple[int, int]]] = {variable: [] for variable in colours}
    for index, fact in enumerate(facts):
        for position, term in enumerate(fact):
            if isinstance(term, int):
                uses[term].append((index, position))
    while True:
        deadline.check()
        fact_colours = [
            hash(tuple([colours[term] if isinstance(term, int) else term for term in fact]))
            for fact in facts
        ]
        refined = {}
        for variable, places in uses.items():
            description = sorted([(fact_colours[index], position) for index, position in places])
            refined[variable] = hash((colours[variable], *description))
        if len(set(refined.values())) <= len(set(colours.values())):
            return _Structure(facts, refined)
        colours = refined


def _split(structure: _Structure, images: Mapping[int, int]) -> tuple[set[Fact], list[_Structure]]:
    """Replace variables by constants that name their `images`.

    Returns the facts that have no variable left, and the connected components of the others.
    """
    constants: dict[int | str, str] = {variable: f"={image}" for variable, image in images.items()}
    constant_facts = set()
    facts_with: dict[int, list[Fact]] = {}
    for original in structure.facts:
        fact = tuple(constants.get(term, term) for term in original)
        variables = _variables(fact)
        if not variables:
            constant_facts.add(fact)
        for variable in variables:
            facts_with.setdefault(variable, []).append(fact)

    components = []
    visited: set[int] = set()
    for start in facts_with:
        if start not in visited:
            variables = _connected_variables(start, facts_with)
            visited.update(variables)
            facts = dict.fromkeys(fact for one in variables for fact in facts_with[one])
            colours = {variable: structure.colours[variable] for variable in variables}
            components.append(_Structure(list(facts), colours))
    return constant_facts, components


def _connected_variables(start: int, facts_with: Mapping[int, list[Fact]]) -> list[int]:
    """The variables that a chain of facts links to `start`, in ascending order."""
    reached = {start}
    pending = [start]
    while pending:
        for fact in facts_with[pending.pop()]:
            neighbours = set(_variables(fact)) - reached
            reached |= neighbours
            pending += neighbours
    return sorted(reached)


def _variables(fact: Fact) -> list[int]:
    return [term for term in fact if isinstance(term, int)]
