functions:
  zeCommandQueueExecuteCommandLists:
    requires: The lists were made for this queue's device and group, and the fence for this queue.
  zeCommandQueueGetOrdinal:
    result: The position of its queue group.
  zeCommandQueueGetIndex:
    result: Which of its group's engines it uses.
  zeFenceCreate:
    params:
      hCommandQueue: The queue that will signal it.

structs:
  ze_command_queue_desc_t:
    fields:
      ordinal: The position of its queue group, in Device.get_command_queue_group_properties().
      index: Which of that group's engines it uses, from 0.
      flags: How it orders and spreads its commands. With none the driver decides.
      mode: Whether submitting waits for the work.
      priority: How it ranks against the device's other queues.
  ze_fence_desc_t:
    fields:
      flags: Whether it starts signalled.

enums:
  ze_command_queue_flags_t:
    members:
      ZE_COMMAND_QUEUE_FLAG_EXPLICIT_ONLY: Keep work on one engine, and never spread it over sub-devices.
      ZE_COMMAND_QUEUE_FLAG_IN_ORDER: For an immediate list. Each command waits for the one before, with no event needed.
      ZE_COMMAND_QUEUE_FLAG_COPY_OFFLOAD_HINT: For an immediate list. Copies may move to a copy engine.
  ze_command_queue_mode_t:
    members:
      ZE_COMMAND_QUEUE_MODE_DEFAULT: The driver chooses.
      ZE_COMMAND_QUEUE_MODE_SYNCHRONOUS: Submitting returns when the work is done.
      ZE_COMMAND_QUEUE_MODE_ASYNCHRONOUS: Submitting returns at once.
  ze_fence_flags_t:
    members:
      ZE_FENCE_FLAG_SIGNALED: It starts signalled.
