topic:
  title: Statuses
  summary: A failed call raises with its status's message, and frees the status. These make and read others.

constants:
  LOOMC_STATUS_CODE_MASK: {added: true, value: 31}

handles:
  loomc_status_t:
    summary: A failure's code, with its message and its place.
    create: loomc_status_allocate
    destroy: loomc_status_free
    accessors:
      code: {hook: statuses.code, python: loomc_status_code_t, summary: Its code.}

functions:
  loomc_status_allocate:
    summary: Make a status. It borrows both texts, and so keeps them alive.
    result: {status: false}
    params:
      code: {check: statuses.require_failure}
      file: {keep: result}
      message: {keep: result}
  loomc_status_free: Free a status.
  loomc_status_consume_code:
    summary: Close the status, and get its code.
    result: {hook: "statuses.consumed(status)", python: loomc_status_code_t}
    params:
      status: {handle: {releases: true}}
  loomc_status_join:
    summary: Close this status and another, and get one that stands for both.
    result: {hook: "statuses.joined(base_status, new_status)", python: loomc_status_t}
    params:
      base_status: {handle: {releases: true}}
      new_status: {handle: {releases: true}}
  loomc_status_code_string: Get loomc's own name for a code.
  loomc_status_message: Get the message.
  loomc_status_source_location: Tell where the status was made.
  loomc_status_format:
    summary: Get the place, the code and the message as one line.
    result: {hook: "statuses.formatted(call)", python: str}
    params:
      buffer_capacity: {role: manual}
      buffer: {role: manual}
      out_length: {role: manual}

structs:
  loomc_status_source_location_t: A file and a line in it.

enums:
  loomc_status_code_t:
    summary: The kinds of failure.
    members:
      # The header lists the mask among the codes, but it is no failure.
      LOOMC_STATUS_CODE_MASK: null
