functions:
  zetDebugGetThreadRegisterSetProperties:
    statuses:
      causes:
        ZE_RESULT_ERROR_INVALID_ARGUMENT: That is not exactly one thread of the device.
  zetDebugAcknowledgeEvent:
    params:
      event: One that has NEED_ACK, as read_event() gave it.
  zetDebugResume:
    requires: The thread is stopped.
  zetDebugReadMemory:
    params:
      buffer: Gets as many bytes as it holds.
  zetDebugWriteMemory:
    params:
      buffer: The bytes to write.
  zetDebugReadRegisters:
    requires: The thread is stopped.
    params:
      type: Which set, as its properties name it.
      start: The first register, from 0.
      count: How many registers.
      pRegisterValues: Gets their contents.
  zetDebugWriteRegisters:
    requires: The thread is stopped.
    params:
      type: Which set, as its properties name it.
      start: The first register, from 0.
      count: How many registers.
      pRegisterValues: Their new contents.

structs:
  zet_device_debug_properties_t:
    fields:
      flags: Whether a debugger can attach.
  zet_debug_config_t:
    fields:
      pid: The process to debug.
  zet_debug_event_info_detached_t:
    fields:
      reason: Why the session has ended.
  zet_debug_event_info_module_t:
    fields:
      format: What kind of file the module is.
      moduleBegin: The address of that file's first byte, in the debugged process.
      moduleEnd: The address just past its last.
      load: The address at which the device runs it.
  zet_debug_event_info_thread_stopped_t:
    fields:
      thread: Which hardware threads it is about.
  zet_debug_event_info_page_fault_t:
    fields:
      address: What the kernel tried to reach.
      mask: Which bits of that address are known.
      reason: Why it could not.
  zet_debug_event_info_t:
    fields:
      detached: The details of DETACHED.
      module: The details of MODULE_LOAD and MODULE_UNLOAD.
      thread: The details of THREAD_STOPPED and THREAD_UNAVAILABLE.
      page_fault: The details of PAGE_FAULT.
  zet_debug_event_t:
    fields:
      type: What has happened.
      flags: Whether it must be acknowledged.
      info: The details, for the types that have some.
  zet_debug_memory_space_desc_t:
    fields:
      type: Which of the device's address spaces.
      address: Where in it.
  zet_debug_regset_properties_t:
    fields:
      type: The number by which the device knows this set.
      version: The revision of its layout.
      generalFlags: Whether it can be read and written.
      deviceFlags: Further bits, which the vendor defines.
      count: How many registers it has.
      bitSize: {summary: The width of each., unit: bits}
      byteSize: {summary: The room that each takes in a buffer., unit: bytes}

enums:
  zet_debug_event_flags_t:
    members:
      ZET_DEBUG_EVENT_FLAG_NEED_ACK: The debugged process waits until acknowledge_event() is called.
  zet_debug_event_type_t:
    members:
      ZET_DEBUG_EVENT_TYPE_DETACHED: The session has ended.
      ZET_DEBUG_EVENT_TYPE_PROCESS_ENTRY: The process has made its first queue on the device.
      ZET_DEBUG_EVENT_TYPE_PROCESS_EXIT: It has destroyed its last.
      ZET_DEBUG_EVENT_TYPE_MODULE_LOAD: It has put a module on the device.
      ZET_DEBUG_EVENT_TYPE_MODULE_UNLOAD: It is about to take one off.
      ZET_DEBUG_EVENT_TYPE_THREAD_STOPPED: A thread has stopped, as at a breakpoint.
      ZET_DEBUG_EVENT_TYPE_THREAD_UNAVAILABLE: A thread that was to be stopped is not running.
      ZET_DEBUG_EVENT_TYPE_PAGE_FAULT: A kernel has touched memory that it can't reach.
  zet_debug_detach_reason_t:
    members:
      ZET_DEBUG_DETACH_REASON_HOST_EXIT: The debugged process has ended.
  zet_debug_page_fault_reason_t:
    members:
      ZET_DEBUG_PAGE_FAULT_REASON_MAPPING_ERROR: No memory is there.
      ZET_DEBUG_PAGE_FAULT_REASON_PERMISSION_ERROR: The memory may not be used so.
  zet_debug_memory_space_type_t:
    members:
      ZET_DEBUG_MEMORY_SPACE_TYPE_DEFAULT: Global memory.
      ZET_DEBUG_MEMORY_SPACE_TYPE_SLM: The local memory of the thread's group.
      ZET_DEBUG_MEMORY_SPACE_TYPE_ELF: The module's file.
      ZET_DEBUG_MEMORY_SPACE_TYPE_BARRIER: The state of the group's barriers.
  zet_device_debug_property_flags_t:
    members:
      ZET_DEVICE_DEBUG_PROPERTY_FLAG_ATTACH: A debugger can attach to it.
