topic:
  title: Mutable commands
  summary: Change a recorded launch without recording the list again.

functions:
  zeCommandListGetNextCommandIdExp:
    summary: Get the ID by which the next launch can be changed later.
    guards: [mutable.require_mutable(hCommandList)]
    after: &issued ["mutable.note_id(hCommandList, pCommandId)"]
    params:
      hCommandList: {handle: {needs: [recording, immediate]}}
  zeCommandListGetNextCommandIdWithKernelsExp:
    summary: Like get_next_command_id_exp, naming the kernels that the launch may switch to.
    guards: [mutable.require_mutable(hCommandList)]
    after: *issued
    params:
      hCommandList: {handle: {needs: [recording, immediate]}}
  zeCommandListUpdateMutableCommandsExp:
    summary: Apply the changes in the descriptor's chain. Call close_recording afterwards.
    guards: ["mutable.require_changes(hCommandList, desc)", work.require_idle(hCommandList)]
    params:
      hCommandList: {handle: {enters: {recorded: changed}}}
  zeCommandListIsMutableExp: Tell whether the list was created as mutable.
  zeCommandListUpdateMutableCommandSignalEventExp:
    summary: Change which event a launch signals.
    guards: &known ["mutable.require_ids(hCommandList, commandId)", work.require_idle(hCommandList)]
    params:
      hCommandList: {handle: {enters: {recorded: changed}}}
  zeCommandListUpdateMutableCommandWaitEventsExp:
    summary: Change which events a launch waits for.
    guards: *known
    params:
      hCommandList: {handle: {enters: {recorded: changed}}}
  zeCommandListUpdateMutableCommandKernelsExp:
    summary: Change which kernels some launches run.
    unsafe: Nothing checks that each launch is given all of its arguments again.
    guards: ["mutable.require_ids(hCommandList, pCommandId)", work.require_idle(hCommandList)]
    params:
      hCommandList: {handle: {enters: {recorded: changed}}}
      pCommandId: {dir: in}
  zeCommandListGetNextCommandIdExt:
    summary: Get the ID by which the next launch can be changed later.
    added: true
    since: "1.20"
    returns: ze_result_t
    guards: [mutable.require_mutable(hCommandList)]
    after: *issued
    params:
      hCommandList: {type: ze_command_list_handle_t, handle: {needs: [recording, immediate]}}
      desc: const ze_mutable_command_id_ext_desc_t*
      pCommandId: {type: uint64_t*, dir: out, summary: The ID of the command that is appended next.}
  zeCommandListGetNextCommandIdWithKernelsExt:
    summary: Like get_next_command_id_ext, naming the kernels that the launch may switch to.
    added: true
    since: "1.20"
    returns: ze_result_t
    guards: [mutable.require_mutable(hCommandList)]
    after: *issued
    params:
      hCommandList: {type: ze_command_list_handle_t, handle: {needs: [recording, immediate]}}
      desc: const ze_mutable_command_id_ext_desc_t*
      numKernels: uint32_t
      phKernels: {type: ze_kernel_handle_t*, len: numKernels, optional: true, summary: The kernels that the command may later be changed to.}
      pCommandId: {type: uint64_t*, dir: out, summary: The ID of the command that is appended next.}
  zeCommandListUpdateMutableCommandsExt:
    summary: Apply the changes in the descriptor's chain. Call close_recording afterwards.
    added: true
    since: "1.20"
    returns: ze_result_t
    guards: ["mutable.require_changes(hCommandList, desc)", work.require_idle(hCommandList)]
    statuses: {errors: [ZE_RESULT_ERROR_INVALID_ARGUMENT], causes: {ZE_RESULT_ERROR_INVALID_ARGUMENT: "An argument does not suit its kernel, or the command was not marked for that change."}}
    params:
      hCommandList: {type: ze_command_list_handle_t, handle: {enters: {recorded: changed}}}
      desc: const ze_mutable_commands_ext_desc_t*
  zeCommandListIsMutableExt:
    summary: Tell whether the list was created as mutable.
    added: true
    since: "1.20"
    returns: ze_result_t
    params:
      hCommandList: ze_command_list_handle_t
      pIsMutable: {type: ze_bool_t*, dir: out, summary: True if its recorded commands can be changed.}
  zeCommandListUpdateMutableCommandSignalEventExt:
    summary: Change which event a launch signals.
    added: true
    since: "1.20"
    returns: ze_result_t
    guards: *known
    params:
      hCommandList: {type: ze_command_list_handle_t, handle: {enters: {recorded: changed}}}
      commandId: uint64_t
      hSignalEvent: {type: ze_event_handle_t, optional: true}
  zeCommandListUpdateMutableCommandWaitEventsExt:
    summary: Change which events a launch waits for.
    added: true
    since: "1.20"
    returns: ze_result_t
    guards: *known
    statuses: {errors: [ZE_RESULT_ERROR_INVALID_SIZE], causes: {ZE_RESULT_ERROR_INVALID_SIZE: The command was appended with another number of events.}}
    params:
      hCommandList: {type: ze_command_list_handle_t, handle: {enters: {recorded: changed}}}
      commandId: uint64_t
      numWaitEvents: uint32_t
      phWaitEvents: ze_event_handle_t*
  zeCommandListUpdateMutableCommandKernelsExt:
    summary: Change which kernels some launches run.
    added: true
    since: "1.20"
    returns: ze_result_t
    unsafe: Nothing checks that each launch is given all of its arguments again.
    guards: ["mutable.require_ids(hCommandList, pCommandId)", work.require_idle(hCommandList)]
    statuses: {errors: [ZE_RESULT_ERROR_INVALID_KERNEL_HANDLE]}
    params:
      hCommandList: {type: ze_command_list_handle_t, handle: {enters: {recorded: changed}}}
      numKernels: {type: uint32_t, valid: {nonzero: true}}
      pCommandId: {type: uint64_t*, len: numKernels, dir: in, summary: The commands to change.}
      phKernels: {type: ze_kernel_handle_t*, len: numKernels, summary: The new kernel of each.}

structs:
  ze_mutable_command_id_exp_desc_t: What may be changed about a launch.
  ze_mutable_command_list_exp_properties_t:
    summary: What a device can change in a recorded list.
    extends: [ze_device_properties_t]
  ze_mutable_command_list_exp_desc_t:
    summary: Makes a list mutable.
    extends: [ze_command_list_desc_t]
  ze_mutable_commands_exp_desc_t: Carries changes in its chain.
  ze_mutable_kernel_argument_exp_desc_t:
    summary: A new value for one argument of a launch.
    extends: &change [ze_mutable_commands_exp_desc_t]
    unsafe: &unchecked Nothing checks that the value is of the argument's kind or size.
    fields:
      pArgValue: {convert: arguments.unchecked(pArgValue), python: Allocation | LocalMemory | Buffer, len: argSize}
  ze_mutable_group_count_exp_desc_t:
    summary: A new group count for a launch.
    extends: *change
  ze_mutable_group_size_exp_desc_t:
    summary: A new group size for a launch.
    extends: *change
  ze_mutable_global_offset_exp_desc_t:
    summary: A new first work-item for a launch.
    extends: *change
  ze_mutable_graph_argument_exp_desc_t:
    summary: A new value for one argument of a graph.
    extends: *change
    unsafe: *unchecked
    fields:
      pArgValue: {memory: any}
  ze_mutable_command_list_ext_properties_t:
    summary: What a device can change in a recorded list.
    added: true
    since: "1.20"
    extends: [ze_device_properties_t]
    fields:
      stype: {type: ze_structure_type_t, fixed: ZE_STRUCTURE_TYPE_MUTABLE_COMMAND_LIST_EXT_PROPERTIES}
      pNext: {type: void*, role: chain}
      mutableCommandListFlags: {type: ze_mutable_command_list_ext_flags_t, summary: None is in use yet.}
      mutableCommandFlags: {type: ze_mutable_command_ext_flags_t, summary: What the device lets you change of a recorded command.}
  ze_mutable_command_list_ext_desc_t:
    summary: Makes a list mutable.
    added: true
    since: "1.20"
    extends: [ze_command_list_desc_t]
    fields:
      stype: {type: ze_structure_type_t, fixed: ZE_STRUCTURE_TYPE_MUTABLE_COMMAND_LIST_EXT_DESC}
      pNext: {type: const void*, role: chain}
      flags: {type: ze_mutable_command_list_ext_flags_t, summary: None is in use yet.}
  ze_mutable_command_id_ext_desc_t:
    summary: What may be changed about a launch.
    added: true
    since: "1.20"
    fields:
      stype: {type: ze_structure_type_t, fixed: ZE_STRUCTURE_TYPE_MUTABLE_COMMAND_ID_EXT_DESC}
      pNext: {type: const void*, role: chain}
      flags: {type: ze_mutable_command_ext_flags_t, summary: "What may later be changed of the command. With none, all but its kernel."}
  ze_mutable_commands_ext_desc_t:
    summary: Carries changes in its chain.
    added: true
    since: "1.20"
    fields:
      stype: {type: ze_structure_type_t, fixed: ZE_STRUCTURE_TYPE_MUTABLE_COMMANDS_EXT_DESC}
      pNext: {type: const void*, role: chain}
      flags: {type: uint32_t, summary: None is in use yet.}
  ze_mutable_kernel_argument_ext_desc_t:
    summary: A new value for one argument of a launch.
    added: true
    since: "1.20"
    extends: &standard [ze_mutable_commands_ext_desc_t]
    unsafe: *unchecked
    fields:
      stype: {type: ze_structure_type_t, fixed: ZE_STRUCTURE_TYPE_MUTABLE_KERNEL_ARGUMENT_EXT_DESC}
      pNext: {type: const void*, role: chain}
      commandId: {type: uint64_t, summary: "The command to change, as get_next_command_id_ext() gave it."}
      argIndex: {type: uint32_t, summary: "The argument's position, from 0."}
      argSize: size_t
      pArgValue: {type: const void*, convert: arguments.unchecked(pArgValue), python: Allocation | LocalMemory | Buffer, len: argSize, summary: Its new value.}
  ze_mutable_group_count_ext_desc_t:
    summary: A new group count for a launch.
    added: true
    since: "1.20"
    extends: *standard
    fields:
      stype: {type: ze_structure_type_t, fixed: ZE_STRUCTURE_TYPE_MUTABLE_GROUP_COUNT_EXT_DESC}
      pNext: {type: const void*, role: chain}
      commandId: {type: uint64_t, summary: "The command to change, as get_next_command_id_ext() gave it."}
      pGroupCount: {type: const ze_group_count_t*, summary: How many groups the launch is to have.}
  ze_mutable_group_size_ext_desc_t:
    summary: A new group size for a launch.
    added: true
    since: "1.20"
    extends: *standard
    fields:
      stype: {type: ze_structure_type_t, fixed: ZE_STRUCTURE_TYPE_MUTABLE_GROUP_SIZE_EXT_DESC}
      pNext: {type: const void*, role: chain}
      commandId: {type: uint64_t, summary: "The command to change, as get_next_command_id_ext() gave it."}
      groupSizeX: {type: uint32_t, summary: The work-items of a group along x.}
      groupSizeY: {type: uint32_t, summary: The work-items of a group along y.}
      groupSizeZ: {type: uint32_t, summary: The work-items of a group along z.}
  ze_mutable_global_offset_ext_desc_t:
    summary: A new first work-item for a launch.
    added: true
    since: "1.20"
    extends: *standard
    fields:
      stype: {type: ze_structure_type_t, fixed: ZE_STRUCTURE_TYPE_MUTABLE_GLOBAL_OFFSET_EXT_DESC}
      pNext: {type: const void*, role: chain}
      commandId: {type: uint64_t, summary: "The command to change, as get_next_command_id_ext() gave it."}
      offsetX: {type: uint32_t, summary: The first work-item's ID along x.}
      offsetY: {type: uint32_t, summary: The first work-item's ID along y.}
      offsetZ: {type: uint32_t, summary: The first work-item's ID along z.}
  ze_mutable_graph_argument_ext_desc_t:
    summary: A new value for one argument of a graph.
    added: true
    since: "1.20"
    extends: *standard
    unsafe: *unchecked
    fields:
      stype: {type: ze_structure_type_t, fixed: ZE_STRUCTURE_TYPE_MUTABLE_GRAPH_ARGUMENT_EXT_DESC}
      pNext: {type: const void*, role: chain}
      commandId: {type: uint64_t, summary: "The command to change, as get_next_command_id_ext() gave it."}
      argIndex: {type: uint32_t, summary: "The argument's position, from 0."}
      pArgValue: {type: const void*, memory: any, summary: Its new value.}

enums:
  ze_mutable_command_exp_flags_t: The parts of a launch that can change.
  ze_mutable_command_list_exp_flags_t: Options for a mutable list. None has a meaning yet.
  ze_mutable_command_ext_flags_t:
    summary: The parts of a launch that can change.
    added: true
    since: "1.20"
    type: uint32_t
    flags: true
    closed: true
    members:
      ZE_MUTABLE_COMMAND_EXT_FLAG_KERNEL_ARGUMENTS: 1
      ZE_MUTABLE_COMMAND_EXT_FLAG_GROUP_COUNT: 2
      ZE_MUTABLE_COMMAND_EXT_FLAG_GROUP_SIZE: 4
      ZE_MUTABLE_COMMAND_EXT_FLAG_GLOBAL_OFFSET: 8
      ZE_MUTABLE_COMMAND_EXT_FLAG_SIGNAL_EVENT: 16
      ZE_MUTABLE_COMMAND_EXT_FLAG_WAIT_EVENTS: 32
      ZE_MUTABLE_COMMAND_EXT_FLAG_KERNEL_INSTRUCTION: {value: 64, summary: Which kernel it launches.}
      ZE_MUTABLE_COMMAND_EXT_FLAG_GRAPH_ARGUMENTS: {value: 128, summary: "The arguments of a graph that the list runs, as on an NPU."}
  ze_mutable_command_list_ext_flags_t:
    summary: Options for a mutable list. None has a meaning yet.
    added: true
    since: "1.20"
    type: uint32_t
    flags: true
    closed: true
    members:
      ZE_MUTABLE_COMMAND_LIST_EXT_FLAG_RESERVED: {value: 1, summary: "A placeholder, with no effect."}

typedefs:
  ze_mutable_command_ext_flag_t: {added: true, since: "1.20", type: ze_mutable_command_ext_flags_t}
  ze_mutable_command_list_ext_flag_t: {added: true, since: "1.20", type: ze_mutable_command_list_ext_flags_t}
