"""Activations at infinities, NaN, huge values and denormals, with AVX2 and with all of this CPU."""

import ml_dtypes
import numpy as np
import pytest

from kernelbind.compute.matmul import extremes
from support import machine

PROGRAM = """
    import math
    import ml_dtypes
    import numpy as np
    from kernelbind import compute
    from kernelbind.compute.matmul import numpy_post_ops, post_ops

    def by_numpy(sums, steps, dtype):
        out = np.empty(sums.shape, dtype)
        numpy_post_ops.apply(sums, post_ops.checked_steps(steps, *sums.shape), out)
        return out

    def check(found, expected, *described):
        error = 1e-4 if expected.dtype == np.float32 else 1e-2
        found, expected = found.astype("f8"), expected.astype("f8")
        is_close = np.isclose(found, expected, error, 1e-5, equal_nan=True)
        assert is_close.all(), (described, found[~is_close], expected[~is_close])

    huge = 4e12, 7e19, 1e33, 1.8e38, 3.3e38, np.inf
    magnitudes = np.float32([0, 3e-45, 7e-42, 1e-39, 1.125, 90, *huge])
    values = np.float32([*magnitudes, *-magnitudes, *[np.nan] * 8])[None]
    one, moderate = np.ones((1, 1), "f4"), np.full_like(values, 1.125)
    pairs = ("f4", "f4"), ("u1", "i1"), (ml_dtypes.bfloat16, ml_dtypes.bfloat16)
    operands = [(one.astype(x), compute.pack(np.zeros((1, 32), w))) for x, w in pairs]
    names = "abs elu exp gelu_erf gelu_tanh log logistic mish relu round sqrt square swish tanh"
    for step in *names.split(), ("relu", 0.5), ("swish", -2), ("linear", 2, 1), ("clip", 0, 6):
        for dtype in "f4", ml_dtypes.bfloat16, "i1":
            # Only some CPUs write bfloat16, and matmul is right on all.
            own = "f4" if dtype is ml_dtypes.bfloat16 else dtype
            gemm = compute.Brgemm(1, 32, 1, out_dtype=own, post_ops=[step])
            # Moderate values come first, so that the others meet a call that was validated.
            for sums in moderate, values, np.where(np.isnan(values), 1, values):
                options = {"bias": sums[0], "activation": step, "out_dtype": dtype}
                for x, w in operands:
                    check(compute.matmul(x, w, **options), by_numpy(sums, [step], dtype), step, w)
                gemm.bind(one, gemm.pack(sums), out := np.zeros((1, 32), own))()
                for found in out, gemm(one, sums):
                    check(found, by_numpy(sums, [step], own), step, gemm)
        gemm = compute.Brgemm(1, 32, 1, post_ops=[step, "tanh"], d_scale=-2)
        check(gemm(one, values), by_numpy(values, [step, "tanh", ("div", -2)], "f4"), step)
        gemm = compute.Brgemm(1, 32, 1, post_ops=[step], accumulate=True)
        check(gemm(one, moderate * 0, values.copy()), by_numpy(values, [step], "f4"), step)

    row, weights = np.float32([np.inf, 3e38, 1e-40, np.nan] * 8), operands[0][1]
    found = compute.matmul(one, weights, bias=row, activation="gelu_erf")[0]
    assert found[0] == np.inf and found[1] == row[1] and np.isnan(found[3])
    found = compute.matmul(one, weights, bias=row, activation="log")[0]
    assert math.isclose(found[2], math.log(row[2]), rel_tol=1e-6)
"""


@pytest.mark.parametrize("isa", ["AVX2", "ALL"])
def test_fused_steps_agree_with_numpy(isa):
    machine.driver_file("debian-13")
    machine.run_python(PROGRAM, ONEDNN_MAX_CPU_ISA=isa)


def test_the_usual_activations_stay_fused():
    machine.driver_file("debian-13")
    for step in ("relu", 0), ("gelu_erf",), ("gelu_tanh",), ("swish", 1), ("tanh",), ("exp",):
        assert extremes.agreement(step) is not extremes.Agreement.UNRELIABLE, step


@pytest.mark.parametrize("dtype", ["f4", "f2", ml_dtypes.bfloat16])
def test_a_nan_of_either_sign_or_an_infinity_is_found_in_a_result(dtype):
    largest = ml_dtypes.finfo(dtype).max
    assert extremes.is_finite(np.array([largest, -largest, -0.0], dtype))
    for value in np.nan, -np.nan, np.inf:
        assert not extremes.is_finite(np.array([1, value, -1], dtype))


def test_only_sums_of_integers_with_moderate_operands_are_known_to_stay_moderate():
    u8, row = np.dtype("u1"), np.float32([0.5, -3])
    layer = [("mul", row), ("add", row), ("gelu_erf",), ("div", row)]
    assert extremes.stays_moderate(u8, layer)
    assert not extremes.stays_moderate(np.dtype("f4"), layer)
    wild = (
        ("mul", row * 1e30),
        ("add", row * np.nan),
        ("div", row * 0),
        ("linear", 1e30, 0),
        ("log",),
    )
    for step in wild:
        assert not extremes.stays_moderate(u8, [*layer, step]), step
