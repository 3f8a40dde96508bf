"""Packages that build on each other, through small libraries of ours on real loaders."""

import re
import shutil
import subprocess
import sys
import textwrap
import tomllib

import pytest

from support import machine
from support.generator import edit, gen

GUESTS = machine.ROOT / "tests/generator/guests"
PAINT = """
functions:
  paint_canvas:
    params: {flags: {default: CL_MEM_READ_WRITE}}
  paint_fill:
    params:
      canvas: {range: {offset: offset, size: size}}
      offset: {default: 0}
      size: {optional: true}
"""
FRAME = """
format: 3
name: frame
namespace: ""
title: Frame
version: "1.0"
uses: paint
library: {}
naming: {prefix: frame}
"""
SHADE = """
functions:
  frame_shade: {returns: cl_int, params: {brush: paint_brush*, canvas: cl_mem}}
"""
WIPE = """
functions:
  wipe_append:
    params: {memory: {memory: device, len: size}}
  wipe_ask:
    params: {properties: {dir: out}}
  wipe_queue:
    params: {made: {dir: out}}
"""
both_paths = pytest.mark.parametrize("native", [1, 0])
pytestmark = pytest.mark.stand_in


def imported(header, folder, *options):
    return gen("import", "c-header", header, "--out", folder, "--namespace", "", *options)


class Guest:
    def __init__(self, folder, name, headers, loader, overlay):
        self.spec, self.out, self.headers = folder / "spec", folder / "out", headers
        self.library = folder / f"lib{name}.so"
        machine.compile_library(GUESTS / f"{name}.c", self.library, f"-I{headers}", loader)
        self.report = imported(GUESTS / f"{name}.h", self.spec / name, "-I", headers)
        (self.spec / name / "overlay/own.yaml").write_text(overlay)

    def generate(self):
        return gen("generate", "--spec", self.spec, "--out", self.out)

    def run(self, *parts, native):
        libraries = {f"KERNELBIND_{n}_LIBRARY": self.library for n in ("PAINT", "FRAME", "WIPE")}
        program = "".join(map(textwrap.dedent, parts))
        machine.run_python(program, PYTHONPATH=self.out, KERNELBIND_NATIVE=native, **libraries)


@pytest.fixture(scope="module")
def paint(tmp_path_factory):
    """frame has no import, is generated along with paint, and comes first by its name."""
    pocl = machine.driver_file("pocl")
    folder = tmp_path_factory.mktemp("paint")
    guest = Guest(folder, "paint", pocl / "include", pocl / "lib/libOpenCL.so.1", PAINT)
    (guest.spec / "frame/overlay").mkdir(parents=True)
    (guest.spec / "frame/api.yaml").write_text(FRAME)
    (guest.spec / "frame/overlay/shade.yaml").write_text(SHADE)
    assert "warning" not in guest.generate()
    return guest


def test_an_import_finds_the_package_and_takes_none_of_its_functions(paint):
    assert "uses: [kernelbind.cl]" in (paint.spec / "paint/api.yaml").read_text()
    assert "2 functions add a command to their cl_command_queue" in paint.report
    assert "clCreateBuffer" not in (paint.out / "paint/raw.py").read_text()
    assert "; 0 do not." in gen(
        "verify", "paint", "--spec", paint.spec, "-I", GUESTS, "-I", paint.headers
    )


REFUSED = """
    from contextlib import contextmanager

    @contextmanager
    def refused(kind, words):
        try:
            yield
        except kind as failure:
            assert words in str(failure), failure
        else:
            raise AssertionError(f"no {kind.__name__}")
"""


@both_paths
def test_a_library_on_opencl(paint, native):
    program = """
        import array, frame, paint
        from kernelbind import cl, errors, native

        device = next(p for p in cl.platforms() if "Portable" in p.name).devices()[0]
        context, other = cl.Context([device]), cl.Context([device])
        queue, brush = cl.CommandQueue(context, device), paint.Brush(context, 5)
        if native.is_in_use:
            assert all(f.is_planned() for f in (paint.Brush.fill, paint.run, frame.shade))

        def read(memory):
            queue.enqueue_read_buffer(memory, items := array.array("i", [0, 0]))
            return list(items)

        # Classes go both ways: a handle, flags and a struct.
        canvas = brush.canvas(8)
        assert type(canvas) is cl.Mem and canvas.context == context and canvas.reference_count == 1
        assert brush.canvas(8, flags=cl.MemFlags.READ_ONLY).flags == cl.MemFlags.READ_ONLY
        rgba = cl.ImageFormat(image_channel_order=cl.ChannelOrder.RGBA, image_channel_data_type=0)
        assert paint.channels(rgba) == 4 and frame.shade(brush, canvas) == 6
        done = brush.fill(canvas, queue)
        assert type(done) is cl.Event and done.command_queue == queue and read(canvas) == [5, 5]
        paint.run(paint.Job(canvas=canvas, colour=9), queue).wait()
        assert read(canvas) == [9, 5]
        handle = cl.raw.ffi.cast("cl_mem", int(canvas))
        raw_brush = paint.raw.ffi.cast("paint_brush *", int(brush))
        assert frame.raw.lib.frame_shade(raw_brush, handle) == 6

        # No call mixes contexts, whichever package each handle is of.
        far, far_brush = other.create_buffer(cl.MemFlags.READ_WRITE, 8), paint.Brush(other, 1)
        for call in (
            lambda: brush.fill(far, queue),
            lambda: far_brush.fill(canvas, queue),
            lambda: brush.fill(canvas, queue, wait_events=[other.create_user_event()]),
            lambda: paint.run(paint.Job(canvas=far), queue),
            lambda: frame.shade(brush, far),
            lambda: queue.enqueue_copy_buffer(far_brush.canvas(8), canvas),
        ):
            with refused(ValueError, "belongs to another context"):
                call()
        with refused(ValueError, "canvas"):
            brush.fill(canvas, queue, offset=4, size=8)
        with refused(TypeError, "canvas"):
            brush.fill(queue, queue)
        with refused(paint.FailedError, "paint_fill"):
            brush.fill(canvas, queue, size=3)

        # A command holds the library's own handle, of which the driver knows nothing.
        gate, late = context.create_user_event(), paint.Brush(context, 3)
        alive = paint.brushes_alive()
        late.fill(canvas, queue, wait_events=[gate]).close()
        late.close()
        assert paint.brushes_alive() == alive
        with refused(errors.ClosedError, "closed"):
            late.fill(canvas, queue)
        gate.set_user_event_status(0)
        queue.finish()
        assert paint.brushes_alive() == alive - 1 and read(canvas) == [3, 3]
    """
    paint.run(REFUSED, program, native=native)


@pytest.fixture(scope="module")
def wipe(tmp_path_factory):
    headers = machine.driver_file("debian-13/usr/include")
    loader = machine.driver_file("level-zero/lib/libze_loader.so.1")
    guest = Guest(tmp_path_factory.mktemp("wipe"), "wipe", headers, loader, WIPE)
    assert "3 functions are typed, and 0 raw" in guest.generate()
    return guest


@pytest.mark.release
@both_paths
def test_a_library_on_level_zero(wipe, native):
    program = """
        import wipe
        from kernelbind import cl, errors, ze

        driver = ze.drivers()[0]
        context, device = ze.Context(driver), driver.devices()[0]
        assert wipe.ask(device) == device.get_properties()
        queue = wipe.queue(context, device, ze.CommandQueueDesc())
        commands, memory = ze.CommandList(context, device), context.mem_alloc_host(8)
        far = ze.Context(driver).mem_alloc_host(8)
        with refused(ValueError, "another context"):
            wipe.append(commands, far)
        host = next(p for p in cl.platforms() if "Portable" in p.name).devices()[0]
        with refused(ValueError, "a library that this one doesn't use"):
            wipe.append(commands, cl.Context([host]).svm_alloc(cl.SVMMemFlags.READ_WRITE, 8))

        wipe.append(commands, memory)
        with refused(errors.InUseError, "still used"):
            context.mem_free(memory)
        commands.close_recording()
        with refused(ValueError, "list"):
            wipe.append(commands, memory)
        queue.execute_command_lists([commands])
        queue.synchronize()
        assert bytes(memory) == bytes([7] * 8)
        commands.reset()
        context.mem_free(memory)
    """
    wipe.run(REFUSED, program, native=native)


@pytest.mark.release
def test_a_type_checker_knows_the_other_packages_classes(paint, tmp_path):
    program = """
        import frame, paint
        from kernelbind import cl

        def use(brush: paint.Brush, canvas: cl.Mem, queue: cl.CommandQueue) -> cl.Event:
            frame.shade(brush, queue)
            return brush.fill(canvas, queue)
    """
    (tmp_path / "use.py").write_text(textwrap.dedent(program))
    roots = [paint.out, machine.ROOT / "generated", machine.ROOT / "runtime"]
    (tmp_path / "mypy.ini").write_text(
        f"[mypy]\nexplicit_package_bases = true\nmypy_path = {','.join(map(str, roots))}\n"
    )
    command = [sys.executable, "-m", "mypy", "--strict", "use.py"]
    printed = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True).stdout
    assert 'use.py:6: error: Argument 2 to "shade"' in printed and "Found 1 error" in printed


@pytest.mark.release
def test_a_project_needs_the_package_that_it_uses_and_links_its_classes(
    paint, tmp_path, monkeypatch
):
    monkeypatch.syspath_prepend(paint.out)
    gen("generate", "--spec", paint.spec / "frame", "--out", tmp_path / "out", "--project")
    project = tomllib.loads((tmp_path / "out/pyproject.toml").read_text())["project"]
    assert project["dependencies"][1:] == ["paint"]
    build = "import sys, sphinx.cmd.build as b; sys.exit(b.main(sys.argv[1:]))"
    folders = tmp_path / "out/reference", tmp_path / "html"
    machine.run_python(build, "-qW", *folders, PYTHONPATH=paint.out)
    page = (tmp_path / "html/frame/shade.html").read_text()
    assert {*re.findall(r'href="index.html#(frame\.\w+\.\w+)"', page)} == {
        "frame.cl.Mem",
        "frame.paint.Brush",
    }
    assert 'href="shade.html#frame.shade"' in (tmp_path / "html/frame/index.html").read_text()


def test_a_header_that_only_has_a_handles_name_uses_nothing(tmp_path):
    header = tmp_path / "own.h"
    for name, tag, options in (
        ("a", "_cl_mem", []),
        ("b", "mine", []),
        ("c", "_cl_mem", ["--uses="]),
    ):
        header.write_text(f"typedef struct {tag} *cl_mem;\nvoid own_take(cl_mem memory);\n")
        imported(header, tmp_path / name, *options)
        assert ("uses:" in (tmp_path / name / "api.yaml").read_text()) == (name == "a")


def test_a_mistake_in_uses_is_named(paint, tmp_path):
    spec = shutil.copytree(paint.spec, tmp_path / "spec")

    def fault(folder=spec):
        return gen("generate", "--spec", folder, "--out", tmp_path / "out", exits=2)

    assert "api.yaml:7: uses: there is no generated package paint" in fault(spec / "frame")
    (spec / "paint/overlay/mem.yaml").write_text("handles: {cl_mem: {name: Canvas}}")
    assert "cl_mem: kernelbind.cl says what this type is" in fault(spec / "paint")
    edit(spec / "paint/api.yaml", "kernelbind.cl", "frame")
    assert "these use each other" in fault()
