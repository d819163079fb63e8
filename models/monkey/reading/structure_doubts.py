"""Warns that a file's columns, side order, pairing or rules may have been misread.

Each check is a heuristic on the labels, without a search. A `halves:` setting is how a user
confirms that the labels are as meant, so it silences the checks that rest on a pattern alone.
"""

import math
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby

from knobel.models.monkey.label_statistics import (
    can_form_border,
    looks_like_tetravex,
    matching_pairs,
    outer_side_counts,
)
from knobel.models.monkey.puzzle import Label, Puzzle
from knobel.models.monkey.reading.draft import Draft, Topic
from knobel.models.monkey.reading.notations import cuts_up_words
from knobel.models.monkey.reading.refusals import SEVERAL_BLOCKS
from knobel.models.words import printable, quoted

_ENOUGH_CARDS = 6  # In fewer, most patterns arise by chance.
_ONLY_EDGES = "Leave only the edges on each line, or confirm them with a halves: line."
_BORDER_NAMES = frozenset(
    ["0", "0.0", "-1", "-", ".", "_", "x", "border", "edge", "flat", "grey", "gray", "rand", "grau"]
)


def structure_doubts(draft: Draft, puzzle: Puzzle) -> Iterator[str]:
    """One sentence for each sign, with the setting that would settle it."""
    if holds_several_puzzles(draft):
        yield SEVERAL_BLOCKS
    if not draft.settings.halves and len(puzzle.cards) >= 4:  # Shorter columns show no pattern.
        yield from _wrong_columns(draft, puzzle)
    is_short_set = len(draft.cards) < len(puzzle.cards)  # A blank card replaces the lost one.
    if Topic.HALVES in draft.guesses and not is_short_set:
        yield from _wrong_pairing(draft, puzzle)
    is_order_stated = draft.settings.order or draft.sides_are_named
    if puzzle.board.edges == 4 and not (is_order_stated or can_form_border(puzzle)):
        yield from _wrong_side_order(puzzle)
    yield from _unstated_rules(draft, puzzle)


def holds_several_puzzles(draft: Draft) -> bool:
    """Whether blank lines or comments separate the cards into blocks that each fill a square."""
    if draft.settings.size or draft.settings.board:
        return False
    # Within a block, the line number and the card's index rise together.
    offsets = [card.line - index for index, card in enumerate(draft.cards) if card.line]
    sizes = [len(list(block)) for _, block in groupby(offsets)]
    are_squares = all(size >= 4 and math.isqrt(size) ** 2 == size for size in sizes)
    are_rows_of_one_board = set(sizes) == {len(sizes)}  # Such as 4 blocks of 4 cards.
    return len(sizes) > 1 and are_squares and not are_rows_of_one_board


def _wrong_columns(draft: Draft, puzzle: Puzzle) -> Iterator[str]:
    """Decoration or extra columns that were taken for edges, or words that were cut up."""
    cards = puzzle.cards[: len(draft.cards)]  # Without the blank card of a short set.
    columns = list(zip(*(card.edges for card in cards), strict=True))
    first = cards[0].edges
    kinds = len({card.edges for card in cards})
    label_prefixes = [{re.split("[:=]", label.name)[0] for label in column} for column in columns]
    are_all_halves = not any(label.fits(label) for label in puzzle.labels)
    are_evident_halves = are_all_halves and Topic.HALVES not in draft.guesses
    cards_recur = 1 < kinds <= len(cards) / 3  # Labels recur that often; real cards do not.
    if len(cards) >= _ENOUGH_CARDS and all(card.edges[0].name == card.id for card in cards):
        yield f"the first edges count up, as card numbers would. {_ONLY_EDGES}"
    elif all(len(names) == 1 for names in label_prefixes) and re.search(".[:=].", first[0].name):
        yield f"{quoted(first[0].name)} seems to name its side. {_ONLY_EDGES}"
    elif cuts_up_words(draft.guesses.get(Topic.CARDS, "")) and cards_recur:
        yield (
            f"each word was cut into a card, which gives only {kinds} kinds of card. If a word is "
            "one edge, show how many edges a card has with commas between them and a board: line."
        )
    elif not (puzzle.border or are_evident_halves) and (split := _unrelated_columns(columns)):
        yield (
            f"on these cards, the values before {quoted(first[split].name)} and those from there "
            "on have no label in common; some may not be edges, or may say how the halves pair. "
            f"{_ONLY_EDGES}"
        )


def _unrelated_columns(columns: Sequence[Sequence[Label]]) -> int | None:
    """The number of leading columns that share no picture with the others, if there is one."""
    pictures = [{frozenset((label.name, label.mate)) for label in column} for column in columns]
    for split in range(1, len(columns)):
        if set().union(*pictures[:split]).isdisjoint(set().union(*pictures[split:])):
            return split
    return None


def _wrong_pairing(draft: Draft, puzzle: Puzzle) -> Iterator[str]:
    """Signs against the guess of which labels fit. A few odd labels or seams are no sign."""
    spellings = {name for name in draft.edge_texts if name.islower()}
    # An editor may capitalise the first word of each line, so that one says nothing.
    later_names = {name for card in draft.cards for name in card.edges[1:]}
    capitalised = sorted(name for name in later_names - spellings if name.lower() in spellings)
    fit_themselves = all(label.name == label.mate for label in puzzle.labels)
    # Without a border, a real but unsolvable set may lack a few pairs, so only half are required.
    expected_pairs = len(puzzle.board.seams) * (1 if puzzle.border else 0.5)
    most_have_two_cases = 2 * len(capitalised) > len(puzzle.labels)
    if fit_themselves and most_have_two_cases:
        one, other = printable(capitalised[0]), printable(capitalised[0].lower())
        yield (
            f'"{one}" and "{other}" were taken for one label; if they are two halves, add '
            f"`halves: case` and lines like `pair: {one} {other}`, and otherwise `halves: none`."
        )
    elif fit_themselves and (marks := _two_marks(puzzle)):
        yield (
            f"each label was taken to fit itself, but {quoted(marks[0])} and {quoted(marks[1])} "
            f"may mark the halves of a picture; decide it with --halves {'/'.join(marks)} or "
            "--halves none."
        )
    elif matching_pairs(puzzle) < expected_pairs:
        yield (
            f"if {draft.guesses[Topic.HALVES]}, too few edges have a partner; check that these are "
            "the cards, or say how the halves pair with --halves or with pair: lines."
        )


def _two_marks(puzzle: Puzzle) -> list[str]:
    """Two characters, one of which ends or starts every label, as in `11 12 21 22 31 32`."""
    names = [label.name.lower() for label in puzzle.labels if label != puzzle.border]
    for place in (-1, 0):
        marks = sorted({name[place] for name in names})
        pictures = Counter(name[:-1] if place else name[1:] for name in names if len(name) > 1)
        complete = sum(count == 2 for count in pictures.values())
        mostly_paired = complete > 1 and 3 * complete > len(names)  # Over 2/3 of the labels.
        all_have_a_picture = pictures.total() == len(names)
        if len(marks) == 2 and mostly_paired and all_have_a_picture:
            return marks
    return []


def _wrong_side_order(puzzle: Puzzle) -> Iterator[str]:
    """Up to turning and mirroring, there are only these two other orders of four sides."""
    for order in ("NSWE", "NEWS"):
        columns = [order.index(side) for side in "NESW"]
        cards = [tuple(card.edges[column] for column in columns) for card in puzzle.cards]
        if can_form_border(puzzle, cards):
            yield (
                "the cards cannot form the border with their edges read clockwise, but they can in "
                f"another order of the sides; try --order {order}, or an order: line."
            )


def _unstated_rules(draft: Draft, puzzle: Puzzle) -> Iterator[str]:
    """Signs of a border, or of a ban on turning, that the file does not mention."""
    if puzzle.border and puzzle.border not in puzzle.labels:
        yield f"the border {quoted(puzzle.border.name)} is on no card; check its spelling."
    elif draft.settings.border is None and (border := _likely_border(draft, puzzle)):
        yield (
            f"{quoted(border.name)} lies on the cards nearly as a border would, and none was "
            f"assumed; check the cards, and decide it with --border {printable(border.name)} or "
            "--border none."
        )
    elif draft.settings.rotate is None and looks_like_tetravex(puzzle):
        yield (
            "these cards look like TetraVex, where none is turned, and here they were turned; "
            "decide it with --no-rotate or --rotate, or with a rotate: line."
        )


def _likely_border(draft: Draft, puzzle: Puzzle) -> Label | None:
    """A label that each card shows as often as some cell has outer sides."""
    if puzzle.frame or not puzzle.rotate or len(puzzle.cards) < _ENOUGH_CARDS:
        return None
    outer_sides = outer_side_counts(puzzle.board)  # In ascending order, like `shown`.
    for label in puzzle.labels:
        if not label.fits(label) and label.partner in puzzle.labels:
            continue  # A half whose other half occurs is part of a picture.
        shown = sorted(card.edges.count(label) for card in puzzle.cards)
        typos = sum(abs(a - b) for a, b in zip(shown, outer_sides, strict=True))
        has_border_name = label.name.lower() in _BORDER_NAMES
        if (has_border_name and typos <= 1) or (typos == 0 and not draft.settings.halves):
            return label
    return None
