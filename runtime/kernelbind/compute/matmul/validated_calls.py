"""Repeats a layer that has passed matmul's checks, for other arrays of the same layouts.

The checks take longer than a small product, and a large product evicts their code from the cache.
"""

from __future__ import annotations

import math
from typing import Any

import numpy as np

from kernelbind import runtime as rt
from kernelbind.compute import arrays
from kernelbind.compute.matmul import openmp, post_ops, tiling
from kernelbind.compute.matmul.config import MatmulConfig

_F32 = np.dtype(np.float32)
_NONE = type(None)


def new_result(shape: tuple[int, ...], dtype: np.dtype[Any]) -> arrays.Array:
    is_small = math.prod(shape) <= tiling.SMALL_RESULT
    return np.empty(shape, dtype) if is_small else arrays.aligned_empty(shape, dtype)


def validation_key(
    x: arrays.Array,
    out: arrays.Array | None,
    bias: Any,
    scales: Any,
    x_scale: Any,
    activation: Any,
    out_dtype: Any,
    threads: Any,
) -> object:
    """Returns all that the checks read of the arguments, or ``None`` if one needs converting."""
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
    result = out is None or (out.shape, out.strides, out.dtype, out.flags.behaved)
    lengths = None if bias is None else len(bias), None if scales is None else len(scales)
    options = x_scale is None, activation, out_dtype, threads
    return x.shape, x.strides, x.dtype, result, lengths, options


class ValidatedCall:
    __slots__ = ("compensation", "config", "dtype", "is_tiny", "max_threads", "process", "shape")

    def __init__(self, config: MatmulConfig, result: arrays.Array, compensation: Any) -> None:
        self.compensation = compensation
        self.is_tiny = config.is_small and result.size <= tiling.SMALL_RESULT
        self.config, self.process = config, rt.resource(config.kernel).process
        self.shape, self.dtype = result.shape, result.dtype
        self.max_threads = None if config.is_small else openmp.max_threads()

    def run(
        self, x: Any, data: Any, out: Any, bias: Any, scales: Any, x_scale: Any
    ) -> arrays.Array | None:
        """Returns ``None`` for what no key shows: a fork, other threads, an overlap, extremes."""
        is_resized = self.max_threads and self.max_threads != openmp.max_threads()
        if is_resized or not self.process.is_current:
            return None
        if out is None:
            out = new_result(self.shape, self.dtype)
        elif any(each is not None and np.may_share_memory(each, out) for each in (x, bias, scales)):
            return None
        if x_scale is not None:
            one = np.float32(x_scale)
            scales = np.full(self.shape[-1], one) if scales is None else scales * one
        sums = self.config.allocate_sums(x, out)
        if self.config.run(x, data, out, self.compensation, sums, scales, bias):
            return None
        fusion = self.config.to_confirm
        return None if fusion and not post_ops.is_confirmed(fusion, x, scales, bias, out) else out
