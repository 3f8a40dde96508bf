"""Packs the right-hand side of matmul into tiles."""

from __future__ import annotations

import functools
from typing import Any, NamedTuple

import numpy as np

from kernelbind import dnnl
from kernelbind.compute import arrays, ukernels
from kernelbind.errors import NotAvailableError

DTYPES = ("float32", "bfloat16", "int8", "uint8")


class Blocking(NamedTuple):
    """A block of ``rows`` x ``depth`` of x meets a tile of ``depth`` x ``columns`` of weights."""

    rows: int
    depth: int
    columns: int


class Route(NamedTuple):
    """How oneDNN multiplies by weights of one dtype on this CPU."""

    group: int
    blocking: Blocking


# By the size of an item. The figures come from tests/benchmarks/blocking.py.
_VECTOR_BLOCKING = {size: Blocking(128, 4096 // size, 64) for size in (1, 2, 4)}
_AMX_BLOCKING = {2: Blocking(256, 2048, 32), 1: Blocking(256, 4096, 32)}
# Weights up to this size stay in the second-level cache. Then a block that fits the first is best.
_CACHED_BYTES, _CACHED_ROWS = 1 << 20, 32


def create_kernel(
    x: np.dtype[Any], w: np.dtype[Any], shape: Blocking, lda: int, ldb: int, ldc: int, adds: bool
) -> dnnl.Brgemm:
    types = (ukernels.data_type(dtype, "") for dtype in (x, w, ukernels.sum_type(x)))
    kernel = dnnl.Brgemm(shape.rows, shape.columns, shape.depth, 1, lda, ldb, ldc, *types)
    kernel.set_add_c(adds)
    kernel.finalize()
    kernel.generate()
    return kernel


@functools.cache
def route(x: np.dtype[Any], w: np.dtype[Any]) -> Route | None:
    """Returns ``None`` without oneDNN, and for types that it lacks on this CPU."""
    try:
        trial = create_kernel(x, w, Blocking(1, 64, 16), 64, 16, 16, False)
    except NotAvailableError:
        return None
    amx = dnnl.CpuIsa.AVX512_CORE_AMX
    has_amx = dnnl.get_effective_cpu_isa() & amx == amx
    table = _VECTOR_BLOCKING | (_AMX_BLOCKING if has_amx else {})
    return Route(ukernels.group(trial, w), table[w.itemsize])


class Weights:
    """A (K, N) matrix that is ready for :func:`matmul`, from :func:`pack`. It never changes."""

    def __init__(self, matrix: arrays.Array) -> None:
        self._shape: tuple[int, int] = matrix.shape
        self._dtype = dtype = arrays.native(matrix.dtype)
        is_integer = dtype.kind in "iu"
        # Every CPU with 8-bit instructions has unsigned x signed. The other pairs are shifted.
        self._stored = np.dtype(np.int8) if is_integer else dtype
        found = route(np.dtype(np.uint8) if is_integer else dtype, self._stored)
        self._blocking: Blocking | None = None
        if found is None or not matrix.size:
            self._data = matrix.astype(dtype, order="C")
            return
        if dtype == np.uint8:
            matrix = (matrix ^ 0x80).view(np.int8)
        self._column_sums = matrix.sum(0, np.int32) if is_integer else None
        self._blocking = self._fitted(found.blocking)
        self._data = self._tiles(matrix, self._blocking, found.group)

    @property
    def shape(self) -> tuple[int, int]:
        """(K, N)."""
        return self._shape

    @property
    def dtype(self) -> np.dtype[Any]:
        """That of the matrix."""
        return self._dtype

    def __repr__(self) -> str:
        engine = "oneDNN" if self._blocking else "NumPy"
        return f"<Weights {self._dtype}{list(self._shape)} for {engine}>"

    def _fitted(self, usual: Blocking) -> Blocking:
        """Spreads K evenly over its chunks, so that little of the last one is padding."""
        k, n = self._shape
        chunks = -(-k // usual.depth)
        depth = ukernels.round_up(-(-k // chunks), ukernels.TILE_ROW // self._dtype.itemsize)
        is_cached = (
            usual in _AMX_BLOCKING.values() and k * n * self._dtype.itemsize <= _CACHED_BYTES
        )
        # oneDNN addresses a block of the result with 32 bits.
        rows = max(min(_CACHED_ROWS if is_cached else usual.rows, (2**29 - 1) // n), 1)
        return Blocking(rows, depth, min(usual.columns, ukernels.round_up(n, 16)))

    def _tiles(self, matrix: arrays.Array, blocking: Blocking, group: int) -> arrays.Array:
        """They lie in the order in which they are read: by chunk of K, then by panel of N."""
        (k, n), depth, columns = self._shape, blocking.depth, blocking.columns
        whole, panels = n // columns, -(-n // columns)
        shape = -(-k // depth), panels, depth // group, columns, group
        tiles = arrays.aligned_zeros(shape, self._stored)
        for index, target in enumerate(tiles):
            rows = matrix[index * depth : (index + 1) * depth]
            split = rows[:, : whole * columns].reshape(len(rows), whole, columns)
            ukernels.interleave(split.swapaxes(0, 1), target[:whole])
            if whole < panels:
                ukernels.interleave(rows[:, whole * columns :], target[whole])
        return tiles


def matrix_of(value: Any, name: str) -> arrays.Array:
    array = arrays.view(value, name)
    if array.dtype.type.__name__ not in DTYPES:
        raise TypeError(f"{name} must hold one of {', '.join(DTYPES)}, not {array.dtype}")
    if array.ndim != 2:
        raise ValueError(f"{name} must be a matrix, and its shape is {array.shape}")
    return array


def pack(w: Any) -> Weights:
    """Copies a (K, N) matrix of float32, bfloat16, int8 or uint8 into the fastest layout."""
    return Weights(matrix_of(w, "w"))
