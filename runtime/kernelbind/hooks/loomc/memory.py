"""Memory that comes from an allocator, and goes back to the same one."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from kernelbind import loomc
from kernelbind import runtime as rt
from kernelbind.loomc.raw import ffi, lib

_ALLOCATOR = rt.Fact[bytes]()


def system() -> loomc.Allocator:
    return loomc.allocator_system()


def require_valid(allocator: rt.Span) -> None:
    if not allocator.pointer.ctl:
        raise ValueError("allocator has no function: start from allocator_system()")


def allocation(allocator: rt.Span, address: int, size: int) -> rt.Allocation:
    free = lib.loomc_allocator_free
    resource = rt.Resource(
        ffi.cast("void *", address), lib, lambda pointer: free(allocator.pointer[0], pointer)
    )
    _ALLOCATOR.set(resource, rt.contents(allocator))
    return rt.allocation_of(resource, size, True)


def surrender(allocator: rt.Span, given: Any) -> rt.Span:
    if rt.use(given, rt.Allocation, "ptr", lib).destroy is None:
        raise ValueError("ptr is a part of another allocation, and only the whole can be freed")
    if _ALLOCATOR.get(given) != rt.contents(allocator):
        raise ValueError("ptr came from another allocator")
    resource = rt.take(given, "ptr")
    resource.disown()
    return rt.Span(resource.pointer, given.nbytes, resource)


def _copied(call: Callable[..., int], allocator: rt.Span, c_type: str, size: str) -> bytes:
    view = ffi.new(f"{c_type} *")
    call(view)
    copy = rt.viewed(view, "data", size)
    if copy:
        lib.loomc_allocator_free(allocator.pointer[0], ffi.cast("void *", view.data))
    return copy


def cloned_text(call: Callable[..., int], allocator: rt.Span) -> str:
    return rt.decode(_copied(call, allocator, "loomc_string_view_t", "size"))


def cloned_bytes(call: Callable[..., int], allocator: rt.Span) -> bytes:
    return _copied(call, allocator, "loomc_byte_span_t", "data_length")
