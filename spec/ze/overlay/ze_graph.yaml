topic:
  title: Graphs
  summary: Capture what is appended to an immediate list, and run it again as one command.

# Intel's driver had graphs before the specification did, and up to 26.27 answers in its own codes.
constants:
  ZE_INTEL_QUERY_TRUE: {added: true, value: 0x7fff0000}
  ZE_INTEL_QUERY_FALSE: {added: true, value: 0x7fff0001}

handles:
  ze_graph_handle_t: Captured commands, and all that they use.
  ze_executable_graph_handle_t: A graph that is ready to run.

functions:
  zeGraphCreateExt: Create an empty graph to capture into.
  zeGraphDestroyExt: Destroy a graph.
  zeExecutableGraphDestroyExt: Destroy an executable graph.
  zeCommandListBeginGraphCaptureExt:
    summary: Capture later appends in a new graph, instead of running them.
    after: [graphs.begin(hCommandList)]
  zeCommandListBeginCaptureIntoGraphExt:
    summary: Capture later appends in an empty graph.
    guards: [graphs.require_idle(hGraph)]
    after: ["graphs.begin(hCommandList, hGraph)"]
  zeCommandListIsGraphCaptureEnabledExt:
    summary: Tell whether appends are being captured.
    statuses: {success: &answers [ZE_RESULT_QUERY_TRUE, ZE_RESULT_QUERY_FALSE, ZE_INTEL_QUERY_TRUE, ZE_INTEL_QUERY_FALSE], truth: &yes [ZE_RESULT_QUERY_TRUE, ZE_INTEL_QUERY_TRUE]}
  zeCommandListEndGraphCaptureExt:
    summary: End the capture, and get its graph.
    guards: [graphs.require_primary(hCommandList)]
    result: {hook: "graphs.end(hCommandList, phGraph)", python: ze_graph_handle_t}
    params:
      phGraph: {as: void**, hidden: true}
  zeCommandListGetGraphExt: Get the graph that is being captured.
  zeGraphGetPrimaryCommandListExt: Get the list on which the graph's capture began.
  zeGraphSetDestructionCallbackExt:
    summary: Have a function called when the graph is destroyed.
    params:
      pfnCallback: {callback: {user_data: pUserData, until: destroyed}}
  zeGraphInstantiateExt: Make the graph ready to run.
  zeCommandListAppendGraphExt: Run an executable graph as a command.
  zeExecutableGraphGetSourceGraphExt: Get the graph that this was made from.
  zeGraphIsEmptyExt:
    summary: Tell whether the graph has no commands.
    statuses: {success: *answers, truth: *yes}
  zeGraphDumpContentsExt: Write a description of the graph to a file.
  zeGraphPauseCaptureExt:
    summary: Interrupt the graph's capture. Meanwhile its lists run their commands as usual.
    added: true
    since: "1.18"
    returns: ze_result_t
    after: [graphs.pause(hGraph)]
    statuses: {errors: [ZE_RESULT_ERROR_INVALID_ARGUMENT], causes: {ZE_RESULT_ERROR_INVALID_ARGUMENT: Nothing is being captured into the graph.}}
    params:
      hGraph: ze_graph_handle_t
  zeGraphResumeCaptureExt:
    summary: Go on with a capture that was paused.
    added: true
    since: "1.18"
    returns: ze_result_t
    after: [graphs.resume(hGraph)]
    statuses: {errors: [ZE_RESULT_ERROR_INVALID_ARGUMENT], causes: {ZE_RESULT_ERROR_INVALID_ARGUMENT: The capture is not paused.}}
    params:
      hGraph: ze_graph_handle_t
  zeGraphGetIdExt:
    summary: Get the graph's number.
    added: true
    since: "1.18"
    returns: ze_result_t
    params:
      hGraph: ze_graph_handle_t
      pGraphId: {type: uint64_t*, dir: out, summary: A number that no other graph of the process has.}
  zeGraphVisitExt:
    summary: Call back for each of the graph's commands.
    added: true
    since: "1.20"
    returns: ze_result_t
    raw_only: &visiting Its callbacks take the C arguments of whichever function was recorded.
    params:
      hGraph: ze_graph_handle_t
      pDesc: const ze_command_visit_ext_desc_t*
  zeCommandListVisitExt:
    summary: Call back for each command of a list that has ENABLE_COMMAND_VISIT.
    added: true
    since: "1.20"
    returns: ze_result_t
    raw_only: *visiting
    params:
      hCommandList: ze_command_list_handle_t
      pDesc: const ze_command_visit_ext_desc_t*

structs:
  ze_record_replay_graph_ext_properties_t:
    summary: Which kinds of graph a device has.
    extends: [ze_device_properties_t]
  ze_record_replay_graph_ext_dump_desc_t:
    summary: How much a graph's description says.
    extends: [zeGraphDumpContentsExt]
  ze_command_visit_ext_desc_t:
    summary: What a visit does with each command.
    added: true
    since: "1.20"
    raw_only: *visiting
    fields:
      stype: {type: ze_structure_type_t, fixed: ZE_STRUCTURE_TYPE_COMMAND_VISIT_EXT_DESC}
      pNext: {type: const void*, role: chain}
      userData: void*
      hReappendTargetCommandList: ze_command_list_handle_t
      beforeDefaultOpClb: ze_command_visit_ext_default_op_callback_t
      defaultOp: ze_command_visit_ext_default_op_t
      afterDefaultOpClb: ze_command_visit_ext_default_op_callback_t
  ze_concrete_visitor_ext_desc_t:
    summary: The callback that a visit makes for one function.
    added: true
    since: "1.20"
    raw_only: *visiting
    fields:
      stype: {type: ze_structure_type_t, fixed: ZE_STRUCTURE_TYPE_CONCRETE_VISITOR_EXT_DESC}
      pNext: {type: const void*, role: chain}
      fname: const char*
      callback: void*

enums:
  ze_record_replay_graph_ext_flags_t: The features of graphs.
  ze_record_replay_graph_ext_dump_mode_t: The levels of detail in a graph's description.
  ze_command_visit_ext_default_op_t:
    summary: What a visit does with a command that has no callback.
    added: true
    since: "1.20"
    closed: true
    members:
      ZE_COMMAND_VISIT_EXT_DEFAULT_OP_IGNORE: {value: 0, summary: Nothing.}
      ZE_COMMAND_VISIT_EXT_DEFAULT_OP_REAPPEND: {value: 1, summary: Appends it to the target list.}

callbacks:
  ze_command_visit_ext_default_op_callback_t:
    added: true
    since: "1.20"
    params:
      fname: const char*
      userData: void*
      pNumWaitEvents: uint32_t*
      pphWaitEvents: ze_event_handle_t**
      phSignalEvent: ze_event_handle_t*
