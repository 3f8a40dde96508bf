from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from kernelbind.compute.devices import cache
from support import machine

pytestmark = pytest.mark.executes
SOURCE = '#include "outer.h"\nkernel void k(global real *x) { *x = VALUE; }'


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
