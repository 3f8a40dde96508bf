import numpy as np

from kernelbind import dnnl

by_columns, f32 = np.arange(16 * 32, dtype=np.float32).reshape(16, 32), dnnl.DataType.F32
transform = dnnl.Transform(32, 16, dnnl.PackType.TRANS, in_ld=32, out_ld=16, in_dt=f32, out_dt=f32)
transform.generate()
transform.execute(by_columns, packed := np.empty(transform.output_size // 4, np.float32))
assert (packed[: 32 * 16].reshape(32, 16) == by_columns.T).all()
