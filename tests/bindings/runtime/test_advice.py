"""The advice for a library that does not load must be true of the machine."""

import os
import platform
import sys

import _cffi_backend
import pytest

from kernelbind import cl, dnnl, ze
from kernelbind import runtime as rt
from kernelbind.errors import LibraryNotFoundError
from support import machine

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it reads Linux's loader's errors")


def advice(name, **options):
    ffi = _cffi_backend.FFI()
    library = rt.Library(ffi, "toy", "Toy", "TOY", {"linux": [name]}, "Buy it.", **options)
    with pytest.raises(LibraryNotFoundError) as failure:
        library._open()
    return str(failure.value).splitlines()[-1]


def test_only_a_library_that_is_absent_is_to_be_installed(monkeypatch):
    assert advice("libtoy.so.1").startswith("Buy it.")
    assert advice("libm.so.6", probe=("toy", "it is old")).startswith("It is installed, but")
    monkeypatch.setenv("TOY", "/nowhere.so")
    assert "since TOY names it. If it is not installed: Buy it." in advice("libm.so.6")


def test_a_library_whose_need_is_absent_is_installed(tmp_path):
    (tmp_path / "toy.c").write_text("void toy(void) {}")
    need = machine.compile_library(tmp_path / "toy.c", tmp_path / "libneed.so")
    machine.compile_library(tmp_path / "toy.c", tmp_path / "libtoy.so", "-Wl,--no-as-needed", need)
    need.unlink()
    program = "from bindings.runtime.test_advice import advice; print(advice('libtoy.so'))"
    paths = os.pathsep.join([str(tmp_path), os.environ.get("LD_LIBRARY_PATH", "/lib")])
    said = machine.run_python(program, LD_LIBRARY_PATH=paths)
    assert said.startswith("It is installed, but fails to load") and "Buy" not in said


@pytest.mark.parametrize(
    ("kind", "packages"), [("x86_64", [True] * 3), ("aarch64", [True, False, False])]
)
def test_only_packages_that_serve_the_machine_are_named(monkeypatch, kind, packages):
    monkeypatch.setattr(platform, "machine", lambda: kind)
    named = {cl: "pocl-opencl-icd", ze: "libze-intel-gpu1", dnnl: "libdnnl3.6"}
    assert [package in api.raw.library.install for api, package in named.items()] == packages


@pytest.mark.skipif(machine.PLATFORM != "arm64", reason="it needs Debian's oneDNN for arm64")
def test_debians_onednn_for_arm64_is_found_and_not_recommended():
    with pytest.raises(LibraryNotFoundError, match="without ukernels") as failure:
        dnnl.PostOps()
    assert "It is installed" in str(failure.value) and "Install" not in str(failure.value)
