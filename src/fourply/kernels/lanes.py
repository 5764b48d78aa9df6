"""`Lanes`: eight 64-bit integers that a kernel works on at once.

The usual operators apply lane by lane, and a plain int stands for eight copies of itself. `>>`
shifts zeros in, and a comparison gives -1 where it holds and 0 elsewhere. LLVM turns each operation
into whatever vector instructions the processor has.
"""

from __future__ import annotations

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import lower_builtin, models, register_model, type_callable

from fourply.kernels.jit import primitive
from fourply.kernels.memory import call_llvm, item_pointer
from fourply.kernels.records import LANES

Lanes = Any

_WORD = ir.IntType(64)
_WORDS = ir.VectorType(_WORD, LANES)
_REALS = ir.VectorType(ir.DoubleType(), LANES)
_INDICES = ir.VectorType(cgutils.int32_t, LANES)
_ZEROS = ir.Constant(_WORDS, None)
_ONES = ir.Constant(_WORDS, [-1] * LANES)


class _LanesType(types.Type):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__("Lanes")


@register_model(_LanesType)
class _LanesModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, numba_type: Any) -> None:
        super().__init__(manager, numba_type, _WORDS)


_lanes = _LanesType()


def _generator(build: Callable[..., Any]) -> Any:
    """A code generator for Numba, where `build` is handed each operand as lanes."""

    def as_lanes(context: Any, builder: Any, value: Any, kind: Any) -> Any:
        if kind == _lanes:
            return value
        word = context.cast(builder, value, kind, types.int64)
        first = builder.insert_element(_ZEROS, word, cgutils.int32_t(0))
        return builder.shuffle_vector(first, first, ir.Constant(_INDICES, None))

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        pairs = zip(arguments, signature.args, strict=True)
        return build(builder, *(as_lanes(context, builder, *pair) for pair in pairs))

    return generate


def _define_operator(build: Callable[..., Any], *symbols: Any) -> None:
    def result_type(left: Any, right: Any) -> Any:
        return _lanes if _lanes in (left, right) else None

    for symbol in symbols:
        type_callable(symbol)(lambda _: result_type)
        for operands in ((_lanes, _lanes), (_lanes, types.Integer), (types.Integer, _lanes)):
            lower_builtin(symbol, *operands)(_generator(build))


def _comparison(sign: str) -> Callable[..., Any]:
    return lambda builder, left, right: builder.sext(builder.icmp_signed(sign, left, right), _WORDS)


_define_operator(ir.IRBuilder.and_, operator.and_, operator.iand)
_define_operator(ir.IRBuilder.or_, operator.or_, operator.ior)
_define_operator(ir.IRBuilder.xor, operator.xor, operator.ixor)
_define_operator(ir.IRBuilder.add, operator.add, operator.iadd)
_define_operator(ir.IRBuilder.sub, operator.sub, operator.isub)
_define_operator(ir.IRBuilder.mul, operator.mul)
_define_operator(ir.IRBuilder.shl, operator.lshift)
_define_operator(ir.IRBuilder.lshr, operator.rshift)
_define_operator(_comparison("=="), operator.eq)
_define_operator(_comparison("!="), operator.ne)
_define_operator(_comparison(">"), operator.gt)
type_callable(operator.invert)(lambda _: lambda operand: _lanes if operand == _lanes else None)
lower_builtin(operator.invert, _lanes)(_generator(lambda builder, lanes: builder.xor(lanes, _ONES)))


@primitive
def spread(_: Any, word: Any) -> Any:
    """Eight copies of a word."""
    return _lanes(word), _generator(lambda builder, lanes: lanes)


@primitive
def popcount(_: Any, bits: Any) -> Any:
    """The number of bits set in a word, or in each lane."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        name = "llvm.ctpop.v8i64" if bits == _lanes else "llvm.ctpop.i64"
        return call_llvm(builder, name, arguments[0].type, arguments[0])

    kind = _lanes if bits == _lanes else types.int64
    return kind(kind), generate


@primitive
def load(_: Any, words: Any, start: Any) -> Any:
    """`words[start : start + 8]` as lanes."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        address = item_pointer(context, builder, signature, arguments)
        return builder.load(builder.bitcast(address, _WORDS.as_pointer()), align=8)

    return _lanes(words, start), generate


@primitive
def store(_: Any, words: Any, start: Any, lanes: Any) -> Any:
    """`words[start : start + 8] = lanes`."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        address = item_pointer(context, builder, signature, arguments)
        builder.store(arguments[2], builder.bitcast(address, _WORDS.as_pointer()), align=8)
        return context.get_dummy_value()

    return types.void(words, start, _lanes), generate


@primitive
def swap_halves(_: Any, lanes: Any) -> Any:
    def build(builder: Any, lanes: Any) -> Any:
        partners = ir.Constant(_INDICES, [lane ^ LANES // 2 for lane in range(LANES)])
        return builder.shuffle_vector(lanes, lanes, partners)

    return _lanes(lanes), _generator(build)


@primitive
def where(_: Any, condition: Any, chosen: Any, otherwise: Any) -> Any:
    """`chosen` in the lanes where `condition` is not 0, and `otherwise` in the rest."""

    def build(builder: Any, condition: Any, chosen: Any, otherwise: Any) -> Any:
        return builder.select(builder.icmp_signed("!=", condition, _ZEROS), chosen, otherwise)

    return _lanes(condition, chosen, otherwise), _generator(build)


@primitive
def any_lane(_: Any, lanes: Any) -> Any:
    """Whether any lane is not 0."""

    def build(builder: Any, lanes: Any) -> Any:
        flags = builder.bitcast(builder.icmp_signed("!=", lanes, _ZEROS), ir.IntType(LANES))
        return builder.icmp_unsigned("!=", flags, flags.type(0))

    return types.boolean(lanes), _generator(build)


@primitive
def largest(_: Any, lanes: Any) -> Any:
    def build(builder: Any, lanes: Any) -> Any:
        return call_llvm(builder, "llvm.vector.reduce.smax.v8i64", _WORD, lanes)

    return types.int64(lanes), _generator(build)


@primitive
def lane(_: Any, lanes: Any, index: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.extract_element(*arguments)

    return types.int64(_lanes, types.int64), generate


@primitive
def gather(_: Any, words: Any, indices: Any) -> Any:
    """`words[index]` for the index in each lane, each read whole, as by `atomic_load`."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        found, one_word = _ZEROS, types.int64(words, types.int64)
        for place in map(cgutils.int32_t, range(LANES)):
            index = builder.extract_element(arguments[1], place)
            address = item_pointer(context, builder, one_word, (arguments[0], index))
            found = builder.insert_element(
                found, builder.load_atomic(address, "unordered", 8), place
            )
        return found

    return _lanes(words, _lanes), generate


@primitive
def add_products(_: Any, totals: Any, counts: Any, weights: Any) -> Any:
    """`totals + counts * weights`, where the lanes of `totals` and `weights` hold float64s."""

    def build(builder: Any, totals: Any, counts: Any, weights: Any) -> Any:
        # Every processor converts 32-bit integers in bulk; few convert 64-bit ones.
        real_counts = builder.sitofp(builder.trunc(counts, _INDICES), _REALS)
        products = builder.fmul(real_counts, builder.bitcast(weights, _REALS))
        return builder.bitcast(builder.fadd(builder.bitcast(totals, _REALS), products), _WORDS)

    return _lanes(totals, counts, weights), _generator(build)


@primitive
def sum_of_totals(_: Any, totals: Any) -> Any:
    """The sum of the float64s that `add_products` gathered."""

    def build(builder: Any, totals: Any) -> Any:
        sums = builder.bitcast(totals, _REALS)
        for distance in (4, 2, 1):
            partners = ir.Constant(_INDICES, [lane ^ distance for lane in range(LANES)])
            sums = builder.fadd(sums, builder.shuffle_vector(sums, sums, partners))
        return builder.extract_element(sums, cgutils.int32_t(0))

    return types.float64(totals), _generator(build)
