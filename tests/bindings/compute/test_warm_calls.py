"""A call that follows others accepts, refuses and computes just what a first call does."""

import copy
import ctypes
import random
import warnings

import ml_dtypes
import numpy as np
import pytest

from kernelbind import compute
from kernelbind.compute.devices.arguments import ArrayCheck
from kernelbind.compute.matmul import linear
from kernelbind.kernels import KernelArgument, ValueType, pack_value, records
from kernelbind.kernels.packer import Packer
from support import machine


def outcome(function, *arguments, **keywords):
    try:
        with warnings.catch_warnings(action="error"):
            found = function(*arguments, **keywords)
    except (TypeError, ValueError, OverflowError, RuntimeWarning) as failure:
        return type(failure), str(failure)
    if isinstance(found, np.ndarray):
        return "returns", found.shape, found.dtype, found.tobytes()
    return "returns", found


def walk(seed, choices, steps):
    """Yields valid arguments, which are the first choices, in turn with a few of them changed."""
    dice, usual = random.Random(seed), {name: options[0] for name, options in choices.items()}
    for _ in range(steps):
        changed = dice.sample([*choices], dice.choice([0, 1, 1, 2]))
        yield usual | {name: dice.choice(choices[name]) for name in changed}


def readonly(array):
    array.flags.writeable = False
    return array


def unaligned(array):
    return np.frombuffer(bytearray(b"\0" + array.tobytes()), array.dtype, offset=1).reshape(
        array.shape
    )


def test_the_packer_agrees_with_the_general_rules():
    edges = [0, 1, -1, 127, 128, 255, 256, -129, 2**24 + 1, 2**31, -(2**31), 2**32, 2**63, 2**64]
    numbers = [*edges, True, 0.5, -0.0, 65520.0, 3.4028235e38, 1e39, 1e-46, np.inf, np.nan, None]
    with np.errstate(all="ignore"):
        for code in "bBhHiIlLqQefd?":
            numbers += [*np.array([1, 200, 2**31, 2**62 + 2**38 + 1, -1]).astype(code)]
    numbers += [np.float64(1e39), np.float32("nan"), np.timedelta64(1, "s"), np.array(2), 1j]
    dice = random.Random(0)
    scalars = [(kind, width) for kind in ("signed", "unsigned", "integer") for width in (1, 4, 8)]
    for kind, width in *scalars, ("float", 2), ("float", 4), ("float", 8):
        for lanes in 1, 3:
            declared = ValueType(kind, width, lanes)
            packer = Packer(KernelArgument(0, "a", "value", "T", declared))
            for value in dice.sample(numbers * 2, 2 * len(numbers)):
                value = value if lanes == 1 else tuple(dice.sample([value, 1, 2], 3))
                expected = outcome(pack_value, declared, value, packer.name)
                assert outcome(packer.packed, value) == expected, (declared, value)


def test_the_packer_agrees_with_the_general_rules_on_records_and_arrays():
    class Pair(ctypes.Structure):
        _fields_ = ("x", ctypes.c_float), ("y", ctypes.c_float)

    class Mixed(ctypes.Structure):
        _fields_ = ("x", ctypes.c_float), ("y", ctypes.c_int)

    swapped = np.dtype({"names": ["x", "y"], "formats": ["f4", "i4"], "offsets": [4, 0]})
    dtypes = ["f4,f4", "f4,i4", ">f4,>f4", swapped, "c8", "f8", "V8", "V4"]
    dice, run = random.Random(0), np.arange(8, dtype="f4")
    values = [Pair(1, 2), Mixed(1, 2), (Pair * 2)(), b"1234", b"12345678", bytearray(8), bytes(12)]
    values += [run[:2], run[:3], run[:4], run[:4:2], run[:2].view("i4"), run[:2].astype(">f4")]
    values += [np.ma.masked_equal(run[:2], 1), memoryview(run[:2])]
    for dtype in dtypes:
        array = np.frombuffer(run, dtype)
        values += [array[1], array[1:2], array[1:3], array[1:2].reshape(())]
    layout = records.layout_of(np.dtype("f4,f4"))
    for declared in ValueType("struct", 8, 1, layout), *(ValueType("float", 4, n) for n in (2, 3)):
        packer = Packer(KernelArgument(0, "a", "value", "T", declared))
        for value in dice.sample(values * 4, 4 * len(values)):
            expected = outcome(pack_value, declared, value, packer.name)
            assert outcome(packer.packed, value) == expected, (declared, value)


SOURCE = """
typedef struct { float x, y; } Point;
kernel void move(global Point *points, global const float3 *steps, int n, local int *room) {
    room[0] = n;
    points[get_global_id(0) % 2].x = steps[0].y * steps[get_local_id(0) / 64].z + n;
}"""


@pytest.mark.executes
def test_a_kernel(target):
    point, program = np.dtype([("x", "f4"), ("y", "f4")]), target.program(SOURCE)
    swapped = np.dtype({"names": ["x", "y"], "formats": ["f4", "f4"], "offsets": [4, 0]})
    askew = np.dtype({"names": ["x", "y"], "formats": ["f4", "f2"], "itemsize": 8})
    dtypes = point, swapped, askew, point.newbyteorder(), "f4,i4", "c8", "f8", "f4", "V8", "V4"
    steps, on_device = np.ones((3, 4), "f4"), target.device.empty((3, 4), "f4").fill(1)
    choices = {
        "points": [
            *(lambda dtype=dtype: np.zeros(4, dtype) for dtype in dtypes),
            lambda: np.zeros(4, [*point.descr, ("z", "f4")])[["x", "y"]],
            lambda: np.zeros(5, "f4"),
            lambda: np.zeros(8, point)[::2],
            lambda: readonly(np.zeros(4, point)),
            lambda: unaligned(np.zeros(4, point)),
            lambda: np.broadcast_to(np.zeros(1, point), 4),
        ],
        "steps": [
            *(steps, steps.reshape(4, 3), steps.view("i4"), steps.ravel()[:6]),
            *(on_device, on_device.reshape(4, 3), on_device.view("i4"), on_device.reshape(-1)[:6]),
        ],
        "n": [1, 1.0, True, np.int32(2), np.float32(2), np.int64(2**31), 2**31],
        "room": [compute.LocalMemory(4), compute.LocalMemory(1 << 30), 4],
        "global_size": [2, 2.0, (2,), [2, 1], (2.0,), 0, -2, np.int64(2), np.float32(2), None],
        "local_size": [None, 1, 1.0, True, (2,), 0, 1 << 20],
        "global_offset": [None, 1, 1.0, (1, 1), -1],
    }

    def call(kernel, points, **others):
        kernel(points := points(), **others)
        return points.tobytes()

    warm, kinds = program.kernel("move"), set()
    for given in walk(0, choices, 150):
        cold = program.kernel("move")
        definition = cold._definition = copy.copy(cold._definition)
        definition.checks = [ArrayCheck(argument) for argument in cold.arguments]
        expected = outcome(call, cold, **given)
        assert outcome(call, warm, **given) == expected, given
        kinds.add(expected[0])
    assert kinds >= {"returns", TypeError, ValueError}


@pytest.mark.parametrize("dtype", ["f4", ml_dtypes.bfloat16, "i1"])
@pytest.mark.parametrize("usual", ["plain", "unpacked", "layer"])
def test_matmul(dtype, usual, monkeypatch):
    rng = np.random.default_rng(0)
    x, w = (rng.integers(-3, 4, shape).astype(dtype) for shape in ((4, 16), (16, 16)))
    row, with_nan = np.arange(16, dtype="f4"), x.astype("f4")
    with_nan[0, 0] = np.nan
    rows = [row[:1], row[:8], row[::-1], row.view("i4"), row.astype(">f4"), row[None], row * 1e37]
    packed, first = compute.pack(w), slice(None) if usual == "layer" else slice(1, None)
    outs = [
        lambda x: np.zeros((4, 16), "f4"),
        lambda x: None,
        lambda x: np.zeros((4, 16), "i4"),
        lambda x: np.zeros((4, 16), "i1"),
        lambda x: np.zeros((4, 16), ">f4"),
        lambda x: np.zeros((16, 4), "f4").T,
        lambda x: np.zeros((2, 16), "f4"),
        lambda x: readonly(np.zeros((4, 16), "f4")),
        lambda x: unaligned(np.zeros((4, 16), "f4")),
        lambda x: x,
    ]
    choices = {
        "x": [
            *(np.copy, unaligned, np.asfortranarray, lambda x: x.view(f"u{x.itemsize}")),
            *(lambda x: x[::-1], lambda x: x[:, :8], lambda x: x.reshape(2, 2, 16)[::-1]),
            *(
                lambda x: x.astype(">f4"),
                lambda x: with_nan.astype(dtype if x.itemsize > 1 else "f4"),
            ),
            lambda x: np.ma.masked_equal(x, 1),
        ],
        "weights": [packed, w, w.T, w[:8], w.view(f"u{w.itemsize}"), packed][usual == "unpacked" :],
        "out": outs[first],
        "bias": [row, None, 1.0, "1", *rows][first],
        "weight_scales": [None, row, *rows],
        "x_scale": [None, 2.0, np.float32(3), 1e39, np.inf, True, 1j, row[:4]],
        "activation": ["exp", None, "relu", "log", "gelu", ("relu", 0.5), ["relu", "x"]][first],
        "out_dtype": [None, "f4", np.float16, "i1", float, ">f4"],
        "threads": [None, 1, 1.0, True, 0],
        "transposed": [False, True, 0, None],
    }

    def call(weights, x, out, x_values=x, **options):
        given = x(x_values.copy())
        return compute.matmul(given, weights, out=out(given), **options)

    kinds = set()
    for given in walk(1, choices, 250):
        with monkeypatch.context() as patch:
            patch.setattr(linear, "_unpacked_calls", type(linear._unpacked_calls)())
            expected = outcome(call, **given | {"weights": copy.copy(given["weights"])})
        for _ in range(2):
            assert outcome(call, **given) == expected, given
        kinds.add(expected[0])
    assert kinds >= {"returns", TypeError, ValueError}


def test_brgemm():
    machine.driver_file("debian-13")
    a = np.arange(32, dtype="f4").reshape(4, 8) / 64

    def build(n=16):
        return compute.Brgemm(4, n, 8, post_ops=["exp"])

    warm, b = build(), np.ones((8, 16), "f4")
    choices = {
        "a": [a, a.view("i4"), a[::-1], a.T, unaligned(a), a.astype(">f4"), a * np.nan],
        "b": [warm.pack(b), b, b.view("i4"), b[:4], build(15).pack(b[:, :15])],
        "out": [np.copy, np.asfortranarray, unaligned, readonly, np.ravel, np.float64],
    }

    def call(gemm, a, b, out):
        return gemm(a, b, out(np.zeros((4, 16), "f4")))

    def bound(gemm, a, b, out):
        gemm.bind(a, b if isinstance(b, compute.PackedBatch) else gemm.pack(b), out)()
        return out

    for given in walk(2, choices, 60):
        expected = outcome(call, build(), **given)
        assert outcome(call, warm, **given) == expected, given
        out = given["out"](np.zeros((4, 16), "f4"))
        found = outcome(bound, warm, **given | {"out": out})
        assert found == expected or "returns" not in (found[0], expected[0]), given
