"""Walks the tiles of one product. Its twin in C is native/tiles.h.

For each block of rows and each chunk of K, that part of x is copied to a padded block, which stays
in the cache while the chunk's tiles of weights stream past it. oneDNN sums into the result itself.
"""

from __future__ import annotations

import array
from typing import Any, NamedTuple

import numpy as np

from kernelbind import dnnl, native
from kernelbind import runtime as rt


class Job(NamedTuple):
    """Addresses and sizes, in the order of the C struct. Steps are in bytes."""

    x: int
    x_step: int
    w: int
    out: int
    block: int
    block_step: int
    scratchpad: int
    m: int
    n: int
    k: int
    item_size: int
    block_rows: int
    panel_columns: int
    chunk: int
    chunks: int
    flip: int
    """Whether to add 128 to each item of x."""
    starts_added: int
    first_row: int
    end_row: int
    first_panel: int
    end_panel: int


def run(job: Job, kernels: list[int], x: Any, block: Any) -> None:
    """``kernels`` is indexed by whether it adds, has the last rows, and has the last columns."""
    lib, api = dnnl.raw.lib, dnnl.Brgemm._api
    if api.is_fast:
        functions = (
            lib.dnnl_brgemm_set_hw_context,
            lib.dnnl_brgemm_execute,
            lib.dnnl_brgemm_release_hw_context,
        )
        words = array.array("Q", [*map(rt.address, functions), *kernels, *job])
        status = native.extension.multiply_tiles(words.tobytes())
    else:
        status = _multiply(job, kernels, x, block)
    api.check(status, "dnnl_brgemm_execute")


def _multiply(job: Job, kernels: list[int], x: Any, block: Any) -> int:
    lib, ffi = dnnl.raw.lib, dnnl.raw.ffi
    offsets, panels = ffi.new("int64_t[2]"), -(-job.n // job.panel_columns)
    tile_size = job.chunk * job.panel_columns * job.item_size
    try:
        for row in range(job.first_row, job.end_row, job.block_rows):
            for chunk in range(job.chunks):
                part = x[row : row + job.block_rows, chunk * job.chunk : (chunk + 1) * job.chunk]
                block[:, part.shape[1] :] = 0
                block[: len(part), : part.shape[1]] = part
                if job.flip:
                    block.view(np.uint8)[...] ^= 0x80
                for panel in range(job.first_panel, job.end_panel):
                    column = panel * job.panel_columns
                    adds, is_short = bool(chunk or job.starts_added), len(part) < job.block_rows
                    index = 4 * adds + 2 * is_short + (job.n - column < job.panel_columns)
                    tile = job.w + (chunk * panels + panel) * tile_size
                    sums = job.out + (row * job.n + column) * 4
                    kernel, a, b, c, scratchpad = (
                        ffi.cast("void *", address)
                        for address in (kernels[index], job.block, tile, sums, job.scratchpad)
                    )
                    status: int = lib.dnnl_brgemm_set_hw_context(kernel)
                    status = status or lib.dnnl_brgemm_execute(kernel, a, b, offsets, c, scratchpad)
                    if status:
                        return status
    finally:
        lib.dnnl_brgemm_release_hw_context()
    return 0
