topic:
  title: Queues and fences
  summary: A queue runs recorded lists, and a fence tells when they are done.

handles:
  ze_command_queue_handle_t: Runs recorded lists on a device.
  ze_fence_handle_t: Tells the host when one submission to a queue has completed.

functions:
  zeCommandQueueCreate:
    summary: Create a queue on a device.
    after: ["work.note_queue(phCommandQueue, hDevice, desc)"]
  zeCommandQueueDestroy: Destroy a queue.
  zeCommandQueueExecuteCommandLists:
    summary: Submit recorded lists, which are kept alive while they run.
    holds: completion
    after: ["work.note_fence(phCommandLists, hFence)"]
    params:
      hCommandQueue: {handle: {lock: true}}
      hFence: {positional: true, summary: The fence to signal when they have completed.}
  zeCommandQueueSynchronize: Wait for all that was submitted.
  zeCommandQueueGetOrdinal: Tell which group the queue is in.
  zeCommandQueueGetIndex: Tell which queue of its group this is.
  zeCommandQueueGetFlags: Get the flags that the queue was created with.
  zeCommandQueueGetMode: Tell whether a submission waits.
  zeCommandQueueGetPriority: Get the queue's priority.
  zeFenceCreate: Create a fence for one queue.
  zeFenceDestroy: Destroy a fence.
  zeFenceHostSynchronize:
    summary: Wait until the fence is signalled.
    after: &signalled ["work.note_signalled(hFence, status)"]
  zeFenceQueryStatus:
    summary: Tell whether the fence is signalled, without waiting.
    after: *signalled
  zeFenceReset: Make the fence unsignalled, for another submission.

structs:
  ze_command_queue_desc_t: How to create a queue or an immediate list.
  ze_fence_desc_t: How to create a fence.

enums:
  ze_command_queue_flags_t: How a queue or an immediate list may order and place its commands.
  ze_command_queue_mode_t: Whether a submission waits for its work.
  ze_command_queue_priority_t: How urgent a queue's work is.
  ze_fence_flags_t: The state in which a fence starts.
