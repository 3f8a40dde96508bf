"""Holds arrays and names against a kernel's declared arguments."""

from __future__ import annotations

import itertools
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from kernelbind import runtime as rt
from kernelbind.compute import arrays
from kernelbind.compute.devices.buffers import Buffer
from kernelbind.kernels import KernelArgument, ValueType, is_made_of, record_difference

Declared = Sequence[KernelArgument]
POINTERS = ("global", "constant")


def find(kernel: str, declared: Declared, key: object) -> KernelArgument:
    if isinstance(key, str):
        found = (argument for argument in declared if argument.name == key and key)
    elif hasattr(key, "__index__"):
        found = (argument for argument in declared if argument.position == key)
    else:
        raise rt.wrong_type("An argument's key", "its name or its index", key)
    if argument := next(found, None):
        return argument
    valid = ", ".join(f"{other.position} {other.name}".strip() for other in declared)
    raise ValueError(f"{kernel} has no argument {key!r}. Its arguments are: {valid or 'none'}")


def missing(kernel: str, absent: Declared) -> str:
    return f"{kernel} has no value for {', '.join(map(str, absent))}"


def in_order(
    kernel: str, declared: Declared, values: Sequence[Any], named: Mapping[str, Any]
) -> list[Any]:
    if len(values) > len(declared):
        raise TypeError(f"{kernel} takes {len(declared)} arguments, not {len(values)}")
    given = dict(enumerate(values))
    for name, value in named.items():
        argument = find(kernel, declared, name)
        if argument.position in given:
            raise TypeError(f"{kernel} got two values for {argument}")
        given[argument.position] = value
    if len(given) < len(declared):
        raise TypeError(missing(kernel, [a for a in declared if a.position not in given]))
    return [given[argument.position] for argument in declared]


def check_array(argument: KernelArgument, array: arrays.Array | Buffer) -> None:
    target, dtype = argument.value_type, array.dtype
    if target is None or argument.is_guess:
        return
    if dtype.kind == "V" and dtype.type.__module__ == "numpy":
        is_sized = dtype.itemsize == target.size
        if why := record_difference(target, dtype, argument) if is_sized else "their sizes differ":
            raise TypeError(f"{argument} needs an array of {_name(target)}, not {dtype}: {why}")
    elif not _holds(target, dtype, argument):
        raise TypeError(f"{argument} needs an array of {_name(target)}, not {dtype}")
    if target.lanes == 3 and array.shape[-1:] == (3,) and not dtype.names:
        raise ValueError(f"{argument}: a vector of 3 takes the room of 4, so pad the last axis")
    if array.nbytes % target.size:
        count = target.size // dtype.itemsize
        raise ValueError(f"{argument} needs a multiple of {count} items, not {array.size}")


def _name(target: ValueType) -> str:
    if target.kind == "struct":
        return f"records of {target.size} bytes"
    kinds = {"signed": "int{}", "unsigned": "uint{}", "integer": "int{0} or uint{0}"}
    return kinds.get(target.kind, "float{}").format(8 * target.width)


def _holds(target: ValueType, dtype: np.dtype[Any], argument: KernelArgument) -> bool:
    """A char is C's byte, and takes any."""
    is_byte = dtype.itemsize == 1 and dtype.kind in "ub"
    return is_made_of(target, dtype, argument) or (is_byte and target == ValueType("signed", 1))


class Passed(NamedTuple):
    """An array among a call's arguments."""

    array: arrays.Array
    users: list[KernelArgument]
    is_written: bool
    stands_alone: bool
    """Whether it is sure to share no memory with another."""


def arrays_among(declared: Declared, values: Sequence[Any]) -> list[Passed]:
    """An array that is given twice counts once, as it would be one pointer in C."""
    views: dict[Any, tuple[arrays.Array, list[KernelArgument]]] = {}
    for argument, value in zip(declared, values, strict=True):
        is_pointer = argument.kind in POINTERS or (
            argument.kind == "unknown" and isinstance(value, np.ndarray) and value.ndim
        )
        if is_pointer and not isinstance(value, (rt.Reference, type(None))):
            array = arrays.view(value, str(argument))
            check_array(argument, array)
            if not argument.readonly:
                arrays.require_writable(array, str(argument))
            key = arrays.address(array), array.shape, array.strides, array.dtype
            views.setdefault(key, (array, []))[1].append(argument)
    writers = {key: [a for a in users if not a.readonly] for key, (_, users) in views.items()}
    mingled = set()
    for first, second in itertools.combinations(views, 2):
        if np.may_share_memory(views[first][0], views[second][0]):
            mingled |= {first, second}
            are_written = writers[first] and writers[second]
            if are_written and np.shares_memory(views[first][0], views[second][0]):
                raise ValueError(
                    f"{writers[first][0]} and {writers[second][0]} overlap, and both may be written"
                )
    return [Passed(*views[key], bool(writers[key]), key not in mingled) for key in views]
