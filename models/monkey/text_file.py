"""Reads and writes the file of a puzzle with texts.

It is the JSON that `show --json` prints. Each card has `texts` beside its `edges`, and the document
has the keys `texts_version`, `text_pairs` and `text_images`. The texts are taken out before the
usual reader sees the rest, because that reader replaces typographic quotes and minus signs.
"""

import json
from base64 import b64decode, b64encode
from dataclasses import replace
from typing import Any

from knobel.models.errors import InputError
from knobel.models.monkey.puzzle import Puzzle
from knobel.models.monkey.text_labels import check_labels_agree
from knobel.models.monkey.texts import Texts

VERSION = 1
_VERSION_KEY = "texts_version"


def add_texts(document: dict[str, Any], texts: Texts) -> None:
    """Add the texts to the JSON document of their puzzle."""
    for card in document["cards"]:
        card["texts"] = texts.cards[card["id"]]
    document[_VERSION_KEY] = VERSION
    document["text_pairs"] = texts.pairs
    document["text_images"] = {name: b64encode(one).decode() for name, one in texts.images.items()}


def split_off_texts(file: str) -> tuple[str, Texts | None]:
    """Return the file without its texts, and the texts. Any other file is returned as it is."""
    if f'"{_VERSION_KEY}"' not in file:
        return file, None
    try:
        document = json.loads(file.removeprefix("\ufeff"))
    except (ValueError, RecursionError):
        return file, None  # The usual reader says what is broken.
    if not isinstance(document, dict) or _VERSION_KEY not in document:
        return file, None
    if document.pop(_VERSION_KEY) != VERSION:
        raise InputError("the texts in this file need a newer Knobel; update it.")
    texts = _take_texts(document)
    return json.dumps(document), texts


def _take_texts(document: dict[str, Any]) -> Texts:
    damaged = InputError("the texts in this file are damaged; generate the puzzle again.")
    try:
        cards = {str(card["id"]): tuple(card.pop("texts")) for card in document["cards"]}
        pairs = tuple((first, second) for first, second in document.pop("text_pairs"))
        encoded = document.pop("text_images", {})
        images = {name: b64decode(data, validate=True) for name, data in encoded.items()}
    except (AttributeError, KeyError, TypeError, ValueError):
        raise damaged from None
    texts = [text for edges in cards.values() for text in edges if text is not None]
    texts += [text for pair in pairs for text in pair]
    if not all(isinstance(text, str) for text in texts):
        raise damaged
    return Texts(cards, pairs, images)


def with_texts(puzzle: Puzzle, texts: Texts) -> Puzzle:
    puzzle = replace(puzzle, texts=texts)
    check_labels_agree(puzzle)
    return puzzle


def format_json(document: dict[str, object]) -> str:
    """Return JSON with one line for each key, and for each card and pair."""
    entries = []
    for key, value in document.items():
        written = json.dumps(value, ensure_ascii=False)
        if key in ("cards", "text_pairs"):
            assert isinstance(value, list | tuple)
            lines = [f"    {json.dumps(item, ensure_ascii=False)}" for item in value]
            written = "[\n" + ",\n".join(lines) + "\n  ]"
        entries.append(f'  "{key}": {written}')
    return "{\n" + ",\n".join(entries) + "\n}\n"
