import os
import pickle
import sys
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from random import Random

import numpy as np
import pytest

from kernelbind import compute, native
from kernelbind.compute.matmul import config, linear, numpy_post_ops, strategies, tiling
from support import machine
from support.memory import at_page_end
from support.products import BF16, MIXED, PAIRS, assert_product, check_layers, check_shapes, random

WITHOUT_VNNI = "oneDNN AVX2" if native.is_in_use else "oneDNN NumPy"


@pytest.mark.parametrize(("x_dtype", "w_dtype"), PAIRS)
def test_random_shapes_match_numpy(x_dtype, w_dtype):
    check_shapes(x_dtype, w_dtype, 60)


@pytest.mark.parametrize(("x_dtype", "w_dtype"), MIXED)
def test_mixed_types_match_numpy(x_dtype, w_dtype):
    check_shapes(x_dtype, w_dtype, 12)


in_loop = pytest.mark.skipif(not strategies.converts_in_loop(), reason="it takes C and oneDNN")


@in_loop
@pytest.mark.parametrize(("x_dtype", "w_dtype"), PAIRS + MIXED)
def test_any_blocking_gives_the_same_layer(x_dtype, w_dtype, monkeypatch):
    """The estimate would pick few of these for the small products and the cores of a test."""
    rng, dice = np.random.default_rng(7), Random(7)

    def any_blocking(problem, threads):
        rows = problem.m if problem.packs else dice.randint(1, problem.m)
        way = tiling.cut(problem, rows, dice.randint(1, 5), threads, dice.choice([4, 64]) << 12)
        return way._replace(keeps_block=dice.random() < 0.5, grain_size=dice.randint(1, 3))

    monkeypatch.setattr(tiling, "blocking_for", any_blocking)
    monkeypatch.setattr(tiling, "_TEAM_MICROSECONDS", 0)
    monkeypatch.setattr(linear, "config_for", config.config_for.__wrapped__)
    monkeypatch.setattr(linear, "_unpacked_calls", type(linear._unpacked_calls)())
    for m in 1, 2, 3, 5, 7, 11, 45:
        k, n = dice.choice([512, dice.randint(1, 700)]), dice.choice([72, dice.randint(1, 150)])
        # Small whole numbers have the same sum in any order.
        x, w = (
            at_page_end(rng.integers(-3 * (dtype != "u1"), 4, shape).astype(dtype))
            for shape, dtype in (((m, k), x_dtype), ((k, n), w_dtype))
        )
        bias, expected = rng.integers(-9, 9, n), x.astype("f8") @ w.astype("f8")
        for weights in compute.pack(w), w, at_page_end(w.T.copy()).T:
            assert np.array_equal(compute.matmul(x, weights), expected), (m, k, n)
            dtype = dice.choice(["f4", "f2", BF16])
            found = compute.matmul(x, weights, bias=bias, x_scale=0.5, out_dtype=dtype)
            assert np.array_equal(found, (expected / 2 + bias).astype(dtype)), (m, k, n, dtype)


@pytest.mark.parametrize("dtype", ["f2", BF16])
def test_every_float_of_16_bits_is_read_and_written_exactly(dtype):
    every = np.arange(2**16, dtype="u2").view(dtype)
    one, wide = np.ones((130, 1), "f4"), every.astype("f4")
    weights = compute.pack(every[None])
    with np.errstate(all="ignore"):
        for rows in 1, 130:
            assert np.array_equal(compute.matmul(one[:rows], weights)[-1], wide, equal_nan=True)
        assert np.array_equal(compute.matmul(every[:, None], one[:1])[:, 0], wide, equal_nan=True)
        # These lie on, and next to, the middle between neighbours. oneDNN may flush denormals.
        middles = (wide[:-1] / 2 + wide[1:] / 2)[abs(wide[:-1]) > 1e-37]
        sums = np.concatenate(
            [middles, *(np.nextafter(middles, np.float32(v)) for v in (0, np.inf))]
        )
        sums = np.resize(sums, len(sums) // 8 * 8)
        found = compute.matmul(one[:1], compute.pack(sums[None]), out_dtype=dtype)[0]
        assert np.array_equal(found.astype("f4"), sums.astype(dtype).astype("f4"), equal_nan=True)


@in_loop
@pytest.mark.parametrize(("x_dtype", "w_dtype"), PAIRS + MIXED)
def test_neither_operand_is_converted_as_a_whole(x_dtype, w_dtype):
    x, w, out = (
        np.ones((200, 2048), x_dtype),
        np.ones((2048, 256), w_dtype),
        np.empty((200, 256), "f2"),
    )
    weights = compute.pack(w)
    assert weights._data.nbytes == w.nbytes
    compute.matmul(x, weights, out=out)
    tracemalloc.start()
    compute.matmul(x, weights, out=out)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert (out == 2048).all() and peak < x.size


@pytest.mark.parametrize(
    "seed", [0, *(pytest.param(s, marks=pytest.mark.release) for s in range(1, 9))]
)
def test_random_layers_match_numpy(seed):
    check_layers(400, seed)


@pytest.mark.parametrize(
    ("setting", "engines"),
    [
        ({"ONEDNN_MAX_CPU_ISA": "AVX2"}, WITHOUT_VNNI),
        ({"ONEDNN_MAX_CPU_ISA": "AVX512_CORE"}, WITHOUT_VNNI),
        ({"ONEDNN_MAX_CPU_ISA": "SSE41"}, "NumPy NumPy"),
        ({"KERNELBIND_DNNL_LIBRARY": "/nowhere/libdnnl.so"}, "NumPy NumPy"),
    ],
)
def test_it_is_right_on_weaker_cpus_and_without_onednn(setting, engines):
    machine.driver_file("debian-13")
    program = """
        from support.products import *
        for pair in PAIRS + MIXED[::2]:
            check_shapes(*pair, 5)
        check_layers(100)
        print(*(repr(compute.pack(np.ones((1, 1), t)))[:-1].split()[-1] for t in ("f4", "i1")))
    """
    assert machine.run_python(program, **setting) == engines


@pytest.mark.parametrize(("x_dtype", "w_dtype"), PAIRS[2:])
def test_extreme_integers_stay_exact_beyond_the_reach_of_float32(x_dtype, w_dtype):
    def extremes(shape, dtype):
        return np.resize([np.iinfo(dtype).min + 1, np.iinfo(dtype).max], shape).astype(dtype)

    x, w = extremes((9001, 2), x_dtype).T, extremes((9001, 18), w_dtype)
    assert_product(compute.matmul(x, w), x, w)


@pytest.mark.parametrize("dtype", ["f4", BF16, "f2", "i1", "u1"])
def test_any_layout(dtype):
    rng = np.random.default_rng(1)
    x, w = random(rng, (40, 70), dtype), random(rng, (70, 90), dtype)
    for view in x[::-1], x[:, ::-1], x[::3], np.asfortranarray(x), np.broadcast_to(x[0], (5, 70)):
        assert_product(compute.matmul(view, w), view, w)
    for view in w[::-1], w[:, ::2], np.asfortranarray(w), w.astype(w.dtype.newbyteorder()):
        assert_product(compute.matmul(x, view), x, view)


def test_neither_padding_nor_aliasing_reaches_the_result():
    rng = np.random.default_rng(2)
    x, w = random(rng, (300, 530), "f4"), random(rng, (530, 530), "f4")
    weights, before = compute.pack(w), x.copy()
    x[0, 0] = np.inf
    assert np.isfinite(compute.matmul(x, weights)[1:]).all()
    x[0, 0], original, w[...] = before[0, 0], w.copy(), 0
    assert_product(compute.matmul(x, weights, out=x), before, original)


def test_threads_share_weights():
    rng = np.random.default_rng(3)
    inputs, w = random(rng, (16, 70, 300), BF16), random(rng, (300, 200), BF16)
    weights = compute.pack(w)
    with ThreadPoolExecutor(4) as pool:
        results = list(pool.map(lambda x: compute.matmul(x, weights, threads=2), inputs))
    for x, found in zip(inputs, results, strict=True):
        assert_product(found, x, w)


def test_one_row_gets_its_bias_from_onednn(monkeypatch):
    machine.driver_file("debian-13")
    monkeypatch.setattr(numpy_post_ops, "apply", None)
    x, bias = np.ones((1, 64), "f4"), np.arange(300, dtype="f4")
    found = compute.matmul(x, compute.pack(np.ones((64, 300), "f4")), bias=bias)
    assert (found == bias + 64).all()


def test_its_memory_is_a_few_tiles():
    x, out = np.ones((2, 2048, 2048), np.float32)
    weights = compute.pack(x)
    tracemalloc.start()
    compute.matmul(x, weights, out=out, threads=1)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert (out == 2048).all() and peak < 1 << 20


def test_mistakes():
    x = np.ones((2, 3), np.float32)
    weights = compute.pack(x.T)
    for error, message, mistake in [
        (TypeError, "not float64", lambda: compute.pack(np.ones((2, 2)))),
        (TypeError, "does not go with", lambda: compute.matmul(x.astype("i1"), weights)),
        (ValueError, "K differs", lambda: compute.matmul(x.T, weights)),
        (ValueError, "must be a matrix", lambda: compute.matmul(x, x[0])),
        (ValueError, "K differs", lambda: compute.matmul(x[0, 0], weights)),
        (ValueError, "bias must have 1 value, or 2", lambda: compute.matmul(x, weights, bias=x[0])),
        (ValueError, "in a row", lambda: compute.matmul(x, weights, weight_scales=x[:, :1])),
        (ValueError, "x_scale must", lambda: compute.matmul(x, weights, x_scale=x)),
        (TypeError, "bias must be a real", lambda: compute.matmul(x, weights, bias=1j)),
        (
            ValueError,
            "activation must be one of",
            lambda: compute.matmul(x, weights, activation="add"),
        ),
        (TypeError, "out_dtype must be one of", lambda: compute.matmul(x, weights, out_dtype="f8")),
        (ValueError, "packed already", lambda: compute.matmul(x, weights, transposed=True)),
        (ValueError, "shape", lambda: compute.matmul(x, weights, out=x)),
        (TypeError, "float32", lambda: compute.matmul(x, weights, out=np.ones((2, 2)))),
        (ValueError, "C order", lambda: compute.matmul(x, weights, out=x[:, :2])),
        (ValueError, "threads", lambda: compute.matmul(x, weights, threads=0)),
    ]:
        with pytest.raises(error, match=message):
            mistake()


def test_the_result_may_overwrite_its_weights_or_its_bias():
    rng = np.random.default_rng(4)
    x, w = random(rng, (200, 200), "f4"), random(rng, (200, 200), "f4")
    expected = x @ w + w[0]
    assert np.allclose(compute.matmul(x, w, bias=w[0], out=w), expected, atol=1e-4)


@pytest.mark.parametrize(("dtype", "m"), [("f4", 3), ("f4", 300), (BF16, 40), ("u1", 40)])
def test_a_repeated_layer_takes_new_values_and_is_checked_as_before(dtype, m):
    rng, k = np.random.default_rng(5), 2100
    w = random(rng, (k, k // 10), "i1" if dtype == "u1" else dtype)
    weights, out = compute.pack(w), np.empty((m, k // 10), "f4")
    for turn in range(3):
        x, (bias, scales) = random(rng, (m, k), dtype), random(rng, (2, k // 10), "f4")
        options = {"bias": bias, "weight_scales": scales, "x_scale": 0.01 * (turn + 1)}
        expected = x.astype("f8") @ w.astype("f8") * scales * options["x_scale"] + bias
        assert compute.matmul(x, weights, out=out, **options) is out
        narrow = compute.matmul(x, weights, out_dtype=BF16, **options)
        assert np.allclose(out, expected, 1e-4, 1e-3) and np.allclose(narrow, expected, 0.01, 0.01)
        one = compute.matmul(x, weights, **options | {"bias": bias[:1]})
        assert np.allclose(one, expected - bias + bias[0], 1e-4, 1e-3)
    out[0] = bias
    compute.matmul(x, weights, out=out, **options | {"bias": out[0]})
    assert np.allclose(out, expected, 1e-4, 1e-3)
    with pytest.raises(ValueError, match="bias must have 1 value"):
        compute.matmul(x, weights, out=out, **options | {"bias": bias[1:]})
    out.flags.writeable = False
    with pytest.raises(ValueError, match="out must be writable"):
        compute.matmul(x, weights, out=out, **options)


@pytest.mark.parametrize(
    "first",
    [
        "from kernelbind.compute import matmul; assert callable(matmul)",
        "from kernelbind.compute import *; assert callable(matmul)",
        "from kernelbind import compute; compute.pack",
        "from kernelbind import compute; compute.Brgemm",
        "import kernelbind.compute.matmul",
        "import kernelbind.compute.matmul.linear",
        "from kernelbind.compute.matmul import tiling",
        "import pickle, sys; pickle.loads(bytes.fromhex(sys.argv[1]))",
    ],
)
def test_matmul_is_the_function_and_not_its_package_whatever_is_imported_first(first):
    program = f"{first}; from kernelbind import compute; print(type(compute.matmul).__name__)"
    pickled = pickle.dumps(compute.pack(np.ones((1, 1), "f4")))
    assert machine.run_python(program, pickled.hex()) == "function"


def test_importing_compute_loads_only_the_empty_package():
    program = """
        import sys, kernelbind.compute
        print(*(name for name in sys.modules if "matmul" in name or "dnnl" in name))
    """
    assert machine.run_python(program) == "kernelbind.compute.matmul"


@pytest.mark.parametrize("dtype", ["f4", BF16, "f2", "i1", "u1"])
def test_weights_that_have_been_used_can_be_pickled(dtype):
    x = random(np.random.default_rng(8), (40, 7), dtype)
    first = compute.matmul(x, weights := compute.pack(x.T))
    copy = pickle.loads(pickle.dumps(weights))
    assert repr(copy) == repr(weights)
    assert all(np.array_equal(compute.matmul(x, copy), first) for _ in range(2))


THREADS = """
import os, threading, time, numpy as np
from kernelbind import compute, errors
x = np.ones((256, 512), "f4")
def is_right():
    return bool((compute.matmul(x, compute.pack(x.T)) == 512).all())
def tasks():
    return len(os.listdir("/proc/self/task"))
"""


@pytest.mark.skipif(
    not native.is_in_use or sys.platform != "linux" or len(os.sched_getaffinity(0)) < 2,
    reason="it takes C, two cores and Linux's list of threads",
)
@pytest.mark.parametrize(("limit", "started"), [("1", 0), ("2", 1)])
def test_it_uses_the_threads_that_openmp_may(limit, started):
    program = THREADS + "before = tasks(); print(is_right(), tasks() - before)"
    assert machine.run_python(program, OMP_NUM_THREADS=limit) == f"True {started}"


def test_it_works_in_a_thread_that_outlives_the_main_one():
    program = """
def late():
    threading.main_thread().join()
    print(is_right())
threading.Thread(target=late).start()"""
    assert machine.run_python(THREADS + program) == "True"


@pytest.mark.parametrize(
    ("before", "after"), [("is_right()", "ForkError"), ("start_a_team()", "True")]
)
def test_after_a_fork_it_works_or_raises(before, after):
    """The team is another library's, as PyTorch's would be. kernelbind comes after the fork."""
    program = """
import ctypes, os
def start_a_team():
    idle = ctypes.CFUNCTYPE(None, ctypes.c_void_p)(lambda data: None)
    ctypes.CDLL("libgomp.so.1").GOMP_parallel(idle, None, 2, 0)
def is_right():
    import numpy as np
    from kernelbind import compute
    x = np.ones((256, 512), "f4")
    return (compute.matmul(x, compute.pack(x.T)) == 512).all()
BEFORE
if not os.fork():
    try:
        print(is_right(), flush=True)
    except Exception as failure:
        print(type(failure).__name__, flush=True)
    os._exit(0)
os.wait()
"""
    program = program.replace("BEFORE", before)
    assert machine.run_python(program, timeout=60) == after


@pytest.mark.parametrize(("k", "n"), [(512, 333), (768, 64), (500, 130), (256, 4100)])
def test_one_row_is_right_where_many_threads_read_the_weights_in_place(k, n, monkeypatch):
    monkeypatch.setattr(linear, "_MANY_THREADS", 1)
    rng = np.random.default_rng(k)
    x, w, bias = (
        random(rng, (1, k), "f4"),
        at_page_end(random(rng, (k, n), "f4")),
        random(rng, n, "f4"),
    )
    for view in w, w[:, 3:], np.asfortranarray(w):
        assert_product(compute.matmul(x, view), x, view)
    assert np.allclose(compute.matmul(x, w, bias=bias), x @ w + bias, atol=1e-4)


@pytest.mark.parametrize("shape", [(300, 700, 900), (200, 5000, 400), (1, 4096, 2048)])
def test_the_result_does_not_depend_on_which_thread_takes_a_panel(shape):
    rng, (m, k, n) = np.random.default_rng(6), shape
    x, w = random(rng, (m, k), "f4"), random(rng, (k, n), "f4")
    weights = compute.pack(w)
    assert_product(first := compute.matmul(x, weights), x, w)
    # More callers than cores, so that threads fall behind.
    with ThreadPoolExecutor(4) as pool:
        for found in pool.map(lambda _: compute.matmul(x, weights), range(8)):
            assert np.array_equal(found, first)
