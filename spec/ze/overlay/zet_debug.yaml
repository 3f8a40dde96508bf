topic:
  title: Debugging
  summary: Attach to a process, stop its device threads, and read their memory and registers.

handles:
  zet_debug_session_handle_t:
    summary: A debugger's attachment to one process on one device.
    create: zetDebugAttach

functions:
  zetDeviceGetDebugProperties: Tell whether a debugger can attach to the device.
  zetDebugAttach:
    summary: Attach to a process.
    guards: [debugging.require_attachable(hDevice)]
  zetDebugDetach: Detach from the process.
  zetDebugReadEvent:
    summary: Take the next event.
    params:
      timeout: {unit: milliseconds, summary: How long to wait. Zero only asks. By default there is no limit.}
  zetDebugAcknowledgeEvent: Let the process go on after an event that waits for that.
  zetDebugInterrupt: Stop device threads.
  zetDebugResume: Let stopped threads go on.
  zetDebugReadMemory:
    summary: Fill a buffer from the process's device memory.
    params: &memory
      buffer: {len: size}
  zetDebugWriteMemory:
    summary: Write a buffer to the process's device memory.
    params: *memory
  zetDebugGetRegisterSetProperties: List the device's register sets.
  zetDebugGetThreadRegisterSetProperties: List the register sets of one stopped thread.
  zetDebugReadRegisters:
    summary: Fill a buffer from some registers of a stopped thread.
    guards: &registers ["debugging.check_registers(hDebug, thread, type, count, pRegisterValues)"]
    params:
      pRegisterValues: {len: null, optional: false}
  zetDebugWriteRegisters:
    summary: Write a buffer to some registers of a stopped thread.
    guards: *registers
    params:
      pRegisterValues: {len: null, optional: false, dir: in, const: true}

structs:
  zet_device_debug_properties_t: Whether a debugger can attach to a device.
  zet_debug_config_t: The process to attach to.
  zet_debug_event_info_detached_t: Why a debugger was detached.
  zet_debug_event_info_module_t: Where a loaded or unloaded module lies.
  zet_debug_event_info_thread_stopped_t: Which thread has stopped.
  zet_debug_event_info_page_fault_t: Where and why an access faulted.
  zet_debug_event_info_t: The details of any kind of event.
  zet_debug_event_t:
    summary: Something that happened in the debugged process.
    fields:
      info:
        selector: type
        cases:
          ZET_DEBUG_EVENT_TYPE_DETACHED: detached
          ZET_DEBUG_EVENT_TYPE_MODULE_LOAD: module
          ZET_DEBUG_EVENT_TYPE_MODULE_UNLOAD: module
          ZET_DEBUG_EVENT_TYPE_THREAD_STOPPED: thread
          ZET_DEBUG_EVENT_TYPE_THREAD_UNAVAILABLE: thread
          ZET_DEBUG_EVENT_TYPE_PAGE_FAULT: page_fault
  zet_debug_memory_space_desc_t: An address, and the memory space that it is in.
  zet_debug_regset_properties_t: The number and the size of one set's registers.

enums:
  zet_device_debug_property_flags_t: What a debugger can do on a device.
  zet_debug_event_flags_t: Whether an event must be acknowledged.
  zet_debug_event_type_t: The kinds of event.
  zet_debug_detach_reason_t: Why a debugger can be detached.
  zet_debug_page_fault_reason_t: Why an access can fault.
  zet_debug_memory_space_type_t: The memory spaces.
  zet_debug_regset_flags_t: Whether registers can be read and written.
