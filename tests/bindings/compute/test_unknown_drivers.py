"""A driver that we don't know gets only what the specification promises.

PoCL stands in for it here, under another name or with other capabilities.
"""

import pytest

from support import machine

pytestmark = pytest.mark.stand_in
PROGRAM = """
import numpy as np
from kernelbind import cl, compute
from support.memory import placed
from support.opencl import find_platform

handle = find_platform("pocl").devices()[0]
{disguise}
device = next(each for each in compute.devices("cl") if each.handle == handle)
where = device.program('''kernel void where(global float *x, global ulong *at) {{
    *at = (ulong)x; *x += 1;
}}''').kernel("where")
x, at = placed(np.zeros(1024, "f4"), 0), np.zeros(1, "u8")
for _ in range(3):
    where(x, at, global_size=1)
assert x[0] == 3

buffer = device.context.create_buffer(cl.MemFlags.READ_WRITE, 4096)
with device.queue.map_buffer(buffer, cl.MapFlags.WRITE) as mapping:
    view = mapping.view()
device.queue.enqueue_write_buffer(buffer, b"\\7")
view[0] = 9
device.queue.enqueue_read_buffer(buffer, first := bytearray(1), size=1)

print("kind", device.kind)
print("lends", at[0] == x.ctypes.data)
print("maps-in-place", first[0] == 9)
print("exports", device.zeros(1, "f4").__dlpack_device__()[0] == 1)
print("gives-way", device._backend.quirks.runs_on_host_cores)
"""
DISGUISES = {
    "itself": "",
    "another vendor's CPU": 'cl.Platform.name = "Never met"',
    # PoCL's remote and proxy devices give the type of the device behind them, and these.
    "a remote CPU": "cl.Device.execution_capabilities = cl.DeviceExecCapabilities.KERNEL",
}


@pytest.mark.parametrize("disguise", DISGUISES)
def test_only_a_known_driver_in_this_process_works_on_the_hosts_memory(disguise):
    printed = machine.run_python(PROGRAM.format(disguise=DISGUISES[disguise]))
    direct = str(disguise == "itself")
    assert dict(line.split() for line in printed.splitlines()) == {
        "kind": "cpu",
        "lends": direct,
        "maps-in-place": direct,
        "exports": direct,
        "gives-way": "True",
    }
