"""BRGEMM against C, and matmul against NumPy and the fastest of PyTorch's kernels."""

import os
import statistics
import sys
import time
import warnings
from functools import partial

import numpy as np
import torch
from torch.nn.functional import gelu, linear

from benchmarks import limits
from benchmarks.from_c import repeated
from benchmarks.timing import emit, fastest, loop, race, report, statement
from kernelbind import compute, dnnl
from kernelbind.compute import arrays
from support.products import BF16, random

SHAPES = [(1, 4096, 4096), (32, 4096, 4096), (128, 768, 3072), (2048, 2048, 2048), (64, 64, 64)]
TYPES = [("f32", "f4", "f4"), ("bf16", BF16, BF16), ("int8", "u1", "i1")]
CORES, SCALE = len(os.sched_getaffinity(0)), 1e-5
rng = np.random.default_rng(0)


def measure_bound_call():
    gemm = compute.Brgemm(16, 16, 16, 16)
    a, c, scratchpad = (arrays.aligned_zeros(s, "f4") for s in [(16, 16, 16), (16, 16), (4096,)])
    a[...] = random(rng, a.shape, "f4")
    b, offsets, lib = gemm.pack(a), np.array(gemm._offsets), dnnl.raw.lib
    memory = map(arrays.address, (a, b._data, offsets, c, scratchpad))
    in_c = repeated(
        "brgemm", lib.dnnl_brgemm_set_hw_context, lib.dnnl_brgemm_execute, gemm._kernel, *memory
    )
    times = race(ours=statement("run()", 2000, {"run": gemm.bind(a, b, c)}), c=loop(in_c, 2000))
    report("Bound BRGEMM, 16^3 x 16, f32: speed / C", *times.values(), 0.9, "speed")


def tensor(array):
    is_bf16 = array.dtype == BF16
    return (
        torch.from_numpy(array.view("i2")).view(torch.bfloat16)
        if is_bf16
        else torch.from_numpy(array)
    )


def quantised_layer(engine, x, w, bias):
    qx = torch.quantize_per_tensor(tensor(x.view("u1")).float(), 1, 0, torch.quint8)
    qw = torch.quantize_per_tensor(tensor(w).T.contiguous().float(), 1, 0, torch.qint8)
    torch.backends.quantized.engine = engine
    packed = torch.ops.quantized.linear_prepack(qw, bias)
    return partial(torch.ops.quantized.linear, qx, packed, 1000.0, 0)


def peers(x, w, bias):
    """Their ways with the weights as they lie, as they like them, and with a bias and GELU."""
    tx, tw, tb = tensor(x), tensor(w), torch.from_numpy(bias)
    by_rows = tw.T.contiguous()
    if x.dtype.kind != "u":
        as_given = {"mm": lambda: tx @ tw} | ({"NumPy": lambda: x @ w} if x.dtype == "f4" else {})
        tb = tb.to(tx.dtype)
        return (
            as_given,
            {"linear": lambda: linear(tx, by_rows)},
            {"gelu": lambda: gelu(linear(tx, by_rows, tb))},
        )
    tx, by_columns = tx.view(torch.int8), by_rows.T
    prepared = {"_int_mm, transposed": lambda: torch._int_mm(tx, by_columns)}
    layers = {
        "gelu of _int_mm": lambda: gelu(torch.add(tb, torch._int_mm(tx, by_columns), alpha=SCALE))
    }
    for engine in {"x86", "onednn"} & set(torch.backends.quantized.supported_engines):
        run = quantised_layer(engine, x, w, tb)
        prepared[engine], layers[f"gelu of {engine}"] = run, lambda run=run: gelu(run())
    return {"_int_mm": lambda: torch._int_mm(tx, tw)}, prepared, layers


def timed(function, uses_numpy=False, is_small=False, last=[False]):  # noqa: B006
    """NumPy's threads and OpenMP's go on spinning after their work, and would slow each other."""

    def repeat(seconds):
        start, count = time.perf_counter(), 0
        while (elapsed := time.perf_counter() - start) < seconds or not count:
            function()
            count += 1
        return elapsed / count

    def measure():
        if is_small:
            return repeat(2e-4) and repeat(5e-4)
        # Weights take many passes to settle in the caches.
        repeat(0.15 if uses_numpy or last[0] else 0.03)
        last[0] = uses_numpy
        return repeat(0.01)

    return measure


def measure_matmul(label, x_dtype, w_dtype, m, k, n):
    """Returns the packed product's share of its peer's speed."""
    x, w, bias = random(rng, (m, k), x_dtype), random(rng, (k, n), w_dtype), random(rng, n, "f4")
    weights, (as_given, prepared, layers) = compute.pack(w), peers(x, w, bias)
    layer = {"x_scale": SCALE} if label == "int8" else {"out_dtype": x_dtype}
    ours = {
        "packed": lambda: compute.matmul(x, weights),
        "layer": lambda: compute.matmul(x, weights, bias=bias, activation="gelu_erf", **layer),
        "unpacked": lambda: compute.matmul(x, w),
        "one": lambda: compute.matmul(x, weights, threads=1),
        "all": lambda: compute.matmul(x, weights, threads=CORES),
    }
    if CORES > 2:
        ours["half"] = lambda: compute.matmul(x, weights, threads=CORES // 2)
    by_numpy = ["NumPy", *["unpacked"] * (label == "f32" and m == 1)]
    # The smallest shape is not worth a second thread, so it has time for many short rounds.
    is_small = k <= 64
    least = limits.contenders(label, m, weights._data, 1 if is_small else CORES)
    contenders = as_given | prepared | layers | ours | least
    times, work = (
        race(
            301 if is_small else 7,
            **{n: timed(f, n in by_numpy, is_small) for n, f in contenders.items()},
        ),
        f"{label}, {m} x {k} x {n}",
    )
    ratios = [
        report(f"{title}: {work}", times[own], times[fastest(times, others)], target, "speed")
        for title, own, others, target in [
            ("Packed", "packed", as_given | prepared, 0.95),
            ("Bias and GELU", "layer", layers, 1.2),
            ("Unpacked", "unpacked", as_given, 0.8),
            ("All cores / fewer", "all", {"one", "half"} & set(ours), 1.0),
        ]
    ]
    limit = times[max(least, key=lambda name: statistics.median(times[name]))]
    for title, others, target in ("Packed", as_given | prepared, 0.95), ("GELU", layers, 1.2):
        report(
            f"The limit for {title}: {work}", limit, times[fastest(times, others)], target, "speed"
        )
    return ratios[0]


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    measure_bound_call()
    types = [each for each in TYPES if each[0] in sys.argv[1:] or not sys.argv[1:]]
    packed = [measure_matmul(*each, *shape) for each in types for shape in SHAPES]
    emit("Packed: Geometric mean", statistics.geometric_mean(packed), "speed", 1.25)
