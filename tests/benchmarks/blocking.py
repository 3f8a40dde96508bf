"""Times other blockings of random products, to show how far the estimate's choice is from the best.

Run it by itself: python -m benchmarks.blocking [SEED [COUNT]]
"""

import statistics
import sys
from functools import partial
from unittest import mock

from benchmarks import shapes
from benchmarks.timing import loop, race
from kernelbind import compute
from kernelbind.compute.matmul import config, openmp, tiling


def contender(x, w, blocking):
    """The weights remember a call's blocking, so each contender has its own."""
    config.config_for.cache_clear()
    with mock.patch.object(tiling, "blocking_for", return_value=blocking):
        (run := partial(compute.matmul, x, compute.pack(w)))()
    measure = loop(lambda count: [run() for _ in range(count)], 3)
    return lambda: measure() and measure()


def regret(case):
    x, w = case.operands()
    problem = config.problem_for(x.dtype, case.m, x.strides[0], compute.pack(w)._layout)
    ways = tiling.ranked_blockings(problem, openmp.max_threads())[:8]
    times = race(5, **{str(way): contender(x, w, way) for way in ways})
    medians = {name: statistics.median(found) for name, found in times.items()}
    chosen, best = str(ways[0]), min(medians, key=medians.get)
    print(f"{case}: {medians[chosen] / medians[best]:.2f}\n  chosen: {chosen}\n  best:   {best}")
    return medians[chosen] / medians[best]


if __name__ == "__main__":
    seed, count = map(int, [*sys.argv[1:], *["0", "30"][len(sys.argv) - 1 :]])
    print(f"Mean: {statistics.geometric_mean(map(regret, shapes.draw(seed, count))):.2f}")
