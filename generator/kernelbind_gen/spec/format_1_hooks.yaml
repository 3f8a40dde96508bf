# What stands in format 2 for the hooks of kernelbind's own that a spec of format 1 may name.
# $1, $2... are a hook's arguments, and $* is all of them. In a parameter's check, convert or
# fallback, that parameter comes before them. Under 'definitions' and 'functions' stands what
# today's hooks and kernelbind.compute rely on, and format 1 lacked.

kernelbind.hooks.cl:
  manifest:
    hooks: kernelbind.hooks.cl
    dispatch: {context: platforms.context_address}
  definitions:
    handles:
      cl_mem: {size: mem.buffer_size}
  functions:
    clBuildProgram: {after: ["declarations.note_built(program, pfn_notify)"]}
    clLinkProgram: {after: ["declarations.note_built(result, pfn_notify)"]}
    clEnqueueWaitForEvents: {guards: [events.note_unseen(command_queue)]}
    clFinish: {guards: [events.await_queue(command_queue)], after: [events.note_finished(command_queue)]}
    clWaitForEvents: {guards: [events.await_all(event_list)]}
  # Forms that kernelbind.compute calls.
  forms:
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
  functions:
    zeCommandQueueCreate: {after: ["work.note_queue(phCommandQueue, hDevice, desc)"]}
    zeMemAllocShared: {after: [allocations.follow_views(result)]}
    zeModuleCreate: {after: ["pointer_probe.learn(phModule, hContext, hDevice, desc)"]}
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
