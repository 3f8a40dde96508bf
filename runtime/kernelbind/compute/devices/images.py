"""Images and samplers, for kernels that read through the texture units."""

from __future__ import annotations

import functools
import math
from typing import Any, Literal, NamedTuple, Protocol, Self, get_args, overload

import numpy as np

from kernelbind import runtime as rt
from kernelbind.compute import arrays
from kernelbind.compute.devices import foreign, streams
from kernelbind.compute.devices.backend import Backend, api_module
from kernelbind.compute.devices.buffers import Buffer
from kernelbind.compute.devices.events import Event, await_transfer, new_event
from kernelbind.compute.devices.streams import Stream, WaitList
from kernelbind.runtime.references import Reference

Addressing = Literal["clamp_to_edge", "clamp", "repeat", "mirrored_repeat", "none"]
Filtering = Literal["nearest", "linear"]
_ADDRESSINGS, _FILTERINGS = get_args(Addressing), get_args(Filtering)
_CHANNEL_TYPES = "u1", "u2", "u4", "i1", "i2", "i4", "f2", "f4"


class Format(NamedTuple):
    """An image as a driver is asked for it."""

    region: tuple[int, ...]
    """Its width, height and depth, as far as it has those."""
    channels: int
    dtype: np.dtype[Any]
    is_normalized: bool

    def __str__(self) -> str:
        kind = "normalized " * self.is_normalized + str(self.dtype)
        return f"{len(self.region)}D images with {self.channels} channels of {kind}"


class _Api(Protocol):
    """``memory`` is an array in C order, or a device's memory with an offset.

    A copy returns its event. With ``may_wait`` the caller is about to wait for that.
    """

    def largest(self, backend: Any, dimensions: int) -> tuple[int, ...]: ...

    def create(self, backend: Any, form: Format, pixels: Any) -> tuple[Any, bool]:
        """Also returns whether the image starts as ``pixels``, which may be ``None``."""

    def read(
        self, backend: Any, image: Any, form: Format, memory: Any, offset: int, may_wait: bool
    ) -> Any: ...

    def write(
        self, backend: Any, image: Any, form: Format, memory: Any, offset: int, may_wait: bool
    ) -> Any: ...

    def sampler(
        self, backend: Any, addressing: str, filtering: str, is_normalized: bool
    ) -> Any: ...


class DeviceObject(Reference):
    """A handle of the typed layer that belongs to one device, and that its kernels take."""

    __slots__ = ("_backend", "_handle")

    def __init__(self, backend: Backend, handle: Any) -> None:
        if self._is_built():
            return
        self._backend, self._handle = backend, handle
        self._resource, self._address = handle._resource, handle._address

    @property
    def handle(self) -> Any:
        """The API's own handle: a ``cl.Mem`` or ``ze.Image``, or a sampler."""
        return self._handle

    def close(self) -> None:
        """Frees it, once no kernel and no command uses it."""
        Reference.close(self)
        self._handle.close()

    def _for_kernel(self, backend: Backend, name: str) -> Any:
        self._use(name)
        if backend is not self._backend:
            raise ValueError(f"{name}: {self!r} comes from another Device than the kernel")
        return self._handle


class Sampler(DeviceObject):
    """How a kernel reads between and beyond an image's pixels, from :meth:`Device.sampler`."""

    __slots__ = ()

    @classmethod
    def _create(cls, backend: Backend, addressing: str, filtering: str, normalized: bool) -> Self:
        for name, value, kind in (
            ("addressing", addressing, _ADDRESSINGS),
            ("filter", filtering, _FILTERINGS),
        ):
            if not (isinstance(value, str) and value in kind):
                raise ValueError(f"{name} must be one of {kind}, not {value!r}")
        if not rt.boolean(normalized, "normalized_coords") and addressing.endswith("repeat"):
            raise ValueError(f"addressing={addressing!r} needs normalized_coords=True")
        api: _Api = api_module(backend.api, "images")
        return cls(backend, api.sampler(backend, addressing, filtering, normalized))

    def __repr__(self) -> str:
        return f"<Sampler {'closed' if self.closed else f'on {self._backend.name}'}>"


class Image(DeviceObject):
    """An image in a device's memory, from :meth:`Device.image`. Kernels may read or write it.

    Its copies take ``blocking``, ``stream`` and ``wait_for`` as those of a :class:`Buffer` do.
    """

    __slots__ = ("_api", "_format", "_is_padded", "_shape")
    _api: _Api
    _format: Format
    _is_padded: bool
    _shape: tuple[int, ...]

    @classmethod
    def _of(cls, backend: Backend, pixels: Any, dimensions: Any, normalized: bool) -> Self:
        source = _as_pixels(backend, pixels, "pixels")
        dimensions = None if dimensions is None else rt.size(dimensions, "dimensions")
        form, is_padded = _format(
            source.shape, source.dtype, dimensions, rt.boolean(normalized, "normalized")
        )
        api: _Api = api_module(backend.api, "images")
        largest = api.largest(backend, len(form.region))
        if any(map(int.__gt__, form.region, largest)):
            raise ValueError(
                f"pixels has the size {form.region}, and {backend.name} takes at most {largest}"
            )
        is_ready = not (isinstance(source, Buffer) or is_padded) and arrays.is_plain(source)
        handle, is_filled = api.create(backend, form, source if is_ready else None)
        self = cls(backend, handle)
        self._api, self._format, self._is_padded, self._shape = api, form, is_padded, source.shape
        return self if is_filled else self.copy_from(source, blocking=True)

    @property
    def shape(self) -> tuple[int, ...]:
        """The shape of the array that it was made from."""
        return self._shape

    @property
    def dtype(self) -> np.dtype[Any]:
        """The type of one channel."""
        return self._format.dtype

    @property
    def global_size(self) -> tuple[int, ...]:
        """Its width, height and depth, as far as it has those: a work-item for each pixel."""
        return self._format.region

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
        """Copies an array or a buffer of its shape and dtype. By default it waits for an array."""
        given = self._counterpart(source, "source")
        is_blocking = blocking is not None and rt.boolean(blocking, "blocking")
        if self._is_direct(given):
            event = self._with_buffer(self._api.write, given, stream, wait_for)
            if is_blocking:
                event.wait()
        else:
            backend = streams.choose(self._backend, stream, wait_for)
            if wait_for is not None and not self._is_direct_array(given):
                # The pixels are read at once, and the events may be those that fill them.
                backend.finish()
            host = self._stored(given, stream)
            backend.before_write(host)
            waits = is_blocking or blocking is None
            handle = self._api.write(backend, self._handle, self._format, host, 0, waits)
            event = new_event(backend, handle)
            if waits:
                await_transfer(event, host)
        return self if is_blocking or blocking is None else event

    def copy_to(
        self,
        target: Any,
        *,
        blocking: bool = True,
        stream: Stream | None = None,
        wait_for: WaitList = None,
    ) -> Event:
        """Copies it to an array or a buffer. What needs a copy on the host always blocks."""
        given, is_blocking = self._counterpart(target, "target"), rt.boolean(blocking, "blocking")
        if self._is_direct(given):
            event = self._with_buffer(self._api.read, given, stream, wait_for)
            return event.wait() if is_blocking else event
        return self._read_into(target, given, "target", is_blocking, stream, wait_for)

    def _read_into(
        self,
        target: Any,
        given: Any,
        name: str,
        is_blocking: bool,
        stream: Stream | None,
        wait_for: WaitList,
    ) -> Event:
        """``given`` is the buffer or the array that ``target`` stands for."""
        if not isinstance(given, Buffer):
            arrays.require_writable(given, name)
            arrays.mark_written(target)
        backend = streams.choose(self._backend, stream, wait_for)
        host = given if self._is_direct_array(given) else self._new_storage()
        handle = self._api.read(backend, self._handle, self._format, host, 0, is_blocking)
        event = new_event(backend, handle)
        if host is given:
            return await_transfer(event, host) if is_blocking else event
        event.wait()
        pixels = host[..., :3] if self._is_padded else host
        if isinstance(given, Buffer):
            given.copy_from(pixels, stream=stream if given._backend is self._backend else None)
        else:
            given[...] = pixels
        return event

    def numpy(
        self, *, out: Any = None, stream: Stream | None = None, wait_for: WaitList = None
    ) -> arrays.Array:
        """Waits, and returns a copy of the pixels. With ``out`` they go into that array."""
        if out is not None:
            array = out if type(out) is np.ndarray else arrays.view(out, "out")
            self._read_into(out, self._counterpart(array, "out"), "out", True, stream, wait_for)
            return out if isinstance(out, np.ndarray) else array
        self._use()
        backend, host = streams.choose(self._backend, stream, wait_for), self._new_storage()
        backend.wait(self._api.read(backend, self._handle, self._format, host, 0, True))
        return host[..., :3].copy() if self._is_padded else host

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> arrays.Array:
        if copy is False:
            raise ValueError("An Image is on its device, and NumPy can only have a copy")
        return self.numpy().astype(self.dtype if dtype is None else dtype, copy=False)

    def __repr__(self) -> str:
        state = "closed" if self.closed else f"on {self._backend.name}"
        return f"<Image {self.dtype}{list(self._shape)}, {len(self._format.region)}D, {state}>"

    def _counterpart(self, other: Any, name: str) -> Any:
        self._use()
        other = _as_pixels(self._backend, other, name)
        if other.dtype != self._format.dtype and arrays.native(other.dtype) != self._format.dtype:
            raise TypeError(f"{name} must hold {self.dtype}, not {other.dtype}")
        if other.shape != self._shape:
            raise ValueError(f"{name} must have the shape {self._shape}, not {other.shape}")
        return other

    def _is_direct(self, other: Any) -> bool:
        """Whether it is a buffer that the device can copy by itself."""
        if type(other) is not Buffer or self._is_padded or other._backend is not self._backend:
            return False
        return not other._offset % (self._format.channels * self.dtype.itemsize)

    def _is_direct_array(self, other: Any) -> bool:
        return not (isinstance(other, Buffer) or self._is_padded) and arrays.is_plain(other)

    def _with_buffer(
        self, command: Any, buffer: Buffer, stream: Stream | None, wait_for: WaitList
    ) -> Event:
        buffer._require_open()
        backend, followed = buffer._begin(stream, wait_for, None)
        handle = command(backend, self._handle, self._format, buffer._memory, buffer._offset, False)
        streams.after_linked(backend, followed)
        return Event(backend, handle)

    def _new_storage(self) -> arrays.Array:
        shape = (*self._shape[:-1], 4) if self._is_padded else self._shape
        return np.empty(shape, self._format.dtype)

    def _stored(self, given: Any, stream: Stream | None) -> arrays.Array:
        """Returns the pixels as the driver takes them."""
        if isinstance(given, Buffer):
            given = given.numpy(stream=stream if given._backend is self._backend else None)
        if not self._is_padded:
            return arrays.plain(given)
        padded = self._new_storage()
        padded[..., :3] = given
        padded[..., 3] = np.iinfo(self.dtype).max if self._format.is_normalized else 1
        return padded


def _as_pixels(backend: Backend, value: Any, name: str) -> Any:
    """Returns a buffer or an array."""
    if type(value) is np.ndarray or isinstance(value, Buffer):
        return value
    value = foreign.as_argument(backend, value, name)
    return value if isinstance(value, Buffer) else arrays.view(value, name)


@functools.lru_cache(256)
def _format(
    shape: tuple[int, ...], dtype: np.dtype[Any], dimensions: int | None, is_normalized: bool
) -> tuple[Format, bool]:
    """Also returns whether a fourth channel is added, since drivers have no images with three."""
    if dtype.str[1:] not in _CHANNEL_TYPES:
        raise TypeError(
            f"An image can't hold {dtype}: convert the pixels to float32, float16 or an integer "
            "type of at most 32 bits"
        )
    if is_normalized and (dtype.kind == "f" or dtype.itemsize > 2):
        raise TypeError(f"normalized=True is for integers of 8 or 16 bits, not {dtype}")
    if dimensions is None:
        dimensions = len(shape) - (len(shape) > 3 or (len(shape) == 3 and shape[-1] <= 4))
    channels = math.prod(shape[dimensions:])
    if not (1 <= dimensions <= 3 and 0 <= len(shape) - dimensions <= 1 and channels <= 4):
        raise ValueError(
            f"pixels of shape {shape} make no image of {dimensions} dimensions: an image has 1 to "
            "3, and then perhaps an axis of 1 to 4 channels"
        )
    if 0 in shape:
        raise ValueError(f"pixels has the shape {shape}, and an image can't be empty")
    region = shape[:dimensions][::-1]
    stored = Format(region, 4 if channels == 3 else channels, arrays.native(dtype), is_normalized)
    return stored, channels == 3
