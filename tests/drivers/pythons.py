"""Sets up Python 3.14, with the GIL and without it, on the drivers of `make drivers`."""

import os
import shlex
import shutil
import subprocess
import sys
import sysconfig
from functools import partial
from pathlib import Path

import install
from hosting import DRIVERS, ROOT, SUITES, Platform

# What the bindings' tests and the extension's build import.
NEEDS = "cffi numpy ml_dtypes pyopencl pytest-timeout hypothesis click jinja2 pydantic pyyaml"
NEEDS += " libclang cython hatchling"
# These Pythons' packages come without bytecode, and the tests start many processes.
KEEP_BYTECODE = [
    "unset PYTHONDONTWRITEBYTECODE",
    f"export PYTHONPYCACHEPREFIX={shlex.quote(str(DRIVERS / 'cache/bytecode'))}",
]


def install_needs(site: Path, *target: str) -> None:
    """`target` tells pip for which Python and machine the wheels are."""
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-compile", "--only-binary=:all:"]
    pip += ["--target", site, "-c", ROOT / "tests/requirements.txt"]
    # ruff is a program of its own, so it must suit this machine.
    subprocess.run([*pip, "ruff"], check=True)
    subprocess.run([*pip, *target, *NEEDS.split()], check=True)


def add_checkout(site: Path) -> None:
    """Does what an editable install does."""
    roots = [str(ROOT / name) for name in ("generated", "runtime", "generator")]
    (site / "kernelbind.pth").write_text("\n".join(roots))
    (about,) = Path(sysconfig.get_path("purelib")).glob("kernelbind-*.dist-info")
    shutil.copytree(about, site / about.name, dirs_exist_ok=True)


def site_of(version: str) -> Path:
    return DRIVERS / f"python-{version}/lib/python{version}/site-packages"


def install_python(version: str, pins: Path, prefix: Path) -> None:
    install.from_conda_forge(pins, prefix)
    abi = f"cp{version.replace('.', '')}"
    install_needs(site_of(version), f"--python-version={version.rstrip('t')}", f"--abi={abi}")


def set_up(version: str, with_extension: bool) -> list[str]:
    python = DRIVERS / f"python-{version}/bin/python"
    add_checkout(site_of(version))
    if with_extension:
        # Cython's output suits any Python, and ours runs Cython faster. Optimising is slow too.
        build = "import runpy, sys; sys.executable = sys.argv[1]; "
        build += "runpy.run_path(sys.argv[2], run_name='__main__')"
        command = [python, "-c", build, sys.executable, ROOT / "runtime/kernelbind/native/build.py"]
        subprocess.run(command, env=os.environ | {"CFLAGS": "-O0"}, check=True)
        check = "from kernelbind import native; assert native.is_in_use, native.why_not"
        subprocess.run([python, "-c", check], check=True)
    lines = [*install.exports(install.environment()), *KEEP_BYTECODE]
    lines.append(f"export KERNELBIND_NATIVE={int(with_extension)}")
    if version.endswith("t"):
        # Importing PyOpenCL would turn the GIL on for the tests that follow.
        lines.append("export PYTHON_GIL=0")
    return [*lines, f'exec {shlex.quote(str(install.interpreter(python)))} "$@"']


def platform(version: str, with_extension: bool, cl_platform: str) -> Platform:
    libraries = {f"python-{version}": partial(install_python, version)}
    tests = [*SUITES, "tests/bindings/runtime"]
    if version.endswith("t"):
        tests += ["tests/bindings/test_lifetimes.py"]
    if not with_extension:
        # With the extension, each of these slow files runs both paths.
        tests += [f"--ignore=tests/bindings/cl/test_{name}.py" for name in ("two_paths", "fuzz")]
    return Platform(libraries, partial(set_up, version, with_extension), cl_platform, tests)


PLATFORMS = {
    "python-3.14": platform("3.14", True, "intel"),
    "python-3.14-plain": platform("3.14", False, "pocl"),
    "python-3.14t": platform("3.14t", True, "pocl"),
    "python-3.14t-plain": platform("3.14t", False, "intel"),
}
