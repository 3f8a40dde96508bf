"""Installs each kind of distribution into an empty environment, outside the checkout."""

import functools
import os
import re
import subprocess
import sys
import tomllib
import zipfile
from pathlib import Path

import pytest

from support import machine
from support.generator import contents

pytestmark = [pytest.mark.release, pytest.mark.timeout(900)]
VERSIONS = ["3.11", "3.12", "3.13"]
PINS = ["-c", machine.ROOT / "tests/requirements.txt"]
PACKAGES = ["cl", "ze", "zes", "zet", "zer", "dnnl", "loomc"]
CIBUILDWHEEL = tomllib.loads((machine.ROOT / "pyproject.toml").read_text())["tool"]["cibuildwheel"]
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
CLOSES = """
import sys
from kernelbind import cl

context = cl.Context(cl.platforms()[0].devices()[:1])
counts = []
for _ in range(2):
    for _ in range(5000):
        context.create_buffer(cl.MemFlags.READ_WRITE, 64).close()
    counts.append([sys.getrefcount(each) for each in (None, True, False, context)])
assert all(abs(before - after) < 100 for before, after in zip(*counts)), counts
print(hasattr(cl.Context.create_buffer, "is_planned"))
"""


def run(*command, cwd, **environment):
    inherited = {key: value for key, value in os.environ.items() if key != "PYTHONPATH"}
    done = subprocess.run(
        command, cwd=cwd, env=inherited | environment, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stdout[-3000:] + done.stderr[-3000:]
    return done.stdout


def path_with(folder):
    return f"{folder}{os.pathsep}{os.environ['PATH']}"


def tool(*command, cwd):
    return run(*command, cwd=cwd, PATH=path_with(machine.driver_file("wheel-tools/bin")))


def run_test_command_of_cibuildwheel(python, folder):
    command = " && ".join(CIBUILDWHEEL["test-command"])
    run("sh", "-c", command, cwd=folder, PATH=path_with(python.parent))


def environment_in(folder, version):
    run(machine.driver_file(f"python-{version}/bin/python"), "-m", "venv", "env", cwd=folder)
    return folder / "env/bin/python"


def pip(python, command, *arguments, cwd, **environment):
    # From its cache pip could take a wheel that was built with another compiler.
    options = ["--no-cache-dir", *PINS]
    # Optimising is most of a build's time, and changes nothing that is tested here.
    run(python, "-m", "pip", command, *options, *arguments, cwd=cwd, CFLAGS="-O0", **environment)


def use(python, folder):
    """Runs kernels and closes many buffers. Returns whether the extension did the work."""
    for example, prints in {"first_kernel": "[0. 2. 4. 6.]", "subgroup_sum": "8386560"}.items():
        path = machine.ROOT / f"docs/examples/{example}.py"
        assert prints in run(python, path, cwd=folder)
    is_compiled = run(python, "-c", CLOSES, cwd=folder) == "True\n"
    said = run(python, "-m", "kernelbind", "doctor", cwd=folder)
    assert ("use the native fast path" if is_compiled else "was not built") in said
    return is_compiled


@pytest.fixture(scope="module")
def checkout(tmp_path_factory):
    """Every distribution is made of the last commit."""
    folder = tmp_path_factory.mktemp("checkout")
    run("git", "clone", "-q", machine.ROOT, ".", cwd=folder)
    return folder


@pytest.fixture(scope="module")
def sdist(checkout):
    run(sys.executable, "-m", "hatchling", "build", "-t", "sdist", cwd=checkout)
    (path,) = checkout.glob("dist/*.tar.gz")
    return path


@pytest.fixture(scope="module")
def wheel(sdist, tmp_path_factory):
    """It is built from the sdist, on Python 3.12, against the glibc of cibuildwheel's image."""
    folder = tmp_path_factory.mktemp("wheel")
    gcc = str(machine.driver_file("manylinux-gcc/bin/x86_64-conda-linux-gnu-gcc"))
    pip(environment_in(folder, "3.12"), "wheel", "--no-deps", sdist, cwd=folder, CC=gcc)
    policy = f"{CIBUILDWHEEL['manylinux-x86_64-image']}_x86_64"
    tool("auditwheel", "repair", "--plat", policy, "--only-plat", *folder.glob("*.whl"), cwd=folder)
    (path,) = folder.glob("wheelhouse/*.whl")
    return path


@pytest.fixture(scope="module")
def installed(request, checkout, tmp_path_factory):
    """Returns a version's Python. A build is slow, so each version gets just one."""

    @functools.cache
    def install(version):
        python = environment_in(tmp_path_factory.mktemp("installed"), version)
        source = request.getfixturevalue("wheel") if version == "3.12" else "."
        needs = [f"{source}[compute,gen]", "pytest-timeout", "pyopencl"]
        pip(python, "install", "--no-compile", *needs, cwd=checkout)
        return python

    return install


@pytest.mark.parametrize("version", VERSIONS)
def test_it_installs_with_an_extension_for_that_python(installed, tmp_path, version):
    python, tag = installed(version), version.replace(".", "")
    (site,) = python.parents[1].glob(f"lib/python{version}/site-packages")
    (about,) = site.glob("kernelbind-*.dist-info/WHEEL")
    assert re.search(f"Tag: cp{tag}-cp{tag}-(many)?linux_", about.read_text())
    assert use(python, tmp_path)
    run_test_command_of_cibuildwheel(python, tmp_path)


@pytest.mark.parametrize("version", VERSIONS)
def test_the_installed_generator_gives_the_same_bytes(installed, tmp_path, version):
    generator = installed(version).with_name("kernelbind-gen")
    run(generator, "generate", "--spec", machine.ROOT / "spec", cwd=tmp_path)
    assert contents(tmp_path / "generated") == contents(machine.ROOT / "generated")


@pytest.mark.parametrize("version", ["3.12", "3.13"])
def test_the_bindings_on_a_newer_python(installed, tmp_path, version):
    tests = machine.ROOT / "tests/bindings"
    chosen = [tests / name for name in ("cl", "ze", "runtime", "compute/test_kernel.py")]
    options = ["-q", "-rf", "--tb=short", "-p", "no:cacheprovider"]
    run(installed(version), "-m", "pytest", *options, *chosen, cwd=tmp_path)


@pytest.mark.parametrize(
    ("version", "kind"), [("3.11", "sdist"), ("3.12", "git"), ("3.13", "checkout")]
)
def test_without_a_compiler_it_runs_on_cffi(checkout, sdist, tmp_path, version, kind):
    git = f"git+file://localhost{checkout}"
    source = {"sdist": sdist.as_uri(), "git": git, "checkout": checkout.as_uri()}[kind]
    python, needs = environment_in(tmp_path, version), f"kernelbind[compute] @ {source}"
    pip(python, "install", "--no-compile", needs, cwd=tmp_path, CC="no-such-compiler")
    assert not use(python, tmp_path)
    with pytest.raises(AssertionError, match="the extension was not built"):
        run_test_command_of_cibuildwheel(python, tmp_path)


def test_the_distributions_pass_twine_and_auditwheel(sdist, wheel, tmp_path):
    assert tool("twine", "check", "--strict", sdist, wheel, cwd=tmp_path).count("PASSED") == 2
    assert wheel.name.endswith("-cp312-cp312-manylinux_2_28_x86_64.whl")
    said = " ".join(tool("auditwheel", "show", wheel, cwd=tmp_path).split())
    assert int(re.search(r'consistent with .* tag: "manylinux_2_(\d+)_', said)[1]) <= 28
    # auditwheel would have copied any other library that the extension needs into the wheel.
    with zipfile.ZipFile(wheel) as archive:
        assert not any(".libs/" in name for name in archive.namelist())


def test_the_wheel_holds_the_extension_and_the_sources_of_its_manifest(wheel):
    with zipfile.ZipFile(wheel) as archive:
        names = archive.namelist()
        (library,) = [name for name in names if name.endswith(".so")]
        _, *rows = archive.read(f"{library}.txt").decode().splitlines()
    assert library.startswith("kernelbind/native/_compiled.cpython-312-")
    sources = {f"kernelbind/{row.split()[0]}" for row in rows}
    assert {Path(each).suffix for each in sources} == {".py", ".pxd", ".pyx", ".pxi", ".c", ".h"}
    assert sources <= set(names)


@pytest.mark.parametrize("version", ["3.11", "3.13"])
def test_another_python_refuses_the_wheel(installed, wheel, tmp_path, version):
    with pytest.raises(AssertionError, match="not a supported wheel on this platform"):
        pip(installed(version), "install", "--dry-run", wheel, cwd=tmp_path)


def test_the_bare_wheel_needs_only_cffi_and_no_compiler_and_its_stubs_hold(wheel, tmp_path):
    python = environment_in(tmp_path, "3.12")
    no_programs = {"PATH": str(python.parent), "CC": "no-such-compiler"}
    pip(
        python, "install", "--no-compile", "--only-binary=:all:", wheel, cwd=tmp_path, **no_programs
    )
    listed = run(python, "-m", "pip", "freeze", cwd=tmp_path).splitlines()
    names = [line.split()[0].partition("=")[0] for line in listed]
    assert names == ["cffi", "kernelbind", "pycparser"]
    assert run(python, "-c", CLOSES, cwd=tmp_path) == "True\n"
    pip(python, "install", "--no-compile", "mypy", "numpy", "types-cffi", cwd=tmp_path)
    run(python, "-m", "mypy.stubtest", *(f"kernelbind.{name}" for name in PACKAGES), cwd=tmp_path)
    (tmp_path / "user.py").write_text(USER_PROGRAM)
    run(python, "-m", "mypy", "--strict", "user.py", cwd=tmp_path)
