functions:
  zeCommandListBeginGraphCaptureExt:
    requires: The list is immediate and not synchronous, and is not being captured.
  zeCommandListBeginCaptureIntoGraphExt:
    requires: The list is immediate and not synchronous, and is not being captured.
    params:
      hGraph: An empty graph.
  zeCommandListIsGraphCaptureEnabledExt:
    result: True between the beginning of a capture and its end.
  zeCommandListEndGraphCaptureExt:
    requires: The capture began on this list, and it has waited for each list that joined.
  zeGraphSetDestructionCallbackExt:
    params:
      pfnCallback: What to call.
  zeCommandListAppendGraphExt:
    params:
      hGraph: The graph to run, from Graph.instantiate_ext().
  zeGraphIsEmptyExt:
    result: True if nothing was captured into it.
  zeGraphDumpContentsExt:
    params:
      filePath: The file to write, in Graphviz's DOT language.

structs:
  ze_record_replay_graph_ext_properties_t:
    fields:
      graphFlags: What its graphs can do.
  ze_record_replay_graph_ext_dump_desc_t:
    fields:
      mode: How much the description says.

enums:
  ze_record_replay_graph_ext_flags_t:
    members:
      ZE_RECORD_REPLAY_GRAPH_EXT_FLAG_IMMUTABLE_GRAPH: They can be run as they were captured.
      ZE_RECORD_REPLAY_GRAPH_EXT_FLAG_MUTABLE_GRAPH: They can be changed afterwards.
      ZE_RECORD_REPLAY_GRAPH_EXT_FLAG_SUBGRAPHS: One can hold another.
      ZE_RECORD_REPLAY_GRAPH_EXT_FLAG_APPEND_COMMANDLIST: One can hold a recorded list.
      ZE_RECORD_REPLAY_GRAPH_EXT_FLAG_CB_EXTERNAL_IPC: They can use external counter-based events of other processes.
