"""Chooses the kernels, tiles and threads for a product of one shape."""

from __future__ import annotations

import functools
import itertools
from typing import Any, NamedTuple

import numpy as np

from kernelbind import runtime as rt
from kernelbind.compute import arrays
from kernelbind.compute.matmul import openmp, post_ops, tile_loop, tiling, ukernels, weights
from kernelbind.compute.matmul.ukernels import Fusion
from kernelbind.errors import NotAvailableError

_U8 = np.dtype(np.uint8)
# Rows that lie a multiple of this apart evict each other from the cache.
_ALIASING = 1024


class MatmulConfig(NamedTuple):
    run: tile_loop.Run
    kernel: rt.Handle
    """Any one of the kernels. Checking this handle detects a fork on behalf of them all."""
    keep_alive: object
    uses_sums: bool
    """Whether sums are written before the result is."""
    is_small: bool
    """Whether the product is only worth one thread, however many are available."""
    to_confirm: Fusion | None
    """The fusion, if :func:`post_ops.is_confirmed` must pass each result."""

    def allocate_sums(self, x: arrays.Array, out: arrays.Array) -> arrays.Array | None:
        """Returns ``None`` if the 32-bit sums fit in the result itself, or are never stored."""
        is_separate = self.uses_sums and out.itemsize != 4
        return np.empty(out.shape, ukernels.sum_type(x.dtype)) if is_separate else None


@functools.lru_cache(512)
def config_for(
    x_type: np.dtype[Any],
    m: int,
    x_stride: int,
    layout: weights.Layout,
    fusion: Fusion | None,
    shifts_x: bool,
    compensates: bool,
    threads: openmp.ThreadCounts,
) -> MatmulConfig | None:
    """Returns ``None`` if oneDNN can't apply ``fusion`` on this CPU."""
    _, k, n, depth, columns, *_ = layout
    size, strategy = x_type.itemsize, tiling.strategy_for(layout.dtype)
    assert strategy is not None
    chunks, panels = -(-k // depth), -(-n // columns)
    useful = tiling.useful_threads(strategy, m, k, n, size)
    workers = min(threads.workers, useful)
    # A tile that is packed on the fly is packed again for each block of rows.
    rows = m if layout.packing else tiling.block_rows(strategy, m, n, panels, workers)
    is_spread = m <= 4 or (x_stride % _ALIASING and not (strategy.is_amx and panels > 4 * workers))
    is_direct = (
        is_spread and not shifts_x and k == depth * chunks and k * size <= x_stride < 2**31 // rows
    )
    # An odd number of cache lines from row to row spreads the block over the cache's sets.
    stride = x_stride if is_direct and not x_stride % size else depth * size | ukernels.TILE_ROW
    lds = stride // size, columns if layout.packing else layout.ld, n

    def create(accumulates: bool, is_last: bool, rows: int, columns: int) -> Any:
        is_needed = (
            (compensates or chunks > 1)
            if accumulates
            else not compensates and is_last == (chunks == 1)
        )
        if not is_needed or not (is_last or chunks > 1):
            return None
        shape, fused = (rows, columns, depth), fusion if is_last else None
        return ukernels.kernel(
            _U8 if shifts_x else x_type, layout.dtype, shape, lds, accumulates, fused
        )

    heights, widths = (rows, m % rows or rows), (min(columns, n), n % columns or columns)
    variants = itertools.product((False, True), (False, True), heights, widths)
    try:
        kernels = [create(*variant) for variant in variants]
    except NotAvailableError:
        if fusion is None:
            raise
        return None
    transforms = weights.transforms(layout) if layout.packing else []
    items, keeps_block = -(-m // rows) * panels, rows * k * size <= tiling.KEPT_BYTES
    job = tile_loop.TileJob(
        *(m, n, k, size, fusion.dtype.itemsize if fusion else 4, rows, depth, columns),
        x_stride=x_stride,
        block_stride=0 if is_direct and stride == x_stride else stride,
        chunk_stride=layout.chunk_stride,
        panel_stride=layout.panel_stride,
        shifts_x=shifts_x,
        has_post_ops=fusion is not None,
        scratchpad_size=max(kernel.get_scratchpad_size() for kernel in kernels if kernel),
        keeps_block=keeps_block,
        grain_size=tiling.grain_size(items, workers, keeps_block and not layout.packing),
        workers=min(workers, items),
        team_size=threads.team_size,
    )
    run = tile_loop.prepare(job, kernels, transforms)
    first = next(filter(None, kernels))
    uses_sums = compensates or chunks > 1
    to_confirm = fusion if post_ops.needs_confirming(fusion) else None
    return MatmulConfig(run, first, (kernels, transforms), uses_sums, useful == 1, to_confirm)
