"""Memory that comes from an allocator, and goes back to the same one."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from kernelbind import loomc
from kernelbind import runtime as rt
from kernelbind.loomc.raw import ffi, lib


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
    resource.memo["allocator"] = rt.contents(allocator)
    return rt.Allocation._wrap(resource, size, True)


def surrender(allocator: rt.Span, given: Any) -> rt.Span:
    if rt.use(given, rt.Allocation, "ptr", lib).destroy is None:
        raise ValueError("ptr is a part of another allocation, and only the whole can be freed")
    if given._use().memo["allocator"] != rt.contents(allocator):
        raise ValueError("ptr came from another allocator")
    return rt.surrender(given, "ptr")


disown = rt.disown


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
