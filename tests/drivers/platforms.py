"""Runs the OpenCL and compute suites on other drivers, systems and Pythons.

Usage: platforms.py [NAME [PYTEST_ARGUMENT...]]. With no name, it lists the platforms.
A run leaves the platform's Python in .drivers/platforms/NAME.
"""

import os
import platform
import sys
from pathlib import Path

import arm64
import install
import opencl_drivers
import pythons
import wine
from hosting import DRIVERS, ROOT, CannotHostError, Platform
from launchers import write_script

PLATFORMS: dict[str, Platform] = {}
PLATFORMS |= opencl_drivers.PLATFORMS
PLATFORMS |= pythons.PLATFORMS
PLATFORMS |= arm64.PLATFORMS
PLATFORMS |= wine.PLATFORMS


def set_up(name: str) -> Path:
    """Returns the platform's Python."""
    if platform.machine() != "x86_64":
        raise CannotHostError(f"its libraries are for x86-64, and this is {platform.machine()}")
    for library, installer in PLATFORMS[name].libraries.items():
        install.fetch(library, installer)
    python = DRIVERS / "platforms" / name
    python.parent.mkdir(exist_ok=True)
    write_script(python, PLATFORMS[name].set_up())
    return python


def run(name: str, arguments: list[str]) -> None:
    if name not in PLATFORMS:
        raise SystemExit(f"There is no platform '{name}'. Choose from: {', '.join(PLATFORMS)}")
    try:
        python = set_up(name)
    except CannotHostError as reason:
        print(f"SKIPPED {name}: this machine can't host it: {reason}")
        return
    print(f"Testing on {name}", flush=True)
    chosen = PLATFORMS[name]
    options = ["-q", "--require-drivers", f"--cl-platform={chosen.cl_platform}"]
    os.chdir(ROOT)
    os.environ["KERNELBIND_TEST_PLATFORM"] = name
    os.execv(python, [python, "-m", "pytest", *options, *(arguments or chosen.tests)])


if __name__ == "__main__":
    if sys.argv[1:]:
        run(sys.argv[1], sys.argv[2:])
    else:
        print(*PLATFORMS)
