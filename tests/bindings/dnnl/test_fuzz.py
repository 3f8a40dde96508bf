import pytest

from support import machine

PROGRAM = """
import sys
from kernelbind import dnnl
from support import onednn
from support.fuzz import Fuzzer

objects = [onednn.ready(batch_size=1), onednn.ready(["set_a_scales"], m=1, batch_size=1)]
objects += [onednn.small_gemm(), onednn.binary(1, 16), onednn.params(a_scales=onednn.floats(1))]
print(Fuzzer([dnnl], int(sys.argv[1]), objects).run(20000))
"""


@pytest.mark.parametrize(
    "seed", [0, *(pytest.param(s, marks=pytest.mark.release) for s in range(1, 8))]
)
def test_no_call_ends_in_a_signal(seed):
    assert int(machine.run_python(PROGRAM, seed).splitlines()[-1]) > 4000
