"""A linear layer with 8-bit weights and inputs, a bias and a ReLU."""

import numpy as np

from kernelbind import compute

rng = np.random.default_rng(0)
x = rng.random((32, 256), np.float32)
w = rng.standard_normal((256, 64), np.float32)
bias = rng.standard_normal(64, np.float32)

x_scale, w_scales = x.max() / 255, np.abs(w).max(axis=0) / 127
x8, w8 = np.rint(x / x_scale).astype(np.uint8), np.rint(w / w_scales).astype(np.int8)

y = compute.matmul(
    x8, compute.pack(w8), x_scale=x_scale, weight_scales=w_scales, bias=bias, activation="relu"
)
error = np.abs(y - np.maximum(x @ w + bias, 0)).max()
assert error < 0.5
print(f"The results go up to {y.max():.0f}, and differ from float32's by at most {error:.2f}")
