"""Applies post-ops with NumPy if oneDNN is missing, or lacks or miscomputes one on this CPU."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any

import numpy as np

from kernelbind.compute import arrays

PostOp = tuple[Any, ...]
"""A post-op's name, followed by all its parameters or by its operand."""
# Abramowitz and Stegun's 7.1.26, which gives erfc to within 1.5e-7.
_ERFC = 1.061405429, -1.453152027, 1.421413741, -0.284496736, 0.254829592, 0


def _gelu_erf(x: Any) -> Any:
    z = np.abs(x, dtype=np.float64) * 0.5**0.5
    tail = np.polyval(_ERFC, 1 / (1 + 0.3275911 * z)) * np.exp(-z * z) / 2
    return x * np.where(x < 0, tail, 1 - tail)


def _logistic(x: Any) -> Any:
    return 1 / (1 + np.exp(-x))


_FUNCTIONS: dict[str, Callable[..., Any]] = {
    "abs": np.abs,
    "clip": np.clip,
    "elu": lambda x, alpha: np.where(x > 0, x, alpha * np.expm1(x)),
    "exp": np.exp,
    "gelu_erf": _gelu_erf,
    "gelu_tanh": lambda x: x * _logistic((8 / np.pi) ** 0.5 * (x + 0.044715 * x**3)),
    "linear": lambda x, alpha, beta: alpha * x + beta,
    "log": np.log,
    "logistic": _logistic,
    "mish": lambda x: x * np.tanh(np.logaddexp(0, x)),
    "relu": lambda x, slope: np.where(x > 0, x, slope * x) if slope else np.maximum(x, 0),
    "round": np.rint,
    "sqrt": np.sqrt,
    "square": np.square,
    "swish": lambda x, alpha: x * _logistic(alpha * x),
    "tanh": np.tanh,
    "add": np.add,
    "sub": np.subtract,
    "mul": np.multiply,
    "div": np.divide,
    "min": np.minimum,
    "max": np.maximum,
}


def apply(sums: arrays.Array, steps: Iterable[PostOp], out: arrays.Array) -> None:
    """An integer result is rounded to the nearest and saturates, and a NaN becomes 0."""
    with np.errstate(all="ignore"):
        values = sums.astype(np.float32, copy=False)
        for name, *given in steps:
            values = _FUNCTIONS[name](values, *given)
        if out.dtype.kind in "iu":
            limits = np.iinfo(out.dtype)
            whole = np.nan_to_num(np.rint(values, dtype=np.float64))
            values = np.clip(whole, limits.min, limits.max)
        out[...] = values
