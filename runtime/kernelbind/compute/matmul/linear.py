"""Defines matmul: a product of any shape, with a linear layer's scales, bias and activation."""

from __future__ import annotations

import functools
import math
from typing import Any, cast

import numpy as np
from numpy.typing import DTypeLike

from kernelbind import runtime as rt
from kernelbind.compute import arrays
from kernelbind.compute.matmul import (
    numpy_post_ops,
    openmp,
    post_ops,
    strategies,
    tile_loop,
    ukernels,
)
from kernelbind.compute.matmul.config import MatmulConfig, config_for, problem_for
from kernelbind.compute.matmul.validated_calls import ValidatedCall, new_result, validation_key
from kernelbind.compute.matmul.weights import Layout, Weights, matrix_of, operand, unpacked_layout
from kernelbind.runtime.validation import ValidationCache

# Up to this many products of bytes add up to less than 2**24, so float32 holds their sum exactly.
_EXACT_DEPTH = 256
_F32, _S32, _S8, _U8 = map(np.dtype, ("float32", "int32", "int8", "uint8"))
# Up to this many rows of x, each tile of a matrix is packed just before its only use.
_ON_THE_FLY_ROWS = 128
# If x has few rows, such a matrix is best read in strips of this depth.
_FEW_ROWS, _VECTOR_STRIP, _AMX_STRIP = 32, 64, 256
# NumPy is faster for a single row of float32, unless the weights are too small to need packing.
_NUMPY_ROWS, _UNPACKED_BYTES = 1, 64 << 10
# Many threads that read the weights in place beat NumPy, up to this many bytes per thread.
_MANY_THREADS, _IN_PLACE_BYTES, _IN_PLACE_STRIP = 8, 8 << 20, 256
# oneDNN addresses a tile with 32 bits.
_MAX_STRIDE = 2**31 // 4096 - 1
_unpacked_calls: ValidationCache[object, ValidatedCall] = ValidationCache()


def matmul(
    x: Any,
    weights: Weights | Any,
    *,
    bias: Any = None,
    activation: str | tuple[Any, ...] | None = None,
    x_scale: Any = None,
    weight_scales: Any = None,
    out_dtype: DTypeLike | None = None,
    out: Any = None,
    transposed: bool = False,
    threads: int | None = None,
) -> arrays.Array:
    """Returns ``activation(x @ weights * x_scale * weight_scales + bias)`` as a NumPy array.

    ``x`` is (..., K), and the weights are (K, N). Both hold 8-bit integers of either sign, or ``x``
    holds float32, bfloat16 or float16, and the weights any of the five. Any operand may be a
    PyTorch tensor on the CPU. Sums are in float32, or in int32, which wraps as NumPy's does.

    :param weights: From :func:`pack`, which is fastest, or a matrix.
    :param bias: One number, or one for each column.
    :param activation: A post-op of one operand, such as ``"gelu_erf"`` or ``("clip", 0, 6)``.
    :param x_scale: One number, or one for each row.
    :param weight_scales: One number, or one for each column.
    :param out_dtype: One of the five, or int32. By default it is that of ``out`` if that holds
        floats, or else float32, or int32 for integers with nothing applied.
    :param out: Where to write the result, in C order.
    :param transposed: Whether a matrix of weights is given as (N, K), as PyTorch stores it.
    :param threads: The most threads to use, by default all of OpenMP's. Small products use fewer.
    """
    plain_key: object = None
    cache: ValidationCache[object, ValidatedCall]

    if (
        bias is activation is x_scale is weight_scales is out_dtype is out is threads is None
        and transposed is False
        and type(x) is np.ndarray
    ):
        # A small product takes less time than validation_key, so a plain call has a shorter key.
        if type(weights) is Weights:
            plain_key, cache, data = (x.shape, x.strides, x.dtype), weights._calls, weights._data
        elif type(weights) is np.ndarray:
            plain_key = x.shape, x.strides, x.dtype, weights.shape, weights.strides, weights.dtype
            cache, data = _unpacked_calls, weights
        if plain_key and (call := cache.get(plain_key)):
            if call.is_tiny and call.process.is_current:
                result = np.empty(call.shape, call.dtype)
                if not call.config.run(x, data, result, call.compensation):
                    return result
            elif (done := call.run(x, data, None, None, None, None)) is not None:
                return done

    rows = x if type(x) is np.ndarray else arrays.view(x, "x", detaches=True)
    target = None if out is None else arrays.view(out, "out")
    key: object = None
    if type(weights) is Weights and transposed is False:
        cache = weights._calls
        if bias is not None and type(bias) is not np.ndarray and hasattr(bias, "__dlpack__"):
            bias = arrays.view(bias, "bias", detaches=True)
        key = validation_key(
            rows, target, bias, weight_scales, x_scale, activation, out_dtype, threads
        )
        if key and (call := cache.get(key)):
            done = call.run(rows, weights._data, target, bias, weight_scales, x_scale)
            if done is not None:
                arrays.mark_written(out)
                return out if isinstance(out, np.ndarray) else done

    rows = given = operand(rows, "x")
    if not isinstance(weights, Weights):
        weights = matrix_of(weights, "weights", transposed)
    elif transposed is not False and rt.boolean(transposed, "transposed"):
        raise ValueError("These weights are packed already: give transposed to pack() instead")
    is_integer, (k, n) = rows.dtype.kind in "iu", weights.shape
    if is_integer and weights.dtype.kind not in "iu":
        raise TypeError(f"x holds {rows.dtype}, which does not go with weights of {weights.dtype}")
    if rows.shape[-1:] != (k,):
        raise ValueError(
            f"x is {rows.shape} and the weights are {weights.shape}, so their K differs"
        )
    if threads is not None and (threads := rt.int32(threads, "threads")) < 1:
        raise ValueError(f"threads must be positive, not {threads}")
    shape, m = (*rows.shape[:-1], n), math.prod(rows.shape[:-1])
    epilogue = post_ops.MatmulEpilogue(shape, bias, activation, x_scale, weight_scales)
    result = _result(shape, _S32 if is_integer and epilogue.is_empty else _F32, out_dtype, target)
    if out is not None:
        rows, weights = epilogue.copy_aliased(result, rows, weights)
        arrays.mark_written(out)
    if result.size:
        config = _multiply(rows.reshape(m, k), weights, epilogue, result.reshape(m, n), threads)
        is_as_given = rows is given and (rows.ndim == 2 or rows.flags.c_contiguous)
        key, per_column = plain_key or key, (bias, weight_scales)
        if config and is_as_given and key and all(v is None or len(v) == n for v in per_column):
            compensation = _column_compensation(cast(Weights, weights)) if config.shifts_x else None
            cache.mark_validated(key, ValidatedCall(config, result, compensation))
    return out if isinstance(out, np.ndarray) else result


def _result(shape: tuple[int, ...], usual: np.dtype[Any], dtype: Any, given: Any) -> arrays.Array:
    if dtype is not None:
        ukernels.data_type(usual := arrays.dtype_of(dtype), "out_dtype")
    elif given is not None and given.dtype.type.__name__ in ("float32", "bfloat16", "float16"):
        usual = arrays.native(given.dtype)
    if given is not None:
        return arrays.require_result(given, shape, usual)
    return new_result(shape, usual)


def _multiply(
    x: arrays.Array,
    w: Any,
    epilogue: post_ops.MatmulEpilogue,
    out: arrays.Array,
    threads: int | None,
) -> MatmulConfig | None:
    """Returns the config if running it on the operands as given was all the work."""
    given, (m, k) = (x, w), x.shape
    is_widened = x.dtype.type is not w.dtype.type or x.dtype.kind == "f"
    if x.dtype.kind not in "iu" and is_widened and not strategies.converts_in_loop():
        x, w = x.astype(_F32, copy=False), _in_float32(w)
    layout = None
    if not isinstance(w, Weights) and k:
        has_many = m <= _NUMPY_ROWS and _has_many_threads(w)
        layout = _on_the_fly_layout(
            arrays.native(x.dtype), m, w.dtype, w.shape, w.strides, has_many
        )
        w = w if layout or _suits_numpy(x, w) else Weights(w, threads)
    data, layout = (w._data, w._layout) if isinstance(w, Weights) else (w, layout)
    sums_type = ukernels.sum_type(x.dtype)
    is_plain = epilogue.is_empty and out.dtype == sums_type
    if layout is None:
        sums = out if is_plain else np.empty(out.shape, sums_type)
        _multiply_with_numpy(x, data, sums)
        if not is_plain:
            numpy_post_ops.apply(sums, epilogue.steps, out)
        return None

    if x.strides[1] != x.itemsize or not x.dtype.isnative:
        x = arrays.plain(x)
    described = x.dtype, m, x.strides[0], layout
    team = openmp.SERIAL if problem_for(*described).is_small else openmp.thread_counts(threads)
    compensation = _column_compensation(w) if _needs_shift(x.dtype) else None
    fusion = None if is_plain else epilogue.fusion(x.dtype, out.dtype)
    config = config_for(*described, fusion, team) if is_plain or fusion else None
    if config is not None:
        apart, scales, bias = config.allocate_sums(x, out), epilogue.scales, epilogue.bias
        _run(config, x, data, out, compensation, apart, scales, bias)
        if not config.to_confirm or post_ops.is_confirmed(config.to_confirm, x, scales, bias, out):
            return config if x is given[0] and w is given[1] else None
    config, sums = config_for(*described, None, team), np.empty(out.shape, sums_type)
    assert config is not None
    _run(config, x, data, sums, compensation)
    numpy_post_ops.apply(sums, epilogue.steps, out)
    return None


def _run(config: MatmulConfig, *operands: Any) -> None:
    rt.resource(config.kernel)
    if status := config.run(*operands):
        rt.check(config.kernel, status, "dnnl_brgemm_execute")


def _needs_shift(x_type: np.dtype[Any]) -> bool:
    """True if x is int8 and this CPU only takes uint8, so that 128 is added to each item."""
    return x_type == _S8 and strategies.strategy_for(_S8, _S8, 4, 1).a == _U8


def _in_float32(w: Any) -> Any:
    if not isinstance(w, Weights):
        return w.astype(_F32, copy=False)
    return w if w._data.dtype == _F32 else w._widened


def _column_compensation(w: Weights) -> arrays.Array:
    """Returns -128 times each column's sum, which undoes the shift of x. oneDNN does the sums."""
    if w._column_compensation is None:
        assert w._layout is not None
        (k, n), layout = w.shape, w._layout._replace(dtype=_S8)
        config = config_for(_U8, 1, k, layout, None, openmp.SERIAL)
        assert config is not None
        _run(config, np.full((1, k), 128, _U8), w._data, sums := np.empty((1, n), _S32))
        w._column_compensation = -sums[0]
    return w._column_compensation


def _has_many_threads(w: arrays.Array) -> bool:
    least = max(_MANY_THREADS, w.nbytes / _IN_PLACE_BYTES)
    return strategies.storage_for(_F32) is not None and openmp.max_threads() >= least


def _suits_numpy(x: arrays.Array, w: arrays.Array) -> bool:
    """True if packing the weights would take longer than the product, or would not help."""
    is_faster = x.dtype == w.dtype == _F32 and (len(x) <= _NUMPY_ROWS or not tile_loop.is_native())
    return strategies.storage_for(arrays.native(w.dtype)) is None or is_faster


@functools.lru_cache(512)
def _on_the_fly_layout(
    x_type: np.dtype[Any],
    m: int,
    dtype: np.dtype[Any],
    shape: tuple[int, int],
    strides: tuple[int, int],
    has_many_threads: bool,
) -> Layout | None:
    """Returns a layout if each tile is used only once, and so is best packed just before use."""
    storage, (k, n), size = strategies.storage_for(arrays.native(dtype)), shape, dtype.itemsize
    if storage is None or not (tile_loop.is_native() and dtype.isnative):
        return None
    if m > _ON_THE_FLY_ROWS or _needs_shift(x_type):
        return None
    layout = unpacked_layout(storage._replace(columns=64), shape, strides)
    is_small, is_in_rows = k * n * size <= _UNPACKED_BYTES, strides[1] == size
    is_for_numpy = x_type == dtype == _F32 and m <= _NUMPY_ROWS and not is_small
    is_readable = is_in_rows and n * size <= strides[0] <= _MAX_STRIDE and not strides[0] % size
    if dtype == _F32 and is_readable and (is_small or (is_for_numpy and has_many_threads)):
        # The matrix's rows already have a tile's layout, so oneDNN reads them in place.
        return layout._replace(needs_packing=False, is_in_place=True, most_depth=_IN_PLACE_STRIP)
    if m <= _FEW_ROWS and is_in_rows and not is_small:
        is_amx = strategies.strategy_for(x_type, dtype, layout.group, m).unit is strategies.Unit.AMX
        layout = layout._replace(most_depth=_AMX_STRIP if is_amx else _VECTOR_STRIP)
    return None if is_for_numpy else layout


def _multiply_with_numpy(x: arrays.Array, w: arrays.Array, out: arrays.Array) -> None:
    if x.dtype == w.dtype == _F32:
        np.matmul(x, w, out=out)
        return
    out[...] = 0
    for start in range(0, len(w), _EXACT_DEPTH):
        part = slice(start, start + _EXACT_DEPTH)
        out += (x[:, part].astype(np.float32) @ w[part].astype(np.float32)).astype(out.dtype)
