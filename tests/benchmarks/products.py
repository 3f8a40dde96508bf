"""BRGEMM against C, and matmul against NumPy and the fastest of PyTorch's kernels."""

import warnings
from functools import partial

import numpy as np
import torch

from benchmarks.from_c import repeated
from benchmarks.timing import fastest, loop, race, report, statement
from kernelbind import compute, dnnl
from kernelbind.compute import arrays
from support.products import BF16, random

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


def peers(x, w):
    if x.dtype == np.float32:
        return {"NumPy": partial(np.matmul, x, w, out=np.empty((len(x), w.shape[1]), "f4"))}
    if x.dtype == BF16:
        tx, tw = (torch.from_numpy(array.view("i2")).view(torch.bfloat16) for array in (x, w))
        by_rows = tw.T.contiguous()
        return {"mm": lambda: tx @ tw, "linear": lambda: torch.nn.functional.linear(tx, by_rows)}
    tx, tw = torch.from_numpy(x.view("i1")), torch.from_numpy(w)
    by_columns = tw.T.contiguous().T
    found = {
        "_int_mm": lambda: torch._int_mm(tx, tw),
        "_int_mm, transposed": lambda: torch._int_mm(tx, by_columns),
    }
    qx = torch.quantize_per_tensor(torch.from_numpy(x).float(), 1, 0, torch.quint8)
    qw = torch.quantize_per_tensor(tw.T.contiguous().float(), 1, 0, torch.qint8)
    for engine in {"x86", "onednn"} & set(torch.backends.quantized.supported_engines):
        torch.backends.quantized.engine = engine
        packed = torch.ops.quantized.linear_prepack(qw)
        found[f"packed {engine}"] = partial(torch.ops.quantized.linear, qx, packed, 1000.0, 0)
    return found


def measure_matmul(label, x_dtype, w_dtype, m, k, n):
    x, w = random(rng, (m, k), x_dtype), random(rng, (k, n), w_dtype)
    weights, others = compute.pack(w), peers(x, w)
    ours = partial(compute.matmul, x, weights, out=compute.matmul(x, weights))
    contenders = others | {"one": ours, "two": partial(ours, threads=2)}

    def timed(function):
        # A first call brings its operands into the caches.
        measure = statement("run()", 3, {"run": function})
        return lambda: (function(), measure())[1]

    times = race(15, **{name: timed(function) for name, function in contenders.items()})
    peer, work = fastest(times, others), f"matmul {label}, {m} x {k} x {n}"
    title = peer if peer == "NumPy" else "PyTorch"
    report(f"{work}: speed / {title}", times["one"], times[peer], 0.9, "speed")
    report(f"{work}: two threads / one", times["two"], times["one"], 1.6, "speed")


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    torch.set_num_threads(1)
    measure_bound_call()
    for types in ("f32", "f4", "f4"), ("bf16", BF16, BF16), ("int8", "u1", "i1"):
        for shape in (1024, 1024, 1024), (32, 4096, 4096):
            measure_matmul(*types, *shape)
