"""A SIMD vector of floats for numba, which has no such type, and four operations on it.

numba would vectorise a plain loop too, but would keep every running sum in memory. These vectors
stay in registers, and LLVM splits them to suit the processor. Each operation is a numba intrinsic:
it returns its type signature, and a function that emits its LLVM instructions.
"""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, models, register_model

LANES = 16
_LLVM_VECTOR = ir.VectorType(ir.DoubleType(), LANES)


class _VectorType(types.Type):  # type: ignore[misc]
    pass


_NUMBA_VECTOR = _VectorType("Vector")
register_model(_VectorType)(
    lambda manager, kind: models.PrimitiveModel(manager, kind, _LLVM_VECTOR)
)


def _row_address(context: Any, builder: Any, signature: Any, table: Any, row: Any) -> Any:
    data = context.make_array(signature.args[0])(context, builder, table).data
    rows = builder.bitcast(data, _LLVM_VECTOR.as_pointer())
    return builder.gep(rows, [row], source_etype=_LLVM_VECTOR)


def _load(_typing: Any, table: Any, _row: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        address = _row_address(context, builder, signature, *arguments)
        return builder.load(address, align=8, typ=_LLVM_VECTOR)

    return _NUMBA_VECTOR(table, types.uint64), emit


def _store(_typing: Any, table: Any, _row: Any, _vector: Any) -> Any:
    def emit(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        table, row, vector = arguments
        builder.store(vector, _row_address(context, builder, signature, table, row), align=8)

    return types.void(table, types.uint64, _NUMBA_VECTOR), emit


def _broadcast(_typing: Any, _number: Any) -> Any:
    def emit(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        vector = ir.Constant(_LLVM_VECTOR, ir.Undefined)
        for lane in range(LANES):
            vector = builder.insert_element(vector, arguments[0], cgutils.int32_t(lane))
        return vector

    return _NUMBA_VECTOR(types.float64), emit


def _multiply_add(_typing: Any, _first: Any, _second: Any, _addend: Any) -> Any:
    def emit(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        function_type = ir.FunctionType(_LLVM_VECTOR, [_LLVM_VECTOR] * 3)
        name = f"llvm.fmuladd.v{LANES}f64"
        function = cgutils.get_or_insert_function(builder.module, function_type, name)
        return builder.call(function, arguments)

    return _NUMBA_VECTOR(_NUMBA_VECTOR, _NUMBA_VECTOR, _NUMBA_VECTOR), emit


# load(table, row) and store(table, row, vector) access one row of a table with LANES columns.
load: Callable[[Any, Any], Any] = intrinsic(_load)
store: Callable[[Any, Any, Any], None] = intrinsic(_store)
# broadcast(number) has the number in every lane. multiply_add(a, b, c) is a * b + c.
broadcast: Callable[[float], Any] = intrinsic(_broadcast)
multiply_add: Callable[[Any, Any, Any], Any] = intrinsic(_multiply_add)
