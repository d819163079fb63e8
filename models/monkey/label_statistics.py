"""Counts how often each label occurs, and draws the conclusions that need no search."""

from collections import Counter
from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

from knobel.models.monkey.half_words import LETTER_PAIRS, WORD_PAIRS, Scheme
from knobel.models.monkey.puzzle import Board, Edges, Label, Puzzle
from knobel.models.monkey.spelling import Spellings
from knobel.models.words import listed, quoted

_MAX_IDS_LISTED = 9


class Supply(NamedTuple):
    """One half of a picture (its head), and how many edges show that half and the other one."""

    label: Label
    edges: int
    mate_edges: int


def label_counts(puzzle: Puzzle) -> Counter[Label]:
    return Counter(label for card in puzzle.cards for label in card.edges)


def supplies(puzzle: Puzzle) -> list[Supply]:
    """One entry for each pair of halves, and for each label that fits itself."""
    counts = label_counts(puzzle)
    heads = sorted({_head(label) for label in counts}, key=lambda x: (x.name.lower(), x.name))
    return [Supply(head, counts[head], counts[head.partner]) for head in heads]


def _head(label: Label) -> Label:
    """Of a label and its partner, the one that people would draw as the head."""
    first, second = sorted([label, label.partner], key=lambda one: (one.name[0] == "-", one.name))
    # If known words such as head and tail mark the halves, they decide.
    for pair in WORD_PAIRS + LETTER_PAIRS:
        for at_end in (True, False):
            scheme = Scheme((pair,), at_end)
            one, other = scheme.split(first.name), scheme.split(first.mate)
            if one and other and one.picture == other.picture and one.word != other.word:
                return first if one.word == pair[0] else second
    return first  # Plus signs and capitals sort first.


def labels_without_partner(puzzle: Puzzle) -> dict[Label, Label | None]:
    """The labels that no other edge fits, each with a label of nearly the same spelling."""
    counts = label_counts(puzzle)
    supply = counts + Counter(puzzle.frame)
    partnerless = []
    for label in counts:
        needed = 2 if label.fits(label) else 1  # An edge cannot be its own partner.
        if supply[label.partner] < needed and label != puzzle.border:
            partnerless.append(label)
    # The commonest come first, and the partners that are on no card last.
    spellings = Spellings([*dict(supply.most_common()), *(label.partner for label in supply)])
    return {label: spellings.nearest(label) for label in partnerless}


def label_warnings(puzzle: Puzzle) -> list[str]:
    warnings = [
        no_partner(puzzle, label, near) for label, near in labels_without_partner(puzzle).items()
    ]
    if puzzle.border and puzzle.border not in puzzle.labels:
        warnings.append(f"the border {quoted(puzzle.border.name)} is on no card.")
    return warnings


def no_partner(puzzle: Puzzle, label: Label, near: Label | None) -> str:
    """The warning for a label that nothing fits. `near` is the label that may have been meant."""
    guess = f"; is it {quoted(near.name)}?" if near else "."
    return f"{where_shown(puzzle, label)} has no partner on any card{guess}"


def where_shown(puzzle: Puzzle, label: Label) -> str:
    """Such as `"red+" on cards 1 and 4`."""
    ids = [card.id for card in puzzle.cards if label in card.edges]
    if len(ids) > _MAX_IDS_LISTED:
        ids[_MAX_IDS_LISTED - 1 :] = [f"{len(ids) - _MAX_IDS_LISTED + 1} more"]
    return f"{quoted(label.name)} on {'card' if len(ids) == 1 else 'cards'} {listed(ids)}"


def matching_pairs(puzzle: Puzzle) -> int:
    """How many seams the labels could fill, once the border or the frame has taken its share."""
    counts = label_counts(puzzle) - Counter(puzzle.outer_labels.values())
    own_partners = sum(count // 2 for label, count in counts.items() if label.fits(label))
    halves = [label for label in counts if label.name < label.mate]  # One half of each picture.
    return own_partners + sum(min(counts[half], counts[half.partner]) for half in halves)


def can_form_border(puzzle: Puzzle, cards: Iterable[Edges] | None = None) -> bool:
    """Whether the border cards of a rectangle could close a ring. `cards` replaces the puzzle's.

    Read each card clockwise. In the ring, the label after one card's border edges meets the label
    before the next card's. So each label must come before border edges as often as its partner
    comes after them.
    """
    border = puzzle.border
    is_rectangle = not puzzle.outline and min(puzzle.rows, puzzle.cols) > 1
    if not (border and is_rectangle) or label_counts(puzzle)[border] != len(puzzle.board.outer):
        return False
    surplus: Counter[Label] = Counter()
    for edges in cards or [card.edges for card in puzzle.cards]:
        if (border, border) in (edges[0::2], edges[1::2]):
            return False  # The two border edges of a corner card are never opposite.
        for label, following in pairwise([*edges, edges[0]]):
            if label == border and following != border:
                surplus[following.partner] += 1
            elif label != border and following == border:
                surplus[label] -= 1
    return not any(surplus.values())


def outer_side_counts(board: Board) -> list[int]:
    """The number of outer sides of each cell, in ascending order."""
    outer = Counter(cell for cell, _ in board.outer)
    return sorted(outer[cell] for cell in board.cells)


def looks_like_tetravex(puzzle: Puzzle) -> bool:
    """Whether each label is a digit that fits itself, on a plain rectangle, as in TetraVex."""
    digits = all(x.name == x.mate and len(x.name) == 1 and x.name.isdigit() for x in puzzle.labels)
    plain = not (puzzle.outline or puzzle.border or puzzle.frame or puzzle.clues or puzzle.flip)
    return digits and plain and len(puzzle.cards) >= 4  # The smallest TetraVex is 2x2.
