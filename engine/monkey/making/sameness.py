"""Whether two card sets are one puzzle under other pictures.

Only the labels need matching, as the cards then follow. Each label gets a *colour* that sums up
how it is used, whatever its name; where that leaves several alike, one match is guessed. This is
colour refinement with individualisation, as in graph isomorphism.
"""

from collections import Counter
from collections.abc import Iterator, Mapping

from knobel.engine.deadline import Deadline
from knobel.engine.monkey.results import Correspondence
from knobel.models.monkey.board import Motion
from knobel.models.monkey.equivalence import card_classes, placements_by_orientation
from knobel.models.monkey.puzzle import CellSide, Edges, Label, Puzzle

_Colours = dict[Label, int]
_Looks = Mapping[Edges, int]  # In how many placements the cards that are no clue show each.


def correspondence(first: Puzzle, second: Puzzle, deadline: Deadline) -> Correspondence | None:
    if _rules(first) != _rules(second):
        return None
    deck, other_deck = _deck(first), _deck(second)
    target = _given_labels(second, second.board.rotations[0])
    tried = []
    for motion in _motions_onto(first, second):
        if (given := _given_labels(first, motion)) not in tried:
            tried.append(given)
            colours = _first_colours(first, given), _first_colours(second, target)
            if labels := _match((deck, other_deck), colours, deadline):
                names = {label.name: labels[label].name for label in first.labels}
                return Correspondence(names, _match_cards(first, second, labels, motion))
    return None


def _rules(puzzle: Puzzle) -> tuple[object, ...]:
    return puzzle.board.edges, len(puzzle.cards), puzzle.rotate, puzzle.flip


def _deck(puzzle: Puzzle) -> _Looks:
    return {
        look: len(ways)
        for look, ways in placements_by_orientation(puzzle, puzzle.free_cards).items()
    }


def _motions_onto(first: Puzzle, second: Puzzle) -> Iterator[Motion]:
    """The ways to lay the one board on the other, with its cards lying as the rules allow."""
    for mirrored in (False, True) if first.flip else (False,):
        for turns in range(6):
            motion = first.board.motion(turns, mirrored)
            turns_cards = any(map(motion.turns, first.cells))
            if motion.outline == second.board.outline and (first.rotate or not turns_cards):
                yield motion


def _given_labels(puzzle: Puzzle, motion: Motion) -> dict[tuple[str, CellSide], Label]:
    """The labels that the border, the frame and the clues put on sides, after a motion."""
    given = {("outer", motion.side(*at)): label for at, label in puzzle.outer_labels.items()}
    for cell, placement in puzzle.clues:
        for side, label in enumerate(placement.edges):
            given["clue", motion.side(cell, side)] = label
    return given


def _first_colours(puzzle: Puzzle, given: Mapping[tuple[str, CellSide], Label]) -> _Colours:
    places: dict[Label, set[object]] = {
        one: set() for label in (*puzzle.labels, *given.values()) for one in (label, label.partner)
    }
    for place, label in given.items():
        places[label].add(place)
    return {label: hash((label.fits(label), frozenset(places[label]))) for label in places}


def _match(
    decks: tuple[_Looks, _Looks], start: tuple[_Colours, _Colours], deadline: Deadline
) -> dict[Label, Label] | None:
    """A renaming of labels that keeps their colours, and takes the one deck to the other."""
    guesses: list[Iterator[tuple[_Colours, _Colours]]] = [iter([start])]
    while guesses:  # Depth first, without recursion: there can be a guess for each label.
        if (guess := next(guesses[-1], None)) is None:
            guesses.pop()
            continue
        ours, theirs = _refine(decks[0], guess[0], deadline), _refine(decks[1], guess[1], deadline)
        sizes = Counter(ours.values())
        if sizes != Counter(theirs.values()):
            continue
        if undecided := next((label for label in ours if sizes[ours[label]] > 1), None):
            guesses.append(_guess(undecided, ours, theirs))
            continue
        by_colour = {colour: label for label, colour in theirs.items()}
        labels = {label: by_colour[colour] for label, colour in ours.items()}
        # Colours are hashes, so equal ones prove nothing yet.
        if {_renamed(look, labels): ways for look, ways in decks[0].items()} == decks[1]:
            return labels
    return None


def _guess(label: Label, ours: _Colours, theirs: _Colours) -> Iterator[tuple[_Colours, _Colours]]:
    """Give the label, and in turn each that it could be, a colour of their own."""
    new = hash((ours[label], "guessed"))
    for twin, colour in theirs.items():
        if colour == ours[label]:
            yield ours | {label: new}, theirs | {twin: new}


def _refine(deck: _Looks, colours: _Colours, deadline: Deadline) -> _Colours:
    """Recolour each label by its mate and its cards, until that tells no more labels apart."""
    while True:
        deadline.check()
        uses: dict[Label, list[int]] = {label: [] for label in colours}
        for look, ways in deck.items():
            card = hash((ways, *[colours[label] for label in look]))
            for side, label in enumerate(look):
                uses[label].append(hash((side, card)))
        before, colours = (
            colours,
            {
                label: hash((colour, colours[label.partner], *sorted(uses[label])))
                for label, colour in colours.items()
            },
        )
        if len(set(colours.values())) <= len(set(before.values())):
            return colours


def _renamed(look: Edges, labels: Mapping[Label, Label]) -> Edges:
    return tuple(labels[label] for label in look)


def _match_cards(
    first: Puzzle, second: Puzzle, labels: Mapping[Label, Label], motion: Motion
) -> dict[str, str]:
    other_clues, other_looks = (
        dict(second.clues),
        placements_by_orientation(second, second.free_cards),
    )
    cards = {one.card.id: other_clues[motion.cells[cell]].card.id for cell, one in first.clues}
    for look, pile in card_classes(first, first.free_cards).items():
        twins = dict.fromkeys(one.card.id for one in other_looks[_renamed(look, labels)])
        cards.update(zip((card.id for card in pile), twins, strict=True))
    return {card.id: cards[card.id] for card in first.cards}
