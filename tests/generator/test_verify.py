import re

import pytest

from support import machine
from support.generator import TOY, edit, gen


def verify(toy, exits):
    return gen("verify", "toy", "-I", TOY, "--spec", toy.spec, exits=exits)


def test_a_true_spec_holds(toy):
    assert "; 0 do not." in verify(toy, 0)


@pytest.mark.parametrize(
    ("old", "new", "caught"),
    [
        ("uint8_t[8]", "uint8_t[9]", "toy_label_t (size)"),
        ('"uint8_t[8]"', "uint64_t", "toy_label_t (alignment)"),
        ("count: int32_t\n      spare", "spare: int32_t\n      count", "toy_tally_t (offset)"),
        ("count: int32_t", "count: uint32_t", "toy_tally_t (type)"),
        ("TOY_LIMIT: 4", "TOY_LIMIT: 5", "TOY_LIMIT (constant)"),
        ("TOY_BAD: -1", "TOY_BAD: -2", "TOY_BAD (constant)"),
        ("count: size_t", "count: uint32_t", "toy_jar_add (prototype)"),
        ("const double*", "double*", "toy_jar_add (prototype)"),
        ("{returns: int}", "{returns: long}", "toy_live_jars (prototype)"),
    ],
)
def test_a_planted_mistake_is_caught(toy, old, new, caught):
    edit(toy.overlay, old, new)
    assert f"MISMATCH: {caught}" in verify(toy, 1)


def test_what_the_headers_lack_is_listed(toy):
    edit(toy.overlay, "TOY_LIMIT: 4", "TOY_LIMIT: 4\n  TOY_NEWER: 5")
    assert "the headers lack them (1):\n  TOY_NEWER" in verify(toy, 0)


def test_what_the_spec_lacks_is_listed(toy):
    (toy.folder / "lid.h").write_text("enum toy_lid { TOY_ON, TOY_LID_FORCE_UINT32 = 9 };")
    (toy.folder / "toy.h").write_text(f"""{(TOY / "toy.h").read_text()}
        #include <stdio.h>
        #include "lid.h"
        #define TOY_MOST (1 << 4)
        #define TOY_TWICE(x) (2 * (x))
        #define TOY_API __attribute__((visibility("default")))
        typedef struct toy_box_s {{ int n; }} toy_box_t;
        int toy_stir(void), toy_private_one(void);
        static inline int toy_quick(void) {{ return 1; }}
    """)
    edit(toy.manifest, "include: [toy.h]", "include: [toy.h], differ: {toy_private_*: Not ours.}")
    assert gen("verify", "toy", "-I", toy.folder, "--spec", toy.spec).startswith(
        "Functions that the headers have and the spec lacks (1):\n  toy_stir\n"
        "Types that the headers have and the spec lacks (2):\n  toy_box_t toy_lid\n"
        "Constants that the headers have and the spec lacks (2):\n  TOY_MOST TOY_ON\n"
    )


def test_missing_headers_are_bad_input(toy):
    assert "name the folder that holds toy.h" in gen("verify", "toy", "--spec", toy.spec, exits=2)


def test_opencl_holds_against_the_real_headers():
    headers = machine.driver_file("pocl/include")
    report = gen("verify", "cl", "-I", headers, "--spec", machine.ROOT / "spec/cl")
    assert int(re.search(r"(\d+) claims hold", report)[1]) > 2000
    assert "clGetKernelSuggestedLocalWorkSize" in report.split()
