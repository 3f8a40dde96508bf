"""Runs one SPIR-V kernel on every device. Usage: both_back_ends.py saxpy.spv"""

import sys
from pathlib import Path

import numpy as np

from kernelbind import compute

spirv = Path(sys.argv[1]).read_bytes()
x = np.arange(1 << 16, dtype=np.float32)

for device in compute.devices():
    kernel = device.program(spirv).kernel("saxpy")
    xs, ys = device.buffer(x, compute.Transfer.WRITE), device.buffer(np.ones_like(x))
    event = kernel.set_args(xs, ys, 2.0).global_size(x.size).launch()
    ys.read()
    assert np.array_equal(ys.array, 2 * x + 1)
    print(f"{device.api}: {event.seconds * 1e6:.0f} us on {device.name}")
