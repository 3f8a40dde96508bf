from kernelbind import ze

device = ze.drivers()[0].devices()[0]
limits = device.get_image_properties()
print("A 2D image has at most", limits.max_image_dims2d, "pixels each way")
