"""What Brgemm and matmul share: oneDNN's names for dtypes, and its layout of B."""

from __future__ import annotations

from typing import Any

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


def data_type(dtype: np.dtype[Any], name: str) -> dnnl.DataType:
    if dtype.name not in _TYPES or not dtype.isnative:
        raise TypeError(f"{name} must be one of {', '.join(_TYPES)}, not {dtype}")
    return dnnl.DataType[_TYPES[dtype.name]]


def sum_type(dtype: np.dtype[Any]) -> np.dtype[Any]:
    return np.dtype(np.int32 if dtype.kind in "iu" else np.float32)


def round_up(number: int, multiple: int) -> int:
    return -(-number // multiple) * multiple


def group(kernel: dnnl.Brgemm, b_dtype: np.dtype[Any]) -> int:
    """How many rows of B a finalized kernel wants interleaved."""
    return 4 // b_dtype.itemsize if kernel.get_b_pack_type() == dnnl.PackType.PACK32 else 1


def interleave(matrices: arrays.Array, target: arrays.Array) -> None:
    """Copies (..., k, n) into a corner of (..., rows / group, columns, group)."""
    each, columns = target.shape[-1], matrices.shape[-1]
    for lane in range(each):
        rows = matrices[..., lane::each, :]
        target[..., : rows.shape[-2], :columns, lane] = rows
