"""Host, shared, device and virtual memory, as objects that free themselves."""

from __future__ import annotations

import weakref
from typing import Any

from kernelbind import runtime as rt
from kernelbind import ze
from kernelbind.extras.ze.work import bring_home, tracker

_FREED_BY = {
    "zeMemFree": "mem_free",
    "zeMemCloseIpcHandle": "mem_close_ipc_handle",
    "zeVirtualMemFree": "virtual_mem_free",
}
_BLOCKING_FREE = 1


class _Mapped:
    """The physical memory behind a reservation. Freeing the addresses would not unmap it."""

    def __init__(self, context: ze.Context) -> None:
        self._context, self._check = context._use(), context._api.check
        self._unmap, self._cast = self._context.lib.zeVirtualMemUnmap, ze.raw.ffi.cast
        self.ranges: dict[tuple[int, int], rt.Resource] = {}

    def forget(self, low: int, high: int) -> None:
        for start, end in [
            (start, end) for start, end in self.ranges if start < high and low < end
        ]:
            physical = self.ranges.pop((start, end))
            self.ranges |= {(a, b): physical for a, b in [(start, low), (high, end)] if a < b}

    def unmap_all(self) -> None:
        for start, end in tuple(self.ranges):
            status = self._unmap(self._context.pointer, self._cast("void *", start), end - start)
            self._check(status, "zeVirtualMemUnmap")
            del self.ranges[start, end]


def reachable(context: ze.Context, address: int, size: int, *descs: rt.Span) -> rt.Allocation:
    return _allocation(context, address, size, "zeMemFree", True, descs)


def shared(context: ze.Context, address: int, size: int, *descs: rt.Span) -> rt.Allocation:
    allocation = reachable(context, address, size, *descs)
    memo, whole = allocation._use().memo, weakref.ref(allocation._use())
    views = memo["views"] = weakref.WeakValueDictionary[int, Any]()

    def note_view(lease: Any) -> None:
        views[id(lease)] = lease
        if resource := whole():
            bring_home(resource)

    memo["on_view"] = note_view
    return allocation


def on_device(context: ze.Context, address: int, size: int, desc: rt.Span) -> rt.Allocation:
    return _allocation(context, address, size, "zeMemFree", False, desc)


def reserved(context: ze.Context, address: int, size: int) -> rt.Allocation:
    allocation = _allocation(context, address, size, "zeVirtualMemFree", False)
    resource, mapped = allocation._use(), _Mapped(context)
    free = resource.destroy
    assert free is not None

    def destroy(pointer: Any) -> None:
        mapped.unmap_all()
        free(pointer)

    resource.memo["mapped"], resource.destroy = mapped, destroy
    return allocation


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
    mapped = rt.use(allocation, rt.Allocation, "ptr").memo.get("mapped")
    surrendered = _surrender(context, allocation, "zeVirtualMemFree", False)
    assert mapped is not None
    mapped.unmap_all()
    return surrendered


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


def _mapped(memory: rt.Span) -> _Mapped:
    assert isinstance(memory.owner, rt.Resource)
    mapped: _Mapped | None = memory.owner.memo.get("mapped")
    if mapped is None:
        raise ValueError("ptr must come from virtual_mem_reserve()")
    return mapped


def require_reserved(memory: rt.Span) -> None:
    _mapped(memory)


def note_mapped(memory: rt.Span, size: int, physical: ze.PhysicalMem) -> None:
    start = rt.address(memory.pointer)
    _mapped(memory).ranges[start, start + size] = physical._use()


def note_unmapped(memory: rt.Span, size: int) -> None:
    start = rt.address(memory.pointer)
    _mapped(memory).forget(start, start + size)
