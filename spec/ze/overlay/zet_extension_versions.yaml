topic:
  title: Extension versions
  summary: Compare these with the version in a driver's extension properties.

enums:
  zet_concurrent_metric_groups_exp_version_t: The versions of the extension for concurrent groups.
  zet_export_metric_data_exp_version_t: The versions of the extension for exporting raw data.
  zet_metric_export_memory_exp_version_t: The versions of the extension for exporting metric memory.
  zet_metric_group_marker_exp_version_t: The versions of the extension for markers.
  zet_metric_programmable_exp_version_t:
    summary: The versions of the extension for programmable metrics.
    members:
      # Upstream states no version here. Each has that of the first release that holds it.
      ZET_METRIC_PROGRAMMABLE_EXP_VERSION_1_1: {since: "1.10"}
  zet_metrics_runtime_enable_disable_exp_version_t: The versions of the extension for switching metrics on and off.
  zet_metric_tracer_exp_version_t: The versions of the extension for metric tracers.
  zet_api_tracing_exp_version_t: The versions of the extension for tracing calls.
