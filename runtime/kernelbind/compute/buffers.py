"""A device's copy of an array."""

from __future__ import annotations

import enum
import math
from typing import Any

import numpy as np

from kernelbind import runtime as rt
from kernelbind.compute import arrays
from kernelbind.compute.backend import Backend
from kernelbind.compute.events import Event

_WIDEST_VECTOR = 128


class Transfer(enum.Flag):
    """Which way a buffer's data goes."""

    READ = 1
    """From the device to the array."""
    WRITE = 2
    """From the array to the device."""
    READ_WRITE = 3
    """Either way."""


def require_transfer(value: object, name: str) -> Transfer:
    if not isinstance(value, Transfer) or not value:
        raise rt.wrong_type(name, "Transfer.READ, WRITE or READ_WRITE", value)
    return value


class Buffer(rt.Reference):
    """Device memory that holds an array's items in C order. It comes from :meth:`Device.buffer`."""

    __slots__ = ("_array", "_backend", "_likeness", "_memory", "_transfer", "name")
    name: str | None
    """The kernel argument that it is for, unless another is named."""

    def __init__(
        self, backend: Backend, array: Any, transfer: Transfer, name: str | None, label: str
    ) -> None:
        if self._is_built():
            return
        if not isinstance(name, (str, type(None))):
            raise rt.wrong_type("name", "str", name)
        self._backend, self.name = backend, name
        self._transfer = require_transfer(transfer, "transfer")
        self._array = array = arrays.view(array, label)
        if Transfer.READ in transfer:
            if not array.flags.writeable:
                raise ValueError(f"{label} is read-only, so results can't be read back into it")
            if array.size and any(size > 1 and not step for size, step in arrays.axes(array)):
                raise ValueError(f"{label} is broadcast, so results can't be read back into it")
        if array.nbytes > backend.limits.allocation:
            raise ValueError(
                f"{label} has {array.nbytes} bytes, and {backend.name} "
                f"allocates at most {backend.limits.allocation}"
            )
        self._memory = self._inner = backend.allocate(array.nbytes or 1)
        self._address = int(self._memory)
        # All that a kernel checks of a buffer. It takes one that is alike without a second look.
        tail = array.shape[-1:] == (3,), math.gcd(array.nbytes, _WIDEST_VECTOR)
        self._likeness = backend.likenesses.setdefault((array.dtype, tail), object())
        self._upload().wait()

    @property
    def array(self) -> arrays.Array:
        """The host's side, without a copy."""
        return self._array.view()

    @property
    def transfer(self) -> Transfer:
        """The ways in which it may be transferred."""
        return self._transfer

    @property
    def handle(self) -> Any:
        """The API's own memory: a ``cl.Mem`` or a ``ze.Allocation``."""
        self._use()
        return self._memory

    def write(self, *, blocking: bool = True) -> Event:
        """Copies the array to the device. Without ``blocking``, leave it alone meanwhile."""
        self._require(Transfer.WRITE)
        is_blocking, event = rt.boolean(blocking, "blocking"), self._upload()
        return event.wait() if is_blocking else event

    def read(self, *, blocking: bool = True) -> Event:
        """Copies the device's data to the array. One that is not in C order always blocks."""
        self._require(Transfer.READ)
        is_blocking, array, backend = rt.boolean(blocking, "blocking"), self._array, self._backend
        if not array.nbytes:
            return Event(backend, backend.mark())
        is_direct = arrays.is_plain(array)
        target = array if is_direct else np.empty(array.shape, arrays.native(array.dtype))
        event = Event(backend, backend.read(self._memory, _bytes(target)))
        if is_blocking or not is_direct:
            event.wait()
        if not is_direct:
            array[...] = target
        return event

    @property
    def closed(self) -> bool:
        """Whether :meth:`close` was called, on this or on its :attr:`handle`."""
        return bool(self._memory.closed)

    def close(self) -> None:
        """Frees the device's memory, once no kernel and no command uses it."""
        self._memory.close()

    def _use(self, name: str = "") -> rt.Resource:
        # It has no resource of its own, so the base class raises in the buffer's name.
        return super()._use(name) if self.closed else rt.resource(self._memory)

    def __repr__(self) -> str:
        name, array = f" {self.name!r}" if self.name else "", self._array
        state = "closed" if self.closed else f"on {self._backend.name}"
        return f"<Buffer{name} {array.dtype}{list(array.shape)}, {self._transfer.name}, {state}>"

    def _require(self, way: Transfer) -> None:
        self._use()
        if way not in self._transfer:
            raise ValueError(f"{self!r} was not made for Transfer.{way.name}")

    def _upload(self) -> Event:
        backend = self._backend
        if not self._array.nbytes:
            return Event(backend, backend.mark())
        return Event(backend, backend.write(self._memory, _bytes(arrays.plain(self._array))))


def _bytes(array: arrays.Array) -> arrays.Array:
    return array.reshape(-1).view(np.uint8)
