import re

import numpy as np
import pytest

from kernelbind import cl
from kernelbind.errors import NotAvailableError
from support import coverage, features, machine
from support.memory import eventually

DEVICE_PROPERTIES = [name for name, value in vars(cl.Device).items() if isinstance(value, property)]
PLATFORM_PROPERTIES = [n for n, value in vars(cl.Platform).items() if isinstance(value, property)]


def one_bit_at_most(mask):
    return mask & (mask - 1) == 0


# What must hold of the selectors that PyOpenCL doesn't know, or decodes in another way.
OWN_EXPECTATIONS = {
    "max_work_group_sizes": lambda value, device: value == device.max_work_item_sizes,
    "il_version_khr": lambda value, device: value == device.il_version,
    "latest_conformance_version_passed": lambda value, device: re.fullmatch(
        r"v\d{4}(-\d\d){3}", value
    ),
    "partition_type": lambda value, device: value in ([], [0]),
    "spirv_extended_instruction_sets": lambda value, device: "OpenCL.std" in value,
    "spirv_extensions": lambda value, device: all(name.startswith("SPV_") for name in value),
    "spirv_capabilities": lambda value, device: {4, 6} <= set(value),  # Addresses and Kernel
    # PoCL 7.1 lists every size.
    "sub_group_sizes_intel": lambda value, device: (
        value and (all(map(one_bit_at_most, value)) or value == [*range(len(value))])
    ),
    "uuid": lambda value, device: value == device.get_info(0x106A) and len(value) == 16,
    "driver_uuid": lambda value, device: value == device.get_info(0x106B) and len(value) == 16,
    "partition_affinity_domain": lambda value, device: value < 64,
    "device_enqueue_capabilities": lambda value, device: (
        bool(value) == bool(device.max_on_device_queues)
    ),
    "printf_buffer_size": lambda value, device: (
        value >= 1 << 20
        or features.has_fault(device, "its printf buffer is too small for the full profile")
    ),
    "luid_valid": lambda value, device: value is False,
    "luid": lambda value, device: len(value) == 8,
    "node_mask": lambda value, device: one_bit_at_most(value),
    "max_named_barrier_count_khr": lambda value, device: value >= 8,
    "image_pitch_alignment": lambda value, device: one_bit_at_most(value),
    "image_base_address_alignment": lambda value, device: one_bit_at_most(value),
    "integer_dot_product_capabilities": lambda value, device: value in (0, 1, 3),
    "command_buffer_capabilities_khr": lambda value, device: (
        value & value.CAPABILITY_KERNEL_PRINTF_KHR
    ),
    "command_buffer_required_queue_properties_khr": lambda value, device: value == 0,
    "command_buffer_supported_queue_properties_khr": lambda value, device: value < 16,
    **dict.fromkeys(
        [name for name in DEVICE_PROPERTIES if "acceleration_properties" in name],
        lambda value, device: type(value.signed_accelerated) is bool,
    ),
    **dict.fromkeys(
        [name for name in DEVICE_PROPERTIES if name.endswith("mem_capabilities_intel")],
        lambda value, device: value == 0 or (value < 16 and value & 1),
    ),
}


def plain(value):
    if isinstance(value, list):
        return [plain(item) for item in value]
    if isinstance(value, (cl.Platform, cl.Device)):
        return int(value)
    if hasattr(value, "int_ptr"):
        return value.int_ptr
    return (value.name, value.version) if hasattr(value, "version") else value


@pytest.mark.parametrize("name", DEVICE_PROPERTIES)
def test_device_property(runtime, name):
    value = getattr(runtime.device, name)
    if name in OWN_EXPECTATIONS:
        assert OWN_EXPECTATIONS[name](value, runtime.device), value
    else:
        peer = pytest.importorskip("pyopencl").Device.from_int_ptr(int(runtime.device))
        assert plain(value) == plain(peer.get_info(cl.DeviceInfo[name.upper()]))


@pytest.mark.parametrize("name", PLATFORM_PROPERTIES)
def test_platform_property(runtime, name):
    value = getattr(runtime.platform, name)
    peer = pytest.importorskip("pyopencl").Platform.from_int_ptr(int(runtime.platform))
    assert plain(value) == plain(peer.get_info(cl.PlatformInfo[name.upper()]))


def test_selectors_have_python_types(runtime):
    device = runtime.device
    assert type(device.type) is cl.DeviceType
    assert type(device.available) is bool
    assert type(device.global_mem_cache_type) is cl.DeviceMemCacheType
    features.require(device, "OpenCL 3.0")
    assert f"OpenCL {device.numeric_version.major}.{device.numeric_version.minor}" in device.version
    assert device.numeric_version >= cl.Version.of(3, 0)
    assert {entry.name for entry in device.extensions_with_version} == set(
        device.extensions.split()
    )


def test_any_selector_can_be_read_as_bytes(runtime):
    platform, device = runtime.platform, runtime.device
    assert platform.get_info(cl.PlatformInfo.NAME) == platform.name.encode() + b"\0"
    assert device.get_info(0x1002, size=64) == np.uint32(device.max_compute_units).tobytes()
    with pytest.raises(NotAvailableError, match="UNKNOWN_32767") as raised:
        device.get_info(0x7FFF)
    assert (raised.value.status, raised.value.function) == (-30, "clGetDeviceInfo")


def test_listing(runtime):
    assert runtime.platform in cl.platforms()
    assert runtime.platform.devices(runtime.device.type) == [runtime.device]
    features.skip_for(runtime.device, "it refuses the device type CUSTOM")
    assert runtime.platform.devices(cl.DeviceType.CUSTOM) == []


def test_compilers_can_be_unloaded_between_builds(runtime):
    runtime.platform.unload_compiler()
    cl.unload_compiler()
    assert runtime.kernel("kernel void after_unload() {}", "after_unload").num_args == 0


def test_extension_addresses(runtime):
    address = runtime.platform.get_extension_function_address("clHostMemAllocINTEL")
    if address:
        own = cl.raw.for_platform(runtime.platform).clHostMemAllocINTEL
        assert address == int(cl.raw.ffi.cast("uintptr_t", own))
    assert bool(address) == ("unified_shared_memory" in runtime.device.extensions)
    assert runtime.platform.get_extension_function_address("clNoSuchThing") == 0
    assert cl.get_extension_function_address("clNoSuchThing") == 0


@pytest.mark.stand_in
def test_each_platform_has_its_own_extension_functions(both_runtimes):
    intel, pocl = (cl.raw.for_platform(runtime.platform) for runtime in both_runtimes)
    assert intel.clHostMemAllocINTEL != pocl.clHostMemAllocINTEL
    assert not hasattr(cl.raw.lib, "clHostMemAllocINTEL")
    with pytest.raises(NotAvailableError, match="cl_qcom_perf_hint"):
        _ = intel.clSetPerfHintQCOM


@pytest.mark.stand_in
def test_handles_of_two_platforms_do_not_mix(both_runtimes):
    intel, pocl = both_runtimes
    with pytest.raises(ValueError, match="buffer belongs to another platform"):
        intel.queue.enqueue_read_buffer(pocl.buffer(bytes(4)), bytearray(4))
    with pytest.raises(ValueError, match=r"devices\[1\] belongs to another platform"):
        cl.Context([intel.device, pocl.device])


@pytest.mark.live_device
def test_timers(runtime):
    on_device, on_host = runtime.device.get_device_and_host_timer()
    assert on_device > 0
    assert runtime.device.get_host_timer() >= on_host > 0


def test_sub_devices(runtime):
    device = runtime.device
    if device.partition_max_sub_devices < 2:
        raise NotAvailableError("the device has a single compute unit")
    parts = device.create_sub_devices(equally=1)
    assert [part.max_compute_units for part in parts] == [1] * len(parts)
    assert len(parts) >= 2
    assert parts[0].parent_device == device
    assert parts[0].partition_type[:2] == [cl.DevicePartitionProperty.EQUALLY, 1]
    assert len(device.create_sub_devices(by_counts=[1])) == 1
    assert cl.Context([parts[0], *parts[:2]]).devices == cl.Context(parts[:2]).devices
    again = cl.Device.from_address(int(parts[0]))
    parts[0].close()
    assert again.max_compute_units == 1
    for wrong in ({}, {"equally": 0}, {"by_counts": []}, {"equally": 1, "by_counts": [1]}):
        with pytest.raises(ValueError, match="Give one of"):
            device.create_sub_devices(**wrong)


def test_context(runtime):
    context = cl.Context([runtime.device], platform=runtime.platform, callback=print)
    assert context.devices == [runtime.device]
    assert (context.num_devices, context.reference_count) == (1, 1)
    assert context.properties == [cl.ContextProperties.PLATFORM, int(runtime.platform), 0]
    assert context.get_info(cl.ContextInfo.NUM_DEVICES) == np.uint32(1).tobytes()


def test_context_from_type(runtime):
    context = cl.create_context_from_type(runtime.device.type, platform=runtime.platform)
    assert cl.CommandQueue(context, runtime.device).context == context
    features.skip_for(runtime.device, "it refuses the device type CUSTOM")
    with pytest.raises(cl.DeviceNotFoundError):
        cl.create_context_from_type(cl.DeviceType.CUSTOM, platform=runtime.platform)


def test_context_destructor_callback(runtime):
    context, fired = cl.Context([runtime.device]), []
    context.set_destructor_callback(lambda: fired.append("gone"))
    assert fired == []
    context.close()
    assert eventually(lambda: fired == ["gone"])


def test_the_recorder_ignores_calls_that_a_helper_makes(runtime):
    runtime.buffer(bytes(4))
    assert "Context.create_buffer" not in coverage._this_test


@pytest.mark.parametrize("name", ["CommandQueue", "Context", "Event", "Kernel", "Mem"])
def test_any_class_can_be_the_first_that_a_program_names(name):
    assert machine.run_python(f"from kernelbind import cl; print(cl.{name}.__name__)") == name
