"""The NumPy type of what a kernel's argument is, or points to."""

from __future__ import annotations

from typing import Any

import numpy as np

from kernelbind.errors import NotAvailableError
from kernelbind.kernels import KernelArgument, ValueType

_LETTERS = {"float": "f", "unsigned": "u", "signed": "i", "integer": "i"}


def of_argument(argument: KernelArgument) -> np.dtype[Any]:
    if argument.kind in ("image", "sampler", "queue"):
        raise TypeError(f"{argument} has no NumPy type")
    declared = argument.value_type
    if declared is None or (declared.kind == "struct" and not declared.fields):
        raise NotAvailableError(f"The compiler doesn't tell what {argument} is made of")
    if argument.is_guess and declared.kind != "struct":
        raise NotAvailableError(f"SPIR-V doesn't tell what {argument} was declared to point to")
    return _dtype(declared, (), False)


def _dtype(item: ValueType, shape: tuple[int, ...], is_member: bool) -> np.dtype[Any]:
    """A vector of three takes the room of four, which only a struct can leave as a gap."""
    if item.kind != "struct":
        lanes = item.lanes if is_member and not shape else item.size // item.width
        axes = (*shape, lanes) if lanes > 1 else shape
        return np.dtype((f"{_LETTERS[item.kind]}{item.width}", axes))
    if not item.fields:
        return np.dtype((f"V{item.size}", shape))
    layout: Any = {
        "names": [field.name for field in item.fields],
        "formats": [_dtype(field.value_type, field.shape, True) for field in item.fields],
        "offsets": [field.offset for field in item.fields],
        "itemsize": item.size,
    }
    return np.dtype((np.dtype(layout), shape))
