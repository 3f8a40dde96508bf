"""How a product is cut into blocks, and among threads, on the CPU at hand."""

from __future__ import annotations

import functools
from typing import Any, NamedTuple

import numpy as np

from kernelbind import dnnl
from kernelbind.compute import ukernels
from kernelbind.errors import NotAvailableError


class Blocking(NamedTuple):
    """A block of ``rows`` x ``depth`` of x meets a tile of ``depth`` x ``columns`` of weights."""

    rows: int
    depth: int
    columns: int


class Route(NamedTuple):
    """How oneDNN multiplies by weights of one dtype on this CPU."""

    group: int
    blocking: Blocking
    is_amx: bool


# By the size of an item. The figures come from tests/benchmarks/blocking.py.
VECTOR_BLOCKING = {
    4: Blocking(128, 1024, 64),
    2: Blocking(256, 2048, 64),
    1: Blocking(128, 4096, 64),
}
AMX_BLOCKING = {2: Blocking(128, 2048, 32), 1: Blocking(128, 4096, 32)}
# A block of x up to this size stays in the second-level cache, with all its chunks.
KEPT_BYTES = 1 << 20
# With few rows, weights that are packed on the way are best read in strips of this many rows.
FEW_ROWS, VECTOR_STRIP, AMX_STRIP = 32, 64, 256
# NumPy is quicker for so few rows of float32, unless the weights are too small to need packing.
NUMPY_ROWS, UNPACKED_BYTES = 1, 64 << 10
# With many threads ours are quicker even then, up to so many bytes for each. They read in place.
MANY_THREADS, IN_PLACE_BYTES, IN_PLACE_STRIP = 8, 8 << 20, 256
# What one core gets through in a microsecond, and the least work that is worth a thread.
_BYTES_READ, _VECTOR_BYTES_MULTIPLIED, _AMX_BYTES_MULTIPLIED = 20_000, 300_000, 1_000_000
LEAST_MICROSECONDS = 5
_UNITS_EACH, _PIECES_EACH = 8, 4


@functools.cache
def route(x: np.dtype[Any], w: np.dtype[Any]) -> Route | None:
    """Returns ``None`` without oneDNN, and for types that it lacks on this CPU."""
    try:
        trial = ukernels.kernel(x, w, (1, 16, 64), (64, 16, 16), False, None)
    except NotAvailableError:
        return None
    amx = dnnl.CpuIsa.AVX512_CORE_AMX
    is_amx = dnnl.get_effective_cpu_isa() & amx == amx and w.itemsize in AMX_BLOCKING
    blocking = (AMX_BLOCKING if is_amx else VECTOR_BLOCKING)[w.itemsize]
    return Route(ukernels.group(trial, w), blocking, is_amx)


def tile_for(usual: Blocking, k: int, n: int, item_size: int) -> tuple[int, int]:
    """Returns its depth and columns. K is spread evenly, so that little of the last is padding."""
    chunks = -(-k // usual.depth)
    depth = ukernels.round_up(-(-k // chunks), ukernels.TILE_ROW // item_size)
    return depth, min(usual.columns, ukernels.round_up(n, 16))


def useful_threads(found: Route, m: int, k: int, n: int, item_size: int) -> int:
    multiplied = _AMX_BYTES_MULTIPLIED if found.is_amx else _VECTOR_BYTES_MULTIPLIED
    microseconds = k * n * item_size * (m / multiplied + 1 / _BYTES_READ) + 4 * m * n / _BYTES_READ
    return max(int(microseconds / LEAST_MICROSECONDS), 1)


def rows_for(found: Route, m: int, n: int, panels: int, workers: int) -> int:
    """Blocks get smaller where there would be too few to share out evenly."""
    rows = found.blocking.rows
    while rows > 32 and workers > 1 and -(-m // rows) * panels < _UNITS_EACH * workers:
        rows //= 2
    # oneDNN addresses a block of the result with 32 bits.
    return max(min(rows, m, (2**29 - 1) // n), 1)


def piece_for(units: int, workers: int, is_fine: bool) -> int:
    """Unless ``is_fine``, each piece has x read anew, or cuts the weights' rows shorter."""
    if workers == 1:
        return units
    return 1 if is_fine else -(-units // (workers * _PIECES_EACH))
