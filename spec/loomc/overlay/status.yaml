topic:
  title: Statuses
  summary: A failed call raises with its status's message, and frees the status. These make and read others.

constants:
  LOOMC_STATUS_CODE_MASK: 31

handles:
  loomc_status_t:
    summary: A failure's code, with its message and its place.
    type: struct loomc_status_handle_t*
    create: loomc_status_allocate
    destroy: loomc_status_free
    accessors:
      code: {hook: statuses.code, python: loomc_status_code_t, summary: Its code.}

functions:
  loomc_status_allocate:
    summary: Make a status. It borrows both texts, and so keeps them alive.
    returns: loomc_status_t
    result: {status: false}
    params:
      code: {type: loomc_status_code_t, check: statuses.require_failure}
      file: {type: const char*, keep: result}
      line: uint32_t
      message: {type: loomc_string_view_t, keep: result}
  loomc_status_free: {summary: Free a status., params: {status: loomc_status_t}}
  loomc_status_consume_code:
    summary: Close the status, and get its code.
    returns: loomc_status_code_t
    result: {hook: statuses.consumed(status), python: loomc_status_code_t}
    params:
      status: {type: loomc_status_t, handle: {releases: true}}
  loomc_status_join:
    summary: Close this status and another, and get one that stands for both.
    returns: loomc_status_t
    result: {hook: "statuses.joined(status, new_status)", python: loomc_status_t}
    params:
      status: {type: loomc_status_t, handle: {releases: true}}
      new_status: {type: loomc_status_t, handle: {releases: true}}
  loomc_status_code_string:
    summary: Get loomc's own name for a code.
    returns: const char*
    params: {code: loomc_status_code_t}
  loomc_status_message:
    summary: Get the message.
    returns: loomc_string_view_t
    params: {status: loomc_status_t}
  loomc_status_source_location:
    summary: Tell where the status was made.
    returns: loomc_status_source_location_t
    params: {status: loomc_status_t}
  loomc_status_format:
    summary: Get the place, the code and the message as one line.
    returns: bool
    result: {hook: statuses.formatted(call), python: str}
    params:
      status: loomc_status_t
      capacity: {type: loomc_host_size_t, role: manual}
      buffer: {type: char*, role: manual}
      out_length: {type: loomc_host_size_t*, role: manual}

structs:
  loomc_status_source_location_t:
    summary: A file and a line in it.
    fields: {file: loomc_string_view_t, line: uint32_t}

enums:
  loomc_status_code_t:
    summary: The kinds of failure.
    members:
      LOOMC_STATUS_OK: 0
      LOOMC_STATUS_CANCELLED: 1
      LOOMC_STATUS_UNKNOWN: 2
      LOOMC_STATUS_INVALID_ARGUMENT: 3
      LOOMC_STATUS_DEADLINE_EXCEEDED: 4
      LOOMC_STATUS_NOT_FOUND: 5
      LOOMC_STATUS_ALREADY_EXISTS: 6
      LOOMC_STATUS_PERMISSION_DENIED: 7
      LOOMC_STATUS_RESOURCE_EXHAUSTED: 8
      LOOMC_STATUS_FAILED_PRECONDITION: 9
      LOOMC_STATUS_ABORTED: 10
      LOOMC_STATUS_OUT_OF_RANGE: 11
      LOOMC_STATUS_UNIMPLEMENTED: 12
      LOOMC_STATUS_INTERNAL: 13
      LOOMC_STATUS_UNAVAILABLE: 14
      LOOMC_STATUS_DATA_LOSS: 15
      LOOMC_STATUS_UNAUTHENTICATED: 16
      LOOMC_STATUS_DEFERRED: 17
      LOOMC_STATUS_INCOMPATIBLE: 18
