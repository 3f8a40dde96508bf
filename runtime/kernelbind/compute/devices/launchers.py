"""The state of one of the driver's kernel objects: its arguments, and its prepared launch."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

import numpy as np

from kernelbind import runtime as rt
from kernelbind.compute.devices import arguments, foreign, streams
from kernelbind.compute.devices.arguments import ArrayCheck
from kernelbind.compute.devices.backend import Backend, Launch, Size
from kernelbind.compute.devices.buffers import Buffer
from kernelbind.compute.devices.definitions import Definition
from kernelbind.compute.devices.geometry import fitted, is_same_size, size_of
from kernelbind.compute.devices.images import DeviceObject
from kernelbind.kernels.packer import LocalMemory, local_bytes
from kernelbind.runtime.references import Reference, resource

# For an argument whose setting was interrupted, so that it is unknown what the driver has.
UNKNOWN = _UNKNOWN = object()
_NUMBER, _DEVICE_OBJECT, _HANDLE = np.number, DeviceObject, rt.Handle
_MAKERS = {"image": "an Image from Device.image()", "sampler": "a Sampler from Device.sampler()"}
_ON_THE_DEVICE = "a Buffer from Device.buffer()"


class Launcher(Reference):
    """It takes no lock. A :class:`Kernel` is one that does, and a call borrows one for itself."""

    __slots__ = (
        "_backend",
        "_binder",
        "_checks",
        "_definition",
        "_free_local_memory",
        "_global",
        "_handle",
        "_has_all_arguments",
        "_has_links",
        "_has_new_local_memory",
        "_has_new_sizes",
        "_has_uneven_groups",
        "_is_empty",
        "_is_shared",
        "_launch",
        "_local",
        "_offset",
        "_required_local",
        "_valid_locals",
        "_values",
    )

    def __init__(self, definition: Definition) -> None:
        backend, facts = definition.backend, definition.facts
        self._definition, self._backend = definition, backend
        self._handle, self._checks = definition.create(), definition.checks
        self._binder, self._launch = backend.binder(self._handle), backend.new_launch(self._handle)
        self._values: list[Any] = [_UNKNOWN] * len(self._checks)
        self._global: Size | None = None
        self._local: Size | None = None
        self._offset: Size | None = None
        self._valid_locals: dict[Size, Size] = definition.valid_local_sizes
        self._required_local = facts.required_local_size
        self._has_uneven_groups = backend.limits.uneven_groups
        self._free_local_memory = backend.limits.local_memory - facts.static_local_memory
        self._is_shared = self._is_empty = self._has_all_arguments = False
        # Each check before a launch is made again only once what it reads has changed.
        self._has_new_sizes = self._has_new_local_memory = True
        # Whether an argument may be another library's array, which has events of its own.
        self._has_links = False
        self._resource, self._address = resource(self._handle), int(self._handle)

    def _take_geometry(self, owner: Launcher, size: Any, local: Any, offset: Any) -> None:
        """What is not given is ``owner``'s."""
        if not is_same_size(local := owner._local if local is None else local, self._local):
            checked = None if local is None else self._checked_local(size_of(local, "local_size"))
            self._local, self._has_new_sizes = checked, True
        if not is_same_size(size := owner._global if size is None else size, self._global):
            self._global = None if size is None else size_of(size, "global_size")
            self._has_new_sizes = True
        if not is_same_size(offset := owner._offset if offset is None else offset, self._offset):
            self._offset = None if offset is None else size_of(offset, "global_offset")
            self._has_new_sizes = True

    def _checked_local(self, local: Size | None) -> Size | None:
        is_valid = local is None or local in self._valid_locals
        return local if is_valid else self._definition.check_local(local)  # type: ignore[arg-type]

    def _lend_each(self, values: tuple[Any, ...]) -> None:
        """For a scratch kernel, which only one thread has. :meth:`_take_back` ends this."""
        kernel, binder, handle, checks = resource(self), self._binder, self._handle, self._checks
        for position in range(len(values)):
            check, value = checks[position], values[position]
            if not check.is_value:
                ours = value if type(value) is Buffer else self._ours(check, value)
                is_unchanged = check.is_local and self._values[position] is ours
                value = self._checked(check, ours, is_unchanged)
                if self._has_links or check.is_local:
                    self._values[position] = ours
            binder.lend(handle, kernel, position, value)

    def _take_back(self) -> None:
        self._binder.take_back(resource(self))
        if self._has_links:
            self._values[:] = [_UNKNOWN] * len(self._values)
            self._has_links = False

    def _set(self, position: int, value: Any) -> None:
        """A kernel keeps its arguments, so the driver hears only changes."""
        check = self._checks[position]
        value = value if check.is_value else self._ours(check, value)
        is_unchanged = self._values[position] is value and not self._is_shared
        passed = value if check.is_value else self._checked(check, value, is_unchanged)
        # A value that its owner may change is kept as bytes, so it never counts as unchanged.
        if not is_unchanged or not (check.is_value or isinstance(value, (Buffer, LocalMemory))):
            self._pass(position, value, passed)

    def _ours(self, check: ArrayCheck, value: Any) -> Any:
        """Returns what we take in the place of another library's array, image or the like."""
        if value is None or isinstance(value, (Reference, LocalMemory)):
            return value
        if check.is_unknown and isinstance(value, (int, float, _NUMBER)):
            return value
        ours = foreign.as_argument(self._backend, value, check.name)
        if ours is value and check.is_pointer:
            raise rt.wrong_type(check.name, _ON_THE_DEVICE, value)
        return ours

    def _checked(self, check: ArrayCheck, value: Any, is_unchanged: bool) -> Any:
        """Returns what the typed layer takes for an argument that is no plain value."""
        if isinstance(value, Buffer) and (check.is_pointer or check.is_unknown):
            buffer = value
            handle = buffer._for_kernel(self._backend, check.name)
            if not is_unchanged:
                check.require_suits(buffer._dtype, buffer._nbytes, buffer._layout)
            if buffer._link is not None:
                self._has_links = True
            return handle
        if check.is_local or check.is_unknown:
            self._has_new_local_memory |= not is_unchanged
        if check.is_pointer or check.is_local:
            return value
        if isinstance(value, _DEVICE_OBJECT):
            return value._for_kernel(self._backend, check.name)
        if not isinstance(value, _HANDLE) and check.argument.kind in _MAKERS:
            raise rt.wrong_type(check.name, _MAKERS[check.argument.kind], value)
        return value

    def _pass(self, position: int, value: Any, passed: Any) -> None:
        before, self._values[position] = self._values[position], _UNKNOWN
        try:
            data = self._binder.update(self._handle, position, passed, self._is_shared)
        except Exception:
            self._values[position] = before
            raise
        is_kept = data is None or type(value) is float or isinstance(value, (int, _NUMBER))
        self._values[position] = value if is_kept else data

    def _size(self) -> Size:
        if self._global is None:
            raise ValueError(f"{self._definition.name} has no global size yet")
        return self._global

    def _submit(self, backend: Backend, wait_for: Iterable[Any] | None, wants_event: bool) -> Any:
        """``backend`` is the device's own, or that of a stream."""
        launch = self._prepared(backend)
        is_settled = not self._has_links or self._are_links_settled(backend)
        if wait_for is None and is_settled:
            return launch.submit(backend.queue, wants_event, backend.events)
        waits = [] if wait_for is None else streams.awaited(backend, wait_for)
        if is_settled:
            return launch.submit_after(waits, backend.queue, wants_event, backend.events)
        links = [value._link for value in self._values if isinstance(value, Buffer)]
        followed = streams.before_linked(backend, links)
        event = launch.submit_after(waits, backend.queue, wants_event, backend.events)
        streams.after_linked(backend, followed)
        return event

    def _are_links_settled(self, backend: Backend) -> bool:
        for value in self._values:
            if isinstance(value, Buffer):
                buffer = value
                if buffer._link is not None and not buffer._link.is_settled(backend):
                    return False
        return True

    def _prepared(self, backend: Backend) -> Launch:
        """Makes the checks that come before a launch."""
        size = self._size()
        if not self._has_all_arguments:
            is_set, declared = resource(self).slots, self._definition.facts.arguments
            if unset := [argument for argument in declared if argument.position not in is_set]:
                raise ValueError(arguments.missing(self._definition.name, unset))
            self._has_all_arguments = True
        if self._has_new_local_memory:
            self._check_local_memory()
            self._has_new_local_memory = False
        if self._has_new_sizes:
            self._set_sizes(size)
            self._has_new_sizes = False
        return _EmptyLaunch(backend) if self._is_empty else self._launch

    def _check_local_memory(self) -> None:
        wanted = local_bytes(resource(self))
        if wanted > self._free_local_memory:
            definition = self._definition
            raise ValueError(
                f"{definition.name} needs {definition.facts.static_local_memory + wanted} bytes of "
                f"local memory, and the device has {definition.backend.limits.local_memory}"
            )

    def _set_sizes(self, size: Size) -> None:
        local = self._local or self._required_local
        local = fitted(local, size, self._has_uneven_groups) if local else None
        if self._offset and len(self._offset) != len(size):
            raise ValueError(f"The global offset {self._offset} must be as long as the size {size}")
        self._is_empty = 0 in size
        if not self._is_empty:
            self._launch.set_sizes(size, local, self._offset)


class _EmptyLaunch:
    """Takes the place of a launch of no work-items, which a driver may refuse."""

    def __init__(self, backend: Backend) -> None:
        self._backend = backend

    def set_sizes(self, size: Size, local: Size | None, offset: Size | None) -> None:
        pass

    def submit(self, queue: Any, wants_event: bool, events: Any) -> Any:
        return self._backend.mark() if wants_event else None

    def submit_after(self, waits: list[Any], queue: Any, wants_event: bool, events: Any) -> Any:
        if waits:
            self._backend.follow(waits)
        return self.submit(queue, wants_event, events)
