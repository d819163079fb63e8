"""The monkey puzzle: cards with half a picture on each edge.

>>> from knobel import monkey
>>> result = monkey.solve(monkey.builtin())
>>> result.total, result.distinct, result.complete
(4, 1, True)

Whatever searches takes `time_limit`, in seconds, and `cancel`, a `threading.Event` that another
thread may set. A call whose partial result is of use returns it, with the reason in `stopped`;
the others raise `knobel.UndecidedError`. Bad input raises `knobel.InputError`.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from knobel.engine.monkey.comparison import Comparison
from knobel.engine.monkey.results import Correspondence, Count, Progress, Solutions, Solver, Stats
from knobel.engine.monkey.stream import SolutionStream
from knobel.models.monkey.label_statistics import Supply
from knobel.models.monkey.layout import Layout, Mismatch, Placement
from knobel.models.monkey.lost import CardMissingError, Gap, ShortSet
from knobel.models.monkey.puzzle import Board, Card, Cell, Clue, Label, Puzzle, Side
from knobel.models.monkey.reading import Reading
from knobel.models.monkey.texts import RowError, Texts
from knobel.monkey import _notebook  # noqa: F401 - it registers the drawings for notebooks
from knobel.monkey._files import (
    board_address,
    builtin,
    dumps,
    load,
    parse,
    parse_layout,
    read,
    recheck_reading,
    save,
)
from knobel.monkey._solving import check, count, cp_model, estimate_seconds, solve, stream

if TYPE_CHECKING:
    from knobel.engine.monkey.coaching.diagnosis import Diagnosis
    from knobel.engine.monkey.coaching.hints import Hint, Verdict
    from knobel.engine.monkey.coaching.mistakes import Repair
    from knobel.engine.monkey.large.results import Closest, Estimate
    from knobel.engine.monkey.making.difficulty import Difficulty, Grade
    from knobel.engine.monkey.making.pair_generator import NotUniqueError
    from knobel.engine.vision.photo import Photo
    from knobel.engine.vision.results import (
        PhotoCard,
        PhotoCorrection,
        PhotoDoubt,
        PhotoEdge,
        PhotoError,
        PhotoReading,
    )
    from knobel.models.monkey.pair_list import PairList
    from knobel.monkey._coaching import diagnose, hint, solvable_orders, verify
    from knobel.monkey._large import closest, estimate, save_layout
    from knobel.monkey._making import Description, describe, generate, same
    from knobel.monkey._pages import save_page, save_search_page, save_sheet, to_svg
    from knobel.monkey._pairs import parse_pairs, read_pairs
    from knobel.monkey._photos import open_photo, read_photo, save_photo_page

__all__ = [
    "Board", "Card", "CardMissingError", "Cell", "Closest", "Clue", "Comparison", "Correspondence",
    "Count", "Description", "Diagnosis", "Difficulty", "Estimate", "Gap", "Grade", "Hint", "Label",
    "Layout", "Mismatch", "NotUniqueError", "PairList", "Photo", "PhotoCard", "PhotoCorrection",
    "PhotoDoubt", "PhotoEdge", "PhotoError", "PhotoReading", "Placement", "Progress", "Puzzle",
    "Reading", "Repair", "RowError", "ShortSet", "Side", "SolutionStream", "Solutions", "Solver",
    "Stats", "Supply", "Texts", "Verdict", "board_address", "builtin", "check", "closest", "count",
    "cp_model", "describe", "diagnose", "dumps", "estimate", "estimate_seconds", "generate", "hint",
    "load", "open_photo", "parse", "parse_layout", "parse_pairs", "read", "read_pairs",
    "read_photo", "recheck_reading", "same", "save", "save_layout", "save_page", "save_photo_page",
    "save_search_page", "save_sheet", "solvable_orders", "solve", "stream", "to_svg", "verify",
]  # fmt: skip

# What solving and counting do not need is imported on first use, which keeps their start quick.
_IMPORTED_ON_USE = {
    "engine.monkey.coaching.diagnosis": "Diagnosis",
    "engine.monkey.coaching.hints": "Hint Verdict",
    "engine.monkey.coaching.mistakes": "Repair",
    "engine.monkey.large.results": "Closest Estimate",
    "engine.monkey.making.difficulty": "Difficulty Grade",
    "engine.monkey.making.pair_generator": "NotUniqueError",
    "engine.vision.photo": "Photo",
    "engine.vision.results": (
        "PhotoCard PhotoCorrection PhotoDoubt PhotoEdge PhotoError PhotoReading"
    ),
    "models.monkey.pair_list": "PairList",
    "monkey._large": "closest estimate save_layout",
    "monkey._making": "Description describe generate same",
    "monkey._pages": "save_page save_search_page save_sheet to_svg",
    "monkey._pairs": "parse_pairs read_pairs",
    "monkey._photos": "open_photo read_photo save_photo_page",
    "monkey._coaching": "diagnose hint solvable_orders verify",
}

if not TYPE_CHECKING:  # Type checkers would accept any name if they saw `__getattr__`.

    def __getattr__(name: str) -> object:
        for module, names in _IMPORTED_ON_USE.items():
            if name in names.split():
                value = getattr(import_module(f"knobel.{module}"), name)
                globals()[name] = value  # The next look-up finds it without this function.
                return value
        raise AttributeError(f"module 'knobel.monkey' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
