"""Matrix products of any shape."""

from __future__ import annotations

import functools
import itertools
from concurrent.futures import ThreadPoolExecutor, wait
from typing import Any, NamedTuple

import numpy as np

from kernelbind import dnnl
from kernelbind import runtime as rt
from kernelbind.compute import arrays, tile_loop, ukernels
from kernelbind.compute.weights import Blocking, Weights, create_kernel, matrix_of, route

# Up to this many products of bytes add up to less than 2**24, so float32 holds their sum exactly.
_EXACT_DEPTH = 256
_SHARES_PER_THREAD = 4
_workers = ThreadPoolExecutor(thread_name_prefix="kernelbind-matmul")


def matmul(x: Any, weights: Weights | Any, *, out: Any = None, threads: int = 1) -> arrays.Array:
    """Returns ``x @ weights`` for any (M, K) and (K, N): in float32, or int32 for integers.

    Both hold float32, or bfloat16, or 8-bit integers of either sign. Weights that are not from
    :func:`pack` are packed first. Where oneDNN is missing, or lacks the types on this CPU, NumPy
    computes it. Integer sums wrap at 32 bits, as NumPy's do.
    """
    x = matrix_of(x, "x")
    w = weights if isinstance(weights, Weights) else Weights(matrix_of(weights, "weights"))
    if x.dtype.type is not w.dtype.type and not {x.dtype.kind, w.dtype.kind} <= {"i", "u"}:
        raise TypeError(f"x holds {x.dtype}, which does not go with weights of {w.dtype}")
    if x.shape[1] != w.shape[0]:
        raise ValueError(f"x is {x.shape} and the weights are {w.shape}, so their K differs")
    if rt.int32(threads, "threads") < 1:
        raise ValueError(f"threads must be positive, not {threads}")
    shape, sums = (len(x), w.shape[1]), ukernels.sum_type(w.dtype)
    if out is None:
        result = arrays.aligned_empty(shape, sums)
    else:
        result = arrays.require_result(out, shape, sums)
        x = x.copy() if np.may_share_memory(x, result) else x
    if w._blocking is None:
        _by_numpy(x, w._data, result)
    elif len(x):
        _by_tiles(x, w, w._blocking, result, threads)
    return out if isinstance(out, np.ndarray) else result


def _by_numpy(x: arrays.Array, w: arrays.Array, out: arrays.Array) -> None:
    if w.dtype == np.float32:
        np.matmul(x, w, out=out)
        return
    out[...] = 0
    for start in range(0, len(w), _EXACT_DEPTH):
        part = slice(start, start + _EXACT_DEPTH)
        out += (x[:, part].astype(np.float32) @ w[part].astype(np.float32)).astype(out.dtype)


class _Kernels(NamedTuple):
    handles: list[dnnl.Brgemm]
    addresses: list[int]
    scratchpad_size: int


@functools.lru_cache(256)
def _kernels(
    x: np.dtype[Any], w: np.dtype[Any], full: Blocking, last_rows: int, lda: int, n: int
) -> _Kernels:
    @functools.cache
    def create(adds: bool, rows: int, columns: int) -> dnnl.Brgemm:
        return create_kernel(x, w, Blocking(rows, full.depth, columns), lda, full.columns, n, adds)

    widths = min(full.columns, n), n % full.columns or full.columns
    choices = itertools.product((False, True), (full.rows, last_rows), widths)
    handles = list(itertools.starmap(create, choices))
    return _Kernels(handles, list(map(int, handles)), max(h.get_scratchpad_size() for h in handles))


def _by_tiles(
    x: arrays.Array, w: Weights, blocking: Blocking, out: arrays.Array, threads: int
) -> None:
    if x.strides[1] != x.itemsize or not x.dtype.isnative:
        x = arrays.plain(x)
    (m, k), n = x.shape, w.shape[1]
    flip = x.dtype == np.int8 and route(x.dtype, w._stored) is None
    if flip and w._column_sums is not None:
        out[...] = -128 * w._column_sums
    blocking = blocking._replace(rows=min(blocking.rows, m))
    # An odd number of cache lines from row to row spreads the block over the cache's sets.
    lda = (blocking.depth * x.itemsize | ukernels.TILE_ROW) // x.itemsize
    x_type, last_rows = np.dtype(np.uint8) if flip else x.dtype, m % blocking.rows or blocking.rows
    kernels = _kernels(x_type, w._stored, blocking, last_rows, lda, n)
    kernels.handles[0]._use()

    shares = _shares(m, blocking.rows, w._data.shape[1], threads)
    # Each thread takes the next, so one that starts late or runs slowly holds nobody up.
    unclaimed = iter(shares)

    def work() -> None:
        block = arrays.aligned_empty((blocking.rows, lda), x.dtype)
        scratchpad = arrays.aligned_empty((kernels.scratchpad_size + 1,), np.uint8)
        common = (
            *(
                arrays.address(x),
                x.strides[0] % 2**64,
                arrays.address(w._data),
                arrays.address(out),
            ),
            *(arrays.address(block), block.strides[0], arrays.address(scratchpad)),
            *(m, n, k, x.itemsize, blocking.rows, blocking.columns, blocking.depth, len(w._data)),
            *(flip, flip),
        )
        for share in unclaimed:
            tile_loop.run(tile_loop.Job(*common, *share), kernels.addresses, x, block)

    pending = [_workers.submit(work) for _ in range(min(threads, len(shares)) - 1)]
    try:
        work()
    finally:
        if pending:
            wait(pending)
    for future in pending:
        future.result()
    if w.dtype == np.uint8:
        out += 128 * x.sum(1, np.int32, keepdims=True)


def _shares(m: int, rows: int, panels: int, threads: int) -> list[tuple[int, int, int, int]]:
    """Each is a run of blocks of rows. Where those are few, their panels are shared out too."""
    wanted = _SHARES_PER_THREAD * threads if threads > 1 else 1
    runs = _spans(-(-m // rows), wanted)
    spans = _spans(panels, -(-wanted // len(runs)))
    return [(start * rows, min(end * rows, m), *span) for start, end in runs for span in spans]


def _spans(count: int, parts: int) -> list[tuple[int, int]]:
    parts = min(parts, count)
    return list(itertools.pairwise(count * index // parts for index in range(parts + 1)))
