"""Memory descriptors, post-ops, and the storage that hands a kernel its scales and operands."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

from kernelbind import dnnl
from kernelbind import runtime as rt
from kernelbind.hooks.dnnl import tiles
from kernelbind.runtime.cdata import ffi

_MAX_DIMENSIONS = 12


class Operand(NamedTuple):
    dims: tuple[int, ...]
    data_type: int
    is_dense: bool


class Chain(NamedTuple):
    """One entry for each post-op: its operand, or ``None`` for an eltwise one."""

    steps: list[Operand | None]


OPERAND = rt.Fact[Operand]()
CHAIN = rt.Fact[Chain]()


def check_dims(dims: Sequence[int], data_type: int, strides: Sequence[int]) -> None:
    if not 1 <= len(dims) <= _MAX_DIMENSIONS:
        raise ValueError(f"dims must have 1 to {_MAX_DIMENSIONS} items, not {len(dims)}")
    tiles.require_positive(**{f"dims[{index}]": size for index, size in enumerate(dims)})
    tiles.require_positive(**{f"strides[{index}]": step for index, step in enumerate(strides)})
    tiles.element(data_type, "data_type")


def note_desc(
    desc: dnnl.MemoryDesc, dims: Sequence[int], data_type: int, strides: Sequence[int]
) -> None:
    is_dense, step = True, 1
    for size, stride in reversed(list(zip(dims, strides, strict=False))):
        is_dense, step = is_dense and (stride == step or size == 1), step * size
    OPERAND.set(desc, Operand(tuple(dims), data_type, is_dense))


def note_post_ops(post_ops: dnnl.PostOps) -> None:
    CHAIN.set(post_ops, Chain([]))


def check_known(post_ops: dnnl.PostOps, desc: dnnl.MemoryDesc | None = None) -> None:
    tiles.facts(post_ops, CHAIN)
    if desc is not None:
        tiles.facts(desc, OPERAND)


def note_step(post_ops: dnnl.PostOps, desc: dnnl.MemoryDesc | None = None) -> None:
    tiles.facts(post_ops, CHAIN).steps.append(tiles.facts(desc, OPERAND) if desc else None)


def _scales(value: Any, name: str) -> rt.Span:
    return tiles.typed(value, name, tiles.ELEMENTS["F32"])


def a_scales(value: Any) -> rt.Span:
    return _scales(value, "a_scales")


def b_scales(value: Any) -> rt.Span:
    return _scales(value, "b_scales")


def d_scales(value: Any) -> rt.Span:
    return _scales(value, "d_scales")


def operands(given: Any) -> rt.Span:
    """An array of pointers. Its owner pairs each operand's span with what it holds."""
    found = rt.items(given, "post_ops_args", _operand)
    array = ffi.new("void *[]", [*(span.pointer for span, _ in found), ffi.NULL])
    return rt.Span(array, len(found), found)


def _operand(value: Any, name: str) -> tuple[rt.Span, str]:
    return rt.readable(value, name), tiles.spelling(value)


def note(params: dnnl.UkernelAttrParams, which: int, span: rt.Span) -> None:
    """oneDNN copies nothing. ``which`` counts the scales of A, B and D, and then the operands."""
    rt.resource(params).bind(which, span)
