"""Checks the scales and post-ops of Brgemm and of matmul, and picks those that oneDNN fuses."""

from __future__ import annotations

import functools
import math
from collections.abc import Iterable
from typing import Any

import numpy as np

from kernelbind import dnnl
from kernelbind import runtime as rt
from kernelbind.compute import arrays
from kernelbind.compute.matmul import extremes, ukernels
from kernelbind.compute.matmul.extremes import Agreement
from kernelbind.compute.matmul.numpy_post_ops import PostOp

_WITHOUT_PARAMETERS = "abs exp gelu_erf gelu_tanh log logistic mish round sqrt square tanh".split()
# Each elementwise post-op maps to its default parameters.
_ELTWISE: dict[str, tuple[float, ...]] = {
    **dict.fromkeys(_WITHOUT_PARAMETERS, ()),
    "relu": (0,),
    "elu": (1,),
    "swish": (1,),
    "linear": (1, 0),
    "clip": (-np.inf, np.inf),
}
_BINARY = ("add", "sub", "mul", "div", "min", "max")
_F32 = np.dtype(np.float32)


def _floats(value: Any, name: str, copy: bool = True) -> arrays.Array:
    array = arrays.view(value, name, detaches=True) if hasattr(value, "__dlpack__") else value
    try:
        return np.asarray(array).astype(_F32, order="C", casting="same_kind", copy=copy)
    except (TypeError, ValueError):
        raise rt.wrong_type(name, "a real number or an array of them", value) from None


def _step(step: Any, label: str, names: tuple[str, ...]) -> PostOp:
    name, *given = [step] if isinstance(step, str) else rt.items(step, label, at_least=1)
    if not isinstance(name, str) or name not in names:
        raise ValueError(f"{label} must be one of {', '.join(names)}")
    if name in _BINARY:
        if len(given) != 1:
            raise ValueError(f"{label} must be ({name!r}, operand)")
        return name, np.atleast_2d(_floats(given[0], label))
    defaults = _ELTWISE[name]
    if len(given) > len(defaults):
        raise ValueError(f"{label}: {name} takes at most {len(defaults)} parameters")
    parameters = (*(rt.float32(each, label) for each in given), *defaults[len(given) :])
    if name == "clip" and not parameters[0] <= parameters[1]:
        raise ValueError(f"{label}: clip takes the lower limit first")
    return name, *parameters


def checked_steps(steps: Iterable[Any], m: int, n: int) -> list[PostOp]:
    """Returns a Brgemm's post-ops, with a copy of each operand."""
    found = []
    for index, each in enumerate(rt.items(steps, "post_ops")):
        found.append(step := _step(each, label := f"post_ops[{index}]", (*_ELTWISE, *_BINARY)))
        if step[0] in _BINARY and step[1].shape not in ((1, 1), (1, n), (m, 1), (m, n)):
            raise ValueError(f"{label}: {step[1].shape} does not broadcast to {(m, n)}")
    return found


def checked_scales(scales: dict[str, Any], n: int) -> dict[str, arrays.Array]:
    """Returns a copy of each of a Brgemm's scales that is given."""
    found = {}
    for which, scale in scales.items():
        if scale is not None:
            values = found[which] = _floats(scale, f"{which}_scale").reshape(-1)
            if values.size != 1 and (which != "b" or values.size != n):
                per_column = f", or {n}" if which == "b" else ""
                raise ValueError(f"{which}_scale must have 1 value{per_column}, not {values.size}")
    return found


class BrgemmEpilogue:
    """Divides the scales and post-ops of a Brgemm between oneDNN and NumPy."""

    def __init__(
        self,
        shape: tuple[int, int],
        dtypes: tuple[np.dtype[Any], np.dtype[Any]],
        scales: dict[str, arrays.Array],
        steps: list[PostOp],
        may_repeat: bool,
    ) -> None:
        """``dtypes`` are A's and the result's. ``may_repeat`` says if a product can be redone."""
        self.params, self.chain = dnnl.UkernelAttrParams(), dnnl.PostOps()
        self.masks: dict[str, int] = {}
        self.unfused: list[PostOp] = []
        """NumPy applies these: the first step that oneDNN could get wrong, and all later ones."""
        self.needs_confirming = False
        """Whether the result holds only if it is finite."""
        a_type, is_integer = dtypes[0], dtypes[1].kind in "iu"
        operands, applied = [], [("mul", scales[which]) for which in "ab" if which in scales]
        for index, step in enumerate(steps):
            agreement, is_last = extremes.agreement(step), index == len(steps) - 1
            is_fused = not self.unfused and agreement is not Agreement.UNRELIABLE
            applied.append(step)
            is_doubtful = is_fused and agreement is Agreement.WHERE_FINITE
            if is_doubtful and not extremes.stays_moderate(a_type, applied):
                # A later step or scale, or a conversion to integers, would hide a wrong value.
                is_fused = may_repeat and is_last and not is_integer and "d" not in scales
                self.needs_confirming = is_fused
            if not is_fused:
                self.unfused.append(step)
            elif step[0] in _ELTWISE:
                ukernels.append_eltwise(self.chain, *step)
            else:
                operands.append(self._add_binary(step[0], step[1], *shape))
        self.params.set_post_ops_args(operands)
        has_fused_steps = len(steps) > len(self.unfused)
        if "d" in scales:
            applied.append(("div", scales["d"]))
        if is_integer and not self.unfused and not extremes.stays_moderate(a_type, applied):
            # oneDNN would turn a NaN into the lowest integer, so NumPy converts.
            self.unfused.append(("linear", 1, 0))
        for which, values in scales.items():
            if which == "d" and self.unfused:
                self.unfused.append(("div", values))
            else:
                self.masks[which] = ukernels.PER_COLUMN if values.size > 1 else 0
                getattr(self.params, f"set_{which}_scales")(values)
        self.has_fused = bool(self.masks) or has_fused_steps

    def apply_to(self, kernel: dnnl.Brgemm, n: int, d_dt: dnnl.DataType) -> None:
        kernel.set_post_ops(n, d_dt, self.chain)
        for which, mask in self.masks.items():
            getattr(kernel, f"set_{which}_scales")(mask)

    def _add_binary(self, name: str, operand: arrays.Array, m: int, n: int) -> arrays.Array:
        if operand.shape[0] > 1:
            # oneDNN misreads an operand that is a single column.
            operand = np.broadcast_to(operand, (m, n)).copy()
        desc = dnnl.MemoryDesc(operand.shape, dnnl.DataType.F32)
        self.chain.append_binary(dnnl.AlgKind[f"BINARY_{name.upper()}"], desc)
        return operand


@functools.cache
def _named_activation(name: str) -> PostOp:
    return _step(name, "activation", (*_ELTWISE,))


def _per_column(value: Any, name: str, n: int) -> arrays.Array:
    values = _floats(value, name, copy=False)
    if values.size == 1:
        return np.full(n, values.reshape(()))
    if values.size != n or values.shape[-1] != n:
        raise ValueError(
            f"{name} must have 1 value, or {n} in a row, and its shape is {values.shape}"
        )
    return values


def needs_confirming(fusion: ukernels.Fusion | None) -> bool:
    """True if extreme values would make the fused result differ from NumPy's.

    That is always so for a result of integers, since oneDNN turns a NaN into the lowest one.
    """
    return fusion is not None and (
        fusion.dtype.kind in "iu" or Agreement.WHERE_FINITE in map(extremes.agreement, fusion.steps)
    )


def is_confirmed(fusion: ukernels.Fusion, x: Any, scales: Any, bias: Any, out: Any) -> bool:
    """True if the fused product that has just written ``out`` met no extreme value."""
    steps = [step for step in (("mul", scales), ("add", bias)) if step[1] is not None]
    if extremes.stays_moderate(x.dtype, (*steps, *fusion.steps)):
        return True
    return out.dtype.kind not in "iu" and extremes.is_finite(out)


class MatmulEpilogue:
    """The scales, bias and activation of one matmul, whose result has the given ``shape``."""

    __slots__ = ("activation", "bias", "is_empty", "row_scales", "scales")

    def __init__(
        self, shape: tuple[int, ...], bias: Any, activation: Any, x_scale: Any, scales: Any
    ) -> None:
        self.is_empty, n = bias is activation is x_scale is scales is None, shape[-1]
        self.bias = None if bias is None else _per_column(bias, "bias", n)
        self.scales = None if scales is None else _per_column(scales, "weight_scales", n)
        self.activation: tuple[PostOp, ...] = ()
        self.row_scales: arrays.Array | None = None
        if isinstance(activation, str):
            self.activation = (_named_activation(activation),)
        elif activation is not None:
            self.activation = (_step(activation, "activation", (*_ELTWISE,)),)
        if x_scale is None:
            return
        values = _floats(x_scale, "x_scale", copy=False)
        if values.size == 1:
            one = values.reshape(())
            self.scales = np.full(n, one) if self.scales is None else self.scales * one
        elif values.shape in (shape[:-1], (*shape[:-1], 1)):
            self.row_scales = values.reshape(math.prod(shape[:-1]), 1)
        else:
            raise ValueError(
                f"x_scale must have 1 value, or the shape {shape[:-1]}, not {values.shape}"
            )

    def copy_aliased(self, result: arrays.Array, *operands: Any) -> list[Any]:
        """Copies whatever writing the result could change, and returns the operands."""
        self.bias, self.scales, self.row_scales, *found = (
            each.copy()
            if isinstance(each, np.ndarray) and np.may_share_memory(each, result)
            else each
            for each in (self.bias, self.scales, self.row_scales, *operands)
        )
        return found

    def fusion(self, x_type: np.dtype[Any], dtype: np.dtype[Any]) -> ukernels.Fusion | None:
        """Returns ``None`` if NumPy must apply the epilogue. oneDNN misreads per-row scales."""
        is_unreliable = Agreement.UNRELIABLE in map(extremes.agreement, self.activation)
        may_convert_nan = dtype.kind in "iu" and x_type.kind not in "iu"
        if is_unreliable or may_convert_nan or self.row_scales is not None:
            return None
        has_scales, has_bias = self.scales is not None, self.bias is not None
        return ukernels.Fusion(has_scales, has_bias, self.activation, dtype)

    @property
    def steps(self) -> list[PostOp]:
        binary = ("mul", self.row_scales), ("mul", self.scales), ("add", self.bias)
        given = [(name, each.reshape(each.shape[-2:])) for name, each in binary if each is not None]
        return [*given, *self.activation]
