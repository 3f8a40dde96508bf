import sys
import threading

import numpy as np
import pytest

from kernelbind import cl
from kernelbind.errors import NotAvailableError
from support import features
from support.memory import churn, eventually

Properties, State = cl.CommandQueueProperties, cl.ExecutionStatus


def test_queue_info(runtime):
    queue = cl.CommandQueue(runtime.context, runtime.device, Properties.PROFILING_ENABLE)
    assert (queue.context, queue.device) == (runtime.context, runtime.device)
    assert queue.properties is Properties.PROFILING_ENABLE
    assert queue.reference_count == 1
    assert queue.get_info(cl.CommandQueueInfo.PROPERTIES) == np.uint64(2).tobytes()


def test_queue_with_properties(runtime):
    create = runtime.context.create_command_queue_with_properties
    queue = create(runtime.device, properties=Properties.PROFILING_ENABLE)
    assert queue.properties_array == [cl.CommandQueueInfo.PROPERTIES, 2, 0]
    assert create(runtime.device).properties == 0


def test_no_default_queue_on_a_device_that_takes_none(runtime):
    if not runtime.device.device_enqueue_capabilities:
        assert runtime.queue.device_default is None
    else:
        assert runtime.device.max_on_device_queues >= 1


def test_queue_on_the_device(runtime):
    if not runtime.device.device_enqueue_capabilities:
        with pytest.raises(cl.Error):
            _ = runtime.queue.size
        runtime.context.set_default_device_command_queue(runtime.device, runtime.queue)
    context = cl.Context([runtime.device])
    wanted = Properties.ON_DEVICE | Properties.ON_DEVICE_DEFAULT | 1
    queue = context.create_command_queue_with_properties(
        runtime.device, properties=wanted, size=4096
    )
    context.set_default_device_command_queue(runtime.device, queue)
    assert queue.size == 4096
    assert cl.CommandQueue(context, runtime.device).device_default == queue


def test_changing_a_queue(runtime):
    queue = cl.CommandQueue(runtime.context, runtime.device)
    assert queue.set_property(Properties.PROFILING_ENABLE, True) == 0


def test_event_info(runtime):
    event = runtime.queue.enqueue_fill_buffer(runtime.buffer(bytes(8)), b"x")
    event.wait()
    assert event.command_type is cl.CommandType.FILL_BUFFER
    assert event.command_execution_status is State.COMPLETE
    assert (event.command_queue, event.context) == (runtime.queue, runtime.context)
    assert event.reference_count >= 1
    assert event.get_info(cl.EventInfo.COMMAND_EXECUTION_STATUS) == bytes(4)
    features.skip_for(runtime.device, "an event has times without profiling")
    with pytest.raises(NotAvailableError):
        _ = event.profiling_command_start


@pytest.mark.live_device
def test_profiling(runtime):
    queue = cl.CommandQueue(runtime.context, runtime.device, Properties.PROFILING_ENABLE)
    event = queue.enqueue_fill_buffer(runtime.buffer(bytes(1 << 20)), b"x")
    queue.finish()
    queued, submitted = event.profiling_command_queued, event.profiling_command_submit
    assert 0 < queued <= submitted <= event.profiling_command_start <= event.profiling_command_end
    assert event.get_profiling_info(cl.ProfilingInfo.COMMAND_QUEUED) == np.uint64(queued).tobytes()
    assert event.profiling_command_complete >= event.profiling_command_end


@pytest.mark.executes
@pytest.mark.parametrize("way", ["finish", "wait"])
def test_a_short_wait_ends_only_once_results_and_times_are_there(runtime, way):
    queue = cl.CommandQueue(runtime.context, runtime.device, Properties.PROFILING_ENABLE)
    kernel = runtime.kernel("kernel void put(global int *x, int n) { *x = n; }", "put")
    found, buffer = np.zeros(1, np.int32), runtime.buffer(bytes(4))
    kernel.set_arg(0, buffer)
    for number in range(1, 500):
        kernel.set_arg(1, number)
        queue.submit_nd_range_kernel(kernel, 1)
        read = queue.enqueue_read_buffer(buffer, found, blocking=False)
        queue.finish() if way == "finish" else read.wait()
        assert found[0] == number and read.profiling_command_end >= read.profiling_command_start > 0


@pytest.mark.parametrize(
    "hold_up",
    [
        lambda queue, gate: queue.enqueue_marker_with_wait_list(event_wait_list=[gate]),
        lambda queue, gate: queue.enqueue_barrier_with_wait_list(event_wait_list=[gate]),
        lambda queue, gate: queue.enqueue_wait_for_events([gate]),
    ],
    ids=["marker", "barrier", "wait_for_events"],
)
def test_commands_wait_for_a_user_event(runtime, hold_up):
    queue, gate = (
        cl.CommandQueue(runtime.context, runtime.device),
        runtime.context.create_user_event(),
    )
    assert (gate.command_queue, gate.command_execution_status) == (None, State.SUBMITTED)
    hold_up(queue, gate)
    queue.enqueue_barrier()
    after = queue.enqueue_marker()
    queue.flush()
    assert after.command_execution_status > State.COMPLETE
    gate.set_user_event_status()
    cl.wait_for_events([gate, after])
    assert after.command_execution_status is State.COMPLETE


def test_a_failed_event_raises_when_waited_for(runtime):
    gate = runtime.context.create_user_event()
    gate.set_user_event_status(-1234)
    assert gate.command_execution_status == -1234
    with pytest.raises(cl.ExecStatusErrorForEventsInWaitListError):
        gate.wait()


def test_callbacks_outlive_a_collection_and_keep_their_own_data(runtime):
    gate, seen = runtime.context.create_user_event(), []
    for label in ("first", "second"):
        gate.set_callback(
            lambda event, state, label=label: seen.append((label, event == gate, state))
        )
    churn()
    gate.set_user_event_status(State.COMPLETE)
    assert eventually(lambda: len(seen) == 2)
    assert sorted(seen) == [("first", True, State.COMPLETE), ("second", True, State.COMPLETE)]


def test_an_exception_in_a_callback_is_reported(runtime, monkeypatch):
    reported = []
    monkeypatch.setattr(sys, "unraisablehook", lambda report: reported.append(report.exc_type))
    gate = runtime.context.create_user_event()
    gate.set_callback(lambda event, state: 1 / 0)
    gate.set_user_event_status()
    assert eventually(lambda: reported == [ZeroDivisionError])


@pytest.mark.executes
def test_a_blocking_call_lets_other_threads_run(runtime):
    gate, entered = runtime.context.create_user_event(), threading.Event()
    queue, found = cl.CommandQueue(runtime.context, runtime.device), bytearray(4)
    source = runtime.buffer(b"data")

    def read():
        entered.set()
        queue.enqueue_read_buffer(source, found, event_wait_list=[gate])

    reader = threading.Thread(target=read)
    reader.start()
    entered.wait()
    # If the read held the GIL, this thread could never open the gate.
    reader.join(0.2)
    assert reader.is_alive()
    gate.set_user_event_status()
    reader.join()
    assert found == b"data"


def test_native_kernel(runtime):
    first, second = runtime.buffer(np.arange(4, dtype="f4")), runtime.buffer(np.zeros(4, "f4"))

    def double(source, target):
        np.frombuffer(target, "f4")[:] = 2 * np.frombuffer(source, "f4")

    runtime.queue.enqueue_native_kernel(double, [first, second])
    assert runtime.read(second, "f4").tolist() == [0, 2, 4, 6]
    calls = []
    runtime.queue.enqueue_native_kernel(lambda: calls.append(1)).wait()
    assert calls == [1]


def test_related_buffers_reach_a_native_kernel_or_are_refused(runtime):
    whole, other, seen = runtime.buffer(b"\1" * 1024), runtime.buffer(b"\2" * 8), []
    part = whole.create_sub_buffer(cl.BufferRegion(origin=0, size=3))
    for buffers, expected in ([other, other], [2, 2]), ([other, part], [2, 1]), ([whole], [1]):
        try:
            runtime.queue.enqueue_native_kernel(
                lambda *views: seen.append([v[0] for v in views]), buffers
            ).wait()
        except NotAvailableError as refusal:
            assert runtime.name != "intel" and "native kernel" in str(refusal)
        else:
            assert seen.pop() == expected
