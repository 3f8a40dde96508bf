functions:
  clGetPlatformIDs:
    statuses:
      errors: [CL_PLATFORM_NOT_FOUND_KHR, CL_INVALID_VALUE]
      prevented: [CL_INVALID_VALUE]
  clGetPlatformInfo:
    statuses: {errors: [CL_INVALID_VALUE]}
  clGetDeviceIDs:
    statuses:
      errors: [CL_INVALID_DEVICE_TYPE, CL_INVALID_VALUE, CL_DEVICE_NOT_FOUND]
      prevented: [CL_INVALID_VALUE]

structs:
  cl_name_version:
    fields:
      version: Its major, minor and patch numbers.
      name: What the extension, the language or the kernel is called.

enums:
  cl_status:
    members:
      CL_DEVICE_NOT_FOUND: There is no device of that type.
      CL_DEVICE_NOT_AVAILABLE: The device exists, but can't be used now.
      CL_COMPILER_NOT_AVAILABLE: The driver has no compiler.
      CL_MEM_OBJECT_ALLOCATION_FAILURE: The device has no room for a buffer or an image. Many drivers find out only at its first use.
      CL_OUT_OF_RESOURCES: The device has run out of something. Some drivers also say this after a kernel has faulted.
      CL_OUT_OF_HOST_MEMORY: The host has run out of memory.
      CL_PROFILING_INFO_NOT_AVAILABLE: The queue keeps no times, or the command has not completed.
      CL_MEM_COPY_OVERLAP: The source and the target share memory.
      CL_IMAGE_FORMAT_MISMATCH: The two images differ in format.
      CL_IMAGE_FORMAT_NOT_SUPPORTED: The device lacks that format of pixels.
      CL_BUILD_PROGRAM_FAILURE: The program does not build. The log says why.
      CL_MAP_FAILURE: The driver could not map the range.
      CL_MISALIGNED_SUB_BUFFER_OFFSET: A sub-buffer starts where the device can't address it.
      CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST: A command that was waited for has failed.
      CL_COMPILE_PROGRAM_FAILURE: The source does not compile. The log says why.
      CL_LINKER_NOT_AVAILABLE: The driver has no linker.
      CL_LINK_PROGRAM_FAILURE: The programs do not link. The log says why.
      CL_DEVICE_PARTITION_FAILED: The device could not be split so.
      CL_KERNEL_ARG_INFO_NOT_AVAILABLE: The driver has kept no declarations, as for a program from a binary.
      CL_INVALID_VALUE: The driver refuses a flag, a size, an offset or another plain value.
      CL_INVALID_DEVICE_TYPE: That is no kind of device.
      CL_INVALID_PLATFORM: No such platform could be chosen.
      CL_INVALID_DEVICE: The device is not one of this context or program.
      CL_INVALID_CONTEXT: The objects belong to different contexts.
      CL_INVALID_QUEUE_PROPERTIES: The device has no such queues.
      CL_INVALID_COMMAND_QUEUE: The queue can't take this. It may be on the device, or spoilt by a kernel's fault.
      CL_INVALID_HOST_PTR: The flags ask for host memory and none is given, or the other way round.
      CL_INVALID_MEM_OBJECT: The memory object is not of the kind that this takes.
      CL_INVALID_IMAGE_FORMAT_DESCRIPTOR: The channels and their type don't go together.
      CL_INVALID_IMAGE_SIZE: The image is larger than the device takes.
      CL_INVALID_SAMPLER: That is no sampler.
      CL_INVALID_BINARY: The binary is damaged, or is for another device.
      CL_INVALID_BUILD_OPTIONS: The build does not take those options.
      CL_INVALID_PROGRAM: The program is not of the kind that this takes.
      CL_INVALID_PROGRAM_EXECUTABLE: The program is not built for the device.
      CL_INVALID_KERNEL_NAME: The program has no kernel of that name.
      CL_INVALID_KERNEL_DEFINITION: The kernel's arguments differ from device to device.
      CL_INVALID_KERNEL: That is no kernel.
      CL_INVALID_ARG_INDEX: The kernel has fewer arguments.
      CL_INVALID_ARG_VALUE: The argument can't take that value.
      CL_INVALID_ARG_SIZE: The value is not of the argument's size.
      CL_INVALID_KERNEL_ARGS: An argument is not set.
      CL_INVALID_WORK_DIMENSION: The device has fewer dimensions.
      CL_INVALID_WORK_GROUP_SIZE: The local size is too large for the kernel, is not the one that it requires, or does not divide the global size.
      CL_INVALID_WORK_ITEM_SIZE: One side of the local size is longer than the device takes.
      CL_INVALID_GLOBAL_OFFSET: With the offset, the IDs would pass what the device can count.
      CL_INVALID_EVENT_WAIT_LIST: The wait list holds something that is no event.
      CL_INVALID_EVENT: The event is not of the kind that this takes.
      CL_INVALID_OPERATION: The device can't do this, or the object's flags or state forbid it.
      CL_INVALID_GL_OBJECT: That is no OpenGL object that can be shared.
      CL_INVALID_BUFFER_SIZE: The size is zero, or more than the device's max_mem_alloc_size.
      CL_INVALID_MIP_LEVEL: The image has no such level.
      CL_INVALID_GLOBAL_WORK_SIZE: The global size is more than the device can count, or is zero on an old driver.
      CL_INVALID_PROPERTY: The driver does not know a property, or refuses its value.
      CL_INVALID_IMAGE_DESCRIPTOR: The image's type, sizes and pitches don't go together.
      CL_INVALID_COMPILER_OPTIONS: The compiler does not take those options.
      CL_INVALID_LINKER_OPTIONS: The linker does not take those options.
      CL_INVALID_DEVICE_PARTITION_COUNT: The device has too few compute units for those parts.
      CL_INVALID_PIPE_SIZE: The packets are larger than the device takes.
      CL_INVALID_DEVICE_QUEUE: The argument needs a queue on the device.
      CL_INVALID_SPEC_ID: The program has no such specialisation constant.
      CL_MAX_SIZE_RESTRICTION_EXCEEDED: The memory is larger than the kernel declares that it may be.
      CL_PLATFORM_NOT_FOUND_KHR: The loader finds no driver.
      CL_CONTEXT_TERMINATED_KHR: The context was ended, and can only be closed.
      CL_INVALID_COMMAND_BUFFER_KHR: That is no command buffer.
      CL_INVALID_SYNC_POINT_WAIT_LIST_KHR: A sync point is not one of this command buffer.
      CL_INCOMPATIBLE_COMMAND_QUEUE_KHR: The queue lacks what a command buffer needs of it.
      CL_INVALID_GL_SHAREGROUP_REFERENCE_KHR: The properties name no OpenGL context that can be shared with.
      CL_INVALID_D3D10_DEVICE_KHR: The devices can't share with that Direct3D 10 device.
      CL_INVALID_D3D10_RESOURCE_KHR: That is no Direct3D 10 resource that this context can share.
      CL_D3D10_RESOURCE_ALREADY_ACQUIRED_KHR: The Direct3D 10 resource is acquired already.
      CL_D3D10_RESOURCE_NOT_ACQUIRED_KHR: The Direct3D 10 resource must be acquired first.
      CL_INVALID_D3D11_DEVICE_KHR: The devices can't share with that Direct3D 11 device.
      CL_INVALID_D3D11_RESOURCE_KHR: That is no Direct3D 11 resource that this context can share.
      CL_D3D11_RESOURCE_ALREADY_ACQUIRED_KHR: The Direct3D 11 resource is acquired already.
      CL_D3D11_RESOURCE_NOT_ACQUIRED_KHR: The Direct3D 11 resource must be acquired first.
      CL_INVALID_DX9_DEVICE_INTEL: The devices can't share with that Direct3D 9 device.
      CL_INVALID_DX9_MEDIA_ADAPTER_KHR: The devices can't share with that Direct3D 9 device.
      CL_INVALID_DX9_MEDIA_SURFACE_KHR: That is no Direct3D 9 surface that this context can share.
      CL_INVALID_DX9_RESOURCE_INTEL: That is no Direct3D 9 surface that this context can share.
      CL_DX9_MEDIA_SURFACE_ALREADY_ACQUIRED_KHR: The Direct3D 9 surface is acquired already.
      CL_DX9_RESOURCE_ALREADY_ACQUIRED_INTEL: The Direct3D 9 surface is acquired already.
      CL_DX9_MEDIA_SURFACE_NOT_ACQUIRED_KHR: The Direct3D 9 surface must be acquired first.
      CL_DX9_RESOURCE_NOT_ACQUIRED_INTEL: The Direct3D 9 surface must be acquired first.
      CL_DEVICE_PARTITION_FAILED_EXT: The device could not be split so.
      CL_INVALID_PARTITION_COUNT_EXT: The device has too few compute units for those parts.
      CL_INVALID_PARTITION_NAME_EXT: The device has no compute unit of that number, or one is named twice.
      CL_EGL_RESOURCE_NOT_ACQUIRED_KHR: The EGL image must be acquired first.
      CL_INVALID_EGL_OBJECT_KHR: That is no EGL image or fence that can be shared.
      CL_INVALID_ACCELERATOR_INTEL: That is no accelerator.
      CL_INVALID_ACCELERATOR_TYPE_INTEL: That is no kind of accelerator, or not the one that the kernel takes.
      CL_INVALID_ACCELERATOR_DESCRIPTOR_INTEL: The accelerator's settings don't go together.
      CL_ACCELERATOR_TYPE_NOT_SUPPORTED_INTEL: No device of the context has that kind of accelerator.
      CL_INVALID_VA_API_MEDIA_ADAPTER_INTEL: The devices can't share with that VA-API display.
      CL_INVALID_VA_API_MEDIA_SURFACE_INTEL: That is no VA-API surface that this context can share.
      CL_VA_API_MEDIA_SURFACE_ALREADY_ACQUIRED_INTEL: The VA-API surface is acquired already.
      CL_VA_API_MEDIA_SURFACE_NOT_ACQUIRED_INTEL: The VA-API surface must be acquired first.
      CL_PIPE_FULL_INTEL: The pipe has no room for a packet.
      CL_PIPE_EMPTY_INTEL: The pipe holds no packet.
      CL_COMMAND_TERMINATED_ITSELF_WITH_FAILURE_ARM: The kernel ended its launch early, and reported a failure.
      CL_CANCELLED_IMG: The command was cancelled before it started.
      CL_PAGE_FAULT_IMG: The device touched an address that has no memory while the command ran.
      CL_SAFETY_FAULT_IMG: The guard over work-groups' memory found an error while the command ran.
      CL_GENERAL_FAULT_IMG: The device failed in some other way while the command ran.
      CL_ECC_UNRECOVERED_IMG: The memory had an error beyond repair while the command ran.
      CL_INVALID_MUTABLE_COMMAND_KHR: That is no launch of this command buffer that can be changed.
      CL_INVALID_SEMAPHORE_KHR: That is no semaphore.
  cl_platform_info:
    members:
      CL_PLATFORM_ICD_SUFFIX_KHR: The ending of its vendor's function names, by which the loader finds their driver.
      CL_PLATFORM_UNLOADABLE_KHR: Whether the loader may take its driver out of the process.
      CL_PLATFORM_NUMERIC_VERSION_KHR: Its version of OpenCL, packed into one number.
      CL_PLATFORM_EXTENSIONS_WITH_VERSION_KHR: The name and version of each extension that all its devices have.
      CL_PLATFORM_SEMAPHORE_TYPES_KHR: The kinds of semaphore that all its devices have.
      CL_PLATFORM_SEMAPHORE_IMPORT_HANDLE_TYPES_KHR: The kinds of handle by which all its devices take another API's semaphore.
      CL_PLATFORM_SEMAPHORE_EXPORT_HANDLE_TYPES_KHR: The kinds of handle by which all its devices give a semaphore to another API.
      CL_PLATFORM_EXTERNAL_MEMORY_IMPORT_HANDLE_TYPES_KHR: The kinds of handle by which all its devices take another API's memory.
      CL_PLATFORM_COMMAND_BUFFER_CAPABILITIES_KHR: Flags for how a command buffer can span its devices, or move between their queues.
      CL_PLATFORM_SVM_TYPE_CAPABILITIES_KHR: Flags for each of its kinds of shared virtual memory.
