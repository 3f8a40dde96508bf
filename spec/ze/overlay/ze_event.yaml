topic:
  title: Events
  summary: Events order commands, tell the host of progress, and carry timestamps.

handles:
  ze_event_pool_handle_t: Room for a fixed number of events.
  ze_event_handle_t: A flag that commands and the host signal and wait for.

functions:
  zeEventPoolCreate:
    summary: Create a pool, for some devices or by default for all.
    after: ["timestamps.note_pool(phEventPool, desc)"]
  zeEventPoolDestroy: Destroy a pool.
  zeEventPoolGetIpcHandle: Get a token by which another process can open the pool.
  zeEventPoolPutIpcHandle:
    summary: Give back a pool's token, and what the driver holds for it.
    unsafe: &token The driver trusts the token's bytes.
  zeEventPoolOpenIpcHandle:
    summary: Open another process's pool.
    unsafe: *token
    params:
      phEventPool: {handle: {destroy: zeEventPoolCloseIpcHandle}}
  zeEventPoolCloseIpcHandle: Close another process's pool, as close() does.
  zeEventPoolGetContextHandle: Get the pool's context.
  zeEventPoolGetFlags: Get the flags that the pool was created with.
  zeEventCreate: Create an event in one of a pool's places.
  zeEventCounterBasedCreate:
    summary: Create an event that follows an in-order list's counter, and needs no reset.
    after: ["timestamps.note_counter_based(phEvent, desc)"]
    params:
      desc: {keep: result}
  zeEventDestroy: Destroy an event.
  zeEventCounterBasedGetIpcHandle: Get a token by which another process can open a counter-based event.
  zeEventCounterBasedOpenIpcHandle:
    summary: Open another process's counter-based event.
    unsafe: *token
    params:
      phEvent: {handle: {destroy: zeEventCounterBasedCloseIpcHandle}}
  zeEventCounterBasedCloseIpcHandle: Close another process's event, as close() does.
  zeEventCounterBasedGetDeviceAddress: Get the value at which the event completes, and its counter's address.
  zeEventHostSignal: Signal the event from the host.
  zeEventHostSynchronize: Wait until the event is signalled.
  zeEventQueryStatus: Tell whether the event is signalled, without waiting.
  zeEventHostReset: Make the event unsignalled.
  zeEventQueryKernelTimestamp:
    summary: Tell when the command that signalled the event started and ended. Its pool needs KERNEL_TIMESTAMP.
    params:
      hEvent: &timed {check: timestamps.require_timed}
  zeEventQueryTimestampsExp:
    summary: Like query_kernel_timestamp, for each part of the device that took part.
    params: {hEvent: *timed}
  zeEventQueryKernelTimestampsExt:
    summary: List the timestamps of each part, in the device's clock and in the host's.
    result: {hook: timestamps.of_event(call), python: "list[tuple[ze_kernel_timestamp_result_t, ze_synchronized_timestamp_result_ext_t]]"}
    params:
      hEvent: *timed
      pCount: {role: manual}
      pResults: {role: manual}
  zeEventGetEventPool:
    summary: Get the event's pool, if it has one.
    params:
      phEventPool: {optional: true}
  zeEventGetSignalScope: Tell how far writes are flushed before the event is signalled.
  zeEventGetWaitScope: Tell how far caches are invalidated after a wait for the event.
  zeEventGetCounterBasedFlags: Get the flags of a counter-based event, or zero for another.
  zeCommandListAppendSignalEvent: Signal an event as a command.
  zeCommandListAppendWaitOnEvents: Make later commands wait for events.
  zeCommandListAppendEventReset: Make an event unsignalled as a command.
  zeCommandListAppendQueryKernelTimestamps:
    summary: Copy events' timestamps to memory, 32 bytes for each.
    guards: ["regions.timestamps(dstptr, phEvents, pOffsets)"]
    params:
      phEvents: *timed
      dstptr: {memory: device}
  zeCommandListAppendSignalEventWithParameters:
    summary: Like append_signal_event, with a chain of extension structs.
    added: true
    since: "1.18"
    returns: ze_result_t
    params:
      hCommandList: ze_command_list_handle_t
      pNext: {type: const void*, optional: true}
      hEvent: {type: ze_event_handle_t, summary: The event to signal.}
  zeCommandListAppendWaitOnEventsWithParameters:
    summary: Like append_wait_on_events, with a chain of extension structs.
    added: true
    since: "1.18"
    returns: ze_result_t
    params:
      hCommandList: ze_command_list_handle_t
      pNext: {type: const void*, optional: true}
      numEvents: {type: uint32_t, valid: {nonzero: true}}
      phEvents: {type: ze_event_handle_t*, len: numEvents, summary: The events to wait for.}

structs:
  ze_event_pool_desc_t:
    summary: How many events a pool holds, and what they can do.
    fields:
      # Intel's driver works the pool's size out in 32 bits.
      count: {valid: {maximum: 0x100000}}
  ze_event_pool_counter_based_exp_desc_t:
    summary: Makes a pool's events counter-based.
    extends: [ze_event_pool_desc_t]
  ze_event_desc_t: An event's place in its pool, and its memory scopes.
  ze_event_sync_mode_desc_t:
    summary: How the host waits for an event.
    extends: [ze_event_desc_t, ze_event_counter_based_desc_t]
  ze_event_counter_based_desc_t: How to create a counter-based event.
  ze_event_counter_based_external_sync_allocation_desc_t:
    summary: Makes an event follow a counter in the program's own memory.
    extends: [ze_event_counter_based_desc_t]
    fields:
      deviceAddress: &counter {as: void*, memory: device, len: 8}
      hostAddress: *counter
  ze_event_counter_based_external_aggregate_storage_desc_t:
    summary: Makes an event add to a counter that several commands share.
    extends: [ze_event_counter_based_desc_t]
    fields: {deviceAddress: *counter}
  ze_ipc_event_pool_handle_t: The token by which processes share a pool.
  ze_ipc_event_counter_based_handle_t: The token by which processes share a counter-based event.
  ze_kernel_timestamp_data_t: A start and an end, in ticks of the device's timer.
  ze_kernel_timestamp_result_t: "When a command ran: by the wall clock, and counting only its context's time."
  ze_event_query_kernel_timestamps_ext_properties_t:
    summary: Which kinds of timestamp a device gives.
    extends: [ze_device_properties_t]
  ze_synchronized_timestamp_data_ext_t: A start and an end, in the host's nanoseconds.
  ze_synchronized_timestamp_result_ext_t: When a command ran, in the host's clock.
  ze_event_query_kernel_timestamps_results_ext_properties_t:
    summary: The arrays that a query for timestamps fills.
    raw_only: Event.query_kernel_timestamps_ext makes it, and returns its contents.

enums:
  ze_event_pool_flags_t: What a pool's events can do.
  ze_event_pool_counter_based_exp_flags_t: The kinds of list that a counter-based pool is for.
  ze_event_scope_flags_t: How far a signal or a wait makes memory coherent.
  ze_event_counter_based_flags_t: What a counter-based event is for.
  ze_event_sync_mode_flags_t: The ways in which the host waits.
  ze_event_query_kernel_timestamps_ext_flags_t: The kinds of timestamp.
