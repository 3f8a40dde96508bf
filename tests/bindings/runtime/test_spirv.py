import random

import pytest

from kernelbind.kernels import read_module
from support.spirv import compile_spirv

SOURCE = """
typedef struct { char tag; double3 place; } Item;
kernel void k(global const float4 *restrict in, local short *tile, constant Item *items, long n,
              Item item, read_only image2d_t image, sampler_t sampler, global float4 *out) {
    tile[n] = items[n].place.y + item.tag;
    *out = *in + read_imagef(image, sampler, (int2)(tile[0], 0));
}"""


def test_declarations():
    found = read_module(compile_spirv(SOURCE), "il").kernels["k"]
    assert [(a.name, a.kind, a.value_type and a.value_type.size, a.readonly) for a in found] == [
        ("in", "global", 16, True),
        ("tile", "local", 2, False),
        ("items", "constant", 64, True),
        ("n", "value", 8, False),
        ("item", "value", 64, False),
        ("image", "image", None, True),
        ("sampler", "sampler", None, False),
        ("out", "global", 16, False),
    ]


def test_every_truncation_is_refused():
    binary = compile_spirv(SOURCE)
    for length in range(len(binary)):
        with pytest.raises(ValueError, match="il is not valid SPIR-V"):
            read_module(binary[:length], "il")


def test_damage_gives_a_module_or_a_value_error():
    binary, chance, refused = compile_spirv(SOURCE), random.Random(0), 0
    for _ in range(500):
        damaged = bytearray(binary)
        for _ in range(3):
            damaged[chance.randrange(len(damaged))] = chance.randrange(256)
        try:
            read_module(bytes(damaged), "il")
        except ValueError:
            refused += 1
    assert 0 < refused < 500
