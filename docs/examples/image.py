"""Writes an image, lets a kernel mirror it into another, and reads that."""

import numpy as np

from kernelbind import cl

SOURCE = """
kernel void mirror(read_only image2d_t source, write_only image2d_t target) {
    int x = get_global_id(0), y = get_global_id(1);
    uint4 pixel = read_imageui(source, (int2)(x, y));
    write_imageui(target, (int2)(get_global_size(0) - 1 - x, y), pixel);
}"""

device = cl.platforms()[0].devices()[0]
context = cl.Context([device])
queue = cl.CommandQueue(context, device)
program = context.create_program_with_source(SOURCE)
program.build()

height, width = 2, 4
pixels = np.arange(height * width * 4, dtype=np.uint8).reshape(height, width, 4)
rgba = cl.ImageFormat(
    image_channel_order=cl.ChannelOrder.RGBA, image_channel_data_type=cl.ChannelType.UNSIGNED_INT8
)
shape = cl.ImageDesc(image_type=cl.MemObjectType.IMAGE2D, image_width=width, image_height=height)
source, target = (context.create_image(cl.MemFlags.READ_WRITE, rgba, shape) for _ in range(2))
queue.enqueue_write_image(source, (width, height), pixels)  # a region is in pixels, x first

kernel = cl.Kernel(program, "mirror")
kernel.set_arg(0, source)
kernel.set_arg(1, target)
queue.enqueue_nd_range_kernel(kernel, (width, height))
queue.enqueue_read_image(target, (width, height), mirrored := np.empty_like(pixels))

assert np.array_equal(mirrored, pixels[:, ::-1])
print("The first row's red is now", mirrored[0, :, 0].tolist())
