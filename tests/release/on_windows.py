"""What is particular to Windows. drivers/wine.py names this file, which pytest does not find."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path
from unittest import mock

import numpy as np

from kernelbind import compute, native
from kernelbind.hooks.cl import quirks
from support import machine
from support.generator import TOY, gen
from support.opencl import SCALE

NATIVE = machine.ROOT / "runtime/kernelbind/native"
DOCTOR = "import runpy; runpy.run_module('kernelbind', run_name='__main__')"


def without_a_compiler():
    folders = os.environ["PATH"].split(os.pathsep)
    path = os.pathsep.join(each for each in folders if "mingw" not in each)
    assert shutil.which("gcc") and not shutil.which("gcc", path=path)
    return path


def doctor(*options, cwd=None, **environment):
    said = machine.run_python(DOCTOR, "doctor", "--json", *options, cwd=cwd, **environment)
    return json.loads(said)


def library_of(source, file, *options):
    file.with_suffix(".c").write_text(source)
    return machine.compile_library(file.with_suffix(".c"), file, *options)


def test_the_installed_wheel_runs_a_kernel_with_the_extension_and_no_compiler():
    assert Path(native.FILE).is_relative_to(sys.prefix)
    program = f"""
        import numpy as np
        from kernelbind import cl, compute
        x = np.ones(64, np.float32)
        compute.open_device().program({SCALE!r}).kernel("scale")(x, 2.0, global_size=x.size)
        print(x.sum(), cl.Context.create_buffer.is_planned())
    """
    assert machine.run_python(program, PATH=without_a_compiler()) == "128.0 True"


def test_without_msvc_the_build_gives_a_wheel_that_runs_on_cffi(tmp_path):
    command = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    environment = {name: value for name, value in os.environ.items() if name != "CC"}
    done = subprocess.run(command, cwd=machine.ROOT, env=environment, capture_output=True)
    assert done.returncode == 0 and b"Visual" in done.stderr, done.stderr
    (wheel,) = tmp_path.glob("*-py3-none-any.whl")
    shutil.unpack_archive(wheel, tmp_path / "site", "zip")
    program = """
        from kernelbind import compute, native
        print(compute.open_device().zeros(2, "i4").numpy(), native.why_not)
    """
    said = machine.run_python(program, PYTHONPATH=tmp_path / "site")
    assert said.startswith("[0 0] the extension was not built")


def test_doctor_finds_the_driver_and_survives_a_crash_and_a_hang(tmp_path):
    crash = "int zeInit(void) { return *(volatile int *)8; }"
    hang = "#include <windows.h>\n__attribute__((constructor)) void f(void) { Sleep(INFINITE); }"
    found = doctor(
        "--timeout=30",
        KERNELBIND_ZE_LIBRARY=library_of(crash, tmp_path / "crash.dll"),
        KERNELBIND_DNNL_LIBRARY=library_of(hang, tmp_path / "hang.dll"),
    )
    apis = found["apis"]
    assert [each["status"] for each in apis.values()] == ["ok", "crashed", "hung", "missing"]
    assert "exception 0xC0000005" in apis["ze"]["problem"]
    assert Path(apis["cl"]["library"]) == Path(sys.prefix, "Library/bin/OpenCL.dll")
    assert len(apis["cl"]["devices"]) == 1 and found["fast_path"]["in_use"]


def test_a_library_finds_its_needs_beside_it_and_none_comes_from_the_working_folder(tmp_path):
    needed = library_of("int answer(void) { return 42; }", tmp_path / "needed.dll")
    source = "int answer(void); int zeInit(int flags) { return answer(); }"
    library = library_of(source, tmp_path / "ze_loader.dll", needed)
    program = """
        from kernelbind import errors, ze
        try:
            print(ze.raw.lib.zeInit(0))
        except errors.LibraryNotFoundError as failure:
            print(failure)
    """
    assert machine.run_python(program, KERNELBIND_ZE_LIBRARY=library.as_posix()) == "42"
    assert "ze_loader.dll, or a library that" in machine.run_python(program, cwd=tmp_path)


def test_arrays_go_through_a_stage_as_with_nvidias_driver(monkeypatch):
    """Intel's runtime stands in for NVIDIA's driver."""
    known = quirks.Quirks(events_are_slow=True, unpinned_transfers_are_slow=True)
    monkeypatch.setattr(os, "cpu_count", lambda: 8)
    with mock.patch.object(quirks, "of_context", return_value=known):
        device = compute.open_device("cl")
        kernel = device.program(SCALE).kernel("scale")
        x = np.arange(1 << 21, dtype=np.float32)
        with mock.patch.object(native, "compiled", wraps=native.compiled) as compiled:
            for _ in range(6):
                kernel(x, 2.0, global_size=x.size)
    compiled.assert_called_with("threads")
    assert (x == 64 * np.arange(1 << 21)).all()


def test_the_waiter_the_copies_and_the_tiles_run_on_the_threads_of_windows(tmp_path):
    """No oneDNN with ukernels is packaged for Windows, so nothing else runs the tiles there."""
    python = Path(sys.base_prefix)
    command = [machine.CC, "-O1", "-Wall", "-Werror", f"-I{NATIVE}", f"-I{python / 'include'}"]
    command += ["-Drand_r(s)=((*(s) = *(s) * 1103515245u + 12345u) >> 8)"]
    command += [Path(__file__).with_name("threads_driver.c"), *NATIVE.glob("*.c")]
    command += [python / "python312.dll", "-pthread", "-o", tmp_path / "driver.exe"]
    subprocess.run(command, check=True)
    for part in ("waiter", "copies", "tiles"):
        subprocess.run([tmp_path / "driver.exe", part], check=True)


def test_a_struct_of_three_bytes_goes_to_c_and_back(tmp_path):
    """cffi alone would crash in this call."""
    header = "typedef struct { char r, g, b; } px_rgb_t; px_rgb_t px_swap(int by, px_rgb_t in);"
    (tmp_path / "px.h").write_text(header)
    body = "px_rgb_t px_swap(int by, px_rgb_t in) { return (px_rgb_t){in.b, in.g + by, in.r}; }"
    library = library_of(header + body, tmp_path / "px.dll")
    gen("import", "c-header", tmp_path / "px.h", "--out", tmp_path / "spec", "--library", library)
    gen("generate", "--spec", tmp_path / "spec", "--out", tmp_path / "out")
    program = """
        from kernelbind import px
        found = px.raw.lib.px_swap(1, [b"a", b"b", b"x"])
        print(found.r + found.g + found.b)
    """
    for trace in "01":
        said = machine.run_python(program, PYTHONPATH=tmp_path / "out", KERNELBIND_TRACE=trace)
        assert said == "b'xca'"


def test_matmul_works_without_onednn():
    x, weights = np.arange(12, dtype="f4").reshape(3, 4), np.arange(8, dtype="f4").reshape(4, 2)
    assert (compute.matmul(x, compute.pack(weights)) == x @ weights).all()


def test_the_generator_gives_the_same_bytes():
    options = ["--spec", machine.ROOT / "spec", "--out", machine.ROOT / "generated"]
    command = [Path(sys.prefix, "Scripts/kernelbind-gen.exe"), "generate", "--check", *options]
    assert "is up to date" in subprocess.check_output(command, text=True)


def test_a_header_and_a_dll_become_a_package(tmp_path, monkeypatch):
    monkeypatch.setenv("CC", f'"{shutil.which("gcc")}" -O0')
    folder = shutil.copytree(TOY, tmp_path / "a b")
    library = machine.compile_library(folder / "toy.c", folder / "toy.dll")
    gen("import", "c-header", folder / "toy.h", "--out", tmp_path / "spec", "--library", library)
    assert "; 0 do not." in gen("verify", "toy", "-I", folder, "--spec", tmp_path / "spec")
    gen("generate", "--spec", tmp_path / "spec", "--out", tmp_path / "out")
    program = """
        from kernelbind import toy
        jar = toy.Jar("a")
        print(toy.live_jars(), jar.close(), toy.live_jars())
    """
    assert machine.run_python(program, PYTHONPATH=tmp_path / "out") == "1 None 0"
