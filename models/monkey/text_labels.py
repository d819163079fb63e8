"""How the texts on a puzzle's edges relate to its labels, which are all that the solvers see.

Texts that are linked by pairs share a picture: `7 * 8` and `4 * 14` get the label `1+`, and `56`
gets `1-`. Blank edges and distractors get the border label. Texts that fit always have labels that
fit. The reverse fails in a chain such as Bank-bench, Bank-bank, Ufer-bank: `Ufer` and `bench` get
labels that fit, but are no pair.
"""

from dataclasses import replace

from knobel.models.errors import InputError
from knobel.models.monkey.card import Card, Edges, Label, Placement
from knobel.models.monkey.layout import Layout
from knobel.models.monkey.puzzle import Clue, Puzzle
from knobel.models.monkey.texts import EdgeTexts, partners_in
from knobel.models.words import quoted

OUTER_LABEL = Label("x", "x")


def labels_for_pairs(pairs: tuple[tuple[str, str], ...]) -> dict[str, Label]:
    """Label each text, by two-colouring the connected components of the graph of the pairs.

    A component with an odd cycle has no two colours, so its texts get a label that fits itself.
    """
    partners = partners_in(pairs)
    labels: dict[str, Label] = {}
    number = 0
    for start in partners:
        if start in labels:
            continue
        number += 1
        component = {start: Label(f"{number}+", f"{number}-")}
        queue = [start]
        for text in queue:
            for partner in partners[text] - component.keys():
                component[partner] = component[text].partner
                queue.append(partner)
        links = [(text, partner) for text in component for partner in partners[text]]
        if not all(component[text].fits(component[partner]) for text, partner in links):
            component = dict.fromkeys(component, Label(str(number), str(number)))
        labels |= component
    return labels


def check_labels_agree(puzzle: Puzzle) -> None:
    """Refuse a puzzle whose labels contradict its texts, as after a change to its file."""
    assert puzzle.texts
    labels: dict[str | None, Label] = {}
    for card in puzzle.cards:
        for text, label in zip(puzzle.texts.cards[card.id], card.edges, strict=True):
            if labels.setdefault(text, label) != label:
                shown = "a blank edge" if text is None else quoted(text)
                raise _contradiction(f"{shown} has both the labels {labels[text]} and {label}")
    for first, second in puzzle.texts.pairs:
        for text in (first, second):
            if text not in labels:
                raise _contradiction(f"{quoted(text)} is in a pair, but on no card")
        if not labels[first].fits(labels[second]):
            raise _contradiction(f"the labels of {quoted(first)} and {quoted(second)} do not fit")


def _contradiction(problem: str) -> InputError:
    return InputError(f"{problem}; correct the list of pairs, and generate the puzzle again.")


def labels_are_exact(puzzle: Puzzle) -> bool:
    """Whether solving by labels finds exactly the solutions that the texts have.

    That is not so with a chain, or if two cards have the same labels but different texts.
    """
    texts = puzzle.texts
    if not texts:
        return True
    texts_by_orientation: dict[Edges, EdgeTexts] = {}
    texts_by_label: dict[Label, set[str | None]] = {}
    for card in puzzle.cards:
        for placement in puzzle.placements(card):
            shown = texts.shown(placement)
            if texts_by_orientation.setdefault(placement.edges, shown) != shown:
                return False
        for label, text in zip(card.edges, texts.cards[card.id], strict=True):
            texts_by_label.setdefault(label, set()).add(text)
    border_edges = sum(label == puzzle.border for card in puzzle.cards for label in card.edges)
    if puzzle.border and border_edges == len(puzzle.board.outer):
        del texts_by_label[puzzle.border]  # None of these edges is left over for a seam.
    return all(
        texts.fit(text, other)
        for label, own_texts in texts_by_label.items()
        for text in own_texts
        for other in texts_by_label.get(label.partner, ())
    )


def require_exact_labels(puzzle: Puzzle) -> None:
    """Call this before any method that sees only labels, and so would give a wrong answer."""
    if not labels_are_exact(puzzle):
        raise InputError(
            "this method cannot tell which of this puzzle's repeated texts fit; use solve or count."
        )


def with_a_label_for_each_text(puzzle: Puzzle) -> Puzzle:
    """Return a copy in which only edges with the same text have the same label.

    Its labels do not fit as the texts do. It serves to tell which cards or layouts are identical.
    """
    assert puzzle.texts
    names = {text: str(number) for number, text in enumerate([None, *puzzle.texts.on_cards])}
    cards = {}
    for card in puzzle.cards:
        edges = tuple(Label(names[text], names[text]) for text in puzzle.texts.cards[card.id])
        cards[card.id] = Card(card.id, edges)
    clues = tuple(Clue(cell, _same_placement(one, cards)) for cell, one in puzzle.clues)
    return replace(puzzle, cards=tuple(cards.values()), clues=clues, border=None, frame=())


def with_cards_of(puzzle: Puzzle, layout: Layout) -> Layout:
    """Return the same layout, laid with the cards of `puzzle` that have the same ids."""
    cards = {card.id: card for card in puzzle.cards}
    placed = {cell: _same_placement(one, cards) for cell, one in layout.placed.items()}
    return Layout.of(puzzle, placed)


def _same_placement(placement: Placement, cards: dict[str, Card]) -> Placement:
    card = cards[placement.card.id]
    return Placement(card.flipped() if placement.flipped else card, placement.turns)
