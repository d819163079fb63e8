"""Vectors of floats that stay in registers. LLVM splits them to suit the processor.

numba would vectorise a loop over the lanes too, but keep every running sum in memory.
"""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, models, register_model

LANES = 16
_VECTOR = ir.VectorType(ir.DoubleType(), LANES)


class _LanesType(types.Type):  # type: ignore[misc]
    pass


_LANES = _LanesType("Lanes")
register_model(_LanesType)(lambda manager, kind: models.PrimitiveModel(manager, kind, _VECTOR))


def _address(context: Any, builder: Any, signature: Any, table: Any, row: Any) -> Any:
    data = context.make_array(signature.args[0])(context, builder, table).data
    return builder.gep(builder.bitcast(data, _VECTOR.as_pointer()), [row], source_etype=_VECTOR)


def _load(_typing: Any, table: Any, _row: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.load(_address(context, builder, signature, *arguments), align=8, typ=_VECTOR)

    return _LANES(table, types.uint64), emit


def _store(_typing: Any, table: Any, _row: Any, _lanes: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        builder.store(arguments[2], _address(context, builder, signature, *arguments[:2]), align=8)

    return types.void(table, types.uint64, _LANES), emit


def _spread(_typing: Any, _number: Any) -> Any:
    def emit(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        lanes = ir.Constant(_VECTOR, ir.Undefined)
        for lane in range(LANES):
            lanes = builder.insert_element(lanes, arguments[0], cgutils.int32_t(lane))
        return lanes

    return _LANES(types.float64), emit


def _multiply_add(_typing: Any, _first: Any, _second: Any, _addend: Any) -> Any:
    def emit(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        kind, name = ir.FunctionType(_VECTOR, [_VECTOR] * 3), f"llvm.fmuladd.v{LANES}f64"
        return builder.call(cgutils.get_or_insert_function(builder.module, kind, name), arguments)

    return _LANES(_LANES, _LANES, _LANES), emit


load: Callable[[Any, Any], Any] = intrinsic(_load)  # One row of a table with LANES columns.
store: Callable[[Any, Any, Any], None] = intrinsic(_store)
spread: Callable[[float], Any] = intrinsic(_spread)
multiply_add: Callable[[Any, Any, Any], Any] = intrinsic(_multiply_add)
