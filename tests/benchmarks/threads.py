"""Small calls each second from one thread and from two, each with a queue of its own.

Each binding has its own process, since importing PyOpenCL turns on a free-threaded Python's GIL.
"""

import functools
import multiprocessing
import statistics
import sys
import threading
import time
import warnings
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import numpy as np

from benchmarks.timing import emit, race

SOURCE = "kernel void add(global float *x, float a) { x[0] += a; }"
# A loop of launches waits after each batch, so that its queue stays short.
BATCH, ROUNDS, TURN_SECONDS = 100, 9, 0.05
WORKS = "launches", "launches, each with a read"


def ours(index):
    from kernelbind import compute

    device, found = compute.open_device("cl", index=index), np.zeros(1, np.float32)
    kernel, x = device.program(SOURCE).kernel("add").global_size(1), device.buffer(found)

    def launches():
        for number in range(BATCH):
            kernel.set_args(x, float(number)).dispatch()
        device.finish()

    def with_reads():
        for number in range(BATCH):
            kernel.set_args(x, float(number)).dispatch()
            x.read()

    return launches, with_reads


def theirs(platform):
    import pyopencl

    (chosen,) = [each for each in pyopencl.get_platforms() if each.name == platform]
    context, found = pyopencl.Context(chosen.get_devices()[:1]), np.zeros(1, np.float32)
    queue, kernel = pyopencl.CommandQueue(context), pyopencl.Program(context, SOURCE).build().add
    x = pyopencl.Buffer(context, pyopencl.mem_flags.COPY_HOST_PTR, hostbuf=found)
    kernel.set_scalar_arg_dtypes([None, np.float32])

    def launches():
        for number in range(BATCH):
            kernel(queue, (1,), None, x, float(number))
        queue.finish()

    def with_reads():
        for number in range(BATCH):
            kernel(queue, (1,), None, x, float(number))
            pyopencl.enqueue_copy(queue, found, x)

    return launches, with_reads


@functools.cache
def loops(binding, device, thread):
    warnings.simplefilter("ignore")
    return binding(device)


def seconds_per_call(binding, device, work, threads):
    batches = [loops(binding, device, thread)[work] for thread in range(threads)]
    start = threading.Barrier(threads)

    def rate(batch):
        start.wait()
        began, calls = time.perf_counter(), 0
        while (seconds := time.perf_counter() - began) < TURN_SECONDS:
            batch()
            calls += BATCH
        return calls / seconds

    with ThreadPoolExecutor(threads) as pool:
        return 1 / sum(pool.map(rate, batches))


def has_gil():
    return getattr(sys, "_is_gil_enabled", lambda: True)()


def main():
    from kernelbind import compute

    spawn = multiprocessing.get_context("spawn")
    first_devices = {}
    for index, device in enumerate(compute.devices("cl")):
        first_devices.setdefault(device.handle.platform.name, index)
    with ProcessPoolExecutor(1, spawn) as we, ProcessPoolExecutor(1, spawn) as they:

        def turn(process, *what):
            return lambda: process.submit(seconds_per_call, *what).result()

        for platform, index in first_devices.items():
            for work, title in enumerate(WORKS):
                for threads in 1, 2:
                    times = race(
                        ROUNDS,
                        ours=turn(we, ours, index, work, threads),
                        theirs=turn(they, theirs, platform, work, threads),
                    )
                    ratios = [b / a for a, b in zip(*times.values(), strict=True)]
                    low, median, high = statistics.quantiles(ratios, n=4, method="inclusive")
                    rates = " / ".join(f"{1 / statistics.median(t):,.0f}" for t in times.values())
                    row = f"{platform}: {title}, from {threads} thread{'s' * (threads > 1)}"
                    emit(row, median, "speed", None, low, high, f"{rates} a second")
        on = [each.submit(has_gil).result() for each in (we, they)]
        print(f"\nPython {sys.version.split()[0]}. GIL on: ours {on[0]}, PyOpenCL's {on[1]}.")


if __name__ == "__main__":
    main()
