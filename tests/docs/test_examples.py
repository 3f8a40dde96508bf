import os

import pytest

from support import machine
from support.spirv import compile_spirv

EXAMPLES = machine.ROOT / "docs/examples"


def test_a_guide_includes_each_example():
    """test_guides.py then runs it."""
    pages = "".join(page.read_text() for page in EXAMPLES.parent.glob("*.md"))
    assert not [path for path in EXAMPLES.glob("*.py") if f"examples/{path.name}\n" not in pages]


def test_sysman_reads_the_sensors(tmp_path):
    # Our driver has no sensors. In this mode it makes their readings up.
    mode = {"KERNELBIND_TEST_DRIVER": "record"}
    source = (EXAMPLES / "sysman.py").read_text()
    assert "degrees Celsius" in machine.run_python(source, cwd=tmp_path, **mode)


@pytest.mark.parametrize("package", ["cl", "dnnl", "loomc", "ze", "zer", "zes", "zet"])
def test_each_topic_of_the_reference_has_a_program_that_runs(package, tmp_path):
    pages = {path.stem for path in machine.ROOT.glob(f"generated/reference/{package}/*.rst")}
    programs = sorted(EXAMPLES.glob(f"topics/{package}/*.py"))
    assert {path.stem for path in programs} == pages - {"errors", "index", "raw", "version-history"}
    if package == "loomc" and not os.environ.get("KERNELBIND_LOOMC_LIBRARY"):
        pytest.skip("KERNELBIND_LOOMC_LIBRARY names no library")
    (tmp_path / "saxpy.spv").write_bytes(compile_spirv((EXAMPLES / "saxpy.cl").read_text()))
    mode = {"KERNELBIND_TEST_DRIVER": "record"} if package in ("zes", "zet") else {}
    program = f"import runpy\nfor path in {list(map(str, programs))}: runpy.run_path(path)"
    # The semaphore's program takes a file descriptor, and our stand-in driver accepts any.
    machine.run_python(program, *["0"] * (package == "ze"), cwd=tmp_path, **mode)
