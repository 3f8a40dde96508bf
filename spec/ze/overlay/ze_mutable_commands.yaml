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

enums:
  ze_mutable_command_exp_flags_t: The parts of a launch that can change.
  ze_mutable_command_list_exp_flags_t: Options for a mutable list. None has a meaning yet.
