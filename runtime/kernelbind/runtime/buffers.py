"""Lends host memory to C without copying it."""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING, Any, Protocol, TypeAlias

from kernelbind.runtime.cdata import ffi
from kernelbind.runtime.primitives import Block, Exporter, Lease, lease, new_block
from kernelbind.runtime.spans import Span, span_in
from kernelbind.runtime.values import size, text, wrong_type

if TYPE_CHECKING:
    import typing_extensions

    class _FromNumPy(Protocol):
        """NumPy's stubs declare the buffer protocol only from Python 3.12 on."""

        @property
        def __array_interface__(self) -> Any: ...

    Buffer: TypeAlias = typing_extensions.Buffer | _FromNumPy

_FOREIGN_ORDER = ">!" if sys.byteorder == "little" else "<"


def readable(value: Any, name: str) -> Span:
    """Checks a buffer that C reads. ``name`` is for the error."""
    return _span(value, name, False)


def writable(value: Any, name: str) -> Span:
    """Checks a buffer that C writes to."""
    return _span(value, name, True)


def _span(value: Any, name: str, will_write: bool) -> Span:
    leased = lease(value, will_write)
    if leased is not None:
        return span_in(leased, leased.address, leased.nbytes, None)
    _check_layout(value, name, will_write)
    try:
        pointer = ffi.from_buffer(value, require_writable=will_write)
    except (BufferError, ValueError) as failure:
        if will_write:
            readable(value, name)
            raise _read_only(name) from None
        raise _not_contiguous(name, False) from failure
    span = Span(pointer, len(pointer))
    span._memory = value
    return span


def _not_contiguous(name: str, will_write: bool, is_fortran: bool = False) -> ValueError:
    advice = "numpy.ascontiguousarray() of it"
    if will_write:
        advice += ", and copy the result back"
    if is_fortran:
        advice += ". It is in Fortran order, so its transpose .T is the same memory in C order"
    return ValueError(f"{name} must be contiguous, in C order: give {advice}")


def _read_only(name: str) -> ValueError:
    return ValueError(f"{name} is read-only, and this call writes to it")


def view_of(value: Any) -> memoryview:
    """The buffer slot of ``buffer_slot`` can't pass an exception on, so this asks for it again."""
    try:
        return memoryview(value)
    except SystemError:
        if not isinstance(value, Exporter):
            raise
    exporter: Any = value
    return memoryview(exporter.__buffer__(0))


def _check_layout(value: Any, name: str, will_write: bool) -> None:
    try:
        view = view_of(value)
    except TypeError:
        raise wrong_type(name, "a buffer, such as bytes or a NumPy array", value) from None
    except ValueError as failure:
        # NumPy has no format string for dtypes such as bfloat16, but lends their bytes.
        dtype = getattr(value, "dtype", None)
        if dtype is None:
            raise ValueError(f"{name}: {failure}") from None
        holds_objects, is_native = dtype.hasobject, dtype.isnative
    else:
        is_contiguous, is_readonly, layout = view.c_contiguous, view.readonly, view.format
        is_fortran = view.f_contiguous
        view.release()
        if not is_contiguous:
            raise _not_contiguous(name, will_write, is_fortran)
        if will_write and is_readonly:
            raise _read_only(name)
        if len(layout) == 1 and layout != "O":
            return
        codes = "".join(layout.split(":")[::2])
        holds_objects, is_native = "O" in codes, not any(mark in codes for mark in _FOREIGN_ORDER)
    if holds_objects:
        raise TypeError(f"{name} holds Python objects, which C can't use")
    if not is_native:
        raise ValueError(f"{name} must be in this machine's byte order")


def byte_count(given: int | None, name: str, /, **spans: Span | None) -> int:
    """Returns how many bytes C will use: ``given``, or else all of the first span."""
    count = None if given is None else size(given, name)
    for span_name, span in spans.items():
        if span is not None:
            count = span.nbytes if count is None else count
            require_bytes(span, span_name, count)
    if count is None:
        raise TypeError(f"{name} is needed when {' and '.join(spans)} is not given")
    return count


def require_bytes(span: Span, name: str, count: int) -> Span:
    if span.nbytes < count:
        raise ValueError(f"{name} has {span.nbytes} bytes, but this call needs {count}")
    return span


def terminated(value: Any, name: str) -> Span:
    """Returns a copy of a string for C. Its length leaves out the terminator."""
    encoded = text(value, name)
    block = new_block(len(encoded) + 1)
    block.store_bytes(encoded)
    return span_in(block, block.address, len(encoded), None)


def contents(span: Span) -> bytes:
    if isinstance(span._memory, Block):
        block = span._memory
        return block.load_bytes(span.nbytes)
    if isinstance(span._memory, Lease) and type(span._memory.source) is bytes:
        return span._memory.source[: span.nbytes]
    return bytes(ffi.buffer(span.pointer, span.nbytes))


def word_of(span: Span, index: int) -> int:
    """Reads a struct whose fields all have eight bytes."""
    if isinstance(span._memory, Block):
        block = span._memory
        return block.word(index)
    return int(ffi.cast("uint64_t *", span.address)[index])


def text_or_bytes(value: Any, name: str) -> Span:
    return terminated(value, name) if isinstance(value, str) else readable(value, name)
