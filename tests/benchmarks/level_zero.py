"""Level Zero's everyday calls, in nanoseconds over the same calls from C.

It runs on whichever driver its Python has: Intel's, or our stand-in, which here returns at once.
Usage: level_zero.py [threaded], where that leaves an integrated GPU's part to a thread.
"""

import os
import sys

import numpy as np

from benchmarks.from_c import SOURCE, repeated
from benchmarks.timing import alternating, loop, race, report, statement
from kernelbind import compute, ze
from support import machine
from support.level_zero import Recorder
from support.spirv import compile_spirv

# A wait that Ctrl-C can end is made in slices, from C too.
NUMBER, SLICE = 300, 100_000
if sys.argv[1:] != ["threaded"]:
    os.environ["IDLE_GPU_AT_ONCE"] = "1"
device, lib, ffi = compute.open_device("ze"), ze.raw.lib, ze.raw.ffi
context, lane, label = device.context, device.queue, "Intel's driver" if machine.GPU else "Stand-in"
program = device.program(compile_spirv(SOURCE))
ours = program.kernel("five").global_size(64).local_size(64)
x, y, z = (device.buffer(np.ones(64, np.float32)) for _ in range(3))
ours.set_args(x, y, z, 2.0, 64).dispatch().finish()
kernel, source, target = ours.copy().handle, x.handle, y.handle
kernel.set_group_size(64)
pool = ze.EventPool(context, ze.EventPoolDesc(flags=ze.EventPoolFlags.HOST_VISIBLE, count=2))
event, gate = (ze.Event(pool, ze.EventDesc(index=index)) for index in range(2))
commands, recorded = (ze.CommandList(context, device.handle) for _ in range(2))
recorded.append_launch_kernel(kernel, 1)
recorded.close_recording()
queue, pattern, host = ze.CommandQueue(context, device.handle), np.float32(1), np.ones(64, "f4")
gate.host_signal()
if not machine.GPU:
    Recorder().go_idle()

groups, c_pattern, c_host = (
    ffi.new("uint32_t[]", [1, 1, 1]),
    ffi.new("float *"),
    ffi.from_buffer(host),
)
gates, lists = (ffi.new("uintptr_t[]", [int(each)]) for each in (gate, recorded))
functions = lib.zeKernelSetArgumentValue, lib.zeCommandListAppendLaunchKernel
times = race(
    201,
    ours=alternating("ours.set_args({}).dispatch()", NUMBER, globals(), device.finish),
    c=loop(repeated("level_zero", *functions, lane, kernel, x, y, z), NUMBER, device.finish),
)
each = ([seconds / 2 for seconds in found] for found in times.values())
report(f"{label}: Five new arguments and a launch, for each call", *each, 300, "ns")

for work, code, *calls in [
    ("`set_group_size`", "kernel.set_group_size(64)", ("zeKernelSetGroupSize", kernel, 64, 1, 1)),
    (
        "A copy between allocations",
        "commands.append_memory_copy(target, source)",
        ("zeCommandListAppendMemoryCopy", commands, target, source, 256),
    ),
    (
        "A copy from an array",
        "commands.append_memory_copy(target, host)",
        ("zeCommandListAppendMemoryCopy", commands, target, c_host, 256),
    ),
    (
        "A fill",
        "commands.append_memory_fill(target, pattern)",
        ("zeCommandListAppendMemoryFill", commands, target, c_pattern, 4, 256),
    ),
    (
        "A barrier with an event and a wait list",
        "commands.append_barrier(signal_event=event, wait_events=[gate])",
        ("zeCommandListAppendBarrier", commands, event, 1, gates),
    ),
    ("Reset an event", "event.host_reset()", ("zeEventHostReset", event)),
    ("Wait for an event", "gate.host_synchronize()", ("zeEventHostSynchronize", gate, SLICE)),
    (
        "A launch and a wait, for each call",
        "lane.append_launch_kernel(kernel, 1); lane.host_synchronize()",
        ("zeCommandListAppendLaunchKernel", lane, kernel, groups),
        ("zeCommandListHostSynchronize", lane, SLICE),
    ),
    (
        "Execute a list and wait, for each call",
        "queue.execute_command_lists([recorded]); queue.synchronize()",
        ("zeCommandQueueExecuteCommandLists", queue, 1, lists),
        ("zeCommandQueueSynchronize", queue, SLICE),
    ),
]:
    words = [word for name, *given in calls for word in (getattr(lib, name), *given, *[0] * 8)[:9]]
    times = race(
        201,
        ours=statement(code, NUMBER, globals(), commands.reset),
        c=loop(repeated("each", *words, 0), NUMBER, commands.reset),
    )
    each = ([seconds / len(calls) for seconds in found] for found in times.values())
    report(f"{label}: {work}", *each, 300, "ns")
