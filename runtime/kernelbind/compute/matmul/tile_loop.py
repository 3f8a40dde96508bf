"""Loops over the tiles of one product: in native/tiles.c, or here without the extension.

A *tile* of the weights is a *chunk* of K by a *panel* of N. A *block* is some rows of x, a *part*
some chunks of K, and a *strip* one part of one block. A *work item* is one panel for one strip, and
each thread gets a range of items. A strip is copied to a padded buffer, in the kernel's type, and
stays in the cache while the tiles stream past. oneDNN accumulates into the result itself, and
applies the post-ops with the last chunk.

Only C packs or widens tiles on the way, and only C splits K into several parts. Each further part
has its own sums, and the thread that ends the last one adds them up and applies the post-ops.

Cores differ in speed, above all shared ones, so in C a thread that has finished its range steals
items from the others. The result does not depend on which thread computes an item.
"""

from __future__ import annotations

import array
import functools
import itertools
import threading
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from kernelbind import dnnl, native
from kernelbind import runtime as rt
from kernelbind.compute import arrays
from kernelbind.compute.matmul import openmp

_FUNCTIONS = (
    "dnnl_brgemm_set_hw_context",
    "dnnl_brgemm_release_hw_context",
    "dnnl_brgemm_execute",
    "dnnl_brgemm_execute_postops",
    "dnnl_ukernel_attr_params_create",
    "dnnl_ukernel_attr_params_destroy",
    "dnnl_ukernel_attr_params_set_B_scales",
    "dnnl_ukernel_attr_params_set_post_ops_args",
)
ITEM_TYPES = "float32", "int32", "bfloat16", "float16", "int16", "int8", "uint8"
Run = Callable[..., int]
"""Takes x, the weights, the result, each column's compensation, the sums, scales and a bias. All
but the first three may be ``None``. A run returns oneDNN's status."""


class TileJob(NamedTuple):
    """The sizes of a product, in the order of the C struct. Strides are in bytes."""

    m: int
    """Zero means that the job only packs the weights."""
    n: int
    k: int
    padded_k: int
    rows: int
    depth: int
    columns: int
    group: int
    x_type: int
    a_type: int
    """The type in which the kernel reads x. An x of int8 becomes uint8 by adding 128."""
    weights_type: int
    b_type: int
    """The type in which the kernel reads the weights."""
    d_type: int
    """The type that oneDNN writes. If it is not the result's, the loop rounds it to that."""
    out_type: int
    x_stride: int
    row_stride: int
    column_stride: int
    panel_stride: int
    block_stride: int = 0
    """Zero means that x is read in place, and not copied."""
    packs: bool = False
    """Whether each tile is packed as it is needed."""
    has_post_ops: bool = False
    scratchpad_size: int = 0
    has_avx512: bool = False
    has_own_kernel: bool = False
    part_chunks: int = 2**62
    keeps_block: bool = False
    """Whether a thread keeps its copy of a whole strip, for the next panels."""
    grain_size: int = 1
    """How many work items a thread claims at a time. Python's threads claim whole ranges."""
    least_theft: int = 1
    """The fewest items that are worth fetching another strip for."""
    workers: int = 1
    team_size: int = 1


def item_type(dtype: np.dtype[Any]) -> int:
    return ITEM_TYPES.index(dtype.type.__name__)


def is_native() -> bool:
    return native.is_in_use


def prepare(job: TileJob, kernels: list[dnnl.Brgemm | None]) -> Run:
    """``kernels`` is a flattened [accumulates][is last chunk][is M tail][is N tail].

    Four that only apply post-ops may follow, as [is M tail][is N tail]. The caller keeps all alive.
    """
    addresses = [int(handle) if handle else 0 for handle in kernels]
    if not is_native():
        return functools.partial(_multiply, job, addresses)
    functions = [rt.address(getattr(dnnl.raw.lib, name)) for name in _FUNCTIONS]
    addresses += [0] * (20 - len(addresses))
    sizes = (size % 2**64 for size in job)
    words = [*openmp.functions(), *functions, *addresses, dnnl.Status.OUT_OF_MEMORY, *sizes]
    multiply = native.compiled("threads").multiply_tiles
    return functools.partial(multiply, array.array("Q", words).tobytes())


def _multiply(job: TileJob, kernels: list[int], *operands: Any) -> int:
    items = -(-job.m // job.rows) * -(-job.n // job.columns)
    ends = [items * worker // job.workers for worker in range(job.workers + 1)]
    unclaimed = iter(list(itertools.pairwise(ends)))
    outcomes: list[int | BaseException] = []

    @rt.serialised
    def work() -> None:
        try:
            for each in unclaimed:
                outcomes.append(_run_items(job, kernels, range(*each), *operands))
        except BaseException as failure:
            outcomes.append(failure)

    helpers = []
    for _ in range(job.workers - 1):
        try:
            (helper := threading.Thread(target=work)).start()
        except RuntimeError:
            # The interpreter is shutting down, and starts no more threads.
            break
        helpers.append(helper)
    work()
    for helper in helpers:
        helper.join()
    failure = next(filter(None, outcomes), 0)
    if isinstance(failure, BaseException):
        raise failure
    return failure


def _pointer(start: arrays.Array, offset: int = 0) -> Any:
    return dnnl.raw.ffi.cast("void *", arrays.address(start) + offset)


def _run_items(
    job: TileJob,
    kernels: list[int],
    items: range,
    x: Any,
    weights: Any,
    out: Any,
    column_compensation: Any = None,
    sums: Any = None,
    scales: Any = None,
    bias: Any = None,
) -> int:
    x = x.reshape(job.m, job.k)
    lib, ffi, params = dnnl.raw.lib, dnnl.raw.ffi, rt.resource(dnnl.UkernelAttrParams())
    panels, chunks = -(-job.n // job.columns), -(-job.k // job.depth)
    block = arrays.aligned_empty((job.rows, job.block_stride // x.itemsize), x.dtype)
    scratchpad = arrays.aligned_empty((job.scratchpad_size + 1,), np.uint8)
    sums = (out if sums is None else sums).reshape(job.m, job.n)
    offsets, operand = ffi.new("int64_t[2]"), ffi.new("void **")
    shifts_x, shifts_weights = job.a_type != job.x_type, job.weights_type != job.b_type
    compensates = shifts_x or shifts_weights
    try:
        for index, group in itertools.groupby(items, lambda item: item // panels):
            row, own_panels = index * job.rows, [item % panels for item in group]
            rows = x[row : row + job.rows]
            by_row = 128 * rows.sum(1, np.int32, keepdims=True) if shifts_weights else 0
            for chunk in range(chunks):
                part = rows[:, chunk * job.depth : (chunk + 1) * job.depth]
                a = _pointer(_copy_block(part, block, shifts_x) if job.block_stride else part)
                for panel in own_panels:
                    column, is_last = panel * job.columns, chunk == chunks - 1
                    edges = is_last, len(part) < job.rows, job.n - column < job.columns
                    choice = np.ravel_multi_index((bool(chunk or compensates), *edges), (2,) * 4)
                    kernel, start = ffi.cast("void *", kernels[choice]), row * job.n + column
                    if compensates and not chunk:
                        at = np.s_[row : row + job.rows, column : column + job.columns]
                        tile = sums.view(np.int32)[at]
                        tile[...] = 0 if column_compensation is None else column_compensation[at[1]]
                        tile += by_row
                    offset = chunk * job.depth * job.row_stride + panel * job.panel_stride
                    b = _pointer(weights, offset)
                    given = kernel, a, b, offsets, _pointer(sums, 4 * start)
                    status: int = lib.dnnl_brgemm_set_hw_context(kernel)
                    if not (is_last and job.has_post_ops):
                        status = status or lib.dnnl_brgemm_execute(*given, _pointer(scratchpad))
                    else:
                        if scales is not None:
                            lib.dnnl_ukernel_attr_params_set_B_scales(
                                params.pointer, _pointer(scales, 4 * column)
                            )
                        if bias is not None:
                            operand[0] = _pointer(bias, 4 * column)
                            lib.dnnl_ukernel_attr_params_set_post_ops_args(params.pointer, operand)
                        d = _pointer(out, start * out.itemsize)
                        status = status or lib.dnnl_brgemm_execute_postops(
                            *given, d, _pointer(scratchpad), params.pointer
                        )
                    if status:
                        return status
    finally:
        lib.dnnl_brgemm_release_hw_context()
    return 0


def _copy_block(part: arrays.Array, block: arrays.Array, shifts_x: bool) -> arrays.Array:
    block[:, part.shape[1] :] = 0
    block[: len(part), : part.shape[1]] = part
    if shifts_x:
        block.view(np.uint8)[...] ^= 0x80
    return block
