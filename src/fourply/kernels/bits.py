"""`Bits`: a whole number inside a kernel, whose operators write LLVM code.

It has one 64-bit word or two. It is a single number, or else several that are worked on at once,
one in each *lane* of a vector. LLVM turns each operation into whatever instructions the processor
has. Where operands differ, a number stands for a copy of itself in every lane, and one word is
extended to two by its sign.

`>>` shifts zeros in. A shift is by less than 64. A comparison gives one word: -1 where it holds,
and 0 elsewhere.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from llvmlite import ir

from fourply.kernels.memory import call_llvm

WORD, INDEX = ir.IntType(64), ir.IntType(32)


def piece_types(lanes: int) -> list[Any]:
    """A word's lanes go in vectors of up to eight. LLVM is very slow with lengths such as 12."""
    if lanes == 1:
        return [WORD]
    return [ir.VectorType(WORD, min(8, lanes - start)) for start in range(0, lanes, 8)]


class Bits:
    def __init__(self, builder: Any, words: Sequence[Sequence[Any]]) -> None:
        self.builder, self.words = builder, list(words)  # the low word first, each in its pieces
        self.lanes: int = sum(getattr(piece.type, "count", 1) for piece in words[0])

    def map(self, build: Callable[..., Any], *others: Operand) -> Bits:
        """An operation that treats each piece of each word by itself."""
        by_word = zip(*(operand.words for operand in alike(self, *others)), strict=True)
        return Bits(self.builder, [list(map(build, *words)) for words in by_word])

    def call(self, intrinsic: str, *others: Operand) -> Bits:
        def build(*pieces: Any) -> Any:
            kind = pieces[0].type
            name = f"llvm.{intrinsic}." + ("i64" if kind == WORD else f"v{kind.count}i64")
            return call_llvm(self.builder, name, kind, *pieces)

        return self.map(build, *others)

    def split(self) -> list[Bits]:
        return [Bits(self.builder, [word]) for word in self.words]

    def widened(self, lanes: int, words: int) -> Bits:
        builder, found = self.builder, self.words
        if len(found) < words:
            found = [found[0], *self.map(builder.ashr, 63).words]
        if self.lanes < lanes:
            found = [
                [_copies(builder, word, kind) for kind in piece_types(lanes)] for [word] in found
            ]
        return Bits(builder, found)

    def __and__(self, other: Operand) -> Bits:
        return self.map(self.builder.and_, other)

    def __or__(self, other: Operand) -> Bits:
        return self.map(self.builder.or_, other)

    def __xor__(self, other: Operand) -> Bits:
        return self.map(self.builder.xor, other)

    def __invert__(self) -> Bits:
        return self ^ -1

    def __mul__(self, other: Operand) -> Bits:
        [word] = self.map(self.builder.mul, other).words  # nothing multiplies two words
        return Bits(self.builder, [word])

    def __add__(self, other: Operand) -> Bits:
        left, right = alike(self, other)
        low, *high = left.map(self.builder.add, right).split()
        return joined(low, high[0] - low._is_below(left.split()[0])) if high else low

    def __sub__(self, other: Operand) -> Bits:
        left, right = alike(self, other)
        low, *high = left.map(self.builder.sub, right).split()
        return joined(low, high[0] + left.split()[0]._is_below(right.split()[0])) if high else low

    def __rsub__(self, other: Operand) -> Bits:
        left, right = alike(other, self)
        return left - right

    def __lshift__(self, count: Operand) -> Bits:
        low, *high, by = alike(*self.split(), count)
        return joined(low.map(self.builder.shl, by), *(it.call("fshl", low, by) for it in high))

    def __rshift__(self, count: Operand) -> Bits:
        *low, high, by = alike(*self.split(), count)
        return joined(*(high.call("fshr", it, by) for it in low), high.map(self.builder.lshr, by))

    def __eq__(self, other: Operand) -> Bits:  # type: ignore[override]
        low, *high = (self ^ other).split()
        return (low | high[0] if high else low)._compare(self.builder.icmp_signed, "==", 0)

    def __ne__(self, other: Operand) -> Bits:  # type: ignore[override]
        return ~(self == other)

    def __gt__(self, other: Operand) -> Bits:
        """As signed numbers."""
        (low, *high), (other_low, *other_high) = (bits.split() for bits in alike(self, other))
        if not high:
            return low._compare(self.builder.icmp_signed, ">", other_low)
        return (high[0] > other_high[0]) | (high[0] == other_high[0]) & other_low._is_below(low)

    def __bool__(self) -> bool:
        raise TypeError("A formula cannot branch on a value. Use `where`.")

    def _is_below(self, other: Bits) -> Bits:
        return self._compare(self.builder.icmp_unsigned, "<", other)

    def _compare(self, compare: Callable[..., Any], sign: str, other: Operand) -> Bits:
        return self.map(lambda a, b: self.builder.sext(compare(sign, a, b), a.type), other)

    __rand__, __ror__, __rxor__, __radd__, __rmul__ = __and__, __or__, __xor__, __add__, __mul__


Operand = Bits | int


def alike(*operands: Operand) -> list[Bits]:
    """The same numbers, all with as many lanes and words as the largest."""
    builder = next(operand.builder for operand in operands if isinstance(operand, Bits))
    every = [as_bits(builder, operand) for operand in operands]
    lanes, words = max(bits.lanes for bits in every), max(len(bits.words) for bits in every)
    return [bits.widened(lanes, words) for bits in every]


def as_bits(builder: Any, operand: Operand) -> Bits:
    return operand if isinstance(operand, Bits) else Bits(builder, [[WORD(operand)]])


def joined(*parts: Bits) -> Bits:
    """The opposite of `split`."""
    return Bits(parts[0].builder, [word for part in parts for word in part.words])


def _copies(builder: Any, word: Any, kind: Any) -> Any:
    first = builder.insert_element(kind(None), word, INDEX(0))
    return builder.shuffle_vector(first, first, ir.VectorType(INDEX, kind.count)(None))
