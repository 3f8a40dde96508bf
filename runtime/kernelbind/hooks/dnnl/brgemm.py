"""Follows a BRGEMM kernel from its description to its code, and refuses what would go wrong."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import Any

from kernelbind import dnnl
from kernelbind import runtime as rt
from kernelbind.errors import NotAvailableError
from kernelbind.hooks.dnnl import attributes, self_test, tiles

_MAX_BATCH = 2**24
_SCALES_PER_COLUMN = 2


@dataclass
class Shape:
    m: int
    n: int
    k: int
    batch: int
    lda: int
    ldb: int
    ldc: int
    a_dt: int
    b_dt: int
    c_dt: int
    ldd: int
    d_dt: int
    steps: tuple[attributes.Operand | None, ...] = ()
    scale_counts: dict[int, int] = field(default_factory=dict)
    """For each of A, B and D that has scales, by its number, how many."""
    group: int = 1
    """How many rows of B are interleaved."""
    scratchpad_size: int = 0


SHAPE = rt.Fact[Shape]()


def shape_of(brgemm: dnnl.Brgemm) -> Shape:
    return tiles.facts(brgemm, SHAPE)


def check_new(
    m: int,
    n: int,
    k: int,
    batch: int,
    lda: int,
    ldb: int,
    ldc: int,
    a_dt: int,
    b_dt: int,
    c_dt: int,
) -> None:
    tiles.require_positive(m=m, n=n, k=k, batch_size=batch)
    if batch > _MAX_BATCH:
        raise ValueError(f"batch_size must be at most {_MAX_BATCH}, not {batch}")
    tiles.require_ld("lda", lda, "k", k, m, tiles.element(a_dt, "a_dt").size)
    tiles.require_ld("ldb", ldb, "n", n, k + 3, tiles.element(b_dt, "b_dt").size)
    tiles.require_ld("ldc", ldc, "n", n, m, 4)
    sums = dnnl.DataType.S32 if tiles.is_integer(a_dt) else dnnl.DataType.F32
    if c_dt != sums:
        raise ValueError(f"c_dt must be {sums.name}, which C holds whatever it says; d_dt converts")


def note_new(brgemm: dnnl.Brgemm, *described: Any) -> None:
    m, n, k, batch, lda, ldb, ldc, a_dt, b_dt, c_dt = described
    SHAPE.set(brgemm, Shape(m, n, k, batch, lda, ldb, ldc, a_dt, b_dt, c_dt, ldc, c_dt))


def post_ops(given: Any) -> rt.Span:
    """The span holds a copy of the steps. Without post-ops oneDNN still needs an empty list."""
    given = dnnl.PostOps() if given is None else given
    resource = rt.use(given, dnnl.PostOps, "post_ops")
    return rt.Span(
        resource.pointer, 0, (resource, tuple(tiles.facts(given, attributes.CHAIN).steps))
    )


def _steps(chain: rt.Span) -> tuple[attributes.Operand | None, ...]:
    assert isinstance(chain.owner, tuple)
    return tuple(chain.owner[1])


def check_post_ops(brgemm: dnnl.Brgemm, ldd: int, d_dt: int, chain: rt.Span) -> None:
    shape = shape_of(brgemm)
    tiles.require_ld("ldd", ldd, "n", shape.n, shape.m, tiles.element(d_dt, "d_dt").size)
    avx512 = dnnl.CpuIsa.AVX512_CORE
    is_narrow = tiles.element(d_dt, "d_dt").size < 4
    if is_narrow and shape.n % 8 and dnnl.get_effective_cpu_isa() & avx512 != avx512:
        raise NotAvailableError(
            "Without AVX-512, oneDNN writes past a narrow D unless n is a multiple of 8"
        )
    for operand in filter(None, _steps(chain)):
        if operand.dims == (1, 1):
            continue
        allowed = (1, shape.n), (shape.m, shape.n)
        if operand.dims not in allowed or not operand.is_dense:
            raise ValueError(
                f"A binary operand must be dense, and (1, 1), {allowed[0]} or {allowed[1]}; "
                f"oneDNN misreads {operand.dims}"
            )
        if ldd != shape.ldc or (operand.dims[0] > 1 and ldd != shape.n):
            needed = "ldc == ldd" + " == n" * (operand.dims[0] > 1)
            raise ValueError(f"A binary operand of {operand.dims} needs {needed}")


def note_post_ops(brgemm: dnnl.Brgemm, ldd: int, d_dt: int, chain: rt.Span) -> None:
    shape = shape_of(brgemm)
    shape.ldd, shape.d_dt, shape.steps = ldd, d_dt, _steps(chain)


def check_mask(mask: int, other: int = 0) -> None:
    if mask not in (0, other):
        per_column = f", or {other} for one for each column" * bool(other)
        raise ValueError(f"The mask must be 0 for one scale{per_column}, not {mask}")


def note_scales(brgemm: dnnl.Brgemm, which: int, mask: int) -> None:
    shape = shape_of(brgemm)
    shape.scale_counts[which] = shape.n if mask == _SCALES_PER_COLUMN else 1


def require_right(brgemm: dnnl.Brgemm) -> None:
    shape = shape_of(brgemm)
    self_test.require_right(shape.a_dt, shape.b_dt, shape.c_dt)


def note_layout(brgemm: dnnl.Brgemm) -> None:
    shape = shape_of(brgemm)
    shape.scratchpad_size = brgemm.get_scratchpad_size()
    if brgemm.get_b_pack_type() == dnnl.PackType.PACK32:
        shape.group = 4 // tiles.element(shape.b_dt, "b_dt").size


def a_type(brgemm: dnnl.Brgemm) -> int:
    return shape_of(brgemm).a_dt


def b_type(brgemm: dnnl.Brgemm) -> int:
    return shape_of(brgemm).b_dt
