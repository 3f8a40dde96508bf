"""Runs the fuzzer on a Level Zero driver, from a start at which most calls can succeed."""

import contextlib
import os
import threading
import time

import numpy as np

from kernelbind import errors, ze, zer, zes, zet
from support import machine
from support.fuzz import Fuzzer
from support.level_zero import IMAGE, Rig
from support.spirv import compile_spirv

# A reset would end every process that uses the device.
AVOID = ["Device.reset.*"]
# These ask the kernel's driver, and in its null mode Intel's driver has none.
AVOID += ["Device.(get_cache_properties|reserve_cache_ext)"] * machine.IS_DISCRETE
# There a map fails, and corrupts the heap.
AVOID += ["Context.virtual_mem_map"] * machine.IS_DISCRETE


def start(rig):
    context, device, kernel = rig.context, rig.device, rig.kernel("saxpy")
    memory = [context.mem_alloc_host(64), context.mem_alloc_shared(4096, device=device)]
    # Our recording driver makes a kernel's name up, so there it has no declaration.
    for position, value in enumerate([*memory, np.float32(1)]):
        kernel.set_argument_value_unchecked(position, value)
    queue, recorded = ze.CommandQueue(context, device), ze.CommandList(context, device)
    with contextlib.suppress(ValueError):
        recorded.append_launch_kernel(kernel, (1,))
    recorded.close_recording()
    objects = [rig.driver, device, context, rig.module, kernel, rig.kernel("mix"), *memory]
    objects += [rig.immediate(), ze.CommandList(context, device), recorded, queue, ze.Fence(queue)]
    objects += [rig.event(), rig.event(ze.EventPoolFlags.KERNEL_TIMESTAMP), zet.Device(device)]
    objects += [context.mem_alloc_device(4096, device), IMAGE, ze.ImageRegion(width=2, height=2)]
    objects += [ze.CopyRegion(width=2, height=2), ze.EventPoolDesc(count=2)]
    objects += [ze.KernelDesc(kernel_name="fixed"), ze.PhysicalMemDesc(size=1 << 21)]
    objects += [ze.ModuleDesc(input_module=compile_spirv("kernel void x(int n) {}"))]
    for make in (zes.drivers, lambda: [ze.Image(context, device, IMAGE)], lambda: [rig.mutable()]):
        with contextlib.suppress(errors.Error, ValueError):
            objects += make()
    return objects


def signal_while_stuck(fuzzer):
    """A call may wait for an event that no command will signal. That is the program's fault."""
    while True:
        before = fuzzer.calls
        time.sleep(0.2)
        for event in list(fuzzer.events) if fuzzer.calls == before else ():
            with contextlib.suppress(errors.Error):
                event.host_signal()


class Watched(Fuzzer):
    def __init__(self, *arguments, **options):
        super().__init__(*arguments, **options)
        self.calls, self.events = 0, []
        for name in self.families:
            self.watch(self.variables[name])
        threading.Thread(target=signal_while_stuck, args=[self], daemon=True).start()

    def call(self, *target):
        self.calls += 1
        return super().call(*target)

    def keep(self, name):
        super().keep(name)
        self.watch(self.variables[name])

    def watch(self, result):
        if isinstance(result, ze.Event):
            self.events.append(ze.Event.from_address(int(result)))


def run(seed, calls):
    fixed = {"timeout": 1000, "pid": os.getpid()}
    fuzzer = Watched([ze, zes, zet, zer], seed, start(Rig()), AVOID, fixed)
    results = fuzzer.run(calls)
    for event in fuzzer.events:
        with contextlib.suppress(errors.Error):
            event.host_signal()
    return results
