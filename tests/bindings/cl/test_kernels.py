import numpy as np
import pytest

from kernelbind import cl
from kernelbind.hooks.cl import quirks
from support import features
from support.opencl import SCALE
from support.spirv import compile_spirv

EVERY_KIND = """
typedef float real;
typedef struct { char tag; long weight; short counts[3]; } record;
kernel void gather(global float *out, constant int *table, local float *scratch, char c, uint u,
                   long l, real r, float3 v, record s) {
    scratch[0] = r;
    barrier(CLK_LOCAL_MEM_FENCE);
    // From one address for all work-items, llvmpipe 26 loads even in a branch that is not taken.
    out[0] = table ? table[get_global_id(0) + 1] : -1;
    out[1] = c; out[2] = u; out[3] = l; out[4] = scratch[0];
    out[5] = v.z; out[6] = s.weight + s.counts[2];
}"""
RECORD = np.dtype([("tag", "i1"), ("weight", "i8"), ("counts", "i2", 3)], align=True)


@pytest.fixture(params=["source", "spirv"])
def gather(runtime, request):
    if request.param == "spirv":
        features.require(runtime.device, "SPIR-V")
    code = compile_spirv(EVERY_KIND) if request.param == "spirv" else EVERY_KIND
    return runtime.kernel(code, "gather")


@pytest.mark.executes
def test_declarations(gather):
    arguments = gather.arguments
    assert [argument.name for argument in arguments] == "out table scratch c u l r v s".split()
    assert [argument.kind for argument in arguments] == ["global", "constant", "local"] + 6 * [
        "value"
    ]
    assert [argument.value_type.size for argument in arguments[3:]] == [1, 4, 8, 4, 16, 24]
    assert arguments[0].value_type == cl.ValueType("float", 4)
    assert [argument.readonly for argument in arguments[:2]] == [False, True]


@pytest.mark.parametrize("typed", [False, True], ids=["python", "numpy"])
@pytest.mark.executes
def test_every_kind_of_argument_arrives(runtime, gather, typed):
    out = runtime.buffer(np.zeros(7, "f4"))
    table = runtime.buffer(np.int32([5, 6])) if typed else None
    values = [-3, 2**32 - 256, -(2**40), 0.5, (1, 2, 3.5)]
    if typed:
        values = [
            np.dtype(t).type(v) for t, v in zip("i1 u4 i8 f4 f4".split(), values, strict=True)
        ]
    record = np.array((1, 2**8, (0, 0, 9)), RECORD)
    with pytest.raises(TypeError, match="takes 9 arguments, not 2"):
        gather.set_args(out, table)
    gather.set_args(None, None, cl.LocalMemory(4), *values, record)
    gather.set_arg(0, out)
    gather.set_arg(1, table)
    runtime.queue.enqueue_nd_range_kernel(gather, [1]).wait()
    expected = [6 if typed else -1, -3, 2**32 - 256, -(2**40), 0.5, 3.5, 265]
    assert runtime.read(out, "f4").tolist() == expected


@pytest.mark.parametrize(
    ("position", "value", "error", "message"),
    [
        (0, np.uint64(8), TypeError, r"argument 0 \(global float\* out\) must be Mem"),
        (0, cl.LocalMemory(8), TypeError, "must be Mem"),
        (2, None, TypeError, "must be LocalMemory"),
        (3, 300, OverflowError, "argument 3"),
        (4, 1.5, TypeError, "must be an integer"),
        (4, np.float32(1), TypeError, "must be an integer"),
        (4, np.int64(2**32), OverflowError, "argument 4"),
        (6, np.float64(1e39), OverflowError, "does not fit"),
        (6, np.int32([1]), TypeError, "must be a single 32-bit float, not int32"),
        (6, 1e39, OverflowError, "does not fit"),
        (6, np.float32([1, 2]), ValueError, "must have 4 bytes, not 8"),
        (6, "1", TypeError, "not str"),
        (7, (1, 2), ValueError, "must have 3 items"),
        (7, 1.0, TypeError, "must be 3 32-bit floats"),
        (8, bytes(16), ValueError, "must have 24 bytes, not 16"),
        (9, 0, ValueError, "the kernel has 9 arguments"),
        (-1, 0, OverflowError, "arg_index"),
    ],
)
@pytest.mark.executes
def test_a_wrong_argument_is_refused_by_name(gather, position, value, error, message):
    with pytest.raises(error, match=message):
        gather.set_arg(position, value)


@pytest.mark.executes
def test_a_buffer_is_no_value_and_must_share_the_context(runtime, gather):
    with pytest.raises(TypeError, match="argument 5"):
        gather.set_arg(5, runtime.buffer(bytes(8)))
    with pytest.raises(ValueError, match="another context"):
        gather.set_arg(0, cl.Context([runtime.device]).create_buffer(0, 8))


def test_misaligned_host_memory_is_refused(runtime):
    kernel = runtime.kernel("kernel void wide(global float8 *x) { *x += 1; }", "wide")
    memory = np.zeros(256, np.uint8)
    start = -memory.ctypes.data % 32 + 4
    buffer = runtime.context.create_buffer(cl.MemFlags.USE_HOST_PTR, host_ptr=memory[start:])
    with pytest.raises(ValueError, match="aligned to 32 bytes"):
        kernel.set_arg(0, buffer)


def test_kernel_info(runtime):
    source = """kernel __attribute__((reqd_work_group_size(4, 2, 1)))
    void tile(global const float *restrict in, global float *out) {
        local float shared[8];
        size_t i = get_local_id(0) + 4 * get_local_id(1);
        shared[i] = in[i]; barrier(CLK_LOCAL_MEM_FENCE); out[i] = shared[7 - i];
    }"""
    kernel, device = runtime.kernel(source, "tile"), runtime.device
    assert (kernel.function_name, kernel.num_args, kernel.reference_count) == ("tile", 2, 1)
    assert (kernel.program, kernel.context) == (runtime.program(source), runtime.context)
    if not features.has_fault(device, "a kernel's attributes are garbage"):
        assert "reqd_work_group_size" in kernel.attributes
    assert kernel.get_info(cl.KernelInfo.FUNCTION_NAME) == b"tile\0"
    assert (kernel.arg_name(0), kernel.arg_type_name(0)) == ("in", "float*")
    assert kernel.arg_address_qualifier(0) is cl.KernelArgAddressQualifier.GLOBAL
    assert kernel.arg_access_qualifier(0) is cl.KernelArgAccessQualifier.NONE
    qualifiers = cl.KernelArgTypeQualifier
    assert kernel.arg_type_qualifier(0) == qualifiers.CONST | qualifiers.RESTRICT
    assert kernel.get_arg_info(1, cl.KernelArgInfo.NAME) == b"out\0"
    assert kernel.compile_work_group_size(device) == [4, 2, 1]
    assert 8 <= kernel.work_group_size(device) <= device.max_work_group_size
    is_counted = not features.has_fault(device, "a kernel's own local memory counts as 0 bytes")
    assert 32 * is_counted <= kernel.local_mem_size(device) <= 1024
    assert kernel.private_mem_size(device) < 1 << 20
    assert kernel.preferred_work_group_size_multiple(device) in [1 << power for power in range(8)]
    required = kernel.get_work_group_info(device, cl.KernelWorkGroupInfo.COMPILE_WORK_GROUP_SIZE)
    assert required == np.uintp([4, 2, 1]).tobytes()


def test_a_small_kernel_spills_nothing(runtime):
    assert runtime.kernel(SCALE, "scale").spill_mem_size_intel(runtime.device) == 0


def test_global_work_size(runtime):
    assert len(runtime.kernel(SCALE, "scale").global_work_size(runtime.device)) == 3


def test_create_kernels(runtime):
    kernels = runtime.program(SCALE + "kernel void other() {}").create_kernels()
    assert sorted(kernel.function_name for kernel in kernels) == ["other", "scale"]
    with pytest.raises(cl.InvalidKernelNameError):
        cl.Kernel(runtime.program(SCALE), "absent")


@pytest.mark.executes
def test_arguments_stay_with_their_kernel_and_go_with_a_clone(runtime):
    first, second = runtime.kernel(SCALE, "scale"), runtime.kernel(SCALE, "scale")
    buffer = runtime.buffer(np.float32([1]))
    first.set_arg(0, buffer)
    first.set_arg(1, 2)
    with pytest.raises(cl.InvalidKernelArgsError):
        runtime.queue.enqueue_task(second)
    clone = first.clone()
    clone.set_arg(1, 5)
    runtime.queue.enqueue_task(first)
    first.close()
    runtime.queue.enqueue_task(clone)
    assert runtime.read(buffer, "f4").tolist() == [10]


@pytest.mark.executes
def test_launch_geometry(runtime):
    source = """kernel void where(global int *out) {
        out[(get_global_id(1) - 1) * 4 + get_global_id(0) - 8] =
            get_global_id(0) * 100 + get_global_id(1) * 10 + get_local_size(0);
    }"""
    kernel, out = runtime.kernel(source, "where"), runtime.buffer(bytes(32))
    kernel.set_arg(0, out)
    launch = runtime.queue.enqueue_nd_range_kernel
    launch(kernel, (4, 2), global_work_offset=(8, 1), local_work_size=np.array([2, 1]))
    assert runtime.read(out, "i4").tolist() == [812, 912, 1012, 1112, 822, 922, 1022, 1122]
    with pytest.raises(ValueError, match="local_work_size has 1 items, but global_work_size has 2"):
        launch(kernel, (4, 2), local_work_size=(2,))
    with pytest.raises(ValueError, match="local_work_size must be positive"):
        launch(kernel, (4,), local_work_size=(0,))
    with pytest.raises(TypeError, match="global_work_size must be a sequence"):
        launch(kernel, 4.0)


def test_too_much_local_memory_is_refused(runtime):
    kernel = runtime.kernel("kernel void big(local int *a) { a[0] = 1; }", "big")
    with pytest.raises((ValueError, cl.Error)):
        kernel.set_arg(0, cl.LocalMemory(runtime.device.local_mem_size + 4))
        runtime.queue.enqueue_task(kernel)


def test_suggested_local_work_size(runtime):
    kernel = runtime.kernel(SCALE, "scale")
    kernel.set_arg(0, runtime.buffer(bytes(4096)))
    kernel.set_arg(1, 1)
    (size,) = runtime.queue.get_kernel_suggested_local_work_size(kernel, [1024])
    assert 1024 % size == 0


def test_arguments_are_known_beside_a_kernel_that_has_none(runtime, monkeypatch):
    """On NVIDIA that takes a second build, which any runtime can be made to do."""
    known = quirks.of_context(runtime.context)._replace(argument_info_needs_parameters=True)
    monkeypatch.setattr(quirks, "of_context", lambda context: known)
    source = f"__kernel void nothing( void ) {{}} {SCALE} kernel void neither() {{}}"
    assert [a.name for a in runtime.kernel(source, "scale").arguments] == ["x", "factor"]
    assert runtime.kernel(source, "nothing").arguments == ()
    assert "arg-info" not in runtime.program(source).build_options(runtime.device)
