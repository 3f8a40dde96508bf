"""Puts together the kernels, the blocking and the threads for a product of one shape."""

from __future__ import annotations

import functools
import itertools
from typing import Any, NamedTuple

import numpy as np

from kernelbind import dnnl
from kernelbind import runtime as rt
from kernelbind.compute import arrays
from kernelbind.compute.matmul import openmp, post_ops, strategies, tile_loop, tiling, ukernels
from kernelbind.compute.matmul.strategies import F32, U8
from kernelbind.compute.matmul.tile_loop import item_type
from kernelbind.compute.matmul.ukernels import Fusion
from kernelbind.compute.matmul.weights import Layout
from kernelbind.errors import NotAvailableError


class MatmulConfig(NamedTuple):
    run: tile_loop.Run
    kernel: rt.Handle
    """Any one kernel. Checking this handle detects a fork on behalf of them all."""
    keep_alive: object
    uses_sums: bool
    """Whether sums are written before the result is."""
    is_small: bool
    """Whether the product is only worth one thread, however many are available."""
    shifts_x: bool
    """Whether 128 is added to each item of x, so that a run needs each column's compensation."""
    to_confirm: Fusion | None
    """The fusion, if :func:`post_ops.is_confirmed` must pass each result."""

    def allocate_sums(self, x: arrays.Array, out: arrays.Array) -> arrays.Array | None:
        """Returns ``None`` if the 32-bit sums fit in the result itself, or are never stored."""
        is_separate = self.uses_sums and out.itemsize != 4
        return np.empty(out.shape, ukernels.sum_type(x.dtype)) if is_separate else None


@functools.lru_cache(512)
def problem_for(x_type: np.dtype[Any], m: int, x_stride: int, layout: Layout) -> tiling.Problem:
    strategy, size = strategies.strategy_for(x_type, layout.dtype, layout.group, m), x_type.itemsize
    if layout.is_in_place:
        strategy = strategies.for_matrix_in_place()
    is_readable = strategy.a == x_type and not (layout.k % strategy.depth_step or x_stride % size)
    return tiling.Problem(
        strategy,
        *(m, layout.k, layout.n, layout.columns, layout.dtype.itemsize),
        x_stride=x_stride if is_readable and x_stride >= layout.k * size else None,
        packs=layout.needs_packing,
        most_depth=layout.most_depth,
    )


@functools.lru_cache(512)
def config_for(
    x_type: np.dtype[Any],
    m: int,
    x_stride: int,
    layout: Layout,
    fusion: Fusion | None,
    threads: openmp.ThreadCounts,
) -> MatmulConfig | None:
    """Returns ``None`` if oneDNN can't apply ``fusion`` on this CPU."""
    problem = problem_for(x_type, m, x_stride, layout)
    blocking = tiling.blocking_for(problem, threads.workers)
    choices = [fusion]
    if fusion and fusion.dtype.itemsize == 2 and strategies.converts_in_loop():
        # If oneDNN can't write floats of 16 bits, it writes float32 and the loop rounds that.
        choices.append(fusion._replace(dtype=F32))
    for fused in choices:
        try:
            return _config(x_type, x_stride, layout, problem, blocking, fusion, fused, threads)
        except NotAvailableError:
            if fusion is None:
                raise
    return None


def _config(
    x_type: np.dtype[Any],
    x_stride: int,
    layout: Layout,
    problem: tiling.Problem,
    blocking: tiling.Blocking,
    fusion: Fusion | None,
    fused: Fusion | None,
    threads: openmp.ThreadCounts,
) -> MatmulConfig:
    """``fusion`` is what the caller asks for, and ``fused`` the part that oneDNN does."""
    (a, b, _, step, is_own), m, k, n, columns = problem[:5]
    rows, padded_k, sums_type = blocking.rows, ukernels.round_up(k, step), ukernels.sum_type(x_type)
    depth = min(blocking.depth, padded_k)
    chunks = -(-padded_k // depth)
    shifts_x = a == U8 and x_type != U8
    compensates = shifts_x or (layout.dtype == U8 and x_type.kind in "iu")
    # An odd number of cache lines from row to row spreads the block over the cache's sets.
    padded_row = ukernels.round_up(depth * a.itemsize, ukernels.TILE_ROW) | ukernels.TILE_ROW
    block_stride = padded_row if blocking.copies_x else 0
    ldb = layout.row_stride // layout.dtype.itemsize if layout.is_in_place else columns
    lds = (block_stride or x_stride) // a.itemsize, ldb, n
    edges = [
        *itertools.product((rows, m % rows or rows), (min(columns, n), n % columns or columns))
    ]

    # Post-ops that can't go with the last chunk go with a product of zeros, which adds to the sums.
    finishers = []
    if fused and (is_own or chunks > blocking.part_chunks):
        finishers = [
            ukernels.kernel(F32, F32, (*e, 1), (1, columns, n), True, fused) for e in edges
        ]
    roles = {
        (bool(chunk % blocking.part_chunks or (compensates and not chunk)), chunk == chunks - 1)
        for chunk in range(chunks)
    }

    def create(accumulates: bool, is_last: bool, edge: tuple[int, int]) -> dnnl.Brgemm | None:
        if is_own or (accumulates, is_last) not in roles:
            return None
        shape = *edge, padded_k - (chunks - 1) * depth if is_last else depth
        own = fused if is_last and not finishers else None
        return ukernels.kernel(a, b, shape, lds, accumulates, own)

    kernels = [create(*each) for each in itertools.product((False, True), (False, True), edges)]
    made = [*filter(None, kernels), *finishers] or [ukernels.trial_kernel(F32, F32)]
    job = tile_loop.TileJob(
        *(m, n, k, padded_k, rows, depth, columns, layout.group),
        x_type=item_type(x_type),
        a_type=item_type(a),
        weights_type=item_type(layout.dtype),
        b_type=item_type(b),
        d_type=item_type(fused.dtype if fused else sums_type),
        out_type=item_type(fusion.dtype if fusion else sums_type),
        x_stride=x_stride,
        row_stride=layout.row_stride,
        column_stride=layout.column_stride,
        panel_stride=layout.panel_stride,
        block_stride=block_stride,
        packs=layout.needs_packing,
        has_post_ops=fused is not None,
        scratchpad_size=max(kernel.get_scratchpad_size() for kernel in made),
        has_avx512=strategies.has(dnnl.CpuIsa.AVX512_CORE),
        has_own_kernel=is_own,
        part_chunks=blocking.part_chunks,
        keeps_block=blocking.keeps_block,
        grain_size=blocking.grain_size,
        least_theft=blocking.least_theft,
        workers=blocking.workers,
        team_size=threads.team_size,
    )
    return MatmulConfig(
        tile_loop.prepare(job, [*kernels, *finishers]),
        kernel=made[0],
        keep_alive=made,
        uses_sums=compensates or chunks > 1 or bool(finishers) or fused != fusion,
        is_small=problem.is_small,
        shifts_x=shifts_x,
        to_confirm=fusion if post_ops.needs_confirming(fusion) else None,
    )
