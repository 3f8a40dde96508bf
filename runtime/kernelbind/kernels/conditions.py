"""Foresees the value of an ``#if``. The compiler is asked too, and its answer is what counts."""

from __future__ import annotations

import operator
import re
from collections.abc import Callable, Mapping, Sequence

_LEVELS: list[dict[str, Callable[[int, int], int]]] = [
    {"||": lambda left, right: bool(left or right)},
    {"&&": lambda left, right: bool(left and right)},
    {"|": operator.or_},
    {"^": operator.xor},
    {"&": operator.and_},
    {"==": operator.eq, "!=": operator.ne},
    {"<": operator.lt, ">": operator.gt, "<=": operator.le, ">=": operator.ge},
    {"<<": lambda left, right: left << right % 64, ">>": lambda left, right: left >> right % 64},
    {"+": operator.add, "-": operator.sub},
    {
        "*": operator.mul,
        "/": lambda left, right: left // (right or 1),
        "%": lambda left, right: left % (right or 1),
    },
]
_UNARY: dict[str, Callable[[int], int]] = {
    "!": operator.not_,
    "-": operator.neg,
    "+": operator.pos,
    "~": operator.invert,
}


def usual_macros(options: str, version: int, features: Sequence[str]) -> dict[str, int]:
    """What a compiler is likely to define. ``version`` is the device's, such as 300."""
    chosen = re.search(r"-cl-std=CL(\d)\.(\d)", options)
    versions = ((1, 0), (1, 1), (1, 2), (2, 0), (3, 0))
    return {
        **dict.fromkeys([*features, "true", "__clang__", "__ENDIAN_LITTLE__"], 1),
        **{f"CL_VERSION_{major}_{minor}": 100 * major + 10 * minor for major, minor in versions},
        "__OPENCL_VERSION__": version,
        "__OPENCL_C_VERSION__": int(f"{chosen[1]}{chosen[2]}0") if chosen else 120,
    }


def foresee(tokens: Sequence[str], macros: Mapping[str, int]) -> bool:
    """``tokens`` name only the compiler's own macros. What can't be read counts as false."""
    try:
        return bool(_Expression(tokens, macros).conditional())
    except (IndexError, ValueError):
        return False


class _Expression:
    def __init__(self, tokens: Sequence[str], macros: Mapping[str, int]) -> None:
        self._rest, self._macros = ["", *reversed(tokens)], macros

    def conditional(self) -> int:
        value = self._binary(0)
        if self._rest[-1] != "?":
            return value
        self._rest.pop()
        chosen, _, other = self.conditional(), self._rest.pop(), self.conditional()
        return chosen if value else other

    def _binary(self, level: int) -> int:
        if level == len(_LEVELS):
            return self._operand()
        value = self._binary(level + 1)
        while self._rest[-1] in _LEVELS[level]:
            value = _LEVELS[level][self._rest.pop()](value, self._binary(level + 1))
        return value

    def _operand(self) -> int:
        token = self._rest.pop()
        if token in _UNARY:
            return _UNARY[token](self._operand())
        if token == "(":
            value, _ = self.conditional(), self._rest.pop()
            return value
        if token == "defined":
            return self._rest.pop() in self._macros
        if token.isidentifier():
            return self._macros.get(token, 0)
        digits = token.rstrip("uUlL")
        return int(digits, 8 if re.fullmatch(r"0\d+", digits) else 0)
