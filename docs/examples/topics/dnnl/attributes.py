import numpy as np

from kernelbind import dnnl

post_ops = dnnl.PostOps()  # add a row of 16 floats, then apply ReLU
post_ops.append_binary(dnnl.AlgKind.BINARY_ADD, dnnl.MemoryDesc((1, 16), dnnl.DataType.F32))
post_ops.append_eltwise(dnnl.AlgKind.ELTWISE_RELU)
params = dnnl.UkernelAttrParams()  # the row itself, for Brgemm.execute_postops
params.set_post_ops_args([np.ones(16, np.float32)])
assert post_ops.length() == 2
