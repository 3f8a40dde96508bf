"""Global and local sizes, and what a device and a kernel can take of them."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Any

from kernelbind import runtime as rt
from kernelbind.compute.devices.backend import KernelFacts, Limits, Size

_USUAL_LOCAL_SIZE = 256
_LARGEST_COUNT = 2**63 - 1


def sizes(given: Sequence[Any], name: str) -> Size:
    """Takes one to three integers, or one sequence of them."""
    is_one = len(given) == 1 and type(given[0]) is not int
    if is_one and hasattr(given[0], "__iter__") and getattr(given[0], "ndim", True):
        given = given[0]
    if type(given) is tuple and 1 <= len(given) <= 3 and _are_counts(given):
        return tuple(given)
    return tuple(rt.items(given, name, _count, at_least=1, at_most=3))


def _are_counts(given: Sequence[Any]) -> bool:
    for each in given:  # noqa: SIM110
        if type(each) is not int or not 0 <= each <= _LARGEST_COUNT:
            return False
    return True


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
    pairs = list(zip(padded(size), padded(local), strict=True))
    if any(items % each for items, each in pairs[len(size) * may_be_uneven :]):
        raise ValueError(
            f"The global size {size} is no multiple of the local size {local}, as this device needs"
        )
    return padded(local)[: len(size)]


def largest_divisors(size: Size, facts: KernelFacts, limits: Limits) -> Size:
    """For a driver that suggests no local size."""
    room, found = min(facts.max_work_size, _USUAL_LOCAL_SIZE), []
    for items, most in zip(size, limits.local_sizes, strict=False):
        found.append(next(each for each in range(min(room, most), 0, -1) if not items % each))
        room //= found[-1]
    return tuple(found)
