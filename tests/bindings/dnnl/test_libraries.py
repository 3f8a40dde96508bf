import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from support import machine
from support.generator import contents, gen

RELEASES = {"3.7": "debian-13", "3.12": "debian-sid"}


def installed(release, relative):
    if release == "3.12" and not (machine.DRIVERS / "debian-sid/usr").exists():
        pytest.skip("Debian sid no longer has oneDNN 3.12.1")
    return machine.driver_file(f"{RELEASES[release]}/usr/{relative}")


@pytest.mark.parametrize(
    ("release", "isa"),
    [
        ("3.12", "ALL"),
        ("3.7", "AVX2"),
        ("3.12", "AVX2"),
        *(
            pytest.param(release, isa, marks=pytest.mark.release)
            for release in RELEASES
            for isa in ("AVX512_CORE", "AVX512_CORE_VNNI", "AVX2_VNNI")
        ),
    ],
)
def test_results_are_right_or_refused(release, isa):
    library = installed(release, "lib/x86_64-linux-gnu/libdnnl.so.3.6")
    done = subprocess.run(
        [sys.executable, "-m", "pytest", "-q", Path(__file__).with_name("test_results.py")],
        env=os.environ | {"KERNELBIND_DNNL_LIBRARY": str(library), "ONEDNN_MAX_CPU_ISA": isa},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stdout[-4000:] + done.stderr[-2000:]
    assert int(re.search(r"(\d+) passed", done.stdout)[1]) >= 6


@pytest.mark.parametrize("release", RELEASES)
def test_the_spec_holds_against_the_headers(release):
    report = gen(
        "verify", "dnnl", "-I", installed(release, "include"), "--spec", machine.ROOT / "spec/dnnl"
    )
    assert "37 prototype" in report


def test_the_committed_facts_are_what_the_header_gives(tmp_path):
    (tmp_path / "api.yaml").write_bytes((machine.ROOT / "spec/dnnl/api.yaml").read_bytes())
    gen(
        "import",
        "c-header",
        installed("3.12", "include/oneapi/dnnl/dnnl_ukernel.h"),
        "--out",
        tmp_path,
    )
    assert contents(tmp_path / "imported") == contents(machine.ROOT / "spec/dnnl/imported")


def refusal(library):
    program = """
    from kernelbind import dnnl, errors
    try:
        dnnl.PostOps()
    except errors.NotAvailableError as failure:
        print(failure)
    """
    return machine.run_python(program, KERNELBIND_DNNL_LIBRARY=library)


def test_a_real_build_without_ukernels_is_refused_with_advice():
    message = refusal(machine.driver_file("onednn-without-ukernels/lib/libdnnl.so.3"))
    assert "built without ukernels" in message and "ONEDNN_EXPERIMENTAL_UKERNEL=ON" in message


def test_a_stand_in_with_the_exports_of_3_5_is_refused(tmp_path):
    (tmp_path / "old.c").write_text(
        "void dnnl_brgemm_create(void) {} void dnnl_post_ops_create(void) {}"
    )
    assert "older than 3.6" in refusal(
        machine.compile_library(tmp_path / "old.c", tmp_path / "old.so")
    )
