"""The docs' programs pass both type checkers, as a user runs them, and mistakes do not."""

import json
import os
import re
import shutil
import subprocess
import sys

import pytest

from support import examples, machine

pytestmark = pytest.mark.release
DOCS = machine.ROOT / "docs"
# They mostly call libraries that we don't answer for.
OTHERS = "matmul-transformer", "coming-from"
IDIOMS = """
import numpy as np
from kernelbind import cl, compute, ze

def use(queue: cl.CommandQueue, memory: cl.Mem, kernel: compute.Kernel, device: compute.Device,
        typed: cl.Kernel, module: ze.Kernel, shared: ze.Allocation) -> None:
    size = np.int64(4)
    with queue.map_buffer(memory, cl.MapFlags.READ) as mapping:
        np.frombuffer(mapping, np.float32)
    np.frombuffer(shared, np.float32)
    kernel.global_size(size).local_size((size, 2)).set_arg(size, compute.LocalMemory(size))
    kernel(device.zeros((size, 2), np.float32), device.empty(size), global_size=size)
    queue.context.create_buffer(cl.MemFlags.READ_WRITE, size)
    queue.enqueue_nd_range_kernel(typed, (size, size))
    module.set_group_size(size, 1, 1)
    typed.set_arg(size, {"gain": 2, "shift": (5, 2)})
    ze.GroupCount(group_count_x=size)
    cl.CommandQueue(device.context, device.handle)
    device.queue.enqueue_read_buffer(memory, bytearray(4))
    device.queue.append_barrier()
    device.queue.enqueue_raed_buffer(memory)  # wrong
    device.stream().queue.finnish()  # wrong
    device.context.create_bufer()  # wrong
    device.sampler("clamped")  # wrong
    kernel.global_size(2.5)  # wrong
    queue.context.create_buffer(cl.MemFlags.READ_WRITE, np.float32(4))  # wrong
"""


@pytest.fixture
def programs(tmp_path):
    for root in "runtime", "generated":
        # As in an installation, the package has one folder.
        shutil.copytree(
            machine.ROOT / root / "kernelbind", tmp_path / "site/kernelbind", dirs_exist_ok=True
        )
    (tmp_path := tmp_path / "programs").mkdir()
    pages = [machine.ROOT / "README.md", *DOCS.glob("*.md")]
    texts = {each.name: each.source for page in pages for each in examples.on_page(page)}
    for path in DOCS.glob("examples/*/**/*.py"):
        texts["_".join(path.relative_to(DOCS / "examples").with_suffix("").parts)] = (
            path.read_text()
        )
    for name, text in (texts | {"idioms": IDIOMS}).items():
        if not name.startswith(OTHERS):
            (tmp_path / f"of_{name.replace('-', '_')}.py").write_text(text)
    return tmp_path


def mypy(folder):
    options = "--check-untyped-defs", "--ignore-missing-imports", "--follow-imports=silent"
    done = subprocess.run(
        [sys.executable, "-m", "mypy", "--config-file=", *options, "."],
        cwd=folder,
        env=os.environ | {"MYPYPATH": str(folder.parent / "site"), "PYTHONPATH": ""},
        capture_output=True,
        text=True,
    )
    return re.findall(r"^(\S+):(\d+): error: (.*)", done.stdout, re.M)


def pyright(folder):
    pytest.importorskip("pyright", reason="`make test-release` installs it")
    settings = {"extraPaths": ["../site"], "reportMissingImports": False}
    # A guide goes on with what its loop has set.
    settings["reportPossiblyUnboundVariable"] = False
    (folder / "pyrightconfig.json").write_text(json.dumps(settings))
    done = subprocess.run(
        [sys.executable, "-m", "pyright", "--outputjson", "--pythonpath", sys.executable],
        cwd=folder,
        env=os.environ
        | {
            "PYRIGHT_PYTHON_IGNORE_WARNINGS": "1",
            "PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path)),
        },
        capture_output=True,
        text=True,
    )
    return [
        (os.path.basename(each["file"]), each["range"]["start"]["line"] + 1, each["message"])
        for each in json.loads(done.stdout)["generalDiagnostics"]
        if each["severity"] == "error"
    ]


@pytest.mark.parametrize("checker", [mypy, pyright])
def test_only_the_mistakes_are_reported(programs, checker):
    wrong = {("of_idioms.py", n) for n, line in enumerate(IDIOMS.split("\n"), 1) if "wrong" in line}
    found = {(file, int(line)): message for file, line, message in checker(programs)}
    unexpected = [f"{place}: {text}" for place, text in found.items() if place not in wrong]
    assert not unexpected, "\n".join(unexpected)
    assert found.keys() == wrong
