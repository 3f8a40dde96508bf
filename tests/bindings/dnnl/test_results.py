"""On the real oneDNN. test_libraries.py runs this file again on other versions and CPUs."""

import os
import threading

import numpy as np
import pytest

from kernelbind import dnnl
from kernelbind.errors import NotAvailableError
from support import onednn
from support.memory import at_page_end, churn
from support.onednn import DTYPES, T, laid_out, random_array, rows_of

Isa = dnnl.CpuIsa
PAIRS = [(T.F32, T.F32), (T.BF16, T.BF16), (T.U8, T.S8), (T.S8, T.S8), (T.U8, T.U8), (T.F16, T.F16)]
SEEDS = int(os.environ.get("KERNELBIND_SEEDS", 60))


def has(isa):
    return dnnl.get_effective_cpu_isa() & isa == isa


def must_work(a_dt, b_dt):
    if (a_dt, b_dt) == (T.U8, T.S8):
        return has(Isa.AVX512_CORE_VNNI) or has(Isa.AVX2_VNNI)
    return has({T.F32: Isa.AVX2, T.BF16: Isa.AVX512_CORE_BF16}.get(a_dt, Isa.AVX512_CORE_AMX_FP16))


class Problem:
    def __init__(self, seed, a_dt, b_dt):
        self.rng = rng = np.random.default_rng([seed, a_dt, b_dt])
        self.m, self.n, k, batch = (int(rng.integers(1, top)) for top in (40, 65, 90, 5))
        if has(Isa.AVX512_CORE_AMX) and a_dt != T.F32:
            k = max(k // 4 * 4, 4) if k < 32 else 64
        self.c_dt = T.S32 if a_dt in (T.U8, T.S8) else T.F32
        lda, ldb = k + int(rng.integers(3)), -(-self.n // 16) * 16
        self.ldc = self.n + int(rng.integers(2)) * 3
        a, b = (
            random_array(rng, (batch, self.m, k), a_dt),
            random_array(rng, (batch, k, self.n), b_dt),
        )
        self.gemm = dnnl.Brgemm(self.m, self.n, k, batch, lda, ldb, self.ldc, a_dt, b_dt, self.c_dt)
        self.sums = np.einsum("bmk,bkn->mn", a.astype(float), b.astype(float))
        before = random_array(rng, self.sums.shape, self.c_dt)
        if seed % 3 == 0:
            self.gemm.set_add_c(True)
            self.sums += before
        self.a, self.c = laid_out(a, lda), laid_out(before, self.ldc)
        self._b, self._steps = (b, b_dt, ldb, seed % 2), (batch, self.m * lda * a.itemsize)

    def finish(self):
        self.gemm.finalize()
        self.gemm.generate()
        (b, b_dt, ldb, is_transposed), (batch, a_step) = self._b, self._steps
        if self.gemm.get_b_pack_type() == dnnl.PackType.PACK32 or (b_dt == T.F32 and is_transposed):
            self.b, b_step = onednn.packed(b, b_dt, ldb, is_transposed)
        else:
            self.b, b_step = laid_out(b, ldb), b.shape[1] * ldb * b.itemsize
        order = self.rng.permutation(batch)
        return self.a, self.b, [(i * a_step, i * b_step) for i in order], self.c


@pytest.fixture(params=PAIRS, ids=lambda pair: "x".join(kind.name for kind in pair))
def pair(request):
    try:
        Problem(1, *request.param).finish()
    except NotAvailableError as refusal:
        assert not must_work(*request.param)
        pytest.skip(f"refused on this CPU: {refusal}")
    return request.param


def test_sums_match_numpy(pair):
    for seed in range(SEEDS):
        problem = Problem(seed, *pair)
        problem.gemm.execute(*problem.finish())
        found = rows_of(problem.c, problem.m, problem.n, problem.ldc)
        np.testing.assert_allclose(found, problem.sums, rtol=0, atol=1e-4, err_msg=f"seed {seed}")


def test_scales_and_post_ops_match_numpy(pair):
    refused = 0
    for seed in range(SEEDS):
        problem = Problem(seed, *pair)
        gemm, rng, m, n, expected = problem.gemm, problem.rng, problem.m, problem.n, problem.sums
        params, post_ops, operands = dnnl.UkernelAttrParams(), dnnl.PostOps(), []

        def scales(count, rng=rng):
            return at_page_end(rng.uniform(0.5, 2, count).astype(np.float32))

        if rng.random() < 0.6:
            gemm.set_a_scales(0)
            params.set_a_scales(
                scale := at_page_end(scales(1) / np.float32(abs(expected).max() + 1))
            )
            expected = expected * scale
        if rng.random() < 0.6:
            gemm.set_b_scales(mask := int(rng.choice([0, 2])))
            params.set_b_scales(scale := scales(n if mask else 1))
            expected = expected * scale
        for _ in range(rng.integers(1, 4)):
            shapes = [None, (1, 1), (1, n), *[(m, n)] * (problem.ldc == n)]
            if (shape := shapes[rng.integers(len(shapes))]) is None:
                post_ops.append_eltwise(dnnl.AlgKind.ELTWISE_RELU, 0.25)
                expected = np.where(expected < 0, expected / 4, expected)
                continue
            kind = T(
                rng.choice([T.F32, T.F32, T.S32, T.S8, T.U8, *[T.BF16] * has(Isa.AVX512_CORE_BF16)])
            )
            is_sum = rng.random() < 0.5
            algorithm = dnnl.AlgKind.BINARY_ADD if is_sum else dnnl.AlgKind.BINARY_MUL
            post_ops.append_binary(algorithm, dnnl.MemoryDesc(shape, kind))
            operands.append(at_page_end(random_array(rng, shape, kind)))
            operand = operands[-1].astype(float)
            expected = expected + operand if is_sum else expected * operand
        params.set_post_ops_args(operands)
        if rng.random() < 0.6:
            gemm.set_d_scales(0)
            params.set_d_scales(scale := scales(1))
            expected = expected / scale
        d_dt = T(rng.choice([T.F32, T.F32, T.S8, T.U8, *[T.BF16] * has(Isa.AVX512_CORE_BF16)]))
        try:
            gemm.set_post_ops(problem.ldc, d_dt, post_ops)
            arguments = problem.finish()
        except NotAvailableError:
            refused += 1
            continue
        del operands, post_ops
        scale = None
        churn() if seed < 3 else None
        d = laid_out(np.zeros((m, n), DTYPES[d_dt]), problem.ldc)
        gemm.execute_postops(*arguments, d, params)
        slack = 1e-4 * (abs(expected).max() + 1)
        if d_dt in (T.S8, T.U8):
            limits, slack = np.iinfo(DTYPES[d_dt]), slack + 0.5
            expected = expected.clip(limits.min, limits.max)
        found, rtol = rows_of(d, m, n, problem.ldc).astype(float), 2**-8 * (d_dt == T.BF16)
        np.testing.assert_allclose(found, expected, rtol, slack, err_msg=f"seed {seed}")
    # With float16 oneDNN takes only some types for D.
    assert refused <= SEEDS * (0.7 if T.F16 in pair else 0.05 if has(Isa.AVX512_CORE) else 0.6)


def test_the_program_that_sets_the_names():
    rng = np.random.default_rng(0)
    a, b, bias = (random_array(rng, shape, T.F32) for shape in [(2, 8, 32), (2, 32, 16), (1, 16)])
    a_scale, b_scales, d_scale = (rng.uniform(1, 2, count).astype("f4") for count in (1, 16, 1))
    c, d = np.zeros((2, 8, 16), np.float32)

    f32 = dnnl.DataType.F32
    gemm = dnnl.Brgemm(
        m=8, n=16, k=32, batch_size=2, lda=32, ldb=16, ldc=16, a_dt=f32, b_dt=f32, c_dt=f32
    )
    post_ops = dnnl.PostOps()
    post_ops.append_binary(dnnl.AlgKind.BINARY_ADD, dnnl.MemoryDesc((1, 16), f32))
    gemm.set_post_ops(ldd=16, d_dt=f32, post_ops=post_ops)
    gemm.set_a_scales(0)
    gemm.set_b_scales(2)
    gemm.set_d_scales(0)
    gemm.finalize()
    gemm.generate()
    params = dnnl.UkernelAttrParams()
    params.set_a_scales(a_scale)
    params.set_b_scales(b_scales)
    params.set_d_scales(d_scale)
    params.set_post_ops_args([bias])
    byte_offsets = [(0, 0), (a[0].nbytes, b[0].nbytes)]
    gemm.execute_postops(a, b, byte_offsets, c, d, attr_params=params)

    np.testing.assert_allclose(d, ((a @ b).sum(0) * a_scale * b_scales + bias) / d_scale, atol=1e-4)


def test_threads_share_kernels_and_each_has_its_scratchpad_and_its_tiles(pair):
    problems = [Problem(seed, *pair) for seed in (1, 2, 4)]
    prepared, wrong = [problem.finish() for problem in problems], []

    def work():
        for _ in range(100):
            for problem, (a, b, offsets, c) in zip(problems, prepared, strict=True):
                problem.gemm.execute(a, b, offsets, own := np.zeros_like(c))
                found = rows_of(own, problem.m, problem.n, problem.ldc)
                wrong.append(not np.allclose(found, problem.sums, rtol=0, atol=1e-4))
            dnnl.Brgemm.release_hw_context()

    threads = [threading.Thread(target=work) for _ in range(4)]
    [thread.start() for thread in threads]
    [thread.join() for thread in threads]
    assert wrong == [False] * 1200


def test_with_nothing_to_apply_c_may_be_d():
    gemm, c = onednn.ready(), onednn.floats(64)
    gemm.execute_postops(onednn.floats(32), onednn.floats(128), [(0, 0)] * 2, c, c)
    assert c.tolist() == [16] * 64


def test_queries(library):
    gemm = onednn.ready(["set_a_scales"])
    gemm.set_hw_context()
    assert (gemm.is_execute_postops_valid(), onednn.ready().is_execute_postops_valid()) == (
        True,
        False,
    )
    assert gemm.get_b_pack_type() is dnnl.PackType.NO_TRANS
    assert (gemm.get_scratchpad_size() > 0) == (library.minor >= 11)
    assert (onednn.binary(1, 16).length(), dnnl.MemoryDesc((3, 5), T.BF16).get_size()) == (1, 30)
    with pytest.raises(dnnl.InvalidArgumentsError):
        dnnl.set_max_cpu_isa(Isa.AVX2)
