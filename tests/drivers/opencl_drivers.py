"""Sets up more OpenCL drivers, each as the only one of a Python of its own."""

import shlex
import subprocess
import sys
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

import debian
from hosting import DRIVERS, SUITES, Platform
from launchers import on_loader, write_script

LIBRARIES = "usr/lib/x86_64-linux-gnu"
SetUp = Callable[[str], list[str]]


def script(python: Path, driver: Path, **settings: object) -> list[str]:
    environment = settings | {"OCL_ICD_VENDORS": driver}
    environment |= {"POCL_CACHE_DIR": DRIVERS / "cache/pocl"}
    environment |= {"MESA_SHADER_CACHE_DIR": DRIVERS / "cache/mesa"}
    lines = ["unset OCL_ICD_FILENAMES LD_LIBRARY_PATH ZE_ENABLE_ALT_DRIVERS"]
    lines += [f"export {key}={shlex.quote(str(value))}" for key, value in environment.items()]
    return [*lines, f'exec {shlex.quote(str(python))} "$@"']


def on_debian(library: str, driver: str, **settings: str) -> list[str]:
    """The driver runs on its own release's C library and OpenCL loader."""
    prefix, source = DRIVERS / library, Path(__file__).with_name("relocated.c")
    (loader,) = prefix.glob("**/x86_64-linux-gnu/ld-linux-x86-64.so.2")
    for translator in prefix.glob("usr/bin/llvm-spirv-*"):
        command = shlex.join(map(str, [loader, "--library-path", prefix / LIBRARIES, translator]))
        write_script(prefix / "llvm-spirv", [f'exec {command} "$@"'])
    # Two platforms may share the packages, and so each has a copy of its own.
    preload = prefix / f"relocated-{Path(driver).name}"
    options = ["-shared", "-fPIC", "-Wall", f'-DPREFIX="{prefix}"']
    subprocess.run(["cc", *options, "-o", preload, source], check=True)
    name = f"{library}-{Path(driver).name.partition('.')[0]}"
    python = on_loader(name, loader, [prefix / LIBRARIES, loader.parent], preload)
    return script(python, prefix / driver, **settings)


def rusticl(library: str, **settings: str) -> list[str]:
    # Mesa looks for clang's headers in ../lib/clang, from the folder of clang's library.
    if not (link := DRIVERS / library / "usr/lib/lib").exists():
        link.symlink_to(".")
    driver = f"{LIBRARIES}/libRusticlOpenCL.so.1"
    return on_debian(library, driver, RUSTICL_ENABLE="llvmpipe", **settings)


def rusticl_with_doubles(library: str) -> list[str]:
    return rusticl(library, RUSTICL_FEATURES="fp64")


def pocl(library: str) -> list[str]:
    return on_debian(library, f"{LIBRARIES}/libpocl.so.2")


def oclgrind(library: str) -> list[str]:
    return on_debian(library, "usr/lib/oclgrind/liboclgrind-rt-icd.so", OCLGRIND_CHECK_API="1")


def intels_loader() -> list[str]:
    """The wheel brings an OpenCL 3.1 loader, which passes on functions that older ones lack."""
    python, folder = Path(sys.executable).with_name("python"), DRIVERS / "intel/lib"
    # This loader takes OCL_ICD_VENDORS only for a folder of .icd files, and there is none in it.
    driver = folder / "libintelocl.so"
    return script(python, driver, OCL_ICD_FILENAMES=driver, LD_LIBRARY_PATH=folder)


def from_debian(suite: str, library: str, set_up: SetUp, cl_platform: str) -> Platform:
    def unpack(pins: Path, prefix: Path) -> None:
        debian.unpack(pins.read_text().split(), prefix, suite, with_needs=True)

    return Platform({library: unpack}, partial(set_up, library), cl_platform)


def with_all_seeds(platform: Platform) -> Platform:
    return replace(platform, tests=("--per-driver", "-m", "not release or opencl_fuzz", *SUITES))


def with_first_programs(platform: Platform) -> Platform:
    """For a driver that docs/install.md recommends. A reader runs these programs first."""
    test = "tests/docs/test_guides.py::test_it_runs_and_prints_what_it_says"
    first = (f"{test}[{name}]" for name in ("README-1", "compute-1", "opencl-first_kernel"))
    return replace(platform, tests=(*platform.tests, *first))


PLATFORMS = {
    "rusticl": with_all_seeds(from_debian("trixie", "debian-13-rusticl", rusticl, "rusticl")),
    "rusticl-sid": from_debian("sid", "debian-sid-rusticl", rusticl_with_doubles, "rusticl"),
    "pocl-3": with_first_programs(from_debian("bookworm", "debian-12-opencl", pocl, "Portable")),
    "pocl-6": with_all_seeds(from_debian("trixie", "debian-13-pocl", pocl, "Portable")),
    "oclgrind": from_debian("bookworm", "debian-12-opencl", oclgrind, "Oclgrind"),
    "intel-loader": Platform({}, intels_loader, "intel"),
}
