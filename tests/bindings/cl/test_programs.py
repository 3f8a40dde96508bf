import struct

import numpy as np
import pytest

from kernelbind import cl
from kernelbind.errors import NotAvailableError
from support import features
from support.memory import eventually
from support.opencl import SCALE
from support.spirv import compile_spirv


def scaled(runtime, kernel, set_arg=None):
    buffer = runtime.buffer(np.float32([1, 2]))
    if set_arg:
        set_arg(0, np.uintp(int(buffer)))
        set_arg(1, np.float32(3))
    else:
        kernel.set_arg(0, buffer)
        kernel.set_arg(1, 3.0)
    runtime.queue.enqueue_nd_range_kernel(kernel, [2])
    return runtime.read(buffer, "f4").tolist()


def test_program_info(runtime):
    parts = ["// größe\n", "", SCALE]
    program, device = runtime.context.create_program_with_source(parts), runtime.device
    assert program.build_status(device) is cl.BuildStatus.NONE
    program.build("-DUNUSED=1", device_list=[device])
    assert (program.source, program.il, program.il_khr) == ("".join(parts), b"", b"")
    assert (program.context, program.devices, program.num_devices) == (runtime.context, [device], 1)
    assert (program.num_kernels, program.kernel_names) == (1, "scale")
    # The thread on which rusticl 26 builds may still have a reference.
    assert program.reference_count in (1, 2)
    assert program.build_status(device) is cl.BuildStatus.SUCCESS
    assert program.build_options(device).split() == ["-DUNUSED=1", "-cl-kernel-arg-info"]
    assert program.binary_type(device) is cl.ProgramBinaryType.EXECUTABLE
    assert program.build_global_variable_total_size(device) == 0
    assert program.get_info(cl.ProgramInfo.KERNEL_NAMES) == b"scale\0"
    assert program.get_build_info(device, cl.ProgramBuildInfo.STATUS) == bytes(4)
    with pytest.raises(ValueError, match=r"use Program\.binaries"):
        program.get_info(cl.ProgramInfo.BINARIES)


def test_no_constructors_at_program_scope(runtime):
    program = runtime.program(SCALE)
    assert (program.scope_global_ctors_present, program.scope_global_dtors_present) == (
        False,
        False,
    )


def test_a_failed_build_carries_its_log(runtime):
    program = runtime.context.create_program_with_source("kernel void k() { oops_a_typo; }")
    with pytest.raises(cl.BuildProgramFailureError, match="oops_a_typo") as raised:
        program.build()
    assert program.build_log(runtime.device).strip() in raised.value.log
    with pytest.raises(cl.Error, match="oops_a_typo"):
        program.compile()


@pytest.mark.executes
def test_build_callback(runtime):
    program, built = runtime.context.create_program_with_source(SCALE), []
    program.build(callback=built.append)
    assert eventually(lambda: built == [program])
    assert scaled(runtime, cl.Kernel(program, "scale")) == [3, 6]


@pytest.mark.executes
def test_compile_and_link_keep_arguments_checked(runtime):
    create = runtime.context.create_program_with_source
    helper = create("typedef int real; float times(float a, float b) { return a * b; }")
    main = create("""#include "types.h"
    float times(float a, float b);
    kernel void scale(global float *x, real by) {
        x[get_global_id(0)] = times(x[get_global_id(0)], by);
    }""")
    helper.compile()
    main.compile(input_headers=[create("typedef float real;")], header_include_names=["types.h"])
    kernel = cl.Kernel(runtime.context.link_program([helper, main]), "scale")
    assert kernel.arguments[1].value_type == cl.ValueType("float", 4)
    assert scaled(runtime, kernel) == [3, 6]
    with pytest.raises(ValueError, match="header_include_names has 0 items"):
        main.compile(input_headers=[helper])


def test_a_failed_link_raises(runtime):
    features.skip_for(runtime.device, "a link succeeds with a function missing")
    main = runtime.context.create_program_with_source(
        "void absent(); kernel void k() { absent(); }"
    )
    main.compile()
    with pytest.raises(cl.Error) as raised:
        runtime.context.link_program([main])
    assert raised.value.function == "clLinkProgram"
    assert "absent" in raised.value.log or not raised.value.log


@pytest.mark.executes
def test_binaries_make_a_program_again(runtime):
    built = runtime.program(SCALE)
    assert [len(binary) for binary in built.binaries] == built.binary_sizes != [0]
    program = runtime.context.create_program_with_binary([runtime.device], built.binaries)
    program.build()
    kernel = cl.Kernel(program, "scale")
    assert scaled(runtime, kernel, lambda *given: kernel.set_arg_unchecked(*given)) == [3, 6]
    if runtime.name == "intel":
        with pytest.raises(TypeError, match="is not known, so give it one"):
            kernel.set_arg(1, 3.0)
    if runtime.name == "pocl":
        assert scaled(runtime, kernel) == [3, 6]


@pytest.mark.parametrize("create", ["create_program_with_il", "create_program_with_il_khr"])
@pytest.mark.executes
def test_spirv(runtime, create):
    runtime.program(SCALE)
    features.require(runtime.device, "SPIR-V")
    module = compile_spirv(SCALE)
    program = getattr(runtime.context, create)(module)
    program.build()
    assert program.il == module
    assert scaled(runtime, cl.Kernel(program, "scale")) == [3, 6]
    with pytest.raises(ValueError, match="il is not valid SPIR-V"):
        getattr(runtime.context, create)(module[:-8])


@pytest.mark.executes
def test_specialization_constant(runtime):
    features.require(runtime.device, "SPIR-V")
    source = """int __attribute__((overloadable)) __spirv_SpecConstant(int id, int value);
    kernel void constant_seven(global int *out) { *out = __spirv_SpecConstant(7, 1); }"""
    program = runtime.context.create_program_with_il(compile_spirv(source))
    with pytest.raises(TypeError, match="spec_value must be an integer"):
        program.set_specialization_constant(7, np.float32(1))
    with pytest.raises(ValueError, match=r"the program's are \[7\]"):
        program.set_specialization_constant(8, 1)
    program.set_specialization_constant(7, -42)
    program.build()
    kernel, out = cl.Kernel(program, "constant_seven"), runtime.buffer(bytes(4))
    kernel.set_arg(0, out)
    runtime.queue.enqueue_task(kernel)
    assert runtime.read(out, "i4").tobytes() == struct.pack("i", -42)


def test_built_in_kernels(runtime):
    names = [kernel.name for kernel in runtime.device.built_in_kernels_with_version]
    create = runtime.context.create_program_with_built_in_kernels
    with pytest.raises(NotAvailableError, match=r"is called 'no\.such\.kernel'"):
        create([runtime.device], "no.such.kernel")
    assert create([runtime.device], names[0] if names else "any").devices == [runtime.device]


def test_release_callback(runtime):
    program, fired = runtime.context.create_program_with_source(SCALE), []
    program.set_release_callback(lambda: fired.append(True))
    program.close()
    assert eventually(lambda: fired == [True])
