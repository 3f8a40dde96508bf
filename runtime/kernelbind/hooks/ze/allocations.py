"""What is particular to shared, virtual and imported memory."""

from __future__ import annotations

import weakref
from typing import Any

from kernelbind import runtime as rt
from kernelbind import ze
from kernelbind.hooks.ze.queues import migrate_to_host, viewed

_BLOCKING_FREE = 1


class _Mapped:
    """The physical memory behind a reservation. Freeing the addresses would not unmap it."""

    def __init__(self, context: rt.Resource) -> None:
        self._context, self._check = context, rt.api_of(ze.Context).check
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


_MAPPED = rt.Fact[_Mapped]()


def follow_views(allocation: rt.Allocation) -> None:
    whole = weakref.ref(rt.resource(allocation), lambda gone, known=viewed: known.pop(gone, None))

    def note_view(lease: Any) -> None:
        if resource := whole():
            viewed.setdefault(whole, weakref.WeakValueDictionary())[id(lease)] = lease
            migrate_to_host(resource)

    rt.ON_VIEW.set(allocation, note_view)


def note_reserved(allocation: rt.Allocation) -> None:
    resource = rt.resource(allocation)
    (context,) = resource.parents
    assert isinstance(context, rt.Resource)
    mapped = _Mapped(context)
    free = resource.destroy
    assert free is not None

    def destroy(pointer: Any) -> None:
        mapped.unmap_all()
        free(pointer)

    _MAPPED.set(resource, mapped)
    resource.destroy = destroy


def opened(context: ze.Context, address: int) -> rt.Allocation:
    """Only the driver knows how large another process's allocation is."""
    whole = rt.allocated(
        rt.api_of(context), address, 0, rt.resource(context), free="zeMemCloseIpcHandle"
    )
    base, size = context.mem_get_address_range(whole)
    return rt.allocation_of(rt.resource(whole), max(base + size - address, 0))


def blocks(desc: rt.Span | None = None) -> bool:
    return desc is not None and bool(desc.pointer.freePolicy & _BLOCKING_FREE)


def _mapped(memory: rt.Span) -> _Mapped:
    assert isinstance(memory.owner, rt.Resource)
    mapped = _MAPPED.get(memory.owner)
    assert mapped is not None
    return mapped


def unmap_all(memory: rt.Span) -> None:
    _mapped(memory).unmap_all()


def note_mapped(memory: rt.Span, size: int, physical: ze.PhysicalMem) -> None:
    start = memory.address
    _mapped(memory).ranges[start, start + size] = rt.resource(physical)


def note_unmapped(memory: rt.Span, size: int) -> None:
    start = memory.address
    _mapped(memory).forget(start, start + size)
