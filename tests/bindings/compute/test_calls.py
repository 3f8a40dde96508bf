"""``kernel(...)`` again and again, as the later calls take another route than the first."""

import contextlib
import gc
import itertools
import random
import threading
import time
import weakref
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from kernelbind import cl, compute
from kernelbind.compute.devices.pool import Pool
from kernelbind.errors import ClosedError
from support import features
from support.long_work import LONG, SLOW, ended_by_ctrl_c
from support.memory import eventually, placed

pytestmark = pytest.mark.executes
SOURCE = """
kernel void blend(global const float *x, global float *y, float a, int n, local float *spare) {
    int i = get_global_id(0);
    spare[0] = 0;
    if (i < n) y[i] += a * x[n - 1 - i];
}"""
ROTATE = """
#define BYTES global uchar *
kernel void rotate_arrays(BYTES a, BYTES b, BYTES c, BYTES d, BYTES e, BYTES f) {
    size_t i = get_global_id(0);
    uchar first = a[i];
    a[i] = b[i], b[i] = c[i], c[i] = d[i], d[i] = e[i], e[i] = f[i], f[i] = first;
}"""
TALLY = """
kernel void tally(global const uint *turns, volatile global uint *total) {
    uint before = *total, state = before + 1;
    for (uint i = 0; i < *turns; i++) state = (state ^ state >> 3) * 5;
    *total = state ? before + 1 : 0;
}"""


@contextlib.contextmanager
def without_its_stage(device):
    """As while another thread's call has it."""
    stages = getattr(device._backend, "_stages", None)
    stage = stages and stages.take()
    try:
        yield
    finally:
        if stage:
            stage.end()


@pytest.mark.parametrize("seed", range(2))
def test_random_calls_match_numpy_or_are_refused_like_a_first_call(target, seed):
    program, dice = target.program(SOURCE), random.Random(seed)
    kernel, pick = program.kernel("blend"), dice.choice
    for _ in range(min(300, target.most_items // 64)):
        n = pick([8, 8, 16, 64, 1032, min(20000, target.most_items // 2)])
        x, y = (placed(np.arange(n, dtype="f4") + k, pick([0, 64, 16, 4])) for k in (1, 5))
        frozen = x.copy()
        frozen.flags.writeable = False
        first = pick(
            [x] * 8 + [frozen, x[::-1], x.astype(">f4"), target.device.buffer(x), x.astype("f8")]
        )
        # A pointer in SPIR-V takes any array.
        first = first if target.takes_source or first.dtype != "f8" else x
        second = pick(
            [y] * 8
            + [
                y[::-1],
                target.device.buffer(y),
                frozen,
                y.view("i4" if target.takes_source else "f4"),
                None,
            ]
        )
        if second is None:
            both = placed(np.arange(n + 4, dtype="f4"), 0)
            first, second = both[4:], both[:-4]
        a, count = (
            pick([2.0, 2.0, 3, np.float64(0.5), np.float32(2), "2"]),
            pick([n, n, np.int64(n), 2**32]),
        )
        sizes = pick([{}, {}, {"local_size": 8}, {"local_size": (4,)}, {"local_size": 2**20}])
        local = compute.LocalMemory(pick([4, 4, 4, 64, 2**30]))
        given, before = (first, second, a, count, local), np.array(second)
        expected = before + np.float32(0 if a == "2" else a) * np.array(first, "f4")[::-1]
        try:
            kernel(*given, global_size=n, **sizes)
        except (TypeError, ValueError, OverflowError) as refusal:
            with pytest.raises(type(refusal)) as again:
                program.kernel("blend")(*given, global_size=n, **sizes)
            assert str(again.value) == str(refusal)
            expected = before
        assert np.array_equal(second, expected)


def test_calls_that_alternate_are_right_and_a_closed_kernel_is_refused(target):
    kernel, local = target.program(SOURCE).kernel("blend"), compute.LocalMemory(4)
    x, y = placed(np.ones(64, "f4"), 4), placed(np.zeros(64, "f4"), 0)
    on_device = target.device.buffer(x)
    for _ in range(4):
        kernel(x, y, 1.0, np.prod(x.shape), local, global_size=64, local_size=8)
        kernel(on_device, y, 1.0, np.prod(x.shape), local, global_size=(64,))
        kernel(on_device, y, 1.0, np.prod(x.shape), local, global_size=64, local_size=8)
    assert (y == 12).all()
    kernel.close()
    with pytest.raises(ClosedError):
        kernel(x, y, 1.0, 64, local, global_size=64)


def test_after_the_pools_memory_other_memory_is_still_checked(target):
    source = "kernel void scale(global float *x, float a) { x[get_global_id(0)] *= a; }"
    kernel, x = target.kernel(source, "scale"), np.ones(128, "f4")[::2]
    kernel(x, 2.0, global_size=64)
    kernel(x, 3.0, global_size=64)
    assert (x == 6).all()
    (closed := target.device.empty(64, "f4").handle).close()
    with pytest.raises(ClosedError):
        kernel(closed, 3.0, global_size=64)
    with pytest.raises(TypeError, match="needs an array of float32"):
        kernel(target.device.empty(64, "i4"), 3.0, global_size=64)


def test_a_call_keeps_nothing_of_its_arguments(target):
    kernel = target.program(SOURCE).kernel("blend")
    for _ in range(3):
        x, y = target.device.buffer(np.ones(8, "f4")), np.zeros(8, "f4")
        seen = weakref.ref(x._use()), weakref.ref(y)
        kernel(x, y, 1.0, 8, compute.LocalMemory(4), global_size=8)
        del x, y
        gc.collect()
        assert [each() for each in seen] == [None, None]


@pytest.mark.parametrize("misalignment", [0, 4])
def test_a_second_ctrl_c_ends_a_call_and_its_arrays_stay_held(target, misalignment):
    device = target.device
    if device.api != "cl":
        pytest.skip("it takes a user event")
    kernel, rest = target.program(SOURCE).kernel("blend"), (1.0, 8, compute.LocalMemory(4))
    x, y = (placed(np.ones(8, "f4"), misalignment) for _ in range(2))
    for _ in range(2):
        kernel(x, y, *rest, global_size=8)
    gate, seen = device.context.create_user_event(), weakref.ref(y.base)
    device.queue.enqueue_barrier_with_wait_list(event_wait_list=[gate])
    try:
        with ended_by_ctrl_c(0.1, times=2):
            kernel(x, y, *rest, global_size=8)
        with ended_by_ctrl_c(0.05):
            device.finish()
    finally:
        del y
        gc.collect()
        was_held = seen() is not None
        gate.set_user_event_status()
    # Unless the kernel works on the array itself, the call first waits for a shared queue.
    assert was_held or target.is_like_a_gpu or not features.has(device.handle, "system SVM")
    assert eventually(lambda: [device.finish(), seen()][1] is None)


def test_ctrl_c_ends_a_finish_and_the_next_call_comes_after_the_work(target):
    device = target.device
    if device.api != "cl":
        pytest.skip("it takes a user event")
    kernel, local = target.program(SOURCE).kernel("blend"), compute.LocalMemory(4)
    x, y = device.zeros(8, "f4"), placed(np.zeros(8, "f4"), 4)
    for _ in range(2):
        kernel(x, y, 1.0, 8, local, global_size=8)
    gate = device.context.create_user_event()
    device.queue.enqueue_barrier_with_wait_list(event_wait_list=[gate])
    x.fill(3)
    try:
        with ended_by_ctrl_c(0.05):
            device.finish()
    finally:
        threading.Timer(0.05, gate.set_user_event_status).start()
    kernel(x, y, 1.0, 8, local, global_size=8)
    assert (y == 3).all()


def test_threads_share_a_kernel_and_a_large_array(target):
    kernel, local = target.program(SOURCE).kernel("blend"), compute.LocalMemory(4)
    x = np.ones(9 << 20 if target.device.kind == "gpu" else 1 << 18, "f4")

    def work(n):
        y = np.zeros(n, "f4")
        for _ in range(5):
            kernel(x[:n], y, 1.0, n, local, global_size=n)
        return (y == 5).all() and (target.device.buffer(y).numpy() == 5).all()

    with ThreadPoolExecutor(3) as pool:
        others = pool.map(work, [x.size, 64, x.size - 64, 64])
        assert all([work(64), work(100_000), work(x.size), *others])


def test_arrays_of_any_size_and_number_come_back_whole(target):
    """The sizes lie around those at which a GPU's transfers change their way."""
    kernel, dice = target.program(ROTATE).kernel("rotate_arrays"), np.random.default_rng(0)
    edges = [1, 32 << 10, 512 << 10, 2 << 20, 8 << 20]
    edges += [16 << 20, 64 << 20] * (target.device.kind == "gpu")
    edges = [edge for edge in edges if edge <= target.most_items]
    for edge, more in itertools.product(edges, [0, 1, 4093]):
        before = [np.frombuffer(dice.bytes(edge + more), "u1") for _ in range(6)]
        arrays = [placed(each, 1) for each in before]
        for turn in range(1, 4):
            kernel(*arrays, global_size=edge + more)
            assert all(np.array_equal(arrays[i], before[(i + turn) % 6]) for i in range(6))


@pytest.mark.parametrize(
    "n, earlier_calls, skew", [(8, 0, 4), (8, 3, 4), (1 << 18, 3, 4), (16, 0, 64), (16, 3, 64)]
)
@pytest.mark.parametrize("reader", ["ours", "another library"])
def test_a_call_sees_what_an_earlier_command_reads_into_its_array(
    target, reader, n, earlier_calls, skew
):
    if reader != "ours" and target.device.api != "cl":
        pytest.skip("it takes OpenCL's raw calls")
    n = min(n, target.most_items)
    fresh, local = type(target)(target.name), compute.LocalMemory(4)
    device, slow = fresh.device, fresh.kernel(SLOW, "slow").global_size(1)
    kernel, x, y = (
        fresh.kernel(SOURCE, "blend"),
        *(placed(np.zeros(n, "f4"), skew) for _ in range(2)),
    )
    source, turns = device.buffer(x).fill(3), np.array([LONG[device.kind] // 20], "u4")
    slow.set_args(device.buffer(turns), device.zeros(1, "u4"))
    for _ in range(earlier_calls):
        kernel(x, y, 1.0, n, local, global_size=n)
    if reader == "ours":
        slow.dispatch()
        source.read(blocking=False)
    else:
        lib, ffi, given = cl.raw.lib, cl.raw.ffi, (device.queue, slow.handle, source.handle)
        queue, long, memory = (ffi.cast("void *", int(each)) for each in given)
        no_events = 0, ffi.NULL, ffi.NULL
        assert not lib.clEnqueueNDRangeKernel(queue, long, 1, ffi.NULL, [1], ffi.NULL, *no_events)
        assert not lib.clEnqueueReadBuffer(
            queue, memory, 0, 0, 4 * n, ffi.from_buffer(x), *no_events
        )
    kernel(x, y, 1.0, n, local, global_size=n)
    assert (y == 3).all()


@pytest.mark.parametrize("n", [8, 1 << 18])
@pytest.mark.parametrize("takes_the_buffer", [False, True])
def test_a_call_comes_after_a_launch_that_still_runs(target, takes_the_buffer, n):
    n = min(n, target.most_items)
    fresh, local = type(target)(target.name), compute.LocalMemory(4)
    device, slow = fresh.device, fresh.kernel(SLOW, "slow").global_size(1)
    kernel, y = fresh.kernel(SOURCE, "blend"), placed(np.zeros(n, "f4"), 4)
    x = device.buffer(np.ones(n, "f4")) if takes_the_buffer else placed(np.ones(n, "f4"), 4)
    turns = np.array([LONG[device.kind] // 20], "u4")
    slow.set_args(device.buffer(turns), device.zeros(1, "u4"))
    for turn in range(1, 5):
        running = slow.launch()
        x.fill(turn)
        kernel(x, y, 1.0, n, local, global_size=n)
        assert running.done and (y == sum(range(turn + 1))).all()


def test_a_call_is_submitted_without_a_wait_for_earlier_launches(target):
    if target.device.api == "cl":
        features.skip_for(target.device.handle, features.STATUS_WAITS)
    if target.device.api != "cl":
        pytest.skip("our stand-in driver runs a kernel as it is appended")
    fresh = type(target)(target.name)
    device, slow, total = fresh.device, fresh.kernel(SLOW, "slow"), fresh.device.zeros(1, "u4")
    tally, turns = fresh.kernel(TALLY, "tally"), placed(np.ones(1, "u4"), 4)
    short, long = (device.buffer(np.array([n], "u4")) for n in (1, LONG[device.kind]))
    slow.global_size(1).set_args(short, spare := device.zeros(1, "u4"))
    for _ in range(3):
        slow.launch().wait()
        tally(turns, total, global_size=1)
    running = slow.set_args(long, spare).launch()
    with ended_by_ctrl_c(0.02):
        tally(turns, total, global_size=1)
        time.sleep(10)
    assert not running.done and total.numpy()[0] == 4


def test_a_call_is_submitted_without_a_wait_for_a_transfer_of_another_array(target):
    if target.device.api == "cl":
        features.skip_for(target.device.handle, features.STATUS_WAITS)
    if target.device.api != "cl":
        pytest.skip("our stand-in driver runs a kernel as it is appended")
    fresh, turns = type(target)(target.name), placed(np.ones(16, "u4"), 0)
    device, slow, tally = fresh.device, fresh.kernel(SLOW, "slow"), fresh.kernel(TALLY, "tally")
    short, long = (device.buffer(np.array([n], "u4")) for n in (1, LONG[device.kind]))
    total, other = device.zeros(1, "u4"), device.buffer(np.ones(8, "u4"))
    slow.global_size(1).set_args(short, spare := device.zeros(1, "u4"))
    for _ in range(3):
        slow.launch().wait()
        other.write()
        tally(turns, total, global_size=1)
    running = slow.set_args(long, spare).launch()
    other.write(blocking=False)
    with ended_by_ctrl_c(0.02):
        tally(turns, total, global_size=1)
        time.sleep(10)
    assert not running.done and total.numpy()[0] == 4


def test_a_call_sees_an_earlier_read_while_another_thread_has_the_stage(target):
    fresh, local = type(target)(target.name), compute.LocalMemory(4)
    device, slow = fresh.device, fresh.kernel(SLOW, "slow").global_size(1)
    kernel, x, y = fresh.kernel(SOURCE, "blend"), *(placed(np.zeros(8, "f4"), 4) for _ in "xy")
    source, turns = device.buffer(x).fill(3), np.array([LONG[device.kind] // 20], "u4")
    slow.set_args(device.buffer(turns), device.zeros(1, "u4"))
    for _ in range(3):
        kernel(x, y, 1.0, 8, local, global_size=8)
    slow.dispatch()
    source.read(blocking=False)
    with without_its_stage(device):
        kernel(x, y, 1.0, 8, local, global_size=8)
    assert (y == 3).all()


def test_a_device_still_shows_its_queue_once_that_is_closed():
    device = compute.open_device("cl")
    device.queue.close()
    assert device.queue.closed


def test_ctrl_c_ends_a_long_call_on_buffers(target):
    if target.device.api != "cl":
        pytest.skip("our stand-in driver runs a kernel as it is appended")
    features.skip_for(target.device.handle, features.STATUS_WAITS)
    kernel, device = target.program(SLOW).kernel("slow"), target.device
    short, long = (device.buffer(np.array([n], "u4")) for n in (1, LONG[device.kind]))
    result = device.zeros(1, "u4")
    kernel(short, result, global_size=1)
    kernel.set_args(short, device.zeros(1, "u4")).global_size(1)
    with ended_by_ctrl_c(0.1):
        for turns in [short] * 5 + [long]:
            kernel(turns, result, global_size=1)
        time.sleep(10)
    assert not (marker := kernel.launch()).done
    assert result.numpy()[0] == LONG[device.kind] and marker.wait().done


def test_calls_of_several_threads_on_one_buffer_run_one_after_another(target):
    kernel, total = target.program(TALLY).kernel("tally"), target.device.zeros(1, "u4")

    def work(_):
        for _ in range(30):
            kernel(
                placed(np.array([LONG[target.device.kind] // 200], "u4"), 4), total, global_size=1
            )

    with ThreadPoolExecutor(2) as pool:
        others = pool.map(work, range(2))
        work(None)
        list(others)
    assert total.numpy()[0] == 3 * 30


def test_ctrl_c_ends_a_call_on_arrays_alone_and_the_next_one_is_right(target):
    if target.device.api != "cl":
        pytest.skip("our stand-in driver runs a kernel as it is appended")
    kernel = target.program(SLOW).kernel("slow")
    turns, result = (placed(np.ones(1 << 16, "u4"), 4) for _ in range(2))
    for _ in range(3):
        kernel(turns, result, global_size=1)
    long = placed(np.full(1 << 16, LONG[target.device.kind], "u4"), 4)
    with ended_by_ctrl_c(0.02):
        kernel(long, spoilt := placed(result, 4), global_size=1)
        time.sleep(10)
    left = spoilt[0]
    target.device.finish()
    assert spoilt[0] == left
    turns[0], result[1:] = 7, 9
    kernel(turns, result, global_size=1)
    assert result[0] == 7 and (result[1:] == 9).all()


def test_ctrl_c_ends_a_long_kernel_and_later_commands_come_after_it(target):
    if target.device.api != "cl":
        pytest.skip("our stand-in driver runs a kernel as it is appended")
    kernel, device = target.program(SLOW).kernel("slow"), target.device
    turns, result = placed(np.ones(1, "u4"), 4), device.zeros(1, "u4")
    for _ in range(2):
        kernel(turns, result, global_size=1)
    turns[0] = LONG[device.kind]
    with ended_by_ctrl_c(0.1):
        kernel(turns, result, global_size=1)
        time.sleep(10)
    assert result.numpy()[0] == turns[0]


@pytest.mark.parametrize("then", ["finish", "fill", "launches", "call", "map"])
def test_ctrl_c_ends_a_wait_behind_one_long_launch(target, then):
    """Its result is still missing afterwards, so the wait was not deaf."""
    if target.device.api == "cl":
        features.skip_for(target.device.handle, features.STATUS_WAITS)
    device = target.device
    if device.api != "cl":
        pytest.skip("our stand-in driver runs a kernel as it is appended")
    kernel, queue = target.program(SLOW).kernel("slow").global_size(1), device.queue
    short, long = (device.buffer(np.array([n], "u4")) for n in (1, LONG[device.kind]))
    result = device.zeros(1, "u4")
    wait = {
        "map": lambda: queue.enqueue_map_buffer(result.handle, cl.MapFlags.READ)[0].close(),
        "call": lambda: kernel(short, result, global_size=1),
    }.get(then, device.finish)
    for _ in range(3):
        kernel.set_args(short, result).dispatch()
        wait()
    device.finish()
    kernel.dispatch()
    running = kernel.set_args(long, result).launch()
    if then == "fill":
        result.fill(0)
    for _ in range(20 if then == "launches" else 0):
        kernel.set_args(short, result).dispatch()
    with ended_by_ctrl_c(0.02):
        wait()
        time.sleep(10)
    assert not running.done
    device.finish()
    assert running.done


def test_finish_waits_for_what_another_library_has_added_after_a_launch(target):
    device, lib, ffi = target.device, cl.raw.lib, cl.raw.ffi
    if device.api != "cl":
        pytest.skip("it takes a user event")
    kernel = target.program(SLOW).kernel("slow").global_size(1)
    kernel.set_args(device.zeros(1, "u4"), device.zeros(1, "u4"))
    for _ in range(3):
        kernel.dispatch().finish()
    kernel.dispatch()
    gate = device.context.create_user_event()
    queue, gates = ffi.cast("void *", int(device.queue)), [ffi.cast("cl_event", int(gate))]
    assert lib.clEnqueueBarrierWithWaitList(queue, 1, gates, ffi.NULL) == 0
    threading.Timer(0.05, gate.set_user_event_status).start()
    device.finish()
    assert gate.command_execution_status == cl.ExecutionStatus.COMPLETE


def test_the_pool_reuses_blocks_and_keeps_no_more_than_its_limit():
    pool, dice = Pool(bytearray, 1 << 22), random.Random(0)
    for _ in range(500):
        nbytes = dice.randrange(1 << dice.randrange(1, 23))
        size = pool.size_for(nbytes)
        assert nbytes <= size <= nbytes * 1.25 + 4096
        blocks = [pool.take(size) for _ in range(dice.randrange(1, 4))]
        assert len({id(block) for block in blocks}) == len(blocks)
        for block in blocks:
            pool.give(size, block)
        assert sum(len(block) for each in pool.idle.values() for block in each) <= 1 << 20
        assert size > 1 << 20 or any(pool.idle[size][-1] is block for block in blocks)
