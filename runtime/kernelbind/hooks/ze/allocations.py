"""What is particular to shared, virtual and imported memory."""

from __future__ import annotations

import weakref
from collections.abc import Callable
from typing import Any

from kernelbind import runtime as rt
from kernelbind import ze
from kernelbind.hooks.ze.queues import migrate_to_host, viewed

_BLOCKING_FREE = 1
_UNMAP = "zeVirtualMemUnmap"


class _Mapped:
    """The physical memory behind a reservation. Freeing the addresses would not unmap it."""

    __slots__ = ("_context", "_free", "_unmap", "ranges")

    def __init__(self, context: rt.Resource, free: Callable[[Any], object]) -> None:
        self._context, self._free = context, free
        self.ranges: dict[tuple[int, int], rt.Resource] = {}

    def note(self, start: int, end: int, physical: rt.Resource) -> None:
        # Nothing can be looked up while the interpreter shuts down.
        self._unmap = rt.c_function(ze.Context, self._context.lib, _UNMAP), rt.api_of(ze.Context)
        self.ranges[start, end] = physical

    def forget(self, low: int, high: int) -> None:
        for start, end in tuple(self.ranges):
            if start < high and low < end:
                physical = self.ranges.pop((start, end))
                if start < low:
                    self.ranges[start, low] = physical
                if high < end:
                    self.ranges[high, end] = physical

    def unmap_all(self) -> None:
        for start, end in tuple(self.ranges):
            unmap, api = self._unmap
            api.check(unmap.call(self._context.address, start, end - start), _UNMAP)
            del self.ranges[start, end]

    def destroy(self, pointer: Any) -> None:
        if self.ranges:
            self.unmap_all()
        self._free(pointer)


_MAPPED = rt.Fact[_Mapped]()


def _forget_views(gone: Any, known: dict[Any, Any] = viewed) -> None:
    """The default outlasts this module's names at exit."""
    known.pop(gone, None)


def follow_views(allocation: rt.Allocation) -> None:
    whole = weakref.ref(rt.resource(allocation))

    def note_view(lease: Any) -> None:
        if resource := whole():
            # Only a reference that was hashed while its object lived can be popped afterwards.
            key = weakref.ref(resource, _forget_views)
            viewed.setdefault(key, weakref.WeakValueDictionary())[id(lease)] = lease
            migrate_to_host(resource)

    rt.ON_VIEW.set(allocation, note_view)


def note_reserved(allocation: rt.Allocation) -> None:
    resource = rt.resource(allocation)
    (context,) = resource.parents
    assert isinstance(context, rt.Resource) and resource.destroy is not None
    mapped = _Mapped(context, resource.destroy)
    _MAPPED.set(resource, mapped)
    resource.destroy = mapped.destroy


def opened(context: ze.Context, address: int) -> rt.Allocation:
    """Only the driver knows how large another process's allocation is."""
    whole = rt.allocated(
        rt.api_of(context), address, 0, rt.resource(context), free="zeMemCloseIpcHandle"
    )
    base, size = context.mem_get_address_range(whole)
    return rt.allocation_of(rt.resource(whole), max(base + size - address, 0))


def describe(context: ze.Context, memory: rt.Allocation, is_whole: bool) -> tuple[str, bool]:
    kind = context.mem_get_alloc_properties(memory)[0].type
    if kind == ze.MemoryType.UNKNOWN:
        raise ValueError("address is no allocation of this context: it may belong to another one")
    rt.require_within(memory, *context.mem_get_address_range(memory), is_whole)
    return "zeMemFree", kind != ze.MemoryType.DEVICE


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
    _mapped(memory).note(start, start + size, rt.resource(physical))


def note_unmapped(memory: rt.Span, size: int) -> None:
    start = memory.address
    _mapped(memory).forget(start, start + size)
