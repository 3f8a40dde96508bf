"""Arguments and an append, through Intel's loader to our driver, which here returns at once."""

import ctypes

import numpy as np

from benchmarks.from_c import SOURCE, repeated
from benchmarks.timing import alternating, loop, race, report, statement
from kernelbind import compute, ze
from support.level_zero import Recorder
from support.spirv import compile_spirv

device, lib, ffi = compute.open_device("ze"), ze.raw.lib, ze.raw.ffi
ours = device.program(compile_spirv(SOURCE)).kernel("five").global_size(64).local_size(64)
x, y, z = (device.buffer(np.ones(64, np.float32)) for _ in range(3))
ours.set_args(x, y, z, 2.0, 64).dispatch().finish()
Recorder().go_idle()

loader, pointer = ctypes.CDLL(ze.raw.library.path), ctypes.c_void_p
set_value, append = loader.zeKernelSetArgumentValue, loader.zeCommandListAppendLaunchKernel
set_value.argtypes = [pointer, ctypes.c_uint32, ctypes.c_size_t, pointer]
append.argtypes = [pointer, pointer, pointer, pointer, ctypes.c_uint32, pointer]
kernel, commands, groups = int(ours), int(device.queue), (ctypes.c_uint32 * 3)(1, 1, 1)
px, py, pz = (ctypes.byref(pointer(int(buffer))) for buffer in (x, y, z))
a, n = ctypes.byref(ctypes.c_float(2)), ctypes.byref(ctypes.c_int(64))
WITH_CTYPES = """
set_value(kernel, 0, 8, px); set_value(kernel, 1, 8, py); set_value(kernel, 2, 8, pz)
set_value(kernel, 3, 4, a); set_value(kernel, 4, 4, n)
append(commands, kernel, groups, None, 0, None)
"""
functions = lib.zeKernelSetArgumentValue, lib.zeCommandListAppendLaunchKernel
times = race(
    ours=alternating("ours.set_args({}).dispatch()", 5000, globals()),
    c=loop(repeated("level_zero", *functions, commands, kernel, x, y, z), 5000),
    ctypes=statement(WITH_CTYPES, 5000, globals()),
)
report("Level Zero: arguments and append, over C", times["ours"], times["c"], 300, "ns")
report("Level Zero: arguments and append / ctypes", times["ours"], times["ctypes"], 0.3)

typed = ours._handle
c_kernel = typed._use().pointer


def group_size():
    assert not lib.zeKernelSetGroupSize(c_kernel, 64, 1, 1)


def properties():
    found = ffi.new("ze_kernel_properties_t *", [lib.ZE_STRUCTURE_TYPE_KERNEL_PROPERTIES])
    assert not lib.zeKernelGetProperties(c_kernel, found)
    return [getattr(found, name) for name in FIELDS], bytes(found.uuid.kid), bytes(found.uuid.mid)


FIELDS = [name for name, _ in ffi.typeof("ze_kernel_properties_t").fields][2:-1]
for title, code, bare in [
    ("set_group_size", "typed.set_group_size(64, 1, 1)", "group_size()"),
    ("get_properties", "typed.get_properties()", "properties()"),
]:
    times = race(ours=statement(code, 1000, globals()), cffi=statement(bare, 1000, globals()))
    report(f"Not hot: Level Zero's {title} / cffi", *times.values(), 2.0)
