"""Host, shared, device and virtual memory, as objects that free themselves."""

from __future__ import annotations

from typing import Any

from kernelbind import runtime as rt
from kernelbind import ze
from kernelbind.extras.ze.work import tracker

_FREED_BY = {
    "zeMemFree": "mem_free",
    "zeMemCloseIpcHandle": "mem_close_ipc_handle",
    "zeVirtualMemFree": "virtual_mem_free",
}
_BLOCKING_FREE = 1


def reachable(context: ze.Context, address: int, size: int, *descs: rt.Span) -> rt.Allocation:
    return _allocation(context, address, size, "zeMemFree", True, descs)


def on_device(context: ze.Context, address: int, size: int, desc: rt.Span) -> rt.Allocation:
    return _allocation(context, address, size, "zeMemFree", False, desc)


def reserved(context: ze.Context, address: int, size: int) -> rt.Allocation:
    return _allocation(context, address, size, "zeVirtualMemFree", False)


def opened(context: ze.Context, address: int) -> rt.Allocation:
    """Only the driver knows how large another process's allocation is."""
    whole = _allocation(context, address, 0, "zeMemCloseIpcHandle", False)
    base, size = context.mem_get_address_range(whole)
    return rt.Allocation._wrap(whole._use(), max(base + size - address, 0), False)


def _allocation(
    context: ze.Context, address: int, size: int, free: str, is_reachable: bool, kept: object = ()
) -> rt.Allocation:
    parent, check = context._use(), context._api.check
    function, rest = getattr(parent.lib, free), [size] * (free == "zeVirtualMemFree")

    def destroy(pointer: Any) -> None:
        check(function(parent.pointer, pointer, *rest), free)

    resource = rt.Resource(ze.raw.ffi.cast("void *", address), parent.lib, destroy, [parent, kept])
    resource.memo["free"] = free
    return rt.Allocation._wrap(resource, size, is_reachable)


def of_module(module: ze.Module, address: int, size: int) -> rt.Allocation:
    parent = module._use()
    resource = rt.Resource(ze.raw.ffi.cast("void *", address), parent.lib, None, [parent])
    return rt.Allocation._wrap(resource, size, False)


def surrender(context: ze.Context, allocation: Any, desc: rt.Span | None = None) -> rt.Span:
    blocks = desc is not None and bool(desc.pointer.freePolicy & _BLOCKING_FREE)
    return _surrender(context, allocation, "zeMemFree", blocks)


def surrender_opened(context: ze.Context, allocation: Any) -> rt.Span:
    return _surrender(context, allocation, "zeMemCloseIpcHandle", False)


def surrender_reserved(context: ze.Context, allocation: Any) -> rt.Span:
    return _surrender(context, allocation, "zeVirtualMemFree", False)


def _surrender(context: ze.Context, allocation: Any, free: str, blocks: bool) -> rt.Span:
    if rt.use(allocation, rt.Allocation, "ptr", context._use().lib).destroy is None:
        raise ValueError("ptr is a part of something else, and only the whole can be freed")
    if (own := allocation._use().memo["free"]) != free:
        raise ValueError(f"ptr is freed by {_FREED_BY[own]}() or close(), not by this call")
    if blocks:
        tracker.drain(using=allocation._use())
    tracker.sweep()
    return rt.surrender(allocation, "ptr")


disown = rt.disown


def _reservation(memory: rt.Span) -> rt.Resource:
    resource = memory.owner
    assert isinstance(resource, rt.Resource)
    if resource.memo.get("free") != "zeVirtualMemFree":
        raise ValueError("ptr must come from virtual_mem_reserve()")
    while resource.destroy is None and isinstance(resource.parents[0], rt.Resource):
        resource = resource.parents[0]
    return resource


def require_reserved(memory: rt.Span) -> None:
    _reservation(memory)


def note_mapped(memory: rt.Span, size: int, physical: ze.PhysicalMem) -> None:
    start = rt.address(memory.pointer)
    _reservation(memory).slots[start, start + size] = physical._use()


def note_unmapped(memory: rt.Span, size: int) -> None:
    slots: dict[Any, object] = _reservation(memory).slots
    low = rt.address(memory.pointer)
    for start, end in tuple(slots):
        if low <= start and end <= low + size:
            del slots[start, end]
