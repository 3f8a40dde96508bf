topic:
  title: Command queues
  summary: Every transfer and launch is a command in a queue, and returns an event.

handles:
  cl_command_queue: {create: clCreateCommandQueue, summary: A line of commands for one device.}

functions:
  clCreateCommandQueue:
    summary: Create a queue on the host. This form works on every version of OpenCL.
    guards: [queues.check_on_host(properties), "queues.check_thread_local(device, properties)"]
    params:
      properties: {default: 0, positional: true, summary: "Profiling, out-of-order execution or both."}
    statuses: {unsupported: [CL_INVALID_QUEUE_PROPERTIES]}
  clCreateCommandQueueWithProperties:
    summary: Create a queue, with the host or with the device.
    guards: ["queues.check_thread_local(device, properties)", "queues.require_device_queues(device, properties)"]
    params:
      properties:
        keys:
          CL_QUEUE_PROPERTIES: {name: properties, type: cl_command_queue_properties, summary: How the queue behaves.}
          CL_QUEUE_SIZE: {name: size, type: cl_uint, summary: The size of a queue on the device., unit: bytes}
    statuses: {unsupported: [CL_INVALID_QUEUE_PROPERTIES]}
  clSetDefaultDeviceCommandQueue:
    summary: Choose the queue on the device that kernels launch into by default.
    statuses: {unsupported: [CL_INVALID_OPERATION]}
  clSetCommandQueueProperty:
    summary: Turn some of the queue's properties on or off. Few drivers still can.
    guards: [queues.require_mutable_properties(command_queue)]
    params:
      old_properties: {dir: out, summary: The properties from before.}
    statuses: {unsupported: [CL_INVALID_OPERATION]}
  clGetCommandQueueInfo: Ask the queue for something as bytes.
  clFlush: Send the queued commands to the device, without waiting.
  clFinish:
    summary: Wait until every command in the queue has completed.
    guards: [events.await_queue(command_queue)]
    after: [events.note_finished(command_queue)]
    failed: [events.note_unfinished(command_queue)]
  clEnqueueMarker: Get an event that completes after all earlier commands.
  clEnqueueMarkerWithWaitList: Get an event that completes after the given events, or else after all earlier commands.
  clEnqueueBarrier:
    summary: Make later commands wait for all earlier ones.
    holds: null
    guards: [events.note_untracked(command_queue)]
  clEnqueueBarrierWithWaitList: Make later commands wait for the given events, or else for all earlier commands.
  clEnqueueWaitForEvents:
    summary: Make later commands wait for the given events.
    holds: null
    guards: [events.note_untracked(command_queue), "events.watch(command_queue, event_list)"]
    params:
      event_list: {len: num_events}
    statuses: {unsupported: [CL_INVALID_OPERATION]}

enums:
  cl_command_queue_properties: How a queue behaves.
  cl_queue_properties: The keys that extensions add to a queue's property list.
  cl_command_queue_info:
    summary: What a queue can be asked.
    members:
      CL_QUEUE_CONTEXT: {result: cl_context, summary: Its context.}
      CL_QUEUE_DEVICE: {result: cl_device_id, summary: Its device.}
      CL_QUEUE_REFERENCE_COUNT: {result: cl_uint, summary: "The driver's reference count, for debugging."}
      CL_QUEUE_PROPERTIES: {result: cl_command_queue_properties, summary: How it behaves.}
      CL_QUEUE_PROPERTIES_ARRAY: {result: "cl_ulong[]", summary: The property list that it was created with.}
      CL_QUEUE_SIZE: {result: cl_uint, summary: The size of a queue on the device., unit: bytes}
      CL_QUEUE_DEVICE_DEFAULT: {result: cl_command_queue, optional: true, summary: "Its device's default queue on the device, if any."}
