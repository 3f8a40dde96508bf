import math
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from kernelbind import compute
from kernelbind.errors import NotAvailableError
from support import machine
from support.memory import at_page_end, churn
from support.products import BF16, random


@pytest.fixture(autouse=True)
def library():
    machine.driver_file("debian-13")


def brgemm(*arguments, **keywords):
    try:
        return compute.Brgemm(*arguments, **keywords)
    except NotAvailableError as failure:
        pytest.skip(str(failure))


def sums(a, b):
    return (a.astype(np.float64) @ b.astype(np.float64)).sum(0)


@pytest.mark.parametrize(
    ("a_dtype", "b_dtype"), [("f4", "f4"), (BF16, BF16), ("u1", "i1"), ("i1", "i1"), ("f2", "f2")]
)
def test_random_shapes_match_numpy(a_dtype, b_dtype):
    rng = np.random.default_rng(0)
    for batch, m, n, k in [(1, 1, 1, 1), *rng.integers(1, [5, 70, 150, 140], (40, 4)).tolist()]:
        gemm = brgemm(m, n, k, batch, a_dtype, b_dtype)
        a = at_page_end(random(rng, (batch, m, k), a_dtype))
        b = random(rng, (batch, k, n), b_dtype)
        found = gemm(a, gemm.pack(b))
        assert np.allclose(found, sums(a, b), 0, 1e-4), gemm
        run = gemm.bind(a, gemm.pack(b), out=found)
        a[...] = random(rng, a.shape, a_dtype)
        churn()
        run()
        assert np.allclose(found, sums(a, b), 0, 1e-4), gemm


@pytest.mark.parametrize(("a_dtype", "out_dtype"), [("f4", None), ("u1", None), ("u1", "i1")])
def test_scales_and_post_ops(a_dtype, out_dtype):
    rng = np.random.default_rng(1)
    a = random(rng, (2, 5, 33), a_dtype)
    b = random(rng, (2, 33, 24), "i1" if a_dtype == "u1" else "f4")
    scales, bias, rows = rng.uniform(0.5, 1, 24), rng.random(24), rng.random((5, 1))
    a_scale = 1e-3 if a_dtype == "u1" else 10
    steps = [("add", bias), ("mul", rows), ("relu", 0.5), ("clip", -3, 40), ("sub", 1)]
    options = {"a_scale": a_scale, "b_scale": scales, "d_scale": 0.5, "post_ops": steps}
    gemm = brgemm(5, 24, 33, 2, a_dtype, out_dtype=out_dtype, **options)
    expected = (sums(a, b) * a_scale * scales + bias) * rows
    expected = (np.where(expected > 0, expected, expected / 2).clip(-3, 40) - 1) / 0.5
    bound = np.zeros((5, 24), out_dtype or "f4")
    run = gemm.bind(a, gemm.pack(b), bound)
    found = gemm(a, b)
    del gemm
    churn()
    run()
    assert np.array_equal(found, bound) and np.allclose(
        found, expected, 0, 0.501 if out_dtype else 1e-3
    )


@pytest.mark.parametrize(
    ("name", "function"),
    {
        "abs": abs,
        "exp": math.exp,
        "gelu_erf": lambda v: v / 2 * (1 + math.erf(v / 2**0.5)),
        "gelu_tanh": lambda v: v / 2 * (1 + math.tanh(0.79788456 * (v + 0.044715 * v**3))),
        "logistic": lambda v: 1 / (1 + math.exp(-v)),
        "mish": lambda v: v * math.tanh(math.log1p(math.exp(v))),
        "round": round,
        "square": lambda v: v * v,
        "tanh": math.tanh,
        "elu": lambda v: v if v > 0 else math.expm1(v),
        "swish": lambda v: v / (1 + math.exp(-v)),
        "linear": lambda v: v,
        "clip": lambda v: v,
    }.items(),
)
def test_each_eltwise_step_with_its_usual_parameters(name, function):
    b = np.linspace(-3, 3, 16, dtype=np.float32)[None]
    found = brgemm(1, 16, 1, post_ops=[name])(np.ones((1, 1), np.float32), b)
    assert np.allclose(found[0], list(map(function, b[0].tolist())), atol=1e-5)


@pytest.mark.parametrize("isa", ["AVX2", "ALL"])
def test_a_nan_stays_a_nan_through_each_step(isa):
    program = """
        import numpy as np
        from kernelbind import compute
        a, b = np.ones((1, 2, 16), "f4"), np.ones((1, 16, 32), "f4") / 16
        a[0, 0, 0] = np.nan
        names = "abs elu exp gelu_erf gelu_tanh log logistic mish relu round sqrt swish tanh"
        for step in *names.split(), ("relu", 0.5), ("clip", 0, 6), ("min", 2), ("max", 0):
            gemm = compute.Brgemm(2, 32, 16, post_ops=[step, ("add", 1)])
            gemm.bind(a, gemm.pack(b), out := np.zeros((2, 32), "f4"))()
            for found in out, gemm(a, gemm.pack(b)):
                assert np.isnan(found[0]).all() and np.isfinite(found[1]).all(), step
    """
    machine.run_python(program, ONEDNN_MAX_CPU_ISA=isa)


def test_accumulating_and_any_layout_of_a():
    a, b, out = np.ones((8, 4), "f4").T, np.ones((8, 3), "f4"), np.ones((4, 3), "f4")
    gemm = brgemm(4, 3, 8, accumulate=True)
    assert gemm(a, b, out) is out
    run = gemm.bind(a, gemm.pack(b), out)
    a[...] = 2
    run()
    assert (out == 25).all()


def test_threads_share_a_kernel_and_a_bound_call():
    rng = np.random.default_rng(2)
    gemm = brgemm(32, 32, 32, 16, BF16)
    inputs, b = random(rng, (64, 16, 32, 32), BF16), random(rng, (16, 32, 32), BF16)
    packed, out = gemm.pack(b), np.zeros((32, 32), np.float32)
    run = gemm.bind(inputs[0], packed, out)
    with ThreadPoolExecutor(4) as pool:
        results = list(pool.map(lambda a: (run(), gemm(a, packed))[1], inputs))
    assert np.allclose([out, *results], [sums(a, b) for a in [inputs[0], *inputs]], 0, 1e-3)


def test_mistakes():
    gemm, a, b = brgemm(4, 3, 8), np.ones((4, 8), "f4"), np.ones((8, 3), "f4")
    for error, message, mistake in [
        (TypeError, "a must hold float32", lambda: gemm(a.astype("f8"), b)),
        (ValueError, "b must have the shape", lambda: gemm(a, b.T)),
        (ValueError, "not packed for", lambda: gemm(a, brgemm(4, 2, 8).pack(b[:, :2]))),
        (TypeError, "pack", lambda: gemm.bind(a, b, np.ones((4, 3), "f4"))),
        (ValueError, "overlaps", lambda: gemm(a, b, a.ravel()[:12].reshape(4, 3))),
        (ValueError, "m must be positive", lambda: compute.Brgemm(0, 1, 1)),
        (TypeError, "a_dtype", lambda: compute.Brgemm(1, 1, 1, a_dtype="f8")),
        (NotAvailableError, "can't compute", lambda: compute.Brgemm(1, 1, 1, 1, BF16, "f4")),
        (ValueError, "one of .*relu", lambda: compute.Brgemm(1, 1, 1, post_ops=["rleu"])),
        (ValueError, "broadcast", lambda: compute.Brgemm(2, 4, 1, post_ops=[("add", [1, 2, 3])])),
        (ValueError, "a_scale", lambda: compute.Brgemm(2, 4, 1, a_scale=[1, 2])),
        (TypeError, "out is needed", lambda: compute.Brgemm(4, 3, 8, accumulate=True)(a, b)),
    ]:
        with pytest.raises(error, match=message):
            mistake()
