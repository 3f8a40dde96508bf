"""Launches with arguments, streams, events and wait lists."""

import asyncio
import gc
import threading
import time
import weakref

import numpy as np
import pytest

from kernelbind import cl, compute, ze
from kernelbind.compute.devices import pins
from kernelbind.errors import ClosedError, NotAvailableError
from support.gates import closed_gate

pytestmark = pytest.mark.executes
SOURCE = """
kernel void saxpy(global const float *x, global float *y, float a) {
    y[get_global_id(0)] += a * x[get_global_id(0)];
}
kernel void count(global int *stream, int wait_for) { stream[get_global_id(0)] += wait_for; }
"""
X = np.arange(256, dtype="f4")


@pytest.fixture
def device(target):
    yield target.device
    target.device.finish()


@pytest.fixture
def saxpy(target):
    return target.kernel(SOURCE, "saxpy")


def test_dispatch_takes_a_calls_arguments_and_changes_nothing_on_the_kernel(device, saxpy):
    x, y, other = device.buffer(X), device.zeros(256, "f4"), device.zeros(256, "f4")
    saxpy.set_args(x, other, 1.0).global_size(4)
    assert saxpy.dispatch(x, y, 2.0, global_size=256, local_size=8) is saxpy
    saxpy.launch(x, y, a=1.0).wait()
    saxpy.dispatch(y=y, x=x, a=10.0, global_size=2, global_offset=8).dispatch()
    expected = 2 * X
    expected[:4] += X[:4]
    expected[8:10] += 10 * X[8:10]
    assert (y.numpy() == expected).all()
    assert other.numpy()[:6].tolist() == [0, 1, 2, 3, 0, 0]


def test_sizes_alone_hold_for_one_launch(device, saxpy):
    y = device.zeros(256, "f4")
    saxpy.set_args(device.buffer(X), y, 1.0).global_size(2).dispatch(global_size=4).dispatch()
    assert y.numpy()[:5].tolist() == [0, 2, 2, 3, 0]


def test_dispatch_refuses_what_a_call_would_and_arrays_on_the_host(device, saxpy):
    x = device.buffer(X)
    with pytest.raises(TypeError, match=r"argument 1.*Buffer"):
        saxpy.dispatch(x, X.copy(), 1.0, global_size=1)
    with pytest.raises(TypeError, match="needs an array of float32, not int32"):
        saxpy.dispatch(x, x.view("i4"), 1.0, global_size=1)
    with pytest.raises(TypeError, match="has no value for"):
        saxpy.launch(x, x, global_size=1)
    with pytest.raises(ValueError, match="no global size"):
        saxpy.launch(x, x, 1.0)


def test_an_argument_may_be_called_like_an_option(target, device):
    count, found = target.kernel(SOURCE, "count"), np.zeros(2, "i4")
    count(stream=found, wait_for=3, global_size=2)
    buffer, side = device.buffer(found), device.stream()
    count.launch(buffer, 4, global_size=2, stream=side, wait_for=[device.mark()]).wait()
    assert buffer.numpy().tolist() == [7, 7]


def test_threads_dispatch_one_kernel(device, saxpy):
    x, results = device.buffer(X), [device.zeros(256, "f4") for _ in range(4)]

    def work(index):
        for _ in range(25):
            saxpy.dispatch(x, results[index], float(index), global_size=64 * (index + 1))

    threads = [threading.Thread(target=work, args=[index]) for index in range(4)]
    [thread.start() for thread in threads]
    [thread.join() for thread in threads]
    for index, result in enumerate(results):
        assert (result.numpy() == np.where(64 * (index + 1) > X, 25 * index * X, 0)).all()


COMMANDS = {
    "launch": lambda k, x, y, host, **on: k.launch(x, y, 1.0, global_size=256, **on),
    "set launch": lambda k, x, y, host, **on: k.set_args(x, y, 1.0).global_size(256).launch(**on),
    "fill": lambda k, x, y, host, **on: y.fill(7, blocking=False, **on),
    "copy": lambda k, x, y, host, **on: y.copy_from(x, blocking=False, **on),
    "copy to": lambda k, x, y, host, **on: x.copy_to(y, blocking=False, **on),
    "upload": lambda k, x, y, host, **on: y.copy_from(X + 0, blocking=False, **on),
    "write": lambda k, x, y, host, **on: y.write(blocking=False, **on),
    "download": lambda k, x, y, host, **on: x.copy_to(host, blocking=False, **on),
}


@pytest.mark.parametrize("name", COMMANDS)
def test_a_command_waits_on_its_stream_and_holds_up_no_other(device, saxpy, name):
    x, y, host = device.buffer(X), device.buffer(X.copy()).fill(0), np.zeros(256, "f4")
    side = device.stream()
    with closed_gate(device) as gate:
        event = COMMANDS[name](saxpy, x, y, host, stream=side, wait_for=[gate.event])
        later = device.stream().mark(wait_for=[event])
        assert not (y.numpy().any() or host.any() or event.done or later.done)
    later.wait()
    assert event.done
    assert ((host if name == "download" else y.numpy()) == (7 if name == "fill" else X)).all()
    assert event.start <= event.end <= later.end
    assert event.end - event.start == pytest.approx(event.seconds, abs=1e-6)


def test_blocking_commands_take_a_stream_and_a_wait_list(device, saxpy):
    x, y, side = device.buffer(X), device.zeros(256, "f4"), device.stream()
    host, result = np.zeros(512, "f4"), np.zeros(256, "f4")
    with closed_gate(device) as gate:
        filled = x.copy_to(host[:256], blocking=False, wait_for=[gate.event])
        threading.Timer(0.01, gate.open).start()
        assert y.copy_from(host[:256], stream=side, wait_for=[filled]) is y
    saxpy(y, result, 2.0, global_size=256, stream=side, wait_for=[filled])
    assert (result == 2 * X).all()
    assert y[:8].fill(3, blocking=True, stream=side).numpy().tolist() == [3] * 8
    y.copy_to(host[::2], stream=side)
    assert (host[::2] == y.numpy(stream=side)).all()


def test_an_upload_waits_for_the_download_that_fills_its_array(device):
    x, y, host, side = device.buffer(X), device.zeros(256, "f4"), X * 0, device.stream()
    with closed_gate(device) as gate:
        filled = x.copy_to(host, blocking=False, wait_for=[gate.event])
        threading.Timer(0.01, gate.open).start()
        y.copy_from(host, blocking=False, stream=side, wait_for=[filled]).wait()
    assert (y.numpy() == X).all()


def test_a_stream_overtakes_neither_what_came_before_it_nor_zeros(device):
    early, x = device.stream(), device.buffer(X)
    with closed_gate(device) as gate:
        device.mark(wait_for=[gate.event])
        late = device.stream().mark()
        y = device.zeros(256, "f4")
        copied = y.copy_from(x, stream=early, blocking=False)
        time.sleep(0.01)
        assert not (late.done or copied.done)
    assert (y.numpy(wait_for=[copied]) == X).all()


@pytest.mark.parametrize("finish", ["device", "kernel"])
def test_finish_covers_a_dropped_stream_whose_commands_hold_their_things(device, saxpy, finish):
    array, result, side = X.copy(), np.zeros(256, "f4"), device.stream()
    x, y, alive = device.empty(256, "f4"), device.zeros(256, "f4"), weakref.ref(array)
    with closed_gate(device) as gate:
        x.copy_from(array, stream=side, wait_for=[gate.event], blocking=False)
        saxpy.dispatch(x, y, 3.0, global_size=256, stream=side)
        y.copy_to(result, stream=side, blocking=False)
        x.close(), y.close(), side.close()
        del array, side
        gc.collect()
        assert alive() is not None
        threading.Timer(0.01, gate.open).start()
        (device if finish == "device" else saxpy).finish()
        assert (result == 3 * X).all()
    assert alive() is None and not device._backend.branches


def test_dropped_streams_do_not_pile_up(device):
    for _ in range(20):
        device.stream().mark().wait()
    assert len(device._backend.branches) < 10


def test_await_leaves_the_loop_free_and_can_be_cancelled(device, saxpy):
    x, y = device.buffer(X), device.zeros(256, "f4")

    async def wait(event):
        return await event

    async def main(gate):
        done = saxpy.launch(x, y, 1.0, global_size=256, wait_for=[gate.event])
        with pytest.raises(TimeoutError):
            await asyncio.wait_for(wait(done), 0.01)
        asyncio.get_running_loop().call_later(0.01, gate.open)
        assert await asyncio.gather(done, wait(done)) == [done, done]

    with closed_gate(device) as gate:
        asyncio.run(main(gate))
    assert (y.numpy() == X).all()


def test_an_event_goes_into_a_typed_wait_list(device):
    side = device.stream()
    with closed_gate(device) as gate:
        event = device.mark(wait_for=[gate.event])
        if device.api == "cl":
            side.queue.enqueue_barrier_with_wait_list(event_wait_list=[event])
        else:
            side.queue.append_barrier(wait_events=[event])
        after = side.mark()
        assert not after.done
    if device.api == "cl":
        cl.wait_for_events([event, after])
    assert after.wait().done and int(event) == int(event.handle)


def test_wrong_streams_and_events_are_named(target, device, saxpy):
    x, other = device.buffer(X), target.open() if not target.is_like_a_gpu else None
    with pytest.raises(TypeError, match="stream must be a Stream"):
        x.fill(0, stream=device.queue)
    with pytest.raises(TypeError, match=r"wait_for\[1\] must be Event, not str"):
        saxpy.dispatch(x, x, 1.0, global_size=1, wait_for=[device.mark(), "done"])
    with device.stream() as side, device.mark() as event:
        pass
    with pytest.raises(ClosedError, match="Stream"):
        x.numpy(stream=side)
    with pytest.raises(ClosedError, match=r"wait_for\[0\]"):
        x.numpy(wait_for=[event])
    if other:
        with pytest.raises(ValueError, match="another Device"):
            x.fill(0, stream=other.stream())
        with pytest.raises(ValueError, match=r"wait_for\[0\] belongs to another context"):
            x.fill(0, wait_for=[other.mark()])
    assert (x.numpy() == X).all()


def typed_queue(device, is_in_order):
    if device.api == "ze":
        flags = ze.CommandQueueFlags.IN_ORDER if is_in_order else 0
        desc = ze.CommandQueueDesc(flags=flags, mode=ze.CommandQueueMode.ASYNCHRONOUS)
        return device.context.command_list_create_immediate(device.handle, desc)
    flags = 0 if is_in_order else cl.CommandQueueProperties.OUT_OF_ORDER_EXEC_MODE_ENABLE
    if flags and flags not in device.handle.queue_properties:
        pytest.skip("the device has no out-of-order queues")
    return cl.CommandQueue(device.context, device.handle, flags)


@pytest.mark.parametrize("is_in_order", [True, False])
def test_commands_keep_their_order_with_the_queues_owner(target, is_in_order):
    queue = typed_queue(target.device, is_in_order)
    device, found = compute.Device.from_queue(queue), np.zeros(256, "f4")
    saxpy = device.program(target.code(SOURCE)).kernel("saxpy")
    x, y = device.zeros(256, "f4"), device.zeros(256, "f4")
    assert (device.queue, device.context) == (queue, target.device.context)
    with closed_gate(target.device) as gate:
        if device.api == "cl":
            queue.enqueue_write_buffer(x.handle, X, blocking=False, event_wait_list=[gate.event])
        else:
            queue.append_memory_copy(x.handle, X, wait_events=[gate.event])
        for _ in range(5):
            saxpy.dispatch(x, y, 1.0, global_size=256)
        x.copy_from(y)
        if device.api == "cl":
            queue.enqueue_read_buffer(x.handle, found, blocking=False)
        else:
            queue.append_memory_copy(found, x.handle)
        queue.close()
        time.sleep(0.01)
    device.finish()
    assert (found == 5 * X).all()
    saxpy(X, found, 1.0, global_size=256)
    assert (found == 6 * X).all()


def test_what_is_no_queue_is_refused(device):
    with pytest.raises(TypeError, match=r"queue must be a pyopencl\.CommandQueue"):
        compute.Device.from_queue(device.context)
    if device.api == "ze":
        with pytest.raises(ValueError, match="only an immediate one"):
            compute.Device.from_queue(ze.CommandList(device.context, device.handle))
    else:
        untimed = compute.Device.from_queue(typed_queue(device, True))
        with pytest.raises(NotAvailableError, match="PROFILING_ENABLE"):
            _ = untimed.mark().start


def test_an_array_stays_pinned_for_copies_that_do_not_block_until_it_is_dropped(device):
    if not getattr(getattr(device._backend, "quirks", None), "unpinned_transfers_are_slow", False):
        pytest.skip("the driver gains nothing from a pin")
    hosts = np.arange(2 << 20, dtype="i4").reshape(2, -1)
    buffer, side, alive = device.empty(1 << 20, "i4"), device.stream(), weakref.ref(hosts.base)
    pinned = []
    for _ in range(2):
        buffer.copy_from(hosts[0], stream=side, blocking=False)
        buffer.copy_to(hosts[1], stream=side, blocking=False).wait()
        assert (hosts[1] == hosts[0]).all()
        hosts[0] += 1
        pinned.append([weakref.ref(pin.handle) for pin in pins._kept[device._backend].values()])
    assert len(pinned[0]) == 2 and pinned[0] == pinned[1]
    device.finish()
    del hosts
    assert alive() is None and not any(pin() for pin in pinned[0])
