import numpy as np
import pytest

from kernelbind import cl
from kernelbind.errors import NotAvailableError
from support import features, machine

Info = cl.KernelSubGroupInfo
SOURCE = """
kernel void sums(global const int *x, global int *out) {
    out[get_global_id(0)] = sub_group_reduce_add(x[get_global_id(0)]);
}
kernel void shape(global ulong *out) {
    out[0] = get_max_sub_group_size(); out[1] = get_num_sub_groups();
}
#define SUBGROUPS_OF(n) __attribute__((intel_reqd_sub_group_size(n)))
kernel SUBGROUPS_OF(8) void eight(global ulong *out) {
    out[0] = get_max_sub_group_size(); out[1] = get_num_sub_groups();
}"""


def kernel_named(runtime, name):
    runtime.kernel("kernel void k() {}", "k").max_sub_group_size_for_ndrange(runtime.device, [1])
    return runtime.kernel(SOURCE, name, "-cl-std=CL3.0")


def as_the_kernel_sees_it(runtime, kernel, local_size):
    out = runtime.buffer(bytes(16))
    kernel.set_arg(0, out)
    runtime.queue.enqueue_nd_range_kernel(kernel, local_size, local_work_size=local_size)
    return runtime.read(out, "u8").tolist()


@pytest.mark.executes
def test_reduction_matches_numpy(runtime):
    x = np.random.default_rng(2).integers(-1000, 1000, 512, dtype=np.int32)
    kernel, out = kernel_named(runtime, "sums"), runtime.buffer(np.zeros_like(x))
    width = kernel.max_sub_group_size_for_ndrange(runtime.device, (64,))
    kernel.set_arg(0, runtime.buffer(x))
    kernel.set_arg(1, out)
    runtime.queue.enqueue_nd_range_kernel(kernel, x.shape, local_work_size=(64,))
    np.testing.assert_array_equal(
        runtime.read(out, "i4"), x.reshape(-1, width).sum(1).repeat(width)
    )


@pytest.mark.parametrize("name", ["shape", "eight"])
@pytest.mark.parametrize("local_size", [(64,), (16, 4), (32, 2, 2), (8,), (24,), (4, 4)], ids=str)
@pytest.mark.executes
def test_the_host_agrees_with_the_kernel(runtime, name, local_size):
    kernel, device = kernel_named(runtime, name), runtime.device
    expected = as_the_kernel_sees_it(runtime, kernel, local_size)
    if runtime.device.platform.name == "Portable Computing Language" and name == "eight":
        with pytest.raises(NotAvailableError, match="eight requires subgroups of 8"):
            kernel.sub_group_count_for_ndrange(device, local_size)
        return
    assert expected == [
        kernel.max_sub_group_size_for_ndrange(device, local_size),
        kernel.sub_group_count_for_ndrange(device, local_size),
    ]
    assert expected == [
        kernel.max_sub_group_size_for_ndrange_khr(device, local_size),
        kernel.sub_group_count_for_ndrange_khr(device, local_size),
    ]


def test_the_byte_forms_work_out_their_sizes(runtime):
    kernel, device = kernel_named(runtime, "shape"), runtime.device
    count = np.uintp(kernel.sub_group_count_for_ndrange(device, [64])).tobytes()
    assert (
        kernel.get_sub_group_info(device, Info.SUB_GROUP_COUNT_FOR_NDRANGE, np.uintp(64)) == count
    )
    selector = Info.SUB_GROUP_COUNT_FOR_NDRANGE_KHR
    assert kernel.get_sub_group_info_khr(device, selector, np.uintp([64])) == count
    for wrong in (None, b"abc", np.uintp([1, 1, 1, 1]), np.uintp([0])):
        with pytest.raises(ValueError, match="local_work_size must be"):
            kernel.get_sub_group_info_khr(device, selector, wrong)


@pytest.mark.executes
def test_local_size_for_a_count(runtime):
    kernel, device = kernel_named(runtime, "shape"), runtime.device
    for dimensions in (1, 2, 3):
        local_size = kernel.local_size_for_sub_group_count(device, 1, work_dim=dimensions)
        assert len(local_size) == dimensions
        assert as_the_kernel_sees_it(runtime, kernel, local_size)[1] == 1


def test_what_a_kernel_requires(runtime):
    free, fixed, device = (
        kernel_named(runtime, "shape"),
        kernel_named(runtime, "eight"),
        runtime.device,
    )
    assert free.compile_num_sub_groups(device) == 0
    assert fixed.compile_num_sub_groups(device) == 0
    features.skip_for(device, "a kernel is said to have no subgroups")
    assert 1 <= free.max_num_sub_groups(device) <= device.max_work_group_size


def test_the_subgroup_size_that_a_kernel_requires(runtime):
    assert kernel_named(runtime, "eight").compile_sub_group_size_intel(runtime.device) == 8
    assert kernel_named(runtime, "shape").compile_sub_group_size_intel(runtime.device) == 0


@pytest.mark.stand_in
def test_the_constants_and_the_unchecked_call(both_runtimes):
    lib, ffi = cl.raw.lib, cl.raw.ffi
    assert lib.CL_KERNEL_MAX_SUB_GROUP_SIZE_FOR_NDRANGE_KHR == 0x2033
    assert lib.CL_KERNEL_SUB_GROUP_COUNT_FOR_NDRANGE_KHR == 0x2034

    def unchecked(runtime):
        kernel, answer = kernel_named(runtime, "eight"), ffi.new("size_t *")
        status = cl.raw.for_platform(runtime.platform).clGetKernelSubGroupInfoKHR(
            ffi.cast("cl_kernel", int(kernel)),
            ffi.cast("cl_device_id", int(runtime.device)),
            *(0x2034, 8, ffi.new("size_t *", 64), 8, answer, ffi.NULL),
        )
        return status, answer[0]

    # PoCL 7.1 refuses this function, which is why the typed layer doesn't call it there.
    assert [unchecked(runtime) for runtime in both_runtimes] == [
        (0, 8),
        (lib.CL_INVALID_OPERATION, 0),
    ]


@pytest.mark.stand_in
def test_pocl_3_which_crashes_in_the_khr_function():
    program = """
    from support.opencl import Runtime
    from kernelbind import cl
    from kernelbind.errors import NotAvailableError

    runtime = Runtime("pocl")
    try:
        kernel = runtime.kernel("kernel void k() {}", "k")
    except cl.BuildProgramFailureError as error:
        print(error.log)
        raise SystemExit from None
    print(runtime.platform.version.split()[3])
    for call in (
        lambda: kernel.max_sub_group_size_for_ndrange(runtime.device, (64,)),
        lambda: kernel.sub_group_count_for_ndrange_khr(runtime.device, (64,)),
        lambda: kernel.get_sub_group_info_khr(runtime.device, 0x2033, (64).to_bytes(8, "little")),
        lambda: cl.CommandBufferKHR([runtime.queue]),
    ):
        try:
            call()
        except NotAvailableError as error:
            print("no subgroups" in str(error) or "0.9.5 or later" in str(error))
    """
    library = machine.driver_file("pocl-3/lib/libpocl.so.2")
    printed = machine.run_python(program, OCL_ICD_VENDORS=library)
    if "unknown target CPU" in printed:
        pytest.skip("PoCL 3.1's compiler is older than this processor, and builds nothing for it")
    assert printed.split() == ["3.1"] + 4 * ["True"]


@pytest.mark.intel_gpu
@pytest.mark.parametrize("size", [8, 16, 32])
def test_a_gpus_answers_follow_from_the_required_size(runtime, size):
    source = f"kernel __attribute__((intel_reqd_sub_group_size({size}))) void k(global int *x) {{}}"
    kernel, device = runtime.kernel(source, "k"), runtime.device
    assert size in device.sub_group_sizes_intel
    assert kernel.compile_sub_group_size_intel(device) == size
    for local, items in [((64,), 64), ((16, 4), 64), ((24,), 24), ((5, 2, 2), 20)]:
        expected = size, -(-items // size)
        for suffix in ("", "_khr"):
            widest = getattr(kernel, f"max_sub_group_size_for_ndrange{suffix}")(device, local)
            count = getattr(kernel, f"sub_group_count_for_ndrange{suffix}")(device, local)
            assert (widest, count) == expected
    assert kernel.local_size_for_sub_group_count(device, 3, work_dim=2) == [3 * size, 1]
    assert kernel.max_num_sub_groups(device) == kernel.work_group_size(device) // size


@pytest.mark.parametrize("dimensions", [0, 4, 16])
def test_a_local_size_has_one_to_three_dimensions(runtime, dimensions):
    kernel, selector = kernel_named(runtime, "shape"), Info.LOCAL_SIZE_FOR_SUB_GROUP_COUNT
    with pytest.raises(ValueError, match="work_dim must be 1, 2 or 3"):
        kernel.local_size_for_sub_group_count(runtime.device, 1, work_dim=dimensions)
    for query in kernel.get_sub_group_info, kernel.get_sub_group_info_khr:
        with pytest.raises(ValueError, match="work_dim must be 1, 2 or 3"):
            query(runtime.device, selector, np.uintp(1), size=8 * dimensions)
