topic:
  title: Inline helpers

# The headers define these, so no library exports them.
functions:
  loomc_ok_status:
    summary: Make the status of success.
    added: true
    inline: inline.ok_status
    raw_only: &inline Python has its own strings, bytes and exceptions.
    returns: loomc_status_t
  loomc_status_from_code:
    summary: Make a status that is only a code.
    added: true
    inline: inline.status_from_code
    raw_only: *inline
    returns: loomc_status_t
    params: {code: loomc_status_code_t}
  loomc_status_code:
    summary: Get a status's code.
    added: true
    inline: inline.status_code
    raw_only: *inline
    returns: loomc_status_code_t
    params: {status: loomc_status_t}
  loomc_status_is_ok:
    summary: Tell whether a status is success.
    added: true
    inline: inline.status_is_ok
    raw_only: *inline
    returns: bool
    params: {status: loomc_status_t}
  loomc_make_string_view:
    summary: Make a view of some characters.
    added: true
    inline: inline.make_string_view
    raw_only: *inline
    returns: loomc_string_view_t
    params: {data: const char*, size: loomc_host_size_t}
  loomc_make_cstring_view:
    summary: Make a view of a C string.
    added: true
    inline: inline.make_cstring_view
    raw_only: *inline
    returns: loomc_string_view_t
    params: {data: const char*}
  loomc_string_view_empty:
    summary: Make an empty view.
    added: true
    inline: inline.string_view_empty
    raw_only: *inline
    returns: loomc_string_view_t
  loomc_string_view_is_empty:
    summary: Tell whether a view is empty.
    added: true
    inline: inline.string_view_is_empty
    raw_only: *inline
    returns: bool
    params: {view: loomc_string_view_t}
  loomc_string_view_equal:
    summary: Compare two views.
    added: true
    inline: inline.string_view_equal
    raw_only: *inline
    returns: bool
    params: {first: loomc_string_view_t, second: loomc_string_view_t}
  loomc_make_byte_span:
    summary: Make a span of some bytes.
    added: true
    inline: inline.make_byte_span
    raw_only: *inline
    returns: loomc_byte_span_t
    params: {data: const void*, length: loomc_host_size_t}
  loomc_byte_span_empty:
    summary: Make an empty span.
    added: true
    inline: inline.byte_span_empty
    raw_only: *inline
    returns: loomc_byte_span_t
  loomc_byte_span_is_empty:
    summary: Tell whether a span is empty.
    added: true
    inline: inline.byte_span_is_empty
    raw_only: *inline
    returns: bool
    params: {span: loomc_byte_span_t}
  loomc_allocator_is_valid:
    summary: Tell whether an allocator has a function.
    added: true
    inline: inline.allocator_is_valid
    raw_only: *inline
    returns: bool
    params: {value: loomc_allocator_t}
  loomc_launch_config_function_invalid:
    summary: Make the token that names no function.
    added: true
    inline: inline.launch_config_function_invalid
    raw_only: *inline
    returns: loomc_launch_config_function_t
  loomc_launch_config_function_is_valid:
    summary: Tell whether a token names a function.
    added: true
    inline: inline.launch_config_function_is_valid
    raw_only: *inline
    returns: bool
    params: {function: loomc_launch_config_function_t}
