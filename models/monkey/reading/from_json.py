"""Splits a JSON file into settings and cards.

The document is a list of cards, a list of rows of cards, or an object that holds the cards beside
the settings. A card is a list of edges, a string, or an object that names its edges or its sides.
"""

import json
import re
from typing import NamedTuple

from knobel.models.errors import InputError
from knobel.models.monkey.board import MAX_CARDS
from knobel.models.monkey.reading.draft import Draft
from knobel.models.monkey.reading.ignored_content import ignore_column
from knobel.models.monkey.reading.json_settings import is_list_of_lists, read_settings, strings
from knobel.models.monkey.reading.notations import choose_notation
from knobel.models.monkey.reading.refusals import unknown_notation
from knobel.models.monkey.reading.settings import Settings
from knobel.models.monkey.side_names import find_sides
from knobel.models.words import quoted

_MAX_DEPTH = 8
_MAX_CARD_TEXT = 999
_CARDS_KEYS = ("cards", "tiles", "pieces", "karten")
_CARD_FORMS = 'write ["a+", "b-", "c+", "d-"], or an object with top, right, bottom and left.'


class _Entry(NamedTuple):
    """A card as the file gives it, before it is known to be one."""

    id: str | None
    edges: object


def looks_like_json(text: str) -> bool:
    """Whether one bracket encloses everything. Lines of `[1, 2, 3, 4],` are plain text."""
    return bool(re.match(r'\s*+(\{\s*+["}]|\[\s*+[\[{]|\[\s*+"[^\]]*+\]\s*+$)', text))


def read_json(text: str) -> Draft:
    """Raises JSONDecodeError if the text is no JSON."""
    _check_depth(text)
    document = json.loads(text, parse_int=str, parse_float=str, object_pairs_hook=_unique_keys)
    draft = Draft(Settings())
    if isinstance(document, dict):
        cards_key = next((key for key in document if key.lower() in _CARDS_KEYS), None)
        if cards_key:
            settings = document
            document = settings.pop(cards_key)
            read_settings(draft, settings)
    entries = _entries(draft, document)
    if len(entries) > MAX_CARDS:
        raise InputError(f"this is past the limit of {MAX_CARDS} cards; use fewer.")
    if 2 * sum(map(_may_be_card, entries)) < len(entries):  # Most entries are no cards.
        raise unknown_notation()
    entries = [_id_and_edges(draft, entry, number) for number, entry in enumerate(entries, 1)]
    cards = _edge_lists([entry.edges for entry in entries])
    draft.expect_edges([len(edges) for edges in cards])
    for entry, edges in zip(entries, cards, strict=True):
        draft.add_card(entry.id, edges, None)
    return draft


def _check_depth(text: str) -> None:
    """Count the brackets outside strings, because the JSON parser recurses without a limit."""
    depth = 0
    for token in re.finditer(r'"(?:[^"\\]++|\\.)*+"?|[\[\]{}]', text):
        depth += (token[0] in "[{") - (token[0] in "]}")
        if depth > _MAX_DEPTH:
            raise InputError(
                "this JSON is nested too deeply; give a list of cards with four edges each.",
                line=text.count("\n", 0, token.start()) + 1,
            )


def _unique_keys(pairs: list[tuple[str, object]]) -> dict[str, object]:
    found: dict[str, object] = {}
    for key, value in pairs:
        if key in found:
            raise InputError(f"an object has the key {quoted(key)} twice; keep one.")
        found[key] = value
    return found


def _entries(draft: Draft, cards: object) -> list[_Entry]:
    if isinstance(cards, dict):
        return [_Entry(*item) for item in cards.items()]
    if not isinstance(cards, list):
        raise InputError(f"the cards must be a list; for each, {_CARD_FORMS}")
    if cards and all(map(_is_row_of_cards, cards)):
        draft.typed_size = (len(cards), len(cards[0]))
        cards = [card for row in cards for card in row]
    return [_Entry(None, card) for card in cards]


def _is_row_of_cards(value: object) -> bool:
    return is_list_of_lists(value) and not all(map(_is_half, value))


def _may_be_card(entry: _Entry) -> bool:
    """Whether it has the form of a card, which may still have an edge too few or too many."""
    card = entry.edges
    if isinstance(card, dict):
        keys = [key.lower() for key in card]
        return "edges" in keys or "sides" in keys or bool(find_sides(keys))
    if isinstance(card, list):
        are_edges = all(isinstance(edge, str) or _is_half(edge) for edge in card)
        return are_edges and 0 < len(card) <= 7  # Up to a hexagon with one edge too many.
    return isinstance(card, str) and len(card) >= 3  # At least a triangle of three letters.


def _is_half(value: object) -> bool:
    """`["red", "head"]` or `{"colour": "red", "half": "head"}` is an edge, and no card."""
    parts = list(value.values()) if isinstance(value, dict) else value
    return (
        isinstance(parts, list)
        and len(parts) == 2
        and all(isinstance(part, str | bool) for part in parts)
        and not (isinstance(value, dict) and "edges" in value)
    )


def _id_and_edges(draft: Draft, entry: _Entry, number: int) -> _Entry:
    """The id and the edges of a card that is an object."""
    if not isinstance(entry.edges, dict):
        return entry
    name = f"card {number} of the list"
    values = {key.lower(): value for key, value in entry.edges.items()}
    card_id = strings([values.pop("id")], f"the id of {name}")[0] if "id" in values else entry.id
    keys = list(values)
    edges: object
    if sides := find_sides(keys):
        if draft.settings.order:
            raise InputError(f"{name} names its sides, so remove the order setting.")
        draft.sides_are_named = True
        edges = [values.pop(keys[index]) for index in sorted(sides, key=sides.__getitem__)]
    else:
        edges = values.pop("edges" if "edges" in values else "sides", None)
    for key in values:
        ignore_column(draft, key, None)
    return _id_and_edges(draft, _Entry(card_id, edges), number)  # `edges` may be an object too.


def _edge_lists(cards: list[object]) -> list[list[str]]:
    """Return each card's edges. A card that is a string is split like a line of a text file."""
    lines = [card[:_MAX_CARD_TEXT] for card in cards if isinstance(card, str)]
    notation = choose_notation([" ".join(line.split()) for line in lines], None, numbered=True)
    found = []
    for number, card in enumerate(cards, 1):
        name = f"card {number} of the list"
        if isinstance(card, str):
            cards_in_text = notation.cards(" ".join(card[:_MAX_CARD_TEXT].split()))
            card = cards_in_text[0][1] if len(cards_in_text) == 1 else None
        if not isinstance(card, list):
            raise InputError(f"{name} is no card; {_CARD_FORMS}")
        edges = [_label_of_half(edge) if _is_half(edge) else edge for edge in card]
        found.append(strings(edges, name))
    return found


def _label_of_half(half: object) -> str:
    """The label for a picture and its half. True and false become signs."""
    parts = [half[key] for key in sorted(half)] if isinstance(half, dict) else half
    assert isinstance(parts, list)
    words = [part for part in parts if isinstance(part, str)]
    signs = ["+" if part else "-" for part in parts if isinstance(part, bool)]
    return " ".join(words) + "".join(signs)
