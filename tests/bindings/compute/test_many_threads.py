"""Threads that share a device's objects. Without the GIL they really run at once."""

import contextlib
import random
import signal
import sys
import weakref
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from kernelbind import cl
from kernelbind import runtime as rt
from kernelbind.errors import ClosedError
from support import features

pytestmark = pytest.mark.executes
SOURCE = "kernel void add(global int *x) { x[get_global_id(0)] += 1; }"


def in_threads(count, work):
    with ThreadPoolExecutor(count) as pool:
        return list(pool.map(work, range(count)))


def test_four_threads_call_one_kernel(target):
    kernel = target.kernel(SOURCE, "add")

    def work(_):
        x = np.zeros(8, "i4")[::2]
        for _ in range(200):
            kernel(x, global_size=4)
        return x.tolist()

    assert in_threads(4, work) == [[200] * 4] * 4


def test_threads_close_the_buffers_that_others_use(target):
    device, kernel = target.device, target.kernel(SOURCE, "add")
    shared = [device.zeros(4, "i4") for _ in range(3)]

    def work(seed):
        dice, own, sums = random.Random(seed), kernel.copy().global_size(4), 0
        for _ in range(200):
            index = dice.randrange(len(shared))
            buffer = shared[index]
            with contextlib.suppress(ClosedError):
                if dice.random() < 0.3:
                    shared[index] = device.zeros(4, "i4")
                    buffer.close()
                else:
                    own.set_args(buffer).launch()
                    found = buffer.numpy()
                    assert found.min() == found.max() > 0
                    sums += 1
        return sums

    assert all(in_threads(4, work))


def test_a_close_in_another_thread_ends_the_object_while_its_maker_waits(target):
    if target.device.api != "cl":
        pytest.skip("it uses OpenCL's buffers")
    whole = target.device.context.create_buffer(cl.MemFlags.READ_WRITE, 4096)
    part = whole.create_sub_buffer(cl.BufferRegion(origin=0, size=1024))
    watched = [weakref.ref(rt.resource(each)) for each in (whole, part)]

    def close(_):
        whole.close()
        part.close()
        return [each() for each in watched]

    assert in_threads(1, close) == [[None, None]]


def test_another_thread_frees_what_a_waiting_threads_command_has_used(target):
    if target.device.api != "cl":
        pytest.skip("it uses OpenCL's allocations")
    features.require(target.device.handle, "OpenCL 2.0")
    if not target.device.handle.svm_capabilities:
        pytest.skip("the device lacks shared virtual memory")
    context, queue = target.device.context, target.device.queue
    memory = context.svm_alloc(0, 64)
    queue.enqueue_svm_mem_fill(memory, b"\1")

    def free(_):
        queue.finish()
        context.svm_free(memory)
        return memory.closed

    assert in_threads(1, free) == [True]


@pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="it needs a timer that sends signals")
@pytest.mark.timeout(120, method="thread")
def test_after_many_ctrl_cs_any_thread_can_use_the_device(target, monkeypatch):
    device, x, dice = target.device, np.zeros(4, "i4"), random.Random(0)
    kernel, presses = target.kernel(SOURCE, "add"), 0
    kernel(x, global_size=4)
    monkeypatch.setattr(sys, "unraisablehook", lambda unraisable: None)
    before = signal.signal(signal.SIGALRM, signal.default_int_handler)
    try:
        for _ in range(100):
            try:
                signal.setitimer(signal.ITIMER_REAL, dice.uniform(1e-5, 3e-4))
                for _ in range(100):
                    kernel.global_size(4).set_arg(0, device.buffer(x))
                signal.setitimer(signal.ITIMER_REAL, 0)
            except KeyboardInterrupt:
                presses += 1
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, before)

    def work(_):
        buffer = device.zeros(4, "i4")
        kernel.global_size(4).set_args(buffer).dispatch()
        return buffer.numpy().tolist()

    assert presses and in_threads(1, work) == [[1] * 4]
