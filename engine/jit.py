"""What the compiled kernels need from numba."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
from numba.extending import intrinsic

Function = TypeVar("Function", bound=Callable[..., Any])


def compiled(function: Function) -> Function:
    """Compile on first use, cached on disk. Other threads run while the function does."""
    try:
        return cast(Function, numba.njit(function, cache=True, nogil=True, error_model="numpy"))
    except RuntimeError:  # numba raises this when no cache folder is writable.
        return cast(Function, numba.njit(function, nogil=True, error_model="numpy"))


def _trailing_zeros(_typing_context: Any, _word: Any) -> Any:
    def emit(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        return builder.cttz(arguments[0], context.get_constant(numba.boolean, False))

    return numba.uint64(numba.uint64), emit


# The index of a word's lowest set bit, as one machine instruction.
trailing_zeros: Callable[[Any], Any] = intrinsic(_trailing_zeros)
