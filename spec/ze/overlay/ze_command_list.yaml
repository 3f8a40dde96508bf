topic:
  title: Command lists
  summary: A regular list records commands for a queue to run. An immediate list runs them as they come. Both keep alive what their commands use.

handles:
  ze_command_list_handle_t:
    summary: A sequence of commands.
    closed_hint: To end a recording, call close_recording() rather than close().

    states:
      recording: needs close_recording() first
      recorded: "is closed for recording: reset() it to append again"
      changed: "has changes, and needs close_recording() first"
      immediate: "is immediate, and runs by itself"
functions:
  zeCommandListCreate:
    summary: Create a regular list, which records commands for a queue.
    after: ["mutable.note_created(phCommandList, desc)"]
  zeCommandListCreateImmediate:
    summary: Create a list that runs each command as it is appended.
    after: ["work.note_immediate(phCommandList, altdesc)"]
    params:
      phCommandList: {handle: {enters: immediate}}
  zeCommandListCreateCloneExp:
    summary: Copy a recorded list that was created as cloneable.
    after: [work.note_clone(phClonedCommandList)]
    params:
      phClonedCommandList: {handle: {enters: recorded}}
  zeCommandListDestroy: Destroy a list.
  zeCommandListClose:
    summary: End the recording, so that a queue can run the list.
    name: close_recording
    guards: [work.require_closable(hCommandList)]
    params:
      hCommandList: {handle: {enters: {recording: recorded, changed: recorded}}}
  zeCommandListReset:
    summary: Empty the list, and let go of what its commands used.
    guards: [work.require_idle(hCommandList)]
    after: [work.note_reset(hCommandList)]
    params:
      hCommandList: {handle: {enters: {recorded: recording, changed: recording}}}
  zeCommandListHostSynchronize: Wait for an immediate list's commands.
  zeCommandListGetDeviceHandle: Get the list's device.
  zeCommandListGetContextHandle: Get the list's context.
  zeCommandListGetOrdinal: Tell which group of queues the list is for.
  zeCommandListImmediateGetIndex: Tell which queue of its group an immediate list uses.
  zeCommandListIsImmediate: Tell whether the list is immediate.
  zeCommandListGetFlags: Get the flags that the list was created with.
  zeCommandListImmediateGetFlags: Get the queue flags of an immediate list.
  zeCommandListImmediateGetMode: Tell whether an immediate list's appends wait.
  zeCommandListImmediateGetPriority: Get an immediate list's priority.
  zeCommandListImmediateAppendCommandListsExp:
    summary: The earlier form of immediate_append_command_lists_with_parameters.
    after: ["work.note_fence(phCommandLists)"]
  zeCommandListImmediateAppendCommandListsWithParameters:
    summary: Run recorded lists from an immediate one.
    after: ["work.note_fence(phCommandLists)"]
  zeCommandListAppendWriteGlobalTimestamp:
    summary: Write the device's clock to eight bytes of memory.
    params:
      dstptr: {as: void*, memory: device, len: 8}
  zeCommandListAppendBarrier: Make later commands wait for all earlier ones.
  zeCommandListAppendMemoryRangesBarrier:
    summary: Like append_barrier, and make writes to these allocations visible.
    params:
      pRanges: {memory: device, lengths: pRangeSizes}
  zeCommandListAppendMemoryCopy:
    summary: Copy bytes between allocations and host buffers.
  zeCommandListAppendMemoryCopyWithParameters:
    summary: Like append_memory_copy, with extension structs.
  zeCommandListAppendMemoryCopyFromContext:
    summary: Copy bytes from another context of the same driver.
    params:
      hContextSrc: {foreign: true}
      srcptr: {foreign: true}
  zeCommandListAppendMemoryCopyRegion:
    summary: Copy a rectangle or a box of bytes.
    guards: ["regions.check_copy(dstptr, dstRegion, dstPitch, dstSlicePitch, srcptr, srcRegion, srcPitch, srcSlicePitch)"]
    params:
      dstPitch: &pitch {default: null}
      dstSlicePitch: *pitch
      srcPitch: *pitch
      srcSlicePitch: *pitch
  zeCommandListAppendMemoryFill:
    summary: Repeat a pattern over memory.
    params: &anywhere
      ptr: {memory: any}
      pattern_size: {valid: {nonzero: true, power_of_two: true}}
  zeCommandListAppendMemoryFillWithParameters:
    summary: Like append_memory_fill, with extension structs.
    params: *anywhere
  zeCommandListAppendMemoryPrefetch: Move shared memory to the device ahead of its use.
  zeCommandListAppendMemAdvise: Give the driver a hint on how shared memory will be used.
  zeCommandListAppendLaunchKernel:
    summary: Launch a kernel, with the arguments and the group size that it has now.
  zeCommandListAppendLaunchKernelWithParameters: Like append_launch_kernel, with extension structs.
  zeCommandListAppendLaunchKernelWithArguments:
    summary: Set a kernel's group size and all of its arguments, and launch it.
    after: ["arguments.note_all(hKernel, pArguments)"]
    params:
      hKernel: {check: null}
      groupSizes: {name: group_size}
      pArguments: {convert: "arguments.pack_all(hKernel, pArguments)", python: "Sequence[object]", summary: Each as for set_argument_value.}
  zeCommandListAppendLaunchCooperativeKernel: Launch a kernel whose groups all run at once, and so may wait for each other.
  zeCommandListAppendLaunchKernelIndirect:
    summary: Launch a kernel with a group count that the device reads from memory.
    params:
      pLaunchArgumentsBuffer: {as: const void*, memory: device, len: 12, keep: null, summary: Three 32-bit counts.}
  zeCommandListAppendLaunchMultipleKernelsIndirect:
    summary: Launch several kernels, as many and as large as the device reads from memory.
    guards: ["regions.group_counts(pLaunchArgumentsBuffer, phKernels)"]
    params:
      pCountBuffer: {as: const void*, memory: device, len: 4, summary: One 32-bit count of the kernels to launch.}
      pLaunchArgumentsBuffer: {as: const void*, memory: device, len: null, keep: null, summary: Three 32-bit counts for each kernel.}
  zeCommandListAppendHostFunction:
    summary: Call a Python function as a command, on one of the driver's threads.
    params:
      pfnHostFunction: {callback: {user_data: pUserData}}

structs:
  ze_command_list_desc_t: How to create a regular list.
  ze_copy_region_t: A box of bytes. A depth of 0 makes it a rectangle.
  ze_group_count_t:
    summary: How many groups a launch has in each dimension. A tuple will do in its place.
    vector: true
    fields:
      groupCountX: &one {default: 1}
      groupCountY: *one
      groupCountZ: *one
  ze_group_size_t:
    summary: How many work-items a group has in each dimension. A tuple will do in its place.
    vector: true
    fields: {groupSizeX: *one, groupSizeY: *one, groupSizeZ: *one}
  ze_command_list_append_launch_kernel_param_cooperative_desc_t:
    summary: Makes a launch cooperative.
    extends: [zeCommandListAppendLaunchKernelWithParameters, zeCommandListAppendLaunchKernelWithArguments]

enums:
  ze_command_list_flags_t:
    summary: How a regular list may order and tune its commands.
    members:
      ZE_COMMAND_LIST_FLAG_ENABLE_COMMAND_VISIT: {added: true, since: "1.20", value: 64, summary: The raw zeCommandListVisitExt may walk its commands.}
  ze_memory_advice_t: The hints on how shared memory will be used.
