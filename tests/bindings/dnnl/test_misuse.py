"""What would kill the process, or give a wrong result with a status of success, in C."""

import json

import pytest

from support import machine

PROGRAM = """
import json, os, sys
import ml_dtypes, numpy as np
from kernelbind import dnnl
from support.onednn import *

P, OFFSETS = dnnl.PackType, [(0, 0), (128, 512)]

def run(gemm=None, **changes):
    given = {"a": floats(64), "b": floats(256), "byte_offsets": OFFSETS, "c": floats(64)} | changes
    gemm = gemm or ready()
    (gemm.execute_postops if "d" in given else gemm.execute)(**given)

def post(*steps, **values):
    run(ready(*steps), d=floats(64), attr_params=params(**values))

def pack(*, generate=True, source=128, target=128, **changes):
    given = {"k": 8, "n": 16, "in_pack_type": P.NO_TRANS, "in_ld": 16, "out_ld": 16}
    transform = dnnl.Transform(**given | {"in_dt": T.F32, "out_dt": T.F32} | changes)
    generate and transform.generate()
    transform.execute(floats(source), floats(target))

def closed():
    gemm = ready()
    gemm.close(), gemm.close()
    return gemm

def unsupported():
    gemm = small_gemm(a_dt=T.F64, b_dt=T.F64)
    try:
        gemm.finalize()
    except dnnl.UnimplementedError:
        return gemm

def with_bias(*dims, ldd=16, **options):
    return ["set_post_ops", ldd, T.F32, binary(*dims, **options)]

# Each in a process of its own, forked before the library is loaded.
for source in json.loads(sys.argv[1]):
    if not os.fork():
        try:
            eval(source)
            print("it was accepted", flush=True)
        except Exception as failure:
            print(f"{type(failure).__name__}: {failure}".replace("\\n", " "), flush=True)
        os._exit(0)
    if status := os.wait()[1]:
        print("it ended with", os.waitstatus_to_exitcode(status), flush=True)
"""
SAME = "(x := floats(256))"
MISUSES = {
    "run(small_gemm())": "ValueError: This Brgemm is only described",
    "run(small_gemm(['finalize']))": "generate() must be called first to execute it",
    "small_gemm(['generate'])": "ValueError: This Brgemm is only described",
    "unsupported().generate()": "ValueError: This Brgemm is of no use",
    "small_gemm().get_scratchpad_size()": "ValueError: This Brgemm is only described",
    "small_gemm().set_hw_context()": "ValueError: This Brgemm is only described",
    "ready().set_add_c(True)": "ValueError: This Brgemm can't be changed",
    "ready().set_a_scales(0)": "ValueError: This Brgemm can't be changed",
    "ready().set_post_ops(16, T.F32)": "ValueError: This Brgemm can't be changed",
    "run(closed())": "ClosedError",
    "run(a=floats(63))": "ValueError: a has 252 bytes, but a tile of 128 starts at byte 128",
    "run(b=floats(255))": "ValueError: b has 1020 bytes",
    "run(c=floats(63))": "ValueError: c has 252 bytes, but this call needs 256",
    "run(ready(['set_post_ops', 16, T.S8]), d=np.zeros(63, 'i1'))": "ValueError: d has 63 bytes",
    "run(ready(lda=9))": "ValueError: a has 256 bytes",
    "run(a=None)": "TypeError: a must be a buffer",
    "run(b=None)": "TypeError: b must be a buffer",
    "run(c=None)": "TypeError: c must be a buffer",
    "run(c=bytes(256))": "ValueError: c is read-only",
    "run(a=np.ones(64))": "TypeError: a must hold float32, not float64",
    "run(c=np.ones(64, 'i4'))": "TypeError: c must hold float32, not int32",
    "run(a=np.ones((8, 8), 'f4').T)": "ValueError: a must be contiguous",
    f"run(b={SAME}, c=x[64:128])": "ValueError: The result overlaps a or b",
    f"run(ready(['set_post_ops', 16, T.S8]), c={SAME}, d=x.view('i1'))": "must be apart",
    "run(byte_offsets=None)": "TypeError: byte_offsets must be a sequence",
    "run(byte_offsets=OFFSETS[:1])": "ValueError: byte_offsets has 1 pairs, but batch_size is 2",
    "run(byte_offsets=[(0, 0), (-4, 0)])": "ValueError: a has 256 bytes",
    "run(byte_offsets=[(0, 0), (32, 128)])": "ValueError: byte_offsets count bytes",
    "run(byte_offsets=[(0, 0), (2, 0)])": "ValueError: byte_offsets count bytes",
    "small_gemm(lda=7)": "ValueError: lda is 7, but it must be at least k, 8",
    "small_gemm(ldb=15)": "ValueError: ldb is 15",
    "small_gemm(ldc=15)": "ValueError: ldc is 15",
    "small_gemm(['set_post_ops', 15, T.F32])": "ValueError: ldd is 15",
    "small_gemm(lda=2**32 + 8)": "ValueError: With lda of",
    "small_gemm(batch_size=0)": "ValueError: batch_size must be positive",
    "small_gemm(m=0)": "ValueError: m must be positive",
    "small_gemm(k=0)": "ValueError: k must be positive",
    "small_gemm(a_dt=T.U8, b_dt=T.S8)": "ValueError: c_dt must be S32",
    "small_gemm(a_dt=T.UNDEF)": "ValueError: a_dt must be one of",
    "ready(a_dt=T.F64, b_dt=T.F64)": "UnimplementedError: dnnl_brgemm_finalize failed",
    "small_gemm(['set_add_c', 2])": "TypeError: add_c must be True or False",
    "small_gemm(['set_b_scales', 1])": "ValueError: The mask must be 0 for one scale, or 2",
    "small_gemm(['set_b_scales', 3])": "ValueError: The mask must be 0",
    "small_gemm(['set_a_scales', 2])": "ValueError: The mask must be 0",
    "small_gemm(['set_d_scales', 2])": "ValueError: The mask must be 0",
    "post()": "ValueError: There is nothing to apply",
    "post(['set_a_scales'])": "ValueError: set_a_scales() was not called on attr_params",
    "run(ready(['set_d_scales']), d=floats(64))": "set_d_scales() was not called on attr_params",
    "post(['set_a_scales'], a_scales=floats(1), d_scales=floats(1))": "not called on the Brgemm",
    "post(['set_b_scales', 2], b_scales=floats(15))": "15 values, but its mask means 16",
    "post(['set_b_scales', 0], b_scales=floats(16))": "16 values, but its mask means 1",
    "params(a_scales=np.ones(1))": "TypeError: a_scales must hold float32, not float64",
    "post(with_bias(1, 16))": "ValueError: post_ops_args has 0 operands, for 1 binary",
    "post(with_bias(1, 16), post_ops_args=[None])": "TypeError: post_ops_args[0] must be a buffer",
    "post(with_bias(1, 16), post_ops_args=[floats(15)])": "post_ops_args[0] has 60 bytes",
    "post(with_bias(1, 16), post_ops_args=[np.ones(16)])": "post_ops_args[0] must hold float32",
    "small_gemm(with_bias(4, 1))": "oneDNN misreads (4, 1)",
    "small_gemm(with_bias(16))": "oneDNN misreads (16,)",
    "small_gemm(with_bias(1, 8))": "oneDNN misreads (1, 8)",
    "small_gemm(with_bias(4, 16, strides=(32, 1)))": "ValueError: A binary operand must be dense",
    "small_gemm(with_bias(1, 16, ldd=32))": "needs ldc == ldd",
    "small_gemm(with_bias(4, 16, ldd=32), ldc=32)": "needs ldc == ldd == n",
    "pack(generate=False)": "ValueError: This Transform is only described",
    "pack(source=127)": "ValueError: source has 508 bytes, but this call needs 512",
    "pack(target=127)": "ValueError: target has 508 bytes, but this call needs 512",
    "pack(in_pack_type=P.TRANS, in_ld=8)": "target has 512 bytes, but this call needs 1024",
    "pack(n=0)": "ValueError: n must be positive",
    "pack(out_ld=0)": "ValueError: out_ld must be one of",
    "pack(n=17, in_ld=17)": "ValueError: out_ld is 16, but it must be at least n, 17",
    "pack(in_ld=15)": "ValueError: in_ld is 15",
    "pack(out_dt=T.BF16)": "ValueError: in_dt and out_dt must be the same",
    "pack(in_pack_type=P.PACK32)": "ValueError: in_pack_type must be NO_TRANS or TRANS",
}


def outcomes_of(sources, **environment):
    printed = machine.run_python(
        PROGRAM, json.dumps(sources), OPENBLAS_NUM_THREADS=1, **environment
    )
    return dict(zip(sources, printed.splitlines(), strict=True))


@pytest.fixture(scope="module")
def outcomes():
    return outcomes_of(list(MISUSES))


@pytest.mark.parametrize("source", MISUSES)
def test_a_misuse_is_an_exception_and_no_signal(library, request, source):
    assert MISUSES[source] in request.getfixturevalue("outcomes")[source]


def test_the_harness_tells_acceptance_and_a_crash_from_an_exception():
    found = outcomes_of(["run()", "pack()", "os.abort()"])
    assert list(found.values()) == ["it was accepted", "it was accepted", "it ended with -6"]


def test_without_vnni_integer_products_are_refused():
    sources = [f"ready(a_dt=T.{kind}, b_dt=T.S8, c_dt=T.S32)" for kind in ("U8", "S8")]
    for outcome in outcomes_of(sources, ONEDNN_MAX_CPU_ISA="AVX2").values():
        assert "NotAvailableError: oneDNN gives wrong sums" in outcome


def test_a_nan_in_the_padding_of_b_is_refused():
    kernel = "ready(k=7, a_dt=T.BF16, b_dt=T.BF16)"
    source = f"run({kernel}, a=np.ones(128, 'u2'), b=np.full(512, np.nan, ml_dtypes.bfloat16))"
    (outcome,) = outcomes_of([source]).values()
    if outcome.startswith("UnimplementedError"):
        pytest.skip("this CPU has no bfloat16 kernel for an odd k")
    assert outcome == "ValueError: b must hold zeros in the rows that pad k to 2"
