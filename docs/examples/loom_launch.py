"""Lets a Loom kernel's launch config decide the geometry of an OpenCL launch."""

import numpy as np

from kernelbind import compute

LOOM_SOURCE = """
kernel.def @rows(%width: index, %height: index) {
  %one = index.constant 1 : index
  %lanes = index.constant 64 : index
  %less = index.constant 63 : index
  %up = index.add %width, %less : index
  %across = index.div %up, %lanes : index
  kernel.launch.config workgroups(%across, %height, %one) workgroup_size(%lanes, %one, %one) : index
} launch() {
  kernel.return
}"""
SOURCE = """
kernel void invert(global uchar *pixels, uint width) {
    size_t x = get_global_id(0), y = get_global_id(1);
    if (x < width) pixels[y * width + x] ^= 255;
}"""

height, width = 30, 1000
config = compute.LoomKernel(LOOM_SOURCE, "rows", "amdgpu:gfx1100").launch_config(width, height)
kernel = compute.open_device("cl").program(SOURCE).kernel("invert")
pixels = np.zeros((height, width), np.uint8)
kernel.configure(config)(pixels, width)

assert (pixels == 255).all()
print(f"{tuple(config.workgroup_count)} groups of {tuple(config.workgroup_size)}")
