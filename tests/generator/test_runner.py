"""A user's own package gets the runner. Without the extension, the same calls test its wrappers."""

import ctypes
import functools
import importlib
import random
import shutil
import sys
from pathlib import Path

import numpy as np
import pytest
import yaml

from kernelbind import native
from kernelbind.errors import ClosedError
from support import machine
from support.generator import gen

SHAPES = Path(__file__).with_name("shapes")
INTEGERS = [f"{sign}int{bits}_t" for sign in ("", "u") for bits in (8, 16, 32, 64)]
REALS = ["float", "double"]
# These travel in one register or two, of either kind or of both, or on the stack.
STRUCTS = {
    "sh_bytes_t": ["int8_t", "uint8_t", "int8_t"],
    "sh_floats_t": ["float", "float", "float"],
    "sh_shared_t": ["float", "int32_t"],
    "sh_mixed_t": ["double", "int16_t"],
    "sh_words_t": ["uint64_t", "int64_t"],
    "sh_large_t": ["double", "int8_t", "uint64_t"],
}
FLOATING_REGISTERS = {"float": 1, "double": 1, "sh_floats_t": 3}
# On Windows the wrapper calls a function that returns a floating number.
GIVES_REALS = not machine.IS_WINDOWS


def signatures():
    """Each is the type of the result, and the types of the parameters."""
    dice, numbers = random.Random(3), INTEGERS + REALS
    found = {f"number{index}": (kind, [kind]) for index, kind in enumerate(numbers)}
    for index in range(6):
        found[f"integers{index}"] = dice.choice(INTEGERS), dice.choices(INTEGERS, k=4 + 4 * index)
    for index in range(12):
        kinds = dice.choices(INTEGERS, k=12 - index) + dice.choices(REALS, k=1 + index % 8)
        found[f"mixed{index}"] = dice.choice(numbers[5:]), dice.sample(kinds, len(kinds))
    found["mixed_spilled"] = "double", ["double", "int32_t"] * 6 + ["float", "double"] * 3
    for index, struct in enumerate([*STRUCTS] * 3):
        before = dice.choices(INTEGERS, k=[0, 5, 6][index // 6]) + ["double"] * dice.choice([0, 7])
        found[f"struct{index}"] = "uint64_t", [*before, struct, "int16_t", "float"]
    for struct in STRUCTS:
        # Seven words leave one of AArch64's eight registers.
        found[f"last_register_{struct[3:-2]}"] = "uint64_t", [*["int32_t"] * 7, struct, "int16_t"]
    found["late_reals"] = "int8_t", ["int64_t"] * 4 + ["float", "sh_shared_t", "double", "int8_t"]
    found["small_struct"] = "uint64_t", ["sh_shared_t", "int16_t"]
    found["too_many_integers"] = "uint64_t", ["int32_t"] * 25
    found["too_many_mixed"] = "uint64_t", ["float", *["int32_t"] * 13]
    return found


SIGNATURES = signatures()


def drawn(dice, kind):
    if kind in STRUCTS:
        return [drawn(dice, field) for field in STRUCTS[kind]]
    if kind in REALS:
        return dice.uniform(-1e6, 1e6)
    limits = np.iinfo(kind.removesuffix("_t"))
    return dice.choice([limits.min, limits.max, dice.randint(limits.min, limits.max)])


def arguments(name):
    dice = random.Random(name)
    return [(kind, drawn(dice, kind)) for kind in SIGNATURES[name][1]]


def literal(kind, value):
    if kind in STRUCTS:
        return f"({kind}){{{', '.join(map(literal, STRUCTS[kind], value))}}}"
    return f"({kind}){value.hex() if kind in REALS else f'{value % 2**64}ull'}"


def c_source():
    """Each function hashes its arguments, and has a twin in which the compiler makes the call."""
    lines = [f'#include "{SHAPES / "shapes.c"}"']
    lines += ["#define MIX(x) { uint64_t w = 0; memcpy(&w, &x, sizeof x); h = h * 1000003 + w; }"]
    for name, fields in STRUCTS.items():
        declared = "".join(f"{kind} f{at}; " for at, kind in enumerate(fields))
        lines.append(f"typedef struct {{ {declared}}} {name};")
    for name, (result, kinds) in SIGNATURES.items():
        mixed = ""
        for at, kind in enumerate(kinds):
            parts = [f".f{field}" for field in range(len(STRUCTS.get(kind, ())))] or [""]
            mixed += "".join(f"MIX(a{at}{part}) " for part in parts)
        declared = ", ".join(f"{kind} a{at}" for at, kind in enumerate(kinds))
        answer = "h % 1000003 / -7.0" if result in REALS else "h"
        given = ", ".join(literal(*each) for each in arguments(name))
        lines.append(
            f"{result} sh_{name}({declared}) {{ uint64_t h = 0; {mixed}return {answer}; }}"
        )
        lines.append(f"{result} from_c_{name}(void) {{ return sh_{name}({given}); }}")
    return "\n".join(lines)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("shapes")
    (folder / "all.c").write_text(c_source())
    machine.compile_library(folder / "all.c", folder / "libshapes.so")
    structs = {
        name: {"fields": {f"f{at}": kind for at, kind in enumerate(fields)}}
        for name, fields in STRUCTS.items()
    }
    functions = {
        f"sh_{name}": {"returns": result, "params": {f"a{at}": k for at, k in enumerate(kinds)}}
        for name, (result, kinds) in SIGNATURES.items()
    }
    spec = shutil.copytree(SHAPES / "spec", folder / "spec")
    overlay = yaml.safe_dump({"structs": structs, "functions": functions}, sort_keys=False)
    (spec / "overlay/numbers.yaml").write_text(overlay)
    assert "and 0 raw" in gen("generate", "--spec", spec, "--out", folder / "out")
    return folder


@pytest.fixture(scope="module")
def sh(folder):
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(folder / "out")
        patch.setenv("KERNELBIND_SHAPES_LIBRARY", str(folder / "libshapes.so"))
        yield importlib.import_module("shapes")


def run(function, *given, by_runner=True, **keywords):
    """Makes a call, and sees to it that the runner made it, or else the wrapper."""
    method = function.__init__ if isinstance(function, type) else function
    if not native.is_in_use:
        return function(*given, **keywords)
    assert not by_runner or method.is_planned()
    entered, profiler = [], sys.getprofile()
    sys.setprofile(lambda frame, event, _: entered.append(frame.f_code))
    try:
        return function(*given, **keywords)
    finally:
        sys.setprofile(profiler)
        assert (getattr(method, "__wrapped__", method).__code__ in entered) != by_runner


def suits_the_runner(name):
    result, kinds = SIGNATURES[name]
    if machine.IS_WINDOWS:
        # The runner passes a floating number only on the stack, and a struct only in one word.
        has_large_struct = set(kinds) & (STRUCTS.keys() - {"sh_shared_t"})
        return len(kinds) <= 24 and not (has_large_struct or {result, *kinds[:4]} & set(REALS))
    # On AArch64 it passes no floating number on the stack, and no struct by its address.
    reals = sum(FLOATING_REGISTERS.get(kind, 0) for kind in kinds)
    return "too_many" not in name and (machine.IS_X86 or (reals <= 8 and "sh_large_t" not in kinds))


@pytest.mark.parametrize("name", SIGNATURES)
def test_arguments_and_results_travel_as_the_c_compiler_passes_them(sh, folder, name):
    from_c = getattr(ctypes.CDLL(folder / "libshapes.so"), f"from_c_{name}")
    from_c.restype = getattr(ctypes, f"c_{SIGNATURES[name][0].removesuffix('_t')}")
    given = [
        getattr(sh, kind[3:-2].title())(**{f"f{at}": each for at, each in enumerate(value)})
        if kind in STRUCTS
        else value
        for kind, value in arguments(name)
    ]
    for _ in ("cold", "warm"):
        assert run(getattr(sh, name), *given, by_runner=suits_the_runner(name)) == from_c()


@pytest.mark.parametrize("index", range(len(INTEGERS)))
def test_a_number_that_does_not_fit_is_refused_by_name(sh, index):
    limits, function = np.iinfo(INTEGERS[index].removesuffix("_t")), getattr(sh, f"number{index}")
    for value in (limits.min - 1, limits.max + 1):
        with pytest.raises(OverflowError, match="a0"):
            run(function, value)
    with pytest.raises(TypeError, match="a0"):
        run(function, 1.0)
    assert run(function, a0=np.int8(5)) == 5


def test_enums(sh):
    assert run(sh.opposite, sh.Colour.RED) is sh.Colour.BLUE
    assert run(sh.opposite, -2) is sh.Colour.RED
    unknown = run(sh.opposite, 40)
    assert isinstance(unknown, sh.Colour) and unknown == -41


def test_handles_in_and_out(sh):
    before, box = sh.live(), run(sh.Box, "crate")
    inner = run(box.nest)
    assert run(inner.outer) == box and run(box.outer) is None
    assert [run(box.holds, other=other) for other in (inner, box, None)] == [1, 0, 0]
    with pytest.raises(TypeError, match="other"):
        run(box.holds, other=int(inner))
    box.close()
    with pytest.raises(ClosedError):
        run(inner.holds, other=box)
    assert sh.live() == before + 2 and inner.outer().label() == "crate"
    inner.close()
    with pytest.raises(sh.BadError) as failure:
        run(sh.Box, "")
    assert (failure.value.function, sh.live()) == ("sh_box_create", before)


def test_buffers(sh):
    source, target = np.arange(6, dtype=np.uint16), bytearray(12)
    run(sh.reverse, target, source)
    assert target == source.tobytes()[::-1]
    target.append(0)
    for wrong, said in (bytes(12), "read-only"), (np.zeros(24, np.uint8)[::2], "contiguous"):
        with pytest.raises(ValueError, match=said):
            run(sh.reverse, wrong, source)


def test_strings(sh):
    assert [run(sh.length, text) for text in ("", "größe", None)] == [0, 7, 99]
    assert run(sh.Box("größe").label) == "größe"
    with pytest.raises(ValueError, match="text"):
        run(sh.length, "a\0b")


def test_arrays(sh):
    left, right = np.arange(400, dtype=np.float32) / 4, np.arange(-300, 100, dtype=np.int16)
    expected = left.astype(float) @ right
    dot = functools.partial(run, sh.dot, by_runner=GIVES_REALS)
    assert dot(left.tolist(), tuple(right.tolist())) == dot(left, right) == expected
    with pytest.raises(ValueError, match="right"):
        dot([1.0, 2.0], [1])
    boxes = [sh.Box("a"), sh.Box("b")]
    for height, box in enumerate(boxes, 5):
        run(box.resize, (1, 1, height))
    assert run(sh.total_height, boxes) == 11


def test_outputs(sh):
    assert run(sh.divide, -(2**40) - 3, 4) == (sh.Status.OK, -(2**38), -3, -(2.0**38))
    assert run(sh.divide, 1, -4) == (sh.Status.EMPTY, 0, 1, -0.25)
    with pytest.raises(sh.BadError):
        run(sh.divide, 1, 0)


def test_queries_are_asked_anew(sh):
    box = sh.Box("crate")
    for sides in [2, 3, 4], [2**31, 5, 1]:
        box.resize(sides)
        found = [
            run(getattr(sh.Box, f"info_{name}").fget, box) for name in ("name", "volume", "sides")
        ]
        assert found == ["crate", np.prod(sides), sides]
        assert run(box.list_sides) == sides
        assert run(box.get_info, sh.BoxInfo.SIDES) == np.uint32(sides).tobytes()


def test_structs(sh):
    given = sh.Record(tiny=-127, wide=0.1, pair=(1, 65535), colour=sh.Colour.RED)
    made = run(sh.negate, given)
    assert (made.tiny, made.wide, [*made.pair]) == (127, -0.1, [65535, 1])
    assert made.colour is sh.Colour.BLUE
    given.tiny = 128
    with pytest.raises(OverflowError, match="tiny"):
        run(sh.negate, given)


def test_chains(sh):
    scale, shift = sh.Scale(factor=1.5), sh.Shift(shift=-(2**40))
    prices = [
        run(sh.price, sh.Order(base=10, next=links), by_runner=GIVES_REALS)
        for links in ([], [scale, shift], [shift, scale])
    ]
    assert prices == [10, 15 - 2**40, (10 - 2**40) * 1.5]
    with pytest.raises((TypeError, ValueError), match="Order"):
        run(sh.price, sh.Order(next=[sh.Order()]), by_runner=GIVES_REALS)


def test_what_the_runner_cannot_call_goes_to_the_wrapper(sh):
    assert tuple(getattr(run(sh.point_at, 1.5, by_runner=False), f) for f in "xy") == (1.5, 3)
    box, seen = sh.Box("crate"), []
    assert run(box.apply, 4) == run(box.apply, 4, step=seen.append, by_runner=False) == -4
    assert seen == [4]


@pytest.mark.parametrize(
    ("name", "said"),
    [
        ("sh_divide", "The runner executes it."),
        ("sh_order_t", "The runner executes it."),
        ("sh_box_apply", "leaves a call that gives step to Python."),
        ("sh_point_at", "leaves it to Python: it returns a struct by value."),
        ("sh_too_many_integers", "too many arguments"),
        ("sh_too_many_mixed", "too many arguments"),
    ],
)
def test_explain_says_who_makes_the_call_and_why(folder, name, said):
    assert said in gen("explain", name, "--spec", folder / "spec").splitlines()[-1]
