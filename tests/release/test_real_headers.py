"""Whole headers of real libraries, held against the system's compiler."""

import re
import subprocess

import pytest

from kernelbind_gen.spec.loading import load_api
from support import machine
from support.generator import gen

pytestmark = [pytest.mark.release, pytest.mark.timeout(900)]
HEADERS = {
    "sqlite": "include/sqlite3.h",
    "pocl": "include/zstd.h include/hwloc.h",
    "vulkan": "include/zlib.h include/vulkan/vulkan_core.h",
    "cuda": "**/cuda.h **/nvml.h **/nvrtc.h",
    "debian-13": "usr/include/oneapi/dnnl/dnnl.h",
}


def declared_by_gcc(header, root, scratch):
    """The functions of the header itself that a library has, by gcc's own list."""
    command = ["gcc", "-xc", "-fsyntax-only", f"-I{root}", "-aux-info", scratch / "aux", header]
    subprocess.run(command, check=True)
    lines = (line for line in (scratch / "aux").read_text().splitlines() if f"{header}:" in line)
    return {re.search(r"(\w+) \([^*]", line)[1] for line in lines if "*/ extern" in line}


@pytest.mark.parametrize(
    ("home", "pattern"), [(k, p) for k, v in HEADERS.items() for p in v.split()]
)
def test_it_imports_whole_generates_and_verifies(home, pattern, tmp_path):
    (header,) = machine.driver_file(home).glob(pattern)
    root, spec = next(p for p in header.parents if p.name == "include"), tmp_path / "spec"
    said = gen(
        "import", "c-header", header, "-I", root, "--out", spec, "--name", "it", "--namespace", ""
    )
    assert not re.search(r"\w\.\w+ is left out", said)
    assert declared_by_gcc(header, root, tmp_path) <= load_api(spec).definitions.functions.keys()
    gen("generate", "--spec", spec, "--out", tmp_path / "out")
    assert "Not checked" not in gen("verify", "it", "--spec", spec, "-I", root, "-I", header.parent)
    program = """
        import sys, it
        [getattr(it, name) for name in it.__all__]
        print(len([*map(it.raw.ffi.sizeof, sys.argv[1:])]))
    """
    structs = load_api(spec).definitions.structs
    assert machine.run_python(program, *structs, PYTHONPATH=tmp_path / "out").endswith(
        str(len(structs))
    )
