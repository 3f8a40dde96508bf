"""When a program's structs are measured, what that costs, and which source it is true of."""

import numpy as np
import pytest

from kernelbind.kernels.type_probe import Probe
from support import machine

MANY = """
typedef float real;
typedef struct { union { float f; int i; } u; global int *p; short2 v; real r[3000]; } Odd;
typedef struct { int n; float w; } Pair;
kernel void plain(global int *x) { *x = 1; }
kernel void pairs(global Pair *p, global real *r) { p->n = *r; }
kernel void odd(global Odd *o, Pair by) { o->u.i = by.n; }
"""
PAIR, SWAPPED = np.dtype([("n", "i4"), ("w", "f4")]), np.dtype([("w", "f4"), ("n", "i4")])


@pytest.fixture
def device(target):
    if not target.takes_source or (target.device.api == "cl" and machine.GPU):
        pytest.skip("it takes source, and on OpenCL a probe that executes")
    return target.device


@pytest.fixture
def probes(monkeypatch):
    """The source of each probe that was built."""
    built, start = [], Probe.__init__

    def counted(self, unit, usual, run):
        start(self, unit, usual, lambda code, count: built.append(code) or run(code, count))

    monkeypatch.setattr(Probe, "__init__", counted)
    return built


def members(program, name="k"):
    fields = program.kernel(name).arguments[0].value_type.fields
    return [(f.name, f.offset, f.value_type.kind, f.value_type.size, *f.shape) for f in fields]


def test_one_build_when_a_struct_gets_a_value_and_none_when_cached(
    device, probes, tmp_path, monkeypatch
):
    monkeypatch.setenv("KERNELBIND_CACHE", str(tmp_path))
    for expected in 0, 1, 1:
        program = device.program(MANY)
        program.kernel("plain").set_arg("x", device.zeros(1, "i4"))
        pairs = program.kernel("pairs")
        assert [argument.name for argument in pairs.arguments] == ["p", "r"]
        if expected:
            pairs.set_args(device.zeros(1, PAIR), device.zeros(1, "f4"))
            with pytest.raises(TypeError, match="signed at byte 0"):
                pairs.set_arg("p", device.zeros(1, SWAPPED))
            assert members(program, "odd")[1:] == [
                ("p", 8, "integer", 8),
                ("v", 16, "signed", 4),
                ("r", 20, "float", 4, 3000),
            ]
        assert len(probes) == expected


@pytest.mark.parametrize("directive", ['#include "outer.h"', '#define H "outer.h"\n#include H'])
@pytest.mark.parametrize("change", ["rewritten", "deleted"])
def test_the_answer_is_that_of_the_files_as_they_were(device, probes, tmp_path, directive, change):
    inner = tmp_path / "inner.h"
    inner.write_text("#pragma once\ntypedef struct { int n; float w; } Pair;")
    (tmp_path / "outer.h").write_text('#include "inner.h"\n#include <inner.h>\n')
    source = f"{directive}\nkernel void k(global Pair *p) {{ p->n = 1; }}"
    program = device.program(source, f"-I {tmp_path.as_posix()}")
    inner.write_text("typedef struct { float w; long n; } Pair;")
    if change == "deleted":
        inner.unlink()
    assert members(program) == [("n", 0, "signed", 4), ("w", 4, "float", 4)]
    assert len(probes) == 1


def test_members_that_macros_and_options_make(device, probes):
    source = r"""
    #define JOIN(a, b) a##b
    #define FIELDS(X) X(float, gain) X(JOIN(u, short), step)
    #define DECLARE(type, name) type name;
    #define RECORD(name) typedef struct __attribute__((packed)) name##_tag name; struct \
        __attribute__((packed)) name##_tag
    enum { ROWS = 1 << 1 };
    RECORD(S) { char first, /* ; */ second[ROWS][sizeof(short) + 1]; FIELDS(DECLARE)
    #if WIDE > 1 && defined(__OPENCL_C_VERSION__) && !defined NOWHERE
        long wide;
    #elif WIDE
        int narrow;
    #endif
        union { signed char low; struct { uchar a, b; }; }; global float (*rows)[4];
    };
    #define gain 3
    int unrelated(int x) { typedef int S; return x; }
    kernel void k(global S *s) { s->first = gain; }"""
    assert members(device.program(source, "-D WIDE=2")) == [
        ("first", 0, "signed", 1),
        ("second", 1, "signed", 1, 2, 3),
        ("gain", 7, "float", 4),
        ("step", 11, "unsigned", 2),
        ("wide", 13, "signed", 8),
        ("low", 21, "signed", 1),
        ("a", 21, "unsigned", 1),
        ("b", 22, "unsigned", 1),
        ("rows", 23, "integer", 8),
    ]
    assert len(probes) == 1


@pytest.mark.release
@pytest.mark.parametrize(
    ("body", "builds"),
    [
        ("\n#ifdef FLT_MAX\nint a;\n#else\nfloat a;\n#endif\nint b;", 1),
        ("int a;\n#ifdef FLT_MAX\nint b;\n#endif\n", 2),
        ("int a;\n#ifndef FLT_MAX\nchar never;\n#endif\nint b;", 3),
    ],
    ids=["type", "shown", "hidden"],
)
def test_the_compiler_decides_a_condition_on_its_own_macros(device, probes, body, builds):
    program = device.program(f"struct S {{ {body} }}; kernel void k(global struct S *s) {{}}")
    assert members(program) == [("a", 0, "signed", 4), ("b", 4, "signed", 4)]
    assert len(probes) == builds


def test_a_struct_whose_members_cannot_be_read_has_its_size_and_a_warning(device):
    source = """struct Opaque; struct S { int n; float w; }; struct S made(void);
    typedef struct { __typeof__(made()) in; } Hidden;
    typedef global float *Floats;
    kernel void k(global struct Opaque *o, constant Hidden *h, Floats f) { *f = h->in.w; }"""
    kernel = device.program(source).kernel("k")
    kernel.set_arg("o", device.zeros(3, "u2")).set_arg("f", device.zeros(1, "f4"))
    with pytest.warns(RuntimeWarning, match="not checked from byte 0"):
        kernel.set_arg("h", device.zeros(1, PAIR))
    with pytest.raises(TypeError, match="their sizes differ"):
        kernel.set_arg("h", device.zeros(1, "i4,f4,f4"))
    with pytest.raises(TypeError, match="float32, not int32"):
        kernel.set_arg("f", device.zeros(1, "i4"))
