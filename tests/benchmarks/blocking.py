"""Searches for matmul's block sizes on this CPU. Run it by itself: python -m benchmarks.blocking"""

import itertools
import timeit
from functools import partial
from unittest import mock

import numpy as np

from kernelbind import compute
from kernelbind.compute import weights
from support.products import BF16, random

SHAPES = [(1024, 1024, 1024), (32, 4096, 4096)]

for x_dtype, w_dtype in ("f4", "f4"), (BF16, BF16), ("u1", "i1"):
    rng, usual = np.random.default_rng(0), weights.route(np.dtype(x_dtype), np.dtype(w_dtype))
    operands = [(random(rng, (m, k), x_dtype), random(rng, (k, n), w_dtype)) for m, k, n in SHAPES]
    found = {}
    for depth, columns in itertools.product((64, 128, 256, 512, 1024, 2048, 4096), (32, 64)):
        route = usual._replace(blocking=weights.Blocking(256, depth, columns))
        with mock.patch.object(weights, "route", return_value=route):
            packed = [(x, compute.pack(w)) for x, w in operands]
        for rows in (32, 64, 96, 128, 192, 256):
            found[rows, depth, columns] = times = []
            for x, w in packed:
                w._blocking = w._blocking._replace(rows=rows)
                run = partial(compute.matmul, x, w, out=compute.matmul(x, w))
                times.append(round(1e3 * min(timeit.repeat(run, number=1, repeat=5)), 2))
    print(np.dtype(w_dtype), "in use:", usual.blocking, found.get(usual.blocking), "ms")
    for key in (np.prod, lambda times: times[0], lambda times: times[1]):
        print("  ", sorted(found.items(), key=lambda item: key(item[1]))[:4])
