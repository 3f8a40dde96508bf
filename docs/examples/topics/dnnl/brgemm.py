import numpy as np

from kernelbind import dnnl

a, b = np.ones((8, 32), np.float32), np.ones((32, 16), np.float32)
f32 = dnnl.DataType.F32
gemm = dnnl.Brgemm(8, 16, 32, batch_size=1, lda=32, ldb=16, ldc=16, a_dt=f32, b_dt=f32, c_dt=f32)
gemm.finalize()
gemm.generate()
gemm.execute(a, b, [(0, 0)], c := np.empty((8, 16), np.float32))
assert (c == a @ b).all()
