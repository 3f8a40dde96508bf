"""The type of each selector's answer, as the OpenCL specification's tables give it."""

import enum
import re

from kernelbind import cl
from kernelbind.errors import NotAvailableError
from support.coverage import in_python, typed_callables

USM = "cross_device_shared device host single_device_shared".split()
QUEUES = "queue queue_on_host queue_on_device".split()
TYPES = {
    "CommandBufferKHR.state_khr": "CommandBufferStateKHR",
    "CommandQueue.properties": "CommandQueueProperties",
    "CommandQueue.set_property": "CommandQueueProperties",
    "Context.mem_alloc_flags_intel": "MemAllocFlagsINTEL",
    "Context.mem_alloc_type_intel": "UnifiedSharedMemoryTypeINTEL",
    "Device.atomic_fence_capabilities": "DeviceAtomicCapabilities",
    "Device.atomic_memory_capabilities": "DeviceAtomicCapabilities",
    "Device.command_buffer_capabilities_khr": "DeviceCommandBufferCapabilitiesKHR",
    "Device.command_buffer_required_queue_properties_khr": "CommandQueueProperties",
    "Device.command_buffer_supported_queue_properties_khr": "CommandQueueProperties",
    "Device.device_enqueue_capabilities": "DeviceDeviceEnqueueCapabilities",
    "Device.double_fp_config": "DeviceFPConfig",
    "Device.execution_capabilities": "DeviceExecCapabilities",
    "Device.global_mem_cache_type": "DeviceMemCacheType",
    "Device.integer_dot_product_capabilities": "DeviceIntegerDotProductCapabilities",
    "Device.local_mem_type": "DeviceLocalMemType",
    "Device.partition_affinity_domain": "DeviceAffinityDomain",
    "Device.partition_properties": "DevicePartitionProperty",
    "Device.single_fp_config": "DeviceFPConfig",
    "Device.svm_capabilities": "DeviceSVMCapabilities",
    "Device.type": "DeviceType",
    **{f"Device.{name}_properties": "CommandQueueProperties" for name in QUEUES},
    **{
        f"Device.{name}_mem_capabilities_intel": "DeviceUnifiedSharedMemoryCapabilitiesINTEL"
        for name in [*USM, "shared_system"]
    },
    "Event.command_execution_status": "ExecutionStatus",
    "Event.command_type": "CommandType",
    "Kernel.arg_access_qualifier": "KernelArgAccessQualifier",
    "Kernel.arg_address_qualifier": "KernelArgAddressQualifier",
    "Kernel.arg_type_qualifier": "KernelArgTypeQualifier",
    "Mem.flags": "MemFlags",
    "Mem.type": "MemObjectType",
    "Program.binary_type": "ProgramBinaryType",
    "Program.build_status": "BuildStatus",
    "Sampler.addressing_mode": "AddressingMode",
    "Sampler.filter_mode": "FilterMode",
    "Sampler.mip_filter_mode": "FilterMode",
}


def test_each_answer_that_is_an_enum_is_the_right_one():
    found = {}
    for dotted, holder, key in typed_callables(cl):
        annotation = getattr(in_python(holder, key), "__annotations__", {}).get("return")
        for name in re.findall(r"\bcl\.(\w+)", str(annotation)):
            if issubclass(getattr(cl, name), enum.Enum):
                found[dotted] = name
    assert found == TYPES


def test_a_devices_answers_are_members_of_their_enum(runtime):
    answered = 0
    for name in (dotted.removeprefix("Device.") for dotted in TYPES if "Device." in dotted):
        try:
            answer = getattr(runtime.device, name)
        except NotAvailableError:
            continue
        for value in answer if isinstance(answer, list) else [answer]:
            answered += 1
            assert type(value).__name__ == TYPES[f"Device.{name}"]
            # Vendors add ways of partitioning.
            is_open = isinstance(value, enum.Flag) or name == "partition_properties"
            assert is_open or "UNKNOWN" not in value.name
    assert answered > 10
