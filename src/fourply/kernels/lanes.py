"""What formulas and kernels can do with `Bits`, beyond the operators."""

from __future__ import annotations

from collections.abc import Callable
from functools import reduce
from itertools import chain
from operator import add, or_
from typing import Any

from llvmlite import ir
from numba import types

from fourply.kernels.bits import INDEX, WORD, Bits, piece_types
from fourply.kernels.formulas import bits_type, formula, from_numba, to_numba
from fourply.kernels.jit import primitive
from fourply.kernels.memory import call_llvm, item_pointer

Lanes = Any  # a number in each lane


@formula
def where(condition: Any, chosen: Any, otherwise: Any) -> Any:
    """`chosen` in the lanes where `condition` is not 0, and `otherwise` in the rest."""
    holds = condition != 0
    builder = holds.builder

    def select(flag: Any, first: Any, second: Any) -> Any:
        return builder.select(builder.icmp_signed("!=", flag, flag.type(None)), first, second)

    return holds.map(select, chosen, otherwise)


@formula
def zeros_like(lanes: Lanes) -> Lanes:
    """One word of 0 in each lane."""
    return lanes.split()[0] & 0


@formula
def popcount(bits: Any) -> Any:
    """The number of bits that are set."""
    return reduce(add, bits.call("ctpop").split())


@formula
def lowest(bits: Any) -> Any:
    """The lowest bit that is set, or 0."""
    return bits & (0 - bits)


@formula
def lowest_index(bits: Any) -> Any:
    """The place of the lowest bit that is set."""
    return popcount(~bits & (bits - 1))


@formula
def any_lane(lanes: Lanes) -> Any:
    """Not 0 if any lane is not 0."""
    builder = lanes.builder

    def flags(piece: Any) -> Any:
        each = builder.icmp_signed("!=", piece, piece.type(None))
        return builder.zext(builder.bitcast(each, ir.IntType(piece.type.count)), WORD)

    return reduce(or_, _from_each_piece(lanes != 0, flags))


@formula
def largest(lanes: Lanes) -> Any:
    """Of numbers that fit 32 bits. Few processors compare longer ones in bulk."""
    builder = lanes.builder

    def in_piece(piece: Any) -> Any:
        name = f"llvm.vector.reduce.smax.v{piece.type.count}i32"
        return builder.sext(call_llvm(builder, name, INDEX, _shortened(builder, piece)), WORD)

    return reduce(lambda a, b: a.call("smax", b), _from_each_piece(lanes, in_piece))


@formula
def times(counts: Lanes, weight: Any) -> Lanes:
    """A product of numbers that fit 32 bits, for the same reason."""
    builder = counts.builder

    def product(*pieces: Any) -> Any:
        return builder.mul(*(builder.sext(_shortened(builder, it), it.type) for it in pieces))

    return counts.map(product, weight)


@formula
def lane(lanes: Lanes, index: Any) -> Any:
    builder, [[place]] = lanes.builder, index.words

    def in_piece(piece: Any) -> Any:
        return builder.extract_element(piece, builder.and_(place, WORD(piece.type.count - 1)))

    found, *later = _from_each_piece(lanes, in_piece)
    for number, other in enumerate(later, 1):
        found = where(index >> 3 == number, other, found)
    return found


def _from_each_piece(lanes: Bits, build: Callable[[Any], Any]) -> list[Bits]:
    by_piece = zip(*lanes.words, strict=True)
    return [Bits(lanes.builder, [[build(piece)] for piece in pieces]) for pieces in by_piece]


def _shortened(builder: Any, piece: Any) -> Any:
    return builder.trunc(piece, ir.VectorType(INDEX, piece.type.count))


@formula
def swap_halves(lanes: Lanes) -> Lanes:
    return lanes.map(lambda word: _exchanged(lanes.builder, word, lanes.lanes // 2))


def _exchanged(builder: Any, vector: Any, distance: int) -> Any:
    count = vector.type.count
    partners = ir.Constant(ir.VectorType(INDEX, count), [n ^ distance for n in range(count)])
    return builder.shuffle_vector(vector, vector, partners)


@formula
def add_products(totals: Lanes, counts: Lanes, weights: Lanes) -> Lanes:
    """`totals + counts * weights`, where the lanes of `totals` and `weights` hold float64s."""
    builder, reals = totals.builder, ir.VectorType(ir.DoubleType(), totals.lanes)

    def build(totals: Any, counts: Any, weights: Any) -> Any:
        # Every processor converts 32-bit integers in bulk; few convert 64-bit ones.
        real_counts = builder.sitofp(_shortened(builder, counts), reals)
        products = builder.fmul(real_counts, builder.bitcast(weights, reals))
        return builder.bitcast(builder.fadd(builder.bitcast(totals, reals), products), totals.type)

    return totals.map(build, counts, weights)


@primitive
def sum_of_totals(_: Any, totals: Any) -> Any:
    """The sum of the float64s that `add_products` gathered in eight lanes."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        [[words]] = from_numba(context, builder, arguments[0], totals).words
        sums = builder.bitcast(words, ir.VectorType(ir.DoubleType(), totals.lanes))
        for distance in (4, 2, 1):
            sums = builder.fadd(sums, _exchanged(builder, sums, distance))
        return builder.extract_element(sums, INDEX(0))

    return types.float64(totals), generate


@primitive
def gather(_: Any, array: Any, indices: Any) -> Any:
    """`array[index]`, for an index or for one in each lane."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        def item(index: Any) -> Any:
            return builder.load(_pointer(context, builder, array, arguments[0], index))

        def items(piece: Any) -> Any:
            found = piece
            for place in map(INDEX, range(piece.type.count)):
                word = item(builder.extract_element(piece, place))
                found = builder.insert_element(found, word, place)
            return found

        places = from_numba(context, builder, arguments[1], indices)
        return to_numba(context, builder, places.map(items if places.lanes > 1 else item))[0]

    return indices(array, indices), generate


def loader(lanes: int, words: int) -> Callable[..., Any]:
    """`load(array, index)`, for an array of such numbers laid out by `pack_cells`."""

    @primitive
    def load(_: Any, array: Any, index: Any) -> Any:
        def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            places = _places(context, builder, array, arguments, lanes, words)
            found = [[builder.load(place, align=8) for place in word] for word in places]
            return to_numba(context, builder, Bits(builder, found))[0]

        return bits_type(lanes, words)(array, types.int64), generate

    return load


@primitive
def store(_: Any, array: Any, index: Any, number: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        bits = from_numba(context, builder, arguments[2], number)
        places = _places(context, builder, array, arguments, bits.lanes, len(bits.words))
        for place, piece in zip(chain(*places), chain(*bits.words), strict=True):
            builder.store(piece, place, align=8)
        return context.get_dummy_value()

    return types.void(array, types.int64, number), generate


def _places(
    context: Any, builder: Any, kind: Any, arguments: Any, lanes: int, words: int
) -> list[list[Any]]:
    """A pointer to each piece of each word of an item. The arguments begin: array, index."""
    array, index = arguments[:2]
    first = builder.mul(index, WORD(lanes * words))

    def place(offset: int, piece: Any) -> Any:
        pointer = _pointer(context, builder, kind, array, builder.add(first, WORD(offset)))
        return builder.bitcast(pointer, piece.as_pointer())

    pieces = list(enumerate(piece_types(lanes)))
    return [[place(lanes * word + 8 * n, piece) for n, piece in pieces] for word in range(words)]


def _pointer(context: Any, builder: Any, kind: Any, array: Any, index: Any) -> Any:
    return item_pointer(context, builder, types.void(kind, types.int64), (array, index))
