"""Repeats a layer that has passed matmul's checks, for other arrays of the same forms.

The checks take longer than a small product, and a large one pushes their code out of the caches.
"""

from __future__ import annotations

import math
from typing import Any

import numpy as np

from kernelbind import runtime as rt
from kernelbind.compute import arrays
from kernelbind.compute.matmul import openmp
from kernelbind.compute.matmul.config import MatmulConfig

MOST = 64
"""For one set of weights."""
SMALL = 1 << 14
"""A result of more items is worth aligning."""
_F32 = np.dtype(np.float32)
_NONE = type(None)


def new_result(shape: tuple[int, ...], dtype: np.dtype[Any]) -> arrays.Array:
    is_small = math.prod(shape) <= SMALL
    return np.empty(shape, dtype) if is_small else arrays.aligned_empty(shape, dtype)


def key_of(
    x: arrays.Array,
    out: arrays.Array | None,
    bias: Any,
    scales: Any,
    x_scale: Any,
    activation: Any,
    out_dtype: Any,
    threads: Any,
) -> object:
    """All on which the checks and the config depend, or ``None`` if an operand needs converting."""
    for each in bias, scales:
        if each is not None and not (
            type(each) is np.ndarray and each.strides == (4,) and each.dtype == _F32
        ):
            return None
    if not (
        isinstance(x_scale, (_NONE, float, np.float32))
        and isinstance(activation, (_NONE, str))
        and isinstance(out_dtype, (_NONE, type, str, np.dtype))
        and (threads is None or type(threads) is int)
    ):
        return None
    return (
        x.shape,
        x.strides,
        x.dtype,
        out is None or (out.shape, out.strides, out.dtype),
        None if bias is None else len(bias),
        None if scales is None else len(scales),
        x_scale is None,
        activation,
        out_dtype,
        threads,
    )


class Shortcut:
    __slots__ = ("_config", "_dtype", "_origin", "_shape", "_team")

    def __init__(self, config: MatmulConfig, result: arrays.Array) -> None:
        self._config, self._origin = config, rt.resource(config.kernel).process
        self._shape, self._dtype = result.shape, result.dtype
        self._team = None if config.is_small else openmp.max_threads()

    def run(
        self, x: Any, data: Any, out: Any, bias: Any, scales: Any, x_scale: Any
    ) -> arrays.Array | None:
        """Returns ``None`` to leave the call to the checks."""
        if not self._origin.is_current or (self._team and self._team != openmp.max_threads()):
            return None
        if out is None:
            out = new_result(self._shape, self._dtype)
        elif not out.flags.behaved or any(
            np.may_share_memory(each, out) for each in (x, bias, scales) if each is not None
        ):
            return None
        if x_scale is not None:
            one = np.float32(x_scale)
            scales = np.full(self._shape[-1], one) if scales is None else scales * one
        sums = self._config.allocate_sums(x, out)
        return None if self._config.run(x, data, out, sums, scales, bias) else out
