"""Passes by value what cffi can't, or passes wrongly: unions, bit-fields, packed structs and more.

Such a function is *lowered*: it is called through another prototype, whose plain arguments land in
the registers and on the stack exactly where this machine's C expects the parts of the real ones.
"""

from __future__ import annotations

import functools
import os
import sys
from collections.abc import Iterator
from typing import Any, NamedTuple

import _cffi_backend

from kernelbind.runtime.cdata import ffi

_MACHINE = os.uname().machine if hasattr(os, "uname") else ""
IS_WIN64 = "(AMD64)" in sys.version or sys.platform in ("cygwin", "msys")
IS_SYSTEM_V = _MACHINE == "x86_64" and not IS_WIN64
IS_AARCH64 = _MACHINE in ("aarch64", "arm64")
SYSTEM_V_REGISTERS, AARCH64_REGISTERS, REAL_REGISTERS = 6, 8, 8
# The generator starts the name of each field that only places the others with this.
PADDING = "_kernelbind_"
# A struct with this field is a vector or the like, whose bytes say nothing about its registers.
OPAQUE = f"{PADDING}opaque"

_backend: Any = _cffi_backend
_WORD, _REAL, _WIDE, _VOID = map(ffi.typeof, ("uint64_t", "double", "long double", "void"))
_ADDRESS = ffi.typeof("char *")
_RESULT = -1


class Leaf(NamedTuple):
    """One number or pointer in a struct or a union."""

    offset: int
    size: int
    kind: str
    """One of float, double, long double, integer, bits and opaque."""

    @property
    def is_real(self) -> bool:
        return self.kind in ("float", "double")


class _Slot(NamedTuple):
    """One argument of the lowered call."""

    c_type: Any
    position: int | None = None
    """Which parameter it is of. A slot without one only fills a place."""
    offset: int | None = None
    """Where it lies in a copy of that argument. Without one, the argument is passed as it is."""
    is_address: bool = False


def _is_complex(c_type: Any) -> bool:
    return c_type.kind == "primitive" and "omplex" in c_type.cname


def _is_aggregate(c_type: Any) -> bool:
    return c_type.kind in ("struct", "union") or _is_complex(c_type)


def leaves(c_type: Any, offset: int = 0) -> Iterator[Leaf]:
    if c_type.kind in ("struct", "union"):
        if OPAQUE in dict(c_type.fields):
            yield Leaf(offset, ffi.sizeof(c_type), "opaque")
            return
        for name, field in c_type.fields:
            if field.bitsize >= 0:
                first, end = field.bitshift // 8, (field.bitshift + field.bitsize + 7) // 8
                yield Leaf(offset + field.offset + first, end - first, "bits")
            elif not name.startswith(PADDING):
                yield from leaves(field.type, offset + field.offset)
    elif c_type.kind == "array":
        for index in range(c_type.length or 0):
            yield from leaves(c_type.item, offset + index * ffi.sizeof(c_type.item))
    elif _is_complex(c_type):
        half = ffi.sizeof(c_type) // 2
        for start in (offset, offset + half):
            yield Leaf(start, half, "float" if half == 4 else "double")
    else:
        is_floating = c_type.cname in ("float", "double", "long double")
        yield Leaf(offset, ffi.sizeof(c_type), c_type.cname if is_floating else "integer")


def _is_plain(c_type: Any) -> bool:
    """Whether libffi, which knows only numbers that follow each other, gets the type right."""
    if c_type.kind == "array":
        return bool(c_type.length) and _is_plain(c_type.item)
    if c_type.kind != "struct":
        return not (_is_aggregate(c_type) or c_type is _WIDE)
    starts = {field.offset for _, field in c_type.fields}
    return len(starts) == len(c_type.fields) and all(
        field.bitsize < 0 and _is_plain(field.type) for _, field in c_type.fields
    )


def needs_lowering(function: Any) -> bool:
    """Takes cffi's type of a function."""
    passed = [each for each in (*function.args, function.result) if _is_aggregate(each)]
    if not (passed and (IS_SYSTEM_V or IS_AARCH64 or IS_WIN64)):
        return False
    if not all(map(_is_plain, passed)):
        return True
    if IS_WIN64:
        # These travel by address, but cffi's own libffi puts them in a register.
        return any(ffi.sizeof(each) in (3, 5, 6, 7) for each in passed)
    # If such a struct takes the last integer register, libffi overwrites the first floating one.
    return IS_SYSTEM_V and any(
        slot.offset == 0 and _eightbytes(function.args[slot.position]) == [_WORD, _REAL]
        for slot in _for_system_v(function)[0][SYSTEM_V_REGISTERS - 1 : SYSTEM_V_REGISTERS]
        if slot.position not in (None, _RESULT)
    )


@functools.cache
def _struct_of(*members: Any) -> Any:
    struct = _backend.new_struct_type("lowered")
    fields = [(f"part{index}", member, -1) for index, member in enumerate(members)]
    _backend.complete_struct_or_union(struct, fields)
    return struct


def _words(c_type: Any) -> range:
    return range(0, ffi.sizeof(c_type), 8)


def _eightbytes(c_type: Any) -> list[Any] | None:
    """The type of each register that System V gives a value, or None if it goes in memory."""
    if ffi.sizeof(c_type) > 16:
        return None
    found, registers = list(leaves(c_type)), []
    numbers = [leaf for leaf in found if leaf.kind not in ("bits", "opaque")]
    if any(leaf.offset % leaf.size or leaf.kind == "long double" for leaf in numbers):
        return None
    for start in _words(c_type):
        inside = [leaf for leaf in found if start - leaf.size < leaf.offset < start + 8]
        kinds = {leaf.kind for leaf in inside}
        if kinds == {"opaque"} or not (kinds or start):
            raise NotImplementedError(f"{c_type.cname} can't be passed by value")
        if kinds:
            registers.append(_WORD if kinds & {"integer", "bits"} else _REAL)
    return registers


def _for_system_v(function: Any) -> tuple[list[_Slot], Any]:
    """Returns the slots, and the type of the lowered call's result."""
    words, reals, stack = list[_Slot](), list[_Slot](), list[_Slot]()
    result, stacked = function.result, 0
    if _is_aggregate(result):
        if registers := _eightbytes(result):
            result = _struct_of(*registers)
        elif ffi.sizeof(result) == 16 and {leaf.kind for leaf in leaves(result)} == {"long double"}:
            result = _WIDE
        else:
            result, words = _VOID, [_Slot(_ADDRESS, _RESULT, 0, True)]
    for position, c_type in enumerate(function.args):
        registers, whole = _eightbytes(c_type) or [], [_Slot(c_type, position)]
        if _is_aggregate(c_type):
            whole = [_Slot(_WORD, position, start) for start in _words(c_type)]
        fits = len(words) + registers.count(_WORD) <= SYSTEM_V_REGISTERS
        if registers and fits and len(reals) + registers.count(_REAL) <= REAL_REGISTERS:
            for register, slot in zip(registers, whole, strict=False):
                typed = slot if slot.offset is None else slot._replace(c_type=register)
                (words if register is _WORD else reals).append(typed)
        else:
            gap = [_Slot(_WORD)] * (stacked % 2 * (ffi.alignof(c_type) > 8))
            stack += gap + whole
            stacked += len(gap) + len(_words(c_type))
    if stack:
        # libffi uses the stack only when the registers are full.
        words += [_Slot(_WORD)] * (SYSTEM_V_REGISTERS - len(words))
        reals += [_Slot(_REAL)] * (REAL_REGISTERS - len(reals))
    return words + reals + stack, result


def homogeneous(c_type: Any) -> list[Any]:
    """On AArch64, up to four floating numbers of one type take a register each."""
    if ffi.sizeof(c_type) > 64:
        return []
    found = set(leaves(c_type))
    kind, *others = {leaf.kind for leaf in found} or {"opaque"}
    if kind == "opaque" and not others:
        raise NotImplementedError(f"{c_type.cname} can't be passed by value")
    is_whole = sum(leaf.size for leaf in found) == ffi.sizeof(c_type)
    is_floating = kind in ("float", "double", "long double") and not others
    return [ffi.typeof(kind)] * len(found) if is_floating and is_whole and len(found) <= 4 else []


def _for_aarch64(function: Any) -> tuple[list[_Slot], Any]:
    slots, words, reals, result = [], 0, 0, function.result
    for position, c_type in enumerate(function.args):
        members, is_aggregate = homogeneous(c_type), _is_aggregate(c_type)
        if not members and ffi.sizeof(c_type) > 16:
            slots.append(_Slot(_ADDRESS, position, 0, True))
            words += 1
            continue
        if members:
            reals += len(members)
            is_moved = reals > REAL_REGISTERS and _WIDE not in members
        else:
            members = [_WORD] * len(_words(c_type))
            is_moved = words % 2 == 1 or words >= AARCH64_REGISTERS
            words += len(members)
        if is_moved and ffi.alignof(c_type) > 8:
            # Its place depends on whether the attribute is on a member, which the spec doesn't say.
            raise NotImplementedError(f"{c_type.cname} can't be passed by value in this place")
        slots.append(
            _Slot(_struct_of(*members), position, 0) if is_aggregate else _Slot(c_type, position)
        )
    if _is_aggregate(result):
        result = _struct_of(*homogeneous(result) or [_WORD] * len(_words(result)))
    return slots, result


def _for_win64(function: Any) -> tuple[list[_Slot], Any]:
    """A value of an integer's size travels as one, and any other as the address of a copy."""

    def slot(position: int, c_type: Any) -> _Slot:
        if not _is_aggregate(c_type):
            return _Slot(c_type, position)
        is_small = ffi.sizeof(c_type) in (1, 2, 4, 8)
        return _Slot(_WORD if is_small else _ADDRESS, position, 0, not is_small)

    slots, result = [slot(*each) for each in enumerate(function.args)], function.result
    room = slot(_RESULT, result)
    return ([room, *slots], _VOID) if room.is_address else (slots, room.c_type)


class Lowered:
    """Is called as cffi's own function would be."""

    def __init__(self, function: Any) -> None:
        self.function, self._declared = function, ffi.typeof(function)
        lower = _for_win64 if IS_WIN64 else _for_system_v if IS_SYSTEM_V else _for_aarch64
        self._slots, self._result = lower(self._declared)
        # cffi's own attribute, ellipsis, is true too of any function that it can't call.
        variadic = _backend.new_function_type(self._declared.args, self._declared.result, True)
        self._is_variadic = self._declared is variadic
        if self._is_variadic and any(slot.position is None for slot in self._slots):
            raise NotImplementedError("a variadic function can't take this type on the stack")
        taken = tuple(slot.c_type for slot in self._slots)
        lowered = _backend.new_function_type(taken, self._result, self._is_variadic)
        self._call = ffi.cast(lowered, function)

    def __call__(self, *arguments: Any) -> Any:
        declared = self._declared
        count = len(declared.args)
        if len(arguments) < count or (len(arguments) > count and not self._is_variadic):
            raise TypeError(f"'{declared.cname}' expects {count} arguments, got {len(arguments)}")
        copies: dict[int | None, _Copy] = {}
        for position, c_type in enumerate(declared.args):
            if _is_aggregate(c_type):
                copies[position] = _Copy(c_type)
                copies[position].pointer(c_type)[0] = arguments[position]
        if _is_aggregate(declared.result):
            copies[_RESULT] = _Copy(declared.result)

        def value(slot: _Slot) -> Any:
            if slot.offset is None:
                return 0 if slot.position is None else arguments[slot.position]
            copy = copies[slot.position]
            return copy.start if slot.is_address else copy.pointer(slot.c_type, slot.offset)[0]

        result = self._call(*map(value, self._slots), *arguments[count:])
        if _RESULT not in copies:
            return result
        if self._result is not _VOID:
            copies[_RESULT].pointer(self._result)[0] = result
        owned = ffi.new(_backend.new_pointer_type(declared.result))
        ffi.memmove(owned, copies[_RESULT].start, ffi.sizeof(declared.result))
        return owned[0]


class _Copy:
    """Room for a value that is aligned to 16 bytes, and reaches to the end of its last word."""

    def __init__(self, c_type: Any) -> None:
        self._memory = ffi.new("char[]", ffi.sizeof(c_type) + 32)
        self.start = self._memory + -int(ffi.cast("uintptr_t", self._memory)) % 16

    def pointer(self, c_type: Any, offset: int = 0) -> Any:
        return ffi.cast(_backend.new_pointer_type(c_type), self.start + offset)


def callable_of(function: Any) -> Any:
    """Returns cffi's function itself, unless it must be lowered."""
    return Lowered(function) if needs_lowering(ffi.typeof(function)) else function


def retyped(function: Any, c_type: Any) -> Any:
    """Takes what :func:`callable_of` has returned, and gives it another prototype."""
    direct = function.function if isinstance(function, Lowered) else function
    return callable_of(ffi.cast(c_type, direct))
