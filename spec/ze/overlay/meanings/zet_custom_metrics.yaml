functions:
  zetMetricGroupCloseExp:
    statuses:
      causes:
        ZE_RESULT_ERROR_INVALID_ARGUMENT: The driver defines this group.
  zetMetricProgrammableGetParamValueInfoExp:
    params:
      parameterOrdinal: Which setting, from 0.
  zetMetricCreateFromProgrammableExp2:
    params:
      pParameterValues: A value for each setting.
      pName: What to call it.
      pDescription: What it measures, in your words.
  zetMetricCreateFromProgrammableExp:
    params:
      pParameterValues: A value for each setting.
      pName: What to call it.
      pDescription: What it measures, in your words.
  zetDeviceCreateMetricGroupsFromMetricsExp:
    params:
      phMetrics: The metrics to put into groups.
      pMetricGroupNamePrefix: What the groups' names start with.
      pDescription: What it measures, in your words.
  zetMetricGroupCreateExp:
    params:
      pName: What to call it.
      pDescription: What it measures, in your words.
      samplingType: How it will be collected.
  zetMetricGroupAddMetricExp:
    params:
      hMetric: A metric that you have created.
    statuses:
      causes:
        ZE_RESULT_ERROR_INVALID_ARGUMENT: The metric is of a group that the driver defines.
  zetMetricGroupRemoveMetricExp:
    params:
      hMetric: One that was added.
    statuses:
      causes:
        ZE_RESULT_ERROR_INVALID_ARGUMENT: The driver defines this group.
  zetMetricTracerCreateExp:
    params:
      phMetricGroups: The groups to trace.
      desc: When to signal the event.
  zetMetricTracerEnableExp:
    params:
      synchronous: Whether to wait until it has taken effect.
  zetMetricTracerDisableExp:
    params:
      synchronous: Whether to wait until it has taken effect.
  zetMetricDecoderCreateExp:
    params:
      hMetricTracer: The tracer whose data it will read.
  zetMetricTracerDecodeExp:
    params:
      pRawData: What the tracer has read.
      phMetrics: The metrics to look for, among those that it can decode.
    result: How many bytes were decoded, and the entries of each sub-device.

structs:
  zet_metric_programmable_exp_properties_t:
    fields:
      name: What the driver calls it.
      description: What it measures, in the driver's words.
      component: The part of the hardware that it watches.
      tierNumber: How specialised it is. Tier 1 is the broadest.
      domain: The counters that it needs. Two groups of one domain can't be active together.
      parameterCount: How many settings it has.
      samplingType: The ways in which it can be collected.
      sourceId: Stands for the block of hardware that collects it.
  zet_value_uint64_range_exp_t:
    fields:
      ui64Min: The least value.
      ui64Max: The greatest value.
  zet_value_fp64_range_exp_t:
    fields:
      fp64Min: The least value.
      fp64Max: The greatest value.
  zet_value_info_exp_t:
    fields:
      ui32: The value, if its type is UINT32.
      ui64: The value, if its type is UINT64.
      fp32: The value, if its type is FLOAT32.
      fp64: The value, if its type is FLOAT64.
      b8: The value, if its type is BOOL8.
      ui8: The value, if its type is UINT8.
      ui16: The value, if its type is UINT16.
      ui64Range: The value, if its type is UINT64_RANGE.
      fp64Range: The value, if its type is FLOAT64_RANGE.
  zet_metric_programmable_param_info_exp_t:
    fields:
      type: What the setting changes.
      name: What the driver calls it.
      valueInfoType: What kind of value it takes.
      defaultValue: Its value unless another is given.
      valueInfoCount: How many choices get_param_value_info_exp() lists for it.
  zet_metric_programmable_param_value_info_exp_t:
    fields:
      valueInfo: One choice, or a range of them.
      description: What it does, in the driver's words.
  zet_metric_programmable_param_value_exp_t:
    fields:
      value: What to set it to.
  zet_metric_tracer_exp_desc_t:
    fields:
      notifyEveryNBytes: {summary: How much data signals the event. The driver may change it to the nearest that it can do., unit: bytes}
  zet_metric_entry_exp_t:
    fields:
      value: What was measured, in its metric's type and unit.
      timeStamp: {summary: "When, by the metrics' clock.", unit: ticks}
      metricIndex: Its metric's position among those that were given to decode.

enums:
  zet_metric_programmable_param_type_exp_t:
    members:
      ZET_METRIC_PROGRAMMABLE_PARAM_TYPE_EXP_DISAGGREGATION: It measures one unit, instead of the sum of all.
      ZET_METRIC_PROGRAMMABLE_PARAM_TYPE_EXP_LATENCY: It measures a delay.
      ZET_METRIC_PROGRAMMABLE_PARAM_TYPE_EXP_NORMALIZATION_UTILIZATION: It gives a percentage of the cycles of all units.
      ZET_METRIC_PROGRAMMABLE_PARAM_TYPE_EXP_NORMALIZATION_AVERAGE: It gives the mean of the units.
      ZET_METRIC_PROGRAMMABLE_PARAM_TYPE_EXP_NORMALIZATION_RATE: It gives an amount per time.
      ZET_METRIC_PROGRAMMABLE_PARAM_TYPE_EXP_NORMALIZATION_BYTES: It gives bytes, instead of events.
      ZET_METRIC_PROGRAMMABLE_PARAM_TYPE_EXP_GENERIC: Only its description tells.
  zet_value_info_type_exp_t:
    members:
      ZET_VALUE_INFO_TYPE_EXP_BOOL8: True or false, in one byte.
      ZET_VALUE_INFO_TYPE_EXP_UINT64_RANGE: The two ends of a range of whole numbers.
      ZET_VALUE_INFO_TYPE_EXP_FLOAT64_RANGE: The two ends of a range of floats.
