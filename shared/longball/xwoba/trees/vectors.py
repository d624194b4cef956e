"""The two steps of scoring a block that numba would not put in vector registers, written for LLVM.

`heaps` has a row for each tree. From the root down, it gives the word of `passing` at which each
node's set of rows begins. `leaves` has a row for each tree too, and `leaf_bytes` is the same
numbers as trees by the four bytes of a float by leaves.
"""

from collections.abc import Sequence
from functools import reduce
from typing import Any, Final

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from longball.xwoba.trees.shape import BLOCK_ROWS, DEPTH, LEAVES, SET_BYTES, SET_WORDS

_WHOLE: Final = ir.IntType(64)
_ROW_SET: Final = ir.VectorType(_WHOLE, SET_WORDS)
_BYTES: Final = ir.VectorType(ir.IntType(8), SET_BYTES)
_FLOATS: Final = ir.VectorType(ir.FloatType(), SET_BYTES)
_TABLE_ENTRIES: Final = 16  # in one byte shuffle


def _descend(_: Any, heaps: Any, tree: Any, passing: Any, leaf_of: Any) -> Any:
    """Write into `leaf_of` the number of the leaf that each of a block's rows reaches."""

    def generate(context: Any, build: Any, signature: Any, given: Any) -> None:
        heaps, tree, passing, leaf_of = _unpacked(context, build, signature, given)
        heap = _row(build, heaps, tree, LEAVES - 1)
        turns: list[Any] = []  # for each level, the rows that go right there

        def passing_below(node: int, levels: int) -> Any:
            """The rows that pass their own test, `levels` below `node`, if they came by it."""
            if not levels:
                word = build.zext(build.load(build.gep(heap, [_WHOLE(node)])), _WHOLE)
                return build.load(_vector_at(build, passing, word, _ROW_SET), align=8)
            left, right = (passing_below(2 * node + side, levels - 1) for side in (1, 2))
            return build.xor(left, build.and_(build.xor(left, right), turns[len(turns) - levels]))

        for level in range(DEPTH):
            turns.append(passing_below(0, level))
        bits = [*reversed(turns), *[_ROW_SET([0] * SET_WORDS)] * (8 - DEPTH)]
        for group, numbers in enumerate(_transposed(build, bits)):
            place = _vector_at(build, leaf_of, _WHOLE(group * SET_BYTES), _ROW_SET)
            build.store(numbers, place, align=1)

    return types.void(heaps, tree, passing, leaf_of), generate


def _add_leaves(
    _: Any, leaves: Any, leaf_bytes: Any, tree: Any, leaf_of: Any, row: Any, margins: Any, kind: Any
) -> Any:
    """`margins[kind, r] += leaves[tree, leaf_of[r]]`, for the 32 rows from `row` on."""

    def generate(context: Any, build: Any, signature: Any, given: Any) -> None:
        leaves, leaf_bytes, tree, leaf_of, row, margins, kind = _unpacked(
            context, build, signature, given
        )
        numbers = build.load(_vector_at(build, leaf_of, row, _BYTES), align=1)
        if "+avx2" in context.codegen().magic_tuple()[2].split(","):
            values = _shuffled_out(build, _row(build, leaf_bytes, tree, 4 * LEAVES), numbers)
        else:
            values = _gathered(build, _row(build, leaves, tree, LEAVES), numbers)
        sums = _vector_at(build, _row(build, margins, kind, BLOCK_ROWS), row, _FLOATS)
        build.store(build.fadd(build.load(sums, align=4), values), sums, align=4)

    return types.void(leaves, leaf_bytes, tree, leaf_of, row, margins, types.intp), generate


descend: Any = intrinsic(_descend)
add_leaves: Any = intrinsic(_add_leaves)


def _transposed(build: Any, eight: list[Any]) -> list[Any]:
    """Within each byte, bit `j` of the i-th vector changes places with bit `i` of the j-th."""
    for gap, pattern in ((4, 0x0F), (2, 0x33), (1, 0x55)):
        shift, mask = (_ROW_SET([n] * SET_WORDS) for n in (gap, pattern * 0x0101010101010101))
        for low in (number for number in range(8) if not number & gap):
            differ = build.and_(build.xor(build.lshr(eight[low], shift), eight[low + gap]), mask)
            eight[low] = build.xor(eight[low], build.shl(differ, shift))
            eight[low + gap] = build.xor(eight[low + gap], differ)
    return eight


def _gathered(build: Any, leaves: Any, numbers: Any) -> Any:
    """The leaves with these numbers, fetched one by one, as any processor can."""
    values = _FLOATS(ir.Undefined)
    for lane in map(_WHOLE, range(SET_BYTES)):
        number = build.zext(build.extract_element(numbers, lane), _WHOLE)
        values = build.insert_element(values, build.load(build.gep(leaves, [number])), lane)
    return values


def _shuffled_out(build: Any, leaf_bytes: Any, numbers: Any) -> Any:
    """The same, a byte of all 32 at a time. A shuffle gives 0 where an index has its top bit."""
    shuffle = cgutils.get_or_insert_function(
        build.module, ir.FunctionType(_BYTES, [_BYTES, _BYTES]), "llvm.x86.avx2.pshuf.b"
    )

    # Weaving the bytes into floats will deal the rows out in fours, which this undoes in advance.
    dealt = [8 * four + 4 * half + n for half in (0, 1) for four in range(4) for n in range(4)]
    numbers = _picked(build, numbers, numbers, dealt)

    def look_up(byte: int, first_leaf: int) -> Any:
        table_type = ir.VectorType(_BYTES.element, _TABLE_ENTRIES)
        place = _vector_at(build, leaf_bytes, _WHOLE(byte * LEAVES + first_leaf), table_type)
        table = build.load(place, align=1)
        within = build.xor(numbers, _BYTES([first_leaf] * SET_BYTES))
        indexes = build.add(within, _BYTES([0x80 - _TABLE_ENTRIES] * SET_BYTES))
        return build.call(shuffle, [_picked(build, table, table, [*range(16)] * 2), indexes])

    tables = range(0, LEAVES, _TABLE_ENTRIES)
    planes = [reduce(build.or_, (look_up(byte, leaf) for leaf in tables)) for byte in range(4)]
    low, high = _woven(build, planes[0], planes[1], 1), _woven(build, planes[2], planes[3], 1)
    quarters = [_woven(build, low[half], high[half], 2) for half in (0, 1)]
    first, second = (_picked(build, one, other, range(2 * SET_BYTES)) for one, other in quarters)
    return build.bitcast(_picked(build, first, second, range(4 * SET_BYTES)), _FLOATS)


def _woven(build: Any, first: Any, second: Any, width: int) -> list[Any]:
    """`width` bytes of each in turn, within each half of the vector, as one instruction does."""
    return [
        _picked(
            build,
            first,
            second,
            [
                source + half + start + step + byte
                for half in (0, 16)
                for step in range(0, 8, width)
                for source in (0, SET_BYTES)
                for byte in range(width)
            ],
        )
        for start in (0, 8)
    ]


def _picked(build: Any, first: Any, second: Any, places: Sequence[int]) -> Any:
    return build.shuffle_vector(
        first, second, ir.VectorType(ir.IntType(32), len(places))(list(places))
    )


def _unpacked(context: Any, build: Any, signature: Any, given: Any) -> list[Any]:
    """The arguments, with each array as the address of its first element."""
    return [
        context.make_array(kind)(context, build, value).data
        if isinstance(kind, types.Array)
        else value
        for kind, value in zip(signature.args, given, strict=True)
    ]


def _row(build: Any, start: Any, row: Any, width: int) -> Any:
    return build.gep(start, [build.mul(row, _WHOLE(width))])


def _vector_at(build: Any, start: Any, offset: Any, kind: Any) -> Any:
    return build.bitcast(build.gep(start, [offset]), kind.as_pointer())
