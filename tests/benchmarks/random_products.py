"""Packed matmul over random shapes and types, against the fastest way of PyTorch and NumPy.

They too may prepare the weights in advance: transposed, packed, or converted to a wider type.
"""

import argparse
import statistics
import time
import warnings
from collections import defaultdict
from pathlib import Path

import numpy as np
import torch
from torch.nn.functional import linear

from benchmarks import shapes
from benchmarks.products import quantised_layer, tensor, timed
from benchmarks.timing import emit, race, report
from kernelbind import compute
from support.products import BF16

# Some of PyTorch's kernels take minutes for a type that the CPU lacks, so a corner is tried first.
CORNER, HOPELESS = (32, 256, 256), 10


def their_ways(x, w):
    """Returns functions that make each way, so that no time goes into those that drop out."""
    tx, (k, n) = tensor(x), w.shape

    def as_it_lies(dtype):
        tw = tensor(w).to(dtype)
        return (lambda: tx @ tw) if tx.dtype == dtype else (lambda: tx.to(dtype) @ tw)

    def transposed(dtype):
        tw = tensor(w).to(dtype).T.contiguous()
        return (lambda: linear(tx, tw)) if tx.dtype == dtype else lambda: linear(tx.to(dtype), tw)

    def in_numpy():
        wide = tensor(w).float().numpy()
        return (lambda: x @ wide) if x.dtype == "f4" else lambda: x.astype("f4") @ wide

    def of_bytes(tw):
        signed = tx.view(torch.int8)
        return lambda: torch._int_mm(signed, tw)

    def with_byte_weights():
        tw, ones = tensor(w).T.contiguous(), torch.ones(n, dtype=tx.dtype)
        return lambda: torch._weight_int8pack_mm(tx, tw, ones)

    ways = {}
    for dtype in {torch.float32, tx.dtype if tx.is_floating_point() else torch.float32}:
        ways[f"mm in {dtype}"] = lambda dtype=dtype: as_it_lies(dtype)
        ways[f"linear in {dtype}"] = lambda dtype=dtype: transposed(dtype)
    if not tx.is_floating_point():
        ways["_int_mm"] = lambda: of_bytes(tensor(w))
        ways["_int_mm, transposed"] = lambda: of_bytes(tensor(w).T.contiguous().T)
        # Without VNNI the quantised layers saturate, and so give wrong sums.
        for engine in ("x86", "onednn") * ("vnni" in Path("/proc/cpuinfo").read_text()):
            ways[engine] = lambda engine=engine: quantised_layer(engine, x, w, None)
    elif w.dtype == "i1" and not k % 64 and x.dtype != BF16:
        # With bfloat16, PyTorch 2.11 crashes in this kernel on a CPU with AMX.
        ways["_weight_int8pack_mm"] = with_byte_weights
    return ways | {"NumPy": in_numpy}


def least_seconds(function, repeats):
    found = []
    for _ in range(repeats):
        start = time.perf_counter()
        function()
        found.append(time.perf_counter() - start)
    return min(found)


def fastest_way(x, w):
    m, k, n = CORNER
    ways, corner = their_ways(x, w), their_ways(x[:m, :k].copy(), w[:k, :n].copy())
    # NumPy is never hopeless, and its threads would slow the others here.
    trials = {name: least_seconds(corner[name](), 3) for name in ways if name != "NumPy"}
    limit = HOPELESS * min(trials.values()) + 2e-4
    made = {name: make() for name, make in ways.items() if trials.get(name, 0) <= limit}
    heats = {name: timed(way, name == "NumPy")() for name, way in made.items()}
    return (best := min(heats, key=heats.get)), made[best]


def measure(case, rounds):
    x, w = case.operands()
    weights = compute.pack(w)
    found = compute.matmul(x, weights)[-4:]
    expected = (tensor(x[-4:]).float() @ tensor(w).float()).numpy()
    if not np.allclose(found, expected, 1e-3, 1e-4 * abs(expected).max()):
        raise SystemExit(f"The result of {case} is wrong.")
    ours, (name, theirs) = timed(lambda: compute.matmul(x, weights)), fastest_way(x, w)
    times = race(rounds, ours=ours, theirs=timed(theirs, name == "NumPy"))
    return report(f"{case}, against {name}", *times.values(), 0.8, "speed")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--count", type=int, default=30, help="how many products to draw")
    parser.add_argument("--rounds", type=int, default=5)
    options = parser.parse_args()
    warnings.simplefilter("ignore")
    speeds = defaultdict(list)
    for case in shapes.draw(options.seed, options.count):
        speeds[case.kind].append(measure(case, options.rounds))
    for kind, found in speeds.items():
        emit(f"Geometric mean of {kind}", statistics.geometric_mean(found), "speed", None)
    every = [speed for found in speeds.values() for speed in found]
    emit("Geometric mean", statistics.geometric_mean(every), "speed", 1.5)
    emit("The worst", min(every), "speed", None)
