format: 3
name: ze
title: Level Zero
version: "1.17.24"
summary: Runs SPIR-V kernels on Intel's GPUs and NPUs, with explicit memory and queues. Start from drivers().
packages:
  zes:
    title: Level Zero Sysman
    summary: Watches and controls a device's power, clocks, memory and health. Start from drivers().
  zet:
    title: Level Zero Tools
    summary: Metrics, debugging and tracing. Wrap a core handle to start, as in Device(device).
  zer:
    title: Level Zero Runtime
    summary: Shortcuts to the default driver's context and devices.
origin:
  importer: level-zero
  source: Intel's oneAPI Level Zero specification (MIT)
  releases: Check out a release's tag of https://github.com/oneapi-src/level-zero-spec.
  pages:
    # Upstream moves entries between pages from release to release, so these name one. Its pages
    # have no entries for handles, nor for what the overlay adds.
    - {name: zeKernelGetModuleHandle|ze_kernel_handle_t, url: "https://oneapi-src.github.io/level-zero-spec/level-zero/1.21.26/core/api/apis/kernel.html#{anchor}"}
    # The overlay adds these from later releases.
    - name: >-
        *_qos_*|*QosExt|*_set_priority_*|*SetPriorityExt|*Event*WithParameters|*CompilerInfo|*_compiler_info_t|*_npu_*|
        ze_init_driver_app_*|ze_init_driver_properties_*|ze_ipc_phys_mem_*|zeModuleGetDeviceHandle|zeGraph*eCaptureExt|
        zeGraphGetIdExt|*VisitExt|*_visit*|*Mutable*Ext|*NextCommandId*Ext|ze_mutable_*_ext_*|*HealthStatusExt|
        zes_device_health_*|*_gpu_topology_*|*_soc_uid_*|*_vendor_info_*|*PciDeviceProperties|*_pci_device_*|
        zes_pci_config_*|zes_pci_link_speed_flag*|*InfoLog*|*_info_log*
      url: "https://oneapi-src.github.io/level-zero-spec/level-zero/1.21.26/search.html?q={name}"
    - {name: ze_*metric*_version_t, url: &tools "https://oneapi-src.github.io/level-zero-spec/level-zero/{version}/tools/api.html#{anchor}"}
    - {name: ze_ipc_*|ze_*_win32_handle_t, url: &core "https://oneapi-src.github.io/level-zero-spec/level-zero/{version}/core/api.html#{anchor}"}
    - {name: "*_handle_t", url: "https://oneapi-src.github.io/level-zero-spec/level-zero/{version}/search.html?q={name}"}
    - {name: zes*, url: "https://oneapi-src.github.io/level-zero-spec/level-zero/{version}/sysman/api.html#{anchor}"}
    - {name: zet*, url: *tools}
    - {name: zer*, url: "https://oneapi-src.github.io/level-zero-spec/level-zero/{version}/runtime/api.html#{anchor}"}
    - {url: *core}

library:
  linux: [libze_loader.so.1, libze_loader.so]
  windows: [ze_loader.dll]
  install:
    linux-x86_64: >-
      Install the Level Zero loader, and Intel's driver for your GPU or NPU unless you have it. On
      Debian, libze1 is the loader and libze-intel-gpu1 the GPU driver.
    windows-x86_64: Install Intel's driver for your GPU or NPU, which brings the Level Zero loader.
    other: Level Zero serves Intel's GPUs and NPUs, and Intel has drivers only for Linux and Windows on x86-64.

headers:
  include: [level_zero/ze_api.h, level_zero/zes_api.h, level_zero/zet_api.h]
  optional: [level_zero/zer_api.h]
  differ:
    ze_pfn*Cb_t|ze_*_params_t|ze_*_callbacks_t: Only the loader's tracing layer uses it, and the specification's files lack it.

naming:
  prefix: ze
  words: [P2P, RTAS, VF, EUs, sRGB]
  hungarian: [h, p, pfn, ph, pp]

status:
  type: ze_result_t
  enum: ze_result_t
  success: ZE_RESULT_SUCCESS
  common:
    - ZE_RESULT_ERROR_DEPENDENCY_UNAVAILABLE
    - ZE_RESULT_ERROR_DEVICE_LOST
    - ZE_RESULT_ERROR_INVALID_ARGUMENT
    - ZE_RESULT_ERROR_OUT_OF_DEVICE_MEMORY
    - ZE_RESULT_ERROR_OUT_OF_HOST_MEMORY
    - ZE_RESULT_ERROR_UNINITIALIZED
    - ZE_RESULT_ERROR_UNSUPPORTED_FEATURE
  prevented: [ZE_RESULT_ERROR_INVALID_NULL_HANDLE, ZE_RESULT_ERROR_INVALID_NULL_POINTER]
  unsupported:
    - ZE_RESULT_ERROR_DEPENDENCY_UNAVAILABLE
    - ZE_RESULT_ERROR_NOT_AVAILABLE
    - ZE_RESULT_ERROR_UNSUPPORTED_FEATURE
    - ZE_RESULT_ERROR_UNSUPPORTED_IMAGE_FORMAT
    - ZE_RESULT_ERROR_UNSUPPORTED_VERSION

hooks: kernelbind.hooks.ze
dispatch: {scope: ze_driver_handle_t, load: drivers.load, locate: drivers.locate}
completion: {tracker: work.tracker}

conventions:
  # What parameters and fields of these names mean, unless the overlay says more.
  - {field: onSubdevice, set: {summary: Whether it belongs to one sub-device and not to the whole.}}
  - {field: subdeviceId, set: {summary: "Which sub-device that is, if on_subdevice is true."}}
  - {field: canControl, set: {summary: Whether a process with enough rights can change it.}}
  - {param: hDevice|device, dir: in, set: {summary: The device that it is for.}}
  - {param: phDevices, dir: in, set: {summary: The devices that it is for.}}
  - {param: hPeerDevice, dir: in, set: {summary: The other device.}}
  - {param: hContext|context, dir: in, set: {summary: The context that it belongs to.}}
  - {param: hContextSrc, dir: in, set: {summary: The context of the source.}}
  - {param: hDriver|driver, dir: in, set: {summary: The driver that it belongs to.}}
  - {param: desc|altdesc|pDescriptor, dir: in, set: {summary: How it is to be made.}}
  - {param: device_desc, dir: in, set: {summary: Options for the device's side of the memory.}}
  - {param: host_desc, dir: in, set: {summary: Options for the host's side of the memory.}}
  - {param: ptr, dir: in, set: {summary: The memory that it applies to.}}
  - {param: dstptr, dir: in, set: {summary: Where to copy to.}}
  - {param: hDstImage, dir: in, set: {summary: The image to copy to.}}
  - {param: hSrcImage, dir: in, set: {summary: The image to copy from.}}
  - {param: pDstRegion|dstRegion, dir: in, set: {summary: The part to write.}}
  - {param: pSrcRegion|srcRegion, dir: in, set: {summary: The part to read.}}
  - {param: hKernel|kernel, dir: in, set: {summary: "The kernel, with its arguments set."}}
  - {param: thread, dir: in, set: {summary: "The hardware thread, by its slice, sub-slice, unit and number."}}
  - {param: pConfig|config, dir: in, set: {summary: The settings to use.}}
  - {param: pBuildOpDescriptor, dir: in, set: {summary: "The geometry, and how to build it."}}
  - {param: pRawData, dir: in, set: {summary: "What a streamer, a query or a tracer has read."}}
  - {param: hIpc|ipcHandle, dir: in, set: {summary: What the other process exported.}}
  - {param: enable, dir: in, set: {summary: Whether to turn it on.}}
  - {param: regionSize, set: {summary: How much., unit: bytes}}
  - {param: commandId, dir: in, set: {summary: "The command's ID, from when it was recorded."}}
  - {param: hNotificationEvent, dir: in, set: {summary: The event to signal when there is data.}}

  # Upstream calls an output "in,out" when only its type tag or its count goes in.
  - {function: "*Get*|*Query*|*Read*|*Listen*|zesScheduler*", param: "*", dir: inout, set: {dir: out}}
  - {function: "*Get*|*Enum*", param: "*", dir: out, set: {handle: {borrowed: true}}}
  - {function: "*Get*", set: {result: {borrowed: true}}}
  - {param: "*", type: "*_desc_t[*]|*_properties_t[*]", dir: in, set: {const: true}}
  - {param: "*", type: "char[*]|uint8_t[*]", set: {len: pSize}}
  - {param: "*", type: "char[*][*]", set: {len: pSize, array: {indirect: true}}}
  - {param: pNext, set: {role: chain, dir: in, summary: ""}}
  - {param: timeout, type: uint64_t, set: {default: 0xFFFFFFFFFFFFFFFF, positional: true, unit: nanoseconds, summary: How long to wait. Zero only asks. By default there is no limit.}}

  - {function: zetMetricGroupCalculate*, set: {statuses: {success: [ZE_RESULT_WARNING_DROPPED_DATA]}}}

  - {param: "*", type: "zes_driver_handle_t|zes_device_handle_t|zes_device_handle_t[*]", dir: in, set: {check: sysman.require_own}}

  # Commands
  - {function: "*Append*|*UpdateMutable*|*GetNextCommandId*", set: {holds: completion}}
  - function: "*Append*|*UpdateMutable*|*GetNextCommandId*|*Capture*|zeCommandListReset|zeCommandListClose"
    param: hCommandList*
    set: {handle: {lock: true}}
  - {function: "*Append*", param: hCommandList, set: {handle: {needs: [recording, immediate]}}}
  - {param: hSignalEvent, set: {summary: The event to signal when the command has completed.}}
  - {param: phWaitEvents, set: {len: numWaitEvents, optional: true, summary: Events to wait for first.}}
  - {param: phCommandLists, set: {handle: {lock: true, needs: recorded}, summary: Regular lists whose recording is closed.}}
  - {function: "*Append*", param: "*", type: "const *_region_t[*]|const ze_group_*", set: {keep: call}}
  - {function: "*Launch*|zeKernelSet*|zeKernelSchedulingHintExp", param: hKernel, set: {handle: {lock: true}}}
  - {function: "*Launch*", param: hKernel|phKernels, set: {handle: {lock: true}, check: arguments.require_all}}
  - param: pLaunchFuncArgs|pGroupCounts|groupCounts
    set: {name: group_count, summary: How many groups to launch in each dimension.}
  - {function: "*Synchronize", param: timeout, set: {role: timeout}}
  - {function: zeCommandQueueSynchronize, set: {after: ["work.note_waited(hCommandQueue, status)"]}}
  - {function: zeCommandListHostSynchronize, set: {after: ["work.note_waited(hCommandList, status)"]}}
  - {function: zeEventHostSynchronize|zeEventQueryStatus, set: {after: ["work.note_waited(hEvent, status)"]}}

  # Upstream lists these for a count without its array, or for a size of zero.
  - function: "*Append*|zeCommandQueueExecuteCommandLists|zeContextCreateEx|zeEventPoolCreate|zeModuleCreate|zetContextActivateMetricGroups"
    set: {statuses: {prevented: [ZE_RESULT_ERROR_INVALID_SIZE]}}
  - function: zeVirtualMemFree|zeVirtualMemQueryPageSize
    set: {statuses: {prevented: [ZE_RESULT_ERROR_UNSUPPORTED_SIZE, ZE_RESULT_ERROR_UNSUPPORTED_ALIGNMENT]}}
  - function: zeMemAllocDevice|zeMemAllocHost|zeMemAllocShared
    set: {statuses: {causes: {ZE_RESULT_ERROR_UNSUPPORTED_SIZE: The size is more than the device's max_mem_alloc_size.}}}
  - function: zeVirtualMem*AccessAttribute|zeVirtualMemMap|zeVirtualMemUnmap|zePhysicalMemCreate
    set:
      statuses:
        causes:
          ZE_RESULT_ERROR_UNSUPPORTED_SIZE: The size is no multiple of a page.
          ZE_RESULT_ERROR_UNSUPPORTED_ALIGNMENT: The range does not start and end on a page's edge.
  - function: zeCommandListHostSynchronize|zeCommandListImmediateGet*|zeCommandListAppend*ExternalSemaphoreExt
    set: {statuses: {causes: {ZE_RESULT_ERROR_INVALID_ARGUMENT: The list is not immediate.}}}

  # The calls that programs make all day
  - {function: zeKernelSetGroupSize, set: {never_waits: true}}

  # Memory
  - {param: ptr, set: {memory: device}}
  - {param: dstptr|srcptr, type: "*void[*]", set: {memory: any}}
  - {param: ptr|dstptr|srcptr, set: {len: size}}
  - {function: "*MemoryCopy*|*Fill*|*Prefetch|*Advise|*AppendCopyExt|*Resident|*Evict*|*AccessAttribute*|zeVirtualMem*ap", param: size, set: {optional: true, summary: How much. By default all., unit: bytes}}
  - {function: "*AppendMemoryCopy|*CopyWithParameters|*CopyFromContext", set: {guards: ["regions.require_bytes(hCommandList, size)"], params: {dstptr: {range: {apart: srcptr}}}}}
  - {param: pattern, set: {len: pattern_size, summary: "The bytes to repeat, such as a NumPy scalar."}}
  - {param: alignment, set: {default: 0, valid: {maximum: 0x80000000}, unit: bytes, summary: What its address is a multiple of. Zero leaves it to the driver.}}
  - {param: "*Pitch", type: uint32_t, set: {default: 0, positional: true, summary: The step from one row to the next., unit: bytes}}
  - {param: "*SlicePitch", type: uint32_t, set: {summary: The step from one slice to the next.}}
  - {param: device_desc|host_desc, set: {default: ""}}
  - param: desc|altdesc
    type: "*ze_context_desc_t[*]|*ze_command_*_desc_t[*]|*ze_fence_desc_t[*]|*ze_event_desc_t[*]|*ze_sampler_desc_t[*]"
    set: {name: desc, default: "", positional: true}

refusals:
  arguments.pack:
    TypeError: The value does not suit what the kernel declares.
    ValueError: There is no such argument, or the memory is not aligned as it needs.
    NotAvailableError: The module's binary does not tell the kernel's arguments.
  arguments.pack_all:
    TypeError: A value does not suit what the kernel declares.
    ValueError: The kernel takes another number of arguments.
    NotAvailableError: The module's binary does not tell the kernel's arguments.
  arguments.require_all: {ValueError: An argument of the kernel is not set.}
  debugging.check_registers: {ValueError: "The thread has no such registers, or the buffer is too small for them."}
  debugging.require_attachable: {NotAvailableError: No debugger can attach to this device.}
  drivers.require_identifier: {Error: The default driver does not know the device.}
  graphs.require_idle: {InUseError: A list is capturing into the graph already.}
  graphs.require_primary: {ValueError: The list only joined a capture that began on another list.}
  images.check_copy:
    ValueError: The two sides differ in size or in bytes per pixel, or a region passes its image's edge.
    NotAvailableError: The size of an image from another library is not known.
  images.check_desc:
    ValueError: A size is zero or more than the device allows, or there are mip levels.
    NotAvailableError: The device has no images.
  images.check_pixels:
    ValueError: The region passes the image's edge, or the memory is too small for it.
    NotAvailableError: The size of an image from another library is not known.
  images.check_plane:
    ValueError: A size is zero or more than the device allows.
    NotAvailableError: The device has no images.
  info_logs.start: {ValueError: A record does not lie inside the bytes.}
  kernels.check_chain: {NotAvailableError: "There are several extension structs, on which an old driver would hang."}
  metrics.parameter_values: {ValueError: There is no such parameter.}
  modules.describe: {ValueError: The module has no constant with one of these IDs.}
  mutable.require_changes: {ValueError: "The list is not mutable, or a command ID is none of its own."}
  mutable.require_ids: {ValueError: "The list is not mutable, or a command ID is none of its own."}
  mutable.require_mutable: {ValueError: The list is not mutable.}
  regions.check_copy: {ValueError: "The two regions differ in size, or one passes its memory's end."}
  regions.group_counts: {ValueError: The memory is too small for the group counts.}
  regions.require_bytes: {NotAvailableError: "The size is zero, on which an old driver would end the process."}
  regions.timestamps: {ValueError: The memory is too small for the timestamps.}
  sysman.require_own: {ValueError: "A handle is the core's, and Sysman has its own since init()."}
  timestamps.require_timed: {ValueError: "The event records no timestamps, or no command signals it."}
  work.require_closable: {ValueError: "The list is immediate, and this driver would stop running it."}
  work.require_idle: {InUseError: The list may still be running.}
