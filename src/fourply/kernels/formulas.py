"""Formulas: plain Python functions of `Bits`, which kernels can call.

A formula is run once, as its caller is compiled, and leaves its arithmetic in the caller's code.
So one formula serves any number of lanes and words, and its loops over constants cost nothing.
It compiles many times sooner than a function that Numba must analyse.
"""

from __future__ import annotations

import operator
from collections.abc import Callable
from typing import Any, TypeVar

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.registry import cpu_target
from numba.core.typing.templates import AbstractTemplate, infer_global
from numba.extending import lower_builtin, models, register_model

from fourply.kernels.bits import Bits, as_bits, piece_types

Formula = TypeVar("Formula", bound=Callable[..., Any])


class BitsType(types.Type):  # type: ignore[misc]
    """What Numba knows of a `Bits`. One word in one lane is its own int64 instead."""

    def __init__(self, lanes: int, words: int) -> None:
        self.lanes, self.words = lanes, words
        super().__init__(f"Bits{lanes}x{words}")


@register_model(BitsType)
class _BitsModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: BitsType) -> None:
        word = ir.LiteralStructType(piece_types(kind.lanes))
        super().__init__(manager, kind, ir.ArrayType(word, kind.words))


def bits_type(lanes: int, words: int) -> Any:
    return types.int64 if lanes == words == 1 else BitsType(lanes, words)


def from_numba(context: Any, builder: Any, value: Any, kind: Any) -> Any:
    """A `Bits`, or a tuple of them, from a value in Numba's code."""
    if isinstance(kind, types.BaseTuple):
        pairs = zip(cgutils.unpack_tuple(builder, value, len(kind)), kind, strict=True)
        items = [from_numba(context, builder, *pair) for pair in pairs]
        return kind.instance_class(*items) if hasattr(kind, "instance_class") else tuple(items)
    if isinstance(kind, BitsType):
        words = cgutils.unpack_tuple(builder, value)
        return Bits(builder, [cgutils.unpack_tuple(builder, word) for word in words])
    return Bits(builder, [[context.cast(builder, value, kind, types.int64)]])


def to_numba(context: Any, builder: Any, result: Any) -> tuple[Any, Any]:
    """The other way: the value, and its type."""
    if isinstance(result, tuple):
        values, kinds = zip(*(to_numba(context, builder, item) for item in result), strict=True)
        kind = types.BaseTuple.from_types(kinds, type(result))
        return context.make_tuple(builder, kind, values), kind
    bits = as_bits(builder, result)
    kind = bits_type(bits.lanes, len(bits.words))
    if kind == types.int64:
        return bits.words[0][0], kind
    words = [cgutils.pack_struct(builder, word) for word in bits.words]
    return cgutils.pack_array(builder, words), kind


def formula(function: Formula) -> Formula:
    _register(function, function, lambda kinds: True)
    lower_builtin(function, types.VarArg(types.Any))(_generator(function))
    return function


def _run(function: Any, context: Any, builder: Any, values: Any, kinds: Any) -> tuple[Any, Any]:
    arguments = (from_numba(context, builder, *pair) for pair in zip(values, kinds, strict=True))
    return to_numba(context, builder, function(*arguments))


def _generator(function: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return _run(function, context, builder, values, signature.args)[0]

    return generate


def _register(symbol: Any, function: Any, accepts: Callable[[Any], bool]) -> None:
    """Numba asks for the result's type first. A trial run, whose code is thrown away, gives it."""
    context, known = cpu_target.target_context, dict[Any, Any]()

    class Template(AbstractTemplate):  # type: ignore[misc]
        key = symbol

        def generic(self, given: Any, _: Any) -> Any:
            kinds = tuple(map(types.unliteral, given))
            if accepts(kinds) and kinds not in known:
                shape = ir.FunctionType(ir.VoidType(), list(map(context.get_value_type, kinds)))
                trial = ir.Function(ir.Module(), shape, "trial")
                builder = ir.IRBuilder(trial.append_basic_block())
                known[kinds] = _run(function, context, builder, trial.args, kinds)[1](*kinds)
            return known.get(kinds)

    infer_global(symbol, types.Function(Template))


def _register_operators() -> None:
    """Kernels use the same operators as formulas do, and may also branch on a number."""

    def has_bits(kinds: Any) -> bool:
        return any(isinstance(kind, BitsType) for kind in kinds)

    in_place = ["ior", "iand", "ixor", "iadd"]
    for name in [
        "or_",
        "and_",
        "xor",
        "add",
        "sub",
        "lshift",
        "rshift",
        "eq",
        "ne",
        "gt",
        *in_place,
    ]:
        symbol = getattr(operator, name)
        _register(symbol, symbol, has_bits)
        for kinds in ((BitsType, BitsType), (BitsType, types.Integer), (types.Integer, BitsType)):
            lower_builtin(symbol, *kinds)(_generator(symbol))
    _register(operator.invert, operator.invert, has_bits)
    lower_builtin(operator.invert, BitsType)(_generator(operator.invert))
    for symbol, sign in ((bool, "!="), (operator.not_, "==")):
        _register_truth(symbol, sign)


def _register_truth(symbol: Any, sign: str) -> None:
    class Template(AbstractTemplate):  # type: ignore[misc]
        key = symbol

        def generic(self, kinds: Any, _: Any) -> Any:
            return types.boolean(*kinds) if kinds == (BitsType(1, 2),) else None

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        [low], [high] = from_numba(context, builder, values[0], signature.args[0]).words
        either = builder.or_(low, high)
        return builder.icmp_signed(sign, either, either.type(0))

    infer_global(symbol, types.Function(Template))
    lower_builtin(symbol, BitsType)(generate)


_register_operators()
