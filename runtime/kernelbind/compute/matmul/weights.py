"""The right-hand side of matmul, packed into tiles."""

from __future__ import annotations

import functools
import itertools
from typing import Any, NamedTuple

import numpy as np

from kernelbind import dnnl
from kernelbind import runtime as rt
from kernelbind.compute import arrays
from kernelbind.compute.matmul import openmp, tile_loop, tiling, ukernels
from kernelbind.runtime.validation import ValidationCache

DTYPES = ("float32", "bfloat16", "float16", "int8", "uint8")
_F32, _S8, _U8 = map(np.dtype, ("float32", "int8", "uint8"))
# oneDNN addresses a tile with 32 bits.
_MAX_STRIDE = 2**31 // 4096 - 1


class Layout(NamedTuple):
    """The position of each tile of the weights in memory. Strides are in bytes."""

    dtype: np.dtype[Any]
    k: int
    n: int
    depth: int
    columns: int
    chunk_stride: int
    panel_stride: int
    ld: int
    """A tile's leading dimension: the items from row to row, or column to column if transposed."""
    packing: dnnl.PackType | None = None
    """The layout of tiles that must still be packed. ``None`` if oneDNN can read them as is."""


def unpacked_layout(
    dtype: np.dtype[Any], shape: tuple[int, ...], strides: tuple[int, ...], tile: tuple[int, int]
) -> Layout | None:
    """Returns ``None`` if oneDNN can't pack a matrix with these strides."""
    (k, n), (down, across), size = shape, strides, dtype.itemsize
    is_transposed = across != size or (down == size and k > 1)
    stride, inner, length = (across, down, k) if is_transposed else (down, across, n)
    if inner != size or stride % size or not length * size <= stride <= _MAX_STRIDE:
        return None
    packing = dnnl.PackType.TRANS if is_transposed else dnnl.PackType.NO_TRANS
    return Layout(dtype, k, n, *tile, tile[0] * down, tile[1] * across, stride // size, packing)


def transforms(layout: Layout) -> list[dnnl.Transform]:
    """Returns the transforms that pack a tile, as a flattened [is K tail][is N tail]."""
    ends = (layout.k, layout.depth), (layout.n, layout.columns)
    shapes = itertools.product(*((min(whole, each), whole % each or each) for whole, each in ends))
    return [
        _transform(*shape, layout.packing, layout.ld, layout.columns, layout.dtype)
        for shape in shapes
    ]


@functools.lru_cache(256)
def _transform(
    k: int, n: int, packing: int, ld: int, columns: int, dtype: np.dtype[Any]
) -> dnnl.Transform:
    kind = ukernels.data_type(dtype, "")
    transform = dnnl.Transform(k, n, packing, ld, columns, kind, kind)
    transform.generate()
    return transform


@functools.lru_cache(256)
def _packer(
    source: Layout, threads: openmp.ThreadCounts
) -> tuple[tile_loop.Run, list[dnnl.Transform]]:
    job = tile_loop.TileJob(*[0] * len(tile_loop.TileJob._fields))._replace(
        n=source.n,
        k=source.k,
        item_size=source.dtype.itemsize,
        depth=source.depth,
        columns=source.columns,
        chunk_stride=source.chunk_stride,
        panel_stride=source.panel_stride,
        grain_size=1,
        workers=threads.workers,
        team_size=threads.team_size,
    )
    held = transforms(source)
    return tile_loop.prepare(job, [None] * 16, held), held


class Weights:
    """A (K, N) matrix that is ready for :func:`matmul`, from :func:`pack`. It never changes."""

    def __init__(self, matrix: arrays.Array, threads: int | None = None) -> None:
        self._shape: tuple[int, int] = matrix.shape
        self._dtype = dtype = arrays.native(matrix.dtype)
        stored = _S8 if dtype.kind in "iu" else _F32 if dtype == np.float16 else dtype
        self._layout: Layout | None = None
        self._column_compensation: arrays.Array | None = None
        self._calls: ValidationCache[object, Any] = ValidationCache()
        if (strategy := tiling.strategy_for(stored)) is None or not matrix.size:
            self._data = matrix.astype(_F32 if stored == _F32 else dtype, order="C")
            return
        matrix = (matrix ^ 0x80).view(_S8) if dtype == _U8 else matrix.astype(stored, copy=False)
        (k, n), size = self._shape, stored.itemsize
        depth, columns = tile = tiling.tile_shape(strategy.tile, k, n, size)
        # Tiles are stored in the order in which they are read: by chunk of K, then by panel of N.
        shape = (
            -(-k // depth),
            -(-n // columns),
            depth // strategy.vnni_factor,
            columns,
            strategy.vnni_factor,
        )
        source = tile_loop.is_native() and unpacked_layout(stored, (k, n), matrix.strides, tile)
        self._data = (arrays.aligned_empty if source else arrays.aligned_zeros)(shape, stored)
        strides = self._data.strides
        self._layout = Layout(stored, k, n, *tile, strides[0], strides[1], columns)
        if not source:
            _interleave(matrix, self._data)
            return
        is_large = tiling.useful_threads(strategy, 0, k, n, size) > 1
        run, held = _packer(source, openmp.thread_counts(threads) if is_large else openmp.SERIAL)
        # Checking the handle raises in a forked child, where OpenMP would hang.
        rt.resource(held[0])
        rt.check(held[0], run(None, matrix, self._data), "dnnl_transform_execute")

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
        return f"<Weights {self._dtype}{list(self._shape)} for {engine}>"

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_calls": ValidationCache()}

    @functools.cached_property
    def _widened(self) -> Weights:
        """These weights in float32, for an x of another type."""
        if self._layout is None:
            return Weights(self._data.astype(_F32))
        chunks, _, groups, _, factor = self._data.shape
        matrix = self._data.transpose(0, 2, 4, 1, 3).reshape(chunks * groups * factor, -1)
        whole = matrix[: self._shape[0], : self._shape[1]].astype(_F32)
        return Weights(whole + 128 if self._dtype == _U8 else whole)


def _interleave(matrix: arrays.Array, tiles: arrays.Array) -> None:
    depth, columns = tiles.shape[2] * tiles.shape[4], tiles.shape[3]
    whole = matrix.shape[1] // columns
    for index, target in enumerate(tiles):
        rows = matrix[index * depth : (index + 1) * depth]
        split = rows[:, : whole * columns].reshape(len(rows), whole, columns)
        ukernels.interleave(split.swapaxes(0, 1), target[:whole])
        if whole < len(target):
            ukernels.interleave(rows[:, whole * columns :], target[whole])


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
