"""A guard that a user adds to the spec sees compute's calls too."""

import shutil

from support import machine
from support.generator import edit, run_with

HOOKS = """
from kernelbind.hooks.cl import *
from my_hooks import luck
"""
LUCK = """
def refuse_13(value):
    if value in (13, [13]):
        raise ValueError("13")
"""


def test_compute_meets_the_guards_of_arguments_and_launches(tmp_path):
    spec = shutil.copytree(machine.ROOT / "spec/cl", tmp_path / "cl")
    (tmp_path / "my_hooks").mkdir()
    (tmp_path / "my_hooks/__init__.py").write_text(HOOKS)
    (tmp_path / "my_hooks/luck.py").write_text(LUCK)
    edit(spec / "api.yaml", "hooks: kernelbind.hooks.cl", "hooks: my_hooks")
    start = "\n      - launches.check_range(global_work_offset, global_work_size, local_work_size)"
    edit(spec / "overlay/kernel.yaml", start, "\n      - luck.refuse_13(global_work_size)" + start)
    never_waits = "\n    never_waits: true"
    guard = "\n    guards: [luck.refuse_13(arg_size)]"
    edit(spec / "overlay/kernel.yaml", never_waits, never_waits + guard)
    program = """
        from kernelbind import compute
        device = compute.open_device("cl")
        kernel = device.program("kernel void k(local char *x) {}").kernel("k")
        for size, nbytes in (13, 8), (8, 8), (13, 8), (8, 13), (8, 8), (8, 13):
            try:
                kernel.global_size(size).set_args(compute.LocalMemory(nbytes)).dispatch()
                print("ran", end=" ")
            except ValueError as failure:
                print(failure, end=" ")
    """
    assert run_with(spec, program) == "13 ran 13 13 ran 13"
