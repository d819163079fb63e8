"""Exact solvers for edge-matching card puzzles and the Towers of Hanoi.

The public API is what `knobel`, `knobel.monkey` and `knobel.hanoi` list in `__all__`.

>>> from knobel import hanoi, monkey
>>> monkey.count(monkey.builtin()).distinct
1
>>> hanoi.distance(hanoi.puzzle("CCA", to="AAC")).distance
5
"""

from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING

from knobel.models.errors import InputError, KnobelError, StopReason, UndecidedError

if TYPE_CHECKING:
    from knobel import hanoi, monkey

__version__ = "0.1.0"
__all__ = ["InputError", "KnobelError", "StopReason", "UndecidedError", "hanoi", "monkey"]


def __getattr__(name: str) -> ModuleType:
    if name in ("hanoi", "monkey"):
        return import_module(f"knobel.{name}")
    raise AttributeError(f"module 'knobel' has no attribute {name!r}")
