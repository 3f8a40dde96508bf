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
  zeCommandQueueSetPriorityExt:
    summary: Change the queue's priority.
    added: true
    since: "1.18"
    returns: ze_result_t
    params:
      hCommandQueue: ze_command_queue_handle_t
      priority: {type: ze_command_queue_priority_t, summary: How urgent its work is from now on.}
  zeCommandQueueSetQosExt:
    summary: Change the queue's quality of service, which trades speed against energy.
    added: true
    since: "1.19"
    returns: ze_result_t
    params:
      hCommandQueue: ze_command_queue_handle_t
      desc: {type: const ze_command_queue_qos_ext_desc_t*, summary: The new level. DEFAULT leaves it to the system again.}
  zeCommandQueueGetQosExt:
    summary: Get the queue's quality of service.
    added: true
    since: "1.19"
    returns: ze_result_t
    params:
      hCommandQueue: ze_command_queue_handle_t
      pProperties: {type: ze_command_queue_qos_ext_properties_t*, dir: out}

structs:
  ze_command_queue_desc_t: How to create a queue or an immediate list.
  ze_fence_desc_t: How to create a fence.
  ze_command_queue_qos_ext_desc_t:
    summary: Asks for a queue's quality of service.
    added: true
    since: "1.19"
    extends: [ze_command_queue_desc_t]
    fields:
      stype: {type: ze_structure_type_t, fixed: ZE_STRUCTURE_TYPE_COMMAND_QUEUE_QOS_EXT_DESC}
      pNext: {type: const void*, role: chain}
      qos: {type: ze_command_queue_qos_ext_t, summary: The level to run at.}
  ze_command_queue_qos_ext_properties_t:
    summary: The quality of service that a queue has.
    added: true
    since: "1.19"
    fields:
      stype: {type: ze_structure_type_t, fixed: ZE_STRUCTURE_TYPE_COMMAND_QUEUE_QOS_EXT_PROPERTIES}
      pNext: {type: void*, role: chain}
      qos: {type: ze_command_queue_qos_ext_t, summary: "The level in force, which is never DEFAULT."}
      isOverridden: {type: ze_bool_t, summary: Whether the program chose it.}

enums:
  ze_command_queue_flags_t: How a queue or an immediate list may order and place its commands.
  ze_command_queue_mode_t: Whether a submission waits for its work.
  ze_command_queue_priority_t: How urgent a queue's work is.
  ze_fence_flags_t: The state in which a fence starts.
  ze_command_queue_qos_ext_t:
    summary: The trades between speed and energy. Their numbers are in no order.
    added: true
    since: "1.19"
    closed: true
    members:
      ZE_COMMAND_QUEUE_QOS_EXT_DEFAULT: {value: 0, summary: Whatever the system chooses.}
      ZE_COMMAND_QUEUE_QOS_EXT_HIGH: {value: 1, summary: For work that someone waits for.}
      ZE_COMMAND_QUEUE_QOS_EXT_MEDIUM: {value: 2, summary: The usual level.}
      ZE_COMMAND_QUEUE_QOS_EXT_LOW: {value: 3, summary: Saves some energy.}
      ZE_COMMAND_QUEUE_QOS_EXT_UTILITY: {value: 4, summary: "Saves more, and the work still advances."}
      ZE_COMMAND_QUEUE_QOS_EXT_ECO: {value: 5, summary: "Saves the most, and the work may stall."}
