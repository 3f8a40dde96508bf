"""Where things are on the machine that runs the tests, and what to do when they aren't."""

import os
import platform
import re
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
DRIVERS = (ROOT / ".drivers").resolve()
drivers_required = False
IS_WINDOWS = sys.platform == "win32"
IS_X86 = platform.machine() in ("x86_64", "AMD64")
CC = "gcc" if IS_WINDOWS else "cc"
# Which set-up of Intel's GPU drivers this Python has, if any. See drivers/intel_gpu.py.
GPU = os.environ.get("KERNELBIND_TEST_GPU", "")
IS_DISCRETE, IS_OLD_GPU = GPU.endswith("discrete"), GPU == "bookworm"
# Which entry of drivers/platforms.py is being tested, if any.
PLATFORM = os.environ.get("KERNELBIND_TEST_PLATFORM", "")
# It also fills each new block, so it does not suit tests that ask for huge ones.
SPOIL_FREED_MEMORY = {"GLIBC_TUNABLES": "glibc.malloc.tcache_count=0:glibc.malloc.perturb=165"}


needs_fork = pytest.mark.skipif(not hasattr(os, "fork"), reason="this system has no fork")


def missing(what):
    if not IS_X86:
        pytest.skip(f"our build of {what} is for x86-64, not {platform.machine()}")
    report = pytest.fail if drivers_required else pytest.skip
    report(f"{what} is missing: run `make drivers`, and use .drivers/python")


def driver_file(relative):
    if IS_WINDOWS:
        pytest.skip(f"our build of {relative} is for Linux")
    if not (IS_X86 and (DRIVERS / relative).exists()):
        missing(relative)
    return DRIVERS / relative


def upstream(relative):
    """Other people's spec files are not in this repository."""
    path = Path(os.environ.get("KERNELBIND_UPSTREAM", ROOT.parent / "shared/upstream")) / relative
    if not path.exists():
        pytest.skip(f"set KERNELBIND_UPSTREAM to a folder that holds {relative}")
    return path


def run_python(source, *arguments, timeout=120, cwd=None, **environment):
    """Runs a program in a process of its own. It must exit with 0 and write no error."""
    # The sanitizer's test puts its own build of the runtime on the path, which children need too.
    given = environment.pop("PYTHONPATH", None), os.environ.get("PYTHONPATH")
    paths = [str(ROOT / "tests"), *filter(None, given)]
    done = subprocess.run(
        [sys.executable, "-X", "faulthandler", "-c", textwrap.dedent(source), *map(str, arguments)],
        env={**os.environ, "PYTHONPATH": os.pathsep.join(map(str, paths))}
        | {name: str(value) for name, value in environment.items()},
        capture_output=True,
        text=True,
        timeout=timeout,
        cwd=cwd,
    )
    assert done.returncode == 0, f"exit {done.returncode}\n{done.stdout[-2000:]}\n{done.stderr}"
    assert "Traceback" not in done.stderr and "Exception ignored" not in done.stderr, done.stderr
    return done.stdout.strip()


def compile_library(source, output, *options):
    command = [CC, "-shared", "-Wall", "-Werror", "-o", output, source, *options]
    if not IS_WINDOWS:
        command.append("-fPIC")
    subprocess.run(command, check=True)
    return output


def version_of(api):
    return re.search(r'^version: "(.*)"', (ROOT / "spec" / api / "api.yaml").read_text(), re.M)[1]


def two_releases(name, api):
    """The release before the spec's, and the spec's own. Each is a version and a path."""
    own = upstream(f"{name}-{version_of(api)}")
    found = [(path.name.removeprefix(f"{name}-"), path) for path in own.parent.glob(f"{name}-*")]
    found.sort(key=lambda release: [*map(int, release[0].split("."))])
    index = [path for _, path in found].index(own)
    return found[index - 1 : index + 1] or pytest.skip(f"no release before {own.name} is at hand")
