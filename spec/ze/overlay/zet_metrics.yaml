topic:
  title: Metrics
  summary: Hardware counters, sampled over time by a streamer or around commands by a query. Drivers need ZET_ENABLE_METRICS=1.

handles:
  zet_metric_group_handle_t:
    summary: Metrics that are collected together.
    create: null
  zet_metric_handle_t:
    summary: One quantity that the hardware can measure.
  zet_metric_streamer_handle_t:
    summary: Samples a group at a fixed period.
    create: zetMetricStreamerOpen
  zet_metric_query_pool_handle_t: Room for a fixed number of queries.
  zet_metric_query_handle_t: Measures a group between two points in a command list.

functions:
  zetDeviceEnableMetricsExp: Switch metrics on while the program runs.
  zetDeviceDisableMetricsExp: Switch metrics off while the program runs.
  zetMetricGroupGet: List the device's metric groups.
  zetMetricGroupGetProperties: Get the group's name, domain and size.
  zetMetricGroupGetGlobalTimestampsExp: Read a global clock and the metrics' clock at the same moment.
  zetMetricGroupCalculateMetricValues: Turn raw data into values, report after report.
  zetMetricGroupCalculateMultipleMetricValuesExp:
    summary: Turn raw data into values, with one list for each sub-device.
    result: &sets {hook: metrics.value_sets(call), python: "list[list[zet_typed_value_t]]"}
    params: &by_hook
      pSetCount: {role: manual}
      pTotalMetricValueCount: {role: manual}
      pMetricCounts: {role: manual}
      pMetricValues: {role: manual}
  zetMetricGroupGetExportDataExp: Pack raw data with all that another machine needs to calculate from it.
  zetMetricGroupCalculateMetricExportDataExp:
    summary: Turn exported data into values, with one list for each sub-device.
    result: *sets
    params: *by_hook
  zetDeviceGetConcurrentMetricGroupsExp:
    summary: Sort groups into sets that can be collected at the same time.
    result: {hook: "metrics.concurrent(call, hDevice, phMetricGroups)", python: "list[list[zet_metric_group_handle_t]]"}
    params:
      metricGroupCount: {role: manual}
      phMetricGroups: {len: metricGroupCount, python: "Iterable[zet_metric_group_handle_t]", role: manual}
      pMetricGroupsCountPerConcurrentGroup: {len: pConcurrentGroupCount, role: manual}
      pConcurrentGroupCount: {role: manual}
  zetMetricGet:
    summary: List the group's metrics.
    params: {hMetricGroup: {keep: result}}
  zetMetricGetProperties: Get the metric's name, type and unit.
  zetContextActivateMetricGroups:
    summary: Choose the groups that a device collects. With none, it stops.
    params:
      phMetricGroups: {slot: hDevice, positional: true}
  zetMetricStreamerOpen:
    summary: Start sampling a group. The driver may change the descriptor.
    params:
      hMetricGroup: {keep: result}
      hNotificationEvent: {keep: result}
  zetMetricStreamerClose: Stop sampling.
  zetMetricStreamerReadData:
    summary: Take the raw data that has been sampled so far.
    params:
      maxReportCount: {default: 0xFFFFFFFF, positional: true}
  zetCommandListAppendMetricStreamerMarker: Put a number into a streamer's data as a command.
  zetCommandListAppendMarkerExp: Put a number into a group's data as a command.
  zetMetricQueryPoolCreate:
    summary: Create a pool of queries for one group.
    params:
      hMetricGroup: {keep: result}
  zetMetricQueryPoolDestroy: Destroy a pool.
  zetMetricQueryCreate: Create a query in one of a pool's places.
  zetMetricQueryDestroy: Destroy a query.
  zetMetricQueryReset: Make the query ready for another use.
  zetMetricQueryGetData: Get the query's raw data.
  zetCommandListAppendMetricQueryBegin: Start a query as a command.
  zetCommandListAppendMetricQueryEnd:
    summary: End a query as a command.
    params:
      numWaitEvents: {fixed: 0}
      phWaitEvents: {fixed: NULL, len: null}
  zetCommandListAppendMetricMemoryBarrier: Flush the caches, so that queries count all traffic.

structs:
  zet_metric_group_properties_t: A group's name, domain and size.
  zet_metric_global_timestamps_resolution_exp_t:
    summary: The resolution and width of the metrics' clock.
    extends: &of_group [zet_metric_group_properties_t]
  zet_metric_group_type_exp_t:
    summary: Which kind of group this is.
    extends: *of_group
  zet_metric_source_id_exp_t:
    summary: Which source a group's data comes from.
    extends: *of_group
  zet_export_dma_buf_exp_properties_t:
    summary: The DMA buffer through which a group's memory is exported.
    extends: [zet_metric_group_properties_t, zet_metric_properties_t]
  zet_metric_properties_t: A metric's name, type and unit.
  zet_metric_streamer_desc_t: How often a streamer samples and notifies.
  zet_metric_query_pool_desc_t: The kind and the number of a pool's queries.
  zet_metric_calculate_exp_desc_t: How many reports to skip when calculating.

enums:
  zet_metric_group_sampling_type_flags_t: The ways in which a group can be collected.
  zet_metric_group_calculation_type_t: Whether to calculate the values or their maxima.
  zet_metric_group_type_exp_flags_t: The kinds of group.
  zet_metric_type_t: What a metric's value means.
  zet_metric_query_pool_type_t: Whether queries measure commands or skip them.
