import pytest

from support import machine

PROGRAM = """
import sys
import numpy as np
from kernelbind import cl
from support.fuzz import Fuzzer
from support.opencl import Runtime

runtime = Runtime(sys.argv[1])
context = runtime.context
kernel = runtime.kernel("kernel void scale(global float *x, local int *y, float z) {}", "scale")
objects = [runtime.platform, runtime.device, context, runtime.queue, kernel, kernel.program]
objects += [runtime.buffer(bytes(64)), runtime.image(np.zeros((4, 4, 4), np.uint8))]
objects += [context.svm_alloc(0, 64)]
if "cl_intel_unified_shared_memory" in runtime.device.extensions:
    objects += [context.host_mem_alloc_intel(64)]
avoid = [
    "Context.create_user_event",  # Nobody would set it.
    ".*(nd_range|ndrange)_kernel.*",  # It would run for years.
    "Context.create_program_with_binary",  # A binary's contents are trusted.
    "Program.(build|compile)|Context.link_program",  # They take too long.
]
print(Fuzzer([cl], int(sys.argv[2]), objects, avoid).run(int(sys.argv[3])))
"""


@pytest.mark.parametrize(
    "seed", [0, *(pytest.param(seed, marks=pytest.mark.release) for seed in range(1, 20))]
)
def test_no_call_ends_in_a_signal(runtime, seed):
    results = machine.run_python(PROGRAM, runtime.name, seed, 6000).splitlines()[-1]
    assert int(results) > 1500
