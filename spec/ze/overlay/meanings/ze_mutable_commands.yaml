functions:
  zeCommandListUpdateMutableCommandsExp:
    statuses:
      causes:
        ZE_RESULT_ERROR_INVALID_ARGUMENT: An argument does not suit its kernel, or the command was not marked for that change.
  zeCommandListUpdateMutableCommandWaitEventsExp:
    statuses:
      causes:
        ZE_RESULT_ERROR_INVALID_SIZE: The command was appended with another number of events.
  zeCommandListGetNextCommandIdExp:
    result: The ID of the command that is appended next.
  zeCommandListGetNextCommandIdWithKernelsExp:
    params:
      phKernels: The kernels that the command may later be changed to.
    result: The ID of the command that is appended next.
  zeCommandListIsMutableExp:
    result: True if its recorded commands can be changed.
  zeCommandListUpdateMutableCommandKernelsExp:
    params:
      pCommandId: The commands to change.
      phKernels: The new kernel of each.

structs:
  ze_mutable_command_id_exp_desc_t:
    fields:
      flags: What may later be changed of the command. With none, all but its kernel.
  ze_mutable_command_list_exp_properties_t:
    fields:
      mutableCommandListFlags: None is in use yet.
      mutableCommandFlags: What the device lets you change of a recorded command.
  ze_mutable_command_list_exp_desc_t:
    fields:
      flags: None is in use yet.
  ze_mutable_commands_exp_desc_t:
    fields:
      flags: None is in use yet.
  ze_mutable_kernel_argument_exp_desc_t:
    fields:
      commandId: The command to change, as get_next_command_id_exp() gave it.
      argIndex: The argument's position, from 0.
      pArgValue: Its new value.
  ze_mutable_group_count_exp_desc_t:
    fields:
      commandId: The command to change, as get_next_command_id_exp() gave it.
      pGroupCount: How many groups the launch is to have.
  ze_mutable_group_size_exp_desc_t:
    fields:
      commandId: The command to change, as get_next_command_id_exp() gave it.
      groupSizeX: The work-items of a group along x.
      groupSizeY: The work-items of a group along y.
      groupSizeZ: The work-items of a group along z.
  ze_mutable_global_offset_exp_desc_t:
    fields:
      commandId: The command to change, as get_next_command_id_exp() gave it.
      offsetX: The first work-item's ID along x.
      offsetY: The first work-item's ID along y.
      offsetZ: The first work-item's ID along z.
  ze_mutable_graph_argument_exp_desc_t:
    fields:
      commandId: The command to change, as get_next_command_id_exp() gave it.
      argIndex: The argument's position, from 0.
      pArgValue: Its new value.

enums:
  ze_mutable_command_exp_flags_t:
    members:
      ZE_MUTABLE_COMMAND_EXP_FLAG_KERNEL_INSTRUCTION: Which kernel it launches.
      ZE_MUTABLE_COMMAND_EXP_FLAG_GRAPH_ARGUMENTS: The arguments of a graph that the list runs, as on an NPU.
  ze_mutable_command_list_exp_flags_t:
    members:
      ZE_MUTABLE_COMMAND_LIST_EXP_FLAG_RESERVED: A placeholder, with no effect.
