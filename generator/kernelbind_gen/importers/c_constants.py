"""Evaluates C's constant expressions."""

import math
import operator
import re
import struct
from collections.abc import Callable, Mapping
from typing import Any

from pycparser import c_ast, c_parser

Number = int | float

_BINARY: dict[str, Callable[[Any, Any], Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "|": operator.or_,
    "&": operator.and_,
    "^": operator.xor,
    "<<": lambda value, places: value << min(places, 64),
    ">>": operator.rshift,
    "/": lambda a, b: a / b if float in (type(a), type(b)) else abs(a) // abs(b) * _sign(a * b),
}
_UNARY: dict[str, Callable[[Any], Any]] = {
    "-": operator.neg,
    "+": operator.pos,
    "~": operator.invert,
}
_LIMITS = {"SIZE_MAX": 2**64 - 1}
for _bits in (8, 16, 32, 64):
    _LIMITS |= {
        f"UINT{_bits}_MAX": 2**_bits - 1,
        f"INT{_bits}_MAX": 2 ** (_bits - 1) - 1,
        f"INT{_bits}_MIN": -(2 ** (_bits - 1)),
    }
# The width of each integer type that isn't 64 bits wide, on the platforms that we support.
_WIDTHS = {"char": 8, "int8": 8, "short": 16, "int16": 16, "int32": 32}


def _sign(value: int) -> int:
    return -1 if value < 0 else 1


def as_float32(value: float) -> float:
    try:
        return float(struct.unpack("f", struct.pack("f", value))[0])
    except OverflowError:
        return math.copysign(math.inf, value)


class Evaluator:
    """``definitions`` maps names to expressions, and ``aliases`` typedefs to what they rename."""

    def __init__(self, definitions: Mapping[str, str], aliases: Mapping[str, str]) -> None:
        self.definitions = definitions
        self.aliases = aliases
        self.known: dict[str, tuple[Number, int]] = {}
        self.open: set[str] = set()

    def value_of(self, name: str) -> Number:
        """Raises ``ValueError`` unless ``name`` is a constant."""
        return self._named(name)[0]

    def evaluate(self, node: Any) -> Number:
        return self._typed(node)[0]

    def _named(self, name: str) -> tuple[Number, int]:
        if name in _LIMITS:
            return _LIMITS[name], _LIMITS[name].bit_length() * name.startswith(("U", "S"))
        if name not in self.known:
            if name in self.open or name not in self.definitions:
                raise ValueError(f"{name} is not a constant")
            self.open.add(name)
            try:
                self.known[name] = self._typed(self._parsed(self.definitions[name]))
            finally:
                self.open.discard(name)
        return self.known[name]

    def _parsed(self, text: str) -> Any:
        if re.fullmatch(r"[1-9][0-9]*|0[xX][0-9a-fA-F]+", text):
            return c_ast.Constant("int", text)
        words = set(re.findall(r"[A-Za-z_]\w*", text))
        types = [word for word in words if word in self.aliases or word.endswith("_t")]
        source = "".join(f"typedef int {name};" for name in types if name not in self.definitions)
        try:
            return c_parser.CParser().parse(f"{source} int value = ({text});").ext[-1].init
        except c_parser.ParseError:
            raise ValueError(f"'{text}' is not a constant expression") from None

    def _typed(self, node: Any) -> tuple[Number, int]:
        """Returns the value, and its width in bits if it is unsigned, or else 0."""
        try:
            if isinstance(node, c_ast.ID):
                return self._named(node.name)
            if isinstance(node, c_ast.Constant):
                return _literal(node.type, node.value)
            if isinstance(node, c_ast.Cast):
                return self._cast(" ".join(node.to_type.type.type.names), self.evaluate(node.expr))
            if isinstance(node, c_ast.UnaryOp):
                value, width = self._typed(node.expr)
                return _wrapped(_UNARY[node.op](value), width)
            (left, left_width), (right, right_width) = map(self._typed, (node.left, node.right))
            width = left_width if node.op in ("<<", ">>") else max(left_width, right_width)
            return _wrapped(_BINARY[node.op](left, right), width)
        except (AttributeError, KeyError, TypeError, ZeroDivisionError):
            raise ValueError("the expression is not a constant") from None

    def _cast(self, name: str, value: Number) -> tuple[Number, int]:
        for _ in self.aliases:
            if name not in self.aliases:
                break
            name = self.aliases[name]
        if name in ("float", "double"):
            return as_float32(value) if name == "float" else float(value), 0
        narrow = [bits for word, bits in _WIDTHS.items() if word in name]
        width = narrow[0] if narrow else 64 if re.search("long|_t", name) else 32
        wrapped = int(value) % 2**width
        if name.startswith(("u", "size_t")):
            return wrapped, width * (width >= 32)
        return wrapped - (wrapped >> width - 1 << width), 0


def _literal(c_type: str, text: str) -> tuple[Number, int]:
    if c_type in ("float", "double"):
        value = float.fromhex(text.rstrip("fF")) if "x" in text else float(text.rstrip("fF"))
        return as_float32(value) if c_type == "float" else value, 0
    if c_type == "char" and len(text) == 3:
        return ord(text[1]), 0
    digits = text.rstrip("uUlL")
    number = int(digits, 8) if re.fullmatch("0[0-7]+", digits) else int(digits, 0)
    width = 64 if "long" in c_type or number >= 2**32 else 32
    is_unsigned = "unsigned" in c_type or (digits.startswith("0") and number >= 2 ** (width - 1))
    return number, width * is_unsigned


def _wrapped(value: Number, width: int) -> tuple[Number, int]:
    return (value % 2**width, width) if width and isinstance(value, int) else (value, 0)
