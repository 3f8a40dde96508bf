"""Fetches and decodes what C hands back."""

from __future__ import annotations

import sys
from collections.abc import Callable
from typing import Any

from kernelbind.errors import Error
from kernelbind.runtime import cdata, values

Call = Callable[[int, Any, Any], int]


def enumeration(
    call: Call, ffi: Any, item_type: str, count_type: str, empty: tuple[int, ...] = ()
) -> list[Any]:
    """Asks for the count and then for the items, and again if their number grew meanwhile.

    ``call(capacity, items, count)`` raises on failure. ``empty`` lists the statuses for "none".
    """
    count = ffi.new(f"{count_type} *")
    if call(0, ffi.NULL, count) in empty:
        return []
    while capacity := count[0]:
        found = ffi.new(f"{item_type}[]", capacity)
        if call(capacity, found, count) in empty:
            break
        if count[0] <= capacity:
            return detached(ffi, found, count[0])
    return []


def query(call: Call, size: int | None) -> bytes:
    """Returns an info query's answer. Without ``size``, it asks for the size first."""
    answered = cdata.ffi.new("size_t *")
    if size is None:
        call(0, cdata.NULL, answered)
        size = answered[0]
        if not size:
            return b""
    size = answered[0] = values.size(size, "size")
    answer = cdata.ffi.new("char[]", size)
    call(size, answer, answered)
    return bytes(cdata.ffi.buffer(answer, min(size, answered[0])))


def scalar(
    handle: Any, name: str, selector: int, ffi: Any, c_type: str, query: Callable[..., bytes]
) -> Any:
    """Asks for one number with the least ado. ``query`` is the general form, which raises."""
    resource, size, answer = handle._use(), ffi.sizeof(c_type), ffi.new(f"{c_type} *")
    # The answer starts as zero, so a shorter one reads right.
    if getattr(resource.lib, name)(resource.pointer, selector, size, answer, cdata.NULL):
        return one(ffi, c_type, query(selector, size=size))
    return answer[0]


def query_log(selector: object) -> str:
    return f"The query was for {selector!r}."


def many(ffi: Any, c_type: str, answer: bytes) -> list[Any]:
    if len(answer) % ffi.sizeof(c_type):
        raise Error(f"The driver answered with {len(answer)} bytes, which is no array of {c_type}")
    found = ffi.from_buffer(f"{c_type}[]", answer)
    return detached(ffi, found, len(found))


def one(ffi: Any, c_type: str, answer: bytes) -> Any:
    if 0 < len(answer) < ffi.sizeof(c_type) and ffi.typeof(c_type).kind == "primitive":
        # PoCL answers with 32 bits for some 64-bit masks.
        return int.from_bytes(answer, sys.byteorder)
    if answer and not any(answer) and ffi.typeof(c_type).kind == "pointer":
        # NVIDIA's null handle may have 32 bits too.
        return ffi.cast(c_type, 0)
    if len(answer) != ffi.sizeof(c_type):
        raise Error(f"The driver answered with {len(answer)} bytes, which is no {c_type}")
    return many(ffi, c_type, answer)[0]


def detached(ffi: Any, array: Any, count: int) -> list[Any]:
    """A struct that is an array's element doesn't keep the array alive, so it is copied."""
    item = ffi.typeof(array).item
    if item.kind in ("struct", "union"):
        return [ffi.new(ffi.getctype(item, "*"), array[index])[0] for index in range(count)]
    return [array[index] for index in range(count)]


def packed(ffi: Any, c_type: str, items: list[Any]) -> bytes:
    return bytes(ffi.buffer(ffi.new(f"{c_type}[]", items)))


def decode(string: Any) -> str:
    """Returns bytes, a ``char`` array or a ``char`` pointer as text, up to the terminator."""
    if not isinstance(string, bytes):
        string = cdata.ffi.string(string) if string else b""
    decoded: str = string.partition(b"\0")[0].decode(errors="replace")
    return decoded


def array_bytes(array: Any) -> bytes:
    return bytes(cdata.ffi.buffer(array))


def at(pointer: Any, count: int) -> list[Any]:
    """The items at a pointer, which may be null. They are valid for as long as that memory is."""
    return [pointer[index] for index in range(count)] if pointer else []


def viewed(view: Any, data: str, size: str) -> bytes:
    """Copies what a struct of a pointer and a size refers to."""
    pointer = getattr(view, data)
    return bytes(cdata.ffi.buffer(pointer, getattr(view, size))) if pointer else b""
