"""Global and local sizes, and what a device and a kernel can take of them."""

from __future__ import annotations

import math
from collections.abc import Sequence
from operator import index
from typing import Any

import numpy as np

from kernelbind import runtime as rt
from kernelbind.compute.devices.backend import KernelFacts, Limits, Size

_USUAL_LOCAL_SIZE = 256
_LARGEST_COUNT = 2**63 - 1
_NUMPY_INTEGERS = {np.dtype(code).type for code in np.typecodes["AllInteger"]}


def sizes(given: Sequence[Any], name: str) -> Size:
    """Takes one to three integers, or one sequence of them."""
    return size_of(given[0] if len(given) == 1 else given, name)


def size_of(given: Any, name: str) -> Size:
    """Takes an integer, or a sequence of one to three."""
    is_sequence = type(given) is tuple or type(given) is list
    numbers = tuple(given) if is_sequence else (_as_int(given),)
    if _are_counts(numbers):
        return numbers
    numbers = tuple([_as_int(each) for each in numbers])
    if _are_counts(numbers):
        return numbers
    if hasattr(given, "__iter__") and getattr(given, "ndim", True):
        numbers = given
    return tuple(rt.items(numbers, name, _count, at_least=1, at_most=3))


def is_same_size(given: Any, size: Size | None) -> bool:
    """Whether :func:`size_of` would plainly return ``size``."""
    if given is size or size is None:
        return given is size
    if type(given) is not tuple:
        return len(size) == 1 and _is_number(given, size[0])
    numbers = given
    if len(numbers) != len(size):
        return False
    for axis in range(len(size)):  # noqa: SIM110
        if not _is_number(numbers[axis], size[axis]):
            return False
    return True


def _is_number(given: Any, number: int) -> bool:
    if given is number:
        return True
    given = _as_int(given)
    return type(given) is int and given == number


def _as_int(given: Any) -> Any:
    """Leaves all but NumPy's integers as they are."""
    return index(given) if type(given) is not int and type(given) in _NUMPY_INTEGERS else given


def _are_counts(given: tuple[Any, ...]) -> bool:
    for each in given:
        if type(each) is not int or each < 0 or each > _LARGEST_COUNT:
            return False
    return 1 <= len(given) <= 3


def _count(value: Any, name: str) -> int:
    if (number := rt.int64(value, name)) < 0:
        raise ValueError(f"{name} can't be negative: {number}")
    return number


def padded(size: Size, rank: int = 3) -> Size:
    return size + (1,) * (rank - len(size))


def check_local(local: Size, kernel: str, facts: KernelFacts, limits: Limits) -> None:
    if 0 in local:
        raise ValueError(f"The local size must be positive, not {local}")
    if facts.required_local_size not in (None, padded(local)):
        raise ValueError(
            f"{kernel} requires the local size {facts.required_local_size}, not {local}"
        )
    if math.prod(local) > facts.max_work_size:
        raise ValueError(
            f"The local size {local} is {math.prod(local)} work-items, "
            f"and {kernel} takes at most {facts.max_work_size} on this device"
        )
    if any(size > most for size, most in zip(local, limits.local_sizes, strict=False)):
        raise ValueError(f"The local size {local} is beyond the device's {limits.local_sizes}")


def fitted(local: Size, size: Size, may_be_uneven: bool = False) -> Size:
    """Returns the local size in as many dimensions as the global one."""
    for axis in range(len(size) if may_be_uneven else 0, len(local)):
        if (size[axis] if axis < len(size) else 1) % local[axis]:
            raise ValueError(
                f"The global size {size} is no multiple of the local size {local}, "
                "as this device needs"
            )
    return local if len(local) == len(size) else padded(local)[: len(size)]


def largest_divisors(size: Size, facts: KernelFacts, limits: Limits) -> Size:
    """For a driver that suggests no local size."""
    room, found = min(facts.max_work_size, _USUAL_LOCAL_SIZE), []
    for items, most in zip(size, limits.local_sizes, strict=False):
        found.append(next(each for each in range(min(room, most), 0, -1) if not items % each))
        room //= found[-1]
    return tuple(found)
