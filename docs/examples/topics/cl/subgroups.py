from kernelbind import cl

device = cl.platforms()[0].devices()[0]
context = cl.Context([device])
source = "kernel void total(global int *x) { *x = sub_group_reduce_add(1); }"
(program := context.create_program_with_source(source)).build(options="-cl-std=CL3.0")
kernel = cl.Kernel(program, "total")
count = kernel.sub_group_count_for_ndrange(device, (64,))
print(count, "subgroups of", kernel.max_sub_group_size_for_ndrange(device, (64,)), "work-items")
