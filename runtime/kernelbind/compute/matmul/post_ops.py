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
from kernelbind.compute.matmul import ukernels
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


class BrgemmEpilogue:
    """The scales and post-ops of a Brgemm. The epilogue keeps a copy of each scale and operand."""

    def __init__(self, m: int, n: int, scales: dict[str, Any], steps: Iterable[Any]) -> None:
        self.params, self.chain = dnnl.UkernelAttrParams(), dnnl.PostOps()
        self.masks: dict[str, int] = {}
        self.unfused: list[PostOp] = []
        """NumPy applies these: the first step in which oneDNN loses a NaN, and all later ones."""
        operands: list[Any] = []
        given = rt.items(steps, "post_ops")
        for index, each in enumerate(given):
            step = _step(each, label := f"post_ops[{index}]", (*_ELTWISE, *_BINARY))
            if step[0] in _BINARY and step[1].shape not in ((1, 1), (1, n), (m, 1), (m, n)):
                raise ValueError(f"{label}: {step[1].shape} does not broadcast to {(m, n)}")
            if self.unfused or ukernels.loses_nan(step[0]):
                self.unfused.append(step)
            elif step[0] in _ELTWISE:
                ukernels.append_eltwise(self.chain, *step)
            else:
                operands.append(self._add_binary(step[0], step[1], m, n))
        for which, scale in scales.items():
            if scale is not None:
                self._add_scale(which, _floats(scale, f"{which}_scale").reshape(-1), n)
        self.params.set_post_ops_args(operands)
        self.is_empty = not (self.masks or given)
        self.has_fused = bool(self.masks) or len(given) > len(self.unfused)

    def apply_to(self, kernel: dnnl.Brgemm, n: int, d_dt: dnnl.DataType) -> None:
        kernel.set_post_ops(n, d_dt, self.chain)
        for which, mask in self.masks.items():
            getattr(kernel, f"set_{which}_scales")(mask)

    def _add_scale(self, which: str, values: arrays.Array, n: int) -> None:
        if values.size != 1 and (which != "b" or values.size != n):
            per_column = f", or {n}" if which == "b" else ""
            raise ValueError(f"{which}_scale must have 1 value{per_column}, not {values.size}")
        if which == "d" and self.unfused:
            self.unfused.append(("div", values))
            return
        self.masks[which] = ukernels.PER_COLUMN if values.size > 1 else 0
        getattr(self.params, f"set_{which}_scales")(values)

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

    def fusion(self, dtype: np.dtype[Any]) -> ukernels.Fusion | None:
        """Returns ``None`` if NumPy must apply the epilogue. oneDNN misreads per-row scales."""
        loses_nan = any(ukernels.loses_nan(name) for name, *_ in self.activation)
        if loses_nan or self.row_scales is not None:
            return None
        has_scales, has_bias = self.scales is not None, self.bias is not None
        return ukernels.Fusion(has_scales, has_bias, self.activation, dtype)

    @property
    def steps(self) -> list[PostOp]:
        binary = ("mul", self.row_scales), ("mul", self.scales), ("add", self.bias)
        given = [(name, each.reshape(each.shape[-2:])) for name, each in binary if each is not None]
        return [*given, *self.activation]
