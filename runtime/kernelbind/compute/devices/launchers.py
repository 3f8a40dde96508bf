"""The state of one of the driver's kernel objects: its arguments, and its prepared launch."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from kernelbind import runtime as rt
from kernelbind.compute.devices import arguments, foreign, geometry, streams
from kernelbind.compute.devices.backend import Backend, Launch, Size
from kernelbind.compute.devices.buffers import Buffer
from kernelbind.compute.devices.definitions import Definition
from kernelbind.compute.devices.geometry import sizes
from kernelbind.compute.devices.images import DeviceObject
from kernelbind.kernels import LocalMemory, pack_value
from kernelbind.runtime.references import Reference, resource

# For an argument whose setting was interrupted, so that it is unknown what the driver has.
UNKNOWN = object()
_UNCHANGING = bytes, np.number, LocalMemory
_MAKERS = {"image": "an Image from Device.image()", "sampler": "a Sampler from Device.sampler()"}
_ON_THE_DEVICE = "a Buffer from Device.buffer()"


class Launcher(Reference):
    """It takes no lock. A :class:`Kernel` is one that does, and a call borrows one for itself."""

    __slots__ = (
        "_backend",
        "_binder",
        "_checks",
        "_definition",
        "_global",
        "_handle",
        "_has_links",
        "_is_shared",
        "_launch",
        "_launch_queue",
        "_local",
        "_offset",
        "_setter",
        "_values",
    )

    def __init__(self, definition: Definition) -> None:
        self._definition, self._backend = definition, definition.backend
        self._handle, self._checks = definition.create(), definition.checks
        self._setter, self._binder = definition.backend.setters(self._handle)
        self._values: list[Any] = [UNKNOWN] * len(self._checks)
        self._global: Size | None = None
        self._local: Size | None = None
        self._offset: Size | None = None
        self._is_shared = False
        # Whether an argument may be another library's array, which has events of its own.
        self._has_links = False
        self._launch: Launch | None = None
        self._launch_queue: Any = None
        self._resource, self._address = resource(self._handle), int(self._handle)

    def _take_geometry(self, owner: Launcher, size: Any, local: Any, offset: Any) -> None:
        """What is not given is ``owner``'s. While nothing changes, the launch stays prepared."""
        size = owner._global if size is None else sizes((size,), "global_size")
        offset = owner._offset if offset is None else sizes((offset,), "global_offset")
        local = owner._local if local is None else sizes((local,), "local_size")
        if size != self._global or local != self._local or offset != self._offset:
            self._local, self._launch = local and self._definition.check_local(local), None
            self._global, self._offset = size, offset

    def _set_each(self, values: Sequence[Any]) -> None:
        """For a scratch kernel, which only one thread has."""
        for position in range(len(values)):
            self._set(position, values[position])

    def _set(self, position: int, value: Any) -> None:
        """A kernel keeps its arguments, so the driver hears only changes."""
        check, passed = self._checks[position], value
        is_unchanged = self._values[position] is value and not self._is_shared
        if isinstance(value, Buffer) and (check.is_pointer or check.is_unknown):
            buffer = value
            passed = buffer._for_kernel(self._backend, check.name)
            if is_unchanged:
                return
            check.require_suits(buffer._dtype, buffer._nbytes, buffer._layout)
            if buffer._link is not None:
                self._has_links = True
        elif check.is_pointer:
            if not (value is None or isinstance(value, Reference)):
                ours = foreign.as_argument(self._backend, value, check.name)
                if ours is value:
                    raise rt.wrong_type(check.name, _ON_THE_DEVICE, value)
                self._set(position, ours)
                return
        elif type(value) is float or type(value) is int or isinstance(value, _UNCHANGING):
            if is_unchanged:
                return
            if check.is_local or (check.is_unknown and isinstance(value, LocalMemory)):
                self._launch = None
        elif isinstance(value, DeviceObject):
            passed = value._for_kernel(self._backend, check.name)
            if is_unchanged:
                return
        elif check.argument.kind in _MAKERS and not isinstance(value, rt.Handle):
            raise rt.wrong_type(check.name, _MAKERS[check.argument.kind], value)
        elif check.argument.kind == "value" and check.argument.value_type:
            # Its owner may change it, and copy() needs what it held now.
            passed = value = pack_value(check.argument.value_type, value, check.name)
        self._pass(position, value, passed)

    def _pass(self, position: int, value: Any, passed: Any) -> None:
        if self._binder is None:
            self._pass_in_python(position, passed)
        else:
            self._binder.set(resource(self._handle), position, passed)
        self._values[position] = value

    def _pass_in_python(self, position: int, passed: Any) -> None:
        before, self._values[position] = self._values[position], UNKNOWN
        try:
            self._setter(self._handle, position, passed)
        except Exception:
            self._values[position] = before
            raise

    def _forget_memory(self) -> None:
        """The next call sets these arguments again, before the driver could follow them."""
        for position in range(len(self._values)):
            if isinstance(self._values[position], Reference):
                self._values[position] = UNKNOWN
                resource(self).bind(position, None)

    def _size(self) -> Size:
        if self._global is None:
            raise ValueError(f"{self._definition.name} has no global size yet")
        return self._global

    def _submit(self, backend: Backend, wait_for: Iterable[Any] | None, wants_event: bool) -> Any:
        """``backend`` is the device's own, or that of a stream."""
        submit, with_event = self._launch_on(backend, backend.queue)
        if wait_for is not None:
            streams.follow(backend, wait_for)
        if not self._has_links or self._are_links_settled(backend):
            return with_event() if wants_event else submit()
        links = [value._link for value in self._values if isinstance(value, Buffer)]
        followed = streams.before_linked(backend, links)
        event = with_event() if wants_event else submit()
        streams.after_linked(backend, followed)
        return event

    def _are_links_settled(self, backend: Backend) -> bool:
        for value in self._values:
            if isinstance(value, Buffer):
                buffer = value
                if buffer._link is not None and not buffer._link.is_settled(backend):
                    return False
        return True

    def _launch_on(self, backend: Backend, queue: Any) -> Launch:
        launch = self._launch
        if launch is not None and self._launch_queue is queue:
            return launch
        return self._prepare(backend, queue)

    def _prepare(self, backend: Backend, queue: Any) -> Launch:
        """Makes the checks that hold until the geometry or the local memory changes."""
        is_set, size, facts = resource(self).slots, self._size(), self._definition.facts
        if unset := [argument for argument in facts.arguments if argument.position not in is_set]:
            raise ValueError(arguments.missing(self._definition.name, unset))
        sized = (value for value in self._values if isinstance(value, LocalMemory))
        needed = facts.static_local_memory + sum(value.nbytes for value in sized)
        if needed > backend.limits.local_memory:
            raise ValueError(
                f"{self._definition.name} needs {needed} bytes of local memory, "
                f"and the device has {backend.limits.local_memory}"
            )
        local = self._local or facts.required_local_size
        local = geometry.fitted(local, size, backend.limits.uneven_groups) if local else None
        if self._offset and len(self._offset) != len(size):
            raise ValueError(f"The global offset {self._offset} must be as long as the size {size}")
        idle = Launch(lambda: None, backend.mark)
        made = (
            backend.prepare(queue, self._handle, size, local, self._offset) if all(size) else idle
        )
        self._launch, self._launch_queue = made, queue
        return made
