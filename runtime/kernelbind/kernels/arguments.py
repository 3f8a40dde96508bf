"""What a kernel declares of its arguments, and how a Python value becomes one of them."""

from __future__ import annotations

import ctypes
import math
import struct
import sys
import warnings
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from kernelbind.errors import NotAvailableError
from kernelbind.kernels import c_types, records
from kernelbind.runtime import buffers, values

if TYPE_CHECKING:
    from kernelbind.kernels.type_tables import TypeTable

NumberKind = Literal["signed", "unsigned", "integer", "float", "struct"]
ArgumentKind = Literal[
    "value", "global", "constant", "local", "image", "sampler", "pipe", "queue", "unknown"
]

_FORMAT_KINDS = {
    **dict.fromkeys("bhilqn", "signed"),
    **dict.fromkeys("BHILQN", "unsigned"),
    **dict.fromkeys("efd", "float"),
}
_NUMPY_KINDS = {"signed": "i", "unsigned": "u", "float": "f"}
_FLOAT_CODES = {2: "=e", 4: "=f", 8: "=d"}


class SpentArgumentError(NotAvailableError):
    """The driver would take the value only on a kernel object that has had no earlier one."""


class ValueType(NamedTuple):
    """A scalar, a vector or a struct in a kernel."""

    kind: NumberKind
    """``"signed"``, ``"unsigned"``, ``"float"``, ``"struct"`` or, in SPIR-V, ``"integer"``."""
    width: int
    """The bytes of one lane, or of the whole struct."""
    lanes: int = 1
    """The length of a vector, or else 1."""
    layout: bytes | None = None
    """Marks where a struct's numbers start, as far as that is known. None if nobody can tell."""
    hides_unions: bool = False
    """Whether some of those numbers may be a union's."""
    fields: tuple[Field, ...] = ()
    """A struct's members, as far as they are known."""

    @property
    def size(self) -> int:
        """The size in bytes. A vector of three takes the room of four."""
        return self.width * (4 if self.lanes == 3 else self.lanes)

    def matches(self, kind: str | None, width: int) -> bool:
        """Whether numbers of that kind and width are this type's lanes."""
        same = kind == self.kind or (self.kind == "integer" and kind in ("signed", "unsigned"))
        return same and width == self.width


class Field(NamedTuple):
    """A member of a struct."""

    name: str
    """Its name. SPIR-V seldom has one, and then it is ``f0``, ``f1`` and so on."""
    offset: int
    """Where it starts, in bytes."""
    value_type: ValueType
    """Its type, or that of its items."""
    shape: tuple[int, ...] = ()
    """An array's lengths."""
    in_union: bool = False
    """Whether it shares its place with other members."""


Meaning = ValueType | ArgumentKind


def struct_of(size: int, fields: Sequence[Field]) -> ValueType:
    """Its layout ends before the first member that is not wholly known."""
    layout = bytearray(min(size, records.MOST_BYTES))
    end = len(layout)
    for field in fields:
        item, count = field.value_type, math.prod(field.shape)
        marks = _marks(item)
        if field.in_union:
            marks = records.IN_UNION[: item.size].ljust(item.size, b"\0")
        if len(marks) < item.size:
            end, count = min(end, field.offset + len(marks)), min(count, 1)
        run = marks * min(count, records.MOST_BYTES // (item.size or 1) + 1)
        layout[field.offset : field.offset + len(run)] = run
    return ValueType("struct", size, 1, bytes(layout[:end]), False, tuple(fields))


def _marks(member: ValueType) -> bytes:
    if member.kind == "struct":
        return member.layout or b""
    # A single byte takes either sign, as a pointer to char does.
    lane = records.number("integer" if member.width == 1 else member.kind, member.width)
    return (lane * member.lanes).ljust(member.size, b"\0")


class Usage(NamedTuple):
    """What a SPIR-V kernel's code does with the memory behind one pointer."""

    computed: frozenset[ValueType]
    """The types in which it computes on what it loads, or computes what it stores."""
    as_bits: frozenset[ValueType]
    """The integers that it only masks, compares or sets, as it might a float's bits."""
    moved: frozenset[ValueType]
    """The types that it loads or stores, and the type that the module gives the pointer."""
    indexed: frozenset[ValueType]
    """The types by which it steps the pointer. An optimiser keeps these, or makes them bytes."""
    strides: frozenset[int]
    """The bytes by which it steps the pointer, where the optimiser made bytes of the type."""


class KernelArgument(NamedTuple):
    """One argument, as its kernel declares it."""

    position: int
    """Its index, from 0."""
    name: str
    """Its name, which SPIR-V may lack."""
    kind: ArgumentKind
    """A pointer's address space, or one of value, image, sampler, pipe, queue and unknown."""
    type_name: str
    """Its type, as OpenCL C spells it."""
    known_type: ValueType | None = None
    """Its :attr:`value_type`, as far as that is known without another build."""
    readonly: bool = False
    """Whether the kernel promises not to write through it."""
    is_guess: bool = False
    """Whether a pointer's type is only what the compiler made of it, which arrays need not have."""
    usage: Usage | None = None
    """For such a pointer, what the kernel's code shows of its type, if it computes with it."""
    table: TypeTable | None = None
    """What measures a type that the source defines."""

    @property
    def value_type(self) -> ValueType | None:
        """The value's type, or what the pointer points to, if that can be known.

        The first one of a program's own structs and typedefs takes a build, which serves them all.
        """
        measured = self.table and self.table.meaning(self)
        return measured if isinstance(measured, ValueType) else self.known_type

    def __str__(self) -> str:
        space = f"{self.kind} " * (self.kind in ("global", "constant", "local"))
        return f"argument {self.position} ({space}{self.type_name} {self.name}".rstrip() + ")"


def pack_value(declared: ValueType, value: Any, name: str) -> bytes:
    """Converts a number or a tuple by its value. An array or a record must have the right type."""
    records.require_unmasked(value, name)
    if declared.lanes > 1 and isinstance(value, (tuple, list)):
        lanes = values.fixed_items(
            value, name, lambda item, label: _number(declared, item, label), declared.lanes
        )
        return b"".join(lanes).ljust(declared.size, b"\0")
    dtype = getattr(value, "dtype", None) if hasattr(value, "tobytes") else None
    if dtype is not None and declared.lanes == 1 and declared.kind != "struct":
        is_number = getattr(value, "ndim", 1) == 0 and dtype.kind in "biuf"
        if is_number and not _is_verbatim(declared, value):
            value, dtype = value.item(), None
    is_plain_number = isinstance(value, (int, float)) and dtype is None
    if is_plain_number and declared.lanes == 1 and declared.kind != "struct":
        return _number(declared, value, name)
    if dtype is not None:
        _require_dtype(declared, dtype, name)
        if not records.is_native(dtype):
            raise ValueError(f"{name} must be in this machine's byte order")
        value = value if getattr(value, "ndim", 0) else value.tobytes()
    elif not isinstance(value, (bytes, bytearray)):
        _require_format(declared, value, name)
    data = buffers.contents(buffers.readable(value, name))
    if len(data) not in (declared.size, declared.width * declared.lanes):
        raise ValueError(f"{name} must have {declared.size} bytes, not {len(data)}")
    return data.ljust(declared.size, b"\0")


def _require_dtype(declared: ValueType, dtype: Any, name: str) -> None:
    if dtype.hasobject:
        raise TypeError(f"{name} holds Python objects, which C can't use")
    if dtype.kind == "V" and dtype.type.__module__ == "numpy":
        # A size that differs is reported with the number of bytes.
        if dtype.itemsize == declared.size and (why := record_difference(declared, dtype, name)):
            raise TypeError(f"{name} is not like {dtype}: {why}")
    elif not is_made_of(declared, dtype, name):
        raise TypeError(f"{name} must be {_expected(declared)}, not {dtype}")


def record_difference(declared: ValueType, dtype: Any, name: object) -> str | None:
    """Says how a record of the right size is not this type. Plain bytes are any type."""
    given = records.layout_of(dtype)
    return _difference(declared, given, name) if any(given) else None


def is_made_of(declared: ValueType, dtype: Any, name: object) -> bool:
    """Whether a run of numbers of a plain dtype, with no gap, makes up the type."""
    if not dtype.itemsize or (dtype.kind == "c" and declared.size < dtype.itemsize):
        return False
    given = records.layout_of(dtype)
    if declared.kind != "struct":
        return not records.mismatch(given, records.number(declared.kind, declared.width))
    wanted = declared.layout or b""
    run = (given * (len(wanted) // len(given) + 1))[: len(wanted)]
    may_be_union = records.IN_UNION in wanted or declared.hides_unions
    is_dense = run.count(0) == wanted.count(0)
    fits = not declared.size % dtype.itemsize if may_be_union else is_dense
    return fits and not _difference(declared, run, name)


def _difference(declared: ValueType, given: bytes, name: object) -> str | None:
    """What is neither surely wrong nor known to be right passes with a warning."""
    if declared.kind != "struct":
        lanes = records.number(declared.kind, declared.width) * declared.lanes
        return records.mismatch(given, lanes)
    if declared.layout is None:
        return None
    why = records.mismatch(given, declared.layout)
    if why and not declared.hides_unions:
        return why
    if why:
        doubt = f"is right only if a union is there: {why}"
    elif len(declared.layout) < declared.size:
        doubt = f"is not checked from byte {len(declared.layout)} of its struct on"
    else:
        return None
    advice = (
        f"The compiler doesn't tell. To vouch for it, give its bytes: .view('V{declared.size}')"
    )
    warnings.warn(f"{name} {doubt}. {advice}", RuntimeWarning, stacklevel=2)
    return None


def _require_format(declared: ValueType, value: Any, name: str) -> None:
    """For a buffer that is not NumPy's. The caller reports a size that differs."""
    try:
        with buffers.view_of(value) as view:
            code, width, nbytes = view.format.lstrip("@=<>"), view.itemsize, view.nbytes
            exporter: Any = view.obj
    except (TypeError, ValueError):
        raise values.wrong_type(name, _expected(declared), value) from None
    kind, record = _FORMAT_KINDS.get(code), c_types.record_class(exporter)
    if record and ctypes.sizeof(record) == width:
        item = records.layout_of_ctype(record)
    elif declared.kind != "struct":
        if not declared.matches(kind, width):
            raise TypeError(f"{name} must be {_expected(declared)}, not {type(value).__name__}")
        return
    elif hasattr(exporter, "dtype") and exporter.itemsize == width > 1:
        item = records.layout_of(exporter.dtype)
    elif kind and width > 1:
        item = records.layout_of_scalar(_NUMPY_KINDS[kind], width)
    else:
        # Plain bytes are any struct.
        return
    is_sized = nbytes in (declared.size, declared.width * declared.lanes)
    if is_sized and any(item) and (why := _difference(declared, item * (nbytes // width), name)):
        raise TypeError(f"{name} is not like {type(exporter).__name__}: {why}")


def pack_by_type(value: Any, name: str) -> bytes:
    """For an argument whose type nobody can tell."""
    records.require_unmasked(value, name)
    if not hasattr(value, "dtype") and isinstance(value, (int, float, tuple, list)):
        raise TypeError(f"The type of {name} is not known, so give it one, as in numpy.int32(1)")
    return buffers.contents(buffers.readable(value, name))


def _is_verbatim(declared: ValueType, value: Any) -> bool:
    """Whether every value of this one's class is packed by copying its bytes."""
    dtype = getattr(value, "dtype", None)
    is_scalar = dtype is not None and type(value) is dtype.type and dtype.char in _FORMAT_KINDS
    return is_scalar and declared.matches(_FORMAT_KINDS[value.dtype.char], value.itemsize)


def is_copied_by_type(declared: ValueType, value: Any) -> bool:
    """For a value that :func:`pack_value` took: whether it would just copy any of the same kind.

    The kind is the class, the dtype and the number of bytes.
    """
    dtype, cls = getattr(value, "dtype", None), type(value)
    if dtype is None:
        return cls in (bytes, bytearray) or c_types.record_class(value) is not None
    if declared.lanes == 1 and declared.kind != "struct":
        return _is_verbatim(declared, value)
    return cls is dtype.type or (cls.__module__, cls.__name__) == ("numpy", "ndarray")


def _expected(declared: ValueType) -> str:
    if declared.kind == "struct":
        return f"a dict, a tuple, a record or a buffer of {declared.size} bytes"
    noun = declared.kind + " integer" * (declared.kind in ("signed", "unsigned"))
    lane = f"{8 * declared.width}-bit {noun}"
    return f"a single {lane}" if declared.lanes == 1 else f"{declared.lanes} {lane}s"


def _number(declared: ValueType, value: Any, name: str) -> bytes:
    records.require_unmasked(value, name)
    if declared.kind == "float":
        try:
            return struct.pack(_FLOAT_CODES[declared.width], values.float64(value, name))
        except OverflowError:
            raise OverflowError(f"{name} does not fit a {8 * declared.width}-bit float") from None
    is_negative = hasattr(value, "__index__") and value.__index__() < 0
    signed = declared.kind == "signed" or (declared.kind == "integer" and is_negative)
    number = values.integer_check(8 * declared.width, signed)(value, name)
    return number.to_bytes(declared.width, sys.byteorder, signed=signed)
