"""Guards on packing B. oneDNN checks almost none of this."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from kernelbind import dnnl
from kernelbind import runtime as rt
from kernelbind.hooks.dnnl import tiles

_BLOCK_WIDTHS = (16, 32, 48, 64)
_TRANSPOSED_BLOCK = 16


@dataclass
class _Packing:
    element: tiles.Element
    input_size: int
    output_size: int


_PACKING = rt.Fact[_Packing]()


def _packing(
    k: int, n: int, layout: int, in_ld: int, out_ld: int, in_dt: int, out_dt: int
) -> _Packing:
    tiles.require_positive(k=k, n=n)
    kind, is_transposed = tiles.element(in_dt, "in_dt"), layout == dnnl.PackType.TRANS
    if out_dt != in_dt or kind.size > 4:
        raise ValueError("in_dt and out_dt must be the same, and at most 32 bits wide")
    if not is_transposed and layout != dnnl.PackType.NO_TRANS:
        raise ValueError("in_pack_type must be NO_TRANS or TRANS")
    if out_ld not in _BLOCK_WIDTHS:
        raise ValueError(f"out_ld must be one of {_BLOCK_WIDTHS}, not {out_ld}")
    rows, columns = (n, k) if is_transposed else (k, n)
    padded = tiles.round_up(k, 4 // kind.size * (_TRANSPOSED_BLOCK if is_transposed else 1))
    tiles.require_ld("in_ld", in_ld, "k" if is_transposed else "n", columns, rows, kind.size)
    tiles.require_ld("out_ld", out_ld, "n", n, padded, kind.size)
    return _Packing(
        kind, tiles.extent(rows, columns, in_ld, kind.size), padded * out_ld * kind.size
    )


def check_new(*described: int) -> None:
    _packing(*described)


def note_new(transform: dnnl.Transform, *described: int) -> None:
    _PACKING.set(transform, _packing(*described))


def output_size(transform: dnnl.Transform) -> int:
    return tiles.facts(transform, _PACKING).output_size


def source(transform: dnnl.Transform, value: Any) -> rt.Span:
    known = tiles.facts(transform, _PACKING)
    span = rt.require_bytes(tiles.typed(value, "source", known.element), "source", known.input_size)
    return span.first(known.input_size)


def target(transform: dnnl.Transform, value: Any) -> rt.Span:
    known = tiles.facts(transform, _PACKING)
    span = tiles.typed(value, "target", known.element, is_written=True)
    return rt.require_bytes(span, "target", known.output_size).first(known.output_size)
