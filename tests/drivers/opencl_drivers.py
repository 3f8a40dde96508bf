"""Sets up more OpenCL drivers, each as the only one of a Python of its own."""

import shlex
import subprocess
import sys
from functools import partial
from pathlib import Path

import debian
from hosting import DRIVERS, Platform
from launchers import on_loader

LIBRARIES = "usr/lib/x86_64-linux-gnu"


def script(python: Path, driver: Path, **settings: object) -> list[str]:
    environment = settings | {"OCL_ICD_VENDORS": driver}
    environment |= {"POCL_CACHE_DIR": DRIVERS / "cache/pocl"}
    environment |= {"MESA_SHADER_CACHE_DIR": DRIVERS / "cache/mesa"}
    lines = ["unset OCL_ICD_FILENAMES LD_LIBRARY_PATH ZE_ENABLE_ALT_DRIVERS"]
    lines += [f"export {key}={shlex.quote(str(value))}" for key, value in environment.items()]
    return [*lines, f'exec {shlex.quote(str(python))} "$@"']


def on_debian(library: str, driver: str, preload: Path | None = None, **settings: str) -> list[str]:
    """The driver runs on its own release's C library and OpenCL loader."""
    prefix = DRIVERS / library
    (loader,) = prefix.glob("**/x86_64-linux-gnu/ld-linux-x86-64.so.2")
    python = on_loader(library, loader, [prefix / LIBRARIES, loader.parent], preload)
    return script(python, prefix / driver, **settings)


def rusticl(library: str) -> list[str]:
    prefix, source = DRIVERS / library, Path(__file__).with_name("libclc_path.c")
    options = ["-shared", "-fPIC", "-Wall", f'-DPREFIX="{prefix}"']
    subprocess.run(["cc", *options, "-o", prefix / "libclc_path.so", source], check=True)
    # Mesa looks for clang's headers in ../lib/clang, from the folder of clang's library.
    if not (link := prefix / "usr/lib/lib").exists():
        link.symlink_to(".")
    driver = f"{LIBRARIES}/libRusticlOpenCL.so.1"
    return on_debian(library, driver, prefix / "libclc_path.so", RUSTICL_ENABLE="llvmpipe")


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


def from_debian(suite: str, library: str, set_up, cl_platform: str) -> Platform:
    def unpack(pins: Path, prefix: Path) -> None:
        debian.unpack(pins.read_text().split(), prefix, suite, with_needs=True)

    return Platform({library: unpack}, partial(set_up, library), cl_platform)


PLATFORMS = {
    "rusticl": from_debian("trixie", "debian-13-rusticl", rusticl, "rusticl"),
    "rusticl-sid": from_debian("sid", "debian-sid-rusticl", rusticl, "rusticl"),
    "pocl-3": from_debian("bookworm", "debian-12-opencl", pocl, "Portable"),
    "pocl-6": from_debian("trixie", "debian-13-pocl", pocl, "Portable"),
    "oclgrind": from_debian("bookworm", "debian-12-opencl", oclgrind, "Oclgrind"),
    "intel-loader": Platform({}, intels_loader, "intel"),
}
