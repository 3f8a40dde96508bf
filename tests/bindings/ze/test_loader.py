import re

import pytest

from kernelbind import ze
from support import level_zero, machine
from support.generator import gen


@pytest.mark.stand_in
def test_validation_is_really_on(rig):
    """Our driver takes any flags, so only the layer can refuse these."""
    with pytest.raises(ze.InvalidEnumerationError):
        rig.kernel("saxpy").set_indirect_access(ze.KernelIndirectAccessFlags.unchecked(0x100))


@pytest.mark.stand_in
def test_without_validation_the_same_call_passes(rig):
    program = """
    from kernelbind import ze
    from support.level_zero import Rig
    kernel = Rig().kernel("saxpy")
    kernel.set_indirect_access(ze.KernelIndirectAccessFlags.unchecked(0x100))
    print(int(kernel.get_indirect_access()))
    """
    assert machine.run_python(program, ZE_ENABLE_VALIDATION_LAYER=0) == "256"


@pytest.mark.stand_in
def test_an_old_loader_runs_old_calls_and_names_the_version_of_a_new_one(rig):
    program = """
    from kernelbind.errors import NotAvailableError
    from support.level_zero import Rig
    kernel = Rig().kernel("saxpy")
    try:
        kernel.get_module_handle()
    except NotAvailableError as failure:
        print(kernel.get_name(), failure)
    """
    old = machine.driver_file("level-zero-1.21/lib/libze_loader.so.1")
    printed = machine.run_python(program, KERNELBIND_ZE_LIBRARY=old, ZE_ENABLE_VALIDATION_LAYER=0)
    assert (
        printed
        == f"saxpy {old} does not export zeKernelGetModuleHandle, which needs Level Zero 1.18"
    )


@pytest.mark.parametrize("loader", ["level-zero", "level-zero-1.21"])
@pytest.mark.parametrize("package", ["ze", "zes"])
@pytest.mark.stand_in
def test_without_a_driver_the_message_says_what_to_install(loader, package):
    program = f"""
    from kernelbind import {package}
    from kernelbind.errors import NotAvailableError
    try:
        {package}.drivers()
    except NotAvailableError as failure:
        print(failure)
    """
    printed = machine.run_python(
        program,
        KERNELBIND_ZE_LIBRARY=machine.driver_file(f"{loader}/lib/libze_loader.so.1"),
        ZE_ENABLE_ALT_DRIVERS="/nonexistent.so",
        ZE_ENABLE_VALIDATION_LAYER=0,
    )
    assert "found no driver" in printed and "libze-intel-gpu1" in printed


def test_the_core_imports_neither_sysman_nor_tools(rig):
    program = """
    import sys
    from support.level_zero import Rig
    Rig().immediate().append_barrier()
    print([name for name in sys.modules if name.startswith(("kernelbind.zes", "kernelbind.zet"))])
    """
    assert machine.run_python(program) == "[]"


@pytest.mark.stand_in
def test_the_spec_holds_against_intels_headers():
    headers = machine.driver_file("debian-13/usr/include")
    report = gen("verify", "ze", "-I", headers, "--spec", machine.ROOT / "spec/ze")
    assert int(re.search(r"(\d+) claims hold", report)[1]) > 5000


@pytest.mark.stand_in
def test_the_runtime_shortcuts(rig):
    from kernelbind import zer

    identifier = zer.translate_device_handle_to_identifier(rig.device)
    assert zer.translate_identifier_to_device_handle(identifier) == rig.device
    assert zer.get_default_context() == rig.driver.get_default_context() != rig.context
    with pytest.raises(Exception, match="no Device to return"):
        zer.translate_identifier_to_device_handle(99)


@pytest.mark.stand_in
def test_statuses_counts_and_chains():
    program = """
    import pytest
    from kernelbind import errors, ze, zes, zet
    from support.level_zero import Recorder, Rig
    from support.memory import churn
    from support.spirv import compile_spirv
    rig, recorder = Rig(), Recorder()

    for first, later in [(0, 0), (1, 1), (5, 5), (2, 4)]:
        recorder.next_count(first, later)
        assert len(rig.device.get_memory_properties()) == later

    sysman = zes.drivers()[0].devices()[0]
    recorder.next_count(2, 4), recorder.fail_when_short(ze.Result.ERROR_INVALID_SIZE)
    assert len(sysman.processes_get_state()) == 4
    recorder.fail_when_short(0)

    found = rig.device.get_memory_properties(next=[ze.DeviceMemoryExtProperties()])
    assert len({item.next[0].physical_size for item in found}) == 4

    recorder.calls()
    recorder.next_status("zeSamplerCreate", ze.Result.ERROR_OUT_OF_HOST_MEMORY)
    with pytest.raises(ze.OutOfHostMemoryError):
        ze.Sampler(rig.context, rig.device)
    churn()
    assert recorder.names() == ["zeSamplerCreate"]

    recorder.next_status("zeDeviceGetStatus", ze.Result.ERROR_UNSUPPORTED_FEATURE)
    with pytest.raises(errors.NotAvailableError):
        rig.device.get_status()
    recorder.next_status("zeDeviceGetStatus", 0x7777)
    with pytest.raises(zes.Error, match="UNKNOWN_30583"):
        rig.device.get_status()

    device = zet.Device(rig.device)
    group = device.metric_group_get()[0]
    streamer = zet.MetricStreamer(rig.context, device, group, zet.MetricStreamerDesc())
    recorder.next_status("zetMetricStreamerReadData", ze.Result.WARNING_DROPPED_DATA)
    status, data = streamer.read_data()
    assert (status, len(data)) == (ze.Result.WARNING_DROPPED_DATA, 12)

    graph = ze.Graph(rig.context)
    recorder.next_status("zeGraphIsEmptyExt", ze.Result.QUERY_FALSE)
    assert (graph.is_empty_ext(), graph.is_empty_ext()) == (False, True)

    spirv = compile_spirv("kernel void k() {}")
    desc = ze.ModuleDesc(input_module=bytearray(spirv), build_flags="-" + "g" * 3)
    desc.next += [ze.ModuleProgramExpDesc(input_modules=[bytearray(spirv)], build_flags=["x" * 2])]
    churn(), recorder.calls()
    ze.Module(rig.context, rig.device, desc)
    arrived = recorder.calls()[0]["in"]["desc"]
    assert (arrived["pInputModule"], arrived["pBuildFlags"]) == (spirv.hex(), "-ggg")
    (chained,) = arrived["pNext"]
    assert (chained["inputSizes"], chained["pBuildFlags"]) == ([len(spirv)], ["xx"])

    with pytest.raises(ValueError, match="one member, not ui32 and fp32"):
        zet.Value(ui32=1, fp32=2)
    value = zet.Value(ui64=2**40)
    value.fp32 = 1.5
    programmable = device.metric_programmable_get_exp()[0]
    values = [zet.MetricProgrammableParamValueExp(value=value)]
    programmable.metric_create_from_programmable_exp2(values, "a", "b")
    sent = [call for call in recorder.calls() if "FromProgrammable" in call["function"]]
    print(len(sent), sent[0]["in"]["pParameterValues"][0]["value"]["fp32"])
    """
    assert level_zero.run_recording(program) == "2 1.5"
