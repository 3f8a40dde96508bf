"""One kernel with its arguments and its geometry, on either back end."""

from __future__ import annotations

import contextlib
import functools
import numbers
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, Self

from kernelbind import native
from kernelbind import runtime as rt
from kernelbind.compute.devices import arguments, calls, geometry
from kernelbind.compute.devices.backend import Backend, Size
from kernelbind.compute.devices.buffers import Buffer, Transfer, require_transfer
from kernelbind.compute.devices.definitions import Definition
from kernelbind.compute.devices.events import Event
from kernelbind.kernels import KernelArgument, LocalMemory, pack_value

if TYPE_CHECKING:
    from kernelbind import loomc

# For an argument whose setting was interrupted, so that it is unknown what the driver has.
_UNKNOWN = object()
_Launchers = tuple[Callable[[], None], Callable[[], Any], Backend]


class Kernel(rt.Reference):
    """A kernel from :meth:`Program.kernel`. Call it with arrays, or set it up and dispatch it.

    The methods that set something return the kernel. Give each thread its own :meth:`copy`.
    """

    __slots__ = (
        "_definition",
        "_global",
        "_handle",
        "_idle",
        "_is_shared",
        "_launchers",
        "_local",
        "_mode",
        "_offset",
        "_route",
        "_values",
    )

    def __init__(self, definition: Definition, handle: Any) -> None:
        if self._is_built():
            return
        self._definition, self._handle = definition, handle
        # The fast path works on the typed kernel's own resource, with checks learnt here.
        self._resource, self._address = handle._use(), int(handle)
        self._values: list[Any] = [None] * len(definition.facts.arguments)
        self._global: Size | None = None
        self._local: Size | None = None
        self._offset: Size | None = None
        self._is_shared = False
        self._mode: Transfer | None = None
        self._launchers: _Launchers | None = None
        # The kernel objects that calls borrow, and how C takes a call. See calls.py.
        self._idle: list[Kernel] = []
        self._route: list[tuple[Any, ...]] = []

    @property
    def name(self) -> str:
        """The kernel function's name."""
        return self._definition.name

    @property
    def handle(self) -> Any:
        """The API's own kernel. Once it is asked for, :meth:`set_args` always tells the driver."""
        with self._use().lock:
            self._is_shared, self._plan, self._launchers = True, None, None
        return self._handle

    @property
    def arguments(self) -> tuple[KernelArgument, ...]:
        """Its arguments' names and types, from the driver or from the SPIR-V."""
        return self._definition.facts.arguments

    @property
    def max_work_size(self) -> int:
        """The most work-items that one group of it may have on this device."""
        return self._definition.facts.max_work_size

    def __call__(
        self,
        /,
        *values: Any,
        global_size: int | Sequence[int] | None = None,
        local_size: int | Sequence[int] | None = None,
        global_offset: int | Sequence[int] | None = None,
        **named: Any,
    ) -> None:
        """Copies the arrays in, runs the kernel, and copies back those that it may write.

        An array may have any layout: the kernel sees its items in C order. A :class:`Buffer`
        is used as it is. The sizes default to those that were set. This changes nothing on the
        kernel object, so several threads may call it.
        """
        self._use()
        idle = self._idle
        try:
            once = idle.pop()
        except IndexError:
            once = new_kernel(self._definition)
        try:
            once._take_geometry(self, global_size, local_size, global_offset)
            given = arguments.in_order(self.name, self.arguments, values, named)
            calls.run(self._definition, once, given)
            calls.note_route(self._route, self._definition, once, given, idle)
        finally:
            once._values[:] = [None] * len(once._values)
            rt.unbind(once._use())
            idle.append(once)

    def global_size(self, *size: int | Sequence[int]) -> Self:
        """Sets the work-items in each of one to three dimensions. With a zero, nothing runs."""
        self._global, self._launchers = geometry.sizes(size, "global_size"), None
        return self

    def global_offset(self, *offset: int | Sequence[int]) -> Self:
        """Sets the ID of the first work-item in each dimension, which is 0 by default."""
        self._offset, self._launchers = geometry.sizes(offset, "global_offset"), None
        return self

    def local_size(self, *size: int | Sequence[int] | None) -> Self:
        """Sets the size of a work-group. With ``None``, the default, the driver chooses."""
        is_free = len(size) == 1 and size[0] is None
        check = self._definition.check_local
        self._local = None if is_free else check(geometry.sizes(size, "local_size"))
        self._launchers = None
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

    def set_arg(self, argument: str | int, value: Any) -> Self:
        """Sets one argument, by its name or its index.

        A pointer takes a :class:`Buffer` or ``None``, and a ``local`` one a ``LocalMemory``. A
        value is a number, a tuple for a vector, or a NumPy record for a struct.
        """
        self._set(arguments.find(self.name, self.arguments, argument), value)
        return self

    def set_args(self, *values: Any) -> Self:
        """Sets all arguments in order. With :meth:`dispatch` this is the fast way to launch."""
        declared = self.arguments
        given = arguments.in_order(self.name, declared, values, {})
        for argument, value in zip(declared, given, strict=True):
            self._set(argument, value)
        return self

    def set_buffer(self, buffer: Buffer, argument: str | int | None = None) -> Self:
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
        self._require_ours(_require_buffer(buffer), "buffer")
        way = self._mode if buffer.transfer == Transfer.READ_WRITE else buffer.transfer
        if way is None:
            raise ValueError(f"{buffer!r} may go both ways: call read_write_mode() first")
        (buffer.read if way == Transfer.READ else buffer.write)(blocking=blocking)
        return self

    def set_and_enqueue_buffer(
        self, buffer: Buffer, argument: str | int | None = None, *, blocking: bool = True
    ) -> Self:
        """:meth:`set_buffer`, and then :meth:`enqueue_buffer`."""
        return self.set_buffer(buffer, argument).enqueue_buffer(buffer, blocking=blocking)

    def dispatch(self) -> Self:
        """Launches the kernel. This neither copies nor waits."""
        (self._launchers or self._prepare())[0]()
        return self

    def launch(self) -> Event:
        """Like :meth:`dispatch`, but returns the launch's event."""
        return Event(self._definition.backend, (self._launchers or self._prepare())[1]())

    def finish(self) -> Self:
        """Waits for all of the device's commands."""
        self._definition.backend.finish()
        return self

    def suggest_local_size(self, *global_size: int | Sequence[int]) -> tuple[int, ...]:
        """Returns a local size that suits this global size, by default the one that is set."""
        size = geometry.sizes(global_size, "global_size") if global_size else self._size()
        return self._definition.suggest_local_size(size)

    def subgroup_size(self, *local_size: int | Sequence[int]) -> int:
        """Returns the size of a subgroup for this local size, by default the one that is set."""
        return self._subgroups(local_size)[0]

    def subgroup_count(self, *local_size: int | Sequence[int]) -> int:
        """Returns the subgroups in a group of this local size, by default the one that is set."""
        return self._subgroups(local_size)[1]

    def copy(self) -> Kernel:
        """Returns a kernel with the same arguments, sizes and mode, which are its own from now."""
        resource = self._use()
        with resource.lock:
            self._use()
            slots, values = resource.slots.copy(), list(self._values)
        twin = new_kernel(self._definition)
        twin._global, twin._local, twin._mode = self._global, self._local, self._mode
        twin._offset = self._offset
        for argument, value in zip(self.arguments, values, strict=True):
            bound = slots.get(argument.position)
            held = getattr(bound, "owner", bound)
            if isinstance(held, (rt.Resource, rt.Light)) and value is not _UNKNOWN:
                # It may be closed by now, and the kernel still holds what it referred to.
                twin._pass(argument, value, _reopened(value, held))
            elif argument.position in slots and value is not _UNKNOWN:
                twin._set(argument, value)
        return twin

    def __copy__(self) -> Kernel:
        return self.copy()

    def close(self) -> None:
        """Lets go of the kernel and of its arguments."""
        resource = self._resource
        is_ours = resource is not None and resource.process.is_current
        with resource.lock if resource and is_ours else contextlib.nullcontext():
            super().close()
            self._values[:] = [None] * len(self._values)
        self._launchers = None
        self._idle.clear()
        self._handle.close()

    def __repr__(self) -> str:
        listed = ", ".join(f"{a.type_name} {a.name}".strip() for a in self.arguments)
        state = "closed" if self.closed else f"on {self._definition.backend.name}"
        return f"<Kernel {self.name}({listed}) {state}>"

    def _take_geometry(self, owner: Kernel, size: Any, local: Any, offset: Any) -> None:
        """What is not given is ``owner``'s. While nothing changes, the launch stays prepared."""
        size = owner._global if size is None else geometry.sizes([size], "global_size")
        offset = owner._offset if offset is None else geometry.sizes([offset], "global_offset")
        local = owner._local if local is None else geometry.sizes([local], "local_size")
        if (size, local, offset) != (self._global, self._local, self._offset):
            self.local_size(local)
            self._global, self._offset = size, offset

    def _launcher(self) -> Callable[[], None]:
        return (self._launchers or self._prepare())[0]

    def _require_ours(self, buffer: Buffer, name: str) -> None:
        buffer._use(name)
        if buffer._backend is not self._definition.backend:
            raise ValueError(f"{name}: {buffer!r} comes from another Device than the kernel")

    def _set(self, argument: KernelArgument, value: Any) -> None:
        if isinstance(value, Buffer) and argument.kind in (*arguments.POINTERS, "unknown"):
            self._require_ours(value, str(argument))
            arguments.check_array(argument, value)
            self._pass(argument, value, value.handle)
            return
        if argument.kind in arguments.POINTERS and not isinstance(
            value, (rt.Reference, type(None))
        ):
            raise rt.wrong_type(str(argument), "a Buffer from Device.buffer()", value)
        if argument.kind == "local":
            self._launchers = None
        elif (
            argument.kind == "value" and argument.value_type and not isinstance(value, numbers.Real)
        ):
            # Its owner may change it, and copy() needs what it held now.
            value = pack_value(argument.value_type, value, str(argument))
        self._pass(argument, value, value)

    def _pass(self, argument: KernelArgument, value: Any, passed: Any) -> None:
        position = argument.position
        with self._use().lock:
            self._use()
            before, self._values[position] = self._values[position], _UNKNOWN
            try:
                self._definition.backend.set_argument(self._handle, position, passed)
            except Exception:
                self._values[position] = before
                raise
            self._values[position] = value
            if not self._is_shared:
                token = _token_for(argument, value)
                rt.learn(self, self.arguments, position, value, token, self._values)

    def _size(self) -> Size:
        if self._global is None:
            raise ValueError(f"{self.name} has no global size yet")
        return self._global

    def _subgroups(self, given: Sequence[Any]) -> tuple[int, int]:
        definition = self._definition
        if given:
            local = definition.check_local(geometry.sizes(given, "local_size"))
        else:
            local = self._local or definition.facts.required_local_size or ()
        if not local:
            raise ValueError(f"{self.name} has no local size yet, and its subgroups depend on that")
        return definition.subgroups(local)

    def _prepare(self) -> _Launchers:
        """Makes the checks that hold until the geometry or the local memory changes."""
        is_set, size = self._use().slots, self._size()
        backend, facts = self._definition.backend, self._definition.facts
        if unset := [argument for argument in self.arguments if argument.position not in is_set]:
            raise ValueError(arguments.missing(self.name, unset))
        sized = (value for value in self._values if isinstance(value, LocalMemory))
        needed = facts.static_local_memory + sum(value.nbytes for value in sized)
        if needed > backend.limits.local_memory:
            raise ValueError(
                f"{self.name} needs {needed} bytes of local memory, "
                f"and the device has {backend.limits.local_memory}"
            )
        local = self._local or facts.required_local_size
        local = geometry.fitted(local, size, backend.limits.uneven_groups) if local else None
        if self._offset and len(self._offset) != len(size):
            raise ValueError(f"The global offset {self._offset} must be as long as the size {size}")
        idle = (lambda: None, backend.mark)
        made = backend.prepare(self._handle, size, local, self._offset) if all(size) else idle
        self._launchers = (*made, backend)
        return self._launchers


def _token_for(argument: KernelArgument, value: Any) -> object:
    """Other memory with this token would pass the checks that ``value`` has just passed."""
    if not isinstance(value, Buffer):
        # Only the typed layer checks its own memory.
        return value._token if isinstance(value, rt.Reference) else None
    # A token says nothing of whether the items make up whole structs.
    size = argument.value_type.size if argument.value_type else 1
    return None if size & (size - 1) and not value.dtype.names else value._likeness


def _reopened(value: Any, held: Any) -> Any:
    passed = value._memory if isinstance(value, Buffer) else value
    if isinstance(passed, rt.Handle):
        return rt.handle_of(type(passed), held)
    return rt.allocation_of(held, getattr(value, "nbytes", 0) or 1)


def _require_buffer(value: object) -> Buffer:
    if not isinstance(value, Buffer):
        raise rt.wrong_type("buffer", "a Buffer from Device.buffer()", value)
    return value


@functools.cache
def _class_for(api: rt.Api[Any], setter: str, caller: str) -> type[Kernel]:
    """Each API has its own C method that sets all arguments."""
    cls = type("Kernel", (Kernel,), {"__slots__": (), "__doc__": Kernel.__doc__})
    rt.accelerate(cls, api, f"{setter}_each", "set_args", "*values")
    for name in "dispatch", "launch":
        rt.accelerate(cls, api, name, name, "")
    if caller:
        sizes = "global_size=None, local_size=None, global_offset=None"
        rt.accelerate(cls, api, caller, "__call__", f"/, *values, {sizes}, **named")
    return cls


def new_kernel(definition: Definition) -> Kernel:
    handle, backend = definition.create(), definition.backend
    return _class_for(handle._api, backend.setter, backend.caller)(definition, handle)


if native.extension:
    native.extension.add_launches(Kernel, Event)
    native.extension.cl_add_calls(Kernel)
