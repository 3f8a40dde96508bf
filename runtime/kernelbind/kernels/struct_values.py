"""Turns a dict or a tuple into the bytes of a struct."""

from __future__ import annotations

import math
import struct
from collections.abc import Mapping, Sequence
from typing import Any

from kernelbind.kernels import records
from kernelbind.kernels.arguments import Field, ValueType, pack_value
from kernelbind.runtime.values import wrong_type

_CODES = {"float": "-efd", "unsigned": "BHIQ", "signed": "bhiq", "integer": "bhiq"}
_PLAIN = frozenset([int, float, bool])
# For each member its name, and None for a number, a length for a run of numbers, or a plan.
_Plan = tuple[tuple[str, Any], ...]


class StructPacker:
    """It is prepared once for each struct. Plain numbers take one call of ``struct.pack``."""

    def __init__(self, declared: ValueType) -> None:
        self._declared, codes = declared, ["="]
        self._plan = _planned(declared, codes)
        self._pack = struct.Struct("".join(codes)).pack

    def pack(self, value: Any, name: str) -> bytes:
        numbers: list[Any] = []
        try:
            if self._plan and _gather(self._plan, value, numbers):
                return self._pack(*numbers)
        except (struct.error, LookupError, TypeError, OverflowError):
            # The general rules take the value or say what is wrong with it.
            pass
        return _packed(self._declared, (), value, name)


def _planned(declared: ValueType, codes: list[str]) -> _Plan:
    """Adds the struct's format to ``codes``. It is empty if only the general rules will do."""
    plan: list[tuple[str, Any]] = []
    end = 0
    for name, offset, item, shape, in_union in declared.fields:
        is_nested = item.kind == "struct"
        if in_union or len(shape) + (is_nested or item.lanes > 1) > 1:
            return ()
        codes.append(f"{offset - end}x")
        if is_nested:
            if not (inner := _planned(item, codes)):
                return ()
            plan.append((name, inner))
            end = offset + item.size
        else:
            count = shape[0] if shape else item.lanes
            codes.append(f"{count}{_CODES[item.kind][item.width.bit_length() - 1]}")
            plan.append((name, count if shape or count > 1 else None))
            end = offset + count * item.width
    codes.append(f"{declared.size - end}x")
    return tuple(plan)


def _gather(plan: _Plan, value: Any, numbers: list[Any]) -> bool:
    is_dict = type(value) is dict
    if not (is_dict or type(value) is tuple) or len(value) != len(plan):
        return False
    for index, (name, form) in enumerate(plan):
        member = value[name if is_dict else index]
        if form is None:
            numbers.append(member)
        elif type(form) is tuple:
            if not _gather(form, member, numbers):
                return False
        elif type(member) is tuple and len(member) == form:
            numbers += member
        else:
            return False
    return _PLAIN.issuperset(map(type, numbers))


def _packed(declared: ValueType, shape: tuple[int, ...], value: Any, name: str) -> bytes:
    if shape or (declared.lanes > 1 and hasattr(value, "ndim")):
        records.require_unmasked(value, name)
        if not isinstance(value, (tuple, list, bytes)) and getattr(value, "ndim", 0) == 0:
            raise wrong_type(name, "a tuple, a list or an array", value)
        if not shape:
            return pack_value(declared, tuple(value), name)
        if len(value) != shape[0]:
            raise ValueError(f"{name} must have {shape[0]} items, not {len(value)}")
        parts = (_packed(declared, shape[1:], v, f"{name}[{at}]") for at, v in enumerate(value))
        return b"".join(parts)
    if declared.kind != "struct" or not isinstance(value, (Mapping, tuple, list)):
        return pack_value(declared, value, name)
    if not declared.fields:
        raise TypeError(f"The members of {name} are not known, so give it a record or bytes")
    data = bytearray(declared.size)
    end, last = 0, ""
    for field, member in _members(declared.fields, value, name):
        if field.offset < end:
            raise ValueError(f"{name}: {last} and {field.name} share a union, so give only one")
        part = _packed(field.value_type, field.shape, member, f"{name}.{field.name}")
        end, last = field.offset + len(part), field.name
        data[field.offset : end] = part
    return bytes(data)


def _members(fields: Sequence[Field], value: Any, name: str) -> list[tuple[Field, Any]]:
    """As in C, a tuple gives a union's first member."""
    if isinstance(value, Mapping):
        names = [field.name for field in fields]
        for key in value.keys() - names:
            raise ValueError(f"{name} has no member {key!r}. Its members are: {', '.join(names)}")
        given = [field for field in fields if field.name in value]
        absent = [field.name for field in fields if not _is_covered(field, given)]
        if absent:
            raise ValueError(f"{name} has no value for {', '.join(absent)}")
        return [(field, value[field.name]) for field in sorted(given, key=lambda f: f.offset)]
    listed: list[Field] = []
    for field in fields:
        if not (field.in_union and listed and field.offset < _end(listed[-1])):
            listed.append(field)
    if len(value) == len(listed) - 1 and _may_be_padding(listed[-1], len(value)):
        listed.pop()
    if len(value) != len(listed):
        wanted = ", ".join(field.name for field in listed)
        raise ValueError(f"{name} must have {len(listed)} items ({wanted}), not {len(value)}")
    return list(zip(listed, value, strict=True))


def _may_be_padding(last: Field, index: int) -> bool:
    """In SPIR-V the gap at a struct's end may be one more member, which is an array of bytes."""
    is_bytes = last.value_type == ValueType("integer", 1) and len(last.shape) == 1
    return is_bytes and last.name == f"f{index}"


def _end(field: Field) -> int:
    return field.offset + math.prod(field.shape) * field.value_type.size


def _is_covered(field: Field, given: Sequence[Field]) -> bool:
    """Whether it is given, or another member of its union in its place."""
    return field in given or any(o.offset < _end(field) and field.offset < _end(o) for o in given)
