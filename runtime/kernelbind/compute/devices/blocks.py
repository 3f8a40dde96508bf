"""A part of a buffer whose items are not one run, such as a tile of a matrix."""

from __future__ import annotations

import functools
import itertools
import math
from typing import Any, NoReturn, Protocol

import numpy as np

from kernelbind import runtime as rt
from kernelbind.compute import arrays
from kernelbind.compute.devices import foreign
from kernelbind.compute.devices.backend import Backend, Rectangle, api_module
from kernelbind.compute.devices.buffers import Buffer
from kernelbind.compute.devices.events import Event, await_transfer, new_event
from kernelbind.runtime.hooking import another

_Strides = tuple[int, ...]
# One end of a copy: memory or an array, the first item's offset, and strides unless it is dense.
_End = tuple[Any, int, _Strides | None]

# A part's layout, its offset in the whole, and its strides unless it is one run.
_Place = tuple[arrays.Array, int, _Strides | None]
_places = rt.ValidationCache[Any, _Place]()
_PLAIN_ENDS = frozenset([int, type(None)])


class _Copier(Protocol):
    def copy(
        self,
        backend: Any,
        target: Any,
        to: int,
        source: Any,
        start: int,
        shape: Rectangle,
        may_wait: bool,
    ) -> Any:
        """Either end may be an array of bytes. Returns the event, which may not be done."""


class BlockIndexer:
    """What :attr:`Buffer.block` gives. Index it with integers and slices."""

    __slots__ = ("_whole",)

    def __init__(self, whole: Buffer) -> None:
        self._whole = whole

    def __getitem__(self, key: Any) -> Buffer:
        return part_of(self._whole, key)

    def __setitem__(self, key: Any, value: Any) -> None:
        self._whole[key] = value


class _Block(Buffer):
    """It can be copied and filled. All else needs one run of items."""

    __slots__ = ("_strides",)
    _strides: _Strides

    @property
    def handle(self) -> NoReturn:
        self._refuse()

    def __getitem__(self, key: Any) -> Buffer:
        return part_of(self, key)

    def to_pyopencl(self) -> NoReturn:
        self._refuse()

    def __dlpack__(self, *, copy: bool | None = None, **options: Any) -> Any:
        if not copy:
            raise BufferError(f"{self!r} is not one run of items: use numpy()")
        return arrays.export_copy(self.numpy(), options)

    def __repr__(self) -> str:
        return super().__repr__().replace("<Buffer", "<Buffer (a block)", 1)

    def _refuse(self) -> NoReturn:
        self._require_open()
        raise ValueError(f"{self!r} is not one run of items: use its copy()")

    def _shared_handle(self) -> NoReturn:
        self._refuse()

    def _sharing(self, part: object) -> NoReturn:
        self._refuse()

    def _repeat(self, backend: Backend, pattern: bytes, wants_event: bool) -> Any:
        filled = backend.pool.allocate(self._nbytes)
        backend.fill(filled, 0, pattern, self._nbytes, False)
        return _copy(backend, self, _end(self), (filled, 0, None))

    def _move(self, backend: Backend, array: arrays.Array, is_read: bool = False) -> None:
        await_transfer(self._transfer_with(backend, array, is_read, True), array)

    def _start(self, backend: Backend, array: arrays.Array, is_read: bool, pin: Any) -> Event:
        return self._transfer_with(backend, array, is_read, False)

    def _transfer_with(
        self, backend: Backend, array: arrays.Array, is_read: bool, may_wait: bool
    ) -> Event:
        host = arrays.as_bytes(array), 0, None
        if is_read:
            return new_event(backend, _copy(backend, self, host, _end(self), may_wait))
        backend.before_write(host[0])
        return new_event(backend, _copy(backend, self, _end(self), host, may_wait))


def part_of(whole: Buffer, key: Any) -> Buffer:
    """It is a plain buffer if its items are one run."""
    whole._require_open()
    own = whole._strides if type(whole) is _Block else None
    plain = _hashable(key)
    known = _places.get(remembered := (whole._layout.shape, whole._dtype, own, plain))
    if known is None:
        known = _place(whole._layout, own, key)
        if plain is not None:
            _places.mark_validated(remembered, known)
    layout, offset, strides = known
    ends = whole._backend, layout, another(whole._memory), whole._offset + offset
    if strides is None:
        part = Buffer(*ends)
    else:
        part = _Block(*ends)
        part._strides, part._handle = strides, None
    part._link = whole._link
    return part


def _hashable(key: Any) -> tuple[Any, ...] | None:
    """For a key of Python's own integers. A float would be equal to one, and is no index."""
    plain: list[Any] = []
    for each in key if type(key) is tuple else (key,):
        if type(each) is slice:
            each = each.start, each.stop, each.step
            if not _PLAIN_ENDS.issuperset(map(type, each)):
                return None
        elif type(each) is not int and each is not ...:
            return None
        plain.append(each)
    return tuple(plain)


def _place(whole: arrays.Array, own: _Strides | None, key: Any) -> _Place:
    old = own or _dense(whole.shape, whole.itemsize)
    keys = _one_for_each_axis(key, len(old))
    layout, offset, strides = whole[(*keys, ...)], 0, []
    for each, length, stride in zip(keys, whole.shape, old, strict=True):
        taken = range(length)[each]
        if isinstance(taken, int):
            offset += taken * stride
        elif len(taken) > 1 and taken.step < 0:
            raise ValueError(f"A Buffer takes no negative step, as in {key!r}")
        else:
            offset += taken.start * stride
            strides.append(taken.step * stride)
    if not layout.size:
        return layout, 0, None
    steps = zip(layout.shape, strides, _dense(layout.shape, whole.itemsize), strict=True)
    is_run = all(length == 1 or step == dense for length, step, dense in steps)
    return layout, offset, None if is_run else tuple(strides)


def _one_for_each_axis(key: Any, ndim: int) -> list[Any]:
    keys = list(key) if isinstance(key, tuple) else [key]
    is_dots = [each is ... for each in keys]
    at = is_dots.index(True) if any(is_dots) else len(keys)
    keys[at : at + 1] = [slice(None)] * (ndim - len(keys) + any(is_dots))
    if not all(isinstance(each, slice) or rt.one_or_more(each) is not each for each in keys):
        raise TypeError(f"A Buffer takes integers and slices as an index, not {key!r}")
    return keys


@functools.lru_cache(256)
def _dense(shape: tuple[int, ...], size: int) -> _Strides:
    return tuple(size * math.prod(shape[axis + 1 :]) for axis in range(len(shape)))


def _end(buffer: Buffer) -> _End:
    return buffer._memory, buffer._offset, buffer._strides if type(buffer) is _Block else None


def copy_between(backend: Backend, target: Buffer, source: Buffer) -> Any:
    """At least one is a block. Drivers refuse many copies within one piece of memory."""
    start = _end(source)
    if int(source._memory) == int(target._memory):
        start = backend.pool.allocate(source._nbytes), 0, None
        _copy(backend, source, start, _end(source))
    return _copy(backend, target, _end(target), start)


def _copy(
    backend: Backend, like: Buffer, target: _End, source: _End, may_wait: bool = False
) -> Any:
    """Returns the event of the last command."""
    copier: _Copier = api_module(backend.api, "blocks")
    shape, repeats = _planned(like._layout.shape, like._dtype.itemsize, target[2], source[2])
    if not repeats:
        return copier.copy(backend, target[0], target[1], source[0], source[1], shape, may_wait)
    for index in itertools.product(*(range(count) for count, _, _ in repeats)):
        to = target[1] + sum(at * axis[1] for at, axis in zip(index, repeats, strict=True))
        start = source[1] + sum(at * axis[2] for at, axis in zip(index, repeats, strict=True))
        event = copier.copy(backend, target[0], to, source[0], start, shape, False)
    return event


@functools.lru_cache(256)
def _planned(
    shape: tuple[int, ...], size: int, target: _Strides | None, source: _Strides | None
) -> tuple[Rectangle, list[tuple[int, int, int]]]:
    """Returns what one command copies, and the length and both strides of each axis left over."""
    dense = _dense(shape, size)
    axes = [(size, 1, 1)]
    for length, to, start in reversed([*zip(shape, target or dense, source or dense, strict=True)]):
        inner, inner_to, inner_start = axes[-1]
        if (to, start) == (inner * inner_to, inner * inner_start):
            axes[-1] = inner * length, inner_to, inner_start
        elif length > 1:
            axes.append((length, to, start))
    width = axes.pop(0)[0]
    height, row_to, row_start = axes.pop(0) if axes else (1, width, width)
    planes = 1, height * row_to, height * row_start
    # OpenCL wants a plane's pitch to be a multiple of a row's.
    if axes and not (axes[0][1] % row_to or axes[0][2] % row_start):
        planes = axes.pop(0)
    return Rectangle((width, height, planes[0]), row_to, planes[1], row_start, planes[2]), axes


def assign(part: Buffer, value: Any) -> None:
    """Converts and broadcasts what comes from the host, as NumPy does."""
    if isinstance(value, (int, float, complex, np.generic)):
        part.fill(value)
        return
    if type(value) is not np.ndarray and not isinstance(value, Buffer):
        value = foreign.as_argument(part._backend, value, "value")
    if isinstance(value, np.ndarray):
        value = value if type(value) is np.ndarray else arrays.view(value, "value")
    if not isinstance(value, Buffer):
        if not (type(value) is np.ndarray and value.dtype == part._dtype):
            value = np.asarray(value, part._dtype)
        if value.size == 1 and value.ndim <= part.ndim:
            part.fill(value.reshape(()))
            return
        if value.shape != part.shape:
            value, given = np.empty(part.shape, part._dtype), value
            value[...] = given
    part.copy_from(value)
