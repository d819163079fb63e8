"""Reads the keys that stand beside the cards in a JSON file, under other programs' names too."""

import re
from typing import TypeGuard

from knobel.models.errors import InputError
from knobel.models.monkey.reading.draft import Draft, normalize
from knobel.models.monkey.reading.ignored_content import ignore_key
from knobel.models.monkey.reading.settings import NAMES, DraftClue, Settings

_ALIASES = {
    "height": "rows", "numrows": "rows", "width": "cols", "columns": "cols", "numcols": "cols",
    "grid": "size", "gridsize": "size", "boardsize": "size", "dimensions": "size",
    "pairs": "pair", "clues": "clue",
}  # fmt: skip
# These are skipped, as the list of cards shows their number anyway.
_CARD_COUNT_KEYS = ("count", "numcards", "numpieces", "numtiles")


def read_settings(draft: Draft, document: dict[str, object]) -> None:
    settings = draft.settings
    dimensions: dict[str, str] = {}
    for written_key, value in document.items():
        key = re.sub(r"[_ -]", "", written_key.lower())
        key = _ALIASES.get(key, key)
        if value is None or value == [] or key in _CARD_COUNT_KEYS:
            continue
        if key in ("rows", "cols"):
            if dimensions.setdefault(key, strings([value], written_key)[0]) != value:
                raise InputError(f"the number of {key} is set twice; keep one.")
        elif key == "frame":
            settings.set(key, value if isinstance(value, str) else strings(value, "the frame"))
        elif key in _READERS:
            _READERS[key](settings, value)
        elif key in NAMES:
            _read_setting(settings, key, value)
        else:
            ignore_key(draft, written_key)
    if len(dimensions) == 1:
        raise InputError("a size needs both rows and cols, or height and width; add the other.")
    if dimensions and not settings.board:
        settings.read("size", f"{dimensions['rows']}x{dimensions['cols']}")
    if "mates" in document and document.get("border", "") is None:  # As `show --json` writes it.
        settings.read("border", "none")


def is_list_of_lists(value: object) -> TypeGuard[list[object]]:
    """Whether it is a list that is not empty, and holds only lists and objects."""
    if not isinstance(value, list) or not value:
        return False
    return all(isinstance(item, list | dict) for item in value)


def strings(values: object, what: str) -> list[str]:
    """Check that this is a list of strings. The parser has turned numbers into strings too."""
    if not isinstance(values, list) or not all(isinstance(value, str) for value in values):
        raise InputError(f"{what} holds something other than text or numbers; correct it.")
    return values


def _read_setting(settings: Settings, key: str, value: object) -> None:
    separator = {"size": "x", "halves": "/", "board": " / "}.get(key, " ")
    parts = strings(value, key) if isinstance(value, list | dict) else [str(value)]
    settings.read(key, normalize(separator.join(parts)))


def _read_pairs(settings: Settings, value: object) -> None:
    if isinstance(value, str):
        settings.read("pair", value)
        return
    for pair in value if is_list_of_lists(value) else [value]:
        settings.add_pair([normalize(label) for label in strings(pair, "a pair")])


def _read_mates(settings: Settings, value: object) -> None:
    """Read each label with its partner, as `show --json` writes them."""
    if not isinstance(value, dict):
        example = '{"a+": "a-"}'
        raise InputError(f'"mates" must give each label its partner, as in {example}; correct it.')
    for name, mate in zip(value, strings(list(value.values()), "mates"), strict=True):
        settings.add_pair([normalize(name), normalize(mate)])
    names = {name for pair in settings.pairs for name in pair}
    case_matters = len({name.lower() for name in names}) < len(names)
    settings.halves = settings.halves or ("case" if case_matters else "none")


def _read_clues(settings: Settings, value: object) -> None:
    """Clues in the words of the text format, or hints as the Eternity II solvers write them."""
    for clue in value if isinstance(value, list) else [value]:
        if isinstance(clue, str):
            settings.read("clue", clue)
        else:
            settings.add_clue(_hint(clue))


def _hint(hint: object) -> DraftClue:
    keys = ("pos", "piece", "rot")
    numbers = []
    if isinstance(hint, dict) and hint.keys() == set(keys):
        numbers = [hint[key] for key in keys]
    if not numbers or not all(map(_is_small_number, numbers)):
        raise InputError(
            'a hint is {"pos": cell, "piece": card, "rot": turns}, all counted from 0; correct it.'
        )
    cell, card, turns = map(int, numbers)
    return DraftClue(card, turns, False, cell)


def _is_small_number(value: object) -> bool:
    return isinstance(value, str) and bool(re.fullmatch("[0-9]{1,3}", value))


_READERS = {"pair": _read_pairs, "mates": _read_mates, "clue": _read_clues, "hints": _read_clues}
