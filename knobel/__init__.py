"""Exact solvers for edge-matching card puzzles and the Towers of Hanoi.

The public API is what `knobel`, `knobel.monkey` and `knobel.hanoi` list in `__all__`.

>>> from knobel import hanoi, monkey
>>> monkey.count(monkey.builtin()).distinct
1
>>> hanoi.distance(hanoi.puzzle("CCA", to="AAC")).distance
5
"""

from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING

# In a clone, `knobel/models` and its siblings are symbolic links to the top-level folders. Where
# git makes no links, as on Windows, they are plain files, so look for the folders one level up.
if Path(__path__[0], "models").is_file():
    __path__.append(str(Path(__path__[0]).parent))

from knobel.models.errors import InputError, KnobelError, StopReason, UndecidedError

if TYPE_CHECKING:
    from knobel import hanoi, monkey

__version__ = "0.1.0"
__all__ = ["InputError", "KnobelError", "StopReason", "UndecidedError", "hanoi", "monkey"]


def __getattr__(name: str) -> ModuleType:
    if name in ("hanoi", "monkey"):
        return import_module(f"knobel.{name}")
    raise AttributeError(f"module 'knobel' has no attribute {name!r}")
