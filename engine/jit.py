"""Decorators that compile the kernels with numba, and a disk cache that survives damage."""

import hashlib
import pickle
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.core import caching, serialize
from numba.extending import intrinsic

Array = np.ndarray[Any, np.dtype[Any]]
Function = TypeVar("Function", bound=Callable[..., Any])

_OPTIONS = {"nogil": True, "error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}


def compiled(function: Function) -> Function:
    """Compile on first use, cached on disk. Other threads run while the function does.

    The function cannot allocate arrays. In return it does not count references to those it is
    given, which would cost more than its work.
    """
    dispatcher = numba.njit(function, **_OPTIONS)
    with suppress(RuntimeError):  # numba raises this when no cache folder is writable.
        dispatcher._cache = _OptionalCache(function)  # `cache=True` sets the same attribute.
    return cast(Function, dispatcher)


def inlined(function: Function) -> Function:
    """A helper that becomes part of the compiled functions that call it."""
    return cast(Function, numba.njit(function, forceinline=True, **_OPTIONS))


class _ChecksummedCode(caching.CompileResultCacheImpl):  # type: ignore[misc]
    """Stores machine code with a checksum, because loading damaged code crashes the process."""

    def reduce(self, result: Any) -> tuple[bytes, bytes]:
        content = serialize.dumps(super().reduce(result))
        return hashlib.sha256(content).digest(), content

    def rebuild(self, target_context: Any, stored: tuple[bytes, bytes]) -> Any:
        checksum, content = stored
        if hashlib.sha256(content).digest() != checksum:
            raise ValueError("the cached machine code is damaged")
        return super().rebuild(target_context, pickle.loads(content))


class _OptionalCache(caching.FunctionCache):  # type: ignore[misc]
    """numba's cache, except that a file which cannot be read or written is a cache miss."""

    _impl_class = _ChecksummedCode

    def load_overload(self, signature: Any, target_context: Any) -> Any:
        try:
            return super().load_overload(signature, target_context)
        except Exception:  # Unpickling a damaged file can raise almost anything.
            self._clear_index()  # Saving reads the index first, and would fail in the same way.
            return None

    def save_overload(self, signature: Any, result: Any) -> None:
        try:
            super().save_overload(signature, result)
        except Exception:
            self._clear_index()  # It is written first, and may now point to outdated code.

    def _clear_index(self) -> None:
        with suppress(OSError):
            self.flush()


def _trailing_zeros(_typing_context: Any, _word: Any) -> Any:
    def emit(context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        return builder.cttz(arguments[0], context.get_constant(numba.boolean, False))

    return numba.uint64(numba.uint64), emit


# The index of a word's lowest set bit, as one machine instruction.
trailing_zeros: Callable[[Any], Any] = intrinsic(_trailing_zeros)
