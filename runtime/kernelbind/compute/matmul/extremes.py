"""Keeps what oneDNN fuses in agreement with NumPy at infinities, NaN, huge values and denormals.

oneDNN's approximations differ from CPU to CPU, so each activation is tried once on the CPU at hand.
"""

from __future__ import annotations

import enum
import functools
from collections.abc import Iterable
from typing import Any

import numpy as np

from kernelbind.compute import arrays
from kernelbind.compute.matmul import numpy_post_ops, ukernels
from kernelbind.compute.matmul.numpy_post_ops import PostOp
from kernelbind.errors import NotAvailableError

_F32 = np.dtype(np.float32)
_HUGE, _LARGEST_INTEGER_SUM = 1e30, 2.0**31
_MAGNITUDES = (
    *(0, 1e-45, 1e-40, 1e-38, 2e-38, 1e-20, 1e-6, 0.25, 1, 3, 6, 12, 25, 50, 80, 95, 110),
    *(
        1e3,
        1e5,
        1e8,
        1e11,
        1e14,
        1e18,
        1e20,
        1e25,
        _HUGE,
        1e35,
        1.5e38,
        2e38,
        3.4e38,
        np.inf,
        np.nan,
    ),
)
# These may make an infinity or a NaN of a moderate number.
_UNBOUNDED = ("exp", "log", "sqrt", "square")


class Agreement(enum.Enum):
    """Where a fused step gives what NumPy gives."""

    EVERYWHERE = enum.auto()
    WHERE_FINITE = enum.auto()
    """It differs only for a huge input or a NaN, and then gives a NaN or positive infinity."""
    UNRELIABLE = enum.auto()


def agreement(step: PostOp) -> Agreement:
    if step[0] in ("add", "sub", "mul", "div"):
        return Agreement.EVERYWHERE
    # The instructions for min and max drop a NaN operand.
    return Agreement.UNRELIABLE if step[0] in ("min", "max") else _try_activation(step)


@functools.lru_cache(256)
def _try_activation(step: PostOp) -> Agreement:
    given = np.array([*_MAGNITUDES, *(-each for each in _MAGNITUDES)], _F32)
    n, fusion = len(given), ukernels.Fusion(False, False, (step,), _F32)
    fused, expected = np.empty(n, _F32), np.empty(n, _F32)
    try:
        kernel = ukernels.kernel(_F32, _F32, (1, n, 1), (1, n, n), False, fusion)
    except NotAvailableError:
        return Agreement.UNRELIABLE
    kernel.execute_postops(np.ones(1, _F32), given, [(0, 0)], fused, fused)
    numpy_post_ops.apply(given, [step], expected)
    with np.errstate(all="ignore"):
        differs = ~np.isclose(fused, expected, 1e-3, 1e-4, equal_nan=True)
    if not differs.any():
        return Agreement.EVERYWHERE
    is_hidden = (abs(given) <= _HUGE) | (fused < np.inf)
    return Agreement.UNRELIABLE if (differs & is_hidden).any() else Agreement.WHERE_FINITE


def stays_moderate(x_type: np.dtype[Any], steps: Iterable[PostOp]) -> bool:
    """True if no step can meet or make a huge value or a NaN. Only sums of integers are bounded."""
    if x_type.kind not in "iu":
        return False
    bound = _LARGEST_INTEGER_SUM
    for name, *given in steps:
        if name in _UNBOUNDED:
            return False
        if name == "div":
            with np.errstate(all="ignore"):
                given = [1 / given[0]]
        for each in given:
            # A norm is no less than the largest item, and takes a tenth of the time to find.
            norm = float(np.vdot(each, each)) ** 0.5 if type(each) is np.ndarray else abs(each)
            bound = bound + norm if name in ("add", "sub") else (bound + 1) * (norm + 1)
    return bound <= _HUGE


def is_finite(result: arrays.Array) -> bool:
    """Looks for what :attr:`Agreement.WHERE_FINITE` leaves. NumPy is slow on floats of 16 bits."""
    if result.dtype == _F32:
        return bool(result.max() < np.inf)
    infinity = int(np.array(np.inf, result.dtype).view(np.int16))
    return bool(
        result.view(np.int16).max() < infinity and result.view(np.uint16).max() < 0x8000 + infinity
    )
