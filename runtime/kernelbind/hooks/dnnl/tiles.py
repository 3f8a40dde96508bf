"""Element types, and the extents of matrices in memory."""

from __future__ import annotations

from typing import Any, NamedTuple, TypeVar

from kernelbind import dnnl
from kernelbind import runtime as rt
from kernelbind.errors import NotAvailableError

_T = TypeVar("_T")
# oneDNN 3.7 cuts sizes to 32 bits without a word.
LIMIT = 2**31


class Element(NamedTuple):
    size: int
    spellings: tuple[str, ...]
    """The dtypes and buffer formats that hold it, its own dtype first."""


ELEMENTS = {
    "F32": Element(4, ("float32", "f")),
    "S32": Element(4, ("int32", "i", "l")),
    "BF16": Element(2, ("bfloat16", "uint16", "H")),
    "F16": Element(2, ("float16", "uint16", "e", "H")),
    "S8": Element(1, ("int8", "b")),
    "U8": Element(1, ("uint8",)),
    "F8_E5M2": Element(1, ("float8_e5m2",)),
    "F8_E4M3": Element(1, ("float8_e4m3fn",)),
    "F64": Element(8, ("float64", "d")),
}
_RAW_BYTES = ("uint8", "B", "c")


def element(data_type: int, name: str) -> Element:
    key = dnnl.DataType(data_type).name
    if key not in ELEMENTS:
        raise ValueError(f"{name} must be one of {', '.join(ELEMENTS)}, not {key}")
    return ELEMENTS[key]


def is_integer(data_type: int) -> bool:
    return data_type in (dnnl.DataType.S8, dnnl.DataType.U8, dnnl.DataType.S32)


def round_up(number: int, multiple: int) -> int:
    return -(-number // multiple) * multiple


def extent(rows: int, columns: int, ld: int, size: int) -> int:
    """The bytes from a matrix's first element to the end of its last."""
    return ((rows - 1) * ld + columns) * size


def require_positive(**numbers: int) -> None:
    for name, number in numbers.items():
        if not 0 < number < LIMIT:
            raise ValueError(f"{name} must be positive and less than 2**31, not {number}")


def require_ld(name: str, ld: int, columns_name: str, columns: int, rows: int, size: int) -> None:
    if ld < columns:
        raise ValueError(f"{name} is {ld}, but it must be at least {columns_name}, {columns}")
    if rows * ld * size >= LIMIT:
        raise ValueError(f"With {name} of {ld} the matrix takes 2 GiB or more")


def spelling(value: Any) -> str:
    dtype = getattr(value, "dtype", None)
    return str(dtype) if dtype is not None else memoryview(value).format.lstrip("@=<")


def require_type(found: str, span: rt.Span, name: str, wanted: Element) -> None:
    """Plain bytes may hold anything."""
    if found not in wanted.spellings and found not in _RAW_BYTES:
        raise TypeError(f"{name} must hold {wanted.spellings[0]}, not {found}")
    if rt.address(span.pointer) % wanted.size:
        raise ValueError(f"{name} must be aligned to its elements of {wanted.size} bytes")


def typed(value: Any, name: str, wanted: Element, is_written: bool = False) -> rt.Span:
    span = (rt.writable if is_written else rt.readable)(value, name)
    require_type(spelling(value), span, name, wanted)
    return span


def facts(handle: rt.Handle, fact: rt.Fact[_T]) -> _T:
    """What was noted when the handle was created. oneDNN has no way to ask for it."""
    found = fact.get(handle)
    if found is None:
        raise NotAvailableError(f"Another library's {type(handle).__name__} can't be checked")
    return found
