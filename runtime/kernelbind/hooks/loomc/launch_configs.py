"""Launch-config functions, and their arguments.

loomc takes each argument as 64 bits and ignores those that the type lacks, and no call tells the
types. So they are read from the artifact itself, which loomc can print as text.
"""

from __future__ import annotations

import re
import struct
from collections.abc import Callable
from typing import Any

from kernelbind import loomc
from kernelbind import runtime as rt
from kernelbind.errors import Error
from kernelbind.loomc.raw import ffi

_DEFINITION = re.compile(r'func\.def [^@\n]*@"?([^("\s]+)"?\(([^)]*)\)')
# For each float type: the struct code that rounds to it, the bits to drop, and its NumPy dtype.
_FLOATS = {
    "f64": ("d", 0, "float64"),
    "f32": ("f", 0, "float32"),
    "f16": ("e", 0, "float16"),
    "bf16": ("f", 16, "bfloat16"),
}
_IDENTITY = rt.Fact[object]()
_SIGNATURES = rt.Fact[dict[str, tuple[tuple[str, str], ...]]]()


class LaunchConfigFunction:
    """One function of a launch-config program. It works only with that program."""

    __slots__ = ("_program", "_token", "name", "parameters")
    name: str
    """The name that it was looked up by."""
    parameters: tuple[tuple[str, str], ...] | None
    """The name and the Loom type of each argument, if the library could print the artifact."""

    def __init__(self, program: loomc.LaunchConfigProgram, token: int, name: str) -> None:
        self._program, self._token, self.name = _IDENTITY.setdefault(program, object()), token, name
        self.parameters = (_SIGNATURES.get(program) or {}).get(name)

    def token_for(self, program: loomc.LaunchConfigProgram) -> int:
        """Returns what C knows it by. That is only a position, so another program is refused."""
        if self._program is not _IDENTITY.get(program):
            raise ValueError(f"function: {self.name} belongs to another program")
        return self._token

    def __repr__(self) -> str:
        listed = ", ".join(f"{name}: {kind}" for name, kind in self.parameters or ())
        return f"<LaunchConfigFunction {self.name}({listed})>"


def note_loaded(program: loomc.LaunchConfigProgram, artifact: rt.Span) -> None:
    contents = rt.borrow(loomc.ByteSequence, artifact.pointer.contents).clone()
    try:
        source = loomc.Source(
            loomc.SourceOptions(format=loomc.SourceFormat.BYTECODE, contents=contents)
        )
        module, _ = loomc.Context().module_deserialize_from_source(loomc.Workspace(), source)
        printed = module.serialize_to_source(loomc.ModuleSerializeOptions()).contents()
    except Error:
        printed = b""
    signatures = {
        name: tuple(re.findall(r"%([^:\s]+): *([^,\s]+)", parameters))
        for name, parameters in _DEFINITION.findall(rt.decode(printed))
    }
    _SIGNATURES.set(program, signatures)


def looked_up(
    call: Callable[..., int], program: loomc.LaunchConfigProgram, name: rt.Span
) -> LaunchConfigFunction:
    found = ffi.new("loomc_launch_config_function_t *")
    call(found)
    return LaunchConfigFunction(program, found.value, rt.contents(name).decode())


def token(program: loomc.LaunchConfigProgram, function: Any) -> rt.Span:
    if not isinstance(function, LaunchConfigFunction):
        raise rt.wrong_type("function", "LaunchConfigFunction", function)
    return rt.Span((function.token_for(program),), 0, function)


def arguments(function: rt.Span, given: Any) -> rt.Span:
    """The span's size is the number of arguments."""
    assert isinstance(function.owner, LaunchConfigFunction)
    values, declared = rt.items(given, "arguments"), function.owner.parameters
    if declared is None:
        declared = tuple((str(index), _own_type(value)) for index, value in enumerate(values))
    if len(values) != len(declared):
        raise ValueError(f"{function.owner!r} takes {len(declared)} arguments, not {len(values)}")
    bits = [
        _bits(value, f"argument {name} ({kind})", kind)
        for value, (name, kind) in zip(values, declared, strict=True)
    ]
    return rt.Span(bits or ffi.NULL, len(bits))


def _own_type(value: Any) -> str:
    """Where nothing is declared, a float must say its own width, as a NumPy scalar does."""
    dtype = str(getattr(value, "dtype", ""))
    known = (kind for kind, (_, _, name) in _FLOATS.items() if name == dtype)
    return next(known, "f8" if dtype.startswith("float8") else "i64")


def _bits(value: Any, name: str, kind: str) -> int:
    if kind in _FLOATS:
        return _float_bits(rt.float64(value, name), name, *_FLOATS[kind][:2])
    if kind.startswith("f8"):
        dtype = str(getattr(value, "dtype", "")).replace("float8_", "f8").lower()
        if not dtype.startswith(kind.lower()) or value.nbytes != 1:
            raise rt.wrong_type(name, "an ml_dtypes scalar of that type", value)
        return int(value.tobytes()[0])
    width = int(kind[1:]) if re.fullmatch(r"i\d+", kind) else 64
    number = rt.int64(value, name)
    # Loom's integers have no sign, so either reading of a narrow one will do.
    low, high = 0 if kind == "offset" else -(2 ** (width - 1)), 2**width
    if not low <= number < high:
        raise OverflowError(f"{name} must be from {low} to {min(high, 2**63) - 1}, not {number}")
    return int(number % 2**64)


def _float_bits(number: float, name: str, code: str, dropped: int) -> int:
    try:
        bits = int.from_bytes(struct.pack(f"<{code}", number), "little")
    except OverflowError:
        raise OverflowError(f"{name} can't hold {number}") from None
    if not dropped:
        return bits
    rounded = bits + (1 << dropped - 1) - 1 + (bits >> dropped & 1) >> dropped
    if rounded & 0x7FFF == 0x7F80 and abs(number) != float("inf"):
        raise OverflowError(f"{name} can't hold {number}")
    return rounded
