"""Chooses how weights of each type are stored on this CPU, and which kernel multiplies by them.

Weights stay as narrow as they were given, since a product with few rows is only as fast as they
are read. If no kernel takes both types, each thread widens the pieces that it is about to use.
"""

from __future__ import annotations

import enum
import functools
from typing import Any, NamedTuple

import numpy as np

from kernelbind import dnnl
from kernelbind.compute.matmul import tile_loop, ukernels
from kernelbind.errors import NotAvailableError

F32, S16, S8, U8 = map(np.dtype, ("float32", "int16", "int8", "uint8"))
# oneDNN can widen 16-bit weights as it reads them, but does so again for every few rows of x.
# That is the quicker way up to this many rows.
FEW_ROWS = {"float16": 128, "bfloat16": 24}
# With AVX2 our own kernel does the same for all types, and fetches the weights ahead of their use.
# It is the quicker up to this many rows, for each size of a weight.
OWN_ROWS = {4: 24, 2: 40, 1: 4}


class Unit(enum.Enum):
    """The instructions that multiply."""

    AVX2 = enum.auto()
    AVX512 = enum.auto()
    AMX = enum.auto()


class Storage(NamedTuple):
    """The tiles of weights have ``columns`` columns, and interleave each ``group`` rows."""

    dtype: np.dtype[Any]
    group: int
    columns: int


class Strategy(NamedTuple):
    """The kernel multiplies ``a`` by ``b``."""

    a: np.dtype[Any]
    b: np.dtype[Any]
    unit: Unit
    depth_step: int
    """The kernel takes K only in multiples of this."""
    is_own: bool = False
    """Whether the kernel is one of native/avx2_kernels.c, and not oneDNN's."""


@functools.cache
def vnni_factor(a: np.dtype[Any], b: np.dtype[Any]) -> int | None:
    """Returns ``None`` without oneDNN, and for types that oneDNN lacks on this CPU."""
    try:
        return ukernels.vnni_factor(ukernels.trial_kernel(a, b), b)
    except NotAvailableError:
        return None


@functools.cache
def has(isa: dnnl.CpuIsa) -> bool:
    return dnnl.get_effective_cpu_isa() & isa == isa


def converts_in_loop() -> bool:
    """Without the extension, or on another CPU than x86, NumPy converts whole operands."""
    return bool(tile_loop.is_native() and vnni_factor(F32, F32)) and has(dnnl.CpuIsa.AVX2)


def _unit(b: np.dtype[Any], group: int) -> Unit:
    if group > 1 and has(dnnl.CpuIsa.AVX512_CORE_AMX):
        return Unit.AMX
    has_kernel = b != S8 or vnni_factor(U8, S8)
    return Unit.AVX512 if has_kernel and has(dnnl.CpuIsa.AVX512_CORE) else Unit.AVX2


@functools.cache
def storage_for(dtype: np.dtype[Any]) -> Storage | None:
    """Returns ``None`` if NumPy must multiply. uint8 is stored less 128, and read as int8."""
    is_integer = dtype.kind in "iu"
    if dtype == np.float16:
        dtype, group = (dtype, 1) if converts_in_loop() else (F32, vnni_factor(F32, F32))
    else:
        group = vnni_factor(U8, S8) if is_integer else vnni_factor(dtype, dtype)
    if group is None and not converts_in_loop():
        return None
    group = group or (4 if is_integer else 1)
    columns = 64 if _unit(S8 if is_integer else dtype, group) is Unit.AVX512 else 32
    return Storage(dtype, group, columns)


def strategy_for(x: np.dtype[Any], stored: np.dtype[Any], group: int, m: int) -> Strategy:
    is_bfloat16 = x.type.__name__ == "bfloat16"
    if x.kind in "iu":
        if not vnni_factor(U8, S8):
            return Strategy(S16, S8, Unit.AVX2, group, is_own=True)
        # Every CPU with VNNI has uint8 x int8. If that is all, 128 is added to an x of int8.
        a, b = x if vnni_factor(x, S8) else U8, S8
    elif is_bfloat16 and (stored == x or stored.kind in "iu") and vnni_factor(x, x):
        a = b = x
    elif m <= OWN_ROWS[stored.itemsize] and group != 2 and _has_own_kernels():
        return Strategy(F32, stored, Unit.AVX2, group, is_own=True)
    else:
        has_few_rows = m <= FEW_ROWS.get(stored.type.__name__, 0)
        is_read_as_it_is = has_few_rows and group == 1 == vnni_factor(F32, stored)
        a, b = F32, stored if is_read_as_it_is else F32
    b_group = vnni_factor(a, b) or 1
    unit = _unit(b, b_group)
    step = ukernels.TILE_ROW // a.itemsize if unit is Unit.AMX else max(group, b_group)
    return Strategy(a, b, unit, step)


def _has_own_kernels() -> bool:
    return converts_in_loop() and not has(dnnl.CpuIsa.AVX512_CORE)


def for_matrix_in_place() -> Strategy:
    """Only oneDNN's kernel reads a float32 matrix that is not packed."""
    return Strategy(F32, F32, _unit(F32, 1), 1)
