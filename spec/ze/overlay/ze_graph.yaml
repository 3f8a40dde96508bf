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

structs:
  ze_record_replay_graph_ext_properties_t:
    summary: Which kinds of graph a device has.
    extends: [ze_device_properties_t]
  ze_record_replay_graph_ext_dump_desc_t:
    summary: How much a graph's description says.
    extends: [zeGraphDumpContentsExt]

enums:
  ze_record_replay_graph_ext_flags_t: The features of graphs.
  ze_record_replay_graph_ext_dump_mode_t: The levels of detail in a graph's description.
