"""Finds devices, and builds programs for them."""

from __future__ import annotations

import contextlib
import os
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, SupportsIndex

from numpy.typing import DTypeLike

from kernelbind import runtime as rt
from kernelbind.compute.devices import (
    binaries,
    build_logs,
    cache,
    foreign,
    source_files,
    streams,
    wrapping,
)
from kernelbind.compute.devices.backend import Backend, api_module
from kernelbind.compute.devices.buffers import Buffer, Transfer
from kernelbind.compute.devices.definitions import Definition
from kernelbind.compute.devices.events import Event
from kernelbind.compute.devices.images import Addressing, Filtering, Image, Sampler
from kernelbind.compute.devices.kernel import Kernel
from kernelbind.compute.devices.profiles import Profile
from kernelbind.compute.devices.streams import Stream, WaitList
from kernelbind.errors import CallError, ClosedError, ForkError, NotAvailableError
from kernelbind.kernels import Module, read_module
from kernelbind.runtime.primitives import Lock

if TYPE_CHECKING:
    from kernelbind.compute.devices.handle_types import AnyContext, AnyDevice, AnyQueue

# OpenCL comes first, since all of its drivers take source.
_APIS = "cl", "ze"
_KINDS = ("gpu", "accelerator", "cpu")


class Device:
    """One device with a context and a queue, from :func:`open_device` or :meth:`from_queue`."""

    def __init__(self, backend: Backend) -> None:
        self._backend, self._lock, self._is_started = backend, Lock(), False

    @classmethod
    def from_queue(cls, queue: Any) -> Device:
        """Works in the context and on the queue of another library, or of the typed layer.

        ``queue`` is a ``pyopencl.CommandQueue``, a ``cl.CommandQueue`` or an immediate
        ``ze.CommandList``. Each command runs after all that the queue was given before it, and
        before all that the queue is given later, even if the queue is out of order.
        """
        api, handle = foreign.as_queue(queue)
        device = cls(api_module(api, "backend").on_queue(handle))
        device._is_started = True
        return device

    @property
    def api(self) -> str:
        """``"cl"`` or ``"ze"``."""
        return self._backend.api

    @property
    def name(self) -> str:
        """What its driver calls it."""
        return self._backend.name

    @property
    def kind(self) -> str:
        """``"gpu"``, ``"accelerator"`` or ``"cpu"``."""
        return self._backend.kind

    @property
    def handle(self) -> AnyDevice:
        """The API's own device: a ``cl.Device`` or a ``ze.Device``."""
        device: AnyDevice = self._backend.device
        return device

    @property
    def context(self) -> AnyContext:
        """Its ``cl.Context`` or ``ze.Context``."""
        context: AnyContext = self._started().context
        return context

    @property
    def queue(self) -> AnyQueue:
        """Its ``cl.CommandQueue``, or its immediate ``ze.CommandList``."""
        backend = self._started()
        with contextlib.suppress(ClosedError, ForkError):
            backend.share_queue()
        queue: AnyQueue = backend.plain_queue
        return queue

    def program(self, code: str | bytes | os.PathLike[str], options: str = "") -> Program:
        """Builds OpenCL C from a ``str``, and SPIR-V or a :attr:`Program.binary` from ``bytes``.

        A ``Path`` may name any of them, and SPIR-V's ends in ``.spv``. A source file's includes are
        looked for in its folder before the working folder. Source is taken for the newest OpenCL C
        of the device, unless ``options`` has ``-cl-std=``. A failure carries the log, with the
        file, the number and the text of each line that it is about.
        """
        rt.text(options, "options")
        if isinstance(code, os.PathLike):
            path = Path(code).absolute()
            code = path.read_bytes()
            if path.suffix != ".spv" and not binaries.is_one(code):
                code, options = source_files.read(
                    path, options, self._started().working_folder_last
                )
                code = build_logs.named(code, path)
        code = code if isinstance(code, str) else rt.contents(rt.readable(code, "code"))
        return Program(self._started(), code, options)

    def empty(
        self, shape: SupportsIndex | Sequence[SupportsIndex], dtype: DTypeLike = float
    ) -> Buffer:
        """Returns an array in its memory, whose items are not set."""
        return Buffer._allocate(self._started(), shape, dtype)

    def zeros(
        self, shape: SupportsIndex | Sequence[SupportsIndex], dtype: DTypeLike = float
    ) -> Buffer:
        """Returns an array in its memory, whose bytes are all zero."""
        buffer, backend = self.empty(shape, dtype), self._backend
        buffer._repeat(backend, b"\0", False)
        if backend.branches:
            # The program has no event of this fill, so no stream may overtake it.
            streams.hold_back_streams(backend)
        return buffer

    def buffer(
        self, array: Any, transfer: Transfer | None = None, name: str | None = None
    ) -> Buffer:
        """Returns device memory that starts as a copy of an array or of a CPU DLPack tensor.

        ``transfer`` says which of :meth:`Buffer.write` and :meth:`Buffer.read` it allows. The
        default is both, or only the first if the array is read-only.
        """
        return Buffer._of_array(self._started(), array, transfer, name, "array")

    def wrap(
        self,
        memory: Any,
        shape: SupportsIndex | Sequence[SupportsIndex] | None = None,
        dtype: DTypeLike | None = None,
    ) -> Buffer:
        """Returns a buffer on memory of the device's context, without a copy. It holds the owner.

        ``memory`` is a ``pyopencl.array.Array``, a ``cl.Mem``, an allocation, or PyOpenCL's buffer
        or SVM. Unless it has its own, ``dtype`` defaults to bytes and ``shape`` to all that fit.
        Commands on a wrapped array wait for its pending events, and the array waits for them.
        """
        if isinstance(memory, Buffer) and type(memory) is not Buffer:
            raise ValueError(f"memory: {memory!r} is not one run of items: use its copy()")
        return wrapping.wrap(self._started(), memory, shape, dtype)

    def image(
        self, pixels: Any, *, normalized: bool = False, dimensions: SupportsIndex | None = None
    ) -> Image:
        """Returns an image that starts as a copy of an array or a buffer.

        Its axes are ``(depth, height, width, channels)``, of which it needs only the width. The
        last of three or more counts as channels if it has at most four, unless ``dimensions``
        says otherwise. With ``normalized`` a kernel reads integers as floats between 0 or -1 and 1.
        """
        return Image._of(self._started(), pixels, dimensions, normalized)

    def sampler(
        self,
        addressing: Addressing = "clamp_to_edge",
        filter: Filtering = "nearest",
        *,
        normalized_coords: bool = False,
    ) -> Sampler:
        """Returns the value for a ``sampler_t`` argument.

        ``addressing`` says what lies beyond an image's edge: its last pixel, zeros with
        ``"clamp"``, or the image again. ``normalized_coords`` has coordinates run from 0 to 1.
        """
        return Sampler._create(self._started(), addressing, filter, normalized_coords)

    def stream(self) -> Stream:
        """Returns a further in-order queue, whose commands may overlap those of the others."""
        return Stream(self._started())

    def mark(self, wait_for: WaitList = None) -> Event:
        """Returns an event that is done once its own queue's commands and ``wait_for`` are."""
        backend = streams.choose(self._started(), None, wait_for)
        return Event(backend, backend.mark())

    def profile(self) -> Profile:
        """Returns a context manager that records each launch, fill and copy, on all streams."""
        return Profile(self._started())

    def finish(self) -> None:
        """Waits for all of its commands, also those of its streams."""
        backend = self._started()
        if backend.branches:
            streams.finish_all(backend)
        else:
            backend.finish()

    def __repr__(self) -> str:
        return f"<Device {self.name!r} ({self.api}, {self.kind})>"

    def _started(self, timed: bool = True) -> Backend:
        with self._lock:
            if not self._is_started:
                self._backend.start(timed)
                self._is_started = True
        return self._backend


class Program:
    """Built kernels, from :meth:`Device.program`."""

    def __init__(self, backend: Backend, code: str | bytes, options: str) -> None:
        self._backend, self._options, self._log = backend, options, ""
        self._definitions: dict[str, Definition] = {}
        self._code: str | Module
        self._binary: bytes | None = None
        if isinstance(code, str):
            self._code, source = f"{code}\n{options}", code.removeprefix("\ufeff")
            try:
                self._handle, self._log = cache.build(backend, source, options)
            except CallError as failure:
                failure.log = build_logs.with_lines(failure.log, source)
                raise
        elif binaries.is_one(code):
            self._binary, (self._handle, self._code) = code, binaries.load(backend, code, options)
        else:
            self._code, self._handle = read_module(code, "code"), backend.build(code, options)
            self._log = backend.log(self._handle)

    @property
    def handle(self) -> Any:
        """The API's own program: a ``cl.Program`` or a ``ze.Module``."""
        return self._handle

    @property
    def build_log(self) -> str:
        """What the compiler said, such as warnings."""
        return self._log

    @property
    def binary(self) -> bytes:
        """What the driver has built, followed by what the kernels declare.

        :meth:`Device.program` loads it for the same driver, with all checks of the arguments.
        """
        if self._binary is None:
            kernels = [self._definition(name) for name in self.kernel_names]
            self._binary = binaries.save(self._backend, self._handle, self._options, kernels)
        return self._binary

    @property
    def kernel_names(self) -> list[str]:
        """The names of its kernels."""
        return self._backend.kernel_names(self._handle)

    def kernel(self, name: str) -> Kernel:
        """Returns a new kernel object, with no arguments set."""
        rt.text(name, "name")
        return Kernel(self._definition(name))

    def _definition(self, name: str) -> Definition:
        if name not in self._definitions:
            if name not in self.kernel_names:
                listed = ", ".join(self.kernel_names) or "none"
                raise ValueError(f"The program has no kernel {name!r}. Its kernels are: {listed}")
            self._definitions[name] = Definition(self._backend, self._handle, self._code, name)
        return self._definitions[name]

    def __repr__(self) -> str:
        return f"<Program with {', '.join(self.kernel_names)} on {self._backend.name}>"


def _discover(api: str | None) -> tuple[list[Device], list[str]]:
    """Also returns why an API has no devices."""
    if api is not None and api not in _APIS:
        raise ValueError(f"api must be 'cl', 'ze' or None, not {api!r}")
    found: list[Device] = []
    reasons = []
    for name in [api] if api else _APIS:
        try:
            found += map(Device, api_module(name, "backend").discover())
        except NotAvailableError as failure:
            reasons.append(str(failure))
    return sorted(found, key=lambda device: _KINDS.index(device.kind)), reasons


def devices(api: str | None = None) -> list[Device]:
    """Lists the devices of ``"cl"``, of ``"ze"`` or of both, GPUs first."""
    return _discover(api)[0]


def open_device(
    api: str | None = None, *, name: str | None = None, index: SupportsIndex = 0, timed: bool = True
) -> Device:
    """Returns one of :func:`devices`. Each call gives it a new context and queue.

    ``name`` keeps those whose name holds it, in any case, and ``index`` picks among the rest.
    Without ``timed`` its events have no ``seconds``, and on a GPU they cost less.
    """
    found, reasons = _discover(api)
    if not found:
        raise NotAvailableError("\n".join(["No device was found.", *reasons]))
    wanted = rt.text(name, "name").decode().lower() if name is not None else ""
    matching = [device for device in found if wanted in device.name.lower()]
    if rt.size(index, "index") >= len(matching):
        asked = f"name={name!r} and " * (name is not None) + f"index={index}"
        raise NotAvailableError(f"No device has {asked}. There are: {found}")
    matching[index]._started(rt.boolean(timed, "timed"))
    return matching[index]
