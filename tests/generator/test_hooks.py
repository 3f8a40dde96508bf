"""Hooks that a user writes, as docs/hooks.md teaches, and as it taught in the last release."""

import re
import shutil
import subprocess

import pytest

from support import machine
from support.generator import FORMAT_2, TOY, edit, gen, run_with

POT = """
#include <stdlib.h>
static int live;
struct pot { int litres; };
struct pot *pot_create(void) { live++; return calloc(1, sizeof(struct pot)); }
void pot_destroy(struct pot *pot) { live--; free(pot); }
void pot_resize(struct pot *pot, int litres) { pot->litres = litres; }
int pot_fill(struct pot *pot, int litres) { return pot->litres - litres; }
"""
POT_OVERLAY = """
handles: {pot_t: {type: struct pot*, name: Pot, create: pot_create, destroy: pot_destroy}}
functions:
  pot_create: {returns: pot_t}
  pot_destroy: {params: {vessel: pot_t}}
  pot_resize: {params: {vessel: pot_t, litres: int}, %s}
  pot_fill: {returns: int, params: {vessel: pot_t, litres: int}, %s}
"""


def page(name, release=None):
    if release is None:
        return (machine.ROOT / "docs" / name).read_text()
    command = ["git", "show", f"{release}:docs/{name}"]
    return subprocess.check_output(command, cwd=machine.ROOT, text=True)


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


@pytest.mark.parametrize(
    ("release", "init"), [(FORMAT_2, "from . import sizes"), (FORMAT_2, ""), (None, "")]
)
def test_the_example_of_the_page(tmp_path, release, init):
    source = re.search(r"```py\n(.*?)```", page("hooks.md", release), re.S)[1]
    manifest = (
        f"format: {2 if release else 3}, name: pot, namespace: '', title: Pot, version: '1.0'"
    )
    own = "naming: {prefix: pot}, hooks: pot_hooks"
    files = {
        "pot.c": POT,
        "pot_hooks/__init__.py": init,
        "pot_hooks/sizes.py": source,
        "spec/api.yaml": f"{{{manifest}, library: {{}}, {own}}}",
        "spec/overlay/pots.yaml": POT_OVERLAY % tuple(re.findall("In the overlay: (.*)", source)),
    }
    write(tmp_path, files)
    library = machine.compile_library(tmp_path / "pot.c", tmp_path / "libpot.so")
    gen("generate", "--spec", tmp_path / "spec", "--out", tmp_path / "out")
    program = """
        import pot, pytest
        small, large = pot.Pot(), pot.Pot()
        small.resize(2), large.resize(9)
        for _ in range(3):
            assert (small.fill(2), large.fill(3)) == (0, 6)
            with pytest.raises(ValueError, match="more than the pot holds"):
                small.fill(3)
    """
    paths = f"{tmp_path}:{tmp_path / 'out'}"
    machine.run_python(program, PYTHONPATH=paths, KERNELBIND_POT_LIBRARY=library)


def test_each_name_that_the_last_release_documented_is_still_documented():
    def names(text):
        lines = re.findall(r"(?:auto\w+::|attribute::|:members:) (.+)", text)
        return {name for line in lines for name in re.findall(r"\w+", line.partition("(")[0])}

    today = page("runtime.rst")
    today += "".join(page(included) for included in re.findall("include:: (.+)", today))
    assert names(page("runtime.rst", FORMAT_2)) - names(today) == set()


def test_what_the_runtimes_page_offers_to_hooks(toy):
    hooks = """
from kernelbind import runtime as rt, toy

seen, SPARE = [], rt.Fact[list]()

def see(*given):
    seen.append(given)

@rt.remembered
def first_count(jar):
    return jar.tally().count

def note_created(jar):
    rt.on_last_close(jar, lambda held: seen.append(("closed", held.pointer)))
"""
    write(toy.spec, {"toy_hooks/__init__.py": "", "toy_hooks/jars.py": hooks})
    edit(toy.manifest, "naming:", "hooks: toy_hooks\nnaming:")
    edit(
        toy.overlay,
        "  toy_jar_create:\n",
        "  toy_jar_create:\n    after: [jars.note_created(jar)]\n",
    )
    edit(toy.overlay, "    summary: Put", '    guards: ["jars.see(jar, count)"]\n    summary: Put')
    scribble = 'params: {memory: void*}\n    guards: ["jars.see(memory)"]'
    edit(toy.overlay, "params: {memory: void*}", scribble)
    program = f"""
        import sys, weakref, pytest
        sys.path.append({str(toy.spec)!r})
        from kernelbind import errors, runtime as rt, toy
        from toy_hooks import jars
        ffi = toy.raw.ffi

        jar, memory = toy.Jar("sweets"), bytearray(3)
        assert jars.first_count(jar) == 0
        jar.add([1, 2]), toy.scribble(memory)
        (handle, count), (span,) = jars.seen
        assert handle is jar and count == 2 and jars.first_count(jar) == 0
        assert isinstance(span, rt.Span) and isinstance(jar, rt.Reference)
        assert (span.nbytes, span.owner, ffi.buffer(span.pointer)[:]) == (3, None, b"\\1\\0\\0")
        with pytest.raises(BufferError):
            memory.append(0)
        own = rt.Span(ffi.new("char[]", 5), 5, owner=jar)
        assert (len(own.pointer), own.nbytes, own.owner) == (5, 5, jar)
        assert rt.readable(b"abc", "data").nbytes == rt.writable(memory, "data").nbytes == 3
        with pytest.raises(ValueError, match="data is read-only"):
            rt.writable(b"abc", "data")
        del own, handle, jars.seen[:]

        held = rt.resource(jar)
        assert isinstance(held, rt.Resource) and ffi.typeof(held.pointer) is ffi.typeof("toy_jar_t")
        assert jars.SPARE.get(jar) is None and jars.SPARE.setdefault(held, [1]) == [1]
        jars.SPARE.set(jar, [2])
        assert jars.SPARE.get(rt.borrow(toy.Jar, held.pointer)) == [2]
        assert rt.handle_of(toy.Jar, held) == jar and held.state is None

        tally = ffi.new("toy_tally_t *")
        rt.check(jar, held.lib.toy_jar_tally(held.pointer, tally), "toy_jar_tally")
        assert rt.from_c(toy.Tally, tally[0]) == toy.Tally(count=2, total=3)
        with pytest.raises(toy.BadError):
            rt.check(jar, -1, "toy_jar_tally")

        class Thing: ...
        things = [Thing(), Thing(), Thing()]
        alive = weakref.WeakSet(things)
        held.keep(things[0]), held.bind("slot", things[1]), held.offer("slot", things[2])
        assert list(held.kept.values()) == things[:1] and held.slots == {{"slot": things[1]}}
        del things
        assert len(alive) == 3
        held.let_go(), held.bind("slot", None)
        assert len(alive) == 0

        written = ffi.new("toy_jar_t *")
        held.lib.toy_jar_create(b"child", written)
        child = rt.own(toy.Jar, written[0], held.lib, held)
        assert rt.resource(child).parents == [held]
        with pytest.raises(errors.InUseError):
            rt.take(jar, "jar")
        jar.close()
        assert jars.seen == [("closed", held.pointer)]
        del held
        assert toy.live_jars() == 2
        taken = rt.take(child, "child")
        destroy = taken.disown()
        assert child.closed and taken.destroy is None
        destroy(taken.pointer)
        assert toy.live_jars() == 1
        del taken
        print(toy.live_jars())
    """
    assert toy.run(program) == "0"


def test_is_done_and_wait_tell_how_long_a_command_holds_its_memory(toy):
    source = """
        #include <stdlib.h>
        int *toy_bell(void) { return calloc(1, sizeof(int)); }
        void toy_bell_destroy(int *bell) { free(bell); }
        void toy_bell_ring(int *bell) { *bell = 1; }
        void toy_jar_send(void *jar, void *data, size_t size, int **bell) { *bell = toy_bell(); }
    """
    overlay = """
        handles: {toy_bell_t: {type: struct bell*, destroy: toy_bell_destroy}}
        functions:
          toy_bell_destroy: {params: {bell: toy_bell_t}}
          toy_bell_ring: {params: {bell: toy_bell_t}}
          toy_jar_send:
            holds: completion
            params:
              jar: toy_jar_t
              data: {type: const void*, len: size}
              size: size_t
              bell: {type: toy_bell_t*, dir: out, role: event}
    """
    hooks = """
from kernelbind import toy
def is_done(bell): return bool(toy.raw.ffi.cast("int *", bell.pointer)[0])
def wait(bell): print("waited at the exit")
"""
    files = {"toy_hooks/__init__.py": "", "toy_hooks/bells.py": hooks}
    write(toy.spec, files | {"overlay/bells.yaml": overlay})
    stated = "hooks: toy_hooks\ncompletion: {is_done: bells.is_done, wait: bells.wait}"
    edit(toy.manifest, "naming:", f"{stated}\nnaming:")
    write(toy.folder, {"bells.c": source})
    library = machine.compile_library(toy.folder / "bells.c", toy.folder / "all.so", TOY / "toy.c")
    program = f"""
        import sys, pytest
        sys.path.append({str(toy.spec)!r})
        from kernelbind import toy
        jar, first, second = toy.Jar("sweets"), bytearray(3), bytearray(3)
        bell = jar.send(first)
        jar.send(second).close()
        with pytest.raises(BufferError):
            first.append(0)
        bell.ring(), bell.close()
        first.append(0)
        with pytest.raises(BufferError):
            second.append(0)
    """
    assert toy.run(program, KERNELBIND_TOY_LIBRARY=library) == "waited at the exit"


@pytest.mark.parametrize("keys", ["at_exit: a.b", "is_done: a.b", "adapter: a.b, wait: a.b"])
def test_completion_names_one_way_to_follow_commands(toy, keys):
    edit(toy.manifest, "naming:", f"hooks: toy_hooks\ncompletion: {{{keys}}}\nnaming:")
    assert "completion: give one of 'adapter'" in toy.generate(exits=2)


def test_a_guard_that_is_added_to_a_launch_sees_every_call(tmp_path):
    spec = shutil.copytree(machine.ROOT / "spec/cl", tmp_path / "cl")
    init, guard = re.findall(r":caption: my_hooks/.*?\n\n(.*?)```", page("hooks.md"), re.S)
    write(tmp_path, {"my_hooks/__init__.py": init, "my_hooks/luck.py": guard})
    edit(spec / "api.yaml", "hooks: kernelbind.hooks.cl", "hooks: my_hooks")
    added = "\n      - luck.refuse_13(global_work_size)"
    start = "\n      - launches.check_range(global_work_offset, global_work_size, local_work_size)"
    edit(spec / "overlay/kernel.yaml", start, added + start)
    program = """
        import numpy as np
        from kernelbind import cl, native
        device = cl.platforms()[0].devices()[0]
        context, counts = cl.Context([device]), np.zeros(13, np.int32)
        queue = cl.CommandQueue(context, device)
        source = "kernel void count(global int *x) { x[get_global_id(0)]++; }"
        program = context.create_program_with_source(source)
        program.build()
        kernel = cl.Kernel(program, "count")
        buffer = context.create_buffer(cl.MemFlags.READ_WRITE, 52)
        queue.enqueue_write_buffer(buffer, counts)
        kernel.set_arg(0, buffer)
        for size in (13, 8, 13, 8, 8, 13):
            try:
                queue.enqueue_nd_range_kernel(kernel, (size,))
                print("ran", end=" ")
            except ValueError as failure:
                print(str(failure)[:2], end=" ")
        queue.enqueue_read_buffer(buffer, counts)
        assert counts.tolist() == [3] * 8 + [0] * 5
        assert not native.is_in_use or queue.enqueue_nd_range_kernel.is_planned()
    """
    assert run_with(spec, program) == "13 ran 13 ran ran 13"
