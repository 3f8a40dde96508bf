"""The calls that programs make all day. Where PyOpenCL has several ways, its fastest counts."""

import numpy as np
import pyopencl

from benchmarks.from_c import SOURCE, on_opencl
from benchmarks.peers import FLAGS
from benchmarks.timing import alternating, loop, race, statement
from kernelbind import cl, compute

LAUNCHES = 200
README_CALL = "A kernel on two arrays of 1,024 floats"


def calls(peers):
    x, y = np.ones(1024, np.float32), np.zeros(1024, np.float32)
    ours = {"kernel": peers.program.kernel("saxpy"), "x": x, "y": y}
    theirs = ours | {"kernel": peers.their_kernel("saxpy"), "queue": peers.queue}
    theirs |= {
        "cl": pyopencl,
        "context": peers.context,
        "how": FLAGS.READ_WRITE | FLAGS.COPY_HOST_PTR,
    }
    in_c = peers.c_buffer(x), peers.c_buffer(y)
    call = "kernel(x, y, 2.0, global_size=1024)"
    by_hand = """
xs, ys = cl.Buffer(context, how, hostbuf=x), cl.Buffer(context, how, hostbuf=y)
kernel(queue, (1024,), None, xs, ys, 2.0)
cl.enqueue_copy(queue, y, ys)"""
    yield (
        README_CALL,
        race(
            ours=statement(call, 100, ours),
            theirs=statement(by_hand, 100, theirs),
            **{name: loop(way, 100) for name, way in peers.saxpy_in_c(x, y).items()},
        ),
    )
    ours = ours | {"x": peers.ours.buffer(x), "y": peers.ours.buffer(y)}
    theirs = theirs | {"x": peers.their_buffer(x), "y": peers.their_buffer(y)}
    launch = "kernel(queue, (1024,), None, x, y, 2.0)"
    yield (
        "The same on buffers, with the wait",
        race(
            ours=statement(call, 200, ours),
            wait=statement(f"{launch}.wait()", 200, theirs),
            finish=statement(f"{launch}; queue.finish()", 200, theirs),
            c=loop(peers.in_c("on_buffers", "saxpy", 1024, *in_c), 200),
        ),
    )


def launches(peers):
    """Both use one queue, which has no profiling. The wait for the device is not timed."""
    device = compute.open_device("cl", index=peers.index, timed=False)
    ours = device.program(SOURCE).kernel("five").global_size(64).local_size(64)
    buffers = {name: device.buffer(np.ones(64, np.float32)) for name in "xyz"}
    queue = pyopencl.CommandQueue.from_int_ptr(int(device.queue))
    theirs = pyopencl.Kernel(pyopencl.Program(queue.context, SOURCE).build(), "five")
    theirs.set_scalar_arg_dtypes([None, None, None, np.float32, np.int32])
    names = {"theirs": theirs, "queue": queue, "enqueue": pyopencl.enqueue_nd_range_kernel}
    names |= {name: pyopencl.Buffer.from_int_ptr(int(each)) for name, each in buffers.items()}
    spare = device.program(SOURCE).kernel("five")

    def timed(code, namespace):
        return alternating(code, LAUNCHES, namespace, device.finish)

    for work, method in [
        ("Five new arguments and a launch", "dispatch"),
        ("The same with an event", "launch"),
    ]:
        in_c = on_opencl("five", device.queue, spare, method == "launch", *buffers.values())
        yield (
            work,
            race(
                201,
                ours=timed(f"ours.set_args({{}}).{method}()", buffers | {"ours": ours}),
                call=timed("theirs(queue, (64,), (64,), {})", names),
                enqueue=timed("theirs.set_args({}); enqueue(queue, theirs, (64,), (64,))", names),
                c=loop(in_c, LAUNCHES, device.finish),
            ),
        )


def typed_calls(peers):
    """All use one queue and one buffer: on Intel's runtime two of them can be a tenth apart."""
    host, device = np.ones(1024, np.float32), peers.ours.handle
    context = cl.Context([device])
    ours = {"device": device, "context": context, "queue": cl.CommandQueue(context, device)}
    ours |= {"flags": cl.MemFlags.READ_WRITE, "write": cl.MapFlags.WRITE, "host": host, "np": np}
    ours["buffer"] = context.create_buffer(cl.MemFlags.READ_WRITE, host.nbytes)
    queue, buffer = ours["queue"], ours["buffer"]
    theirs = {"device": peers.device, "queue": pyopencl.CommandQueue.from_int_ptr(int(queue))}
    theirs |= {"flags": FLAGS.READ_WRITE, "write": pyopencl.map_flags.WRITE, "host": host}
    theirs |= {"buffer": pyopencl.Buffer.from_int_ptr(int(buffer)), "cl": pyopencl}
    theirs["context"] = theirs["queue"].context
    for work, number, our_code, their_code, in_c in [
        (
            "Create and release a buffer",
            1000,
            "context.create_buffer(flags, 4096).close()",
            "cl.Buffer(context, flags, 4096).release()",
            ("create", context),
        ),
        ("`device.max_compute_units`", 5000, *["device.max_compute_units"] * 2, ("ask", device)),
        (
            "A marker and its wait",
            200,
            "queue.enqueue_marker().wait()",
            "cl.enqueue_marker(queue).wait()",
            ("marker", queue),
        ),
        (
            "A blocking write of 4 kB",
            200,
            "queue.enqueue_write_buffer(buffer, host)",
            "cl.enqueue_copy(queue, buffer, host)",
            ("write_4_kb", queue, buffer, host),
        ),
        (
            "Map, fill and unmap 4 kB",
            100,
            "with queue.map_buffer(buffer, write) as m: np.frombuffer(m, 'f4')[:] = 1",
            "m = cl.enqueue_map_buffer(queue, buffer, write, 0, 1024, 'f4')[0]\n"
            "m[:] = 1; m.base.release()",
            ("map_4_kb", queue, buffer),
        ),
    ]:
        yield (
            work,
            race(
                201,
                ours=statement(our_code, number, ours, queue.finish),
                theirs=statement(their_code, number, theirs, queue.finish),
                c=loop(on_opencl(*in_c), number, queue.finish),
            ),
        )
