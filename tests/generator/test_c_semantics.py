"""Small libraries that gcc builds. A binding does what a C program would, or says why not."""

import platform
import textwrap

import pytest

from support import machine
from support.generator import gen

RAISES = """
import array, copy, t
from t.raw import ffi, lib
def raises(kind, function, *arguments, **keywords):
    try:
        function(*arguments, **keywords)
    except kind as failure:
        return str(failure)
    raise AssertionError("it was accepted")
"""


class Library:
    def __init__(self, folder, header, body, overlay=""):
        self.folder, spec = folder, folder / "spec"
        (folder / "t.h").write_bytes(header.encode("latin-1"))
        (folder / "t.c").write_text(f'#include "t.h"\n{body}')
        library = machine.compile_library(folder / "t.c", folder / "t.so", "-w", "-Wno-psabi")
        named = ["--name", "t", "--namespace", "", "--library", library, "--comments"]
        self.report = gen("import", "c-header", folder / "t.h", "--out", spec, *named)
        (spec / "overlay").mkdir(exist_ok=True)
        (spec / "overlay/own.yaml").write_text(overlay or "{}")
        self.report += gen("generate", "--spec", spec, "--out", folder / "out")
        gen("verify", "t", "--spec", spec, "-I", folder)

    def run(self, program):
        for native in "01":
            source = RAISES + textwrap.dedent(program)
            machine.run_python(source, PYTHONPATH=self.folder / "out", KERNELBIND_NATIVE=native)


def test_what_c_writes_reaches_the_caller(tmp_path):
    header = """#include <stddef.h>
        typedef struct { int x, y; } t_point; typedef struct t_s *t_handle;
        typedef struct { void *data; size_t size; } t_val;
        typedef struct { size_t size; const void *data; } t_view;
        typedef struct { t_view name; } t_named;
        void t_halve(double *v, size_t n); void t_count(int *v, size_t n); int t_last(int v[2]);
        void t_mirror(t_point p[2]); void t_handles(t_handle out[2]);
        void t_replace(t_val *v); void t_consume(t_val *v); void t_give(t_val *v);
        t_view t_tail(t_view v); size_t t_length(t_named n);"""
    body = """void t_halve(double *v, size_t n) { while (n--) v[n] /= 2; }
        void t_count(int *v, size_t n) { while (n--) v[n] += n; }
        int t_last(int v[2]) { return v[1]; }
        void t_mirror(t_point p[2]) { p[1].x = -p[1].x; }
        void t_replace(t_val *v) { *v = (t_val){"soup", 4}; }
        void t_give(t_val *v) { t_replace(v); }
        void t_consume(t_val *v) { *(char *)v->data = '!'; v->data += 1; v->size -= 1; }
        t_view t_tail(t_view v) { return (t_view){v.size - 1, v.data + 1}; }
        size_t t_length(t_named n) { return n.name.size; }"""
    overlay = """
        structs: {t_val: {fields: {data: {len: size}}}, t_view: {view: true}}
        functions:
          t_halve: {params: {v: {len: n}}}
          t_count: {params: {v: {len: n, dir: inout}}}
          t_replace: {params: {v: {dir: inout}}}
          t_consume: {params: {v: {dir: inout}}}
          t_give: {params: {v: {dir: out}}}"""
    Library(tmp_path, header, body, overlay).run("""
        t.halve(values := [1, 3]), t.count(counts := array.array("i", [5, 5])), t.halve([])
        assert values == [0.5, 1.5] and list(counts) == [5, 6] and t.last((1, 2)) == 2
        assert "C has set v[0] to 0.5" in raises(TypeError, t.halve, (1, 3))
        assert "can't take" in raises(TypeError, t.halve, array.array("f", [1e-45]))
        t.mirror([t.Point(), point := t.Point(x=3)])
        assert point.x == -3 and not hasattr(t, "Handles") and not hasattr(t.Handle, "handles")
        t.replace(val := t.Val(data=bytearray(b"?")))
        assert val.data == t.give().data == b"soup"
        val.data = whole = bytearray(b"abc")
        t.consume(val), t.consume(val)
        assert whole == b"!!c" and bytes(val.data) == b"c"
        assert t.tail(b"soup") == b"oup" and t.length(t.Named(name=b"soup")) == 4
    """)


def test_unions_and_complex_numbers_go_by_value_or_stay_out(tmp_path):
    header = """
        typedef double t_lanes __attribute__((vector_size(16)));
        typedef union { double s[2]; struct { double x, y; }; t_lanes v; } t_double2;
        typedef struct { char kind; union { int i; float f; _Bool on; }; } t_tagged;
        typedef union { struct { const char *text; } named; long n; } t_risky;
        typedef struct { long double x; } t_only; typedef struct { long n; float f; } t_mixed;
        typedef struct { float f; int : 8; } t_gap;
        double t_imag(t_double2 z); double t_real(t_double2 z); int t_int(t_tagged v);
        t_tagged t_tag(int i); t_risky t_risk(void); t_only t_wide(double x);
        double t_sixth(double first, int a, int b, int c, int d, int e, t_mixed m);
        double _Complex t_twice(double _Complex z);
        double t_lane(t_lanes v); float t_gapped(t_gap g);
        __attribute__((ms_abi)) int t_windows(int a, int b);"""
    body = """double t_imag(t_double2 z) { return z.y; } double t_real(t_double2 z) { return z.x; }
        int t_int(t_tagged v) { return v.i; } t_tagged t_tag(int i) { return (t_tagged){1, i}; }
        t_only t_wide(double x) { return (t_only){x}; }
        double t_sixth(double first, int a, int b, int c, int d, int e, t_mixed m)
            { return first + m.n + m.f; }
        double _Complex t_twice(double _Complex z) { return 2 * z; }"""
    overlay = "functions: {t_imag: {params: {z: {as: double _Complex}}}}"
    library = Library(tmp_path, header, body, overlay)
    for name, reason in {
        "t_lane": "it passes t_lanes by value, which travels in a vector register",
        "t_gapped": "it passes t_gap by value, which has a bit-field without a name",
        "t_windows": "it has another calling convention",
    }.items():
        assert f"{name} is left out: {reason}" in library.report
    library.run("""
        assert t.imag(1 + 2j) == lib.t_imag({"s": [1, 2]}) == 2 and t.twice(1 + 2j) == 2 + 4j
        assert t.real(t.Double2(x=3, y=4)) == t.real(t.Double2(s=[3, 4])) == 3
        assert "not s and y" in raises(ValueError, t.Double2, s=[1, 2], y=3)
        assert t.int_(t.Tagged(i=7)) == 7 and t.int_(t.Tagged(f=1.0)) == 0x3F800000
        # As a float these bits are a NaN that Python would change, and as a bool they are invalid.
        odd = t.tag(0x7F800005)
        assert odd.on is None and t.int_(odd) == t.int_(copy.copy(odd)) == 0x7F800005
        assert float((wide := lib.t_wide(2.5)).x) == 2.5 and not hasattr(t, "risk")
        assert t.sixth(100, 1, 2, 3, 4, 5, t.Mixed(n=20, f=3)) == 123
    """)


@pytest.mark.skipif("x86_64" not in platform.machine(), reason="these are x86-64's")
def test_what_only_gcc_reads_costs_only_its_own_declaration(tmp_path):
    header = """#include <xmmintrin.h>
        typedef int bool;
        #if __GNUC__ < 5 || defined __clang__
        #error needs gcc
        #endif
        void t_give_back(void *p); void *t_take(int n) __attribute__((malloc(t_give_back)));
        typedef _Decimal128 t_money;
        typedef struct { char c; t_money m; } t_account;
        int t_balance(t_account a);
        struct __attribute__((scalar_storage_order("big-endian"))) t_wire { int n; };
        int t_send(struct t_wire w);
        _Float16 t_half(void); int t_cost$(void); int t_atom(_Atomic int *p);
        /** Caf\xe9. */
        bool t_add(bool a, int b$);
        #define T_TEXT "caf\xe9"
        #define T_CHAR '\xe9'
        #define T_HERE __LINE__
        enum { T_GONE = 1, T_NEW = 2 };
        #define T_GONE t_add(1, 2)
        #define T_NEW 3"""
    library = Library(tmp_path, header, "bool t_add(bool a, int b) { return a + b; }")
    for name in "t_money t_balance t_send t_half t_cost$ t_atom T_TEXT T_HERE T_GONE".split():
        assert f"{name} is left out" in library.report
    assert "t_take is left out" not in library.report
    library.run("assert (t.add(200, 100), lib.T_CHAR, lib.T_NEW) == (300, -23, 3)")
