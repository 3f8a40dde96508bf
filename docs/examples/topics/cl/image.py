import numpy as np

from kernelbind import cl

device = cl.platforms()[0].devices()[0]
context = cl.Context([device])
queue = cl.CommandQueue(context, device)
rgba = cl.ImageFormat(
    image_channel_order=cl.ChannelOrder.RGBA, image_channel_data_type=cl.ChannelType.UNSIGNED_INT8
)
desc = cl.ImageDesc(image_type=cl.MemObjectType.IMAGE2D, image_width=4, image_height=2)
image = context.create_image(cl.MemFlags.READ_WRITE, rgba, desc)

pixels = np.arange(32, dtype=np.uint8).reshape(2, 4, 4)  # rows, columns, channels
queue.enqueue_write_image(image, (4, 2, 1), pixels)  # a region is width, height, depth
right_half = np.empty((2, 2, 4), np.uint8)
queue.enqueue_read_image(image, (2, 2, 1), right_half, origin=(2, 0, 0))
assert np.array_equal(right_half, pixels[:, 2:])
