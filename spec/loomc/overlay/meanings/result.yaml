functions:
  loomc_result_succeeded:
    result: True if its state is SUCCEEDED.
  loomc_result_diagnostic_count:
    result: How many diagnostics it holds.
  loomc_result_artifact_count:
    result: How many artifacts it holds.
  loomc_result_diagnostic_at:
    params:
      index: Which one, from 0.
  loomc_result_artifact_at:
    params:
      index: Which one, from 0.

structs:
  loomc_artifact_t:
    fields:
      kind: What it is for.
      identifier: Its name.
      contents: Its data.
  loomc_source_range_t:
    fields:
      source: The text that it points into, if that is known.
      start_line: The line at which it starts, from 1.
      start_column: The column at which it starts, from 1.
      end_line: The line at which it ends.
      end_column: The column at which it ends.
  loomc_diagnostic_related_location_t:
    fields:
      label: What this place has to do with it.
      range: Where that is.
  loomc_diagnostic_t:
    fields:
      severity: How grave it is.
      message: What is wrong.
      formatted_text: The same with its place, ready to print.
      range: Where it is.
      related_locations: Other places that explain it.
      related_location_omitted_count: How many more of those were left out.

enums:
  loomc_artifact_kind_t:
    members:
      LOOMC_ARTIFACT_KIND_EXECUTABLE: Code that a device runs.
      LOOMC_ARTIFACT_KIND_REPORT: An account of the compilation.
      LOOMC_ARTIFACT_KIND_MODULE: A Loom module.
      LOOMC_ARTIFACT_KIND_LAUNCH_CONFIG: What LaunchConfigProgram.load() takes.
