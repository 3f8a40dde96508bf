# What stands in format 2 for the hooks of kernelbind's own that a spec of format 1 may name.
# $1, $2... are a hook's arguments, and $* is all of them. In a parameter's check, convert or
# fallback, that parameter comes before them. Under 'definitions', 'constants', 'forms' and 'gains'
# stands what format 2 has and format 1 lacked. gains.py says how gains are read.

kernelbind.hooks.cl:
  manifest:
    hooks: kernelbind.hooks.cl
    dispatch: {context: platforms.context_address}
  definitions:
    handles:
      cl_mem: {size: mem.buffer_size}
  gains:
    enums:
      cl_platform_info|cl_image_info: {constant: true}
      cl_device_info:
        constant: true
        members:
          CL_DEVICE_MAX_CLOCK_FREQUENCY|CL_DEVICE_REFERENCE_COUNT: &varies {selector: {varies: true}}
          CL_DEVICE_AVAILABLE|CL_DEVICE_COMPILER_AVAILABLE|CL_DEVICE_LINKER_AVAILABLE: *varies
      cl_mem_info: {constant: true, members: {CL_MEM_MAP_COUNT|CL_MEM_REFERENCE_COUNT: *varies}}
      cl_kernel_info: {constant: true, members: {CL_KERNEL_REFERENCE_COUNT: *varies}}
    functions:
      "*": {params: {global_work_size|global_work_offset|local_work_size: {array: {bare: true}}}}
      cl*MemAllocINTEL: {params: {size: {valid: {nonzero: true}}}}
      clBuildProgram: {after: ["declarations.note_built(program, pfn_notify)"]}
      clCreateContext: {params: {devices: {array: {distinct: true}}}}
      clEnqueueMemsetINTEL|clEnqueueMemFillINTEL: {after: ["events.mark_if_missing(command_queue, event_wait_list, event)"]}
      clEnqueueReadImage: {params: {row_pitch: {adjust: "images.row_pitch(image, row_pitch, slice_pitch)"}}}
      clEnqueueWaitForEvents: {guards: [events.note_unseen(command_queue)]}
      clEnqueueWriteImage: {params: {input_row_pitch: {adjust: "images.row_pitch(image, input_row_pitch, input_slice_pitch)"}}}
      clFinish: {guards: [events.await_queue(command_queue)], after: [events.note_finished(command_queue)]}
      clGetMemObjectInfo|clGetImageInfo: {guards: [mem.refuse_surface_query(param_name)]}
      clLinkProgram: {after: ["declarations.note_built(result, pfn_notify)"]}
      clSetKernelArg: {after: ["arguments.set_pointer(kernel, arg_index, arg_value)"]}
      clWaitForEvents: {guards: [events.await_all(event_list)]}
  forms:
    clEnqueueMapBuffer: {name: map_buffer, params: {event: {hidden: true}}}
    clEnqueueFillBuffer: {name: submit_fill_buffer, params: {event: {hidden: true}}}
    clEnqueueCopyBuffer: {name: submit_copy_buffer, params: {event: {hidden: true}}}
  hooks:
    extents.in_buffer: {params: {$1: {range: {offset: $2, size: $3}}}}
    extents.copy: {params: {$1: {range: {offset: $3, size: $5}}, $2: {range: {offset: $4, size: $5}}}}
    extents.rest_of: {params: {$1: {optional: true}}}
    extents.buffer_rect: &box {params: {$1: {range: {box: [$2, $3, $4, $5]}}}}
    extents.host_rect: *box
    extents.apart: {params: {$1: {range: {apart: $2}}}}
    extents.pattern: {guards: ["mem.check_pattern($1, $2)"]}
    allocations.check_svm: {params: {$2: &svm {allocation: {free: clSVMFree}}, $3: *svm}}
    allocations.check_usm: {params: {$2: &usm {allocation: {free: clMemFreeINTEL}}, $3: *usm}}
    allocations.svm:
      result: {python: null, allocation: {size: $4, free: clSVMFree, viewable: allocations.is_fine_grained($3)}}
      after: [allocations.require_granted(result)]
    allocations.usm: {result: {python: null, allocation: {size: $3, free: clMemFreeINTEL, viewable: $4}}}
    allocations.surrender_svm: {params: {$1: {python: null, allocation: {free: clSVMFree, releases: true}}}}
    allocations.surrender_usm:
      params: {$1: {python: null, allocation: {free: clMemFreeINTEL, releases: true, waits: $4}}}
    allocations.disown: {}
    arguments.pack:
      params: {$1: {convert: "arguments.pack($2, $3, $4)"}}
      after: ["arguments.set_pointer($2, $3, $1)"]
    mappings.surrender: &unmap
      serial: true
      params: {$1: {convert: "mappings.surrender($2, $3)"}}
      failed: [mappings.reclaim($1)]
      after: [mappings.close($1)]
    mappings.surrender_svm: {<<: *unmap, params: {$1: {convert: "mappings.surrender_svm($2, $3)"}}}
    mappings.of_buffer: {serial: true, result: {hook: mappings.of_buffer($*)}}
    mappings.of_image: {serial: true, result: {hook: mappings.of_image($*)}}
    mappings.of_svm: {serial: true, result: {hook: mappings.of_svm($*)}, params: {blocking_map: {role: blocking}}}

kernelbind.hooks.ze:
  manifest: {hooks: kernelbind.hooks.ze}
  constants:
    ZE_INTEL_QUERY_TRUE: {value: 0x7fff0000, beside: zeGraphIsEmptyExt}
    ZE_INTEL_QUERY_FALSE: {value: 0x7fff0001, beside: zeGraphIsEmptyExt}
  gains:
    enums:
      ze_*|zes_*|zet_*: {closed: true}
    structs:
      ze_event_pool_desc_t: {fields: {count: {valid: {nonzero: true, maximum: 0x100000}}}}
      ze_image_region_t:
        fields: {width|height|depth: &nonzero {valid: {nonzero: true}}, height|depth: {default: 1}}
      ze_init_driver_type_desc_t: {fields: {flags: {valid: {any_value: true}}}}
      ze_module_desc_t: {fields: {inputSize: *nonzero}}
      ze_physical_mem_desc_t: {fields: {size: &pages {valid: {nonzero: true, maximum: 0x100000000000000}}}}
    functions:
      "*":
        params:
          numRanges|numCommandLists|numEvents|numSemaphores|numModules|numPorts: *nonzero
          scratchBufferSizeBytes|metricsCount: *nonzero
          phCommandLists: &locked {handle: {lock: true}}
      "*Synchronize": {params: {timeout: {role: timeout}}}
      "*AppendMemoryCopy|*AppendMemoryCopyWithParameters|*CopyFromContext|zeRTASBuilderCommandListAppendCopyExt":
        guards: ["regions.require_bytes(hCommandList, size)"]
      zeCommandListAppendLaunchMultipleKernelsIndirect: {params: {numKernels: *nonzero, phKernels: *locked}}
      zeCommandListAppendMemoryFill*: {params: {size: {valid: {multiple_of: pattern_size}}}}
      zeCommandListAppendQueryKernelTimestamps: {params: {phEvents: &timed {check: timestamps.require_timed}}}
      zeCommandListBeginCaptureIntoGraphExt: {guards: [graphs.require_idle(hGraph)]}
      zeCommandListClose: {guards: [work.require_closable(hCommandList)]}
      zeCommandListCreate: {after: ["mutable.note_created(phCommandList, desc)"]}
      zeCommandListGetNextCommandId*:
        params: {hCommandList: {handle: {needs: [recording, immediate]}}}
        guards: [mutable.require_mutable(hCommandList)]
        after: ["mutable.note_id(hCommandList, pCommandId)"]
      zeCommandListHostSynchronize: {loses: {after: work.sweep}, after: ["work.note_waited(hCommandList, status)"]}
      zeCommandListIsGraphCaptureEnabledExt|zeGraphIsEmptyExt:
        statuses: {success: [ZE_INTEL_QUERY_TRUE, ZE_INTEL_QUERY_FALSE], truth: [ZE_INTEL_QUERY_TRUE]}
      zeCommandListUpdateMutableCommandsExp: {guards: ["mutable.require_changes(hCommandList, desc)"]}
      zeCommandListUpdateMutableCommand*Event*: {guards: ["mutable.require_ids(hCommandList, commandId)"]}
      zeCommandListUpdateMutableCommandKernelsExp:
        params: {numKernels: *nonzero}
        guards: ["mutable.require_ids(hCommandList, pCommandId)"]
      zeCommandListUpdateMutable*:
        params: {hCommandList: {handle: {enters: {recorded: changed}}}}
        guards: [work.require_idle(hCommandList)]
      zeCommandQueueCreate: {after: ["work.note_queue(phCommandQueue, hDevice, desc)"]}
      zeCommandQueueSynchronize: {loses: {after: work.sweep}, after: ["work.note_waited(hCommandQueue, status)"]}
      zeDeviceSynchronize: {loses: {after: work.sweep}}
      zeEventCounterBasedCreate: {after: ["timestamps.note_counter_based(phEvent, desc)"]}
      zeEventHostSynchronize|zeEventQueryStatus: {loses: {after: work.sweep}, after: ["work.note_waited(hEvent, status)"]}
      zeEventPoolCreate: {after: ["timestamps.note_pool(phEventPool, desc)"]}
      zeEventQuery*Timestamp*: {params: {hEvent: *timed}}
      zeImageCreate|zeImageViewCreate*: {guards: ["images.check_desc(hDevice, desc)"]}
      zeKernelGetProperties: {guards: ["kernels.check_chain(hKernel, next)"]}
      zeKernelSetGroupSize: {params: {groupSize*: {valid: {maximum: 0xFFFF}}}}
      zeKernelSuggestGroupSize:
        params: {groupSize*: {hidden: true}}
        result: {hook: "kernels.suggestion(hKernel, groupSizeX, groupSizeY, groupSizeZ)", python: "tuple[int, int, int]"}
      zeMemAllocDevice|zeMemAllocHost|zeMemAllocShared:
        params: {size: *nonzero, alignment: {valid: {power_of_two: true, maximum: 0x80000000}}}
      zeMemAllocShared: {after: [allocations.follow_views(result)]}
      zeMemGetPitchFor2dImage:
        params: {elementSizeInBytes: {valid: {nonzero: true, power_of_two: true, maximum: 16}}}
        guards: ["images.check_plane(hDevice, imageWidth, imageHeight)"]
      zeModuleCreate: {after: ["pointer_probe.learn(phModule, hContext, hDevice, desc)"]}
      zeVirtualMem*: {params: {size: *nonzero}}
      zeVirtualMemReserve|zeVirtualMemQueryPageSize: {params: {size: *pages}}
      zes*: {params: {hDevice: &own {check: sysman.require_own}}}
      zesDeviceGet|zesDriverGet*: {params: {hDriver: *own}}
      zesDeviceGet: {after: [sysman.note_listed(phDevices)]}
      zesDriverEventListen*: {params: {count: *nonzero, phDevices: *own}}
      zesDriverGet: {after: [sysman.note_listed(phDrivers)]}
      zesInit: {after: [sysman.note_started()]}
      zesRasGetStateExp2|zesRasSetConfigExp: {params: {count: *nonzero}}
      zetDebugAttach: {guards: [debugging.require_attachable(hDevice)]}
      zetMetricDecoderGetDecodableMetricsExp: {params: {hMetricDecoder: {keep: result}}}
      zetMetricTracerCreateExp: {params: {metricGroupCount: *nonzero}}
  definitions:
    enums:
      ze_module_format_t:
        members: {ZE_MODULE_FORMAT_OCLC: {added: true, value: 3}}
    handles:
      ze_device_handle_t:
        accessors: {timer_frequency: {hook: timestamps.frequency, python: float}}
      ze_command_list_handle_t:
        states:
          recording: needs close_recording() first
          recorded: "is closed for recording: reset() it to append again"
          changed: has changes, and needs close_recording() first
          immediate: is immediate, and runs by itself
  hooks:
    work.require_recording: {params: {$1: {handle: {needs: [recording, immediate]}}}}
    work.require_recorded: {params: {$1: {handle: {needs: recorded}}}}
    work.note_recorded: {params: {$1: {handle: {enters: {recording: recorded, changed: recorded}}}}}
    work.note_reset:
      params: {$1: {handle: {enters: {recorded: recording, changed: recording}}}}
      after: [work.note_reset($1)]
    work.note_immediate:
      params: {$1: {handle: {enters: immediate}}}
      after: ["work.note_immediate($1, altdesc)"]
    work.note_clone: {params: {$1: {handle: {enters: recorded}}}, after: [work.note_clone($1)]}
    extents.apart: {params: {$1: {range: {apart: $2}}}}
    extents.pattern: {params: {pattern_size: {valid: {nonzero: true, power_of_two: true}}}}
    extents.regions: {guards: [regions.check_copy($*)]}
    extents.timestamps: {guards: [regions.timestamps($*)]}
    extents.group_counts: {guards: [regions.group_counts($*)]}
    extents.note_image: {after: [images.note_created($*)]}
    extents.images: {guards: [images.check_copy($*)]}
    extents.pixels: {guards: [images.check_pixels($*)]}
    allocations.reachable: {result: {python: null, allocation: {address: $2, size: $3, free: zeMemFree, viewable: true}}}
    allocations.on_device: {result: {python: null, allocation: {address: $2, size: $3, free: zeMemFree}}}
    allocations.reserved:
      result: {python: null, allocation: {address: $2, size: $3, free: zeVirtualMemFree}}
      after: [allocations.note_reserved(result)]
    allocations.of_module: {result: {python: null, allocation: {address: $2, size: $3}}}
    allocations.surrender:
      params: {$1: {python: null, allocation: {free: zeMemFree, releases: true, waits: allocations.blocks($4)}}}
    allocations.surrender_opened: {params: {$1: {python: null, allocation: {free: zeMemCloseIpcHandle, releases: true}}}}
    allocations.surrender_reserved:
      params: {$1: {python: null, check: allocations.unmap_all, allocation: {free: zeVirtualMemFree, releases: true}}}
    allocations.require_reserved: {params: {$1: {allocation: {free: zeVirtualMemFree}}}}
    allocations.disown: {}

kernelbind.hooks.dnnl:
  manifest: {hooks: kernelbind.hooks.dnnl}
  definitions:
    handles:
      dnnl_brgemm_t:
        states:
          described: "is only described: finalize() must be called first"
          failed: "is of no use, since finalize() failed"
          finalized: "can't be changed, since finalize() was called already, and generate() must be called first to execute it"
          generated: can't be changed, since finalize() was called already
      dnnl_transform_t:
        states:
          described: "is only described: generate() must be called first"
          generated: is generated
  hooks:
    brgemm.require_unfinalized: {params: {$1: {handle: {needs: described}}}}
    brgemm.require_finalized: {params: {$1: {handle: {needs: [finalized, generated]}}}}
    brgemm.before_finalize: {params: {$1: {handle: {fails: failed}}}}
    brgemm.note_finalized: {params: {$1: {handle: {enters: finalized}}}, after: [brgemm.require_right($1)]}
    brgemm.note_generated: {params: {$1: {handle: {enters: generated}}}, after: [brgemm.note_layout($1)]}
    execution.a: {params: {$2: {handle: {needs: generated}}, $1: {convert: "execution.a($2, $3)"}}}
    transforms.note_generated: {params: {$1: {handle: {enters: generated}}}}
    transforms.source: {params: {$2: {handle: {needs: generated}}, $1: {convert: "transforms.source($2, $3)"}}}
    transforms.target: {params: {$1: {convert: "transforms.target($2, $3)", range: {apart: $4}}}}

kernelbind.hooks.loomc:
  manifest: {hooks: kernelbind.hooks.loomc}
  definitions:
    handles:
      loomc_module_t:
        states:
          parsed: is parsed
          compiled: "was rewritten for its target by a compile: parse it again"
  hooks:
    memory.disown: {}
    results.before_compile: {params: {$1: {handle: {needs: parsed, enters: compiled}}}}
    results.compiled: {after: [results.require_compiled($1)]}
