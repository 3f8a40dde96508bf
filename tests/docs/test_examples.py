import os

import pytest

from support import machine
from support.spirv import compile_spirv

EXAMPLES = machine.ROOT / "docs/examples"
# It needs PyTorch and a download.
IN_A_RELEASE = {"transformer"}
PRINTS = {
    "both_back_ends": "ze: ",
    "first_kernel": "subgroups of",
    "image": "[12, 8, 4, 0]",
    "loom_launch": "(16, 30, 1) groups of (64, 1, 1)",
    "quantised_linear": "largest error against float32: 0.",
    "share_with_pyopencl": "[42, 42",
    "subgroup_sum": "8386560, from",
    "sysman": "degrees Celsius",
    "time_a_kernel": "square roots took",
}


@pytest.mark.parametrize(
    "name", sorted({path.stem for path in EXAMPLES.glob("*.py")} - IN_A_RELEASE)
)
def test_it_runs_and_a_guide_includes_it(name, tmp_path):
    if name.startswith("loom") and not os.environ.get("KERNELBIND_LOOMC_LIBRARY"):
        pytest.skip("KERNELBIND_LOOMC_LIBRARY names no library")
    spirv = tmp_path / "saxpy.spv"
    spirv.write_bytes(compile_spirv((EXAMPLES / "saxpy.cl").read_text()))
    # Our driver has no sensors. In this mode it makes their readings up.
    mode = {"KERNELBIND_TEST_DRIVER": "record"} if name == "sysman" else {}
    assert PRINTS[name] in machine.run_python((EXAMPLES / f"{name}.py").read_text(), spirv, **mode)
    assert any(f"examples/{name}.py" in page.read_text() for page in EXAMPLES.parent.glob("*.md"))


@pytest.mark.parametrize("package", ["cl", "dnnl", "loomc", "ze", "zer", "zes", "zet"])
def test_each_topic_of_the_reference_has_a_program_that_runs(package, tmp_path):
    pages = {path.stem for path in machine.ROOT.glob(f"generated/reference/{package}/*.rst")}
    programs = sorted(EXAMPLES.glob(f"topics/{package}/*.py"))
    assert {path.stem for path in programs} == pages - {"errors", "index", "raw"}
    if package == "loomc" and not os.environ.get("KERNELBIND_LOOMC_LIBRARY"):
        pytest.skip("KERNELBIND_LOOMC_LIBRARY names no library")
    (tmp_path / "saxpy.spv").write_bytes(compile_spirv((EXAMPLES / "saxpy.cl").read_text()))
    mode = {"KERNELBIND_TEST_DRIVER": "record"} if package in ("zes", "zet") else {}
    program = f"import runpy\nfor path in {list(map(str, programs))}: runpy.run_path(path)"
    # The semaphore's program takes a file descriptor, and our stand-in driver accepts any.
    machine.run_python(program, *["0"] * (package == "ze"), cwd=tmp_path, **mode)
