"""The compute layer's back end on OpenCL."""

from __future__ import annotations

import contextlib
import math
from typing import Any

from kernelbind import cl
from kernelbind import runtime as rt
from kernelbind.compute.devices import foreign
from kernelbind.compute.devices.backend import (
    Built,
    KernelFacts,
    Launch,
    Limits,
    Recorder,
    Size,
    reporter,
)
from kernelbind.compute.devices.opencl import observed, others_memory
from kernelbind.compute.devices.opencl.transfers import Transfers
from kernelbind.errors import NotAvailableError
from kernelbind.hooks.cl import interface
from kernelbind.kernels.packer import Binder

# Clang searches system folders last. PoCL refuses -isystem as a word of its own, but it splits
# options at tabs only after it has checked them.
_AS_SYSTEM_FOLDER = "-DKERNELBIND_FROM_FILE\t-isystem."
_Properties = cl.CommandQueueProperties


def discover() -> list[OpenCL]:
    found = (device for platform in cl.platforms() for device in platform.devices())
    return [OpenCL(device) for device in found if device.available]


def on_queue(queue: cl.CommandQueue) -> OpenCL:
    """Returns a back end that has started on a queue which its owner goes on using."""
    if _Properties.ON_DEVICE in queue.properties:
        raise ValueError("queue is ON_DEVICE, so only kernels can give it commands")
    backend = OpenCL(queue.device)
    backend.start_on(rt.handle_of(cl.CommandQueue, rt.resource(queue)))
    backend.times_streams = True
    backend.share_queue()
    return backend


class OpenCL(Transfers):
    api = "cl"
    dlpack_device = 4, 0
    clock_period = 0.0

    def __init__(self, device: cl.Device) -> None:
        self.device, self.name = device, device.name.strip()
        # A simulator such as Oclgrind claims to be both, and must not be preferred to a real GPU.
        kinds = {"cpu": cl.DeviceType.CPU, "gpu": cl.DeviceType.GPU}
        self.kind = next((key for key in kinds if device.type & kinds[key]), "accelerator")

    def start(self, timed: bool) -> None:
        self.start_on(self._new_queue(cl.Context([self.device]), timed))

    def _new_queue(self, context: cl.Context, timed: bool) -> cl.CommandQueue:
        return cl.CommandQueue(context, self.device, _Properties.PROFILING_ENABLE if timed else 0)

    def start_on(self, queue: cl.CommandQueue) -> None:
        device = self.device
        self.timed = self.times_streams = _Properties.PROFILING_ENABLE in queue.properties
        self._needs_barriers = _Properties.OUT_OF_ORDER_EXEC_MODE_ENABLE in queue.properties
        major = interface.parse_version(device.version).major
        lists_sizes = interface.has_extension(device, "cl_intel_required_subgroup_size")
        self.limits = Limits(
            tuple(device.max_work_item_sizes),
            device.local_mem_size,
            device.max_mem_alloc_size,
            tuple(device.sub_group_sizes_intel) if lists_sizes else (),
            major == 2 or (major > 2 and device.non_uniform_work_group_support),
        )
        self._start_transfers(queue, device, self.limits.allocation)
        self.observe(())
        is_first = self.quirks.searches_working_folder_first
        self.working_folder_last = _AS_SYSTEM_FOLDER if is_first else ""
        self.identity = " ".join(
            [
                device.platform.name,
                device.platform.version,
                device.name,
                device.version,
                device.driver_version,
                device.extensions,
            ]
        )

    def branch(self) -> OpenCL:
        other = OpenCL(self.device)
        other.start_on(self._new_queue(self.context, self.times_streams))
        return other

    def observe(self, profiles: tuple[Recorder, ...]) -> None:
        queue = self.plain_queue
        if profiles or self._needs_barriers:
            detour = self._new_queue(self.context, True) if profiles and not self.timed else None
            queue = observed.queue_of(queue, self._needs_barriers, detour, reporter(self, profiles))
        self.queue, self.profiles = queue, profiles

    def build(self, code: str | bytes, options: str) -> cl.Program:
        if isinstance(code, bytes):
            program = self.context.create_program_with_il(code)
        else:
            program = self.context.create_program_with_source(code)
            options = self._with_standard(options)
        program.build(options)
        return program

    def _with_standard(self, options: str) -> str:
        """Without it a driver takes the source for OpenCL C 1.2, which has no subgroups."""
        major = interface.parse_version(self.device.version).major
        is_open = "-cl-std=" not in options and major >= 2
        return f"{options} -cl-std=CL{min(major, 3)}.0" if is_open else options

    def export(self, program: cl.Program) -> Built:
        return Built(self.binary(program), self.log(program), interface.declared_kernels(program))

    def restore(self, built: Built, source: str, options: str) -> cl.Program:
        program = self.context.create_program_with_binary([self.device], [built.binary])
        program.build(self._with_standard(options))
        interface.note_restored(program, source, self._with_standard(options), built.kernels)
        return program

    def log(self, program: cl.Program) -> str:
        return program.build_log(self.device).strip()

    def binary(self, program: cl.Program) -> bytes:
        return program.binaries[0]

    def kernel_names(self, program: cl.Program) -> list[str]:
        return [name for name in program.kernel_names.split(";") if name]

    def create_kernel(self, program: cl.Program, name: str) -> cl.Kernel:
        return cl.Kernel(program, name)

    def describe(self, new_kernel: cl.Kernel) -> KernelFacts:
        required = tuple(new_kernel.compile_work_group_size(self.device))
        return KernelFacts(
            new_kernel.arguments,
            max(new_kernel.work_group_size(self.device), math.prod(required)),
            required if all(required) else None,
            new_kernel.local_mem_size(self.device),
        )

    def binder(self, kernel: cl.Kernel) -> Binder:
        return interface.binder_of(kernel)

    def suggest_local_size(self, new_kernel: cl.Kernel, size: Size) -> Size | None:
        # Some drivers lack the call, and others answer only once the arguments are set.
        with contextlib.suppress(NotAvailableError, cl.InvalidKernelArgsError):
            return tuple(self.queue.get_kernel_suggested_local_work_size(new_kernel, size))
        return None

    def required_subgroup_size(self, new_kernel: cl.Kernel) -> int:
        if not self.limits.subgroup_sizes:
            return 0
        with contextlib.suppress(NotAvailableError):
            return new_kernel.compile_sub_group_size_intel(self.device)
        return interface.overlooked_size(new_kernel)

    def subgroups(self, new_kernel: cl.Kernel, local: Size) -> tuple[int, int]:
        return (
            new_kernel.max_sub_group_size_for_ndrange(self.device, local),
            new_kernel.sub_group_count_for_ndrange(self.device, local),
        )

    def new_launch(self, kernel: cl.Kernel) -> Launch:
        return interface.NDRange(kernel)

    def adopt(self, memory: Any, name: str) -> tuple[cl.Mem, int, int]:
        return others_memory.as_buffer(self.context, memory, name)

    def part(self, memory: cl.Mem, offset: int, nbytes: int) -> cl.Mem:
        if offset % (step := self.device.mem_base_addr_align // 8):
            raise ValueError(
                f"This slice starts at byte {offset}, and a kernel on {self.name} takes only one "
                f"that starts at a multiple of {step}. Pass the whole and an offset, or a copy."
            )
        return memory.create_sub_buffer(cl.BufferRegion(origin=offset, size=nbytes))

    def fill(
        self, memory: cl.Mem, offset: int, pattern: bytes, nbytes: int, wants_event: bool
    ) -> Any:
        fill = self.queue.enqueue_fill_buffer if wants_event else self.queue.submit_fill_buffer
        return fill(memory, pattern, offset=offset, size=nbytes)

    def copy(
        self, target: cl.Mem, to: int, source: cl.Mem, start: int, nbytes: int, wants_event: bool
    ) -> Any:
        copy = self.queue.enqueue_copy_buffer if wants_event else self.queue.submit_copy_buffer
        return copy(source, target, src_offset=start, dst_offset=to, size=nbytes)

    def event_to_follow(self, event: Any, name: str) -> cl.Event:
        if foreign.is_pyopencl(event, "Event"):
            event = cl.Event.from_address(event.int_ptr)
        rt.use(event, cl.Event, name, rt.resource(self.context).lib)
        handle: cl.Event = event
        # A driver may hold the command back, and the other queue would then wait for ever.
        if (queue := handle.command_queue) is not None:
            queue.flush()
        return handle

    def follow(self, events: list[cl.Event]) -> None:
        self.plain_queue.enqueue_barrier_with_wait_list(event_wait_list=events)

    def mark(self) -> cl.Event:
        return self.queue.enqueue_marker()

    def wait(self, event: cl.Event) -> None:
        event.wait()

    def is_done(self, event: cl.Event) -> bool:
        # A driver may hold commands back until it is told to start.
        self.plain_queue.flush()
        return event.command_execution_status <= cl.ExecutionStatus.COMPLETE

    def is_timed(self, event: cl.Event) -> bool:
        queue = None if self.timed else event.command_queue
        return queue is None or _Properties.PROFILING_ENABLE in queue.properties

    def timestamps(self, event: cl.Event) -> tuple[int, int]:
        return event.profiling_command_start, event.profiling_command_end
