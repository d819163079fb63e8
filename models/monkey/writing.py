"""Writes a puzzle file. It states every rule that the reader would otherwise have to guess."""

import re
from collections.abc import Iterator
from typing import Any

from knobel.models.monkey.label_statistics import looks_like_tetravex
from knobel.models.monkey.puzzle import Card, Clue, Label, Puzzle
from knobel.models.monkey.reading.fields import in_quotes
from knobel.models.monkey.reading.pairing import mates_by_rule
from knobel.models.monkey.reading.settings import nearest_setting
from knobel.models.monkey.text_file import add_texts, format_json


def format_puzzle(puzzle: Puzzle) -> str:
    """Return Knobel's text notation, or JSON for a puzzle with texts on its edges."""
    if puzzle.texts:
        return format_json(puzzle_json(puzzle))
    labels = list(dict.fromkeys([*puzzle.labels, *filter(None, [puzzle.border]), *puzzle.frame]))
    lines = [f"name: {_quote(puzzle.name, spaces=True)}"] if puzzle.name else []
    lines += [*_rules(puzzle), *_pairing(labels), *map(_card, puzzle.cards)]
    return "\n".join(lines) + "\n"


def puzzle_json(puzzle: Puzzle) -> dict[str, Any]:
    """Return the puzzle as a JSON document. Scripts rely on its keys: add some, and change none."""
    cards = [{"id": card.id, "edges": list(map(str, card.edges))} for card in puzzle.cards]
    document = {
        "name": puzzle.name,
        "rows": puzzle.rows,
        "cols": puzzle.cols,
        "board": puzzle.size if puzzle.outline else None,
        "border": puzzle.border.name if puzzle.border else None,
        "frame": [label.name for label in puzzle.frame],
        "clues": [format_clue(clue) for clue in puzzle.clues],
        "rotate": puzzle.rotate,
        "flip": puzzle.flip,
        "cards": cards,
        "mates": {label.name: label.mate for label in (*puzzle.labels, *puzzle.frame)},
    }
    if puzzle.texts:
        add_texts(document, puzzle.texts)
    return document


def format_clue(clue: Clue) -> str:
    return f"{clue.placement} at {clue.cell.row + 1},{clue.cell.col + 1}"


def _rules(puzzle: Puzzle) -> Iterator[str]:
    yield f"{'board' if puzzle.outline else 'size'}: {puzzle.size}"
    if puzzle.frame:
        yield f"frame: {' '.join(_quote(label.name) for label in puzzle.frame)}"
    elif puzzle.border:
        yield f"border: {_quote(puzzle.border.name)}"
    elif any(label.name == "0" for label in puzzle.labels):
        yield "border: none"  # The reader might take 0 for the border.
    if not puzzle.rotate:
        yield "rotate: no"
    elif looks_like_tetravex(puzzle):
        yield "rotate: yes"  # The reader would warn that TetraVex cards are not turned.
    if puzzle.flip:
        yield "flip: yes"
    for clue in puzzle.clues:
        yield f"clue: {format_clue(clue)}"


def _card(card: Card) -> str:
    # A bare word before the colon could be taken for a setting, a title or a rule.
    is_clearly_an_id = not nearest_setting(card.id) and re.search(r"\d|^\w\w?$", card.id)
    prefix = "" if is_clearly_an_id else "Card "
    # Without commas, six words could be read as three labels of two words each.
    separator = " " if len(card.edges) == 4 else ", "
    edges = separator.join(_quote(label.name) for label in card.edges)
    return f"{prefix}{card.id}: {edges}"


def _pairing(labels: list[Label]) -> list[str]:
    """Return a `halves:` rule that gives every label its partner, or else list the pairs."""
    names = [label.name for label in labels]
    spellings = {name for label in labels for name in label}
    case_matters = len({name.lower() for name in spellings}) < len(spellings)
    rules = ["case"] if case_matters else ["none", "sign"]
    for rule in rules:
        mates = mates_by_rule(rule, names)
        if all(mates.get(name, name) == mate for name, mate in labels):
            return [f"halves: {rule}"]
    # The first rule is the default. Under `none`, labels that fit themselves need no line.
    listed = [label for label in labels if case_matters or label != label.partner]
    pairs = {frozenset((label.name, label.mate)): label for label in listed}  # Each pair once.
    return [f"halves: {rules[0]}", *(f"pair: {_quote(a)} {_quote(b)}" for a, b in pairs.values())]


def _quote(text: str, *, spaces: bool = False) -> str:
    is_plain = re.fullmatch(r"[\w+/ -]+" if spaces else r"[\w+/-]+", text) and "//" not in text
    return text if is_plain and text.lower() != "none" else in_quotes(text)
