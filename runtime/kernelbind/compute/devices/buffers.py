"""An array on a device."""

from __future__ import annotations

import enum
import functools
import importlib
from typing import TYPE_CHECKING, Any, Literal, Self, overload

import numpy as np
from numpy.typing import DTypeLike

from kernelbind import runtime as rt
from kernelbind.compute import arrays
from kernelbind.compute.devices import foreign, streams
from kernelbind.compute.devices.backend import Backend
from kernelbind.compute.devices.events import Event, await_transfer
from kernelbind.compute.devices.parts import Part, part_at
from kernelbind.compute.devices.pins import lasting_pin
from kernelbind.compute.devices.streams import Stream, WaitList
from kernelbind.compute.devices.timelines import Link
from kernelbind.kernels.records import require_unmasked
from kernelbind.runtime.hooking import another
from kernelbind.runtime.references import Reference, resource

if TYPE_CHECKING:
    from kernelbind.compute.devices.blocks import BlockIndexer

# Up to this size a copy on the host costs less than the event that guards the program's own array.
_MOST_BOUNCED_BYTES = 32 << 10
_PATTERN_BYTES = (1, 2, 4, 8, 16)
_DLPACK_CPU = 1, 0
_TRANSFERS_TO_PIN = 3


class Transfer(enum.Flag):
    """Which way a buffer's data goes."""

    READ = 1
    """From the device to the array."""
    WRITE = 2
    """From the array to the device."""
    READ_WRITE = 3
    """Either way."""


_EITHER_WAY = Transfer.READ_WRITE


def require_transfer(value: object, name: str) -> Transfer:
    if not isinstance(value, Transfer) or not value:
        raise rt.wrong_type(name, "Transfer.READ, WRITE or READ_WRITE", value)
    return value


def require_room(backend: Backend, nbytes: int, label: str) -> int:
    if nbytes > backend.limits.allocation:
        raise ValueError(
            f"{label} has {nbytes} bytes, and {backend.name} "
            f"allocates at most {backend.limits.allocation}"
        )
    return nbytes


class Buffer(Reference):
    """An array in a device's memory, in C order.

    It comes from :meth:`Device.empty`, :meth:`Device.zeros`, :meth:`Device.buffer` or
    :meth:`Device.wrap`. An index or a slice of its first axis, :meth:`view` and :meth:`reshape`
    share that memory, and each keeps it alive.

    Its commands run in order with the device's others, or with those of their ``stream``, and
    after the events in ``wait_for``. With ``blocking=False`` a command returns its :class:`Event`
    at once. The array that it copies must be left alone until that event is done.
    """

    __slots__ = (
        "_array",
        "_backend",
        "_dtype",
        "_handle",
        "_layout",
        "_link",
        "_memory",
        "_nbytes",
        "_offset",
        "_origin",
        "_part",
        "_parts",
        "_pin",
        "_transfer",
        "_transfers",
        "name",
    )

    def __init__(
        self, backend: Backend, layout: arrays.Array, memory: Any, offset: int = 0
    ) -> None:
        """``layout`` has its shape and dtype, and no items."""
        if not self._is_built():
            self._initialise(backend, Part(layout, offset), memory)

    def _initialise(self, backend: Backend, part: Part, memory: Any) -> None:
        self._backend, self._part, self._memory = backend, part, memory
        self._layout, self._offset = part.layout, part.offset
        self._array: arrays.Array | None = None
        # What the program gave for that array, such as a tensor.
        self._origin: Any = None
        self._transfer = _EITHER_WAY
        self.name: str | None = None
        """The kernel argument that it is for, unless another is named."""
        self._pin: Any = None
        self._transfers = 0
        self._link: Link | None = None
        self._address, self._dtype, self._nbytes = memory._address, part.dtype, part.nbytes
        self._handle = None if part.offset else memory
        # The ranges that were taken of it, by their indices.
        self._parts: dict[Any, Part] | None = None

    @classmethod
    def _allocate(
        cls, backend: Backend, shape: Any, dtype: DTypeLike, label: str = "shape"
    ) -> Buffer:
        layout = arrays.layout(shape, dtype)
        nbytes = require_room(backend, layout.size * layout.itemsize, label)
        return cls(backend, layout, backend.pool.allocate(nbytes or 1))

    @classmethod
    def _of_array(
        cls, backend: Backend, array: Any, transfer: Transfer | None, name: str | None, label: str
    ) -> Buffer:
        if not isinstance(name, (str, type(None))):
            raise rt.wrong_type("name", "str", name)
        origin, array = array, arrays.view(array, label)
        if transfer is None:
            transfer = _EITHER_WAY if array.flags.writeable else Transfer.WRITE
        if Transfer.READ in require_transfer(transfer, "transfer"):
            arrays.require_writable(array, label)
        data = arrays.as_bytes(array) if arrays.is_plain(array) else None
        if data is not None and (memory := backend.allocate_copy(data)):
            self = cls(backend, arrays.layout(array.shape, array.dtype), memory)
        else:
            self = cls._allocate(backend, array.shape, array.dtype, label)
            self._pin = None if data is None else backend.pin(data)
            if self._pin:
                await_transfer(self._start(backend, array, False, self._pin), array)
            else:
                self._move(backend, arrays.plain(array))
        self._array, self._transfer, self.name = array, transfer, name
        self._origin = origin
        return self

    @property
    def shape(self) -> tuple[int, ...]:
        """The length of each axis."""
        return tuple(self._layout.shape)

    @property
    def dtype(self) -> np.dtype[Any]:
        """The type of its items, in this machine's byte order."""
        return self._dtype

    @property
    def ndim(self) -> int:
        """The number of its axes."""
        return self._layout.ndim

    @property
    def size(self) -> int:
        """The number of its items."""
        return self._layout.size

    @property
    def nbytes(self) -> int:
        """The size of its items in bytes."""
        return self._nbytes

    def __len__(self) -> int:
        return len(self._layout)

    def __bool__(self) -> bool:
        return True

    @property
    def array(self) -> arrays.Array:
        """The host's side of one from :meth:`Device.buffer`, without a copy."""
        if self._array is None:
            raise ValueError(f"{self!r} has no array behind it: use numpy() and copy_from()")
        return self._array.view()

    @property
    def transfer(self) -> Transfer:
        """The ways in which it may be transferred."""
        return self._transfer

    @property
    def handle(self) -> Any:
        """The API's own memory, from its first item on: a ``cl.Mem`` or a ``ze.Allocation``."""
        self._require_open()
        if self._handle is None:
            shared = self._shared_handle()
            is_part = shared is not self._memory
            self._handle = another(shared) if is_part else shared
        return self._handle

    def __int__(self) -> int:
        """Returns the address of its :attr:`handle`, which for a slice is one of its own."""
        return int(self.handle)

    def __getitem__(self, key: Any) -> Buffer:
        if self._parts is None:
            self._parts = rt.ValidationCache()
        part = part_at(self._layout, self._offset, key, self._parts)
        found = self._sharing(part)
        if self._array is not None:
            found._array, found._transfer = self._array[(*np.index_exp[key], ...)], self._transfer
            found._pin, found._origin = self._pin, self._origin
        return found

    def __setitem__(self, key: Any, value: Any) -> None:
        """Takes the keys of :attr:`block`. What comes from the host is converted and broadcast."""
        blocks = _blocks()
        blocks.assign(blocks.part_of(self, key), value)

    @property
    def block(self) -> BlockIndexer:
        """Takes any integers and slices, as in ``a.block[2:5, 3:7]``, and gives a view.

        If the view's items are not one run, it can be copied and filled, and no kernel takes it.
        """
        indexer: BlockIndexer = _blocks().BlockIndexer(self)
        return indexer

    def reshape(self, *shape: Any) -> Buffer:
        """Returns the same items in another shape, of which one length may be -1."""
        return self._sharing(Part(self._layout.reshape(*shape), self._offset))

    def view(self, dtype: DTypeLike) -> Buffer:
        """Returns the same bytes as items of another type, as NumPy does."""
        size, shape = arrays.layout((), dtype).itemsize, self.shape
        if size != self.dtype.itemsize:
            if not (shape and size) or shape[-1] * self.dtype.itemsize % size:
                raise ValueError(
                    f"The last axis of {self!r} is no whole number of {np.dtype(dtype)}"
                )
            shape = (*shape[:-1], shape[-1] * self.dtype.itemsize // size)
        return self._sharing(Part(arrays.layout(shape, dtype), self._offset))

    @overload
    def fill(
        self,
        value: Any,
        *,
        blocking: Literal[False],
        stream: Stream | None = None,
        wait_for: WaitList = None,
    ) -> Event: ...

    @overload
    def fill(
        self,
        value: Any,
        *,
        blocking: Literal[True] | None = None,
        stream: Stream | None = None,
        wait_for: WaitList = None,
    ) -> Self: ...

    def fill(
        self,
        value: Any,
        *,
        blocking: bool | None = None,
        stream: Stream | None = None,
        wait_for: WaitList = None,
    ) -> Self | Event:
        """Sets each item to ``value``. It waits only with ``blocking=True``."""
        self._require_open()
        require_unmasked(value, "value")
        wants_event = _is_given(blocking)
        item = np.zeros((), self.dtype)
        item[()] = value.item() if isinstance(value, np.number) else value
        pattern = item.tobytes() if any(item.tobytes()) else b"\0"
        backend, followed = self._begin(stream, wait_for, None)
        if len(pattern) not in _PATTERN_BYTES or self._offset % len(pattern):
            handle = self._start(backend, np.full(self.shape, item), False, None).handle
        else:
            handle = self._repeat(backend, pattern, wants_event)
        return self._end(backend, followed, handle, blocking)

    @overload
    def copy_from(
        self,
        source: Any,
        *,
        blocking: Literal[False],
        stream: Stream | None = None,
        wait_for: WaitList = None,
    ) -> Event: ...

    @overload
    def copy_from(
        self,
        source: Any,
        *,
        blocking: Literal[True] | None = None,
        stream: Stream | None = None,
        wait_for: WaitList = None,
    ) -> Self: ...

    def copy_from(
        self,
        source: Any,
        *,
        blocking: bool | None = None,
        stream: Stream | None = None,
        wait_for: WaitList = None,
    ) -> Self | Event:
        """Copies a buffer, which may overlap it, or an array. By default it waits for an array.

        The source has the same shape and dtype.
        """
        self._require_open()
        wants_event = _is_given(blocking)
        source = self._counterpart(source, "source")
        if not isinstance(source, Buffer):
            return self._upload(source, blocking, stream, wait_for)
        if source._backend is not self._backend:
            if wait_for is not None:
                self._ordered(stream, wait_for).finish()
            return self._upload(source.numpy(), blocking, stream, None)
        source._use("source")
        backend, followed = self._begin(stream, wait_for, source._link)
        if type(self) is not Buffer or type(source) is not Buffer:
            handle = _blocks().copy_between(backend, self, source)
            return self._end(backend, followed, handle, blocking)
        memory, start, nbytes, handle = source._memory, source._offset, self._nbytes, None
        if int(memory) == int(self._memory) and abs(start - self._offset) < nbytes:
            memory, start = backend.pool.allocate(nbytes), 0
            backend.copy(memory, 0, source._memory, source._offset, nbytes, False)
        if nbytes:
            handle = backend.copy(self._memory, self._offset, memory, start, nbytes, wants_event)
        return self._end(backend, followed, handle, blocking)

    def copy_to(
        self,
        target: Any,
        *,
        blocking: bool = True,
        stream: Stream | None = None,
        wait_for: WaitList = None,
    ) -> Event:
        """Copies it to a buffer or an array. An array that is not in C order always blocks."""
        self._require_open()
        is_blocking, array = rt.boolean(blocking, "blocking"), self._counterpart(target, "target")
        if isinstance(array, Buffer):
            event = array.copy_from(self, blocking=False, stream=stream, wait_for=wait_for)
            return event.wait() if is_blocking else event
        arrays.require_writable(array, "target")
        arrays.mark_written(target)
        return self._download(array, is_blocking, stream, wait_for, None)

    def copy(self, *, stream: Stream | None = None, wait_for: WaitList = None) -> Buffer:
        """Returns a new buffer on the device with the same items. This doesn't wait."""
        self._require_open()
        backend = self._backend
        twin = Buffer(backend, self._layout, backend.pool.allocate(self._nbytes or 1))
        return twin.copy_from(self, stream=stream, wait_for=wait_for)

    def __copy__(self) -> Buffer:
        return self.copy()

    def numpy(
        self, *, out: Any = None, stream: Stream | None = None, wait_for: WaitList = None
    ) -> arrays.Array:
        """Waits for the earlier commands of its queue, and returns a copy of the items.

        With ``out`` they go into that array, which has the same shape and dtype.
        """
        self._require_open()
        if out is not None:
            array = self._counterpart(
                out if type(out) is np.ndarray else arrays.view(out, "out"), "out"
            )
            arrays.require_writable(array, "out")
            arrays.mark_written(out)
            if self._nbytes <= _MOST_BOUNCED_BYTES:
                array[...] = self.numpy(stream=stream, wait_for=wait_for)
            else:
                self._download(array, True, stream, wait_for, None)
            return out if isinstance(out, np.ndarray) else array
        target = np.empty(self._layout.shape, self._layout.dtype)
        self._move(self._ordered(stream, wait_for), target, is_read=True)
        return target

    def to_pyopencl(self) -> Any:
        """Returns a ``pyopencl.array.Array`` on the same memory, and on the device's own queue."""
        self._require_open()
        return foreign.pyopencl_bridge(self._backend).export_array(self)

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> arrays.Array:
        if copy is False:
            raise ValueError("A Buffer is on its device, and NumPy can only have a copy")
        return self.numpy().astype(self.dtype if dtype is None else dtype, copy=False)

    def __dlpack_device__(self) -> tuple[int, int]:
        return _DLPACK_CPU if self._backend.shares_memory else self._backend.dlpack_device

    def __dlpack__(self, *, copy: bool | None = None, **options: Any) -> Any:
        """Waits for the device. Where it shares the host's memory this copies nothing."""
        self._require_open()
        wants_host = options.get("dl_device") == _DLPACK_CPU and copy is None
        if self._backend.shares_memory and not copy and self.nbytes:
            shared = self._ordered(None, None).shared(self._memory, self._offset, self.nbytes)
            return np.frombuffer(shared, self.dtype).reshape(self.shape).__dlpack__(**options)
        if copy or wants_host:
            return arrays.export_copy(self.numpy(), options)
        if not self.nbytes:
            return self.numpy().__dlpack__(**options)
        raise BufferError(f"The host can't reach the memory of {self._backend.name}: use numpy()")

    def write(
        self, *, blocking: bool = True, stream: Stream | None = None, wait_for: WaitList = None
    ) -> Event:
        """Copies its array to the device."""
        self._require(Transfer.WRITE)
        is_blocking, array = rt.boolean(blocking, "blocking"), self.array
        if arrays.is_plain(array):
            self._pin_if_reused(array)
        event = self._start_upload(array, stream, wait_for, self._pin)
        return await_transfer(event, array) if is_blocking else event

    def read(
        self, *, blocking: bool = True, stream: Stream | None = None, wait_for: WaitList = None
    ) -> Event:
        """Copies the device's data to its array. One that is not in C order always blocks."""
        self._require(Transfer.READ)
        is_blocking, array = rt.boolean(blocking, "blocking"), self.array
        arrays.mark_written(self._origin)
        if arrays.is_plain(array):
            self._pin_if_reused(array)
        return self._download(array, is_blocking, stream, wait_for, self._pin)

    @property
    def closed(self) -> bool:
        """Whether :meth:`close` was called, on this or on its :attr:`handle`."""
        return bool(self._memory.closed or (self._handle and self._handle.closed))

    def close(self) -> None:
        """Frees the device's memory, once no slice, no kernel and no command uses it."""
        # The old part may have a sub-buffer, and so keep the memory.
        self._pin, self._part, self._parts = None, Part(self._layout, self._offset), None
        self._memory.close()
        if self._handle:
            self._handle.close()

    def __repr__(self) -> str:
        name = f" {self.name!r}" if self.name else ""
        way = "" if self._array is None else f", {self._transfer.name}"
        state = "closed" if self.closed else f"on {self._backend.name}"
        return f"<Buffer{name} {self.dtype}{list(self.shape)}{way}, {state}>"

    def _use(self, name: str = "") -> rt.Resource:
        # It has no resource of its own, so the base class raises in the buffer's name.
        return Reference._use(self, name) if self.closed else resource(self._memory)

    def _require_open(self) -> None:
        self._use()

    def _require_usable(self, name: str) -> None:
        """Is quicker than :meth:`_use`, and leaves a fork to the call that follows."""
        handle = self._handle
        if (handle is not None and handle._resource is None) or self._memory._resource is None:
            self._use(name)

    def _for_kernel(self, backend: Backend, name: str) -> Any:
        """Returns its handle, if a kernel of ``backend`` can take that."""
        self._require_usable(name)
        handle = self._shared_handle() if self._handle is None else self._handle
        if backend is not self._backend:
            raise ValueError(f"{name}: {self!r} comes from another Device than the kernel")
        return handle

    def _shared_handle(self) -> Any:
        """Returns the API's memory for its range, which other slices of that range share."""
        if not (self._offset and self._nbytes):
            return self._memory
        part = self._part
        if part.handle is None:
            part.handle = self._backend.part(self._memory, self._offset, self._nbytes)
        return part.handle

    def _sharing(self, part: Part) -> Buffer:
        self._require_usable("")
        memory = another(self._memory)
        found = Buffer.__new__(Buffer)
        found._initialise(self._backend, part, memory)
        found._link = self._link
        return found

    def _counterpart(self, other: Any, name: str) -> Any:
        """Returns the other end of a copy, as a buffer or as an array."""
        if type(other) is not np.ndarray and not isinstance(other, Buffer):
            other = foreign.as_argument(self._backend, other, name)
        other = other if isinstance(other, Buffer) else arrays.view(other, name)
        if arrays.native(other.dtype) != self.dtype:
            raise TypeError(f"{name} must hold {self.dtype}, not {other.dtype}")
        if other.shape != self.shape:
            raise ValueError(f"{name} must have the shape {self.shape}, not {other.shape}")
        return other

    def _begin(
        self, stream: Stream | None, wait_for: WaitList, other: Link | None
    ) -> tuple[Backend, streams.Followed]:
        """Returns the back end for a command, which has been told what to wait for."""
        if stream is None and wait_for is None and self._link is None and other is None:
            return self._backend, ()
        backend = streams.choose(self._backend, stream, wait_for)
        return backend, streams.before_linked(backend, (self._link, other))

    def _ordered(self, stream: Stream | None, wait_for: WaitList) -> Backend:
        """Like :meth:`_begin`, for a command that is waited for and so needs no :meth:`_end`."""
        return self._begin(stream, wait_for, None)[0]

    def _end(
        self, backend: Backend, followed: streams.Followed, handle: Any, blocking: bool | None
    ) -> Self | Event:
        """``handle`` is the command's event, or ``None`` if there was nothing to do."""
        if followed:
            streams.after_linked(backend, followed)
        if blocking is None:
            return self
        event = Event(backend, backend.mark() if handle is None else handle)
        if blocking:
            event.wait()
        return self if blocking else event

    def _upload(
        self, array: arrays.Array, blocking: bool | None, stream: Stream | None, wait_for: WaitList
    ) -> Self | Event:
        if blocking is not None and not blocking:
            return self._start_upload(array, stream, wait_for, None)
        backend = self._ordered(stream, wait_for)
        if wait_for is not None:
            # The array may be read at once, and the events may be those that fill it.
            backend.finish()
        self._move(backend, arrays.plain(array))
        return self

    def _start_upload(
        self, array: arrays.Array, stream: Stream | None, wait_for: WaitList, pin: Any
    ) -> Event:
        backend, followed = self._begin(stream, wait_for, None)
        if wait_for is not None and not arrays.is_plain(array):
            backend.finish()
        host = arrays.plain(array)
        if pin is None and host is array and not self._has_behind_it(array):
            pin = lasting_pin(self._backend, array)
        event = self._start(backend, host, False, pin)
        if followed:
            streams.after_linked(backend, followed)
        return event

    def _download(
        self,
        array: arrays.Array,
        blocking: bool,
        stream: Stream | None,
        wait_for: WaitList,
        pin: Any,
    ) -> Event:
        backend, followed = self._begin(stream, wait_for, None)
        if not arrays.is_plain(array):
            event = self._start(
                backend, host := np.empty(self.shape, self.dtype), True, None
            ).wait()
            array[...] = host
            return event
        if pin is None and not blocking and not self._has_behind_it(array):
            pin = lasting_pin(self._backend, array)
        event = self._start(backend, array, True, pin)
        if blocking:
            await_transfer(event, array)
        elif followed:
            streams.after_linked(backend, followed)
        return event

    def _repeat(self, backend: Backend, pattern: bytes, wants_event: bool) -> Any:
        if not self._nbytes:
            return None
        return backend.fill(self._memory, self._offset, pattern, self._nbytes, wants_event)

    def _require(self, way: Transfer) -> None:
        self._require_open()
        if way not in self._transfer:
            raise ValueError(f"{self!r} was not made for Transfer.{way.name}")

    def _has_behind_it(self, array: arrays.Array) -> bool:
        return self._array is not None and np.may_share_memory(array, self._array)

    def _pin_if_reused(self, array: arrays.Array) -> None:
        self._transfers += 1
        if self._transfers == _TRANSFERS_TO_PIN and not self._pin:
            self._pin = self._backend.pin(arrays.as_bytes(array), is_reused=True)

    def _move(self, backend: Backend, array: arrays.Array, is_read: bool = False) -> None:
        if array.size:
            backend.move(self._memory, self._offset, array, is_read)
        else:
            backend.finish()

    def _start(self, backend: Backend, array: arrays.Array, is_read: bool, pin: Any) -> Event:
        data = arrays.as_bytes(array)
        if not data.size:
            return Event(backend, backend.mark())
        pin = pin or backend.pin(data)
        if is_read:
            return Event(backend, backend.read(self._memory, self._offset, data, pin))
        if not pin:
            backend.before_write(data)
        return Event(backend, backend.write(self._memory, self._offset, data, pin))


@functools.cache
def _blocks() -> Any:
    """That module derives from this one's class."""
    return importlib.import_module("kernelbind.compute.devices.blocks")


def _is_given(blocking: bool | None) -> bool:
    if blocking is not None:
        rt.boolean(blocking, "blocking")
    return blocking is not None
