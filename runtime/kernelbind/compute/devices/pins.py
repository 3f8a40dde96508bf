"""Keeps the arrays of copies that don't block pinned, for as long as those arrays live.

To pin an array takes longer than to transfer it. A pipeline that pinned it for each copy would
leave the device waiting for the host, and nothing would overlap.
"""

from __future__ import annotations

import weakref
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from kernelbind import runtime as rt
from kernelbind.compute import arrays
from kernelbind.compute.devices.backend import Backend
from kernelbind.compute.devices.pool import MOST_BYTES

# No back end pins a smaller array.
_LEAST_BYTES = 512 << 10


class _Pin(NamedTuple):
    handle: Any
    watcher: weakref.ref[Any]


# For each device, the pins by their address and their size. The one that was used last is the last.
_kept: weakref.WeakKeyDictionary[Backend, dict[tuple[int, int], _Pin]] = weakref.WeakKeyDictionary()


def lasting_pin(backend: Backend, array: arrays.Array) -> Any:
    """Returns ``None`` unless the device gains from a pin, and NumPy owns the array's memory."""
    owner: Any = array
    while isinstance(owner.base, np.ndarray):
        owner = owner.base
    if array.nbytes < _LEAST_BYTES or not (owner.flags.owndata and array.flags.writeable):
        return None
    pins, key = _kept.setdefault(backend, {}), (arrays.address(array), array.nbytes)
    pin = pins.pop(key, None)
    if pin is None:
        # This view doesn't hold the array. NumPy tells the watcher before it frees the memory, and
        # a command that uses the pin holds the array itself.
        view = rt.leased_view(*key, rt.Resource(None, None, None))
        handle = backend.pin(np.frombuffer(view, np.uint8), is_reused=True)
        if handle is None:
            return None
        pin = _Pin(handle, weakref.ref(owner, partial(pins.pop, key)))
        _make_room(pins, key)
    pins[key] = pin
    return pin.handle


def _make_room(pins: dict[tuple[int, int], _Pin], new: tuple[int, int]) -> None:
    """The oldest pins go, and so do those of which the new one would cover a part."""
    room = MOST_BYTES - new[1]
    for start, nbytes in reversed(list(pins)):
        room -= nbytes
        if room < 0 or (start < new[0] + new[1] and new[0] < start + nbytes):
            pins.pop((start, nbytes), None)
