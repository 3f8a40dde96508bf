"""Draws matrix products from a seed: a shape and a pair of types."""

import math
import random
from typing import NamedTuple

import numpy as np

from support.products import BF16

# Each kind has the same share of the cases.
KINDS = {
    "float32": [("f4", "f4")],
    "bfloat16": [(BF16, BF16)],
    "float16": [("f2", "f2")],
    "integers": [("u1", "i1"), ("i1", "i1")],
    "mixed": [("f4", "f2"), ("f4", BF16), ("f4", "i1"), (BF16, "i1"), ("f2", "i1"), ("f2", "f4")],
}
MOST_ROWS, SIDES, MOST_WEIGHTS, MOST_PRODUCTS = 2048, (64, 12288), 2**25, 2**32


class Case(NamedTuple):
    kind: str
    x_dtype: np.dtype
    w_dtype: np.dtype
    m: int
    k: int
    n: int

    def __str__(self):
        return f"{self.x_dtype} x {self.w_dtype}, {self.m} x {self.k} x {self.n}"

    def operands(self):
        """Each repeats a short run of random values, which is quicker than drawing them all."""
        rng = np.random.default_rng(0)
        for shape, dtype in ((self.m, self.k), self.x_dtype), ((self.k, self.n), self.w_dtype):
            is_integer = dtype.kind in "iu"
            run = rng.integers(0, 256, 65537) if is_integer else rng.uniform(-1, 1, 65537)
            yield np.resize(run.astype(dtype), shape)


def draw(seed, count):
    kinds = list(KINDS)
    return [_case(random.Random(f"{seed} {at}"), kinds[at % len(kinds)]) for at in range(count)]


def _case(dice, kind):
    """Each size is uniform in its logarithm. Half of the cases have round sizes, as models do."""

    def size(least, most, step):
        drawn = math.exp(dice.uniform(math.log(least), math.log(most + 1)))
        return round(drawn / step) * step if is_round and drawn >= step else int(drawn)

    is_round = dice.random() < 0.5
    while True:
        m, k, n = size(1, MOST_ROWS, 16), size(*SIDES, 64), size(*SIDES, 64)
        if k * n <= MOST_WEIGHTS and m * k * n <= MOST_PRODUCTS:
            return Case(kind, *map(np.dtype, dice.choice(KINDS[kind])), m, k, n)
