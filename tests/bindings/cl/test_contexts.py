"""All handles of a call share a context, and a result holds what it was made from."""

import gc
import random
import weakref

import numpy as np
import pyopencl
import pytest

from kernelbind import cl
from kernelbind import runtime as rt
from support import machine

SOURCE = "kernel void nothing(global int *x) {}"


@pytest.fixture
def other(runtime):
    return cl.Context([runtime.device])


def test_each_kind_of_handle_is_refused_in_another_context(runtime, other):
    queue, buffer = cl.CommandQueue(other, runtime.device), other.create_buffer(0, 4)
    ours, event = runtime.buffer(np.zeros(1, "i4")), runtime.queue.enqueue_marker()
    kernel = runtime.kernel(SOURCE, "nothing")
    for call in (
        lambda: queue.enqueue_marker_with_wait_list(event_wait_list=[event]),
        lambda: queue.enqueue_copy_buffer(buffer, ours),
        lambda: queue.enqueue_migrate_mem_objects([buffer, ours]),
        lambda: queue.enqueue_task(kernel),
        lambda: kernel.set_arg(0, buffer),
        lambda: other.link_program([kernel.program]),
        lambda: cl.wait_for_events([event, queue.enqueue_marker()]),
    ):
        with pytest.raises(ValueError, match="another context"):
            call()


def test_another_librarys_handles_are_asked_for_their_context(runtime):
    device = pyopencl.Device.from_int_ptr(int(runtime.device))
    theirs = pyopencl.CommandQueue(context := pyopencl.Context([device]))
    marker = pyopencl.enqueue_marker(theirs)
    event = cl.Event.from_address(marker.int_ptr)
    with pytest.raises(ValueError, match="another context"):
        runtime.queue.enqueue_marker_with_wait_list(event_wait_list=[event])
    queue = cl.CommandQueue.from_address(theirs.int_ptr)
    buffer = cl.Context.from_address(context.int_ptr).create_buffer(0, 4)
    queue.enqueue_fill_buffer(buffer, b"\0", event_wait_list=[event])
    queue.enqueue_fill_buffer(event.context.create_buffer(0, 4), b"\0")


def test_a_device_that_a_context_names_goes_with_any_other(runtime, other):
    cl.CommandQueue(runtime.context, other.devices[0]).finish()


@pytest.mark.stand_in
def test_a_result_holds_each_handle_that_it_was_made_from(runtime):
    part = runtime.device.create_sub_devices(by_counts=[1])[0]
    context = cl.Context([part]) if runtime.name == "intel" else runtime.context
    memory = context.shared_mem_alloc_intel(device=part, size=64)
    held = weakref.ref(rt.resource(part))
    assert held() in rt.resource(memory).parents
    del part, context
    gc.collect()
    assert held() is not None
    memory.close()
    assert held() is None


@pytest.mark.executes
def test_the_exit_waits_for_no_lock_of_a_daemon_thread(runtime):
    program = f"""
import threading, time
from kernelbind import cl, runtime as rt
from support import opencl
made = opencl.Runtime({runtime.name!r})
kernel, buffer = made.kernel({SOURCE!r}, "nothing"), made.context.create_buffer(0, 4)
class Last:
    def __del__(self, kernel=kernel, write=__import__("os").write):
        kernel.set_arg(0, None)
        write(1, b"ended")
space = {{"sleep": time.sleep}}
exec("def hold(*locks): [lock.acquire() for lock in locks]; sleep(60)", space)
kernel.set_arg(0, None)
mapping, last = made.queue.map_buffer(buffer, cl.MapFlags.READ), Last()
locks = rt.resource(kernel).lock, rt.api_of(kernel).lock
threading.Thread(target=space["hold"], args=locks, daemon=True).start()
time.sleep(0.1)
"""
    assert machine.run_python(program) == "ended"


def test_a_query_finds_the_handle_of_each_live_object_among_many(runtime):
    """The table of handles grows, and closes its gaps, as objects come and go."""
    dice, live = random.Random(0), []
    for _ in range(3000):
        if live and dice.random() < 0.45:
            live.pop(dice.randrange(len(live))).close()
        else:
            live.append(runtime.context.create_buffer(0, 4))
    assert all(rt.resource(cl.Mem.from_address(int(each))) is rt.resource(each) for each in live)
