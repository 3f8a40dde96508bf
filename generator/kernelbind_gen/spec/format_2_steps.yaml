# What brings a spec of format 2 up to date, for each package of hooks that kernelbind ships.
# A spec of format 1 passes through here too. A hook that a user has written is never touched.
#
# renamed:   A hook's new name, or null if it is gone. A new name keeps the old arguments, unless it
#            lists its own, where $1, $2... are the old ones. A key that ends in () is for the calls
#            without arguments.
# functions: What each form of a function gains. A hook in guards, after or failed joins the end of
#            that list, unless it is there already. Any other key is set, unless the spec sets it.
# handles:   The keys that a handle gains, unless the spec sets them.
# refusals:  The entries that api.yaml gains.
# adapter:   What takes the place of completion's is_done and wait.

modules:
  kernelbind.runtime.kernel_args: kernelbind.kernels

packages:
  kernelbind.hooks.cl:
    adapter: events.track
    handles:
      cl_context: {isolates: true}
    renamed:
      events.is_done: null
      events.wait: null
      events.note_unseen: events.note_untracked
      events.note_user_event: user_events.note_created
      events.sweep: events.note_waited
      events.sweep(): null
      launches.clear: null
      mappings.of_buffer: mappings.of_buffer($*, offset)
      mappings.of_image: mappings.of_image($*, origin)
      mappings.require_unmapped: null
      mem.note_created: null
      programs.check_inputs: null
      queues.clear: null
    functions:
      clEnqueueCommandBufferKHR: {after: ["events.note_enqueued(command_buffer, queues, event)"]}
      clEnqueueMapBuffer:
        guards: ["mappings.await_unmap(command_queue, buffer, offset, blocking_map)"]
        instead: mappings.map_as_guest(command, command_queue, buffer, offset, map_flags, event_wait_list)
      clEnqueueMapImage:
        guards: ["mappings.await_unmap(command_queue, image, origin, blocking_map)"]
        instead: mappings.map_as_guest(command, command_queue, image, origin, map_flags, event_wait_list)
      clEnqueueSVMMap:
        guards: ["mappings.await_unmap(command_queue, svm_ptr, svm_ptr, blocking_map)"]
        instead: mappings.map_as_guest(command, command_queue, svm_ptr, svm_ptr, flags, event_wait_list)
      clEnqueueSVMUnmap: {instead: "mappings.unmap_as_guest(command, command_queue, svm_ptr, event_wait_list)"}
      clEnqueueUnmapMemObject: {instead: "mappings.unmap_as_guest(command, command_queue, mapped_ptr, event_wait_list)"}
      clSetKernelArg: {never_waits: true}
      clSetUserEventStatus: {guards: ["user_events.check_status(event, execution_status)"], after: [user_events.note_set(event)]}
      clWaitForEvents: {failed: [events.note_failed(event_list)]}

  kernelbind.hooks.ze:
    renamed:
      arguments.clear: null
      work.sweep: work.sweep()
    functions:
      zeCommandListEndGraphCaptureExt: {guards: [graphs.require_primary(hCommandList)]}
      zeKernelSetArgumentValue: {never_waits: true}
      zeKernelSetGroupSize: {never_waits: true}
    refusals:
      graphs.require_primary: {ValueError: The list only joined a capture that began on another list.}
