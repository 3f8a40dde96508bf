import numpy as np
import pytest

from kernelbind import ze
from kernelbind.errors import ClosedError, NotAvailableError
from support import level_zero, machine
from support.spirv import compile_spirv


def test_the_program_that_sets_the_names(rig, capsys):
    SPIRV = compile_spirv(level_zero.SOURCE)

    driver = ze.drivers()[0]
    device = driver.devices()[0]
    context = ze.Context(driver)
    module = ze.Module(
        context, device, ze.ModuleDesc(format=ze.ModuleFormat.IL_SPIRV, input_module=SPIRV)
    )
    kernel = ze.Kernel(module, ze.KernelDesc(kernel_name="saxpy"))
    kernel.set_group_size(*kernel.suggest_group_size(1024, 1, 1))
    preferred = ze.KernelPreferredGroupSizeProperties()
    properties = kernel.get_properties(next=[preferred])
    print(kernel.get_name(), properties.num_kernel_args, preferred.preferred_multiple)
    assert kernel.get_module_handle() == module

    name, count, multiple = capsys.readouterr().out.split()
    assert (name, count) == ("saxpy", "3") and int(multiple) > 0


@pytest.mark.executes
def test_pointer_scalar_and_local_arguments_match_numpy(rig, lane):
    kernel, out = rig.kernel("mix"), rig.shared(np.zeros(256, np.int64))
    kernel.set_argument_values(out, -7, 2**40 + 1, ze.LocalMemory(32 * 8))
    kernel.set_group_size(32)
    lane.commands.append_launch_kernel(kernel, ze.GroupCount(group_count_x=8))
    lane.run()
    expected = (np.arange(256) * -7 + 2**40 + 1).reshape(8, 32)[:, ::-1].ravel()
    np.testing.assert_array_equal(np.frombuffer(out, np.int64), expected)


@pytest.mark.executes
def test_each_launch_has_the_arguments_of_its_moment(rig, lane):
    kernel, y = rig.kernel("saxpy"), rig.shared(np.zeros(8, np.float32))
    kernel.set_argument_value(1, y)
    for factor in (1, 10):
        kernel.set_argument_value(0, rig.shared(np.arange(8, dtype=np.float32)))
        kernel.set_argument_value(2, factor)
        lane.commands.append_launch_kernel(kernel, (8,))
        lane.commands.append_barrier()
    kernel.close()
    lane.run()
    assert np.frombuffer(y, np.float32).tolist() == (11 * np.arange(8)).tolist()


@pytest.mark.executes
def test_an_indirect_launch_with_an_offset(rig, lane):
    kernel, y = rig.kernel("saxpy"), rig.shared(np.zeros(8, np.float32))
    for position, value in enumerate([rig.shared(np.ones(8, np.float32)), y, 2.0]):
        kernel.set_argument_value(position, value)
    kernel.set_group_size(1)
    kernel.set_global_offset_exp(2, 0, 0)
    lane.commands.append_launch_kernel_indirect(kernel, rig.shared(np.array([3, 1, 1], np.uint32)))
    lane.run()
    assert np.frombuffer(y, np.float32).tolist() == [0, 0, 2, 2, 2, 0, 0, 0]


@pytest.mark.parametrize(
    ("position", "value", "error", "message"),
    [
        (0, 5, TypeError, r"argument 0 \(global long\* out\) must be Allocation, not int"),
        (0, np.zeros(4), TypeError, "must be Allocation, not ndarray"),
        (1, np.int64(2**32), OverflowError, "small"),
        (1, 2**32, OverflowError, "small"),
        (2, 1.5, TypeError, "large"),
        (3, None, TypeError, "must be LocalMemory"),
        (4, 0, ValueError, "the kernel has 4 arguments"),
    ],
)
def test_a_wrong_argument_is_refused_by_name(rig, position, value, error, message):
    with pytest.raises(error, match=message):
        rig.kernel("mix").set_argument_value(position, value)


def test_memory_must_be_no_value_and_aligned_and_of_the_context(rig):
    kernel, memory = rig.kernel("mix"), rig.context.mem_alloc_host(64)
    with pytest.raises(TypeError, match="large"):
        kernel.set_argument_value(2, memory)
    with pytest.raises(ValueError, match="aligned to 8 bytes"):
        kernel.set_argument_value(0, memory.part(4))
    with pytest.raises(ValueError, match="belongs to another context"):
        kernel.set_argument_value(0, ze.Context(rig.driver).mem_alloc_host(64))


def test_a_launch_needs_every_argument(rig, lane):
    kernel = rig.kernel("saxpy")
    kernel.set_argument_value(1, None)
    with pytest.raises(ValueError, match=r"saxpy has no value yet for the arguments \[0, 2\]"):
        lane.commands.append_launch_kernel(kernel, (1,))


def test_properties_and_their_chain(rig):
    kernel = rig.kernel("fixed")
    preferred, largest = (
        ze.KernelPreferredGroupSizeProperties(),
        ze.KernelMaxGroupSizePropertiesExt(),
    )
    if machine.IS_OLD_GPU:
        with pytest.raises(NotAvailableError, match="one struct at a time"):
            kernel.get_properties(next=[preferred, largest])
        return
    found = kernel.get_properties(next=[preferred, largest])
    assert (found.num_kernel_args, found.local_mem_size >= 64) == (1, True)
    required = found.required_group_size_x, found.required_group_size_y, found.required_group_size_z
    assert required == (8, 2, 1) == kernel.suggest_group_size(16, 2)
    assert found.next == [preferred, largest]
    assert largest.max_group_size >= 16 and preferred.preferred_multiple > 0
    with pytest.raises(TypeError, match=r"next\[0\] must be a struct that extends ze_kernel_prop"):
        kernel.get_properties(next=[ze.EuCountExt()])


def test_group_sizes(rig):
    x, y, z = rig.kernel("saxpy").suggest_group_size(1000, 6)
    assert (1000 % x, 6 % y, z) == (0, 0, 1) and x > 1
    with pytest.raises(ze.InvalidGroupSizeDimensionError) as failure:
        rig.kernel("fixed").set_group_size(4)
    assert failure.value.function == "zeKernelSetGroupSize"
    fixed = rig.kernel("fixed")
    assert fixed.suggest_group_size(1024, 64) == (8, 2, 1)
    fixed.set_group_size(*fixed.suggest_group_size(1024, 64))
    assert rig.kernel("saxpy").suggest_max_cooperative_group_count() >= 1


def test_source_attributes(rig):
    assert "reqd_work_group_size(8,2,1)" in rig.kernel("fixed").get_source_attributes()
    assert "reqd_work_group_size" not in rig.kernel("saxpy").get_source_attributes()


def test_indirect_access_comes_back_as_flags(rig):
    kernel, flags = rig.kernel("saxpy"), ze.KernelIndirectAccessFlags
    kernel.set_indirect_access(flags.HOST | flags.SHARED)
    assert list(kernel.get_indirect_access()) == [flags.HOST, flags.SHARED]


@pytest.mark.stand_in
def test_flags_and_cache_config_reach_the_driver():
    program = """
    from kernelbind import ze
    from support.level_zero import Recorder, Rig
    module, recorder = Rig().module, Recorder()
    recorder.calls()
    for flags, config in zip(ze.KernelFlags, ze.CacheConfigFlags):
        kernel = ze.Kernel(module, ze.KernelDesc(flags=flags, kernel_name="saxpy"))
        kernel.set_cache_config(config)
        calls = {call["function"]: call["in"] for call in recorder.calls()}
        print(flags.name, calls["zeKernelCreate"]["desc"]["flags"], end=" ")
        print(config.name, calls["zeKernelSetCacheConfig"]["flags"])
    """
    expected = "FORCE_RESIDENCY 1 LARGE_SLM 1\nEXPLICIT_RESIDENCY 2 LARGE_DATA 2"
    assert level_zero.run_recording(program) == expected


def test_create_and_destroy(rig):
    with pytest.raises(ze.InvalidKernelNameError):
        rig.kernel("absent")
    with pytest.raises(TypeError, match=r"desc\.kernel_name must be str, not None"):
        ze.Kernel(rig.module, ze.KernelDesc())
    with rig.kernel("saxpy") as kernel:
        assert [argument.name for argument in kernel.arguments] == ["x", "y", "a"]
    with pytest.raises(ClosedError):
        kernel.get_name()


def test_a_module_lists_its_kernels(rig):
    assert sorted(rig.module.get_kernel_names()) == ["fixed", "mix", "saxpy"]


@pytest.mark.stand_in
def test_a_binary_that_tells_nothing_needs_the_unchecked_form(rig, lane):
    desc = ze.ModuleDesc(format=ze.ModuleFormat.NATIVE, input_module=rig.module.get_native_binary())
    kernel = ze.Kernel(ze.Module(rig.context, rig.device, desc), ze.KernelDesc(kernel_name="saxpy"))
    y = rig.shared(np.ones(1, np.float32))
    with pytest.raises(NotAvailableError, match="set_argument_value_unchecked"):
        kernel.set_argument_value(0, y)
    for position, value in enumerate([y, y, np.float32(4)]):
        kernel.set_argument_value_unchecked(position, value)
    lane.commands.append_launch_kernel(kernel, (1,))
    lane.run()
    assert np.frombuffer(y, np.float32)[0] == 5


@pytest.mark.executes
def test_specialization_constants(rig, lane):
    source = """
    long __attribute__((overloadable)) __spirv_SpecConstant(int id, long otherwise);
    kernel void k(global long *out) { *out = __spirv_SpecConstant(7, 1L); }"""

    def build(number, value):
        return rig.build(
            source, constants=ze.ModuleConstants(constant_ids=[number], constant_values=[value])
        )

    with pytest.raises(TypeError, match="constant 7 must be an integer"):
        build(7, np.float32(5))
    with pytest.raises(ValueError, match=r"constant_ids has 8, but the module's are \[7\]"):
        build(8, np.int64(5))
    kernel = ze.Kernel(build(7, np.int64(2**40)), ze.KernelDesc(kernel_name="k"))
    out = rig.shared(np.zeros(1, np.int64))
    kernel.set_argument_value(0, out)
    lane.commands.append_launch_kernel(kernel, (1,))
    lane.run()
    assert np.frombuffer(out, np.int64)[0] == 2**40


@pytest.mark.stand_in
def test_a_failed_build_raises_with_its_log(rig):
    with pytest.raises(ze.ModuleBuildFailureError, match="undefined_helper") as failure:
        rig.build(
            "int undefined_helper(void); kernel void k(global int *x) { *x = undefined_helper(); }"
        )
    assert failure.value.status is ze.Result.ERROR_MODULE_BUILD_FAILURE


def test_spirv_that_is_cut_short_never_reaches_the_driver(rig):
    desc = ze.ModuleDesc(input_module=compile_spirv(level_zero.SOURCE)[:400])
    with pytest.raises(ValueError, match=r"desc\.input_module is not valid SPIR-V"):
        ze.Module(rig.context, rig.device, desc)
