"""One OpenCL device, as each binding opens it by default."""

import numpy as np
import pyopencl

from benchmarks.from_c import on_opencl
from kernelbind import cl, compute

SOURCE = """
kernel void saxpy(global const float *x, global float *y, float a) {
    y[get_global_id(0)] += a * x[get_global_id(0)];
}
kernel void relax(global const float *old, global float *new, int n) {
    int i = get_global_id(0);
    new[i] = i == 0 || i == n - 1 ? old[i] : (old[i - 1] + old[i + 1]) / 2;
}"""
DTYPES = {"saxpy": [None, None, np.float32], "relax": [None, None, np.int32]}
FLAGS = pyopencl.mem_flags


def label(device):
    first = device.handle.platform.name.split()[0].removesuffix("(R)")
    return "PoCL" if first == "Portable" else first


def matching_devices(names):
    """Returns the OpenCL devices whose platform has one of some names. No name means all."""
    devices = compute.devices("cl")
    titles = [f"{device.handle.platform.name} {label(device)}" for device in devices]
    found = [
        device
        for device, title in zip(devices, titles, strict=True)
        if any(name in title for name in names or [""])
    ]
    if not found:
        raise SystemExit(f"No platform matches {names}. There are: {titles}")
    return found


class Peers:
    def __init__(self, index):
        self.index, self.ours = index, compute.open_device("cl", index=index)
        self.label = label(self.ours)
        self.program = self.ours.program(SOURCE)
        self.device = pyopencl.Device.from_int_ptr(int(self.ours.handle))
        self.context = pyopencl.Context([self.device])
        self.queue = pyopencl.CommandQueue(self.context)
        self._built = pyopencl.Program(self.context, SOURCE).build()
        # C shares our context, and has a queue without profiling.
        self.c_queue = cl.CommandQueue(self.ours.context, self.ours.handle)

    def their_kernel(self, name):
        kernel = pyopencl.Kernel(self._built, name)
        kernel.set_scalar_arg_dtypes(DTYPES[name])
        return kernel

    def c_buffer(self, array):
        return self.ours.context.create_buffer(cl.MemFlags.COPY_HOST_PTR, host_ptr=array)

    def in_c(self, function, kernel, *given):
        return on_opencl(function, self.c_queue, cl.Kernel(self.program.handle, kernel), *given)

    def saxpy_in_c(self, x, y):
        """Each way that C has of a kernel on two arrays."""
        ways = {"reused": [self.c_buffer(x), self.c_buffer(y)], "in_place": [self.ours.context]}
        if self.ours._backend.lending_alignment and not self.ours._backend._wraps:
            ways["lent"] = []
        return {
            f"c, {name}": self.in_c(name, "saxpy", x.size, x, y, *given)
            for name, given in ways.items()
        }

    def their_buffer(self, array, how=FLAGS.COPY_HOST_PTR):
        return pyopencl.Buffer(self.context, FLAGS.READ_WRITE | how, hostbuf=array)
