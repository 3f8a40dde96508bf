"""A command holds what it was given, whatever becomes of the kernel or the list afterwards."""

import weakref

import numpy as np
import pytest

from kernelbind import runtime as rt
from kernelbind import ze
from kernelbind.errors import NotAvailableError
from support import machine
from support.memory import churn


def filled(rig, values):
    """Returns host memory, since a view of shared memory would keep calls off the fast path."""
    memory = rig.context.mem_alloc_host(values.nbytes)
    memory.view()[:] = values.tobytes()
    return memory


def saxpy_on(rig, x, y):
    kernel = rig.kernel("saxpy")
    for position, value in enumerate([x, y, 2.0]):
        kernel.set_argument_value(position, value)
    kernel.set_group_size(4)
    return kernel


@pytest.mark.live_device
@pytest.mark.parametrize("ending", ["argument replaced", "kernel closed"])
@pytest.mark.parametrize(
    "before", ["nothing", "finished launches", "another argument", "another list"]
)
def test_a_launch_holds_its_arguments(rig, lane, before, ending):
    x, y = filled(rig, np.ones(4, "f4")), filled(rig, np.zeros(4, "f4"))
    other, gate = filled(rig, np.zeros(4, "f4")), rig.event()
    kernel = saxpy_on(rig, other if before == "another argument" else x, y)
    earlier = rig.immediate() if before == "another list" else lane.commands
    # The earlier launches have the shape of the last one, so that any cache of calls is warm.
    gate.host_signal()
    for _ in range(0 if before == "nothing" else 3):
        earlier.append_launch_kernel(kernel, (1,), wait_events=[gate])
    if before == "another list":
        earlier.host_synchronize()
    elif before == "finished launches":
        lane.run()
        if lane.queue:
            lane.commands.reset()
    if before == "another argument":
        gate = rig.event()
        kernel.set_argument_value(0, x)
    else:
        gate.host_reset()
        y.view()[:] = bytes(16)
    lane.commands.append_launch_kernel(kernel, (1,), wait_events=[gate])

    alive = weakref.ref(rt.resource(x))
    kernel.set_argument_value(0, other) if ending == "argument replaced" else kernel.close()
    x.close()
    lane.start()
    churn()
    assert alive() is not None
    gate.host_signal()
    lane.wait()
    assert machine.GPU or np.frombuffer(y, "f4").tolist() == [2] * 4
    if lane.queue:
        assert alive() is not None, "a regular list may run again"
        lane.commands.reset()
    kernel.close()
    assert alive() is None


@pytest.mark.parametrize(
    "form", [name for name in dir(ze.CommandList) if name.startswith("append_launch_")]
)
def test_every_form_of_launch_holds_its_arguments(rig, form):
    commands, y = ze.CommandList(rig.context, rig.device), filled(rig, np.zeros(4, "f4"))
    kernel, counts, alive = saxpy_on(rig, y, y), filled(rig, np.ones(3, "u4")), []
    for _ in range(3):
        with filled(rig, np.ones(4, "f4")) as x:
            if not form.endswith("with_arguments"):
                kernel.set_argument_value(0, x)
            arguments = {
                "append_launch_kernel_indirect": (kernel, counts),
                "append_launch_kernel_with_arguments": (kernel, (1,), (4,), [x, y, 2.0]),
                "append_launch_multiple_kernels_indirect": ([kernel], counts, counts),
            }.get(form, (kernel, (1,)))
            try:
                getattr(commands, form)(*arguments)
            except NotAvailableError as lack:
                pytest.skip(str(lack))
            alive.append(weakref.ref(rt.resource(x)))
    kernel.close()
    assert [watcher() is not None for watcher in alive] == [True] * 3
    commands.reset()
    assert [watcher() for watcher in alive] == [None] * 3


TWO_QUEUES = """
import contextlib, os, sys, weakref
from kernelbind import errors, runtime as rt, ze
from support.level_zero import Rig

rig = Rig()
slow, quick = (ze.CommandQueue(rig.context, rig.device) for _ in range(2))
blocker, commands = (ze.CommandList(rig.context, rig.device) for _ in range(2))
blocker.append_wait_on_events([rig.event()])
blocker.close_recording()
for _ in range(int(sys.argv[1])):
    commands.reset()
    commands.append_barrier()
    commands.close_recording()
    slow.execute_command_lists([commands])
    slow.synchronize()
commands.reset()
with rig.context.mem_alloc_host(8) as memory:
    commands.append_memory_fill(memory, b"x")
    alive = weakref.ref(rt.resource(memory))
commands.close_recording()

slow.execute_command_lists([blocker])
slow.execute_command_lists([blocker, commands])
quick.execute_command_lists([commands], fence := ze.Fence(quick))
fence.host_synchronize()
quick.synchronize()
with contextlib.suppress(errors.InUseError):
    commands.reset()
print(slow.synchronize(0).name, alive() is not None, flush=True)
os._exit(0)  # An orderly exit would let the slow queue run a list that may have been reset.
"""


@pytest.mark.stand_in
@pytest.mark.parametrize("earlier_runs", [0, 3])
def test_a_queue_holds_a_recording_that_another_queue_has_finished(rig, earlier_runs):
    """The reset may be refused or allowed. Either way the slow queue's memory must stay."""
    assert machine.run_python(TWO_QUEUES, earlier_runs) == "NOT_READY True"
