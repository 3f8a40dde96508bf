import pytest

from support import level_zero, machine

PROGRAM = "import sys, support.ze_fuzz as f; print(f.run(int(sys.argv[1]), 8000))"


def seeds(in_ci, in_all):
    slow = (pytest.param(seed, marks=pytest.mark.release) for seed in range(in_ci, in_all))
    return [*range(in_ci), *slow]


@pytest.mark.stand_in
@pytest.mark.parametrize("seed", seeds(1, 8))
def test_no_call_ends_in_a_signal(seed):
    # Intel's validation layer would hide our gaps, and logs a refused buffer as a C string.
    printed = level_zero.run_recording(PROGRAM, seed, ZE_ENABLE_VALIDATION_LAYER=0)
    assert int(printed.splitlines()[-1]) > 2000


@pytest.mark.intel_gpu
@pytest.mark.skipif(not machine.GPU, reason="random calls are not for real hardware")
@pytest.mark.parametrize("seed", seeds(2, 20))
def test_no_call_ends_in_a_signal_on_intels_driver(seed, tmp_path):
    assert int(machine.run_python(PROGRAM, seed, cwd=tmp_path).splitlines()[-1]) > 500
