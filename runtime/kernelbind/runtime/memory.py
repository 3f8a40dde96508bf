"""Memory that a driver allocated or mapped."""

from __future__ import annotations

import contextlib
import sys
from collections.abc import Callable
from typing import Any, Protocol, Self

from kernelbind import native
from kernelbind.errors import ClosedError
from kernelbind.runtime import buffers, collector, values
from kernelbind.runtime.cdata import ffi
from kernelbind.runtime.facts import Fact
from kernelbind.runtime.handles import Reference, use
from kernelbind.runtime.resources import Resource

_DLPACK_CPU = (1, 0)
ON_VIEW = Fact[Callable[[Any], None]]()
"""Is told of each view of some memory. It gets an object that lives as long as the view."""


def leased_view(pointer: Any, nbytes: int, owner: object) -> memoryview:
    """Returns a view of C memory that holds ``owner``."""
    lease = collector.hidden(ffi.gc(ffi.cast("char *", pointer), lambda _, held=owner: None))
    if isinstance(owner, Resource) and (note := ON_VIEW.get(owner)):
        note(lease)
    return memoryview(ffi.buffer(lease, nbytes))


class _Memory(Reference):
    """A range of a driver's memory, which the host may or may not be able to reach."""

    __slots__ = ("_host_accessible", "_readonly")
    _label = "nbytes"
    _host_accessible: bool
    _readonly: bool

    @classmethod
    def _wrap(
        cls, resource: Resource, nbytes: int, host_accessible: bool, readonly: bool = False
    ) -> Self:
        self = cls.__new__(cls)
        self._resource, self._address = resource, int(ffi.cast("uintptr_t", resource.pointer))
        self._nbytes, self._host_accessible, self._readonly = nbytes, host_accessible, readonly
        self._export(host_accessible)
        return self

    @property
    def nbytes(self) -> int:
        """The size in bytes."""
        return self._nbytes

    def view(self) -> memoryview:
        """Returns the bytes without a copy. The view keeps the memory alive, even once closed."""
        resource = self._use()
        if not self._host_accessible:
            raise TypeError("The host can't reach this memory directly: map it or copy it")
        view = leased_view(resource.pointer, self._nbytes, resource)
        return view.toreadonly() if self._readonly else view

    def close(self) -> None:
        self._export(False)
        super().close()

    close.__doc__ = Reference.close.__doc__

    def _take(self, name: str) -> Resource:
        resource = super()._take(name)
        self._export(False)
        return resource

    def __buffer__(self, flags: int, /) -> memoryview:
        return self.view()

    def __release_buffer__(self, view: memoryview, /) -> None:
        """Without this method NumPy would drop the view, and trust this object to stay open."""

    def __dlpack__(self, **options: Any) -> Any:
        """Exports the bytes as a tensor of ``uint8``, which keeps them alive. It needs NumPy."""
        import numpy

        return numpy.frombuffer(self.view(), numpy.uint8).__dlpack__(**options)

    def __dlpack_device__(self) -> tuple[int, int]:
        self.view()
        return _DLPACK_CPU

    def _export(self, exported: bool) -> None:
        if sys.version_info < (3, 12):
            from kernelbind.runtime.buffer_slot import set_exported

            set_exported(self, exported)


class Allocation(_Memory):
    """Memory from a driver's allocator. It frees itself, after its last use.

    If the host can reach it, it is a buffer: ``numpy.frombuffer(allocation, dtype)`` views it.
    """

    __slots__ = ()

    @property
    def host_accessible(self) -> bool:
        """Whether the host may read and write it without mapping it."""
        return self._host_accessible

    def part(self, offset: int, nbytes: int | None = None) -> Allocation:
        """Returns the range that starts ``offset`` bytes in, by default up to the end."""
        whole = self._use()
        offset = values.size(offset, "offset")
        nbytes = max(self._nbytes - offset, 0) if nbytes is None else values.size(nbytes, "nbytes")
        if offset + nbytes > self._nbytes:
            raise ValueError(f"offset {offset} and {nbytes} bytes pass the end, at {self._nbytes}")
        resource = Resource(ffi.cast("void *", self._address + offset), whole.lib, None, [whole])
        resource._facts = whole._facts
        return Allocation._wrap(resource, nbytes, self._host_accessible)


class Mapped(Protocol):
    """A range while it is mapped. The API's hooks implement this."""

    def visible(self) -> Any:
        """Waits until it is mapped, and returns memory that stays valid after the unmapping."""

    def unmap(self) -> None:
        """Does nothing the second time."""


class Mapping(_Memory):
    """Device memory that is mapped for the host. It is a buffer, and closing it unmaps it.

    Viewing it waits until the map command has completed. One that is only dropped stays mapped
    for as long as it has a view.
    """

    __slots__ = ("_pitches",)
    _pitches: tuple[int, int]

    @property
    def row_pitch(self) -> int:
        """For an image, the bytes from one row to the next."""
        return self._pitches[0]

    @property
    def slice_pitch(self) -> int:
        """For a 3D image or an image array, the bytes from one slice to the next."""
        return self._pitches[1]

    def view(self) -> memoryview:
        """Returns the bytes. After :meth:`close` a view is harmless, and means nothing."""
        resource = self._use()
        mapped = MAPPED.get(resource)
        assert mapped is not None
        view = leased_view(mapped.visible(), self._nbytes, resource)
        return view.toreadonly() if self._readonly else view

    def close(self) -> None:
        """Unmaps it now, so that later commands see what was written, even if views remain."""
        resource = self._resource
        if resource and resource.process.is_current and (mapped := MAPPED.get(resource)):
            mapped.unmap()
        super().close()


MAPPED = Fact[Mapped]()


def allocation_of(resource: Resource, nbytes: int, host_accessible: bool = False) -> Allocation:
    """Returns an allocation that refers to ``resource``."""
    return Allocation._wrap(resource, nbytes, host_accessible)


def mapping_of(
    resource: Resource, mapped: Mapped, nbytes: int, readonly: bool, pitches: tuple[int, int]
) -> Mapping:
    """Returns a mapping that refers to ``resource``."""
    MAPPED.set(resource, mapped)
    mapping = Mapping._wrap(resource, nbytes, True, readonly)
    mapping._pitches = pitches
    return mapping


def device_span(value: Any, name: str, lib: Any, host: Any = None) -> buffers.Span:
    """Checks a pointer that the device follows. ``host`` checks host memory, where it may do."""
    if host is not None and not isinstance(value, Allocation):
        span: buffers.Span = host(value, name)
        return span
    resource = use(value, Allocation, name, lib)
    return buffers.Span(resource.pointer, value.nbytes, resource)


def light_mapping_class(settled: Callable[[Any, int, int], Resource]) -> type | None:
    """Returns the class of the mappings that C makes. ``settled`` gives one its resource."""

    def settle(self: Mapping, light: Any) -> None:
        resource = settled(light, self._address, self._nbytes)
        self._host_accessible, self._readonly = True, not light.is_written
        if self._resource is light:
            self._resource = resource

    def close(self: Mapping) -> None:
        if self._resource and self._resource.process.is_current:
            with contextlib.suppress(ClosedError):
                self._use()
        Mapping.close(self)

    members: dict[str, object] = {
        "__slots__": (),
        "__module__": Mapping.__module__,
        "__doc__": Mapping.__doc__,
    }
    members |= {"_settle": settle, "_twin_close": close, "_twin_enter": Mapping.__enter__}
    members |= {"row_pitch": 0, "slice_pitch": 0}
    return native.extension and type("Mapping", (native.extension.MappingBase, Mapping), members)
