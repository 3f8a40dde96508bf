"""One kernel with its arguments and its geometry, on either back end."""

from __future__ import annotations

import contextlib
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any, Self, SupportsIndex

import numpy as np

from kernelbind import runtime as rt
from kernelbind.compute.devices import arguments, dtypes, streams
from kernelbind.compute.devices.buffers import Buffer, Transfer, require_transfer
from kernelbind.compute.devices.calls import run
from kernelbind.compute.devices.claims import Claims
from kernelbind.compute.devices.definitions import Definition
from kernelbind.compute.devices.events import Event, new_event
from kernelbind.compute.devices.geometry import sizes
from kernelbind.compute.devices.images import DeviceObject
from kernelbind.compute.devices.launchers import UNKNOWN, Launcher
from kernelbind.compute.devices.streams import Stream
from kernelbind.kernels import KernelArgument
from kernelbind.kernels.arguments import SpentArgumentError
from kernelbind.native.options import sorting_options
from kernelbind.runtime.primitives import locked, thread_serial
from kernelbind.runtime.references import Reference, resource

if TYPE_CHECKING:
    from kernelbind import loomc

# How a call with arguments ends.
_WAITS, _RETURNS, _GIVES_EVENT = 0, 1, 2


def _dispatch_with(
    kernel: Any, values: Any, size: Any, local: Any, offset: Any, stream: Any, wait_for: Any
) -> Any:
    _start(kernel, values, None, size, local, offset, stream, wait_for, _RETURNS)
    return kernel


def _launch_with(
    kernel: Any, values: Any, size: Any, local: Any, offset: Any, stream: Any, wait_for: Any
) -> Any:
    return _start(kernel, values, None, size, local, offset, stream, wait_for, _GIVES_EVENT)


class Kernel(Launcher):
    """A kernel from :meth:`Program.kernel`. Call it with arrays, or dispatch it with buffers.

    The methods that set something return the kernel. Give each thread its own :meth:`copy`: if
    another thread changes what this one has set, :meth:`dispatch` raises ``InUseError``.
    """

    __slots__ = ("_claimant", "_claims", "_mode", "_positions", "_scratch_kernels", "_spare")

    def __init__(self, definition: Definition) -> None:
        if self._is_built():
            return
        # The last thread to set something, until it dispatches. Earlier ones are in the claims.
        self._claimant = 0
        self._claims: Claims | None = None
        self._mode: Transfer | None = None
        # The kernel objects that calls borrow, so that a call changes nothing on this one.
        self._scratch_kernels: list[Launcher] = []
        self._spare: Launcher | None = None
        self._positions = definition.positions
        Launcher.__init__(self, definition)

    @property
    def name(self) -> str:
        """The kernel function's name."""
        return self._definition.name

    @property
    def handle(self) -> Any:
        """The API's own kernel. Once it is asked for, :meth:`set_args` always tells the driver."""
        with resource(self).lock:
            self._is_shared = self._has_new_sizes = self._has_new_local_memory = True
        return self._handle

    @property
    def arguments(self) -> tuple[KernelArgument, ...]:
        """Its arguments' names and types, from the driver or from the SPIR-V."""
        return self._definition.facts.arguments

    @property
    def max_work_size(self) -> int:
        """The most work-items that one group of it may have on this device."""
        return self._definition.facts.max_work_size

    def dtype(self, argument: str | SupportsIndex) -> np.dtype[Any]:
        """Returns the NumPy type of an argument, or of what it points to, by its name or its index.

        A struct's has the names and offsets of its members, as the compiler laid them out.
        """
        return dtypes.of_argument(arguments.find(self.name, self.arguments, argument))

    def __call__(
        self,
        /,
        *values: Any,
        global_size: SupportsIndex | Sequence[SupportsIndex] | None = None,
        local_size: SupportsIndex | Sequence[SupportsIndex] | None = None,
        global_offset: SupportsIndex | Sequence[SupportsIndex] | None = None,
        stream: Stream | None = None,
        wait_for: Iterable[Any] | None = None,
        **named: Any,
    ) -> None:
        """Copies the arrays in, runs the kernel, and copies back those that it may write.

        An array may have any layout: the kernel sees its items in C order. A :class:`Buffer` or
        a PyOpenCL array is used as it is. The sizes default to those that were set. This changes
        nothing on the kernel object, so several threads may call it.
        """
        _call(self, values, named, global_size, local_size, global_offset, stream, wait_for, _WAITS)

    def global_size(self, *size: SupportsIndex | Sequence[SupportsIndex]) -> Self:
        """Sets the work-items in each of one to three dimensions. With a zero, nothing runs."""
        given = sizes(size, "global_size")
        with resource(self).own_lock():
            self._claim("the global size", self._global not in (None, given))
            self._global, self._has_new_sizes = given, True
        return self

    def global_offset(self, *offset: SupportsIndex | Sequence[SupportsIndex]) -> Self:
        """Sets the ID of the first work-item in each dimension, which is 0 by default."""
        given = sizes(offset, "global_offset")
        with resource(self).own_lock():
            self._claim("the global offset", self._offset != given)
            self._offset, self._has_new_sizes = given, True
        return self

    def local_size(self, *size: SupportsIndex | Sequence[SupportsIndex] | None) -> Self:
        """Sets the size of a work-group. With ``None``, the default, the driver chooses."""
        is_free = len(size) == 1 and size[0] is None
        given = None if is_free else self._checked_local(sizes(size, "local_size"))
        with resource(self).own_lock():
            self._claim("the local size", self._local != given)
            self._local, self._has_new_sizes = given, True
        return self

    def configure(
        self, config: loomc.LaunchConfig, local_argument: str | int | None = None
    ) -> Self:
        """Takes the geometry from a loomc launch config, or changes nothing and raises.

        The config's storage, less what the kernel declares itself, sizes its ``local`` argument.
        If there are several, ``local_argument`` names it, and the others must be set.
        """
        from kernelbind.compute.devices import launch_configs

        launch = launch_configs.translate(config, self._definition, self._values, local_argument)
        for position, memory in launch.local_memory.items():
            self.set_arg(position, memory)
        return self.global_size(launch.size).local_size(launch.local)

    def set_arg(self, argument: str | SupportsIndex, value: Any) -> Self:
        """Sets one argument, by its name or its index.

        A pointer takes a :class:`Buffer` or ``None``, and a ``local`` one a ``LocalMemory``. A
        value is a number, a tuple for a vector, or for a struct a dict, a tuple or a record.
        """
        key: Any = argument
        position = self._positions.get(key) if type(key) in (str, int) else None
        if position is None:
            position = arguments.find(self.name, self.arguments, argument).position
        locked(resource(self).own_lock(), _set_one, self, (position, value))
        return self

    def set_args(self, *values: Any) -> Self:
        """Sets all arguments in order. They stay for each later :meth:`dispatch`."""
        if len(values) != len(self._checks):
            arguments.in_order(self.name, self.arguments, values, {})
        locked(resource(self).own_lock(), _set_all, self, values)
        return self

    def set_buffer(self, buffer: Buffer, argument: str | SupportsIndex | None = None) -> Self:
        """Sets a buffer as the argument of that name or index, by default of its own name."""
        key = _require_buffer(buffer).name if argument is None else argument
        if key is None:
            raise ValueError(f"{buffer!r} has no name, so say which argument it is")
        return self.set_arg(key, _require_buffer(buffer))

    def read_write_mode(self, mode: Transfer) -> Self:
        """Says which way :meth:`enqueue_buffer` copies a buffer that may go both ways."""
        if require_transfer(mode, "mode") == Transfer.READ_WRITE:
            raise ValueError("mode must be Transfer.READ or Transfer.WRITE, not both at once")
        self._mode = mode
        return self

    def enqueue_buffer(self, buffer: Buffer, *, blocking: bool = True) -> Self:
        """Copies a buffer the way that it was made for, after all earlier commands."""
        _require_ours(_require_buffer(buffer), self._backend)
        way = self._mode if buffer.transfer == Transfer.READ_WRITE else buffer.transfer
        if way is None:
            raise ValueError(f"{buffer!r} may go both ways: call read_write_mode() first")
        (buffer.read if way == Transfer.READ else buffer.write)(blocking=blocking)
        return self

    def set_and_enqueue_buffer(
        self, buffer: Buffer, argument: str | SupportsIndex | None = None, *, blocking: bool = True
    ) -> Self:
        """:meth:`set_buffer`, and then :meth:`enqueue_buffer`."""
        return self.set_buffer(buffer, argument).enqueue_buffer(buffer, blocking=blocking)

    @sorting_options(_dispatch_with)
    def dispatch(
        self,
        /,
        *values: Any,
        global_size: SupportsIndex | Sequence[SupportsIndex] | None = None,
        local_size: SupportsIndex | Sequence[SupportsIndex] | None = None,
        global_offset: SupportsIndex | Sequence[SupportsIndex] | None = None,
        stream: Stream | None = None,
        wait_for: Iterable[Any] | None = None,
        **named: Any,
    ) -> Self:
        """Launches the kernel. This neither copies nor waits.

        It takes the arguments and sizes of a call, with all arrays on the device. That form changes
        nothing on the kernel object, so several threads may use it. Without arguments, it launches
        with those that were set.

        The launch goes to ``stream`` or to the device's own queue, and starts once the events in
        ``wait_for`` are done.
        """
        _start(
            self, values, named, global_size, local_size, global_offset, stream, wait_for, _RETURNS
        )
        return self

    @sorting_options(_launch_with)
    def launch(
        self,
        /,
        *values: Any,
        global_size: SupportsIndex | Sequence[SupportsIndex] | None = None,
        local_size: SupportsIndex | Sequence[SupportsIndex] | None = None,
        global_offset: SupportsIndex | Sequence[SupportsIndex] | None = None,
        stream: Stream | None = None,
        wait_for: Iterable[Any] | None = None,
        **named: Any,
    ) -> Event:
        """Like :meth:`dispatch`, but returns the launch's event."""
        event: Event = _start(
            self,
            values,
            named,
            global_size,
            local_size,
            global_offset,
            stream,
            wait_for,
            _GIVES_EVENT,
        )
        return event

    def finish(self) -> Self:
        """Waits for all of the device's commands, also those of its streams."""
        if self._backend.branches:
            streams.finish_all(self._backend)
        else:
            self._backend.finish()
        return self

    def suggest_local_size(
        self, *global_size: SupportsIndex | Sequence[SupportsIndex]
    ) -> tuple[int, ...]:
        """Returns a local size that suits this global size, by default the one that is set."""
        size = sizes(global_size, "global_size") if global_size else self._size()
        return self._definition.suggest_local_size(size)

    def subgroup_size(self, *local_size: SupportsIndex | Sequence[SupportsIndex]) -> int:
        """Returns the size of a subgroup for this local size, by default the one that is set."""
        return self._subgroups(local_size)[0]

    def subgroup_count(self, *local_size: SupportsIndex | Sequence[SupportsIndex]) -> int:
        """Returns the subgroups in a group of this local size, by default the one that is set."""
        return self._subgroups(local_size)[1]

    def copy(self) -> Kernel:
        """Returns a kernel with the same arguments, sizes and mode, which are its own from now."""
        held = resource(self)
        with held.lock:
            resource(self)
            slots, values = held.slots.copy(), list(self._values)
        twin = Kernel(self._definition)
        twin._global, twin._local, twin._mode = self._global, self._local, self._mode
        twin._offset = self._offset
        for position, value in enumerate(values):
            if value is not UNKNOWN and isinstance(bound := slots.get(position), rt.Resource):
                # It may be closed by now, and the kernel still holds what it referred to.
                twin._pass(position, value, _reopened(value, bound))
            elif value is not UNKNOWN:
                twin._set(position, value)
        return twin

    def __copy__(self) -> Kernel:
        return self.copy()

    def close(self) -> None:
        """Lets go of the kernel and of its arguments."""
        held = self._resource
        is_ours = held is not None and held.process.is_current
        with held.lock if held and is_ours else contextlib.nullcontext():
            Reference.close(self)
            self._values[:] = [UNKNOWN] * len(self._values)
        self._spare = None
        self._scratch_kernels.clear()
        self._handle.close()

    def __repr__(self) -> str:
        listed = ", ".join(f"{a.type_name} {a.name}".strip() for a in self.arguments)
        state = "closed" if self.closed else f"on {self._backend.name}"
        return f"<Kernel {self.name}({listed}) {state}>"

    def _claim(self, setting: str, is_change: bool) -> None:
        """The caller has the lock, and is about to set something."""
        thread = thread_serial()
        if self._claimant and self._claimant != thread:
            self._claims = self._claims or Claims()
            self._claims.add(self._claimant)
        self._claimant = thread
        if self._claims is not None:
            self._claims.note_set(thread, setting, is_change)

    def _set_claimed(self, position: int, value: Any) -> None:
        check, before = self._checks[position], self._values[position]
        self._claim(check.name, before is not value and before is not UNKNOWN)
        self._set(position, value)

    def _subgroups(self, given: Sequence[Any]) -> tuple[int, int]:
        definition = self._definition
        if given:
            local = definition.check_local(sizes(given, "local_size"))
        else:
            local = self._local or definition.facts.required_local_size or ()
        if not local:
            raise ValueError(f"{self.name} has no local size yet, and its subgroups depend on that")
        return definition.subgroups(local)


def _set_one(kernel: Kernel, setting: tuple[int, Any]) -> None:
    kernel._set_claimed(setting[0], setting[1])


def _set_all(kernel: Kernel, values: tuple[Any, ...]) -> None:
    for position in range(len(values)):
        if position and kernel._claims is None:
            kernel._set(position, values[position])
        else:
            kernel._set_claimed(position, values[position])


def _start(
    kernel: Kernel,
    values: tuple[Any, ...],
    named: dict[str, Any] | None,
    size: Any,
    local: Any,
    offset: Any,
    stream: Any,
    wait_for: Any,
    ending: int,
) -> Any:
    if values or named:
        return _call(kernel, values, named, size, local, offset, stream, wait_for, ending)
    lock, wants_event = resource(kernel).own_lock(), ending == _GIVES_EVENT
    if size is None and local is None and offset is None and stream is None and wait_for is None:
        return locked(lock, _dispatch, kernel, wants_event)
    with lock:
        kept = kernel._global, kernel._local, kernel._offset
        try:
            kernel._take_geometry(kernel, size, local, offset)
            _end_claim(kernel)
            return _submit(
                kernel, streams.backend_of(kernel._backend, stream), wait_for, wants_event
            )
        finally:
            if kept != (kernel._global, kernel._local, kernel._offset):
                kernel._has_new_sizes = True
                kernel._global, kernel._local, kernel._offset = kept


def _end_claim(kernel: Kernel) -> None:
    thread = thread_serial()
    if kernel._claims is not None:
        kernel._claims.end(thread, kernel.name)
        kernel._claims = kernel._claims if kernel._claims.overtaken else None
    if kernel._claimant == thread:
        kernel._claimant = 0


def _dispatch(kernel: Kernel, wants_event: bool) -> Any:
    _end_claim(kernel)
    return _submit(kernel, kernel._backend, None, wants_event)


def _submit(launcher: Launcher, backend: Any, wait_for: Any, wants_event: bool) -> Any:
    handle = launcher._submit(backend, wait_for, wants_event)
    return new_event(backend, handle) if wants_event else None


def _call(
    owner: Kernel,
    values: tuple[Any, ...],
    named: dict[str, Any] | None,
    size: Any,
    local: Any,
    offset: Any,
    stream: Any,
    wait_for: Any,
    ending: int,
) -> Any:
    """Launches with a borrowed kernel object."""
    resource(owner)
    if named or len(values) != len(owner._checks):
        named = named or {}
        for argument in (
            () if stream is None and wait_for is None else owner.arguments[len(values) :]
        ):
            if argument.name == "stream" and stream is not None:
                named["stream"], stream = stream, None
            elif argument.name == "wait_for" and wait_for is not None:
                named["wait_for"], wait_for = wait_for, None
        values = _in_order(owner, values, named)
    backend = owner._backend if stream is None else streams.backend_of(owner._backend, stream)
    # A single thread needs one spare. That is kept apart, since a list would be resized each time.
    scratch_kernel, owner._spare = owner._spare, None
    if scratch_kernel is None:
        try:
            scratch_kernel = owner._scratch_kernels.pop()
        except IndexError:
            scratch_kernel = Launcher(owner._definition)
    try:
        scratch_kernel._take_geometry(owner, size, local, offset)
        if ending == _WAITS:
            run(backend, scratch_kernel, list(values), wait_for)
            return None
        scratch_kernel._lend_each(values)
        return _submit(scratch_kernel, backend, wait_for, ending == _GIVES_EVENT)
    except SpentArgumentError:
        scratch_kernel._take_back()
        scratch_kernel = Launcher(owner._definition)
    finally:
        scratch_kernel._take_back()
        if owner._spare is None:
            owner._spare = scratch_kernel
        else:
            owner._scratch_kernels.append(scratch_kernel)
    return _call(owner, values, None, size, local, offset, stream, wait_for, ending)


def _in_order(kernel: Kernel, values: tuple[Any, ...], named: dict[str, Any]) -> tuple[Any, ...]:
    """If the count is right and each name is of an argument that is left, all are given once."""
    found = [*values, *named]
    if len(found) == len(kernel._checks):
        for name, value in named.items():
            position = kernel._positions.get(name, -1)
            if position < len(values):
                break
            found[position] = value
        else:
            return tuple(found)
    return tuple(arguments.in_order(kernel.name, kernel.arguments, values, named))


def _reopened(value: Any, held: Any) -> Any:
    passed = value._memory if isinstance(value, Buffer) else value
    passed = value.handle if isinstance(value, DeviceObject) else passed
    if isinstance(passed, rt.Handle):
        return rt.handle_of(type(passed), held)
    return rt.allocation_of(held, getattr(value, "nbytes", 0) or 1)


def _require_ours(buffer: Buffer, backend: object) -> None:
    buffer._use("buffer")
    if buffer._backend is not backend:
        raise ValueError(f"buffer: {buffer!r} comes from another Device than the kernel")


def _require_buffer(value: object) -> Buffer:
    if not isinstance(value, Buffer):
        raise rt.wrong_type("buffer", "a Buffer from Device.buffer()", value)
    return value
