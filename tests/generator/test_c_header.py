import pytest

from kernelbind_gen.spec.loading import load_api
from support import machine
from support.generator import TOY, gen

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
    }
    values = [api.values[f"POT_{name}"] for name in ("HALF", "MASK", "A", "C", "LIGHT")]
    assert values == [0.5, 0xFFFFFFF0, 97, 5, 0]
    handle = api.definitions.handles["pot_t"]
    assert (handle.create, handle.destroy) == ("pot_new", "pot_free")
    assert (
        functions["pot_parent"].result.borrowed
        and functions["pot_dump"].params["corner"].len == "3"
    )
    report = gen(
        "verify", "pot", "--spec", tmp_path / "spec", "-I", tmp_path, "-I", tmp_path / "far"
    )
    assert "Not checked" not in report and "7 prototype" in report
    gen("generate", "--spec", tmp_path / "spec", "--out", tmp_path / "out")
    program = (
        "from kernelbind import pot; print(pot.Shade(-1).name, pot.raw.ffi.sizeof('pot_node'))"
    )
    assert machine.run_python(program, PYTHONPATH=tmp_path / "out") == "DARK 24"


def test_what_it_leaves_out_is_named_with_its_line(imported):
    report = imported()
    for expected in (
        "pot.h:16: pot_wire is left opaque: it is packed",
        "pot_tight is left opaque",
        "pot_bits is left opaque: it has a bit-field",
        "pot.h:26: pot_printf is left out: it takes a variable number",
        "pot_precise is left out: the type long double",
        "pot_send is left out: it has pot_tight by value",
    ):
        assert expected in report


def test_a_filter_keeps_the_types_that_its_symbols_need(imported, tmp_path):
    imported("--symbols", "pot_du*", "--name", "jar")
    api = load_api(tmp_path / "spec")
    assert [*api.definitions.functions, *sorted(api.kind_of)] == ["pot_dump", "pot_shade", "pot_t"]
    assert api.manifest.name == "jar"


def test_a_header_as_windows_saves_it(imported, tmp_path):
    imported(text=b"\xef\xbb\xbf/* caf\xe9 */\r\n#define POT_N \\\r\n 3\r\nint pot_f(void);\r\n")
    assert load_api(tmp_path / "spec").values == {"POT_N": 3}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('#include "absent.h"', "absent.h"),
        ("/* nothing */", "declares nothing"),
        ("int (((", "declares nothing"),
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
