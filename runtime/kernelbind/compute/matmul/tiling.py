"""Chooses the tile sizes and the number of threads for a product on this CPU."""

from __future__ import annotations

import functools
from typing import Any, NamedTuple

import numpy as np

from kernelbind import dnnl
from kernelbind.compute.matmul import ukernels
from kernelbind.errors import NotAvailableError


class TileSizes(NamedTuple):
    """One ukernel call multiplies (rows, depth) of x by (depth, columns) of the weights."""

    rows: int
    depth: int
    columns: int


class Strategy(NamedTuple):
    """How oneDNN multiplies by weights of one dtype on this CPU."""

    vnni_factor: int
    tile: TileSizes
    is_amx: bool


# The key is the item size in bytes. The figures come from tests/benchmarks/blocking.py.
VECTOR_TILES = {
    4: TileSizes(128, 1024, 64),
    2: TileSizes(256, 2048, 64),
    1: TileSizes(128, 4096, 64),
}
AMX_TILES = {2: TileSizes(128, 2048, 32), 1: TileSizes(128, 4096, 32)}
# A block of x up to this size stays in the second-level cache, with all its chunks.
KEPT_BYTES = 1 << 20
# If x has few rows, weights that are packed on the fly are best read in strips of this depth.
FEW_ROWS, VECTOR_STRIP, AMX_STRIP = 32, 64, 256
# NumPy is faster for a single row of float32, unless the weights are too small to need packing.
NUMPY_ROWS, UNPACKED_BYTES = 1, 64 << 10
# Many threads that read the weights in place beat NumPy, up to this many bytes per thread.
MANY_THREADS, IN_PLACE_BYTES, IN_PLACE_STRIP = 8, 8 << 20, 256
# These are one core's throughput per microsecond, and the least work that is worth a thread.
_BYTES_READ, _VECTOR_BYTES_MULTIPLIED, _AMX_BYTES_MULTIPLIED = 20_000, 300_000, 1_000_000
MIN_MICROSECONDS = 5
_ITEMS_PER_WORKER, _GRAINS_PER_WORKER = 8, 4
# A result with more items than this is worth aligning to a cache line.
SMALL_RESULT = 1 << 14


@functools.cache
def find_strategy(x: np.dtype[Any], w: np.dtype[Any]) -> Strategy | None:
    """Returns ``None`` without oneDNN, and for types that oneDNN lacks on this CPU."""
    try:
        trial = ukernels.kernel(x, w, (1, 16, 64), (64, 16, 16), False, None)
    except NotAvailableError:
        return None
    amx = dnnl.CpuIsa.AVX512_CORE_AMX
    is_amx = dnnl.get_effective_cpu_isa() & amx == amx and w.itemsize in AMX_TILES
    tile = (AMX_TILES if is_amx else VECTOR_TILES)[w.itemsize]
    return Strategy(ukernels.vnni_factor(trial, w), tile, is_amx)


def strategy_for(w: np.dtype[Any]) -> Strategy | None:
    """Every CPU with 8-bit instructions has uint8 x int8. Other integers are shifted to those."""
    return find_strategy(*((np.dtype("u1"), np.dtype("i1")) if w.kind in "iu" else (w, w)))


def tile_shape(usual: TileSizes, k: int, n: int, item_size: int) -> tuple[int, int]:
    """Returns a tile's depth and columns. K is split evenly, which keeps the padding small."""
    chunks = -(-k // usual.depth)
    depth = ukernels.round_up(-(-k // chunks), ukernels.TILE_ROW // item_size)
    return depth, min(usual.columns, ukernels.round_up(n, 16))


def useful_threads(strategy: Strategy, m: int, k: int, n: int, item_size: int) -> int:
    multiplied = _AMX_BYTES_MULTIPLIED if strategy.is_amx else _VECTOR_BYTES_MULTIPLIED
    microseconds = k * n * item_size * (m / multiplied + 1 / _BYTES_READ) + 4 * m * n / _BYTES_READ
    return max(int(microseconds / MIN_MICROSECONDS), 1)


def block_rows(strategy: Strategy, m: int, n: int, panels: int, workers: int) -> int:
    """Blocks of x get smaller if there would be too few to divide evenly among the workers."""
    rows = strategy.tile.rows
    while rows > 32 and workers > 1 and -(-m // rows) * panels < _ITEMS_PER_WORKER * workers:
        rows //= 2
    # oneDNN addresses a block of the result with 32 bits.
    return max(min(rows, m, (2**29 - 1) // n), 1)


def grain_size(items: int, workers: int, is_fine: bool) -> int:
    """Returns how many work items a thread claims at a time.

    Unless ``is_fine``, each claim copies x again or reads the weights in shorter runs.
    """
    if workers == 1:
        return items
    return 1 if is_fine else -(-items // (workers * _GRAINS_PER_WORKER))
