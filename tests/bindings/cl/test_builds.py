"""Links, builds for some devices, program-scope variables and signal handlers."""

import numpy as np
import pytest

from kernelbind import cl
from kernelbind.errors import NotAvailableError
from support import features, machine
from support.spirv import compile_spirv

PAIR = np.array((3, 1.5), [("n", "i4"), ("w", "f4")])[()]
SWAPPED = np.array((1.5, 3), [("w", "f4"), ("n", "i4")])[()]
TAKES_PAIR = """typedef struct { int n; float w; } Pair;
kernel void k(global int *x, Pair p) { *x = TWICE(p.n * p.w); }"""
COUNTER = "global int count = START; kernel void k(global int *x) { *x = count++; }"
STANDARD = "-cl-std=CL3.0"


def run(program, *values, device=None):
    context = program.context
    queue = cl.CommandQueue(context, device or program.devices[0])
    buffer, out = context.create_buffer(cl.MemFlags.READ_WRITE, 4), np.zeros(1, "i4")
    with cl.Kernel(program, "k") as kernel:
        for position, value in enumerate((buffer, *values)):
            kernel.set_arg(position, value)
        queue.enqueue_nd_range_kernel(kernel, (1,))
        queue.enqueue_read_buffer(buffer, out)
    return out[0]


def compiled(runtime, source, options=""):
    program = runtime.context.create_program_with_source(source)
    program.compile(options)
    return program


def from_binary(program):
    return program.context.create_program_with_binary(program.devices, program.binaries)


def restored(program):
    again = from_binary(program)
    again.build()
    return again


@pytest.mark.executes
def test_a_struct_is_checked_in_a_link_with_a_binary(runtime):
    main = compiled(runtime, f"int TWICE(float);\n{TAKES_PAIR}")
    with from_binary(compiled(runtime, "int TWICE(float a) { return 2 * a; }")) as part:
        program = runtime.context.link_program([main, part])
    assert run(program, PAIR) == 9
    with pytest.raises(TypeError, match="Pair p"):
        run(program, SWAPPED)


@pytest.mark.executes
def test_another_units_type_is_not_taken_for_that_of_a_kernel_from_a_binary(runtime):
    features.skip_for(runtime.device, "an object with kernels can't be linked from its binary")
    main = from_binary(compiled(runtime, f"int TWICE(float);\n{TAKES_PAIR}"))
    part = compiled(runtime, "typedef char Pair; int TWICE(float a) { return 2 * a; }")
    assert run(runtime.context.link_program([main, part]), PAIR) == 9


@pytest.mark.executes
def test_a_build_for_the_second_sub_device(runtime):
    features.require(runtime.device, "sub-devices")
    parts = runtime.device.create_sub_devices(equally=1)[:2]
    program = cl.Context(parts).create_program_with_source(TAKES_PAIR)
    program.build("-DTWICE=2*", device_list=parts[1:])
    assert run(program, PAIR, device=parts[1]) == 9
    with pytest.raises(TypeError, match="Pair p"):
        run(program, SWAPPED, device=parts[1])
    features.require(runtime.device, "subgroups")
    assert cl.Kernel(program, "k").sub_group_count_for_ndrange(parts[1], (1,)) == 1


def test_a_kernel_may_be_called_like_a_built_in(runtime):
    program = runtime.program("kernel void step(global int *x) {} kernel void _cl_own() {}")
    assert sorted(program.kernel_names.split(";")) == ["_cl_own", "step"]
    kernel = cl.Kernel(program, "step")
    assert (kernel.function_name, kernel.arguments[0].name) == ("step", "x")


@pytest.mark.executes
def test_binaries_leave_a_variable_alone_and_are_those_of_the_build(runtime, tmp_path):
    features.require(runtime.device, "program-scope variables")
    (tmp_path / "start.h").write_text("#define START 42\n")
    program = runtime.context.create_program_with_source(f'#include "start.h"\n{COUNTER}')
    program.build(f"{STANDARD} -I {tmp_path}")
    (tmp_path / "start.h").write_text("#define START 7\n")
    assert program.binary_sizes == [len(binary) for binary in program.binaries]
    again = restored(program)
    assert again.binaries[0]
    assert [run(program), run(program), run(again)] == [42, 43, 42]
    if features.driver_of(runtime.device) == "pocl":
        with pytest.raises(NotAvailableError, match=r"use Program\.binary_sizes"):
            program.get_info(cl.ProgramInfo.BINARY_SIZES)


def test_binary_sizes_follow_a_second_build(runtime):
    program = runtime.context.create_program_with_source("kernel void k(global int *x) { BODY; }")
    sizes = []
    for options in ("-DBODY=", "-DBODY=x[x[1]]=x[2]/x[3]"):
        program.build(options)
        sizes += program.binary_sizes
        assert sizes[-1] == len(program.binaries[0])
    assert sizes[0] != sizes[1]


@pytest.mark.executes
def test_binaries_leave_a_linked_variable_alone(runtime):
    features.require(runtime.device, "program-scope variables")
    part = from_binary(compiled(runtime, COUNTER, f"{STANDARD} -DSTART=42"))
    program = runtime.context.link_program([part])
    assert run(restored(program)) == run(program) == 42


@pytest.mark.executes
def test_binaries_have_the_specialization_constants(runtime):
    features.require(runtime.device, "SPIR-V", "program-scope variables")
    source = """int __attribute__((overloadable)) __spirv_SpecConstant(int id, int value);
    global int count = 40;
    kernel void k(global int *x) { *x = count++ + __spirv_SpecConstant(7, 1); }"""
    program = runtime.context.create_program_with_il(compile_spirv(source))
    program.set_specialization_constant(7, 2)
    program.build()
    assert run(restored(program)) == run(program) == 42


@pytest.mark.executes
def test_a_second_build_that_would_corrupt_memory_is_refused(runtime):
    features.require(runtime.device, "program-scope variables")
    program = runtime.context.create_program_with_source(COUNTER)
    program.build(f"{STANDARD} -DSTART=42")
    assert run(program) == 42
    if features.driver_of(runtime.device) == "pocl":
        with pytest.raises(NotAvailableError, match="create another program"):
            program.build(f"{STANDARD} -DSTART=7")
        assert run(program) == 43


@pytest.mark.executes
@pytest.mark.parametrize("first_call", ["cl.Context([device])", "of_type(device)", "split(device)"])
@pytest.mark.skipif(machine.IS_WINDOWS, reason="this system lacks the signals of POSIX")
def test_signals_stay_the_programs(runtime, first_call):
    if first_call.startswith("split") and runtime.device.partition_max_sub_devices < 2:
        pytest.skip("the device can't be split")
    program = f"""
    import faulthandler, os, signal, sys, threading
    from kernelbind import cl
    from support.opencl import find_platform

    def of_type(device):
        return cl.create_context_from_type(device.type, platform=device.platform)

    def split(device):
        parts = device.create_sub_devices(equally=1)
        return lambda: cl.Context(parts)

    def start():
        device = find_platform(sys.argv[1]).devices()[0]
        contexts.append({first_call})

    def check():
        got.clear()
        for number in [*handled, signal.SIGHUP, signal.SIGXFSZ]:
            signal.raise_signal(number)
        assert got == handled, got

    handled = [signal.SIGUSR1, signal.SIGQUIT, signal.SIGXCPU, signal.SIGABRT, signal.SIGTERM]
    got, contexts = [], []
    for number in handled:
        signal.signal(number, lambda number, frame: got.append(number))
    signal.signal(signal.SIGHUP, signal.SIG_IGN)
    faulthandler.register(signal.SIGUSR2, sys.stdout, all_threads=False)
    thread = threading.Thread(target=start)
    thread.start()
    thread.join()
    check()
    context = contexts[0]() if callable(contexts[0]) else contexts[0]
    context.create_program_with_source("kernel void k() {{}}").build()
    check()
    signal.raise_signal(signal.SIGUSR2)
    """
    assert "most recent call first" in machine.run_python(program, runtime.name)


@pytest.mark.executes
def test_a_kernel_may_divide_by_zero_after_another_driver_has_started(both_runtimes):
    program = """
    import numpy
    from support.opencl import Runtime

    for runtime in Runtime("pocl"), Runtime("intel"):
        kernel = runtime.kernel("kernel void k(global int *x) { x[0] /= x[1]; x[1] = 5; }", "k")
        kernel.set_arg(0, buffer := runtime.buffer(numpy.int32([1, 0])))
        runtime.queue.enqueue_nd_range_kernel(kernel, (1,))
        print(runtime.read(buffer, "i4")[1])
    """
    assert machine.run_python(program).split() == ["5", "5"]
