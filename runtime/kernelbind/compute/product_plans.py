"""All that one native call needs for a product of one shape: its kernels, blocks and threads."""

from __future__ import annotations

import functools
import itertools
from typing import Any, NamedTuple

import numpy as np

from kernelbind import runtime as rt
from kernelbind.compute import arrays, blocking, tile_loop, ukernels, weights
from kernelbind.compute.ukernels import Fusion
from kernelbind.errors import NotAvailableError

_U8 = np.dtype(np.uint8)
# Rows that lie a multiple of this apart evict each other from the cache.
_ALIASING = 1024


class Plan(NamedTuple):
    run: tile_loop.Run
    kernel: rt.Handle
    """One of its kernels, which is as open as all of them."""
    held: object
    uses_sums: bool
    """Whether sums are written before the result is."""
    is_small: bool
    """Whether it takes one thread, however many there are."""

    def room_for_sums(self, x: arrays.Array, out: arrays.Array) -> arrays.Array | None:
        """They go in the result itself, if its items are as large."""
        is_apart = self.uses_sums and out.itemsize != 4
        return np.empty(out.shape, ukernels.sum_type(x.dtype)) if is_apart else None


@functools.lru_cache(512)
def plan_for(
    x_type: np.dtype[Any],
    m: int,
    x_step: int,
    layout: weights.Layout,
    fusion: Fusion | None,
    flip: bool,
    has_terms: bool,
    sizes: tuple[int, int],
) -> Plan | None:
    """Returns ``None`` if oneDNN can't apply ``fusion`` on this CPU."""
    _, k, n, depth, columns, *_ = layout
    size, found = x_type.itemsize, weights.route_for(layout.dtype)
    assert found is not None
    chunks, panels = -(-k // depth), -(-n // columns)
    useful = blocking.useful_threads(found, m, k, n, size)
    workers = min(sizes[0], useful)
    # A tile that is packed on the way is packed again for each block of rows.
    rows = m if layout.packing else blocking.rows_for(found, m, n, panels, workers)
    is_spread = m <= 4 or (x_step % _ALIASING and not (found.is_amx and panels > 4 * workers))
    is_direct = (
        is_spread and not flip and k == depth * chunks and k * size <= x_step < 2**31 // rows
    )
    # An odd number of cache lines from row to row spreads the block over the cache's sets.
    step = x_step if is_direct and not x_step % size else depth * size | ukernels.TILE_ROW
    lds = step // size, columns if layout.packing else layout.ld, n

    def create(adds: bool, is_last: bool, rows: int, columns: int) -> Any:
        is_needed = (
            (has_terms or chunks > 1) if adds else not has_terms and is_last == (chunks == 1)
        )
        if not is_needed or not (is_last or chunks > 1):
            return None
        shape, own = (rows, columns, depth), fusion if is_last else None
        return ukernels.kernel(_U8 if flip else x_type, layout.dtype, shape, lds, adds, own)

    heights, widths = (rows, m % rows or rows), (min(columns, n), n % columns or columns)
    try:
        kernels = [
            *itertools.starmap(
                create, itertools.product((False, True), (False, True), heights, widths)
            )
        ]
    except NotAvailableError:
        if fusion is None:
            raise
        return None
    transforms = weights.transforms(layout) if layout.packing else []
    units, keeps_block = -(-m // rows) * panels, rows * k * size <= blocking.KEPT_BYTES
    job = tile_loop.Job(
        *(m, n, k, size, fusion.dtype.itemsize if fusion else 4, rows, depth, columns),
        x_step=x_step,
        block_step=0 if is_direct and step == x_step else step,
        chunk_step=layout.chunk_step,
        panel_step=layout.panel_step,
        flip=flip,
        has_post_ops=fusion is not None,
        scratchpad_size=max(kernel.get_scratchpad_size() for kernel in kernels if kernel),
        keeps_block=keeps_block,
        piece=blocking.piece_for(units, workers, keeps_block and not layout.packing),
        workers=min(workers, units),
        team=sizes[1],
    )
    run = tile_loop.prepare(job, kernels, transforms)
    first = next(filter(None, kernels))
    return Plan(run, first, (kernels, transforms), has_terms or chunks > 1, useful == 1)
