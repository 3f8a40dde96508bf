import pytest

from kernelbind_gen.spec.loading import load_api
from support import machine
from support.generator import TOY, edit, gen

HEADER = """
#include <stdio.h>
#include <stdlib.h>
#include <sys/types.h>
#include "inner/more.h"
#define POT_VERSION "2.5.1-beta"
#define POT_HALF (1.0f / 2)
#define POT_MASK (~0u << POT_B)
#define POT_CALL(x) x
#define POT_API __attribute__((visibility("default")))
enum { POT_A = 'a', POT_B = 4, POT_C };
enum pot_shade { POT_DARK = -1, POT_LIGHT };
typedef struct pot pot_t;
typedef int pot_visit(void *data);
struct pot_node { struct pot_node *next; union { int i; float f; }; char name[POT_B * 2]; };
struct __attribute__((packed)) pot_wire { char a; int b; };
#pragma pack(push, 1)
typedef struct { char a; int b; } pot_tight;
#pragma pack(pop)
typedef struct { unsigned flag : 1; } pot_bits;
POT_API pot_t *pot_new(const char *restrict, unsigned long int size);
POT_API pot_t *pot_parent(const pot_t *pot);
void pot_free(pot_t *pot) __attribute__((nonnull(1)));
off_t pot_dump(pot_t *pot, FILE *file, const double corner[3], enum pot_shade shade);
void pot_walk(struct pot_node *first, pot_visit *visit, void (*done)(int));
int pot_printf(const char *format, ...);
long double pot_precise(void);
void pot_send(pot_tight tight);
static inline int pot_twice(int x) { if (x) { return 2 * x; } return ';'; }
#ifdef POT_EXTRA
_Bool pot_extra(void);
#endif
"""


@pytest.fixture
def imported(tmp_path):
    def run(*options, text=HEADER, exits=0):
        (tmp_path / "far/inner").mkdir(parents=True, exist_ok=True)
        (tmp_path / "far/inner/more.h").write_text("int pot_more(void);")
        (tmp_path / "pot.h").write_bytes(text if isinstance(text, bytes) else text.encode())
        arguments = [tmp_path / "pot.h", "--out", tmp_path / "spec", "-I", tmp_path / "far"]
        return gen("import", "c-header", *arguments, *options, exits=exits)

    return run


def test_what_it_imports_holds_against_the_header_and_generates(imported, tmp_path):
    imported("-D", "POT_EXTRA")
    api = load_api(tmp_path / "spec")
    functions = api.definitions.functions
    assert (api.manifest.name, api.manifest.version) == ("pot", "2.5.1")
    assert {name[4:] for name in functions} == {
        "more",
        "new",
        "parent",
        "free",
        "dump",
        "walk",
        "extra",
        "printf",
        "precise",
        "send",
    }
    values = [api.values[f"POT_{name}"] for name in ("HALF", "MASK", "A", "C", "LIGHT")]
    assert values == [0.5, 0xFFFFFFF0, 97, 5, 0]
    handle = api.definitions.handles["pot_t"]
    assert (handle.create, handle.destroy) == ("pot_new", "pot_free")
    assert functions["pot_parent"].unconfirmed and functions["pot_dump"].params["corner"].len == "3"
    report = gen(
        "verify", "pot", "--spec", tmp_path / "spec", "-I", tmp_path, "-I", tmp_path / "far"
    )
    assert "Not checked" not in report and "10 symbol" in report
    gen("generate", "--spec", tmp_path / "spec", "--out", tmp_path / "out")
    program = (
        "from kernelbind import pot; print(pot.Shade(-1).name, pot.raw.ffi.sizeof('pot_node'))"
    )
    assert machine.run_python(program, PYTHONPATH=tmp_path / "out") == "DARK 24"


def test_what_it_leaves_out_is_named_with_its_line(imported):
    report = imported()
    for expected in (
        "pot.h:9: POT_CALL is left out: it is a macro with parameters",
        "POT_API is left out: it is a macro that gives no number",
        "pot.h:29: pot_twice is left out: it is static",
        "pot_t: create is pot_new, destroy is pot_free",
        "It takes a variable number of arguments",
    ):
        assert expected in report


def test_a_filter_keeps_the_types_that_its_symbols_need(imported, tmp_path):
    imported("--symbols", "pot_du*", "--name", "jar")
    api = load_api(tmp_path / "spec")
    assert [*api.definitions.functions, *sorted(api.kind_of)] == ["pot_dump", "pot_shade", "pot_t"]
    assert api.manifest.name == "jar"


def test_each_library_goes_to_the_system_of_its_suffix(imported, tmp_path):
    imported("--library", "libp.so.2", "--library", "P2.DLL", "--library", "p.dll")
    names = load_api(tmp_path / "spec").manifest.library
    assert [*names.linux, "|", *names.windows] == ["libp.so.2", "|", "P2.DLL", "p.dll"]
    assert list(names.macos) == ["libpot.dylib"]


def test_a_header_as_windows_saves_it(imported, tmp_path):
    imported(text=b"\xef\xbb\xbf/* caf\xe9 */\r\n#define POT_N \\\r\n 3\r\nint pot_f(void);\r\n")
    assert load_api(tmp_path / "spec").values == {"POT_N": 3}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('#include "absent.h"', "absent.h"),
        ("/* nothing */", "declares nothing"),
        ("int (((", "pot.h: expected"),
    ],
)
def test_bad_input_is_refused(imported, tmp_path, text, cause):
    assert cause in imported(text=text, exits=2) and not (tmp_path / "spec").exists()


def test_a_plain_header_works_with_no_overlay_at_all(tmp_path):
    library = machine.compile_library(TOY / "toy.c", tmp_path / "libtoy.so")
    gen("import", "c-header", TOY / "toy.h", "--out", tmp_path / "spec", "--library", library)
    gen("generate", "--spec", tmp_path / "spec", "--out", tmp_path / "out")
    program = """
        from kernelbind import toy
        jar = toy.Jar("a")
        print(toy.live_jars(), jar.close(), toy.live_jars())
    """
    assert machine.run_python(program, PYTHONPATH=tmp_path / "out") == "1 None 0"


def bound(tmp_path, header, body, overlay=None, *options):
    """Returns a function that runs a program on the package of a small library."""
    (tmp_path / "t.h").write_text(header)
    (tmp_path / "t.c").write_text(
        f'#include <stdio.h>\n#include <stdlib.h>\n#include "t.h"\n{body}'
    )
    library, spec = (
        machine.compile_library(tmp_path / "t.c", tmp_path / "t.so", "-w"),
        tmp_path / "spec",
    )
    named = ["--name", "t", "--namespace", "", "--library", library, *options]
    gen("import", "c-header", tmp_path / "t.h", "--out", spec, *named)
    if overlay:
        (spec / "overlay").mkdir(exist_ok=True)
        (spec / "overlay/own.yaml").write_text(overlay)
    gen("generate", "--spec", spec, "--out", tmp_path / "out")
    assert "Not checked" not in gen("verify", "t", "--spec", spec, "-I", tmp_path)
    return lambda program: machine.run_python(f"import t\n{program}", PYTHONPATH=tmp_path / "out")


def test_symbols_aliases_variadics_and_odd_types(tmp_path):
    header = """#include <stdarg.h>
        int t_old(void) __asm__("t_new");
        int t_size_v2(void);
        #define t_size t_size_v2
        int t_sum(int n, ...);
        int t_list(va_list rest);
        typedef int t_visit(void volatile **);
        typedef float t_quad __attribute__((vector_size(16)));
        typedef struct { int n; t_visit *visit; void (**slot)(int); t_quad q; char rest[]; } t_tail;
        void (*t_pick(int which))(int);
        static const unsigned long T_WIDE = 1ul << 40;"""
    body = """int t_old(void) { return 1; } int t_size_v2(void) { return 2; }
        int t_sum(int n, ...) { va_list a; va_start(a, n); return n + va_arg(a, int); }"""
    run = bound(tmp_path, header, body)
    program = """ffi, lib = t.raw.ffi, t.raw.lib
print(t.old(), t.size(), lib.t_size(), lib.t_sum(1, ffi.cast("int", 2)), lib.T_WIDE >> 40)
print(ffi.offsetof("t_tail", "rest"), ffi.typeof("t_visit *").kind)"""
    assert run(program).split() == ["1", "2", "2", "3", "1", "48", "function"]
    edit(tmp_path / "spec/imported/t.yaml", "symbol: t_new", "symbol: t_other")
    report = gen("verify", "t", "--spec", tmp_path / "spec", "-I", tmp_path, exits=1)
    assert "MISMATCH: t_old (symbol)" in report


def test_verify_sees_a_misplaced_bit_field(tmp_path):
    bound(tmp_path, "typedef struct { int a : 3, b : 9; } t_bits; void t_f(t_bits *p);", "")
    edit(tmp_path / "spec/imported/t.yaml", "bit: 3", "bit: 4")
    report = gen("verify", "t", "--spec", tmp_path / "spec", "-I", tmp_path, exits=1)
    assert "MISMATCH: t_bits (bits)" in report


def test_what_may_free_or_fail_stays_raw(tmp_path):
    header = """typedef struct list t_list; typedef struct dev t_dev; typedef struct db t_db;
        t_list *t_list_create(void); void t_list_close(t_list *l); void t_list_destroy(t_list *l);
        void t_list_free_all(t_list *l);
        t_dev *t_dev_create(void); void t_release_lock(t_dev *d);
        void t_destroy_dev(t_dev *d, void *a);
        int t_db_open(const char *path, t_db **db); void t_db_close(t_db *db);"""
    body = """t_list *t_list_create(void) { return malloc(8); }
        void t_list_destroy(t_list *l) { puts("destroyed"); }"""
    program = """t.List().close()
shown = [name for cls in (t, t.List, t.Dev, t.Db) for name in dir(cls)]
assert not {"free_all", "release_lock", "dev_create", "db_open"} & {*shown}
assert "__init__" not in {*vars(t.Dev), *vars(t.Db)}"""
    assert bound(tmp_path, header, body)(program) == "destroyed"


def test_a_destructor_takes_a_parent_an_allocator_or_an_address(tmp_path):
    header = """typedef struct a *t_a; typedef struct b *t_b;
        t_a t_a_create(void); void t_a_destroy(t_a *a);
        t_b t_make(t_a a); void t_end(t_a a, t_b b, const void *allocator);
        int t_first(int n, const char **tail);"""
    body = """t_a t_a_create(void) { return (t_a)8; } t_b t_make(t_a a) { return (t_b)16; }
        void t_a_destroy(t_a *a) { printf("%p ", *a); }
        void t_end(t_a a, t_b b, const void *c) { printf("%p %p %p ", a, b, c); }
        int t_first(int n, const char **tail) { return n + !tail; }"""
    overlay = """{handles: {t_b: {destroy: t_end}}, functions: {t_make: Make one.,
        t_end: {params: {allocator: {fixed: NULL}}}, t_first: {params: {tail: {fixed: 0}}}}}"""
    run = bound(tmp_path, header, body, overlay)
    assert run("assert t.first(1) == 2; t.A().make().close()") == "0x8 0x10 (nil) 0x8"


@pytest.mark.parametrize("options", [[], ["--comments"]])
def test_comments_become_summaries_on_request(tmp_path, options):
    run = bound(tmp_path, '/** Count the "pots". */\nint t_count(void);', "", None, *options)
    assert run("print(t.count.__doc__)").startswith('Count the "pots".') == bool(options)


def test_a_bump_keeps_what_an_earlier_import_guessed(tmp_path):
    header = "typedef struct x t_x; t_x *t_get_new(void); void t_shut(t_x *x);"
    bound(tmp_path, header, "")
    (tmp_path / "spec/overlay/draft.yaml").unlink()
    edit(
        tmp_path / "spec/imported/t.yaml",
        "struct x}",
        "struct x, create: t_get_new, destroy: t_shut}",
    )
    gen("bump", "t", tmp_path / "t.h", "--spec", tmp_path / "spec", "--out", tmp_path / "out")
    assert load_api(tmp_path / "spec").definitions.handles["t_x"].destroy == "t_shut"
