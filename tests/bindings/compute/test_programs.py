"""A program's binary, and what a failed build says."""

import numpy as np
import pytest

from kernelbind import compute
from kernelbind.errors import CallError

SOURCE = """
typedef struct { int n; float w; } Pair;
kernel void k(global float *x, Pair p, float a) { *x = p.n * p.w + a; }
kernel void other(global Pair *p) { p->n = 1; }"""


@pytest.mark.executes
def test_a_binary_loads_with_its_checks(target, tmp_path):
    binary, out = target.program(SOURCE).binary, np.zeros(1, "f4")
    (tmp_path / "k.bin").write_bytes(binary)
    for code in binary, tmp_path / "k.bin":
        program = target.device.program(code)
        assert sorted(program.kernel_names) == ["k", "other"] and program.binary == binary
        program.kernel("k")(out, (3, 1.5), 2, global_size=1)
        assert out[0] == 6.5
    with pytest.raises(TypeError, match="float64"):
        program.kernel("k")(np.zeros(1), (3, 1.5), 2, global_size=1)
    if target.takes_source:
        assert program.kernel("other").dtype("p") == np.dtype([("n", "i4"), ("w", "f4")])


@pytest.mark.live_device
def test_a_damaged_binary_never_reaches_the_driver(target):
    binary = target.program(SOURCE).binary
    assert len(target.device.program(binary).kernel_names) == 2
    for damaged, words in [
        (binary[:100] + binary[101:], "checksum is wrong"),
        (binary[:-40], "not valid SPIR-V"),
    ]:
        with pytest.raises(ValueError, match=words):
            target.device.program(damaged)


@pytest.mark.stand_in
def test_another_driver_never_gets_a_binary(target):
    if not compute.devices("ze"):
        pytest.skip("there is no second API")
    other = compute.open_device("ze" if target.device.api == "cl" else "cl")
    with pytest.raises(ValueError, match=r"a binary for .*, and .* has"):
        other.program(target.program(SOURCE).binary)


@pytest.mark.parametrize("place", ["file", "header", "text"])
def test_a_build_error_names_the_file_and_shows_the_line(target, tmp_path, place):
    if not target.takes_source:
        pytest.skip("it takes no source")
    text = "kernel void f(global float *x) {\n  int i = 0;\n  x[i] = unheard_of + 1;\n}\n"
    path = tmp_path / "my stencil.cl"
    path.write_text(text if place == "file" else '\n#include "inner.h"\n')
    (tmp_path / "inner.h").write_text(text)
    with pytest.raises(CallError) as raised:
        target.device.program(text if place == "text" else path)
    named = {"file": "my stencil.cl", "header": "inner.h", "text": ""}[place]
    assert f"{named}:3:10" in str(raised.value)
    assert str(raised.value).count("x[i] = unheard_of + 1;") == 1
