"""Builds BRGEMM problems whose every buffer ends at a page that faults."""

import ml_dtypes
import numpy as np

from kernelbind import dnnl
from support.memory import at_page_end

T = dnnl.DataType
DTYPES = {
    T.F32: np.float32,
    T.BF16: ml_dtypes.bfloat16,
    T.F16: np.float16,
    T.U8: np.uint8,
    T.S8: np.int8,
    T.S32: np.int32,
}


def random_array(rng, shape, data_type):
    dtype = DTYPES[data_type]
    if np.issubdtype(dtype, np.integer):
        limits = np.iinfo(np.int8 if data_type == T.S32 else dtype)
        return rng.integers(limits.min, limits.max, shape, dtype, endpoint=True)
    return rng.uniform(-1, 1, shape).astype(dtype)


def laid_out(matrices, ld):
    """Returns the matrices with rows ``ld`` apart, cut off after their last element."""
    padded = np.zeros((*matrices.shape[:-1], ld), matrices.dtype)
    padded[..., : matrices.shape[-1]] = matrices
    return at_page_end(padded.ravel()[: padded.size - ld + matrices.shape[-1]])


def rows_of(flat, m, n, ld):
    return np.concatenate([flat, np.zeros(ld - n, flat.dtype)]).reshape(m, ld)[:, :n]


def packed(b, data_type, out_ld, is_transposed):
    """Returns the packed batch and the bytes from one tile to the next."""
    (k, n), layout = b.shape[1:], dnnl.PackType.TRANS if is_transposed else dnnl.PackType.NO_TRANS
    in_ld = (k if is_transposed else n) + 1
    transform = dnnl.Transform(k, n, layout, in_ld, out_ld, data_type, data_type)
    transform.generate()
    tiles = []
    for tile in b:
        target = at_page_end(np.zeros(transform.output_size // b.itemsize, b.dtype))
        transform.execute(laid_out(tile.T if is_transposed else tile, in_ld), target)
        tiles.append(target)
    return at_page_end(np.concatenate(tiles)), transform.output_size


def small_gemm(*steps, **changes):
    """An f32 kernel of 4 x 16 x 8 with a batch of 2. Each step is a method's name and arguments."""
    sizes = {"m": 4, "n": 16, "k": 8, "batch_size": 2, "lda": 8, "ldb": 16, "ldc": 16}
    gemm = dnnl.Brgemm(**sizes | {"a_dt": T.F32, "b_dt": T.F32, "c_dt": T.F32} | changes)
    for name, *arguments in steps:
        getattr(gemm, name)(*arguments)
    return gemm


def ready(*steps, **changes):
    return small_gemm(*steps, ["finalize"], ["generate"], **changes)


def floats(count):
    return at_page_end(np.ones(count, np.float32))


def binary(*dims, strides=None):
    post_ops = dnnl.PostOps()
    post_ops.append_binary(dnnl.AlgKind.BINARY_ADD, dnnl.MemoryDesc(dims, T.F32, strides))
    return post_ops


def params(**values):
    found = dnnl.UkernelAttrParams()
    for name, value in values.items():
        getattr(found, f"set_{name}")(value)
    return found
