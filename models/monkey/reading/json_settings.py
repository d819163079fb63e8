"""The keys that stand beside the cards in JSON."""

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
_CARD_COUNT_KEYS = (
    "count",
    "numcards",
    "numpieces",
    "numtiles",
)  # The list of cards shows it anyway.


def read_settings(draft: Draft, document: dict[str, object]) -> None:
    settings = draft.settings
    sides: dict[str, str] = {}
    for typed, value in document.items():
        key = re.sub(r"[_ -]", "", typed.lower())
        key = _ALIASES.get(key, key)
        if value is None or value == [] or key in _CARD_COUNT_KEYS:
            continue
        if key in ("rows", "cols"):
            if sides.setdefault(key, texts([value], typed)[0]) != value:
                raise InputError(f"the number of {key} is set twice; keep one.")
        elif key == "frame":
            settings.set(key, value if isinstance(value, str) else texts(value, "the frame"))
        elif key in _READERS:
            _READERS[key](settings, value)
        elif key in NAMES:
            _read_setting(settings, key, value)
        else:
            ignore_key(draft, typed)
    if len(sides) == 1:
        raise InputError("a size needs both rows and cols, or height and width; add the other.")
    if sides and not settings.board:
        settings.read("size", f"{sides['rows']}x{sides['cols']}")
    if "mates" in document and document.get("border", "") is None:  # As `show` says "none".
        settings.read("border", "none")


def is_list_of_lists(value: object) -> TypeGuard[list[object]]:
    return (
        isinstance(value, list) and bool(value) and all(isinstance(x, list | dict) for x in value)
    )


def texts(values: object, what: str) -> list[str]:
    if not isinstance(values, list) or not all(isinstance(value, str) for value in values):
        raise InputError(f"{what} holds something other than text or numbers; mend it.")
    return values


def _read_setting(settings: Settings, key: str, value: object) -> None:
    joint = {"size": "x", "halves": "/", "board": " / "}.get(key, " ")
    parts = texts(value, key) if isinstance(value, list | dict) else [str(value)]
    settings.read(key, normalize(joint.join(parts)))


def _read_pairs(settings: Settings, value: object) -> None:
    if isinstance(value, str):
        settings.read("pair", value)
        return
    for pair in value if is_list_of_lists(value) else [value]:
        settings.add_pair([normalize(label) for label in texts(pair, "a pair")])


def _read_mates(settings: Settings, value: object) -> None:
    """Each label with its mate, as `show` gives them."""
    if not isinstance(value, dict):
        raise InputError('mates gives each label its mate, as in {"a+": "a-"}; mend it.')
    for name, mate in zip(value, texts(list(value.values()), "mates"), strict=True):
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
    numbers = [hint[key] for key in keys] if isinstance(hint, dict) and {*hint} == {*keys} else [""]
    if not all(isinstance(one, str) and re.fullmatch("[0-9]{1,3}", one) for one in numbers):
        raise InputError(
            'a hint is {"pos": cell, "piece": card, "rot": turns}, all counted from 0; mend it.'
        )
    cell, card, turns = map(int, numbers)
    return DraftClue(card, turns, False, cell)


_READERS = {"pair": _read_pairs, "mates": _read_mates, "clue": _read_clues, "hints": _read_clues}
