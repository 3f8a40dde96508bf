"""Setting arguments and launching, against PyOpenCL and C. Usage: opencl.py [PLATFORM...]"""

import sys
import warnings

import numpy as np
import pyopencl

from benchmarks.from_c import SOURCE, repeated
from benchmarks.timing import alternating, fastest, loop, race, report, statement
from kernelbind import cl, compute
from kernelbind import runtime as rt

LAUNCHES = 200


def measure(device, label):
    ours = device.program(SOURCE).kernel("five").global_size(64).local_size(64)
    x, y, z = (device.buffer(np.ones(64, np.float32)) for _ in range(3))
    typed, memory = cl.Kernel(ours._handle.program, "five"), x.handle
    queue = pyopencl.CommandQueue.from_int_ptr(int(device.queue))
    theirs = pyopencl.Kernel(pyopencl.Program(queue.context, SOURCE).build(), "five")
    theirs.set_scalar_arg_dtypes([None, None, None, np.float32, np.int32])
    shared = {
        key: pyopencl.Buffer.from_int_ptr(int(b)) for key, b in zip("xyz", (x, y, z), strict=True)
    }
    enqueue, size, lib = pyopencl.enqueue_nd_range_kernel, (64,), cl.raw.lib
    names = dict(locals())

    def timed(code, number=5000, changes=True):
        return alternating(
            code, number, names | shared if "theirs" in code else names, device.finish, changes
        )

    times = race(
        ours=statement("typed.set_arg(0, memory)", 5000, names),
        theirs=statement("theirs.set_arg(0, x)", 5000, names | shared),
    )
    report(f"{label}: set_arg with a buffer / PyOpenCL", *times.values(), 1.0)
    for title, changes in ("all five new", True), ("the same five", False):
        times = race(
            **{who: timed(who + ".set_args({})", changes=changes) for who in ("ours", "theirs")}
        )
        report(f"{label}: set_args, {title} / PyOpenCL", *times.values(), 0.5)

    for title, method, release, changes in [
        ("new arguments, launch", "dispatch", 0, True),
        ("new arguments, launch with event", "launch", lib.clReleaseEvent, True),
        ("same arguments, launch", "dispatch", 0, False),
    ]:
        functions = lib.clSetKernelArg, lib.clEnqueueNDRangeKernel, release
        times = race(
            201,
            ours=timed(f"ours.set_args({{}}).{method}()", LAUNCHES, changes),
            call=timed("theirs(queue, size, size, {})", LAUNCHES, changes),
            enqueue=timed(
                "theirs.set_args({}); enqueue(queue, theirs, size, size)", LAUNCHES, changes
            ),
            c=loop(
                repeated("opencl", *functions, device.queue, typed, x, y, z),
                LAUNCHES,
                device.finish,
            ),
        )
        best = fastest(times, ["call", "enqueue"])
        report(f"{label}: {title} / PyOpenCL", times["ours"], times[best], 0.85)
        if changes:
            report(f"{label}: {title} / C", times["ours"], times["c"], 1.2)

    c_queue = rt.resource(device.queue).pointer
    waits = {"finish": "device.finish()", "clFinish": "lib.clFinish(c_queue)"}
    times = race(
        **{
            k: statement(f"ours.dispatch(); {v}", 200, names | {"c_queue": c_queue})
            for k, v in waits.items()
        }
    )
    report(f"{label}: an empty launch and finish() / a wait that is deaf", *times.values(), 1.0)


def measure_other_calls(device):
    """Bare cffi does the same work: it allocates the outputs, checks the status and decodes."""
    lib, ffi, context, queue = cl.raw.lib, cl.raw.ffi, device.context, device.queue
    handle, host, flags = device.handle, np.ones(64, np.float32), cl.MemFlags.READ_WRITE
    memory = device.buffer(host).handle
    c_device, c_context, c_queue, c_memory = (
        rt.resource(h).pointer for h in (handle, context, queue, memory)
    )

    def flush():
        assert not lib.clFlush(c_queue)

    def number():
        answer = ffi.new("cl_uint *")
        assert not lib.clGetDeviceInfo(
            c_device, lib.CL_DEVICE_MAX_COMPUTE_UNITS, 4, answer, ffi.NULL
        )
        return answer[0]

    def text():
        size = ffi.new("size_t *")
        assert not lib.clGetDeviceInfo(c_device, lib.CL_DEVICE_NAME, 0, ffi.NULL, size)
        answer = ffi.new("char[]", size[0])
        assert not lib.clGetDeviceInfo(c_device, lib.CL_DEVICE_NAME, size[0], answer, ffi.NULL)
        return ffi.string(answer).decode()

    def create():
        status = ffi.new("cl_int *")
        created = lib.clCreateBuffer(c_context, lib.CL_MEM_READ_WRITE, 256, ffi.NULL, status)
        assert not status[0] and not lib.clReleaseMemObject(created)

    def write():
        data, event = ffi.from_buffer(host), ffi.new("cl_event *")
        assert not lib.clEnqueueWriteBuffer(
            c_queue, c_memory, 1, 0, len(data), data, 0, ffi.NULL, event
        )
        assert not lib.clReleaseEvent(event[0])

    names = dict(locals())
    for title, ours, theirs in [
        ("flush", "queue.flush()", "flush()"),
        ("an integer query", "handle.max_compute_units", "number()"),
        ("a string query", "handle.name", "text()"),
        ("create and release a buffer", "context.create_buffer(flags, 256)", "create()"),
        ("a blocking write", "queue.enqueue_write_buffer(memory, host)", "write()"),
    ]:
        times = race(ours=statement(ours, 500, names), theirs=statement(theirs, 500, names))
        report(f"Not hot: {title} / cffi", *times.values(), 2.0)


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    wanted = sys.argv[1:] or [""]
    devices = [
        compute.open_device("cl", index=index, timed=False)
        for index, device in enumerate(compute.devices("cl"))
        if any(name in device.handle.platform.name for name in wanted)
    ]
    for device in devices:
        first = device.handle.platform.name.split()[0].removesuffix("(R)")
        measure(device, "PoCL" if first == "Portable" else first)
    measure_other_calls(devices[0])
