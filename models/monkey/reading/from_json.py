"""Splitting JSON into settings and cards."""

import json
import re

from knobel.models.errors import InputError
from knobel.models.monkey.reading.draft import Draft, tidy
from knobel.models.monkey.reading.notations import choose_notation
from knobel.models.monkey.reading.settings import NAMES, Settings, nearest_setting, unknown_setting
from knobel.models.monkey.side_names import find_sides
from knobel.models.words import quoted

_MAX_DEPTH = 8
_CARD_FORMS = 'write ["a+", "b-", "c+", "d-"], or an object with top, right, bottom and left.'


def looks_like_json(text: str) -> bool:
    """One bracket around everything. Lines of `[1, 2, 3, 4],` are plain text."""
    return bool(re.match(r'\s*(\{\s*["}]|\[\s*[\[{]|\[\s*"[^\]]*+\]\s*$)', text))


def read_json(text: str) -> Draft:
    """Raises JSONDecodeError if the text is no JSON."""
    _check_depth(text)
    document = json.loads(text, parse_int=str, parse_float=str, object_pairs_hook=_object)
    draft = Draft(Settings())
    if isinstance(document, dict):
        lists = [key for key in document if key.lower() in ("cards", "tiles", "pieces", "karten")]
        if lists:
            cards = document.pop(lists[0])
            _read_settings(draft, document)
            document = cards
    if isinstance(document, dict):
        entries = list(document.items())
    elif isinstance(document, list):
        if document and all(_is_row_of_cards(row) for row in document):
            draft.typed_size = (len(document), len(document[0]))
            document = [card for row in document for card in row]
        entries = [(None, card) for card in document]
    else:
        raise InputError(f"the cards must be a list; for each, {_CARD_FORMS}")
    draft.expect_edges([len(card) for _, card in entries if isinstance(card, list)])
    for card_id, card in entries:
        _read_card(draft, card_id, card)
    return draft


def _check_depth(text: str) -> None:
    depth = 0
    for token in re.finditer(r'"(?:[^"\\]++|\\.)*+"?|[\[\]{}]', text):
        depth += (token[0] in "[{") - (token[0] in "]}")
        if depth > _MAX_DEPTH:
            raise InputError(
                "this JSON is nested too deeply; give a list of cards with four edges each.",
                line=text.count("\n", 0, token.start()) + 1,
            )


def _object(pairs: list[tuple[str, object]]) -> dict[str, object]:
    found: dict[str, object] = {}
    for key, value in pairs:
        if key in found:
            raise InputError(f"an object has the key {quoted(key)} twice; keep one.")
        found[key] = value
    return found


def _is_row_of_cards(row: object) -> bool:
    return isinstance(row, list) and bool(row) and all(isinstance(x, list | dict) for x in row)


def _read_settings(draft: Draft, document: dict[str, object]) -> None:
    values = {key.lower(): value for key, value in document.items() if value is not None}
    if "rows" in values:
        cols = values.pop("cols", None) or values.pop("columns", None)
        draft.settings.read("size", f"{values.pop('rows')}x{cols}")
    for key, value in values.items():
        if key in ("pair", "pairs") and isinstance(value, list):
            for pair in value if _is_row_of_cards(value) or not value else [value]:
                draft.settings.add_pair([tidy(label) for label in _texts(pair, "a pair")])
        elif key in NAMES:
            joint = {"size": "x", "halves": "/"}.get(key, " ")
            parts = _texts(value, key) if isinstance(value, list | dict) else [str(value)]
            draft.settings.read(key, tidy(joint.join(parts)))
        elif nearest_setting(key):
            raise unknown_setting(key)
        else:
            draft.inferred.append(f"the key {quoted(key)} is passed over")


def _read_card(draft: Draft, card_id: str | None, card: object) -> None:
    name = f"card {len(draft.cards) + 1} of the list"
    if isinstance(card, dict):
        values = {key.lower(): value for key, value in card.items()}
        if "id" in values:
            (card_id,) = _texts([values["id"]], f"the id of {name}")
        if sides := find_sides(list(values)):
            if draft.settings.order:
                raise InputError(f"{name} names its sides, so remove the order setting.")
            by_side = {side: list(values.values())[index] for index, side in sides.items()}
            card = [by_side[side] for side in sorted(by_side)]
        elif "edges" in values:
            _read_card(draft, card_id, values["edges"])
            return
    if isinstance(card, str):
        card = choose_notation([card[:999]], True, None).cards(card[:999])
        card = card[0][1] if len(card) == 1 else None
    if not isinstance(card, list):
        raise InputError(f"{name} is no card; {_CARD_FORMS}")
    draft.add_card(card_id, _texts(card, name), None)


def _texts(values: object, what: str) -> list[str]:
    if not isinstance(values, list) or not all(isinstance(value, str) for value in values):
        raise InputError(f"{what} holds something other than text or numbers; mend it.")
    return values
