"""Holds matmul against NumPy. It also runs in processes with a weaker CPU, or with no oneDNN."""

import ml_dtypes
import numpy as np

from kernelbind import compute
from support.memory import at_page_end

BF16 = ml_dtypes.bfloat16
PAIRS = [("f4", "f4"), (BF16, BF16), ("u1", "i1"), ("i1", "i1"), ("u1", "u1"), ("i1", "u1")]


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
        assert np.allclose(found, expected, 0, 1e-6 * len(w) + 1e-6), (x.shape, w.shape)


def check_shapes(x_dtype, w_dtype, count, seed=0):
    rng = np.random.default_rng(seed)
    shapes = [(1, 1, 1), (1, 4200, 3), (400, 2, 1), (0, 5, 3), (3, 0, 2), (2, 3, 0), (32, 64, 64)]
    shapes += np.exp(rng.uniform(0, np.log([500, 2500, 300]), (count, 3))).astype(int).tolist()
    for m, k, n in shapes:
        x, w = at_page_end(random(rng, (m, k), x_dtype)), random(rng, (k, n), w_dtype)
        out = at_page_end(np.full((m, n), 99, np.int32 if x.dtype.kind in "iu" else np.float32))
        assert compute.matmul(x, compute.pack(w), out=out, threads=rng.integers(1, 4)) is out
        assert_product(out, x, w)
