from kernelbind import cl

device = cl.platforms()[0].devices()[0]
context = cl.Context([device])
SOURCE = "kernel void set(global int *x) { *x = VALUE; }"
program = context.create_program_with_source(SOURCE)
program.build(options="-DVALUE=42")
assert program.kernel_names == "set"
try:
    context.create_program_with_source(SOURCE).build()
except cl.BuildProgramFailureError as failure:
    print(failure.log)  # VALUE is not defined
