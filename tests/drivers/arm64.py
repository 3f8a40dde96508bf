"""Sets up Debian 13 for arm64, with its Python and its PoCL, under qemu's user-mode emulator.

qemu looks for each absolute path in Debian's folder first. It emulates one program and not its
children, so the programs that the tests and PoCL start are scripts that call qemu again.
"""

import os
import runpy
import shlex
import tempfile
from pathlib import Path
from unittest import mock

import debian
import install
import pythons
from hosting import DRIVERS, ROOT, Platform
from launchers import write_script

TREE, VERSION = DRIVERS / "debian-13-arm64", "3.13"
SITE, SCRIPTS = TREE / "usr/lib/python3/dist-packages", TREE / "scripts"
GCC = DRIVERS / "arm64-gcc/bin/aarch64-conda-linux-gnu-gcc"
# A common server's core. qemu's default one signs pointers, which is slow to emulate.
QEMU = [DRIVERS / "qemu/usr/bin/qemu-aarch64", "-cpu", "neoverse-n1", "-L", TREE]


def install_debian(pins: Path, prefix: Path) -> None:
    debian.unpack(pins.read_text().split(), prefix, "trixie", with_needs=True, machine="arm64")
    (prefix / "lib").symlink_to("usr/lib")
    systems = [f"--platform=manylinux{name}_aarch64" for name in ("2014", "_2_27", "_2_28")]
    pythons.install_needs(SITE, f"--python-version={VERSION}", *systems)


def command(*words: object) -> str:
    return f'exec {shlex.join(map(str, words))} "$@"'


def build_extension() -> None:
    """Cython's output suits any machine, so only the C compiler is another."""
    build = runpy.run_path(str(ROOT / "runtime/kernelbind/native/build.py"))
    library = build["FOLDER"] / f"_compiled.cpython-{VERSION.replace('.', '')}-aarch64-linux-gnu.so"
    manifest = Path(f"{library}.txt")
    if manifest.exists() and manifest.read_text() == build["_manifest"]():
        return
    headers = [f"-I{TREE}/usr/include/python{VERSION}", f"-idirafter{TREE}/usr/include"]
    cross = {"CC": shlex.join([str(GCC), *headers]), "CFLAGS": "-O0"}
    with tempfile.TemporaryDirectory(dir=TREE) as folder, mock.patch.dict(os.environ, cross):
        if not build["build_extension"](Path(folder)):
            raise SystemExit("The extension was not built for arm64")
        for name, target in zip(build["NAMES"], (library, manifest), strict=True):
            target.write_bytes(Path(folder, name).read_bytes())


def set_up() -> list[str]:
    pythons.add_checkout(SITE)
    build_extension()
    SCRIPTS.mkdir(exist_ok=True)
    python = TREE / "usr/bin/python-on-qemu"
    write_script(python, [command(*QEMU, "-0", python, TREE / f"usr/bin/python{VERSION}")])
    write_script(SCRIPTS / "ld", [command(*QEMU, TREE / "usr/bin/aarch64-linux-gnu-ld.bfd")])
    write_script(SCRIPTS / "cc", ["unset COMPILER_PATH", command(GCC)])
    # PoCL's Clang looks for the linker in COMPILER_PATH.
    environment = {"COMPILER_PATH": SCRIPTS, "POCL_CACHE_DIR": DRIVERS / "cache/pocl"}
    environment["OCL_ICD_VENDORS"] = TREE / "etc/OpenCL/vendors"
    # PoCL finds its files from its library's path, through a call to which qemu adds no folder.
    environment["LD_LIBRARY_PATH"] = TREE / "usr/lib/aarch64-linux-gnu"
    lines = [
        "unset LD_LIBRARY_PATH ZE_ENABLE_ALT_DRIVERS OPENBLAS_CORETYPE",
        *pythons.KEEP_BYTECODE,
    ]
    lines += [*install.exports(environment), f'export PATH={shlex.quote(str(SCRIPTS))}:"$PATH"']
    return [*lines, command(python)]


LIBRARIES = {"debian-13-arm64": install_debian, "qemu": install.from_debian_13}
LIBRARIES["arm64-gcc"] = install.from_conda_forge
# An emulated compiler takes seconds for each kernel, so the files that build the most are left out.
OF_CL = "allocations buffers contexts design_program failures images mappings platforms queues"
OF_COMPUTE = "device_arrays interrupts kernel many_threads transfers"
TESTS = [f"tests/bindings/cl/test_{name}.py" for name in OF_CL.split()]
TESTS += [f"tests/bindings/compute/test_{name}.py" for name in OF_COMPUTE.split()]
TESTS += ["tests/bindings/compute/test_matmul.py::test_any_layout", "tests/bindings/runtime"]
# This one holds the runner's calling convention against the C compiler's.
TESTS += ["tests/generator/test_runner.py"]
PLATFORMS = {"arm64": Platform(LIBRARIES, set_up, "Portable", TESTS)}
