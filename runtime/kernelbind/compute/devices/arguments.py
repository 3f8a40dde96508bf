"""Holds arrays and names against a kernel's declared arguments."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from kernelbind import runtime as rt
from kernelbind.compute import arrays
from kernelbind.kernels import KernelArgument, ValueType, is_made_of, record_difference
from kernelbind.kernels.spirv_usage import require_usable
from kernelbind.runtime.primitives import lease
from kernelbind.runtime.references import Reference
from kernelbind.runtime.spans import overlap, span_in

Declared = Sequence[KernelArgument]
POINTERS = ("global", "constant")
_NDARRAY = np.ndarray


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


class ArrayCheck:
    """Holds arrays and buffers against one argument."""

    def __init__(self, argument: KernelArgument) -> None:
        self.argument, self.name = argument, str(argument)
        self.is_pointer, self.is_written = argument.kind in POINTERS, not argument.readonly
        self.is_value = argument.kind == "value" and argument.value_type is not None
        self.is_unknown, self.is_local = argument.kind == "unknown", argument.kind == "local"
        self._size, self._has_3_lanes = 1, False
        # The check of a dtype reads nothing else, so the dtype is the whole validation key.
        self._dtypes = rt.ValidationCache[Any, bool]()
        self._last_dtype: Any = None

    def require_suits(self, dtype: Any, nbytes: int, shaped: Any) -> None:
        if dtype is not self._last_dtype and dtype not in self._dtypes:
            self._check_new(dtype)
            self._dtypes.mark_validated(dtype, True)
        self._last_dtype = dtype
        if self._has_3_lanes and shaped.shape[-1:] == (3,) and not dtype.names:
            raise ValueError(
                f"{self.name}: a vector of 3 takes the room of 4, so pad the last axis"
            )
        if nbytes % self._size:
            count = self._size // dtype.itemsize
            raise ValueError(f"{self.name} needs a multiple of {count} items, not {shaped.size}")

    def _check_new(self, dtype: Any) -> None:
        """The argument's type is read only now, since to measure a struct takes a build."""
        argument = self.argument
        if not argument.is_guess and (target := argument.value_type):
            self._size, self._has_3_lanes = target.size, target.lanes == 3
            _check_dtype(argument, target, dtype)
        elif argument.usage:
            self._has_3_lanes = {each.lanes for each in argument.usage.indexed} == {3}
            require_usable(argument.usage, dtype, self.name)


def _check_dtype(argument: KernelArgument, target: ValueType, dtype: np.dtype[Any]) -> None:
    if dtype.kind == "V" and dtype.type.__module__ == "numpy":
        is_sized = dtype.itemsize == target.size
        if why := record_difference(target, dtype, argument) if is_sized else "their sizes differ":
            raise TypeError(f"{argument} needs an array of {_name(target)}, not {dtype}: {why}")
    elif not _holds(target, dtype, argument):
        raise TypeError(f"{argument} needs an array of {_name(target)}, not {dtype}")


def _name(target: ValueType) -> str:
    if target.kind == "struct":
        return f"records of {target.size} bytes"
    kinds = {"signed": "int{}", "unsigned": "uint{}", "integer": "int{0} or uint{0}"}
    return kinds.get(target.kind, "float{}").format(8 * target.width)


def _holds(target: ValueType, dtype: np.dtype[Any], argument: KernelArgument) -> bool:
    """A char is C's byte, and takes any."""
    is_byte = dtype.itemsize == 1 and dtype.kind in "ub"
    return is_made_of(target, dtype, argument) or (is_byte and target == ValueType("signed", 1))


class Passed:
    """An array among a call's arguments."""

    def start(self, check: ArrayCheck, position: int, value: Any) -> None:
        """Takes the place of a constructor, which compiled code would call through Python."""
        self.name, self.positions = check.name, [position]
        self.writer = check.name if check.is_written else None
        self.block: Any = None
        self.pin: Any = None
        self.outputs: tuple[Any, ...] = ()
        self.array: Any = value
        self.host: Any = None
        self.span: Any = None
        self.may_be_lent = True
        if type(value) is _NDARRAY:
            self._lease(check, value)
        if self.host is None:
            self.outputs = (value,) if check.is_written else ()
            self.array = arrays.view(value, check.name)
            check.require_suits(self.array.dtype, self.array.nbytes, self.array)
            if check.is_written:
                arrays.require_writable(self.array, check.name)
            self.may_be_lent = self.array.flags.writeable and arrays.is_plain(self.array)

    def _lease(self, check: ArrayCheck, value: Any) -> None:
        """A plain array, which is writable and in C order, needs no more than this."""
        leased, dtype = lease(value, True), value.dtype
        if leased is not None and not leased.address % dtype.alignment:
            check.require_suits(dtype, leased.nbytes, value)
            self.host, self.span = value, span_in(leased, leased.address, leased.nbytes, None)

    def bounds(self) -> rt.Span:
        """Returns the stretch of memory in which its items lie."""
        start, end = np.lib.array_utils.byte_bounds(self.array)
        return rt.span_at(start, end - start)

    def mark_written(self) -> None:
        """Comes just before the launch, so that a refused call changes no tensor's version."""
        for output in self.outputs:
            arrays.mark_written(output)

    def make_plain(self) -> None:
        """Gives it a ``host`` array in C order and native byte order, and a ``span`` of that."""
        if self.host is None:
            self.host = arrays.plain(self.array)
            self.span = rt.readable(arrays.as_bytes(self.host), self.name)


def arrays_among(checks: list[ArrayCheck], values: list[Any]) -> list[Passed]:
    """An array that is given twice counts once, as it would be one pointer in C."""
    found: list[Passed] = []
    for position in range(len(values)):
        check, value = checks[position], values[position]
        is_array = check.is_unknown and isinstance(value, _NDARRAY) and value.ndim
        if (
            (check.is_pointer or is_array)
            and value is not None
            and not isinstance(value, Reference)
        ):
            new = Passed.__new__(Passed)
            new.start(check, position, value)
            _add(found, new)
    for later in range(1, len(found)):
        for earlier in range(later):
            _check_apart(found[earlier], found[later])
    return found


def _add(found: list[Passed], new: Passed) -> None:
    for known in found:
        if _may_overlap(known, new) and _view_key(known.array) == _view_key(new.array):
            known.positions += new.positions
            known.outputs += new.outputs
            known.writer = known.writer or new.writer
            return
    found.append(new)


def _view_key(array: arrays.Array) -> object:
    return arrays.address(array), array.shape, array.strides, array.dtype


def _may_overlap(first: Passed, second: Passed) -> bool:
    if first.span is None or second.span is None:
        return bool(np.may_share_memory(first.array, second.array))
    return overlap(first.span, second.span)


def _check_apart(first: Passed, second: Passed) -> None:
    if _may_overlap(first, second):
        first.may_be_lent = second.may_be_lent = False
        if first.writer and second.writer and np.shares_memory(first.array, second.array):
            raise ValueError(f"{first.writer} and {second.writer} overlap, and both may be written")
