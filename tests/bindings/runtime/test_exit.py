import subprocess
import sys

import pytest

PROGRAM = """
import gc, sys
from kernelbind import runtime as rt

class Holder:
    pass

holder = Holder()
holder.itself = holder
holder.resources = [rt.Resource(None, None, id, [Holder()]) for _ in range(3000)]
gc.set_threshold(int(sys.argv[1]))
"""


@pytest.mark.parametrize("threshold", ["1", "20", "100"])
def test_a_program_with_many_open_objects_ends_cleanly_when_a_collection_is_due(threshold):
    """PyTorch's many modules make one due, as these thresholds do. Python 3.12 would crash."""
    assert subprocess.run([sys.executable, "-c", PROGRAM, threshold]).returncode == 0
