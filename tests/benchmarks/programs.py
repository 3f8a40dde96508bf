"""Whole programs, each beside the same program in PyOpenCL. Their results must agree."""

import os
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

import numpy as np
import pyopencl

from benchmarks.from_c import on_opencl
from benchmarks.peers import FLAGS, SOURCE
from benchmarks.timing import loop, race
from kernelbind import cl

STEPS, CELLS = 1000, 4096
CHUNKS, CHUNK = 64, 16384
OUR_PROCESS = """
import sys, numpy as np
from kernelbind import compute
x, y = np.ones(1024, np.float32), np.ones(1024, np.float32)
device = compute.open_device("cl", name=sys.argv[2])
device.program(sys.argv[1]).kernel("saxpy")(x, y, 2.0, global_size=x.size)
assert (y == 3).all()
"""
THEIR_PROCESS = """
import sys, numpy as np, pyopencl as cl
x, y = np.ones(1024, np.float32), np.ones(1024, np.float32)
found = [d for p in cl.get_platforms() for d in p.get_devices() if sys.argv[2] in d.name]
queue = cl.CommandQueue(context := cl.Context(found[:1]))
how = cl.mem_flags.READ_WRITE | cl.mem_flags.COPY_HOST_PTR
xs, ys = cl.Buffer(context, how, hostbuf=x), cl.Buffer(context, how, hostbuf=y)
cl.Program(context, sys.argv[1]).build().saxpy(queue, x.shape, None, xs, ys, np.float32(2))
cl.enqueue_copy(queue, y, ys)
assert (y == 3).all()
"""


def measure(peers):
    for label, items, number, rounds in (
        ("1e3", 1000, 100, 41),
        ("1e6", 10**6, 20, 41),
        # On a CPU the contenders are within a hundredth, and single rounds a twentieth apart.
        ("6e7", 6 * 10**7, 1, 301 if peers.ours.kind == "cpu" else 41),
    ):
        # All use the same arrays: where one lies in memory can change its speed by a tenth.
        x, y = np.ones(items, np.float32), np.ones(items, np.float32)
        yield (
            f"Program: a kernel on arrays of {label} floats",
            _race(_saxpy(peers, x, y), number, rounds, partial(y.fill, 1)),
        )
    yield "Program: 1,000 steps of a solver", _race(_solver(peers), 1, 101)
    yield "Program: a pipeline of two queues, with events", _race(_pipeline(peers), 1, 301)
    with tempfile.TemporaryDirectory() as cache:
        run = partial(_process, peers.ours.name, cache)
        times = race(
            21,
            ours=loop(partial(run, OUR_PROCESS), 1),
            theirs=loop(partial(run, THEIR_PROCESS), 1),
            c=loop(_c_process(peers, Path(cache)), 1),
        )
    yield "Program: from start to first result, cache warm", times


def _race(programs, number, rounds, reset=lambda: None):
    expected, *found = (reset() or each().copy() for each in programs.values())
    assert expected.any() and all(np.allclose(each, expected) for each in found)

    def repeat(program, count):
        for _ in range(count):
            program()

    def timed(program):
        """An untimed pass comes first, since the caches hold the data of the contender before."""
        measure = loop(partial(repeat, program), number)
        return lambda: measure() and measure()

    entrants = {name: timed(each) for name, each in programs.items()}
    return race(rounds, **{name: entrants[name] for name in _finalists(race(5, **entrants))})


def _finalists(times):
    """Leaves out a way that takes twice as long as the best of the same library."""
    for name, own in times.items():
        rivals = [times[other] for other in times if _library(other) == _library(name)]
        if min(own) < 2 * min(map(min, rivals)):
            yield name


def _library(way):
    return first if (first := way.split(",")[0]) in ("ours", "c") else "theirs"


def _saxpy(peers, x, y):
    """PyOpenCL makes new buffers, or reuses them, or has the device work on the arrays."""
    queue, size, items = peers.queue, x.shape, x.size
    ours, theirs = peers.program.kernel("saxpy"), peers.their_kernel("saxpy")
    kept = peers.their_buffer(x), peers.their_buffer(x)

    def call():
        ours(x, y, 2.0, global_size=items)
        return y

    def new():
        xs, ys = peers.their_buffer(x), peers.their_buffer(y)
        theirs(queue, size, None, xs, ys, 2.0)
        pyopencl.enqueue_copy(queue, y, ys)
        return y

    def reused():
        # An event that is dropped waits for its transfer.
        sent = [
            pyopencl.enqueue_copy(queue, *pair, is_blocking=False)
            for pair in zip(kept, (x, y), strict=True)
        ]
        theirs(queue, size, None, *kept, 2.0)
        pyopencl.enqueue_copy(queue, y, kept[1])
        return sent and y

    def in_place():
        xs, ys = (peers.their_buffer(each, FLAGS.USE_HOST_PTR) for each in (x, y))
        theirs(queue, size, None, xs, ys, 2.0)
        pyopencl.enqueue_map_buffer(queue, ys, pyopencl.map_flags.READ, 0, size, y.dtype)[
            0
        ].base.release()
        return y

    in_c = {name: _once(way, y) for name, way in peers.saxpy_in_c(x, y).items()}
    return {"ours": call, "new": new, "reused": reused, "in place": in_place} | in_c


def _once(in_c, result):
    return lambda: in_c(1) or result


def _solver(peers):
    start = np.zeros(CELLS, np.float32)
    start[0] = 1
    step, their_step = peers.program.kernel("relax").global_size(CELLS), peers.their_kernel("relax")

    def ours():
        a, b = peers.ours.buffer(start), peers.ours.empty(CELLS, np.float32)
        for _ in range(STEPS):
            step.set_args(a, b, CELLS).dispatch()
            a, b = b, a
        return a.numpy()

    def theirs():
        queue, size, result = peers.queue, (CELLS,), np.empty_like(start)
        a, b = (
            peers.their_buffer(start),
            pyopencl.Buffer(peers.context, FLAGS.READ_WRITE, start.nbytes),
        )
        for _ in range(STEPS):
            their_step(queue, size, None, a, b, CELLS)
            a, b = b, a
        pyopencl.enqueue_copy(queue, result, a)
        return result

    result = np.empty_like(start)
    in_c = peers.in_c("solver", "relax", CELLS, STEPS, peers.ours.context, start, result)
    return {"ours": ours, "theirs": theirs, "c": _once(in_c, result)}


def _pipeline(peers):
    """One queue uploads chunks into two buffers in turn, and the other adds them up."""
    chunks = list(data := np.random.default_rng(0).random((CHUNKS, CHUNK), np.float32))
    zeros, size = np.zeros(CHUNK, np.float32), (CHUNK,)
    context, device = peers.ours.context, peers.ours.handle
    our_queues = [cl.CommandQueue(context, device) for _ in range(2)]
    our_buffers = [context.create_buffer(cl.MemFlags.READ_WRITE, zeros.nbytes) for _ in range(3)]
    their_queues = [pyopencl.CommandQueue(peers.context) for _ in range(2)]
    their_buffers = [peers.their_buffer(zeros) for _ in range(3)]
    our_kernel, their_kernel = cl.Kernel(peers.program.handle, "saxpy"), peers.their_kernel("saxpy")

    def ours():
        (copies, launches), (*stages, total), used = our_queues, our_buffers, [None, None]
        launches.enqueue_write_buffer(total, zeros)
        our_kernel.set_arg(1, total)
        our_kernel.set_arg(2, 1.0)
        for turn, chunk in enumerate(chunks):
            stage = stages[turn % 2]
            sent = copies.enqueue_write_buffer(
                stage, chunk, blocking=False, event_wait_list=used[turn % 2]
            )
            copies.flush()
            our_kernel.set_arg(0, stage)
            used[turn % 2] = [
                launches.enqueue_nd_range_kernel(our_kernel, size, event_wait_list=[sent])
            ]
            launches.flush()
        launches.enqueue_read_buffer(total, result := np.empty_like(zeros))
        return result

    def theirs():
        (copies, launches), (*stages, total), used = their_queues, their_buffers, [None, None]
        pyopencl.enqueue_copy(launches, total, zeros)
        their_kernel.set_args(stages[0], total, 1.0)
        sent = []
        for turn, chunk in enumerate(chunks):
            stage = stages[turn % 2]
            sent.append(
                pyopencl.enqueue_copy(
                    copies, stage, chunk, is_blocking=False, wait_for=used[turn % 2]
                )
            )
            copies.flush()
            their_kernel.set_arg(0, stage)
            used[turn % 2] = [
                pyopencl.enqueue_nd_range_kernel(
                    launches, their_kernel, size, None, wait_for=sent[-1:]
                )
            ]
            launches.flush()
        pyopencl.enqueue_copy(launches, result := np.empty_like(zeros), total)
        return result

    handles = *our_queues, cl.Kernel(peers.program.handle, "saxpy")
    result = np.empty_like(zeros)
    in_c = on_opencl("pipeline", *handles, CHUNK, CHUNKS, *our_buffers, zeros, data, result)
    return {"ours": ours, "theirs": theirs, "c": _once(in_c, result)}


def _c_process(peers, folder):
    program, binary = folder / "first_result", folder / "saxpy.bin"
    source = Path(__file__).with_name("first_result.c")
    subprocess.run(["cc", "-O2", "-Wall", "-Werror", "-o", program, source], check=True)
    binary.write_bytes(peers.program.handle.binaries[0])
    command = [program, cl.raw.library.path, peers.ours.name, binary]
    # NVIDIA's loader cuts this process's own OCL_ICD_FILENAMES off after the first driver.
    return lambda count: subprocess.run(command, env=os.environ, check=True)


def _process(name, cache, program, count):
    environment = os.environ | {"XDG_CACHE_HOME": cache, "PYTHONDONTWRITEBYTECODE": ""}
    subprocess.run(
        [sys.executable, "-W", "ignore", "-c", program, SOURCE, name], env=environment, check=True
    )
