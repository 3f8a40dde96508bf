functions:
  zeInit:
    params:
      flags: Which kinds of driver to start. With none, all.
  zeDriverGetExtensionFunctionAddress:
    params:
      name: The function's C name.
    result: Its address, to be cast with raw.ffi.
  zeDriverGetLastErrorDescription:
    result: The driver's words on this thread's last failure.

structs:
  ze_uuid_t:
    fields:
      id: The identifier's 16 bytes.
  ze_driver_uuid_t:
    fields:
      id: The identifier's 16 bytes.
  ze_driver_properties_t:
    fields:
      uuid: What tells it from other drivers.
      driverVersion: Its release, in the vendor's own code. Later ones have greater numbers.
  ze_driver_ipc_properties_t:
    fields:
      flags: What it can share between processes.
  ze_driver_extension_properties_t:
    fields:
      name: The extension's name.
      version: Its version, with the major number in the upper 16 bits.
  ze_driver_ddi_handles_ext_properties_t:
    fields:
      flags: Whether its handles carry their own table of functions, which the loader uses.

enums:
  ze_result_t:
    members:
      ZE_RESULT_NOT_READY: What was waited for has not happened yet.
      ZE_RESULT_ERROR_DEVICE_LOST: The device has hung, was reset or is gone.
      ZE_RESULT_ERROR_OUT_OF_HOST_MEMORY: The host has run out of memory.
      ZE_RESULT_ERROR_OUT_OF_DEVICE_MEMORY: The device has run out of memory.
      ZE_RESULT_ERROR_MODULE_BUILD_FAILURE: The code does not compile. The log says why.
      ZE_RESULT_ERROR_MODULE_LINK_FAILURE: The modules do not link. The log says why.
      ZE_RESULT_ERROR_DEVICE_REQUIRES_RESET: Nothing will work until the device is reset.
      ZE_RESULT_ERROR_DEVICE_IN_LOW_POWER_STATE: The device is asleep.
      ZE_RESULT_EXP_ERROR_DEVICE_IS_NOT_VERTEX: The device is no part of a fabric.
      ZE_RESULT_EXP_ERROR_VERTEX_IS_NOT_DEVICE: The vertex is something else than a device, such as a switch.
      ZE_RESULT_EXP_ERROR_REMOTE_DEVICE: The vertex is in another machine.
      ZE_RESULT_EXP_ERROR_OPERANDS_INCOMPATIBLE: The two layouts don't go together.
      ZE_RESULT_EXP_RTAS_BUILD_RETRY: The structure did not fit. Build again with more room.
      ZE_RESULT_EXP_RTAS_BUILD_DEFERRED: The build goes on when threads join its parallel operation.
      ZE_RESULT_ERROR_INSUFFICIENT_PERMISSIONS: This user may not do that. It usually takes root.
      ZE_RESULT_ERROR_NOT_AVAILABLE: Something else is using it, or it is gone.
      ZE_RESULT_ERROR_DEPENDENCY_UNAVAILABLE: A library or a service that the driver needs is missing.
      ZE_RESULT_WARNING_DROPPED_DATA: Some data was lost, since it was not read in time.
      ZE_RESULT_ERROR_UNINITIALIZED: No driver has been started.
      ZE_RESULT_ERROR_UNSUPPORTED_VERSION: The driver is of another version than this needs.
      ZE_RESULT_ERROR_UNSUPPORTED_FEATURE: The driver or the device can't do this.
      ZE_RESULT_ERROR_INVALID_ARGUMENT: The driver refuses one of the values.
      ZE_RESULT_ERROR_INVALID_NULL_HANDLE: A handle is missing.
      ZE_RESULT_ERROR_HANDLE_OBJECT_IN_USE: The device is still using the object.
      ZE_RESULT_ERROR_INVALID_NULL_POINTER: A pointer is missing.
      ZE_RESULT_ERROR_INVALID_SIZE: A size or a count makes no sense here.
      ZE_RESULT_ERROR_UNSUPPORTED_SIZE: A size is beyond what the device takes.
      ZE_RESULT_ERROR_UNSUPPORTED_ALIGNMENT: The device can't work with that alignment.
      ZE_RESULT_ERROR_INVALID_SYNCHRONIZATION_OBJECT: An event or a fence does not suit this use.
      ZE_RESULT_ERROR_INVALID_ENUMERATION: The driver does not know an enum's value.
      ZE_RESULT_ERROR_UNSUPPORTED_ENUMERATION: The device lacks what an enum's value asks for.
      ZE_RESULT_ERROR_UNSUPPORTED_IMAGE_FORMAT: The device lacks that format of pixels.
      ZE_RESULT_ERROR_INVALID_NATIVE_BINARY: The binary is damaged, or is for another device.
      ZE_RESULT_ERROR_INVALID_GLOBAL_NAME: The module has no variable of that name.
      ZE_RESULT_ERROR_INVALID_KERNEL_NAME: The module has no kernel of that name.
      ZE_RESULT_ERROR_INVALID_FUNCTION_NAME: The module has no function of that name.
      ZE_RESULT_ERROR_INVALID_GROUP_SIZE_DIMENSION: The kernel or the device can't have groups of that size.
      ZE_RESULT_ERROR_INVALID_GLOBAL_WIDTH_DIMENSION: The kernel or the device can't have that global size.
      ZE_RESULT_ERROR_INVALID_KERNEL_ARGUMENT_INDEX: The kernel has fewer arguments.
      ZE_RESULT_ERROR_INVALID_KERNEL_ARGUMENT_SIZE: The value is not of the argument's size.
      ZE_RESULT_ERROR_INVALID_KERNEL_ATTRIBUTE_VALUE: The kernel or the device can't have that setting.
      ZE_RESULT_ERROR_INVALID_MODULE_UNLINKED: The module must be linked first.
      ZE_RESULT_ERROR_INVALID_COMMAND_LIST_TYPE: The list is of a kind that can't be used here.
      ZE_RESULT_ERROR_OVERLAPPING_REGIONS: The source and the target share memory.
      ZE_RESULT_WARNING_ACTION_REQUIRED: It takes effect only after something more, such as a reset.
      ZE_RESULT_ERROR_INVALID_KERNEL_HANDLE: That kernel can't be used here.
      ZE_RESULT_EXT_RTAS_BUILD_RETRY: The structure did not fit. Build again with more room.
      ZE_RESULT_EXT_RTAS_BUILD_DEFERRED: The build goes on when threads join its parallel operation.
      ZE_RESULT_EXT_ERROR_OPERANDS_INCOMPATIBLE: The two layouts don't go together.
      ZE_RESULT_ERROR_SURVIVABILITY_MODE_DETECTED: The device can do nothing until its firmware is flashed.
      ZE_RESULT_ERROR_ADDRESS_NOT_FOUND: The context has no memory at that address.
      ZE_RESULT_QUERY_TRUE: The answer is yes.
      ZE_RESULT_QUERY_FALSE: The answer is no.
      ZE_RESULT_ERROR_INVALID_GRAPH: The graph is in no state to be used.
      ZE_RESULT_ERROR_GRAPH_CAPTURE_UNSUPPORTED: This can't be captured into a graph.
      ZE_RESULT_ERROR_GRAPH_CAPTURE_INVALIDATED: A failure has spoilt the capture.
      ZE_RESULT_ERROR_GRAPH_CAPTURE_MERGE_ATTEMPT: The command would tie two captures together.
      ZE_RESULT_ERROR_COMMAND_LIST_NOT_CAPTURING: No capture has begun on the list.
      ZE_RESULT_ERROR_GRAPH_UNJOINED_FORKS: A list joined the capture, and was never waited for.
      ZE_RESULT_ERROR_GRAPH_INTERNAL_EVENT: The event belongs to a graph, and is used outside it.
      ZE_RESULT_ERROR_UNKNOWN: The driver has failed, and gives no reason.
  ze_init_flags_t:
    members:
      ZE_INIT_FLAG_VPU_ONLY: Only the drivers of NPUs.
      ZE_INIT_FLAG_GPU_ONLY: Only the drivers of GPUs are started.
  ze_ipc_property_flags_t:
    members:
      ZE_IPC_PROPERTY_FLAG_MEMORY: Allocations.
      ZE_IPC_PROPERTY_FLAG_EVENT_POOL: Pools of events.
      ZE_IPC_PROPERTY_FLAG_FABRIC_ACCESSIBLE: Both, also with processes whose devices are elsewhere on the fabric.
  ze_driver_ddi_handle_ext_flags_t:
    members:
      ZE_DRIVER_DDI_HANDLE_EXT_FLAG_DDI_HANDLE_EXT_SUPPORTED: The driver's handles lead to its functions, so the loader need not wrap them.
