functions:
  loomc_status_allocate:
    params:
      code: What kind of failure it is.
      file: The source file in which it arose.
      line: The line there.
      message: What went wrong.
  loomc_status_join:
    params:
      new_status: A later failure.
  loomc_status_code_string:
    params:
      code: The code to name.
    result: Its name in capitals.
  loomc_status_message:
    result: What went wrong.
  loomc_status_format:
    result: Its code, its place and its message, ready to print.

structs:
  loomc_status_source_location_t:
    fields:
      file: The library's source file in which it arose.
      line: The line there.

enums:
  loomc_status_code_t:
    members:
      LOOMC_STATUS_CANCELLED: The caller gave it up.
      LOOMC_STATUS_UNKNOWN: It failed, and no other code fits.
      LOOMC_STATUS_INVALID_ARGUMENT: The library refuses one of the values.
      LOOMC_STATUS_DEADLINE_EXCEEDED: It took too long.
      LOOMC_STATUS_NOT_FOUND: Nothing has that name.
      LOOMC_STATUS_ALREADY_EXISTS: Something has that name already.
      LOOMC_STATUS_PERMISSION_DENIED: The caller may not do that.
      LOOMC_STATUS_RESOURCE_EXHAUSTED: Memory or room has run out.
      LOOMC_STATUS_FAILED_PRECONDITION: Something is not in the state that this needs.
      LOOMC_STATUS_ABORTED: It was cut short.
      LOOMC_STATUS_OUT_OF_RANGE: A value lies outside its bounds.
      LOOMC_STATUS_UNIMPLEMENTED: This build of the library can't do it.
      LOOMC_STATUS_INTERNAL: The library has a fault of its own.
      LOOMC_STATUS_UNAVAILABLE: What it needs is missing, perhaps only for now.
      LOOMC_STATUS_DATA_LOSS: Data is damaged.
      LOOMC_STATUS_DEFERRED: It will be done later.
      LOOMC_STATUS_INCOMPATIBLE: The parts are of versions or targets that don't go together.
      LOOMC_STATUS_UNAUTHENTICATED: The caller has not shown who it is.
