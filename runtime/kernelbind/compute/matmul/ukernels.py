"""What Brgemm and matmul share: oneDNN's names for dtypes, and its layout of B."""

from __future__ import annotations

import functools
from typing import Any, NamedTuple

import numpy as np

from kernelbind import dnnl
from kernelbind.compute import arrays

_TYPES = {
    "float32": "F32",
    "bfloat16": "BF16",
    "float16": "F16",
    "int32": "S32",
    "int8": "S8",
    "uint8": "U8",
}
# AMX takes K only in whole rows of a tile, which have this many bytes.
TILE_ROW = 64
PER_COLUMN = 2


class Fusion(NamedTuple):
    """What a kernel of matmul applies to its sums, in this order."""

    has_scales: bool
    has_bias: bool
    steps: tuple[tuple[Any, ...], ...]
    dtype: np.dtype[Any]


def data_type(dtype: np.dtype[Any], name: str) -> dnnl.DataType:
    if dtype.type.__name__ not in _TYPES or not dtype.isnative:
        raise TypeError(f"{name} must be one of {', '.join(_TYPES)}, not {dtype}")
    return dnnl.DataType[_TYPES[dtype.type.__name__]]


def sum_type(dtype: np.dtype[Any]) -> np.dtype[Any]:
    return np.dtype(np.int32 if dtype.kind in "iu" else np.float32)


@functools.lru_cache(1024)
def kernel(
    x: np.dtype[Any],
    w: np.dtype[Any],
    shape: tuple[int, int, int],
    lds: tuple[int, int, int],
    accumulates: bool,
    fusion: Fusion | None,
) -> dnnl.Brgemm:
    """``shape`` is m, n and k."""
    types = (data_type(dtype, "") for dtype in (x, w, sum_type(x)))
    if shape[0] == 1:
        # For a single row oneDNN takes a bias only if the result has no gaps.
        lds = *lds[:2], shape[1]
    brgemm = dnnl.Brgemm(*shape, 1, *lds, *types)
    brgemm.set_add_c(accumulates)
    if fusion:
        chain = dnnl.PostOps()
        if fusion.has_bias:
            row = dnnl.MemoryDesc((1, shape[1]), dnnl.DataType.F32)
            chain.append_binary(dnnl.AlgKind.BINARY_ADD, row)
        for step in fusion.steps:
            append_eltwise(chain, *step)
        brgemm.set_post_ops(lds[2], data_type(fusion.dtype, "out_dtype"), chain)
        if fusion.has_scales:
            brgemm.set_b_scales(PER_COLUMN)
    brgemm.finalize()
    brgemm.generate()
    return brgemm


def trial_kernel(x: np.dtype[Any], w: np.dtype[Any]) -> dnnl.Brgemm:
    """Raises ``NotAvailableError`` without oneDNN, and for types that it lacks on this CPU."""
    return kernel(x, w, (1, 16, 64), (64, 16, 16), False, None)


def append_eltwise(chain: dnnl.PostOps, name: str, *parameters: float) -> None:
    if (name, *parameters) == ("relu", 0):
        # oneDNN's relu loses a NaN too. The second step turns -0 into 0.
        chain.append_eltwise(dnnl.AlgKind.ELTWISE_ELU, 0)
        chain.append_eltwise(dnnl.AlgKind.ELTWISE_LINEAR, 1, 0)
    else:
        chain.append_eltwise(dnnl.AlgKind[f"ELTWISE_{name.upper()}"], *parameters)


def round_up(number: int, multiple: int) -> int:
    return -(-number // multiple) * multiple


def vnni_factor(kernel: dnnl.Brgemm, b_dtype: np.dtype[Any]) -> int:
    """Returns how many rows of B a finalized kernel wants interleaved."""
    return 4 // b_dtype.itemsize if kernel.get_b_pack_type() == dnnl.PackType.PACK32 else 1


def interleave(matrices: arrays.Array, target: arrays.Array) -> None:
    """Copies (..., k, n) into a corner of (..., rows / VNNI factor, columns, VNNI factor)."""
    factor, columns = target.shape[-1], matrices.shape[-1]
    for lane in range(factor):
        rows = matrices[..., lane::factor, :]
        target[..., : rows.shape[-2], :columns, lane] = rows
