"""Describes ctypes' records from their classes. Their buffer formats leave things out."""

from __future__ import annotations

import ctypes
import sys
from collections.abc import Iterator
from typing import Any

RECORDS = ctypes.Structure, ctypes.Union
_KINDS = {
    **dict.fromkeys("bhilq", "i"),
    **dict.fromkeys("fdg", "f"),
    "?": "b",
    "c": "S",
    "O": "O",
}
_NATIVE_TWIN, _FOREIGN_ORDER = (
    ("__ctype_le__", ">") if sys.byteorder == "little" else ("__ctype_be__", "<")
)


def record_class(value: object) -> Any:
    """Returns the class of a ctypes record, or of the records in an array, or else ``None``."""
    found: Any = type(value)
    while issubclass(found, ctypes.Array):
        found = found._type_
    return found if issubclass(found, RECORDS) else None


def members(record: Any) -> Iterator[tuple[str, int, Any]]:
    """Yields each field's name, offset and class. A bit field stands for its whole integer."""
    for base in reversed(record.__mro__):
        for name, member, *_ in vars(base).get("_fields_", ()):
            yield name, vars(base)[name].offset, member


def kind(scalar: Any) -> str:
    """Returns NumPy's letter for a scalar's kind. A pointer is an unsigned integer."""
    return _KINDS.get(getattr(scalar, "_type_", ""), "u")


def is_native(scalar: Any) -> bool:
    twin = getattr(scalar, _NATIVE_TWIN, scalar)
    return ctypes.sizeof(scalar) == 1 or issubclass(scalar, twin)


def dtype_description(described: Any) -> Any:
    """Returns what ``numpy.dtype`` takes for the same layout."""
    if issubclass(described, ctypes.Array):
        return dtype_description(described._type_), (described._length_,)
    size = ctypes.sizeof(described)
    if not issubclass(described, RECORDS):
        return f"{'=' if is_native(described) else _FOREIGN_ORDER}{kind(described)}{size}"
    fields = list(members(described))
    return {
        "names": [name for name, _, _ in fields],
        "formats": [dtype_description(member) for _, _, member in fields],
        "offsets": [offset for _, offset, _ in fields],
        "itemsize": size,
    }
