"""Warns of labels that were probably mistyped or misread.

In a real set, labels recur and halves have partners. Each check finds labels that break this
pattern, and says how to correct them. A `pair:` line that names a label silences its warning.
"""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from knobel.models.monkey.half_words import WORD_PAIRS, split_off_mark
from knobel.models.monkey.label_statistics import (
    label_counts,
    labels_without_partner,
    no_partner,
    where_shown,
)
from knobel.models.monkey.puzzle import Label, Puzzle
from knobel.models.monkey.reading.draft import Draft
from knobel.models.monkey.reading.fields import in_quotes
from knobel.models.monkey.reading.settings import Settings
from knobel.models.monkey.reading.structure_doubts import structure_doubts
from knobel.models.monkey.spelling import Spellings, simplified
from knobel.models.words import printable, quoted

_MAX_LABEL_WARNINGS = 5  # The rest are summed up in one more.
_ENOUGH_CARDS = 6  # In fewer, a label without a partner is nothing odd.


class _Doubt(NamedTuple):
    sentence: str
    label: Label  # The first card that shows it gives the line.


def note_doubts(draft: Draft, puzzle: Puzzle) -> None:
    """Add the warnings about labels, and those about the file's structure, to the draft."""
    settings = draft.settings
    named = {name.lower() for pair in settings.pairs for name in pair}
    blank_cards = puzzle.cards[len(draft.cards) :]  # They stand in for a lost card.
    named.update(card.edges[0].name for card in blank_cards)
    about_labels: dict[Label, _Doubt] = {}
    for check in (_misspelt, _with_extra_text, _unpaired_halves, _unusual_without_partner):
        for doubt in check(puzzle, settings):
            if doubt.label.name.lower() not in named:
                about_labels.setdefault(doubt.label, doubt)
    doubts = list(islice(about_labels.values(), _MAX_LABEL_WARNINGS))
    if others := list(about_labels)[_MAX_LABEL_WARNINGS:]:
        advice = "more labels look wrong; `knobel monkey show` lists them all."
        doubts.append(_Doubt(f"this and {len(others) - 1:,} {advice}", others[0]))
    for sentence, label in doubts:
        showing = (n for n, card in enumerate(puzzle.cards) if label in card.edges)
        draft.doubt(sentence, draft.cards[next(showing, 0)].line)
    for sentence in structure_doubts(draft, puzzle):
        draft.doubt(sentence, draft.cards[0].line)


def _misspelt(puzzle: Puzzle, settings: Settings) -> Iterator[_Doubt]:
    """Labels that are one typo away from a more common label."""
    partnerless = labels_without_partner(puzzle)
    counts = label_counts(puzzle)
    spellings = Spellings(dict(counts.most_common()))
    for label in sorted(counts, key=counts.__getitem__):
        if near := partnerless.get(label):
            if counts[near] + counts[near.partner] >= counts[label]:  # `near` is no rarer.
                yield _label_doubt(no_partner(puzzle, label, near), label)
        elif not settings.halves and (near := spellings.nearest(label)):
            own, others = (counts[one] + counts[one.partner] for one in (label, near))
            # Short labels differ by one letter on purpose, and one typo seldom occurs three times.
            is_rare = len(label.name) > 4 and counts[label] <= 2 and 2 * own < others
            same_letters = simplified(label.name) == simplified(near.name)
            if is_rare or (same_letters and own <= others):
                shown = where_shown(puzzle, label)
                yield _label_doubt(f"{shown} is nearly {quoted(near.name)}.", label)


def _with_extra_text(puzzle: Puzzle, settings: Settings) -> Iterator[_Doubt]:
    """Labels that are another label and some punctuated text, as `red (torn)` is."""
    names = {name for label in puzzle.labels for name in label}
    for label in [] if settings.halves else puzzle.labels:
        name = label.name
        cuts = [found.start() for found in re.finditer(r"(?<=\W)|(?=\W)", name)]
        parts = [(name[:cut], name[cut:]) for cut in cuts]
        for core, rest in [*parts, *(part[::-1] for part in parts)]:
            if core in names and re.search(r"[^\w\s+-]|\s[+-]$", rest):
                shown = where_shown(puzzle, label)
                yield _label_doubt(f"{shown} holds more than {quoted(core)}.", label)


def _unpaired_halves(puzzle: Puzzle, settings: Settings) -> Iterator[_Doubt]:
    """Labels that fit themselves, and look like halves."""
    if isinstance(settings.halves, str):
        return
    named = {name.lower() for pair in settings.pairs for name in pair}
    self_fitting = [x for x in puzzle.labels if x.name == x.mate and x.name.lower() not in named]
    self_fitting = [label for label in self_fitting if label != puzzle.border]
    half_by_stem = {simplified(x.name).strip("+-"): x for x in puzzle.labels if x.name != x.mate}
    for label in self_fitting:
        if half := half_by_stem.get(simplified(label.name).strip("+-")):
            question = f"is it {quoted(half.name)} or {quoted(half.mate)}?"
            yield _label_doubt(f"{where_shown(puzzle, label)} fits only itself; {question}", label)
    if len(self_fitting) == 1 and half_by_stem and label_counts(puzzle)[self_fitting[0]] == 2:
        shown = where_shown(puzzle, self_fitting[0])
        yield _label_doubt(f"{shown} is the only label that is not a half.", self_fitting[0])
    for one, other in _likely_pairs(self_fitting):
        yield _Doubt(
            f"{quoted(one.name)} and {quoted(other.name)} each fit only themselves; if they are "
            f"halves of one picture, add {_pair_line(one.name, other.name)}, and otherwise "
            f"{_pair_line(one.name, one.name)}.",
            one,
        )


def _likely_pairs(labels: list[Label]) -> Iterator[tuple[Label, Label]]:
    """The only two labels that share a word (`blue fin`, `blue mouth`), or `head` and `tail`."""
    for at_end in (True, False):
        by_picture: dict[str, list[Label]] = {}
        for label in labels:
            picture, mark = split_off_mark(label.name, at_end)
            if mark and not (len(label.name) == 3 and label.name.isalpha()):  # A word like `cat`.
                by_picture.setdefault(picture, []).append(label)
        if pairs := [(found[0], found[1]) for found in by_picture.values() if len(found) == 2]:
            yield from pairs
            return
    by_word = {word: x for x in labels[::-1] for word in re.findall(r"[^\W_]+", x.name.lower())}
    for head, tail in WORD_PAIRS:
        if head in by_word and tail in by_word and by_word[head] != by_word[tail]:
            yield by_word[head], by_word[tail]


def _unusual_without_partner(puzzle: Puzzle, settings: Settings) -> Iterator[_Doubt]:
    """Labels without a partner that are unlike the others, or too many to be chance."""
    partnerless = labels_without_partner(puzzle)
    counts = label_counts(puzzle)
    if isinstance(settings.halves, str) and settings.halves != "sign":
        return
    usual_shapes = {_label_shape(label) for label in counts if label not in partnerless}
    is_checkable = len(puzzle.cards) >= _ENOUGH_CARDS and not settings.halves
    partnerless_edges = sum(counts[label] for label in partnerless)
    too_many = is_checkable and partnerless_edges > counts.total() / 5
    for label in partnerless:
        is_word = len(re.findall(r"[^\W\d_]", label.name)) >= 3  # It has three letters or more.
        is_alone = is_checkable and is_word and counts[label] == 1
        if too_many or is_alone or (usual_shapes and _label_shape(label) not in usual_shapes):
            yield _label_doubt(no_partner(puzzle, label, None), label)


def _label_shape(label: Label) -> tuple[bool, int, frozenset[str]]:
    """Whether it is a half, how many words it has, and its punctuation."""
    words = re.findall(r"[^\W_]+", label.name)
    marks = re.findall(r"[!-*,./:-@\[-^`{-~]", label.name)  # ASCII punctuation but + - and _.
    return label.name != label.mate, len(words), frozenset(marks)


def _label_doubt(problem: str, label: Label) -> _Doubt:
    remedy = f"Correct it, or keep it with {_pair_line(label.name, label.mate)}."
    return _Doubt(f"{problem} {remedy}", label)


def _pair_line(one: str, other: str) -> str:
    names = (name if re.fullmatch(r"[\w+-]+", name) else in_quotes(name) for name in (one, other))
    return printable(f"the line `pair: {' '.join(names)}`")
