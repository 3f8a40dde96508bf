"""Says where this machine's C expects each argument of a function."""

from __future__ import annotations

import sys
from typing import Any, NamedTuple

from kernelbind.runtime import by_value
from kernelbind.runtime.by_value import (
    AARCH64_REGISTERS,
    IS_AARCH64,
    IS_SYSTEM_V,
    IS_WIN64,
    REAL_REGISTERS,
    SYSTEM_V_REGISTERS,
)
from kernelbind.runtime.cdata import ffi

# The runner has a prototype for each of these shapes of call.
NARROW, WIDE, WITH_REALS, GIVING_REAL = range(4)
_MOST_WORDS = {NARROW: 6, WIDE: 24, WITH_REALS: 12, GIVING_REAL: 12}
_FIRST_REAL = 24
# These pass floating numbers in registers of their own, and count them apart from the others.
_HAS_REAL_REGISTERS = IS_SYSTEM_V or IS_AARCH64
_WIN64_REGISTERS = 4


class UnsupportedError(Exception):
    """The runner can't make this call here, so the Python wrapper does."""


class Part(NamedTuple):
    position: int
    """Which parameter it is of."""
    place: int
    offset: int = 0
    """With ``length``, which bytes it is of a struct that is passed by value."""
    length: int = 0


def is_real(c_type: Any) -> bool:
    return c_type.cname in ("float", "double")


def arrange(function: Any) -> tuple[list[Part], int]:
    """Takes cffi's type of a function, and returns the parts of a call and its shape."""
    if (
        function.ellipsis
        or function.result.kind in ("struct", "union")
        or sys.byteorder != "little"
        or by_value.needs_lowering(function)
    ):
        raise UnsupportedError
    if any(each.kind == "primitive" and ffi.sizeof(each) > 8 for each in function.args):
        raise UnsupportedError
    if IS_WIN64:
        return _arrange_for_win64(function)
    parts: list[Part] = []
    # Only System V puts an argument on the stack while registers are free.
    words, stacked, reals = 0, SYSTEM_V_REGISTERS, 0
    for position, c_type in enumerate(function.args):
        pieces = _pieces(c_type)
        wanted = sum(is_floating for is_floating, _, _ in pieces)
        fits = reals + wanted <= REAL_REGISTERS
        if IS_SYSTEM_V:
            fits &= len(pieces) <= 2 and words + len(pieces) - wanted <= SYSTEM_V_REGISTERS
        elif not fits:
            raise UnsupportedError
        elif words < AARCH64_REGISTERS < words + len(pieces) - wanted:
            # A struct is never split. It goes on the stack, and the last register stays empty.
            words = AARCH64_REGISTERS
        for is_floating, offset, length in pieces:
            if not fits:
                place, stacked = stacked, stacked + 1
            elif is_floating:
                place, reals = _FIRST_REAL + reals, reals + 1
            else:
                place, words = words, words + 1
            parts.append(Part(position, place, offset, length))
    used = stacked if stacked > SYSTEM_V_REGISTERS else words
    shape = NARROW if used <= _MOST_WORDS[NARROW] else WIDE
    if reals or is_real(function.result):
        shape = GIVING_REAL if is_real(function.result) else WITH_REALS
    # Apple's arm64 packs what lies on the stack.
    is_packed = sys.platform == "darwin" and not IS_SYSTEM_V and used > AARCH64_REGISTERS
    if used > _MOST_WORDS[shape] or is_packed or (shape > WIDE and not _HAS_REAL_REGISTERS):
        raise UnsupportedError
    return parts, shape


def _arrange_for_win64(function: Any) -> tuple[list[Part], int]:
    """Each parameter takes one word, by its position.

    No prototype of the runner's fits a floating number in a register. A struct of another size
    than an integer's goes as the address of a copy, which the runner does not make.
    """
    if is_real(function.result) or len(function.args) > _MOST_WORDS[WIDE]:
        raise UnsupportedError
    parts = []
    for position, c_type in enumerate(function.args):
        length = ffi.sizeof(c_type) if c_type.kind in ("struct", "union") else 0
        if length not in (0, 1, 2, 4, 8) or (is_real(c_type) and position < _WIN64_REGISTERS):
            raise UnsupportedError
        parts.append(Part(position, position, 0, length))
    return parts, NARROW if len(parts) <= _MOST_WORDS[NARROW] else WIDE


def _pieces(c_type: Any) -> list[tuple[bool, int, int]]:
    """For each register or word: whether it is floating, and which bytes of a struct it takes."""
    if c_type.kind not in ("struct", "union"):
        return [(is_real(c_type), 0, 0)]
    if not (IS_SYSTEM_V or IS_AARCH64) or ffi.alignof(c_type) > 8:
        raise UnsupportedError
    size = ffi.sizeof(c_type)
    words = [(start, min(8, size - start)) for start in range(0, size, 8)]
    if IS_SYSTEM_V:
        leaves = list(by_value.leaves(c_type))
        return [
            (all(leaf.is_real for leaf in leaves if leaf.offset // 8 == start // 8), start, length)
            for start, length in words
        ]
    if by_value.homogeneous(c_type):
        return [(True, leaf.offset, leaf.size) for leaf in by_value.leaves(c_type)]
    if len(words) > 2:
        # A larger struct goes as the address of a copy, which the runner does not make.
        raise UnsupportedError
    return [(False, start, length) for start, length in words]
