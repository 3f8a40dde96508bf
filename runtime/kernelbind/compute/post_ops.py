"""Turns Brgemm's scales and post-ops into oneDNN's."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

import numpy as np

from kernelbind import dnnl
from kernelbind import runtime as rt
from kernelbind.compute import arrays

# Each with the parameters that it has unless others are given.
_ELTWISE: dict[str, tuple[float, ...]] = {
    **dict.fromkeys(
        "abs exp gelu_erf gelu_tanh log logistic mish round sqrt square tanh".split(), ()
    ),
    "relu": (0,),
    "elu": (1,),
    "swish": (1,),
    "linear": (1, 0),
    "clip": (-np.inf, np.inf),
}
_BINARY = ("add", "sub", "mul", "div", "min", "max")
_PER_COLUMN = 2


def _floats(value: Any, name: str) -> arrays.Array:
    try:
        return np.asarray(value).astype(np.float32, order="C", casting="same_kind")
    except (TypeError, ValueError):
        raise rt.wrong_type(name, "a real number or an array of them", value) from None


class Epilogue:
    """All that happens to the sums. It keeps its own copy of each scale and operand."""

    def __init__(self, m: int, n: int, scales: dict[str, Any], steps: Iterable[Any]) -> None:
        self.params, self.chain = dnnl.UkernelAttrParams(), dnnl.PostOps()
        self.masks: dict[str, int] = {}
        for which, scale in scales.items():
            if scale is not None:
                self._add_scale(which, _floats(scale, f"{which}_scale").reshape(-1), n)
        operands: list[Any] = [
            self._add_step(step, f"post_ops[{index}]", m, n)
            for index, step in enumerate(rt.items(steps, "post_ops"))
        ]
        self.params.set_post_ops_args([operand for operand in operands if operand is not None])
        self.is_empty = not (self.masks or operands)

    def apply_to(self, kernel: dnnl.Brgemm, n: int, d_dt: dnnl.DataType) -> None:
        kernel.set_post_ops(n, d_dt, self.chain)
        for which, mask in self.masks.items():
            getattr(kernel, f"set_{which}_scales")(mask)

    def _add_scale(self, which: str, values: arrays.Array, n: int) -> None:
        if values.size != 1 and (which != "b" or values.size != n):
            per_column = f", or {n}" * (which == "b")
            raise ValueError(f"{which}_scale must have 1 value{per_column}, not {values.size}")
        self.masks[which] = _PER_COLUMN * (values.size > 1)
        getattr(self.params, f"set_{which}_scales")(values)

    def _add_step(self, step: Any, label: str, m: int, n: int) -> arrays.Array | None:
        name, *given = [step] if isinstance(step, str) else rt.items(step, label, at_least=1)
        if not isinstance(name, str) or name not in (*_ELTWISE, *_BINARY):
            raise ValueError(f"{label} must be one of {', '.join([*_ELTWISE, *_BINARY])}")
        if name in _ELTWISE:
            usual = _ELTWISE[name]
            if len(given) > len(usual):
                raise ValueError(f"{label}: {name} takes at most {len(usual)} parameters")
            kind = dnnl.AlgKind[f"ELTWISE_{name.upper()}"]
            self.chain.append_eltwise(kind, *given, *usual[len(given) :])
            return None
        if len(given) != 1:
            raise ValueError(f"{label} must be ({name!r}, operand)")
        operand = np.atleast_2d(_floats(given[0], label))
        if operand.shape not in ((1, 1), (1, n), (m, 1), (m, n)):
            raise ValueError(f"{label}: {operand.shape} does not broadcast to {(m, n)}")
        if operand.shape[0] > 1:
            # oneDNN misreads a column.
            operand = np.broadcast_to(operand, (m, n)).copy()
        desc = dnnl.MemoryDesc(operand.shape, dnnl.DataType.F32)
        self.chain.append_binary(dnnl.AlgKind[f"BINARY_{name.upper()}"], desc)
        return operand
