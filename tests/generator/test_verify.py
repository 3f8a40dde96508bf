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


def test_missing_headers_are_bad_input(toy):
    assert "toy.h" in gen("verify", "toy", "--spec", toy.spec, exits=2)


def test_opencl_holds_against_the_real_headers():
    headers = machine.driver_file("pocl/include")
    report = gen("verify", "cl", "-I", headers, "--spec", machine.ROOT / "spec/cl")
    assert int(re.search(r"(\d+) claims hold", report)[1]) > 2000
    assert "clGetKernelSuggestedLocalWorkSize" in report.split()
