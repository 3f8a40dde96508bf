"""A command that fails after it was queued makes the next wait raise."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from kernelbind import cl
from kernelbind.errors import NotAvailableError
from kernelbind.hooks.cl import quirks
from support import features, machine
from support.long_work import ended_by_ctrl_c

pytestmark = pytest.mark.live_device
Failed = cl.ExecStatusErrorForEventsInWaitListError
ENDS_THE_QUEUE = "a failed command ends its queue"


def new_queue(runtime, properties=0):
    return cl.CommandQueue(runtime.context, runtime.device, properties)


def fail_a_fill(runtime, queue, buffer):
    gate = runtime.context.create_user_event()
    queue.submit_fill_buffer(buffer, b"\1", event_wait_list=[gate])
    queue.flush()
    gate.set_user_event_status(-5)


WAITS = {
    "finish": lambda queue, buffer: queue.finish(),
    "marker": lambda queue, buffer: queue.enqueue_marker().wait(),
    "read": lambda queue, buffer: queue.enqueue_read_buffer(buffer, bytearray(4)),
    "map": lambda queue, buffer: queue.map_buffer(buffer, cl.MapFlags.READ).close(),
}


@pytest.mark.parametrize("in_a_thread", [False, True])
@pytest.mark.parametrize("wait", WAITS)
def test_each_wait_raises_once_for_an_earlier_failure(runtime, wait, in_a_thread):
    queue, buffer = new_queue(runtime), runtime.buffer(np.zeros(4, "u1"))

    def program():
        fail_a_fill(runtime, queue, buffer)
        with pytest.raises(Failed):
            WAITS[wait](queue, buffer)
        if features.has_fault(runtime.device, ENDS_THE_QUEUE):
            queue.submit_fill_buffer(buffer, b"\2")
            with pytest.raises(Failed, match="create another"):
                WAITS[wait](queue, buffer)
            WAITS[wait](new_queue(runtime), buffer)
            return
        queue.finish()
        WAITS[wait](queue, buffer)

    with ThreadPoolExecutor(1) as pool:
        pool.submit(program).result() if in_a_thread else program()


def test_a_failure_is_remembered_past_many_later_commands(runtime):
    queue, buffer = new_queue(runtime), runtime.buffer(np.zeros(4, "u1"))
    fail_a_fill(runtime, queue, buffer)
    for _ in range(100):
        queue.submit_fill_buffer(buffer, b"\2")
    runtime.queue.finish()
    with pytest.raises(Failed, match="FILL_BUFFER has failed"):
        queue.finish()


def test_an_earlier_event_knows_nothing_of_a_later_failure(runtime):
    queue, buffer = new_queue(runtime), runtime.buffer(np.zeros(4, "u1"))
    earlier = queue.enqueue_marker()
    earlier.wait()
    fail_a_fill(runtime, queue, buffer)
    earlier.wait()
    with pytest.raises(Failed):
        queue.finish()


def test_a_thread_hears_of_its_failure_though_another_has_heard_first(runtime):
    features.skip_for(runtime.device, ENDS_THE_QUEUE)
    queue, buffer = new_queue(runtime), runtime.buffer(np.zeros(4, "u1"))
    fail_a_fill(runtime, queue, buffer)
    with ThreadPoolExecutor(1) as pool:
        assert isinstance(pool.submit(queue.finish).exception(), Failed)
        assert pool.submit(queue.finish).exception() is None
    with pytest.raises(Failed):
        queue.finish()
    queue.finish()


def test_a_user_event_never_fails_where_that_would_crash_the_driver(runtime):
    if features.has_fault(runtime.device, features.NO_CANCELLING):
        queue = new_queue(runtime)
    elif quirks.of_context(runtime.context).failure_crashes_unordered_queues:
        queue = new_queue(runtime, cl.CommandQueueProperties.OUT_OF_ORDER_EXEC_MODE_ENABLE)
    else:
        pytest.skip("this driver survives it")
    for _ in range(20):
        gate = runtime.context.create_user_event()
        queue.enqueue_marker_with_wait_list(event_wait_list=[gate])
        with pytest.raises(NotAvailableError, match="out of order"):
            gate.set_user_event_status(-5)
        gate.close()
        with pytest.raises(Failed, match="closed before it was set"):
            queue.finish()


def test_a_queue_out_of_order_raises_in_finish_and_not_for_another_event(runtime):
    features.skip_for(runtime.device, ENDS_THE_QUEUE)
    queue = new_queue(runtime, cl.CommandQueueProperties.OUT_OF_ORDER_EXEC_MODE_ENABLE)
    if quirks.of_context(runtime.context).failure_crashes_unordered_queues:
        pytest.skip("this driver would crash")
    fail_a_fill(runtime, queue, runtime.buffer(np.zeros(4, "u1")))
    queue.enqueue_fill_buffer(runtime.buffer(np.zeros(4, "u1")), b"\2").wait()
    with pytest.raises(Failed):
        queue.finish()


@pytest.mark.stand_in
def test_a_launch_that_pocl_fails_to_link(runtime):
    """PoCL links at the first launch, and can't wait for its linker while SIGCHLD is ignored."""
    if runtime.name != "pocl":
        pytest.skip("only PoCL links so late")
    program = """
import signal, time, numpy as np
from kernelbind import cl, compute
device = next(d for d in compute.devices("cl") if "Portable" in d.handle.platform.name)
kernel = device.program(f"kernel void f(global long *x) {{ *x = {time.time_ns()}; }}").kernel("f")
signal.signal(signal.SIGCHLD, signal.SIG_IGN)
x = device.zeros(1, "i8")
kernel.global_size(1).set_args(x)
for call in (
    lambda: kernel(np.zeros(1, "i8")),
    lambda: kernel(x),
    lambda: kernel.dispatch().finish(),
    lambda: [kernel.dispatch(), time.sleep(0.3), x.numpy()],
):
    try:
        call()
    except cl.Error as failure:
        print(failure.status.name)
"""
    printed = machine.run_python(program).split()
    assert printed == ["EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST"] * 4


@pytest.mark.executes
def test_a_second_ctrl_c_ends_a_blocking_read_and_names_its_memory(runtime):
    queue, buffer = new_queue(runtime), runtime.buffer(np.ones(4, "u1"))
    gate, found = runtime.context.create_user_event(), bytearray(4)
    with ended_by_ctrl_c(0.05, times=2) as interrupt:
        queue.enqueue_read_buffer(buffer, found, event_wait_list=[gate])
    assert "bytearray of 4 bytes" in interrupt.value.__notes__[0]
    gate.set_user_event_status()
    queue.finish()
    assert found == b"\1" * 4


@pytest.mark.parametrize("properties", [0, cl.CommandQueueProperties.OUT_OF_ORDER_EXEC_MODE_ENABLE])
@pytest.mark.parametrize("is_a_command", [False, True])
def test_no_command_is_queued_behind_an_event_that_has_failed(runtime, properties, is_a_command):
    queue, other = new_queue(runtime, properties), new_queue(runtime)
    buffer, gate = runtime.buffer(np.zeros(4, "u1")), runtime.context.create_user_event()
    failed = other.enqueue_fill_buffer(buffer, b"\1", event_wait_list=[gate])
    gate.set_user_event_status(-5)
    with pytest.raises(Failed):
        other.finish()
    waited = [failed if is_a_command else gate]
    with pytest.raises(Failed, match="event_wait_list"):
        queue.submit_fill_buffer(buffer, b"\2", event_wait_list=waited)
    mapping = queue.map_buffer(buffer, cl.MapFlags.WRITE)
    with pytest.raises(Failed, match="event_wait_list"):
        queue.enqueue_unmap_mem_object(buffer, mapping, event_wait_list=waited)
    mapping.view()[0] = 3
    queue.enqueue_unmap_mem_object(buffer, mapping)
    queue.finish()
    assert runtime.read(buffer, "u1").tolist() == [3, 0, 0, 0]


@pytest.mark.parametrize("second", ["the same", "another", "a marker"])
def test_a_command_survives_the_failure_of_two_of_its_events(runtime, second):
    queue, other = new_queue(runtime), new_queue(runtime)
    buffer = runtime.buffer(np.zeros(4, "u1"))
    for _ in range(50):
        gate = also = runtime.context.create_user_event()
        if second == "another":
            also = runtime.context.create_user_event()
        elif second == "a marker":
            also = other.enqueue_marker_with_wait_list(event_wait_list=[gate])
        filled = queue.enqueue_fill_buffer(buffer, b"\1", event_wait_list=[gate, also])
        gate.close()
        also.close()
        with pytest.raises(Failed):
            queue.finish()
        assert filled.reference_count > 0


def test_an_event_that_is_complete_does_not_keep_a_user_event_from_failing(runtime):
    queue, gate = new_queue(runtime), runtime.context.create_user_event()
    done = queue.enqueue_marker()
    done.wait()
    queue.submit_fill_buffer(runtime.buffer(bytes(4)), b"\1", event_wait_list=[done, gate])
    gate.set_user_event_status(-5)
    with pytest.raises(Failed):
        queue.finish()


@pytest.mark.stand_in
def test_intels_wait_in_a_queue_counts_as_a_wait_list(both_runtimes):
    runtime = both_runtimes[0]
    queue = new_queue(runtime, cl.CommandQueueProperties.OUT_OF_ORDER_EXEC_MODE_ENABLE)
    gate = runtime.context.create_user_event()
    queue.enqueue_wait_for_events([gate])
    with pytest.raises(NotAvailableError, match="out of order"):
        gate.set_user_event_status(-5)
    gate.set_user_event_status()
    queue.finish()


@pytest.mark.stand_in
def test_intel_gets_no_thread_local_queue(both_runtimes):
    runtime, flag = both_runtimes[0], cl.CommandQueueProperties.THREAD_LOCAL_EXEC_ENABLE_INTEL
    with pytest.raises(NotAvailableError, match="THREAD_LOCAL"):
        new_queue(runtime, flag)
    with pytest.raises(NotAvailableError, match="THREAD_LOCAL"):
        runtime.context.create_command_queue_with_properties(runtime.device, properties=flag | 2)


def test_a_failed_mapping_raises_its_failure_as_an_argument_without_the_extension(runtime):
    features.skip_for(runtime.device, features.NO_CANCELLING)
    features.skip_for(runtime.device, features.FLUSH_WAITS)
    program = """
import sys, pytest
from kernelbind import cl
from support.opencl import Runtime
runtime = Runtime(sys.argv[1])
gate, buffer = runtime.context.create_user_event(), runtime.buffer(bytes(4))
mapping = runtime.queue.map_buffer(buffer, cl.MapFlags.READ, blocking=False, event_wait_list=[gate])
gate.set_user_event_status(-5)
kernel = runtime.kernel("kernel void f(uchar4 x) {}", "f")
for use in runtime.buffer, lambda value: kernel.set_arg(0, value):
    with pytest.raises(cl.ExecStatusErrorForEventsInWaitListError):
        use(mapping)
"""
    machine.run_python(program, runtime.name, KERNELBIND_NATIVE=0)


@pytest.mark.stand_in
@pytest.mark.parametrize("properties", [0, cl.CommandQueueProperties.OUT_OF_ORDER_EXEC_MODE_ENABLE])
def test_a_command_buffers_wait_list_is_looked_after_too(runtime, properties):
    queue, buffer = new_queue(runtime, properties), runtime.buffer(bytes(4))
    for _ in range(20):
        recording, gate = cl.CommandBufferKHR([queue]), runtime.context.create_user_event()
        recording.command_fill_buffer_khr(buffer, b"\1")
        recording.command_fill_buffer_khr(buffer, b"\2")
        recording.finalize_khr()
        recording.enqueue_khr(event_wait_list=[gate])
        gate.close()
        with pytest.raises(Failed):
            queue.finish()
        failed = runtime.context.create_user_event()
        failed.set_user_event_status(-5)
        with pytest.raises(Failed, match="event_wait_list"):
            recording.enqueue_khr(event_wait_list=[failed])
