"""Transfers between arrays and buffers, whose way depends on their size and on the driver."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from kernelbind import cl, native
from kernelbind import runtime as rt
from kernelbind.compute.devices.opencl import stages
from support import features
from support.long_work import LONG, SLOW, ended_by_ctrl_c

pytestmark = pytest.mark.executes
LARGE = stages.LEAST_MOVED_BYTES
COUNT = "kernel void count(global uint *x) { x[get_global_id(0)]++; }"


@pytest.fixture
def staging(target):
    """A backend that moves large arrays through its stage."""
    if not (native.is_in_use and getattr(target.device._backend, "_has_copiers", False)):
        pytest.skip("it has no stage")
    return target.device._backend


@pytest.mark.parametrize("nbytes", [1, LARGE - 1, LARGE, (4 << 20) + 1, (17 << 20) + 4093])
def test_a_range_of_any_size_goes_there_and_back_and_spares_its_neighbours(target, nbytes):
    data = np.frombuffer(np.random.default_rng(0).bytes(nbytes + 1), "u1")[1:]
    whole = target.device.empty(nbytes + 8, "u1").fill(7)
    whole[3:-5].copy_from(data)
    assert np.array_equal(whole[3:-5].numpy(), data)
    assert whole.numpy().tobytes() == b"\7" * 3 + data.tobytes() + b"\7" * 5


def test_large_arrays_go_through_the_stage_and_leave_no_large_block(target, staging, monkeypatch):
    for name in "read", "write":
        monkeypatch.setattr(staging, name, None)
    staging.pool.idle.clear()
    for nbytes in LARGE, stages.STAGE_BYTES + 4:
        data = np.arange(nbytes // 4, dtype="u4")
        assert np.array_equal(target.device.empty(data.shape, "u4").copy_from(data).numpy(), data)
    assert list(staging.pool.idle) == [LARGE]


def test_a_full_device_still_takes_a_large_transfer(target, staging, monkeypatch):
    """A stand-in refuses the memory in which the parts would meet."""

    def refuse(nbytes):
        raise rt.failure(cl.Error, cl.Status.MEM_OBJECT_ALLOCATION_FAILURE, "clCreateBuffer")

    data = np.arange(LARGE, dtype="u4")
    buffer = target.device.zeros(data.shape, "u4")
    staging.pool.idle.clear()
    monkeypatch.setattr(staging.pool, "allocate", refuse)
    assert np.array_equal(buffer.copy_from(data).numpy(), data)


def test_another_threads_kernel_comes_before_or_after_a_whole_transfer(target):
    zeros, stop = np.zeros(LARGE, "u4"), threading.Event()
    counts = target.device.zeros(zeros.shape, "u4")
    count = target.kernel(COUNT, "count").global_size(zeros.size).set_args(counts)

    def keep_counting():
        while not stop.is_set():
            count.dispatch().finish()

    with ThreadPoolExecutor(1) as pool:
        counting = pool.submit(keep_counting)
        try:
            spreads = [np.ptp(counts.copy_from(zeros).numpy()) for _ in range(12)]
        finally:
            stop.set()
        counting.result()
    assert not any(spreads)


@pytest.mark.parametrize("nbytes", [8, LARGE])
@pytest.mark.parametrize("is_read", [False, True])
def test_ctrl_c_ends_a_transfer_behind_a_long_kernel(target, is_read, nbytes):
    if target.device.api == "cl":
        features.skip_for(target.device.handle, features.STATUS_WAITS)
    if target.device.api != "cl":
        pytest.skip("our stand-in driver runs a kernel as it is appended")
    fresh, ones = type(target)(target.name), np.ones(nbytes, "u1")
    device, slow = fresh.device, fresh.kernel(SLOW, "slow").global_size(1)
    slow.set_args(device.buffer(np.array([LONG[device.kind]], "u4")), device.zeros(1, "u4"))
    buffer = device.empty(nbytes, "u1").copy_from(ones)
    running = slow.launch()
    with ended_by_ctrl_c(0.04, times=1 if is_read else 2):
        buffer.numpy() if is_read else buffer.copy_from(ones)
        time.sleep(10)
    assert not running.done
    assert (buffer.copy_from(2 * ones).numpy() == 2).all()


def test_ctrl_c_ends_a_small_transfer_behind_another_librarys_command(target):
    if target.device.api != "cl":
        pytest.skip("it takes a user event")
    device, lib, ffi = type(target)(target.name).device, cl.raw.lib, cl.raw.ffi
    buffer, gate = device.buffer(np.ones(8, "u1")), device.context.create_user_event()
    device.finish()
    queue, gates = ffi.cast("void *", int(device.queue)), [ffi.cast("cl_event", int(gate))]
    assert lib.clEnqueueBarrierWithWaitList(queue, 1, gates, ffi.NULL) == 0
    (rescue := threading.Timer(5, gate.set_user_event_status)).start()
    with ended_by_ctrl_c(0.05):
        buffer.numpy()
    rescue.cancel()
    assert gate.command_execution_status != cl.ExecutionStatus.COMPLETE
    gate.set_user_event_status()
    device.finish()


def test_a_new_buffer_has_what_an_earlier_command_reads_into_its_array(target):
    fresh, x = type(target)(target.name), np.zeros(8, "f4")
    device, slow = fresh.device, fresh.kernel(SLOW, "slow").global_size(1)
    turns = np.array([LONG[device.kind] // 20], "u4")
    source = device.buffer(x)
    slow.set_args(device.buffer(turns), device.zeros(1, "u4"))
    for turn in range(1, 4):
        slow.dispatch()
        source.fill(turn).read(blocking=False)
        assert (device.buffer(x).numpy() == turn).all()


def test_an_array_that_is_transferred_again_and_again_is_pinned(target, staging):
    x = np.zeros(int(staging.least_pinned) // 8, "u4")
    buffer, pinned = target.device.buffer(x), []
    for turn in range(3):
        x[:] = turn
        buffer.write()
        assert (buffer.numpy() == turn).all()
        buffer.fill(9).read()
        assert (x == 9).all()
        pinned.append(buffer._pin is not None)
    assert pinned == [False, True, True]


def test_large_arrays_that_overlap_are_transferred_right(target):
    device = target.device
    x = np.arange(12 << 20 if device.kind == "gpu" else 1 << 18, dtype="i4")
    half, expected = x.size // 2, x.copy()
    parts = [x[:half], x, x[half // 2 :], x[half - 8 : half + 8]]
    buffers = [device.buffer(part) for part in parts]
    while buffers:
        for buffer in buffers:
            assert np.array_equal(buffer.numpy(), buffer.array)
            buffer.write()
            buffer.array[:] = 0
            buffer.read()
        buffers.pop(0).close()
    assert np.array_equal(x, expected)
