"""Installs each kind of distribution into an empty environment, outside the checkout."""

import os
import shutil
import subprocess
import sys

import pytest

from support import machine
from support.generator import contents

pytestmark = [pytest.mark.release, pytest.mark.timeout(900)]
PACKAGES = ["cl", "ze", "zes", "zet", "zer", "dnnl", "loomc"]
USER_PROGRAM = """
import numpy as np
from kernelbind import cl, compute, ze

name: str = cl.platforms()[0].devices()[0].name
size: tuple[int, int, int] = ze.Kernel.from_address(1).suggest_group_size(8)
compute.open_device().program("").kernel("k").global_size(1).dispatch()
cl.Context(name)  # type: ignore[arg-type]
queue, memory = cl.CommandQueue.from_address(1), cl.Mem.from_address(1)
queue.enqueue_write_buffer(memory, np.zeros(4, np.float32))
queue.enqueue_fill_buffer(memory, np.float32(1))
queue.enqueue_write_buffer(memory, [1, 2])  # type: ignore[arg-type]
"""


def run(*command, cwd, **environment):
    inherited = {key: value for key, value in os.environ.items() if key != "PYTHONPATH"}
    done = subprocess.run(
        command, cwd=cwd, env=inherited | environment, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout[-3000:] + done.stderr[-3000:]
    return done.stdout


@pytest.fixture(scope="module")
def sources(tmp_path_factory):
    """Each is made of the last commit."""
    folder = tmp_path_factory.mktemp("dist")
    run("git", "clone", "-q", machine.ROOT, "clone", cwd=folder)
    run(sys.executable, "-m", "hatchling", "build", "-d", folder, cwd=folder / "clone")
    (wheel,), (sdist,) = folder.glob("*.whl"), folder.glob("*.tar.gz")
    assert "-cp311-abi3-" in wheel.name
    return {
        "wheel": wheel.as_uri(),
        "sdist": sdist.as_uri(),
        "git": f"git+file://localhost{folder}/clone",
    }


def install(folder, version, requirement, **environment):
    run(machine.driver_file(f"python-{version}/bin/python"), "-m", "venv", "env", cwd=folder)
    python = folder / "env/bin/python"
    # pip would otherwise reuse a wheel that was built with a compiler.
    run(
        python,
        "-m",
        "pip",
        "install",
        "--no-cache-dir",
        "--no-compile",
        *requirement,
        cwd=folder,
        **environment,
    )
    return python


@pytest.mark.parametrize("compiler", ["cc", "no-such-compiler"])
@pytest.mark.parametrize("kind", ["wheel", "sdist", "git"])
@pytest.mark.parametrize("version", ["3.11", "3.12", "3.13"])
def test_it_installs_runs_a_kernel_and_regenerates(sources, tmp_path, version, kind, compiler):
    python = install(tmp_path, version, [f"kernelbind[compute,gen] @ {sources[kind]}"], CC=compiler)
    for example in ("first_kernel", "subgroup_sum"):
        assert "subgroups of" in run(
            python, machine.ROOT / f"docs/examples/{example}.py", cwd=tmp_path
        )
    is_fast = "use the native fast path" in run(python, "-m", "kernelbind", "doctor", cwd=tmp_path)
    assert is_fast == (kind == "wheel" or compiler == "cc")
    run(
        python.with_name("kernelbind-gen"),
        "generate",
        "--spec",
        machine.ROOT / "spec",
        cwd=tmp_path,
    )
    assert contents(tmp_path / "generated") == contents(machine.ROOT / "generated")
    shutil.rmtree(tmp_path / "env")


def test_the_bare_wheel_needs_only_cffi_and_its_stubs_hold(sources, tmp_path):
    python = install(tmp_path, "3.13", [sources["wheel"]])
    installed = run(python, "-m", "pip", "freeze", cwd=tmp_path).splitlines()
    assert [line.split()[0].partition("=")[0] for line in installed] == [
        "cffi",
        "kernelbind",
        "pycparser",
    ]
    assert (
        run(python, "-c", "from kernelbind import cl; print(len(cl.platforms()))", cwd=tmp_path)
        == "2\n"
    )
    pins = ["-c", machine.ROOT / "tests/requirements.txt"]
    run(python, "-m", "pip", "install", *pins, "mypy", "numpy", "types-cffi", cwd=tmp_path)
    run(python, "-m", "mypy.stubtest", *(f"kernelbind.{name}" for name in PACKAGES), cwd=tmp_path)
    (tmp_path / "user.py").write_text(USER_PROGRAM)
    run(python, "-m", "mypy", "--strict", "user.py", cwd=tmp_path)


@pytest.mark.parametrize("version", ["3.12", "3.13"])
def test_the_bindings_on_a_newer_python(sources, tmp_path, version):
    pins = ["-c", machine.ROOT / "tests/requirements.txt"]
    needs = [
        f"kernelbind[compute,gen] @ {sources['wheel']}",
        "pytest-timeout",
        "ml_dtypes",
        "pyopencl",
    ]
    python, tests = install(tmp_path, version, [*pins, *needs]), machine.ROOT / "tests/bindings"
    chosen = [tests / name for name in ("cl", "ze", "runtime", "compute/test_kernel.py")]
    run(python, "-m", "pytest", "-q", "-p", "no:cacheprovider", *chosen, cwd=tmp_path)
