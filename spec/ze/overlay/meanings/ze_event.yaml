functions:
  zeEventCounterBasedGetIpcHandle:
    statuses:
      causes:
        ZE_RESULT_ERROR_INVALID_ARGUMENT: The event is not counter-based, or was not made for sharing.
  zeEventCounterBasedOpenIpcHandle:
    statuses:
      causes:
        ZE_RESULT_ERROR_INVALID_ARGUMENT: The handle is none of a counter-based event.
  zeEventCounterBasedCreate:
    statuses:
      causes:
        ZE_RESULT_ERROR_INVALID_ARGUMENT: The value to reach is more than the device's counter can hold.
  zeEventCreate:
    params:
      hEventPool: The pool that has room for it.
  zeEventPoolGetIpcHandle:
    requires: The pool was created with IPC.
  zeEventCounterBasedGetDeviceAddress:
    result: The count that means it is signalled, and the counter's address on the device.
    statuses:
      causes:
        ZE_RESULT_ERROR_INVALID_ARGUMENT: The event is not counter-based.
  zeCommandListAppendSignalEvent:
    params:
      hEvent: The event to signal.
  zeCommandListAppendWaitOnEvents:
    params:
      phEvents: The events to wait for.
  zeEventHostSynchronize:
    requires: The event's pool has HOST_VISIBLE.
  zeEventQueryStatus:
    requires: The event's pool has HOST_VISIBLE.
  zeCommandListAppendEventReset:
    params:
      hEvent: The event to make unsignalled.
  zeEventQueryKernelTimestamp:
    requires: The event's pool has KERNEL_TIMESTAMP, and its command has completed.
  zeCommandListAppendQueryKernelTimestamps:
    requires: Each event's pool has KERNEL_TIMESTAMP.
    params:
      phEvents: The events whose times to copy.
      dstptr: Gets a KernelTimestampResult of 32 bytes for each.
      pOffsets: {summary: Where each goes. By default they follow each other., unit: bytes}
  zeEventQueryKernelTimestampsExt:
    requires: The event's pool has KERNEL_MAPPED_TIMESTAMP, and its command has completed.
    result: For each part of the device that took part, its times in ticks and by the host's clock.
  zeEventQueryTimestampsExp:
    requires: The event's pool has KERNEL_TIMESTAMP, and its command has completed.

structs:
  ze_ipc_event_pool_handle_t:
    fields:
      data: Opaque bytes, to be sent to the other process as they are.
  ze_ipc_event_counter_based_handle_t:
    fields:
      data: Opaque bytes, to be sent to the other process as they are.
  ze_event_pool_counter_based_exp_desc_t:
    fields:
      flags: Which kinds of list will use the events. With none, only immediate ones.
  ze_event_pool_desc_t:
    fields:
      flags: Who sees its events, and whether they keep times. With none, only devices see them.
      count: How many events it has room for, at least one.
  ze_event_sync_mode_desc_t:
    fields:
      syncModeFlags: How the host waits for it.
      externalInterruptId: The interrupt to wait for, under EXTERNAL_INTERRUPT_WAIT.
  ze_event_desc_t:
    fields:
      index: Its place in the pool, from 0.
      signal: Who must see earlier writes once it is signalled. With none, no cache is flushed.
      wait: Whose writes a command that waits for it must see. With none, no cache is invalidated.
  ze_event_counter_based_desc_t:
    fields:
      flags: Which lists use it, who sees it, and whether it keeps times.
      signal: Who must see earlier writes once it is signalled. With none, no cache is flushed.
      wait: Whose writes a command that waits for it must see. With none, no cache is invalidated.
  ze_event_counter_based_external_sync_allocation_desc_t:
    fields:
      deviceAddress: The counter, as the device reaches it.
      hostAddress: The counter, as the host reaches it.
      completionValue: The count at which the event is signalled, up to Device.get_counter_based_event_max_value().
  ze_event_counter_based_external_aggregate_storage_desc_t:
    fields:
      deviceAddress: The counter, in a device allocation.
      incrementValue: What each signal adds to the counter.
      completionValue: The count from which on the event is signalled, up to Device.get_counter_based_event_max_value().
  ze_kernel_timestamp_data_t:
    fields:
      kernelStart: {summary: When the command began. Device.timer_frequency tells how many ticks make a second., unit: ticks}
      kernelEnd: {summary: When it ended. The clock may have wrapped around meanwhile., unit: ticks}
  ze_kernel_timestamp_result_t:
    fields:
      global: By a clock that always runs.
      context: By a clock that runs only while this context has the device.
  ze_event_query_kernel_timestamps_ext_properties_t:
    fields:
      flags: Which kinds of time the device gives.
  ze_synchronized_timestamp_data_ext_t:
    fields:
      kernelStart: {summary: "When the command began, by the host's clock.", unit: nanoseconds}
      kernelEnd: {summary: "When the command ended, by the host's clock.", unit: nanoseconds}
  ze_synchronized_timestamp_result_ext_t:
    fields:
      global: By a clock that always runs.
      context: By a clock that runs only while this context has the device.

enums:
  ze_event_pool_counter_based_exp_flags_t:
    members:
      ZE_EVENT_POOL_COUNTER_BASED_EXP_FLAG_IMMEDIATE: Immediate lists will signal it.
      ZE_EVENT_POOL_COUNTER_BASED_EXP_FLAG_NON_IMMEDIATE: Regular lists will signal it.
  ze_event_pool_flags_t:
    members:
      ZE_EVENT_POOL_FLAG_HOST_VISIBLE: The host can ask for its state, and wait for it.
      ZE_EVENT_POOL_FLAG_IPC: Other processes can open it.
      ZE_EVENT_POOL_FLAG_KERNEL_TIMESTAMP: Each event notes when its command began and ended, in the device's ticks.
      ZE_EVENT_POOL_FLAG_KERNEL_MAPPED_TIMESTAMP: The same, by the host's clock too. It excludes KERNEL_TIMESTAMP.
  ze_event_scope_flags_t:
    members:
      ZE_EVENT_SCOPE_FLAG_SUBDEVICE: This part of the device.
      ZE_EVENT_SCOPE_FLAG_DEVICE: The whole device, and its peers.
      ZE_EVENT_SCOPE_FLAG_HOST: The host too.
  ze_event_counter_based_flags_t:
    members:
      ZE_EVENT_COUNTER_BASED_FLAG_IMMEDIATE: Immediate lists will signal it.
      ZE_EVENT_COUNTER_BASED_FLAG_NON_IMMEDIATE: Regular lists will signal it.
      ZE_EVENT_COUNTER_BASED_FLAG_HOST_VISIBLE: The host can ask for its state, and wait for it.
      ZE_EVENT_COUNTER_BASED_FLAG_IPC: Other processes can open it.
      ZE_EVENT_COUNTER_BASED_FLAG_DEVICE_TIMESTAMP: It notes when its command began and ended, in the device's ticks.
      ZE_EVENT_COUNTER_BASED_FLAG_HOST_TIMESTAMP: The same, by the host's clock. It excludes DEVICE_TIMESTAMP.
      ZE_EVENT_COUNTER_BASED_FLAG_GRAPH_EXTERNAL: It ties a graph's commands to others outside the graph.
  ze_event_sync_mode_flags_t:
    members:
      ZE_EVENT_SYNC_MODE_FLAG_LOW_POWER_WAIT: The host sleeps, instead of spinning.
      ZE_EVENT_SYNC_MODE_FLAG_SIGNAL_INTERRUPT: The device wakes the host with an interrupt.
      ZE_EVENT_SYNC_MODE_FLAG_EXTERNAL_INTERRUPT_WAIT: The host waits for an outside interrupt. Only for counter-based events.
  ze_event_query_kernel_timestamps_ext_flags_t:
    members:
      ZE_EVENT_QUERY_KERNEL_TIMESTAMPS_EXT_FLAG_KERNEL: Times in the device's ticks.
      ZE_EVENT_QUERY_KERNEL_TIMESTAMPS_EXT_FLAG_SYNCHRONIZED: Times by the host's clock.
