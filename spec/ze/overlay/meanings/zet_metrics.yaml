functions:
  zetDeviceGetConcurrentMetricGroupsExp:
    params:
      phMetricGroups: The groups that you want to collect.
    result: Those groups, in sets that can be active together.
  zetMetricGroupGetGlobalTimestampsExp:
    params:
      synchronizedWithHost: Whether the first time is the host's, instead of the device's.
    result: The host's or the device's time, and that of the metrics' clock in ticks, at one moment. Upstream states no unit for the first.
  zetMetricGroupCalculateMetricValues:
    params:
      type: Whether to work out the values, or the highest that they could be.
  zetContextActivateMetricGroups:
    params:
      phMetricGroups: The groups to collect from now on, each of another domain. With none, collecting stops.
    statuses:
      causes:
        ZE_RESULT_ERROR_INVALID_ARGUMENT: Two of the groups are of one domain.
  zetMetricStreamerOpen:
    requires: The group is active, by Context.activate_metric_groups().
    params:
      hMetricGroup: The group to sample.
      desc: How often to sample.
  zetCommandListAppendMetricStreamerMarker:
    params:
      hMetricStreamer: The streamer whose data gets the mark.
      value: A number of your own, which will show in the data.
  zetMetricStreamerReadData:
    params:
      maxReportCount: The most reports to take. 0xFFFFFFFF takes all.
  zetMetricQueryPoolCreate:
    requires: The group is active, by Context.activate_metric_groups().
    params:
      hMetricGroup: The group that its queries measure.
  zetMetricQueryCreate:
    params:
      hMetricQueryPool: The pool that has room for it.
      index: Its place there, from 0.
  zetCommandListAppendMetricQueryBegin:
    params:
      hMetricQuery: The query that measures the commands from here on.
  zetCommandListAppendMetricQueryEnd:
    params:
      hMetricQuery: The query that has measured up to here.
  zetMetricQueryGetData:
    requires: The command that ends the query has completed.
    result: The raw data, for the group's calculate_metric_values().
  zetMetricGroupGetExportDataExp:
    result: The data with all that is needed to work it out on another machine.
  zetMetricGroupCalculateMetricExportDataExp:
    params:
      type: Whether to work out the values, or the highest that they could be.
      pExportData: What get_export_data_exp() gave, perhaps on another machine.
      pCalculateDescriptor: Which reports to leave out.
  zetCommandListAppendMarkerExp:
    params:
      hMetricGroup: A group of the type MARKER.
      value: A number of your own, which will show in the data.
  zetMetricGroupCalculateMultipleMetricValuesExp:
    params:
      type: Whether to work out the values, or the highest that they could be.

structs:
  zet_metric_global_timestamps_resolution_exp_t:
    fields:
      timerResolution: {summary: How fast the metrics' clock runs., unit: ticks per second}
      timestampValidBits: {summary: "The width of its timestamps, which wrap around beyond that.", unit: bits}
  zet_metric_group_properties_t:
    fields:
      name: What the driver calls it.
      description: What it measures, in the driver's words.
      samplingType: The ways in which it can be collected.
      domain: The counters that it needs. Two groups of one domain can't be active together.
      metricCount: How many metrics it has.
  zet_metric_properties_t:
    fields:
      name: What the driver calls it.
      description: What it measures, in the driver's words.
      component: The part of the hardware that it watches.
      tierNumber: How specialised it is. Tier 1 is the broadest.
      metricType: What sort of quantity it is.
      resultType: What kind of number it gives.
      resultUnits: That number's unit, in the driver's words.
  zet_metric_streamer_desc_t:
    fields:
      notifyEveryNReports: How many reports signal the event. The driver may change it to the nearest that it can do.
      samplingPeriod: {summary: The time from one report to the next. The driver may change it to the nearest that it can do., unit: nanoseconds}
  zet_metric_query_pool_desc_t:
    fields:
      type: Whether its queries measure the work, or skip it.
      count: How many queries it has room for.
  zet_metric_calculate_exp_desc_t:
    fields:
      rawReportSkipCount: How many of the first reports to leave out.
  zet_metric_group_type_exp_t:
    fields:
      type: What is special about the group.
  zet_export_dma_buf_exp_properties_t:
    fields:
      fd: The open file that stands for the metrics' memory.
      size: {summary: How large that memory is., unit: bytes}
  zet_metric_source_id_exp_t:
    fields:
      sourceId: Stands for the block of hardware that collects it.

enums:
  zet_metric_group_sampling_type_flags_t:
    members:
      ZET_METRIC_GROUP_SAMPLING_TYPE_FLAG_EVENT_BASED: By a query around commands.
      ZET_METRIC_GROUP_SAMPLING_TYPE_FLAG_TIME_BASED: By a streamer, at fixed intervals.
      ZET_METRIC_GROUP_SAMPLING_TYPE_FLAG_EXP_TRACER_BASED: By a tracer, as things happen.
  zet_metric_type_t:
    members:
      ZET_METRIC_TYPE_EVENT: A count.
      ZET_METRIC_TYPE_EVENT_WITH_RANGE: A count that has bounds.
      ZET_METRIC_TYPE_THROUGHPUT: An amount that was moved.
      ZET_METRIC_TYPE_FLAG: A yes or a no.
      ZET_METRIC_TYPE_RAW: A counter as the hardware has it.
      ZET_METRIC_TYPE_EVENT_EXP_TIMESTAMP: Only the time at which something happened.
      ZET_METRIC_TYPE_EVENT_EXP_START: The beginning of something that lasts.
      ZET_METRIC_TYPE_EVENT_EXP_END: The end of something that lasts.
      ZET_METRIC_TYPE_EVENT_EXP_MONOTONIC_WRAPS_VALUE: A count that rises, and wraps around.
      ZET_METRIC_TYPE_EXP_EXPORT_DMA_BUF: Memory that the host can map.
      ZET_METRIC_TYPE_IP_EXP: An older name of IP.
      ZET_METRIC_TYPE_IP: The address of an instruction.
      ZET_METRIC_TYPE_DURATION: A length of time. The metric's result_units names the unit.
      ZET_METRIC_TYPE_TIMESTAMP: A moment. The metric's result_units names the unit.
      ZET_METRIC_TYPE_RATIO: One quantity as a share of another.
  zet_metric_group_calculation_type_t:
    members:
      ZET_METRIC_GROUP_CALCULATION_TYPE_METRIC_VALUES: What was measured.
      ZET_METRIC_GROUP_CALCULATION_TYPE_MAX_METRIC_VALUES: The most that could have been.
  zet_metric_query_pool_type_t:
    members:
      ZET_METRIC_QUERY_POOL_TYPE_PERFORMANCE: They measure the commands between their ends.
      ZET_METRIC_QUERY_POOL_TYPE_EXECUTION: They skip those commands.
  zet_metric_group_type_exp_flags_t:
    members:
      ZET_METRIC_GROUP_TYPE_EXP_FLAG_EXPORT_DMA_BUF: It offers memory that the host can map.
      ZET_METRIC_GROUP_TYPE_EXP_FLAG_USER_CREATED: A program has put it together.
      ZET_METRIC_GROUP_TYPE_EXP_FLAG_OTHER: Nothing.
      ZET_METRIC_GROUP_TYPE_EXP_FLAG_MARKER: It takes marks from a command list.
