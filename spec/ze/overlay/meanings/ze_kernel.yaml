functions:
  zeKernelSetGlobalOffsetExp:
    params:
      offsetX: The first work-item's ID along x.
      offsetY: The first work-item's ID along y.
      offsetZ: The first work-item's ID along z.
  zeKernelGetBinaryExp:
    result: Its machine code.
  zeKernelSchedulingHintExp:
    params:
      pHint: In which order its threads should take turns.
  zeKernelCreate:
    requires: The module has no imports that are still to be linked.

structs:
  ze_kernel_allocation_exp_properties_t:
    fields:
      base: The address at which it starts.
      size: {summary: Its length., unit: bytes}
      type: Whether it is host, device or shared memory.
      argIndex: The argument that it is, or 0xFFFFFFFF for one of the driver's own.
  ze_scheduling_hint_exp_properties_t:
    fields:
      schedulingHintFlags: The hints that the device heeds.
  ze_scheduling_hint_exp_desc_t:
    fields:
      flags: In which order the kernel's threads should take turns.
  ze_kernel_properties_t:
    fields:
      localMemSize: {unit: bytes}
      privateMemSize: {unit: bytes}
      spillMemSize: {unit: bytes}

enums:
  ze_scheduling_hint_exp_flags_t:
    members:
      ZE_SCHEDULING_HINT_EXP_FLAG_OLDEST_FIRST: The thread that began first.
      ZE_SCHEDULING_HINT_EXP_FLAG_ROUND_ROBIN: Each in turn.
      ZE_SCHEDULING_HINT_EXP_FLAG_STALL_BASED_ROUND_ROBIN: Each in turn, when the one before has to wait.
