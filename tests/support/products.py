"""Holds matmul against NumPy. It also runs in processes with a weaker CPU, or with no oneDNN."""

import math
from random import Random

import ml_dtypes
import numpy as np

from kernelbind import compute
from support.memory import at_page_end

BF16 = ml_dtypes.bfloat16
PAIRS = [("f4", "f4"), (BF16, BF16), ("u1", "i1"), ("i1", "i1"), ("u1", "u1"), ("i1", "u1")]
MIXED = [("f2", "f2"), ("f4", "f2"), ("f4", BF16), ("f2", "f4"), (BF16, "f2")]
MIXED += [(x, w) for x in ("f4", BF16) for w in ("i1", "u1")]


def random(rng, shape, dtype):
    if np.dtype(dtype).kind in "iu":
        return rng.integers(0, 256, shape, np.uint8).view(dtype)
    return rng.uniform(-1, 1, shape).astype(dtype)


def assert_product(found, x, w):
    expected = x.astype(np.float64) @ w.astype(np.float64)
    if x.dtype.kind in "iu":
        assert found.dtype == np.int32 and np.array_equal(found, expected), (x.shape, w.shape)
    else:
        assert found.dtype == np.float32 and found.shape == expected.shape
        largest = 256 if w.dtype.kind in "iu" else 1
        assert np.allclose(found, expected, 0, 1e-6 * (len(w) + 1) * largest), (x.shape, w.shape)


def check_shapes(x_dtype, w_dtype, count, seed=0):
    rng = np.random.default_rng(seed)
    shapes = [(1, 1, 1), (1, 4200, 3), (400, 2, 1), (0, 5, 3), (3, 0, 2), (2, 3, 0), (32, 64, 64)]
    shapes += np.exp(rng.uniform(0, np.log([500, 2500, 300]), (count, 3))).astype(int).tolist()
    for m, k, n in shapes:
        x, w = at_page_end(random(rng, (m, k), x_dtype)), random(rng, (k, n), w_dtype)
        out = at_page_end(np.full((m, n), 99, np.int32 if x.dtype.kind in "iu" else np.float32))
        assert compute.matmul(x, compute.pack(w), out=out, threads=rng.integers(1, 4)) is out
        assert_product(out, x, w)


def _gelu(v):
    return v * (1 + np.vectorize(math.erf, otypes="d")(v / 2**0.5)) / 2


ACTIVATIONS = {
    None: lambda v: v,
    "relu": lambda v: np.maximum(v, 0),
    ("relu", 0.25): lambda v: np.where(v > 0, v, v / 4),
    "gelu_erf": _gelu,
    "gelu_tanh": lambda v: v * (1 + np.tanh((2 / np.pi) ** 0.5 * (v + 0.044715 * v**3))) / 2,
    "swish": lambda v: v / (1 + np.exp(-v)),
    "tanh": np.tanh,
    "logistic": lambda v: 1 / (1 + np.exp(-v)),
    "elu": lambda v: np.where(v > 0, v, np.expm1(v)),
    "mish": lambda v: v * np.tanh(np.logaddexp(0, v)),
    ("clip", -1, 2): lambda v: np.clip(v, -1, 2),
}
FLOATS, INTEGERS = ["f4", BF16, "f2"], ["u1", "i1"]


def check_layers(count, seed=0):
    """Random shapes, ranks, types, layouts and options, against NumPy in float64."""
    rng, dice = np.random.default_rng(seed), Random(seed)
    for _ in range(count):
        pick = dice.choice
        m, k, n = np.exp(rng.uniform(0, np.log([300, 5000, 200]))).astype(int).tolist()
        k, n = pick([k, k, 64, 128, 2048]), pick([n, n, 64])
        rows = pick([(m,), (m,), (), (2, m // 2), (1, 3, m // 8)])
        x_type, w_type = pick([*PAIRS, (pick(FLOATS), pick(FLOATS + INTEGERS)), *PAIRS[:2]])
        x, w = at_page_end(random(rng, (*rows, k), x_type)), random(rng, (k, n), w_type)
        if x.size and x.dtype.kind not in "iu" and dice.random() < 0.2:
            x.flat[0] = np.nan
        # The scales bring the sums near 1, where the activations bend.
        unit = k**-0.5 / np.prod([64 if each.dtype.kind in "iu" else 1 for each in (x, w)])
        options = {
            "bias": pick([None, random(rng, n, "f4"), random(rng, n, BF16), 0.5]),
            "x_scale": pick([None, None, 0.5, rng.uniform(0.5, 1, rows)]),
            "weight_scales": pick(
                [unit, at_page_end(rng.uniform(0.5, 1, n).astype("f4") * np.float32(unit))]
            ),
            "activation": pick([*ACTIVATIONS]),
            "out_dtype": pick([None, None, BF16, "f2", "i1", "i4"]),
        }
        options = options if dice.random() < 0.7 else {}
        stored = pick([w, w.T.copy()])
        is_transposed, stored = stored is not w, at_page_end(stored)
        with np.errstate(all="ignore"):
            expected = _layer(x, w, **options)
        given = {"transposed": is_transposed}
        weights = compute.pack(stored, **given) if (is_packed := dice.random() < 0.5) else stored
        given = (
            options | ({} if is_packed else given) | pick([{}, {}, {"threads": 1}, {"threads": 3}])
        )
        first = compute.matmul(x, weights, **given)
        out = at_page_end(np.full(first.shape, 99, first.dtype))
        described = x.shape, x.dtype, w.shape, w.dtype, is_transposed, is_packed, options
        for found in (
            first,
            compute.matmul(x, weights, **given),
            compute.matmul(x, weights, out=out, **given),
        ):
            _assert_close(
                found,
                expected,
                1e-4 if options else 2e-6 * k * (1 + 127 * (w.itemsize == 1)),
                described,
            )


def _layer(x, w, bias=None, x_scale=None, weight_scales=1, activation=None, out_dtype=None):
    sums = x.astype("f8") @ w.astype("f8") * np.asarray(weight_scales, "f8")
    sums = sums if x_scale is None else sums * np.asarray(x_scale)[..., None]
    return ACTIVATIONS[activation](sums if bias is None else sums + np.asarray(bias).astype("f8"))


def _assert_close(found, expected, error, described):
    assert found.shape == expected.shape, described
    if found.dtype.kind == "i":
        is_number, limits = ~np.isnan(expected), np.iinfo(found.dtype)
        expected = expected.clip(limits.min, limits.max)
        assert (abs(found - expected) <= 0.501)[is_number].all(), described
    else:
        relative = {"float32": 1e-4, "bfloat16": 2**-8, "float16": 2**-10}[found.dtype.name]
        assert np.allclose(found.astype("f8"), expected, relative, error, equal_nan=True), described
