"""The right-hand side of matmul, packed into tiles."""

from __future__ import annotations

import functools
from typing import Any, NamedTuple

import numpy as np

from kernelbind import runtime as rt
from kernelbind.compute import arrays
from kernelbind.compute.matmul import openmp, strategies, tile_loop, ukernels
from kernelbind.compute.matmul.strategies import F32, S8, U8
from kernelbind.runtime.validation import ValidationCache

DTYPES = ("float32", "bfloat16", "float16", "int8", "uint8")
# Threads share the packing of more bytes than this, in tiles of this depth.
_SERIAL_BYTES, _PACKED_DEPTH = 200_000, 512


class Layout(NamedTuple):
    """Where the weights lie in memory. Strides are in bytes."""

    dtype: np.dtype[Any]
    k: int
    n: int
    group: int
    columns: int
    row_stride: int
    column_stride: int
    panel_stride: int
    needs_packing: bool
    is_in_place: bool = False
    """Whether it is a plain matrix of float32, whose rows the kernel reads as they are."""
    most_depth: int = 2**31
    """A limit on the depth of a tile, for a matrix that is best read in strips."""


def unpacked_layout(
    storage: strategies.Storage, shape: tuple[int, ...], strides: tuple[int, ...]
) -> Layout:
    (k, n), (down, across) = shape, strides
    columns = min(storage.columns, ukernels.round_up(n, 32))
    return Layout(storage.dtype, k, n, storage.group, columns, down, across, columns * across, True)


@functools.lru_cache(256)
def _packer(source: Layout, padded_k: int, threads: openmp.ThreadCounts) -> tile_loop.Run:
    kind = tile_loop.item_type(source.dtype)
    job = tile_loop.TileJob(
        *(0, source.n, source.k, padded_k, 1, _PACKED_DEPTH, source.columns, source.group),
        *(kind, kind, kind, kind, kind, kind),
        *(0, source.row_stride, source.column_stride, source.panel_stride),
        workers=threads.workers,
        team_size=threads.team_size,
    )
    return tile_loop.prepare(job, [])


class Weights:
    """A (K, N) matrix that is ready for :func:`matmul`, from :func:`pack`. It never changes."""

    def __init__(self, matrix: arrays.Array, threads: int | None = None) -> None:
        self._shape: tuple[int, int] = matrix.shape
        self._dtype = dtype = arrays.native(matrix.dtype)
        self._layout: Layout | None = None
        self._column_compensation: arrays.Array | None = None
        self._calls: ValidationCache[object, Any] = ValidationCache()
        if (storage := strategies.storage_for(dtype)) is None or not matrix.size:
            self._data = matrix.astype(F32 if dtype == np.float16 else dtype, order="C")
            return
        matrix, size = matrix.astype(storage.dtype, copy=False), storage.dtype.itemsize
        source = unpacked_layout(storage, matrix.shape, matrix.strides)
        # Each panel lies in one piece, so that each product can cut K into chunks of its own.
        padded_k = ukernels.round_up(source.k, ukernels.TILE_ROW // size)
        panels, group = -(-source.n // source.columns), source.group
        shape = panels, padded_k // group, source.columns, group
        allocate = arrays.aligned_empty if tile_loop.is_native() else arrays.aligned_zeros
        self._data = allocate(shape, S8 if dtype == U8 else storage.dtype)
        self._layout = source._replace(
            row_stride=source.columns * size,
            column_stride=group * size,
            panel_stride=self._data[0].nbytes,
            needs_packing=False,
        )
        if not tile_loop.is_native():
            _interleave((matrix ^ 0x80).view(S8) if dtype == U8 else matrix, self._data)
            return
        # Checking a handle raises in a forked child, where OpenMP would hang.
        rt.resource(kernel := ukernels.trial_kernel(F32, F32))
        team = openmp.thread_counts(threads) if matrix.nbytes > _SERIAL_BYTES else openmp.SERIAL
        rt.check(kernel, _packer(source, padded_k, team)(None, matrix, self._data), "pack")

    @property
    def shape(self) -> tuple[int, int]:
        """(K, N)."""
        return self._shape

    @property
    def dtype(self) -> np.dtype[Any]:
        """The dtype of the matrix that was packed."""
        return self._dtype

    def __repr__(self) -> str:
        engine = "oneDNN" if self._layout else "NumPy"
        if self._layout and self._dtype.kind in "iu" and not strategies.vnni_factor(U8, S8):
            engine = "AVX2"
        return f"<Weights {self._dtype}{list(self._shape)} for {engine}>"

    def __reduce__(self) -> tuple[Any, ...]:
        """The process that loads them may have another CPU, and so another layout."""
        return Weights, (self._unpacked().astype(self._dtype, copy=False),)

    def _unpacked(self) -> arrays.Array:
        if self._layout is None:
            return self._data
        _, groups, _, group = self._data.shape
        padded = self._data.transpose(1, 3, 0, 2).reshape(groups * group, -1)
        matrix = padded[: self._shape[0], : self._shape[1]]
        return matrix.view(U8) ^ 0x80 if self._dtype == U8 else matrix

    @functools.cached_property
    def _widened(self) -> Weights:
        """These weights in float32, for an x of another type, where the loop can't convert."""
        return Weights(self._unpacked().astype(F32))


def _interleave(matrix: arrays.Array, panels: arrays.Array) -> None:
    columns = panels.shape[2]
    whole = matrix.shape[1] // columns
    split = matrix[:, : whole * columns].reshape(len(matrix), whole, columns)
    ukernels.interleave(split.swapaxes(0, 1), panels[:whole])
    if whole < len(panels):
        ukernels.interleave(matrix[:, whole * columns :], panels[whole])


def operand(value: Any, name: str) -> arrays.Array:
    array = arrays.view(value, name, detaches=True)
    if array.dtype.type.__name__ not in DTYPES:
        raise TypeError(f"{name} must hold one of {', '.join(DTYPES)}, not {array.dtype}")
    return array


def matrix_of(value: Any, name: str, transposed: bool) -> arrays.Array:
    array = operand(value, name)
    if array.ndim != 2:
        raise ValueError(f"{name} must be a matrix, and its shape is {array.shape}")
    return array.T if rt.boolean(transposed, "transposed") else array


def pack(w: Any, *, transposed: bool = False) -> Weights:
    """Copies a (K, N) matrix into the fastest layout, using all cores.

    It holds float32, bfloat16, float16, int8 or uint8. With ``transposed`` it is given as (N, K),
    as PyTorch's ``Linear`` stores it.
    """
    return Weights(matrix_of(w, "w", transposed))
