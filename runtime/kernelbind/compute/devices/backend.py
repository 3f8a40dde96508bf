"""All that the compute layer asks of an API. Each back end implements this for one device."""

from __future__ import annotations

import functools
import importlib
from collections.abc import Callable
from typing import Any, NamedTuple, Protocol

from kernelbind import runtime as rt
from kernelbind.compute.devices.pool import Pool
from kernelbind.kernels import KernelArgument
from kernelbind.kernels.packer import Binder

Size = tuple[int, ...]


class Limits(NamedTuple):
    local_sizes: Size
    local_memory: int
    allocation: int
    subgroup_sizes: Size
    """Empty if the device doesn't list them."""
    uneven_groups: bool = False
    """Whether a global size need be no multiple of the local one."""


class KernelFacts(NamedTuple):
    arguments: tuple[KernelArgument, ...]
    max_work_size: int
    required_local_size: Size | None
    static_local_memory: int


class Built(NamedTuple):
    """A program as the cache keeps it."""

    binary: bytes
    log: str
    kernels: dict[str, tuple[KernelArgument, ...]]


class Rectangle(NamedTuple):
    """What one command copies of a block. The region's width and the pitches are in bytes."""

    region: tuple[int, int, int]
    target_row: int
    target_plane: int
    source_row: int
    source_plane: int


@functools.cache
def api_module(api: str, name: str) -> Any:
    """Returns a module of a back end's folder, which is loaded only if a program needs it."""
    folder = {"cl": "opencl", "ze": "level_zero"}[api]
    return importlib.import_module(f"kernelbind.compute.devices.{folder}.{name}")


class Launch(Protocol):
    """Launches one of the driver's kernel objects, with the sizes that it was given last."""

    def set_sizes(self, size: Size, local: Size | None, offset: Size | None) -> None:
        """They are checked, and have one length."""

    def submit(self, queue: Any, wants_event: bool, events: Any) -> Any:
        """``events`` is the back end's. It returns the API's event, if that is wanted."""

    def submit_after(self, waits: list[Any], queue: Any, wants_event: bool, events: Any) -> Any:
        """The same with a wait list of the API's events, which may be empty."""


Report = Callable[[str, str, int, Any], None]
"""Is given a command's kind, its kernel's name, the bytes that it moves, and its event."""


class Recorder(Protocol):
    """A profile, as a back end sees it."""

    def _record(self, backend: Backend, kind: str, name: str, nbytes: int, event: Any) -> None: ...


def reporter(backend: Backend, profiles: tuple[Recorder, ...]) -> Report | None:
    def report(kind: str, name: str, nbytes: int, event: Any) -> None:
        for profile in profiles:
            profile._record(backend, kind, name, nbytes, event)

    return report if profiles else None


class Mover(Protocol):
    """Takes the arrays of one ``kernel(...)`` to the device and back, and waits once."""

    @property
    def queue(self) -> Any:
        """The queue to launch on."""

    @property
    def is_staged(self) -> bool:
        """Whether its commands use memory of its own, and never the arrays."""

    def copy_in(self, memory: Any, array: Any, span: rt.Span) -> Any:
        """Returns what :meth:`copy_out` needs of the same array."""

    def before_launch(self) -> None: ...

    def copy_out(self, memory: Any, array: Any, span: rt.Span, pin: Any) -> None: ...

    def wait_for_call(self) -> None: ...

    def end(self) -> None:
        """Comes last, also after a failure or an interrupt."""


class Backend(Protocol):
    """One queue, whose commands run in the order in which they were given.

    ``Any`` is the API's own handle.
    """

    api: str
    name: str
    kind: str
    device: Any
    context: Any
    plain_queue: Any
    queue: Any
    """Takes all commands. While they are profiled or need barriers, it is a subclass's handle."""
    queue_address: int
    events: Any
    """The source of new events, if the API has its caller supply them."""
    branches: list[Any]
    """What the device keeps of its streams."""
    profiles: tuple[Recorder, ...]
    limits: Limits
    timed: bool
    shares_memory: bool
    dlpack_device: tuple[int, int]
    identity: str
    """All that a built program depends on of the device and its driver."""
    working_folder_last: str
    """The options, if any, that have the compiler search the working folder after those of -I."""
    pool: Pool
    lending_alignment: int
    """That of a buffer, if a kernel can work on the host's memory, and else 0."""
    lending_unit: int
    """What the device caches of that memory at a time. An array must fill whole ones."""

    @property
    def clock_period(self) -> float:
        """After so many nanoseconds the timestamps start again from 0. It is 0 if they never do."""

    def start(self, timed: bool) -> None:
        """Creates the context and the queue. ``timed`` says whether events measure time."""

    def branch(self) -> Backend:
        """Returns a back end on the same device and context, with a queue of its own."""

    def observe(self, profiles: tuple[Recorder, ...]) -> None:
        """From now on these are told of each command, and no others."""

    def share_queue(self) -> None:
        """The program has asked for the queue, so another library may use it too."""

    def build(self, code: str | bytes, options: str) -> Any: ...

    def export(self, program: Any) -> Built: ...

    def restore(self, built: Built, source: str, options: str) -> Any: ...

    def log(self, program: Any) -> str: ...

    def binary(self, program: Any) -> bytes: ...

    def kernel_names(self, program: Any) -> list[str]: ...

    def create_kernel(self, program: Any, name: str) -> Any: ...

    def describe(self, new_kernel: Any) -> KernelFacts: ...

    def binder(self, kernel: Any) -> Binder:
        """Returns what sets the kernel's arguments."""

    def suggest_local_size(self, new_kernel: Any, size: Size) -> Size | None: ...

    def required_subgroup_size(self, new_kernel: Any) -> int: ...

    def subgroups(self, new_kernel: Any, local: Size) -> tuple[int, int]:
        """Returns their size and their number."""

    def new_launch(self, kernel: Any) -> Launch: ...

    def launch_and_wait(self, launch: Launch) -> None: ...

    def allocate_copy(self, data: Any) -> Any:
        """Returns memory that starts as ``data``, or ``None`` if that takes a transfer."""

    def adopt(self, memory: Any, name: str) -> tuple[Any, int, int]:
        """Checks the typed layer's memory. Returns a new reference, an offset in it, and a size."""

    def part(self, memory: Any, offset: int, nbytes: int) -> Any:
        """Returns what a kernel takes for a range, or says why there is none."""

    def shared(self, memory: Any, offset: int, nbytes: int) -> memoryview:
        """Waits, and returns a view of the memory itself, if ``shares_memory``."""

    def write(self, memory: Any, offset: int, data: Any, pin: Any = None) -> Any: ...

    def read(self, memory: Any, offset: int, target: Any, pin: Any = None) -> Any: ...

    def move(self, memory: Any, offset: int, array: Any, is_read: bool) -> None:
        """Reads into a new array, or writes the program's, and waits. It needs no event."""

    def pin(self, data: Any, is_reused: bool = False) -> Any:
        """Returns what speeds up transfers of ``data`` for as long as it lives, or ``None``."""

    def lend(self, array: Any, span: rt.Span, is_written: bool) -> Any:
        """Returns host memory as a kernel takes it, or ``None`` if the driver refuses that."""

    def take_back(self, memory: Any) -> None:
        """Comes after a launch that may write it. The host sees the results once it has waited."""

    def mover(self, spans: list[rt.Span], uses_device_memory: bool) -> Mover:
        """Comes before these arrays are lent or copied, and waits if that could overtake a read."""

    def before_write(self, data: Any) -> None:
        """Waits if a :meth:`write` could read ``data`` before an earlier command has filled it."""

    def fill(self, memory: Any, offset: int, pattern: bytes, nbytes: int, wants_event: bool) -> Any:
        """Returns the event, if that is wanted. So does :meth:`copy`."""

    def copy(
        self, target: Any, to: int, source: Any, start: int, nbytes: int, wants_event: bool
    ) -> Any: ...

    def event_to_follow(self, event: Any, name: str) -> Any:
        """Checks an item of ``wait_for``, sees that its command starts, and returns its handle."""

    def flush(self) -> None: ...

    def follow(self, events: list[Any]) -> None:
        """Has all later commands wait for these."""

    def mark(self) -> Any:
        """Returns the event of a command that does nothing."""

    def wait(self, event: Any) -> None: ...

    def is_done(self, event: Any) -> bool: ...

    def is_timed(self, event: Any) -> bool: ...

    def timestamps(self, event: Any) -> tuple[int, int]:
        """Returns the start and the end of a command that is done, in nanoseconds."""

    def finish(self) -> None: ...
