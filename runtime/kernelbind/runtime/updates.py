"""Hands the caller what C has written into memory that was made for one call."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from kernelbind.runtime import buffers, cdata
from kernelbind.runtime.structs import Struct


class WritableArray:
    """A copy of a sequence for C, which may change the items."""

    __slots__ = ("_array", "_before", "pointer")

    def __init__(self, ffi: Any, item_type: str, items: list[Any]) -> None:
        self._array = ffi.new(f"{item_type}[]", items)
        self._before = bytes(ffi.buffer(self._array))
        self.pointer = self._array if items else cdata.NULL

    def write_back(
        self, given: Any, name: str, decode: Callable[[Any], Any], lib: Any = None
    ) -> None:
        """Only what C has changed is stored, so a tuple will do for an array that C only reads."""
        after = bytes(cdata.ffi.buffer(self._array))
        if after == self._before:
            return
        size = len(after) // len(self._array)
        for index, item in enumerate(self._array):
            place = slice(index * size, (index + 1) * size)
            if after[place] != self._before[place] and not _stored(given, index, item, decode, lib):
                raise TypeError(
                    f"C has set {name}[{index}] to {decode(item)!r}, which this "
                    f"{type(given).__name__} can't take. Give a list, or an array of C's type."
                )


def _stored(given: Any, index: int, item: Any, decode: Callable[[Any], Any], lib: Any) -> bool:
    try:
        if isinstance(given[index], Struct):
            given[index]._read(item, lib)
            return True
        given[index] = value = decode(item)
    except (TypeError, ValueError, IndexError, OverflowError):
        return False
    # A NumPy array of another type rounds in silence. A NaN equals nothing.
    kept = given[index].item() if hasattr(given[index], "dtype") else given[index]
    return bool(kept == value or (kept != kept and value != value))


def reread(given: Any, pointer: Any, nbytes: int, is_written: bool) -> Any:
    """Returns the bytes that a struct points to after a call, before which it had ``given``.

    C may have moved on within that buffer, as a decompressor does, or to memory of its own. The
    first gives a view of the buffer. The second gives a copy, since that memory may not last.
    """
    if given is not None:
        span = buffers.readable(given, "")
        start = int(cdata.ffi.cast("uintptr_t", pointer)) - span.address
        if start == 0 and nbytes >= span.nbytes:
            # A larger size tells how much room C would have needed.
            return given
        if 0 <= start < span.nbytes or (start == span.nbytes and not nbytes):
            view = buffers.view_of(given)
            return view.cast("B")[start : start + nbytes]
    found = cdata.ffi.buffer(pointer, nbytes)
    return bytearray(found) if is_written else bytes(found)
