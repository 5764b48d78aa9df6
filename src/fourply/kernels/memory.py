"""Memory operations that Numba lacks: raw views, atomic access, prefetching and calls."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.np.arrayobj import populate_array

from fourply.kernels.jit import primitive


def item_pointer(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    """The address of `array[index]`, for a primitive whose arguments begin with those two."""
    array_type, index_type = signature.args[:2]
    array = context.make_array(array_type)(context, builder, arguments[0])
    index = context.cast(builder, arguments[1], index_type, types.intp)
    return cgutils.get_item_pointer(
        context, builder, array_type, array, [index], boundscheck=context.enable_boundscheck
    )


def call_llvm(builder: Any, name: str, result: Any, *arguments: Any) -> Any:
    shape = ir.FunctionType(result, [argument.type for argument in arguments])
    return builder.call(cgutils.get_or_insert_function(builder.module, shape, name), arguments)


@primitive
def array_at(_: Any, address: Any, length: Any, dtype: Any) -> Any:
    """A view of memory that the caller keeps alive.

    An array passed down a recursion is seven words a call. An address in a record is none.
    """
    array_type = types.Array(dtype.dtype, 1, "C")

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        array = context.make_array(array_type)(context, builder)
        size = context.get_abi_sizeof(context.get_data_type(array_type.dtype))
        data = builder.inttoptr(arguments[0], array.data.type)
        populate_array(array, data, [arguments[1]], [cgutils.intp_t(size)], size, meminfo=None)
        return array._getvalue()

    return array_type(types.int64, types.int64, dtype), generate


def _atomic_access(reading: str, writing: str) -> tuple[Callable[..., Any], Callable[..., Any]]:
    @primitive
    def load(_: Any, words: Any, index: Any) -> Any:
        def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            address = item_pointer(context, builder, signature, arguments)
            return builder.load_atomic(address, reading, 8)

        return types.int64(words, index), generate

    @primitive
    def store(_: Any, words: Any, index: Any, word: Any) -> Any:
        def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            address = item_pointer(context, builder, signature, arguments)
            builder.store_atomic(arguments[2], address, writing, 8)
            return context.get_dummy_value()

        return types.void(words, index, types.int64), generate

    return load, store


# `words[index]`, read or written whole, and read afresh since another thread may write it.
atomic_load, atomic_store = _atomic_access("monotonic", "monotonic")
# The same, and a thread that reads what another stored also sees all that it had stored before.
ordered_load, ordered_store = _atomic_access("acquire", "release")


@primitive
def replace_if_equal(_: Any, words: Any, index: Any, expected: Any, word: Any) -> Any:
    """In one ordered step, store the word if `words[index]` is as expected. Says whether it was."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        address = item_pointer(context, builder, signature, arguments)
        outcome = builder.cmpxchg(address, *arguments[2:], "acq_rel", "monotonic")
        return builder.extract_value(outcome, 1)

    return types.boolean(words, index, types.int64, types.int64), generate


@primitive
def prefetch(_: Any, array: Any, index: Any) -> Any:
    """Start fetching `array[index]` into the cache, without waiting for it."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        address = item_pointer(context, builder, signature, arguments)
        for_reading, keep_close, is_data = (cgutils.int32_t(flag) for flag in (0, 3, 1))
        byte = builder.bitcast(address, cgutils.voidptr_t)
        call_llvm(
            builder, "llvm.prefetch.p0", ir.VoidType(), byte, for_reading, keep_close, is_data
        )
        return context.get_dummy_value()

    return types.void(array, index), generate


@primitive
def call_at(_: Any, address: Any) -> Any:
    """Call a C function that takes nothing and returns nothing."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        function = builder.inttoptr(arguments[0], ir.FunctionType(ir.VoidType(), []).as_pointer())
        builder.call(function, [])
        return context.get_dummy_value()

    return types.void(types.int64), generate
