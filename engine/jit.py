"""What the compiled kernels need from numba."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.extending import intrinsic

Array = np.ndarray[Any, np.dtype[Any]]
Function = TypeVar("Function", bound=Callable[..., Any])

_OPTIONS = {"nogil": True, "error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}


def compiled(function: Function) -> Function:
    """Compile on first use, cached on disk. Other threads run while the function does.

    The function cannot allocate arrays. In return it does not count references to those it is
    given, which would cost more than its work.
    """
    try:
        return cast(Function, numba.njit(function, cache=True, **_OPTIONS))
    except RuntimeError:  # numba raises this when no cache folder is writable.
        return cast(Function, numba.njit(function, **_OPTIONS))


def inlined(function: Function) -> Function:
    """A helper that becomes part of the compiled functions that call it."""
    return cast(Function, numba.njit(function, forceinline=True, **_OPTIONS))


def _trailing_zeros(_typing_context: Any, _word: Any) -> Any:
    def emit(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        return builder.cttz(arguments[0], context.get_constant(numba.boolean, False))

    return numba.uint64(numba.uint64), emit


# The index of a word's lowest set bit, as one machine instruction.
trailing_zeros: Callable[[Any], Any] = intrinsic(_trailing_zeros)
