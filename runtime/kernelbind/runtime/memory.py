"""Memory that a driver allocated or mapped."""

from __future__ import annotations

import sys
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Protocol

from kernelbind.runtime.cdata import ffi
from kernelbind.runtime.facts import Fact
from kernelbind.runtime.handles import use
from kernelbind.runtime.primitives import Exporter, instance_of, window
from kernelbind.runtime.references import Reference, resource
from kernelbind.runtime.resources import Resource, new_resource
from kernelbind.runtime.spans import Span, span_at
from kernelbind.runtime.values import size, wrong_type

if TYPE_CHECKING:
    from kernelbind.runtime.handles import Handle

if TYPE_CHECKING and sys.version_info < (3, 12):
    # Before 3.12 NumPy's stubs list the classes that are buffers, and a map is the nearest of them.
    from mmap import mmap as _Viewable
else:
    _Viewable = Exporter

VOID_POINTER = ffi.typeof("void *")
_DLPACK_CPU = (1, 0)

FOREIGN_MEMORY_WRAPPERS: dict[str, Callable[..., Allocation]] = {}
"""What ``Allocation.from_address`` calls, by the C type of the context."""

ON_VIEW = Fact[Callable[[Any], None]]()
"""Is told of each view of some memory. It gets an object that lives as long as the view."""


def leased_view(start: int, nbytes: int, owner: Resource) -> memoryview:
    """Returns a view of C memory that holds ``owner``."""
    view, holder = window(start, nbytes, owner)
    note = owner.fact(ON_VIEW)
    if note is not None:
        note(holder)
    return view


class _Memory(Reference):
    """A range of a driver's memory, which the host may or may not be able to reach."""

    __slots__ = ("_host_accessible", "_nbytes", "_readonly")
    _label = "nbytes"

    def _start(self, held: Resource, nbytes: int, host_accessible: bool, readonly: bool) -> None:
        self._resource, self._address = held, held.address
        self._nbytes, self._host_accessible, self._readonly = nbytes, host_accessible, readonly
        if host_accessible:
            self._export(True)  # type: ignore[attr-defined]

    @property
    def nbytes(self) -> int:
        """The size in bytes."""
        return self._nbytes

    def view(self) -> memoryview:
        """Returns the bytes without a copy. The view keeps the memory alive, even once closed."""
        held = resource(self)
        if not self._host_accessible:
            raise TypeError("The host can't reach this memory directly: map it or copy it")
        mapped = held.fact(MAPPED)
        view = leased_view(held.address if mapped is None else mapped.visible(), self._nbytes, held)
        return view.toreadonly() if self._readonly else view

    def close(self) -> None:
        """Gives up this reference. Closing twice does nothing.

        The memory is freed once nothing else needs it: no view, kernel argument, queued command or
        call in another thread.
        """
        self._export(False)  # type: ignore[attr-defined]
        self._resource = None

    def _take(self, name: str) -> Resource:
        taken = Reference._take(self, name)
        self._export(False)  # type: ignore[attr-defined]
        return taken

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


class Allocation(_Memory, _Viewable):  # type: ignore[misc, override, unused-ignore]
    """Memory from a driver's allocator. It frees itself, after its last use.

    If the host can reach it, it is a buffer: ``numpy.frombuffer(allocation, dtype)`` views it.
    """

    __slots__ = ()

    @staticmethod
    def from_address(
        address: int, nbytes: int, context: Handle, *, owner: object = None, retain: bool = True
    ) -> Allocation:
        """Wraps memory that another library allocated in ``context``, such as SVM or USM.

        **Unsafe**: the address and the size are trusted as far as the driver can't be asked. The
        other library stays the owner, and ``owner`` is kept alive for as long as the memory is
        used. With ``retain=False`` the memory becomes ours to free.
        """
        wrap = FOREIGN_MEMORY_WRAPPERS.get(getattr(context, "_c_type", ""))
        if wrap is None:
            raise wrong_type("context", "a cl.Context or a ze.Context", context)
        return wrap(address, nbytes, context, owner, retain)

    @property
    def host_accessible(self) -> bool:
        """Whether the host may read and write it without mapping it."""
        return self._host_accessible

    def part(self, offset: int, nbytes: int | None = None) -> Allocation:
        """Returns the range that starts ``offset`` bytes in, by default up to the end."""
        whole = resource(self)
        offset = size(offset, "offset")
        nbytes = max(self.nbytes - offset, 0) if nbytes is None else size(nbytes, "nbytes")
        if offset + nbytes > self.nbytes:
            raise ValueError(f"offset {offset} and {nbytes} bytes pass the end, at {self.nbytes}")
        held = new_resource(self._address + offset, VOID_POINTER, whole.lib, [whole])
        held._facts, held.origin = whole.facts(), whole.origin
        return allocation_of(held, nbytes, self.host_accessible)


class Mapped(Protocol):
    """A range while it is mapped. The API's hooks implement this."""

    def visible(self) -> int:
        """Waits until it is mapped, and returns an address that stays valid after unmapping."""

    def unmap(self) -> None:
        """Does nothing the second time."""


class Mapping(_Memory, _Viewable):  # type: ignore[misc, override, unused-ignore]
    """Device memory that is mapped for the host. It is a buffer, and closing it unmaps it.

    Viewing it waits until the map command has completed. One that is only dropped stays mapped
    for as long as it has a view. After :meth:`close` a view is harmless, and means nothing.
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

    def close(self) -> None:
        """Unmaps it now, so that later commands see what was written, even if views remain."""
        held = self._resource
        if held is not None and held.process.is_current:
            held.fact(MAPPED).unmap()
        _Memory.close(self)


MAPPED = Fact[Mapped]()


def allocation_of(held: Resource, nbytes: int, host_accessible: bool = False) -> Allocation:
    """Returns an allocation that refers to a resource."""
    allocation: Allocation = _new(Allocation, held, nbytes, host_accessible, False)
    return allocation


def mapping_of(
    held: Resource, mapped: Mapped, nbytes: int, readonly: bool, pitches: tuple[int, int]
) -> Mapping:
    """Returns a mapping that refers to a resource."""
    held.facts()[MAPPED] = mapped
    mapping: Mapping = _new(Mapping, held, nbytes, True, readonly)
    mapping._pitches = pitches
    return mapping


def _new(cls: Any, held: Resource, nbytes: int, host_accessible: bool, readonly: bool) -> Any:
    memory = instance_of(cls)
    memory._start(held, nbytes, host_accessible, readonly)
    return memory


def device_span(value: Any, name: str, lib: Any, host: Any = None) -> Span:
    """Checks a pointer that the device follows. ``host`` checks host memory, where it may do."""
    if host is not None and not isinstance(value, Allocation):
        span: Span = host(value, name)
        return span
    held = use(value, Allocation, name, lib)
    memory = value
    return span_at(held.address, memory._nbytes, held)
