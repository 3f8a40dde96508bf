"""Level Zero, set up for a test. The loader is Intel's. The driver is Intel's, or our stand-in."""

import ctypes
import json

from kernelbind import ze
from support import machine
from support.spirv import compile_spirv

CHECKS = {"ZE_ENABLE_VALIDATION_LAYER": "1", "ZE_ENABLE_PARAMETER_VALIDATION": "1"}
DRIVER = "own/libze_test_driver.so"
# Intel's loader, and behind it the test driver's own exports for the functions that it lacks.
NEWER_LOADER = "own/libze_newer_loader.so"
SOURCE = """
kernel void saxpy(global const float *x, global float *y, float a) {
    y[get_global_id(0)] += a * x[get_global_id(0)];
}
kernel void mix(global long *out, int small, long large, local long *tile) {
    tile[get_local_id(0)] = get_global_id(0) * small + large;
    barrier(CLK_LOCAL_MEM_FENCE);
    out[get_global_id(0)] = tile[get_local_size(0) - 1 - get_local_id(0)];
}
kernel __attribute__((reqd_work_group_size(8, 2, 1))) void fixed(global int *out) {
    local int seen[16];
    seen[get_local_id(0) + 8 * get_local_id(1)] = get_global_id(0);
    barrier(CLK_LOCAL_MEM_FENCE);
    out[get_global_id(0) + get_global_size(0) * get_global_id(1)] = seen[get_local_id(0) ^ 1];
}"""

IMAGE = ze.ImageDesc(
    type=ze.ImageType.TYPE_2D,
    format=ze.ImageFormat(layout=ze.ImageFormatLayout.LAYOUT_8_8_8_8, y=1, z=2, w=3),
    width=4,
    height=4,
)


class Rig:
    def __init__(self):
        self.driver = ze.drivers()[0]
        self.device = self.driver.devices()[0]
        self.context = ze.Context(self.driver)
        self.module = self.build(SOURCE)

    def build(self, source, **options):
        desc = ze.ModuleDesc(input_module=compile_spirv(source), **options)
        return ze.Module(self.context, self.device, desc)

    def kernel(self, name):
        return ze.Kernel(self.module, ze.KernelDesc(kernel_name=name))

    def shared(self, array):
        allocation = self.context.mem_alloc_shared(array.nbytes, device=self.device)
        allocation.view()[:] = array.tobytes()
        return allocation

    def event(self, flags=0):
        desc = ze.EventPoolDesc(flags=ze.EventPoolFlags.HOST_VISIBLE | flags, count=1)
        host = ze.EventScopeFlags.HOST
        return ze.Event(ze.EventPool(self.context, desc), ze.EventDesc(signal=host, wait=host))

    def immediate(self):
        desc = ze.CommandQueueDesc(mode=ze.CommandQueueMode.ASYNCHRONOUS)
        return self.context.command_list_create_immediate(self.device, desc)

    def mutable(self):
        desc = ze.CommandListDesc(next=[ze.MutableCommandListExpDesc()])
        return ze.CommandList(self.context, self.device, desc)


class Recorder:
    """The test driver's own switches. It records only in a process that run_recording() started."""

    def __init__(self):
        self._driver = ctypes.CDLL(str(machine.DRIVERS / DRIVER))
        self._driver.take_log.restype = ctypes.c_char_p

    def calls(self):
        return list(map(json.loads, self._driver.take_log().splitlines()))

    def names(self):
        return [call["function"] for call in self.calls()]

    def go_idle(self):
        """From now on each call returns at once, and does nothing."""
        self._driver.go_idle()

    def next_status(self, function, status):
        self._driver.script_status(function.encode(), ctypes.c_uint32(status))

    def fail_when_short(self, status):
        """A call that lists things into too little room returns this, as Intel's driver may."""
        self._driver.script_shortage(ctypes.c_uint32(status))

    def next_count(self, first, later):
        self._driver.script_count(ctypes.c_size_t(first), ctypes.c_size_t(later))


def run_recording(source, *arguments, **environment):
    """In this mode the test driver runs nothing: it records, and makes its outputs up."""
    driver = machine.driver_file(DRIVER)
    return machine.run_python(
        source,
        *arguments,
        KERNELBIND_TEST_DRIVER="record",
        KERNELBIND_ZE_LIBRARY=machine.driver_file(NEWER_LOADER),
        ZE_ENABLE_ALT_DRIVERS=driver,
        **environment,
    )
