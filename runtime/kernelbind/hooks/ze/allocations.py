"""What is particular to shared, virtual and imported memory."""

from __future__ import annotations

import weakref
from typing import Any

from kernelbind import runtime as rt
from kernelbind import ze
from kernelbind.hooks.ze.work import bring_home

_BLOCKING_FREE = 1


class _Mapped:
    """The physical memory behind a reservation. Freeing the addresses would not unmap it."""

    def __init__(self, context: rt.Resource) -> None:
        self._context, self._check = context, ze.Context._api.check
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


def follow_views(allocation: rt.Allocation) -> None:
    memo, whole = allocation._use().memo, weakref.ref(allocation._use())
    views = memo["views"] = weakref.WeakValueDictionary[int, Any]()

    def note_view(lease: Any) -> None:
        views[id(lease)] = lease
        if resource := whole():
            bring_home(resource)

    memo["on_view"] = note_view


def note_reserved(allocation: rt.Allocation) -> None:
    resource = allocation._use()
    (context,) = resource.parents
    assert isinstance(context, rt.Resource)
    mapped = _Mapped(context)
    free = resource.destroy
    assert free is not None

    def destroy(pointer: Any) -> None:
        mapped.unmap_all()
        free(pointer)

    resource.memo["mapped"], resource.destroy = mapped, destroy


def opened(context: ze.Context, address: int) -> rt.Allocation:
    """Only the driver knows how large another process's allocation is."""
    whole = rt.allocated(context._api, address, 0, context._use(), free="zeMemCloseIpcHandle")
    base, size = context.mem_get_address_range(whole)
    return rt.Allocation._wrap(whole._use(), max(base + size - address, 0), False)


def blocks(desc: rt.Span | None = None) -> bool:
    return desc is not None and bool(desc.pointer.freePolicy & _BLOCKING_FREE)


def _mapped(memory: rt.Span) -> _Mapped:
    assert isinstance(memory.owner, rt.Resource)
    mapped: _Mapped = memory.owner.memo["mapped"]
    return mapped


def unmap_all(memory: rt.Span) -> None:
    _mapped(memory).unmap_all()


def note_mapped(memory: rt.Span, size: int, physical: ze.PhysicalMem) -> None:
    start = rt.address(memory.pointer)
    _mapped(memory).ranges[start, start + size] = physical._use()


def note_unmapped(memory: rt.Span, size: int) -> None:
    start = rt.address(memory.pointer)
    _mapped(memory).forget(start, start + size)
