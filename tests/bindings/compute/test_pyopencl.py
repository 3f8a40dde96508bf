"""compute on PyOpenCL's queue and arrays."""

import functools
import gc
import time
import weakref

import numpy as np
import pytest

from kernelbind import cl, compute
from kernelbind.errors import NotAvailableError
from support.gates import closed_gate

pyopencl = pytest.importorskip("pyopencl")
parray, tools = pytest.importorskip("pyopencl.array"), pytest.importorskip("pyopencl.tools")
pytestmark = pytest.mark.executes
SOURCE = """
kernel void saxpy(global const float *x, global float *y, float a) {
    y[get_global_id(0)] += a * x[get_global_id(0)];
}"""
X = np.arange(2048, dtype="f4")


class Joined:
    def __init__(self, target):
        theirs = pyopencl.Device.from_int_ptr(int(target.device.handle))
        self.context = pyopencl.Context([theirs])
        self.queue = pyopencl.CommandQueue(self.context)
        self.device = compute.Device.from_queue(self.queue)
        self.saxpy = self.device.program(SOURCE).kernel("saxpy")

    def array(self, values, **options):
        return parray.to_device(self.queue, values, **options)


_joined = functools.cache(Joined)


@pytest.fixture
def joined(target):
    if target.device.api != "cl" or not target.takes_source:
        pytest.skip("it needs OpenCL with source")
    return _joined(target)


def test_a_kernel_takes_arrays_with_their_offsets_in_every_form(joined):
    saxpy, x, y = joined.saxpy.copy(), joined.array(X), joined.array(X * 0)
    saxpy(x, y, 1.0, global_size=2048)
    saxpy.dispatch(x[1024:], y[:1024], 2.0, global_size=1024)
    saxpy.set_args(x, y, 4.0).global_size(2048).copy().launch()
    saxpy(X, y.data, 8.0)
    assert (y.get() == 13 * X + np.append(2 * X[1024:], np.zeros(1024))).all()
    saxpy(x[:0], parray.empty(joined.queue, 0, "f4"), 1.0, global_size=0)


def test_arrays_are_checked(target, joined):
    saxpy, x = joined.saxpy, joined.array(X)
    refusals = [
        (x.view("i4"), TypeError, "needs an array of float32, not int32"),
        (x[::2], ValueError, "not in C order"),
        (x.reshape(2, -1).T, ValueError, "Pass its transpose"),
        (x[1:], ValueError, "starts at byte 4"),
        (parray.Array(joined.queue, 4096, "f4", data=x.data), ValueError, "its memory has 8192"),
    ]
    for wrong, error, message in refusals:
        for start in saxpy, saxpy.dispatch:
            with pytest.raises(error, match=message):
                start(x, wrong, 1.0, global_size=1)
    for foreign in x, x.data:
        with pytest.raises(ValueError, match=r"argument 0.* belongs to another context"):
            target.kernel(SOURCE, "saxpy")(foreign, X.copy(), 1.0, global_size=1)
    x.dtype = np.dtype("i4")
    with pytest.raises(TypeError, match="not int32"):
        saxpy(x, x, 1.0, global_size=1)


def test_level_zero_refuses_pyopencl(target):
    if target.device.api != "ze" or not (devices := compute.devices("cl")):
        pytest.skip("it needs both APIs")
    array = devices[0].zeros(4, "f4").to_pyopencl()
    with pytest.raises(ValueError, match="belongs to another context"):
        target.device.wrap(array)
    with pytest.raises(NotAvailableError, match="Level Zero"):
        target.device.zeros(4, "f4").to_pyopencl()


def test_wrap_and_to_pyopencl_share_the_memory(joined):
    x = joined.array(X.reshape(32, 64))
    wrapped = joined.device.wrap(x[1:])
    assert (wrapped.shape, wrapped.dtype) == ((31, 64), np.float32)
    wrapped[0, 1:3].fill(-1)
    assert x.get()[1, :4].tolist() == [64, -1, -1, 67]
    back = wrapped[0, 2:5].to_pyopencl()
    assert (back.base_data.int_ptr, back.queue) == (x.data.int_ptr, joined.queue)
    assert back.get().tolist() == [-1, 67, 68]
    ours = joined.device.empty((32, 64), "f4").copy_from(x)
    theirs = ours.to_pyopencl()
    ours.close()
    assert (theirs.get() == x.get()).all()


@pytest.mark.parametrize("form", ["call", "dispatch", "set", "wrapped", "copy"])
def test_pending_events_of_another_queue_come_first(joined, form):
    device, saxpy = joined.device, joined.saxpy.copy()
    x, y = joined.array(X * 0), joined.array(X * 0)
    wrapped = device.wrap(x)
    saxpy.set_args(x, y, 1.0).global_size(2048).dispatch().finish()
    other = pyopencl.CommandQueue(joined.context)
    with closed_gate(device) as gate:
        waits = [pyopencl.Event.from_int_ptr(int(gate.event))]
        x.add_event(pyopencl.enqueue_copy(other, x.data, X, is_blocking=False, wait_for=waits))
        if form == "call":
            gate.open()
            saxpy(x, y, 1.0)
        elif form == "copy":
            device.wrap(y).copy_from(wrapped)
        else:
            saxpy.dispatch(
                *{"set": (), "dispatch": (x, y, 1.0), "wrapped": (wrapped, y, 1.0)}[form]
            )
        device.queue.flush()
        time.sleep(0.01)
    assert (y.get() == X).all()


def test_an_array_waits_for_our_commands_on_another_queue(joined):
    x, y, side = joined.array(X), joined.array(X * 0), joined.device.stream()
    with closed_gate(joined.device) as gate:
        held_up = pyopencl.Event.from_int_ptr(int(gate.event))
        for _ in range(20):
            done = joined.saxpy.launch(x, y, 1.0, global_size=2048, stream=side, wait_for=[held_up])
        assert len(y.events) <= 2
        found, read = y.get_async()
        joined.queue.flush()
        time.sleep(0.01)
    pyopencl.wait_for_events([read, done.to_pyopencl()])
    assert (found == 20 * X).all()


def test_a_pool_does_not_reuse_a_block_that_a_stream_still_needs(joined):
    pool, side = tools.MemoryPool(tools.ImmediateAllocator(joined.queue)), joined.device.stream()
    x, y = joined.array(X, allocator=pool), joined.array(X * 0)
    with closed_gate(joined.device) as gate:
        joined.saxpy.dispatch(x, y, 1.0, global_size=2048, stream=side, wait_for=[gate.event])
        del x
        gc.collect()
        assert pool.active_blocks == 1
    joined.device.finish()
    assert pool.active_blocks == 0 and (y.get() == X).all()


def test_a_launch_does_not_keep_its_array(joined):
    x = joined.array(X)
    alive, memory = weakref.ref(x), cl.Mem.from_address(x.data.int_ptr)
    joined.saxpy(x, x, 1.0, global_size=1)
    resource = weakref.ref(memory._resource)
    del x, memory
    assert alive() is None and resource() is None


def test_an_array_on_svm(joined):
    try:
        joined.device.context.svm_alloc(cl.SVMMemFlags.READ_WRITE, 8)
    except NotAvailableError:
        pytest.skip("the device has no SVM")
    allocator = tools.SVMAllocator(joined.context, alignment=128, queue=joined.queue)
    x, y = joined.array(X, allocator=allocator), joined.array(X * 0, allocator=allocator)
    joined.saxpy.dispatch(x[1024:], y, 2.0, global_size=1024)
    joined.device.wrap(y)[1024:].fill(5)
    assert (y.get() == np.append(2 * X[1024:], np.full(1024, 5))).all()
