import subprocess
import sys

PROGRAM = """
import sys, types
from kernelbind import runtime as rt

class Holder:
    pass

holder = Holder()
holder.itself = holder
holder.resources = [rt.Resource(None, None, id, [Holder()]) for _ in range(3000)]
sys.modules |= {f"many_{at}": types.ModuleType("") for at in range(2000)}
"""


def test_a_program_with_many_modules_and_many_open_objects_ends_cleanly():
    """As one that has imported PyTorch does. It is Python 3.12 that would crash."""
    assert subprocess.run([sys.executable, "-c", PROGRAM]).returncode == 0
