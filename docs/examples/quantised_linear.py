"""A linear layer with 8-bit weights and inputs, a bias and a ReLU, in one kernel."""

import numpy as np

from kernelbind import compute
from kernelbind.errors import NotAvailableError

rng = np.random.default_rng(0)
x = rng.random((32, 256), np.float32)
w = rng.standard_normal((256, 64), np.float32)
bias = rng.standard_normal(64, np.float32)

x_scale, w_scales = x.max() / 255, np.abs(w).max(axis=0) / 127
x8, w8 = np.rint(x / x_scale).astype(np.uint8), np.rint(w / w_scales).astype(np.int8)

# matmul takes any number of rows, and works on every CPU. It leaves the scaling to NumPy.
y = np.maximum(compute.matmul(x8, compute.pack(w8)) * x_scale * w_scales + bias, 0)

try:
    layer = compute.Brgemm(
        m=32,
        n=64,
        k=256,
        a_dtype=np.uint8,
        a_scale=x_scale,
        b_scale=w_scales,
        post_ops=[("add", bias), "relu"],
    )
except NotAvailableError as reason:
    # On x86-64, 8-bit kernels need VNNI or AMX.
    print(reason)
else:
    assert np.allclose(layer(x8, layer.pack(w8)), y, atol=1e-4)
print(f"largest error against float32: {np.abs(y - np.maximum(x @ w + bias, 0)).max():.2f}")
