"""Holds every pointer of one execution to the kernel's shape. oneDNN checks none of them."""

from __future__ import annotations

import itertools
import threading
from typing import Any

from kernelbind import dnnl
from kernelbind import runtime as rt
from kernelbind.hooks.dnnl import tiles
from kernelbind.hooks.dnnl.brgemm import Shape, shape_of
from kernelbind.runtime.cdata import ffi

_SCALES = ("a_scales", "b_scales", "d_scales")
_OPERANDS = 3
_CACHE_LINE = 64
_own = threading.local()


def a(brgemm: dnnl.Brgemm, value: Any) -> rt.Span:
    return tiles.typed(value, "a", tiles.element(shape_of(brgemm).a_dt, "a_dt"))


def b(brgemm: dnnl.Brgemm, value: Any) -> rt.Span:
    return tiles.typed(value, "b", tiles.element(shape_of(brgemm).b_dt, "b_dt"))


def c(brgemm: dnnl.Brgemm, value: Any) -> rt.Span:
    shape = shape_of(brgemm)
    return _result(shape, value, "c", shape.ldc, shape.c_dt)


def d(brgemm: dnnl.Brgemm, value: Any) -> rt.Span:
    shape = shape_of(brgemm)
    return _result(shape, value, "d", shape.ldd, shape.d_dt)


def _result(shape: Shape, value: Any, name: str, ld: int, data_type: int) -> rt.Span:
    kind = tiles.element(data_type, name)
    needed = tiles.extent(shape.m, shape.n, ld, kind.size)
    span = rt.require_bytes(tiles.typed(value, name, kind, is_written=True), name, needed)
    return span.first(needed)


def _pair(value: Any, name: str) -> list[int]:
    return rt.fixed_items(value, name, rt.int64, 2)


def offsets(brgemm: dnnl.Brgemm, given: Any, a: rt.Span, b: rt.Span) -> rt.Span:
    """The span's owner lists the parts of A and B that are read."""
    shape, pairs = shape_of(brgemm), rt.items(given, "byte_offsets", _pair)
    if len(pairs) != shape.batch:
        raise ValueError(f"byte_offsets has {len(pairs)} pairs, but batch_size is {shape.batch}")
    a_size, b_size = (tiles.element(kind, "").size for kind in (shape.a_dt, shape.b_dt))
    rows = -(-shape.k // shape.group)
    a_tile = tiles.extent(shape.m, shape.k, shape.lda, a_size)
    b_tile = tiles.extent(rows, shape.n, shape.ldb, b_size * shape.group)
    a_starts, b_starts = zip(*pairs, strict=True)
    read = [
        _check_starts("a", a, a_starts, a_tile, a_size, shape.lda * a_size),
        _check_starts("b", b, b_starts, b_tile, b_size, shape.ldb * b_size * shape.group),
    ]
    if shape.k % shape.group and not tiles.is_integer(shape.b_dt):
        _check_padding(shape, b, b_starts, b_tile, b_size)
    return rt.Span(ffi.new("int64_t[]", [*itertools.chain(*pairs)]), 0, read)


def _check_starts(
    name: str, span: rt.Span, starts: tuple[int, ...], tile: int, size: int, row: int
) -> rt.Span:
    first, last = min(starts), max(starts)
    if first < 0 or last + tile > span.nbytes:
        raise ValueError(
            f"{name} has {span.nbytes} bytes, but a tile of {tile} starts at byte "
            f"{first if first < 0 else last}"
        )
    ordered = sorted(set(starts))
    gap = min((later - earlier for earlier, later in itertools.pairwise(ordered)), default=tile)
    # Tiles that run into each other, and would just fill the buffer if they counted elements.
    are_elements = gap < tile <= gap * size and 0 <= span.nbytes - last * size - tile < row
    if are_elements or any(start % size for start in ordered):
        raise ValueError(f"byte_offsets count bytes, and those for {name} look like elements")
    return rt.Span(span.pointer + first, last + tile - first)


def _check_padding(shape: Shape, b: rt.Span, starts: tuple[int, ...], tile: int, size: int) -> None:
    """It is multiplied like any row, so a NaN in it would reach the sums."""
    used, data = shape.k % shape.group * size, ffi.buffer(b.pointer, b.nbytes)
    for end in {start + tile for start in starts}:
        last_rows = data[end - 4 * shape.n : end]
        if any(any(last_rows[byte::4]) for byte in range(used, 4)):
            raise ValueError(f"b must hold zeros in the rows that pad k to {shape.group}")


def scratchpad(brgemm: dnnl.Brgemm) -> rt.Span:
    """Threads that shared one would get wrong sums, so each has its own."""
    needed = shape_of(brgemm).scratchpad_size
    found: rt.Span | None = getattr(_own, "scratchpad", None)
    if found is None or found.nbytes < needed:
        found = _own.scratchpad = new_scratchpad(needed)
    return found


def own_scratchpad(brgemm: dnnl.Brgemm) -> rt.Span:
    return new_scratchpad(shape_of(brgemm).scratchpad_size)


def new_scratchpad(size: int) -> rt.Span:
    memory = ffi.new("char[]", size + _CACHE_LINE)
    return rt.Span(memory + -rt.address(memory) % _CACHE_LINE, size, memory)


def params(brgemm: dnnl.Brgemm, given: Any) -> rt.Span:
    """Returns a copy of its own, which no other thread can change while the kernel runs."""
    shape = shape_of(brgemm)
    slots: dict[Any, Any] = {}
    if given is not None:
        slots = dict(rt.use(given, dnnl.UkernelAttrParams, "attr_params").slots)
    own = rt.resource(dnnl.UkernelAttrParams())
    for which, name in enumerate(_SCALES):
        count = shape.scale_counts.get(which, 0)
        if bool(count) != (which in slots):
            lacking = "attr_params" if count else "the Brgemm"
            raise ValueError(f"set_{name}() was not called on {lacking}, and both need it")
        if count:
            if slots[which].nbytes != 4 * count:
                raise ValueError(
                    f"{name} has {slots[which].nbytes // 4} values, but its mask means {count}"
                )
            setter = f"dnnl_ukernel_attr_params_set_{name[0].upper()}_scales"
            rt.check(brgemm, getattr(own.lib, setter)(own.pointer, slots[which].pointer), setter)
    read = [slots[which] for which in shape.scale_counts]
    if operands := _operands(shape, slots.get(_OPERANDS)):
        setter = "dnnl_ukernel_attr_params_set_post_ops_args"
        rt.check(brgemm, getattr(own.lib, setter)(own.pointer, slots[_OPERANDS].pointer), setter)
    own.slots.update(slots)
    return rt.Span(own.pointer, 0, [own, *read, *operands])


def _operands(shape: Shape, array: Any) -> list[rt.Span]:
    declared, given = list(filter(None, shape.steps)), array.owner if array else []
    if len(given) != len(declared):
        raise ValueError(
            f"post_ops_args has {len(given)} operands, for {len(declared)} binary post-ops"
        )
    for index, (operand, (span, spelling)) in enumerate(zip(declared, given, strict=True)):
        name, kind = f"post_ops_args[{index}]", tiles.element(operand.data_type, "")
        tiles.require_type(spelling, span, name, kind)
        rt.require_bytes(span, name, operand.dims[0] * operand.dims[1] * kind.size)
    return [span for span, _ in given]


def check_apart(offsets: rt.Span, result: rt.Span) -> None:
    assert isinstance(offsets.owner, list)
    if any(rt.overlap(part, result) for part in offsets.owner):
        raise ValueError("The result overlaps a or b")


def check_postops(
    brgemm: dnnl.Brgemm, offsets: rt.Span, c: rt.Span, d: rt.Span, own: rt.Span
) -> None:
    shape = shape_of(brgemm)
    check_apart(offsets, c)
    check_apart(offsets, d)
    assert isinstance(own.owner, list)
    if any(rt.overlap(part, d) for part in own.owner[1:]):
        raise ValueError("d overlaps a scale or an operand")
    is_same = rt.address(c.pointer) == rt.address(d.pointer) and c.nbytes == d.nbytes
    is_same = is_same and (shape.ldc == shape.ldd or shape.m == 1)
    if rt.overlap(c, d) and not is_same:
        raise ValueError("c and d must be apart, or one and the same matrix")
    if not (is_same or shape.steps or shape.scale_counts or shape.d_dt != shape.c_dt):
        raise ValueError("There is nothing to apply, so d would not be written: call execute()")
