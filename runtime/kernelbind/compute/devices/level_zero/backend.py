"""The compute layer's back end on Level Zero."""

from __future__ import annotations

import math
from collections.abc import Callable
from functools import cached_property, partial
from typing import Any

from kernelbind import runtime as rt
from kernelbind import ze
from kernelbind.compute.arrays import CACHE_LINE, as_bytes
from kernelbind.compute.devices.backend import (
    Built,
    KernelFacts,
    Launch,
    Limits,
    Recorder,
    Size,
    reporter,
)
from kernelbind.compute.devices.events import Event, await_transfer
from kernelbind.compute.devices.level_zero import observed
from kernelbind.compute.devices.level_zero.event_source import EventSource
from kernelbind.compute.devices.level_zero.launches import KernelLaunch
from kernelbind.compute.devices.pool import Pool
from kernelbind.compute.devices.timelines import Timeline
from kernelbind.errors import NotAvailableError
from kernelbind.hooks.ze import interface
from kernelbind.kernels.opencl_c import WIDEST_VECTOR
from kernelbind.kernels.packer import Binder
from kernelbind.runtime.hooking import another

_KINDS = {ze.DeviceType.GPU: "gpu", ze.DeviceType.CPU: "cpu"}
# Intel's compiler makes this up to carry a module's table of functions.
_NO_KERNEL = "Intel_Symbol_Table_Void_Program"
# The most bytes that the host writes to a discrete GPU, and reads from one, in a small copy.
_SMALL_WRITE, _SMALL_READ = 10 << 20, 64 << 10


def _with_standard(options: str) -> str:
    return options if "-cl-std=" in options else f"{options} -cl-std=CL3.0"


def discover() -> list[LevelZero]:
    return [LevelZero(driver, device) for driver in ze.drivers() for device in driver.devices()]


def on_queue(queue: ze.CommandList) -> LevelZero:
    """Returns a back end that has started on a list which its owner goes on using."""
    origin = interface.origin_of_immediate(queue)
    backend = LevelZero(origin.driver, origin.device)
    backend.is_synchronous, backend.needs_barriers = origin.is_synchronous, not origin.is_in_order
    backend.start_on(origin.context, rt.handle_of(ze.CommandList, rt.resource(queue)), True)
    return backend


class LevelZero(Timeline):
    api = "ze"
    working_folder_last = ""
    shares_memory, dlpack_device = False, (14, 0)
    context: ze.Context
    needs_barriers = False
    limits: Limits

    def __init__(self, driver: ze.Driver, device: ze.Device) -> None:
        self.driver, self.device, self.properties = driver, device, device.get_properties()
        self.name = self.properties.name.strip()
        self.kind = _KINDS.get(ze.DeviceType(self.properties.type), "accelerator")

    def start(self, timed: bool) -> None:
        self._start_in(ze.Context(self.driver), timed)

    def branch(self) -> LevelZero:
        other = LevelZero(self.driver, self.device)
        other._start_in(self.context, self.timed)
        return other

    def _start_in(self, context: ze.Context, timed: bool) -> None:
        computes = ze.CommandQueueGroupPropertyFlags.COMPUTE
        groups = enumerate(self.device.get_command_queue_group_properties())
        ordinal = next((ordinal for ordinal, group in groups if group.flags & computes), 0)
        # Without in-order lists, each command waits.
        self.is_synchronous = interface.quirks_of(self.driver).lacks_in_order_lists
        desc = ze.CommandQueueDesc(ordinal=ordinal, mode=ze.CommandQueueMode.SYNCHRONOUS)
        if not self.is_synchronous:
            desc.flags, desc.mode = ze.CommandQueueFlags.IN_ORDER, ze.CommandQueueMode.ASYNCHRONOUS
        self.start_on(context, context.command_list_create_immediate(self.device, desc), timed)

    def start_on(self, context: ze.Context, queue: ze.CommandList, timed: bool) -> None:
        self.context, self.timed = context, timed
        self._start_timeline(queue)
        self.observe(())
        quirks = interface.quirks_of(self.driver)
        is_discrete = not self.properties.flags & ze.DevicePropertyFlags.INTEGRATED
        self._lists_can_wait = not quirks.lacks_in_order_lists
        self._small_copies_wait = quirks.waits_in_a_small_copy and is_discrete
        self._reads_wait = quirks.waits_in_a_staged_read
        own, version = self.properties, self.driver.get_properties().driver_version
        self.identity = f"{own.name} {own.vendor_id} {own.device_id} {version}"
        most = self.device.get_compute_properties()
        self.max_counts = most.max_group_count_x, most.max_group_count_y, most.max_group_count_z
        self.limits = Limits(
            (most.max_group_size_x, most.max_group_size_y, most.max_group_size_z),
            most.max_shared_local_memory,
            self.properties.max_mem_alloc_size,
            tuple(most.sub_group_sizes),
        )
        allocate = partial(
            self.context.mem_alloc_device, device=self.device, alignment=WIDEST_VECTOR
        )
        self.pool = Pool(allocate, self.limits.allocation)
        access = self.device.get_memory_access_properties().shared_system_alloc_capabilities
        # A discrete device may reach the host's memory too, but a page at a time over its bus.
        is_near = self.kind == "cpu" or own.flags & ze.DevicePropertyFlags.INTEGRATED
        lends = is_near and access & ze.MemoryAccessCapFlags.RW
        self.lending_alignment = WIDEST_VECTOR if lends else 0
        self.lending_unit = 1 if access & ze.MemoryAccessCapFlags.CONCURRENT else CACHE_LINE

    def observe(self, profiles: tuple[Recorder, ...]) -> None:
        queue = self.plain_queue
        events = EventSource(self.context, self.timed or bool(profiles))
        self.events: EventSource = events
        if profiles or self.needs_barriers:
            queue = observed.list_of(queue, self.needs_barriers, events, reporter(self, profiles))
        self.queue, self.profiles = queue, profiles

    def share_queue(self) -> None:
        pass

    def build(self, code: str | bytes, options: str) -> ze.Module:
        if isinstance(code, bytes):
            desc = ze.ModuleDesc(input_module=code, build_flags=options)
            return ze.Module(self.context, self.device, desc)
        desc = ze.ModuleDesc(
            format=ze.ModuleFormat.OCLC,
            input_module=rt.text(code, "code"),
            build_flags=_with_standard(options),
        )
        try:
            return ze.Module(self.context, self.device, desc)
        except (ze.InvalidEnumerationError, ze.UnsupportedEnumerationError) as refusal:
            raise NotAvailableError(
                f"The Level Zero driver of {self.name} takes SPIR-V, and no source. Compile it "
                "first, as with 'clang -c -O2 -target spirv64 k.cl -o k.spv', and give the bytes."
            ) from refusal

    def export(self, program: ze.Module) -> Built:
        return Built(
            self.binary(program), self.log(program), dict(interface.declared_kernels(program))
        )

    def restore(self, built: Built, source: str, options: str) -> ze.Module:
        desc = ze.ModuleDesc(format=ze.ModuleFormat.NATIVE, input_module=built.binary)
        program = ze.Module(self.context, self.device, desc)
        flags = _with_standard(options)
        interface.note_restored(program, self.context, self.device, source, flags, built.kernels)
        return program

    def log(self, program: ze.Module) -> str:
        return interface.build_log(program)

    def binary(self, program: ze.Module) -> bytes:
        return program.get_native_binary()

    def kernel_names(self, program: ze.Module) -> list[str]:
        return [name for name in program.get_kernel_names() if name != _NO_KERNEL]

    def create_kernel(self, program: ze.Module, name: str) -> ze.Kernel:
        return ze.Kernel(program, ze.KernelDesc(kernel_name=name))

    def describe(self, new_kernel: ze.Kernel) -> KernelFacts:
        largest = ze.KernelMaxGroupSizePropertiesExt()
        own = new_kernel.get_properties(next=[largest])
        required = own.required_group_size_x, own.required_group_size_y, own.required_group_size_z
        return KernelFacts(
            new_kernel.arguments,
            largest.max_group_size or self.device.get_compute_properties().max_total_group_size,
            required if all(required) else None,
            own.local_mem_size,
        )

    def binder(self, kernel: ze.Kernel) -> Binder:
        return interface.binder_of(kernel)

    def suggest_local_size(self, new_kernel: ze.Kernel, size: Size) -> Size:
        return new_kernel.suggest_group_size(*size)[: len(size)]

    def required_subgroup_size(self, new_kernel: ze.Kernel) -> int:
        return new_kernel.get_properties().required_subgroup_size

    def subgroups(self, new_kernel: ze.Kernel, local: Size) -> tuple[int, int]:
        new_kernel.set_group_size(*local)
        size = new_kernel.get_properties().max_subgroup_size
        if not size:
            raise NotAvailableError(f"{self.name} has no subgroups")
        return size, -(-math.prod(local) // size)

    def new_launch(self, kernel: ze.Kernel) -> Launch:
        return KernelLaunch(kernel, self.name, self.max_counts)

    def launch_and_wait(self, launch: Launch) -> None:
        launch.submit(self.queue, False, None)
        self.finish()

    def _with_event(self, append: Callable[..., None], *given: Any, **options: Any) -> ze.Event:
        append(*given, signal_event=(event := self.events.take()), **options)
        return event

    def allocate_copy(self, data: Any) -> None:
        """Level Zero has no such call."""

    def adopt(self, memory: Any, name: str) -> tuple[ze.Allocation, int, int]:
        rt.use(memory, ze.Allocation, name, rt.resource(self.context).lib)
        return another(memory), 0, memory.nbytes

    def part(self, memory: ze.Allocation, offset: int, nbytes: int) -> ze.Allocation:
        return memory.part(offset, nbytes) if offset else memory

    def shared(self, memory: ze.Allocation, offset: int, nbytes: int) -> memoryview:
        return memory.part(offset, nbytes).view()

    def before_write(self, data: Any) -> None:
        pass

    def write(self, memory: ze.Allocation, offset: int, data: Any, pin: None = None) -> ze.Event:
        return self._start_copy(self.part(memory, offset, data.nbytes), data, data.nbytes, False)

    def read(self, memory: ze.Allocation, offset: int, target: Any, pin: None = None) -> ze.Event:
        source = self.part(memory, offset, target.nbytes)
        return self._start_copy(target, source, target.nbytes, True)

    def move(self, memory: ze.Allocation, offset: int, array: Any, is_read: bool) -> None:
        self._wait_before_copy(array.nbytes, is_read)
        if is_read:
            self.wait(self.read(memory, offset, as_bytes(array)))
        else:
            await_transfer(Event(self, self.write(memory, offset, as_bytes(array))), array)

    def _is_small(self, nbytes: int, is_read: bool) -> bool:
        return self._small_copies_wait and nbytes <= (_SMALL_READ if is_read else _SMALL_WRITE)

    def _may_wait(self, nbytes: int, is_read: bool) -> bool:
        """Whether the driver may wait for earlier commands inside the append of an array's copy."""
        waits = (is_read and self._reads_wait) or self._is_small(nbytes, is_read)
        return waits and not self.is_synchronous

    def _wait_before_copy(self, nbytes: int, is_read: bool) -> None:
        """Ctrl-C can end this wait, and the driver is then free to take its quickest route."""
        if self._may_wait(nbytes, is_read):
            self.finish()

    def _start_copy(self, target: Any, source: Any, nbytes: int, is_read: bool) -> ze.Event:
        """Behind running commands, the copy takes a route on which the driver never waits."""
        queue, event = self.queue, self.events.take()
        if not self._may_wait(nbytes, is_read) or self._is_idle():
            queue.append_memory_copy(target, source, size=nbytes, signal_event=event)
        elif self._is_small(nbytes, is_read):
            row = ze.CopyRegion(width=nbytes, height=1)
            sides = target, row, nbytes, 0, source, row, nbytes, 0
            queue.append_memory_copy_region(*sides, signal_event=event)
        else:
            waits = [self._signalled]
            queue.append_memory_copy(
                target, source, size=nbytes, signal_event=event, wait_events=waits
            )
        return event

    def _is_idle(self) -> bool:
        return self._lists_can_wait and self.queue.host_synchronize(0) == ze.Result.SUCCESS

    @cached_property
    def _signalled(self) -> ze.Event:
        event = self.events.take()
        event.host_signal()
        return event

    def pin(self, data: Any, is_reused: bool = False) -> None:
        """Nothing is known to help here."""

    def lend(self, array: Any, span: rt.Span, is_written: bool) -> ze.Allocation:
        return rt.lent(span, rt.resource(self.context))

    def take_back(self, memory: ze.Allocation) -> None:
        pass

    # It is its own mover, since the arrays need no other way than its list.

    is_staged = False

    def mover(self, spans: list[rt.Span], uses_device_memory: bool) -> LevelZero:
        return self

    def copy_in(self, memory: ze.Allocation, array: Any, span: rt.Span) -> None:
        self._wait_before_copy(span.nbytes, False)
        self.queue.append_memory_copy(memory, as_bytes(array))

    def before_launch(self) -> None:
        pass

    def copy_out(self, memory: ze.Allocation, array: Any, span: rt.Span, pin: None) -> None:
        self._wait_before_copy(span.nbytes, True)
        self.queue.append_memory_copy(as_bytes(array), memory, size=span.nbytes)

    def wait_for_call(self) -> None:
        self.finish()

    def end(self) -> None:
        pass

    def fill(
        self, memory: ze.Allocation, offset: int, pattern: bytes, nbytes: int, wants_event: bool
    ) -> Any:
        fill, part = self.queue.append_memory_fill, self.part(memory, offset, nbytes)
        if wants_event:
            return self._with_event(fill, part, pattern, size=nbytes)
        return fill(part, pattern, size=nbytes)

    def copy(
        self,
        target: ze.Allocation,
        to: int,
        source: ze.Allocation,
        start: int,
        nbytes: int,
        wants_event: bool,
    ) -> Any:
        ends = self.part(target, to, nbytes), self.part(source, start, nbytes)
        if wants_event:
            return self._with_event(self.queue.append_memory_copy, *ends, size=nbytes)
        return self.queue.append_memory_copy(*ends, size=nbytes)

    def event_to_follow(self, event: Any, name: str) -> Any:
        rt.use(event, ze.Event, name, rt.resource(self.context).lib)
        return event

    def follow(self, events: list[ze.Event]) -> None:
        self.queue.append_wait_on_events(events)

    def mark(self) -> ze.Event:
        return self._with_event(self.queue.append_barrier)

    def wait(self, event: ze.Event) -> None:
        event.host_synchronize()

    def is_done(self, event: ze.Event) -> bool:
        return event.query_status() == ze.Result.SUCCESS

    def is_timed(self, event: ze.Event) -> bool:
        return self.timed or interface.has_timestamps(event)

    @property
    def clock_period(self) -> float:
        return (1e9 / self.device.timer_frequency) * self._ticks_in_period

    @property
    def _ticks_in_period(self) -> int:
        return 1 << self.properties.kernel_timestamp_valid_bits

    def timestamps(self, event: ze.Event) -> tuple[int, int]:
        """All lists share the global clock. The context's own leaves out other programs' turns."""
        ticks, per_tick = event.query_kernel_timestamp()[1], 1e9 / self.device.timer_frequency
        elapsed = (ticks.context.kernel_end - ticks.context.kernel_start) % self._ticks_in_period
        start = round(ticks.global_.kernel_start * per_tick)
        return start, start + round(elapsed * per_tick)

    def finish(self) -> None:
        if not (self.is_synchronous or self._lists_can_wait):
            self.wait(self.mark())
        if self.is_synchronous or not self._lists_can_wait:
            rt.api_of(self.queue).pending.settle(rt.resource(self.queue))
        else:
            self.queue.host_synchronize()
