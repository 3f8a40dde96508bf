import pytest

from support import level_zero

PROGRAM = """
import sys
from kernelbind import ze, zer, zes, zet
from support.fuzz import Fuzzer
from support.level_zero import Rig

rig = Rig()
context = rig.context
objects = [rig.driver, rig.device, context, rig.module, rig.kernel("mix"), rig.immediate()]
objects += [context.mem_alloc_host(64), rig.event(), zes.drivers()[0], zet.Device(rig.device)]
print(Fuzzer([ze, zes, zet, zer], int(sys.argv[1]), objects).run(8000))
"""
SEEDS = [0, *(pytest.param(seed, marks=pytest.mark.release) for seed in range(1, 8))]


@pytest.mark.parametrize("seed", SEEDS)
def test_no_call_ends_in_a_signal(seed):
    # Intel's validation layer would hide our gaps, and logs a refused buffer as a C string.
    printed = level_zero.run_recording(PROGRAM, seed, ZE_ENABLE_VALIDATION_LAYER=0)
    assert int(printed.splitlines()[-1]) > 2000
