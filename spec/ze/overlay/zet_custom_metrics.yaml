topic:
  title: Custom metrics and metric tracers
  summary: Make metrics from templates, and collect them as a stream of events.

handles:
  zet_metric_programmable_exp_handle_t: A template from which metrics are made.
  zet_metric_tracer_exp_handle_t: Collects metrics as events happen.
  zet_metric_decoder_exp_handle_t: Turns a tracer's raw data into entries.

functions:
  zetMetricProgrammableGetExp: List the device's templates.
  zetMetricProgrammableGetPropertiesExp: Get the template's name, and how many parameters it has.
  zetMetricProgrammableGetParamInfoExp:
    summary: List the template's parameters.
    result: {hook: "metrics.parameters(call, hMetricProgrammable)", python: "list[zet_metric_programmable_param_info_exp_t]"}
    params:
      pParameterCount: {role: manual}
      pParameterInfo: {len: pParameterCount, role: manual}
  zetMetricProgrammableGetParamValueInfoExp:
    summary: List the values that one parameter may have.
    result:
      hook: metrics.parameter_values(call, hMetricProgrammable, parameterOrdinal)
      python: list[zet_metric_programmable_param_value_info_exp_t]
    params:
      pValueInfoCount: {role: manual}
      pValueInfo: {len: pValueInfoCount, role: manual}
  zetMetricCreateFromProgrammableExp2:
    summary: Make metrics from the template, with a value for each parameter.
    params: &values
      pParameterValues: {len: parameterCount, dir: in}
  zetMetricCreateFromProgrammableExp:
    summary: The earlier form of metric_create_from_programmable_exp2.
    params: *values
  zetMetricDestroyExp: Destroy a metric that was made from a template.
  zetDeviceCreateMetricGroupsFromMetricsExp:
    summary: Put metrics into as many groups as they need.
    params:
      phMetrics: {len: metricCount, keep: result}
  zetMetricGroupCreateExp:
    summary: Create an empty group.
    params:
      phMetricGroup: {dir: out}
  zetMetricGroupAddMetricExp:
    summary: Add a metric, which the group keeps alive. A refusal carries the driver's reason.
    holds: self
    result: {hook: metrics.add_metric(call), python: None}
    params:
      pErrorStringSize: {role: manual}
      pErrorString: {role: manual}
  zetMetricGroupRemoveMetricExp: Take a metric out of the group.
  zetMetricGroupCloseExp: End the changes to the group, so that it can be activated.
  zetMetricGroupDestroyExp: Destroy a group that the program created.
  zetMetricTracerCreateExp:
    summary: Create a tracer for some groups. The driver may change the descriptor.
    params:
      phMetricGroups: {keep: result}
      hNotificationEvent: {keep: result}
  zetMetricTracerDestroyExp: Destroy a tracer.
  zetMetricTracerEnableExp: Start collecting.
  zetMetricTracerDisableExp: Stop collecting.
  zetMetricTracerReadDataExp: Take the raw data that has been collected so far.
  zetMetricDecoderCreateExp: Create a decoder for a tracer's data.
  zetMetricDecoderDestroyExp: Destroy a decoder.
  zetMetricDecoderGetDecodableMetricsExp:
    summary: List the metrics that the decoder knows.
    params:
      hMetricDecoder: {keep: result}
  zetMetricTracerDecodeExp:
    summary: Decode raw data. It returns how many bytes were used, and the entries of each set.
    name: decode_exp
    result: {hook: "metrics.decoded(call, pRawData)", python: "tuple[int, list[list[zet_metric_entry_exp_t]]]"}
    params:
      pRawDataSize: {role: manual}
      pRawData: {optional: false, python: Buffer, role: manual}
      pSetCount: {role: manual}
      pMetricEntriesCountPerSet: {role: manual}
      pMetricEntriesCount: {role: manual}
      pMetricEntries: {role: manual}

structs:
  zet_metric_programmable_exp_properties_t: A template's name, and how many parameters it has.
  zet_value_uint64_range_exp_t: A range of integers.
  zet_value_fp64_range_exp_t: A range of real numbers.
  zet_value_info_exp_t: A number or a range, of one of several types.
  zet_metric_programmable_param_info_exp_t: One parameter of a template.
  zet_metric_programmable_param_value_info_exp_t: One value or range that a parameter may have.
  zet_metric_programmable_param_value_exp_t: The value to give a parameter.
  zet_metric_tracer_exp_desc_t: How often a tracer notifies.
  zet_metric_entry_exp_t: One decoded value, with its time and its metric.

enums:
  zet_metric_programmable_param_type_exp_t: What a template's parameter controls.
  zet_value_info_type_exp_t: The types of a parameter's values.
