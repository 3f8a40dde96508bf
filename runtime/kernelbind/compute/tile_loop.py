"""Walks the tiles of one product. Its twin in C is native/tiles.h.

Weights lie in *tiles*: a *chunk* of K by a *panel* of N. Each thread takes a run of the panels of
all blocks of rows. For each block and each chunk, that part of x is copied to a padded block, which
stays in the cache while the chunk's tiles stream past it. oneDNN sums into the result itself, and
applies the post-ops with the last chunk.

Cores differ in speed, above all where they are shared. So in C a thread that has ended its run
takes panels from the others. Who works on a panel makes no difference to the result.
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
from kernelbind.compute import arrays, teams

_FUNCTIONS = (
    "dnnl_brgemm_set_hw_context",
    "dnnl_brgemm_release_hw_context",
    "dnnl_brgemm_execute",
    "dnnl_brgemm_execute_postops",
    "dnnl_ukernel_attr_params_create",
    "dnnl_ukernel_attr_params_destroy",
    "dnnl_ukernel_attr_params_set_B_scales",
    "dnnl_ukernel_attr_params_set_post_ops_args",
    "dnnl_transform_execute",
)
Run = Callable[..., int]
"""Takes x, the weights, the result, the sums, scales, a bias, and what each column's and each
row's sums start from. All but the first three may be ``None``. It returns oneDNN's status."""


class Job(NamedTuple):
    """Sizes, in the order of the C struct. Steps are in bytes."""

    m: int
    """If it is zero, the weights are only packed."""
    n: int
    k: int
    item_size: int
    out_item_size: int
    rows: int
    depth: int
    columns: int
    x_step: int
    block_step: int
    """If it is zero, x is read where it lies."""
    chunk_step: int
    panel_step: int
    flip: int
    """Whether to add 128 to each item of x."""
    has_post_ops: int
    scratchpad_size: int
    keeps_block: int
    """Whether a thread keeps its copy of all chunks of a block, for the next panels."""
    piece: int
    """How many panels a thread takes at a time. Python's threads take whole shares."""
    workers: int
    team: int


def is_native() -> bool:
    return rt.api_of(dnnl.Brgemm).is_fast


def prepare(job: Job, kernels: list[dnnl.Brgemm | None], transforms: list[dnnl.Transform]) -> Run:
    """``kernels`` is indexed by whether it adds, and has the last chunk, rows and columns.

    ``transforms`` pack each tile as it is needed, which only C does. The caller holds them all.
    """
    addresses = [int(handle) if handle else 0 for handle in (*kernels, *transforms)]
    if not is_native():
        return functools.partial(_multiply, job, addresses)
    functions = [rt.address(getattr(dnnl.raw.lib, name)) for name in _FUNCTIONS]
    addresses += [0] * (20 - len(addresses))
    words = [*teams.functions(), *functions, *addresses, *(size % 2**64 for size in job)]
    return functools.partial(native.extension.multiply_tiles, array.array("Q", words).tobytes())


def _multiply(job: Job, kernels: list[int], *operands: Any) -> int:
    units = -(-job.m // job.rows) * -(-job.n // job.columns)
    ends = [units * worker // job.workers for worker in range(job.workers + 1)]
    shares, outcomes = itertools.pairwise(ends), list[int | BaseException]()

    def work(unclaimed: Any = iter(list(shares))) -> None:  # noqa: B008
        try:
            outcomes.extend(_share(job, kernels, range(*share), *operands) for share in unclaimed)
        except BaseException as failure:
            outcomes.append(failure)

    helpers = []
    for _ in range(job.workers - 1):
        try:
            (helper := threading.Thread(target=work)).start()
        except RuntimeError:
            # Python is ending, and starts no more threads.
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


def _share(
    job: Job,
    kernels: list[int],
    units: range,
    x: Any,
    weights: Any,
    out: Any,
    sums: Any = None,
    scales: Any = None,
    bias: Any = None,
    column_terms: Any = None,
    row_terms: Any = None,
) -> int:
    x = x.reshape(job.m, job.k)
    lib, ffi, params = dnnl.raw.lib, dnnl.raw.ffi, rt.resource(dnnl.UkernelAttrParams())
    panels, chunks = -(-job.n // job.columns), -(-job.k // job.depth)
    block = arrays.aligned_empty((job.rows, job.block_step // job.item_size), x.dtype)
    scratchpad = arrays.aligned_empty((job.scratchpad_size + 1,), np.uint8)
    sums, offsets, operand = (
        out if sums is None else sums,
        ffi.new("int64_t[2]"),
        ffi.new("void **"),
    )
    has_terms = column_terms is not None or row_terms is not None
    try:
        for index, group in itertools.groupby(units, lambda unit: unit // panels):
            row, own = index * job.rows, [unit % panels for unit in group]
            for chunk in range(chunks):
                part = x[row : row + job.rows, chunk * job.depth : (chunk + 1) * job.depth]
                a = _pointer(_copied(part, block, job.flip) if job.block_step else part)
                for panel in own:
                    column, is_last = panel * job.columns, chunk == chunks - 1
                    edges = is_last, len(part) < job.rows, job.n - column < job.columns
                    choice = np.ravel_multi_index((bool(chunk or has_terms), *edges), (2,) * 4)
                    kernel, item = ffi.cast("void *", kernels[choice]), row * job.n + column
                    if has_terms and not chunk:
                        at = np.s_[row : row + job.rows, column : column + job.columns]
                        tile = sums.view(np.int32)[at]
                        tile[...] = 0 if column_terms is None else column_terms[at[1]]
                        tile += 0 if row_terms is None else row_terms[at[0], None]
                    b = _pointer(weights, chunk * job.chunk_step + panel * job.panel_step)
                    given = kernel, a, b, offsets, _pointer(sums, 4 * item)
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
                        d = _pointer(out, item * job.out_item_size)
                        status = status or lib.dnnl_brgemm_execute_postops(
                            *given, d, _pointer(scratchpad), params.pointer
                        )
                    if status:
                        return status
    finally:
        lib.dnnl_brgemm_release_hw_context()
    return 0


def _copied(part: arrays.Array, block: arrays.Array, flip: int) -> arrays.Array:
    block[:, part.shape[1] :] = 0
    block[: len(part), : part.shape[1]] = part
    if flip:
        block.view(np.uint8)[...] ^= 0x80
    return block
