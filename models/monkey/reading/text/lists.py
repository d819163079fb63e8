"""Reads cards from a list with one or several cards on each line, by generate and test.

The candidates are the lines with and without their decoration (bullets, numbers, source code),
each in the notation that fits it best. The one that looks most like a real puzzle is taken.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from copy import deepcopy
from dataclasses import replace
from itertools import pairwise

from knobel.models.errors import InputError
from knobel.models.monkey.board import SIDES
from knobel.models.monkey.reading.draft import Draft, Topic, on_line
from knobel.models.monkey.reading.ignored_content import ignore_lines, refuse_setting
from knobel.models.monkey.reading.lines import KEY, Line, is_numbered
from knobel.models.monkey.reading.notations import Notation, choose_notation
from knobel.models.monkey.reading.refusals import (
    SOURCE_CODE,
    extra_column,
    not_a_card,
    unknown_notation,
)
from knobel.models.monkey.reading.settings import Settings
from knobel.models.monkey.reading.text.card_lines import card_span, is_meant_as_card, size_line
from knobel.models.monkey.reading.text.decoration import strip_decoration
from knobel.models.monkey.reading.text.shared_affixes import strip_shared_affixes


def read_list(
    start: Draft, lines: list[Line], options: Settings, *, may_have_title: bool = True
) -> Draft:
    """Add the cards to a copy of `start`. Unless `may_have_title`, the first line is a card."""
    drafts, errors = [], []
    size = options.size or start.settings.size
    for candidate, notation in _candidate_readings(lines, size):
        try:
            drafts.append(_read(deepcopy(start), candidate, notation, options, may_have_title))
        except InputError as error:
            errors.append(_real_cause(error, candidate, notation))
    if not drafts:
        raise errors[0]
    squares = [draft for draft in drafts if draft.cards and draft.edges == 4]
    if size and squares:  # Only square cards have a size setting.
        drafts = squares
    best = min(drafts, key=_implausibility)
    # Take shared affixes for decoration if removing them more than halves `_single_column_edges`.
    trimmed = replace(best, cards=strip_shared_affixes(best.cards))
    return trimmed if 2 * _single_column_edges(trimmed) < _single_column_edges(best) else best


def _real_cause(error: InputError, lines: list[Line], notation: Notation) -> InputError:
    """One line is to blame only if the others are cards. Otherwise the whole file is."""
    misfits = [line for line in lines if not notation.reads(line.body)]
    code_lines = [line.number for line in lines if SOURCE_CODE.search(line.text)]
    is_code_around_cards = error.line in code_lines and 2 * len(code_lines) < len(lines)
    too_many_for_typos = len(misfits) > max(1, 0.3 * len(lines))
    if too_many_for_typos or is_code_around_cards:
        return unknown_notation(lines[0].number)
    index = next((n for n, line in enumerate(lines) if line.number == error.line), None)
    if index is None or (lines[index] in misfits and is_meant_as_card(lines, notation, index)):
        return error
    if any(line.number in code_lines for line in [lines[index], *misfits]):
        return unknown_notation(lines[0].number)
    is_among_cards = lines[index] in misfits and 0 < index < len(lines) - 1
    return not_a_card(error.line) if is_among_cards and not KEY.match(lines[index].text) else error


def _candidate_readings(
    lines: list[Line], size: tuple[int, int] | None
) -> Iterator[tuple[list[Line], Notation]]:
    """The lines without decoration, and as typed; each also with a first column of ids."""
    stripped, as_typed = strip_decoration(lines), [line.with_id() for line in lines]
    for candidate in [stripped] if stripped == as_typed else [stripped, as_typed]:
        numbered = is_numbered(candidate)
        bodies = [line.body for line in candidate if line.id or not numbered]
        yield candidate, choose_notation(bodies, size, numbered=numbered)
        if not numbered and (with_ids := _running_numbers(bodies)):
            yield candidate, with_ids


def _running_numbers(bodies: list[str]) -> Notation | None:
    """The notation with ids in the first column, if those count up."""
    notation = choose_notation(bodies, None, leading_ids=(True,))
    cards = [notation.cards(body)[0] for body in bodies if notation.reads(body)]
    later_cards = cards[-len(cards) // 2 - 1 :]  # A little over half, which skips any header.
    ids = [card_id or "" for card_id, _ in later_cards]
    # In a few square cards with numbered edges, the first edges can count up by chance.
    by_chance = len(cards) < 6 and any(re.search(r"\d", "".join(edges)) for _, edges in cards)
    return notation if _count_up(ids) and not (by_chance and notation.edges == 3) else None


def _count_up(ids: Sequence[str]) -> bool:
    """As `1 2 3`, `K1 K2 K3` or `a b c` do. An id without digits counts by its last character."""
    digits = {one: re.sub(r"\D", "", one)[:9] for one in ids}
    numbers = [int(digits[one]) if digits[one] else ord(one[-1:] or " ") for one in ids]
    return len(ids) > 2 and all(after == before + 1 for before, after in pairwise(numbers))


def _implausibility(draft: Draft) -> tuple[int, ...]:
    """A sort key: prefer any cards, then few doubts, few single-column edges, and squares."""
    return not draft.cards, len(draft.doubts), _single_column_edges(draft), draft.edges != 4


def _single_column_edges(draft: Draft) -> int:
    """How many edges show a label that stands in one column only, as decoration does."""
    places = {(name.lower(), n) for card in draft.cards for n, name in enumerate(card.edges)}
    columns = Counter(name for name, _ in places)
    return sum(columns[name.lower()] == 1 for name in draft.edge_texts)


def _read(
    draft: Draft, lines: list[Line], notation: Notation, options: Settings, may_have_title: bool
) -> Draft:
    """Read the lines in one notation. Those before the cards are a title, those after a remark."""
    start, end = card_span(lines, notation, may_have_title=may_have_title)
    draft.edges = notation.edges
    per_line = [_add_cards(draft, line, notation) for line in lines[start:end]]
    if len(per_line) > 1 and per_line[0] > 1 and len(set(per_line)) == 1:
        draft.typed_size = (len(per_line), per_line[0])
    if notation.remark and draft.cards:
        draft.guess(Topic.CARDS, notation.remark)
    if any(line.sides_are_named for line in lines):
        if draft.settings.order not in (None, SIDES):
            raise InputError("the cards name their sides, so remove the order setting.")
        draft.inferred.append("the sides are named")
        draft.sides_are_named = True
    titles = [line for line in lines[:start] if not _take_size(draft, line, options)]
    _doubt_lost_cards(draft, [*titles, *lines[end:]], lines[start:end])
    ignore_lines(draft, titles, "a title")
    ignore_lines(draft, lines[end:], "a closing remark")
    return draft


def _add_cards(draft: Draft, line: Line, notation: Notation) -> int:
    """Add the cards on a line, and return how many they are."""
    cards = notation.cards(line.body)
    if notation.leading_id and any(card.id == cards[0][0] for card in draft.cards):
        raise extra_column(line.number)
    if not notation.reads(line.body):
        refuse_setting(line)
    elif line.id and len(cards) > 1:
        raise InputError("one id names several cards; give each its own.", line=line.number)
    for card_id, edges in cards:
        draft.add_card(line.id or card_id, edges, line.number)
    return len(cards)


def _doubt_lost_cards(draft: Draft, others: list[Line], cards: list[Line]) -> None:
    """Warn of a skipped line that has as many words as a card, most of which are on cards too."""
    rows = [re.findall(r"\w+", line.body) for line in cards]
    known, lengths = set().union(*rows), set(map(len, rows))
    for line in others:
        words = re.findall(r"\w+", line.body)
        mostly_known = 2 * sum(word in known for word in words) > len(words)
        if len(words) > 1 and len(words) in lengths and mostly_known:
            remedy = "write it like the other cards, or put # before it"
            draft.doubt(f"this looks like a card, but was ignored; {remedy}.", line.number)
            return


def _take_size(draft: Draft, line: Line, options: Settings) -> bool:
    """Take a line such as `4`, `4 3` or `4x3` as the size. One number may also count the cards."""
    numbers = size_line(line)
    if not numbers:
        return False
    given = options.size or options.board or draft.settings.board
    if numbers != [len(draft.cards)] and draft.edges == 4 and not given:
        if 0 in numbers:
            raise InputError("this is neither a size nor a card; remove it.", line=line.number)
        with on_line(line.number):
            draft.settings.read("size", "x".join(map(str, numbers)), line.number)
        draft.inferred.append(f"line {line.number} is the size")
        if len(set(numbers)) > 1:  # Some programs write the columns first.
            draft.guesses[Topic.BOARD] = f"the board has {numbers[0]} rows of {numbers[1]} cards"
    return True
