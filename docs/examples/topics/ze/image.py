import numpy as np

from kernelbind import ze

driver = ze.drivers()[0]
context, device = ze.Context(driver), driver.devices()[0]
commands = context.command_list_create_immediate(device)
rgba = ze.ImageFormat(
    layout=ze.ImageFormatLayout.LAYOUT_8_8_8_8,
    type=ze.ImageFormatType.UINT,
    x=ze.ImageFormatSwizzle.R,
    y=ze.ImageFormatSwizzle.G,
    z=ze.ImageFormatSwizzle.B,
    w=ze.ImageFormatSwizzle.A,
)
desc = ze.ImageDesc(type=ze.ImageType.TYPE_2D, format=rgba, width=4, height=2)
image = ze.Image(context, device, desc)

pixels = np.arange(32, dtype=np.uint8).reshape(2, 4, 4)  # rows, columns, channels
commands.append_image_copy_from_memory(image, pixels)
commands.append_barrier()  # the read must not start before the write has ended
right_half = np.empty((2, 2, 4), np.uint8)
region = ze.ImageRegion(origin_x=2, width=2, height=2)
commands.append_image_copy_to_memory(right_half, image, src_region=region)
commands.host_synchronize()
print(right_half)  # the same as pixels[:, 2:]
