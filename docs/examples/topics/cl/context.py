from kernelbind import cl

device = cl.platforms()[0].devices()[0]
with cl.Context([device]) as context:
    buffer = context.create_buffer(cl.MemFlags.READ_WRITE, 1024)
print(buffer.size)  # the buffer keeps its context alive
