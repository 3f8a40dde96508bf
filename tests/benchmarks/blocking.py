"""Searches for matmul's block sizes on this CPU. Run it by itself: python -m benchmarks.blocking"""

import itertools
import timeit
from functools import partial
from unittest import mock

import numpy as np

from kernelbind import compute
from kernelbind.compute.matmul import config, tiling
from support.products import BF16, random

SHAPES = [(1, 4096, 4096), (32, 4096, 4096), (128, 768, 3072), (2048, 2048, 2048)]

for x_dtype, w_dtype in ("f4", "f4"), (BF16, BF16), ("u1", "i1"):
    rng, usual = np.random.default_rng(0), tiling.strategy_for(np.dtype(w_dtype))
    operands = [(random(rng, (m, k), x_dtype), random(rng, (k, n), w_dtype)) for m, k, n in SHAPES]
    depths = [size // np.dtype(w_dtype).itemsize for size in (1024, 2048, 4096, 8192)]
    found = {}
    for sizes in itertools.product((64, 128, 256), depths, (32, 64)):
        strategy, found[sizes] = usual._replace(tile=tiling.TileSizes(*sizes)), []
        config.config_for.cache_clear()
        with mock.patch.object(tiling, "find_strategy", return_value=strategy):
            for x, w in operands:
                run = partial(compute.matmul, x, compute.pack(w))
                found[sizes].append(round(1e6 * np.median(timeit.repeat(run, number=1, repeat=15))))
    print(np.dtype(w_dtype), "in use:", usual.tile, found.get(usual.tile), "us")
    for key in (np.prod, *(lambda times, at=at: times[at] for at in range(len(SHAPES)))):
        print("  ", sorted(found.items(), key=lambda item: key(item[1]))[:3])
