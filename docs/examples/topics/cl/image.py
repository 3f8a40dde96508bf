from kernelbind import cl

device = cl.platforms()[0].devices()[0]
context = cl.Context([device])
kind = cl.MemObjectType.IMAGE2D
for each in context.get_supported_image_formats(cl.MemFlags.READ_WRITE, kind):
    print(each.image_channel_order.name, each.image_channel_data_type.name)
