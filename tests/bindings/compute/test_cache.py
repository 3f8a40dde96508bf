import os
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from kernelbind.compute.devices import cache
from support import features, machine

pytestmark = pytest.mark.executes
SOURCE = '#include "outer.h"\nkernel void k(global real *x) { *x = VALUE; }'

# No compiler's options can name this path. Windows allows few such characters in a name.
UNSPELLABLE = "a - b/c -I d.cl" if machine.IS_WINDOWS else os.fsdecode(b'"\t\xff??/"\n.cl')


@pytest.fixture
def source(tmp_path, monkeypatch):
    monkeypatch.setenv("KERNELBIND_CACHE", str(tmp_path / "cache"))
    (tmp_path / "outer.h").write_text('#include "inner.h"\n')
    (tmp_path / "inner.h").write_text("typedef float real;\n#define VALUE 1\n")
    (tmp_path / "k.cl").write_text(SOURCE)
    return tmp_path / "k.cl"


@pytest.fixture
def device(target):
    return target.device if target.takes_source else pytest.skip("only source is cached")


def result(device, source, dtype="f4", options=""):
    out = np.zeros(1, dtype)
    device.program(source, options).kernel("k")(out, global_size=1)
    return out[0]


def entries():
    return sorted(cache.folder().glob("*"))


def test_a_hit_builds_no_source_and_still_checks(device, source, monkeypatch):
    assert result(device, source) == 1
    monkeypatch.setattr(type(device._backend), "build", lambda *_: pytest.fail("it was built"))
    assert result(device, source) == 1
    with pytest.raises(TypeError, match="float32, not float64"):
        result(device, source, "f8")


def test_a_nested_header_counts_and_old_entries_go(device, source, monkeypatch):
    assert result(device, source) == 1
    (first,) = entries()
    monkeypatch.setattr(cache, "MOST_BYTES", first.stat().st_size * 3 // 2)
    source.with_name("inner.h").write_text("typedef int real;\n#define VALUE 2\n")
    assert result(device, source, "i4") == 2
    assert len(entries()) == 1 and not first.exists()


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("", "-DN=2"),
        ("-DN=1", "-DN=2"),
        ("-D N=1", "-D N=2"),
        ("-Dn=2", "-DN=2"),
        ("-DA=1 -DN=A", "-DA=2 -DN=A"),
        ("", "-cl-fast-relaxed-math"),
    ],
)
def test_other_options_give_another_program(device, source, monkeypatch, first, second):
    if device.api == "cl" and "fast" in second:
        features.skip_for(device.handle, "it ignores -cl-fast-relaxed-math")
    text = """
    #if defined(__FAST_RELAXED_MATH__)
    #define N 2
    #elif !defined(N)
    #define N 1
    #endif
    kernel void k(global float *x) { *x = N; }"""
    assert [result(device, text, options=each) for each in (first, second)] == [1, 2]
    monkeypatch.setattr(type(device._backend), "build", lambda *_: pytest.fail("it was built"))
    assert [result(device, text, options=each) for each in (first, second)] == [1, 2]


def test_a_damaged_entry_is_rebuilt(device, source):
    result(device, source)
    (entry,) = entries()
    entry.write_bytes(damaged := entry.read_bytes()[:-100])
    assert result(device, source) == 1 and entry.read_bytes() != damaged


def test_declarations_are_those_of_the_build(device, source, monkeypatch):
    monkeypatch.setenv("KERNELBIND_CACHE", "0")
    program = device.program(source)
    source.with_name("inner.h").unlink()
    with pytest.raises(TypeError, match="float32, not float64"):
        program.kernel("k")(np.zeros(1), global_size=1)
    assert not source.with_name("cache").exists()


def test_processes_share_it(source):
    program = """
        import pathlib, sys, numpy
        from kernelbind import compute
        out = numpy.zeros(1, "f4")
        compute.open_device("cl").program(pathlib.Path(sys.argv[1])).kernel("k")(out, global_size=1)
        print(out[0])
    """
    with ThreadPoolExecutor(3) as pool:
        assert [*pool.map(lambda _: machine.run_python(program, source), range(3))] == ["1.0"] * 3
    assert len(entries()) == 1


def test_another_compiler_gives_another_entry(device, source, monkeypatch):
    result(device, source)
    monkeypatch.setattr(cache, "_compiler_files", lambda driver: "upgraded")
    result(device, source)
    assert len(entries()) == 2


def test_nothing_is_kept_with_an_include_that_was_not_found(device, source):
    source.write_text(f"#if 0\n#include <gone.h>\n#endif\n{SOURCE}")
    assert result(device, source) == 1 and not entries()


def test_a_variable_starts_with_its_value_cold_and_warm(device, source):
    if device.api == "cl":
        features.require(device.handle, "program-scope variables")
    text = "global int answer = 42; kernel void k(global int *x) { *x = answer++; }"
    assert [result(device, text, "i4") for _ in range(2)] == [42, 42] and len(entries()) == 1


@pytest.mark.parametrize(
    ("place", "directive"),
    [
        ("a b's größe/k.cl", "#include <outer.h>"),
        ("plain/k.cl", '#define NAME "outer.h"\n#include NAME'),
        (UNSPELLABLE, '#include "outer.h"'),
    ],
    ids=["angled", "macro", "unspellable"],
)
def test_a_files_folder_comes_before_the_working_folder(
    device, source, monkeypatch, place, directive
):
    if place == UNSPELLABLE and machine.PLATFORM == "windows":
        pytest.skip("Wine can't create a junction")
    monkeypatch.chdir(source.parent)
    path = source.parent / place
    path.parent.mkdir()
    path.write_text(SOURCE.replace('#include "outer.h"', directive))
    path.with_name("outer.h").write_text('#include "inner.h"\n')
    for value in (2, 3):
        path.with_name("inner.h").write_text(f"typedef float real;\n#define VALUE {value}\n")
        assert result(device, path) == value
