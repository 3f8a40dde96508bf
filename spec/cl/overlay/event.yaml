topic:
  title: Events
  summary: An event tells how far a command has come, and how long it took.

handles:
  cl_event: {label: command_execution_status, summary: "The progress of one command, or a switch that the program sets."}

callbacks:
  clSetEventCallback_pfn_notify:
    params:
      event_command_status: {as: cl_execution_status}

functions:
  clWaitForEvents:
    summary: Wait until all of the events have completed.
    guards: [events.await_all(event_list)]
    after: [events.note_waited(event_list)]
    failed: [events.note_failed(event_list)]
    params:
      event_list: {len: num_events}
    forms:
      wait:
        summary: Wait until the event has completed.
        params:
          event_list: {role: self}
  clCreateUserEvent:
    summary: Create an event that commands can wait for, and that the program completes. Closing it before that fails them.
    after: [user_events.note_created(result)]
  clSetUserEventStatus:
    name: set_user_event_status
    summary: Complete a user event, or make it fail.
    guards: ["user_events.check_status(event, execution_status)"]
    after: [user_events.note_set(event)]
    params:
      execution_status: {as: cl_execution_status, default: CL_COMPLETE, positional: true, summary: COMPLETE or a negative number.}
  clSetEventCallback:
    summary: Have a function called when the event reaches a state.
    params:
      command_exec_callback_type: {as: cl_execution_status, default: CL_COMPLETE, summary: The state to wait for.}
      pfn_notify: {summary: "Gets the event and its state, possibly on another thread.", callback: {until: fired}}
  clGetEventInfo: Ask the event for something as bytes.
  clGetEventProfilingInfo: Ask for one of the command's times, as bytes.

enums:
  cl_execution_status:
    added: true
    undeclared: true
    type: cl_int
    summary: How far a command has come. A negative value is the status that it failed with.
    members: {CL_COMPLETE: {}, CL_RUNNING: {}, CL_SUBMITTED: {}, CL_QUEUED: {}}
  cl_command_type: The kinds of command.
  cl_event_info:
    summary: What an event can be asked.
    members:
      CL_EVENT_COMMAND_QUEUE: {result: cl_command_queue, optional: true, summary: "Its command's queue, or None for a user event."}
      CL_EVENT_COMMAND_TYPE: {result: cl_command_type, summary: The kind of its command.}
      CL_EVENT_REFERENCE_COUNT: {result: cl_uint, summary: "The driver's reference count, for debugging."}
      CL_EVENT_COMMAND_EXECUTION_STATUS: {result: cl_execution_status, summary: How far its command has come.}
      CL_EVENT_CONTEXT: {result: cl_context, summary: Its context.}
  cl_profiling_info:
    summary: The times that a queue with PROFILING_ENABLE records.
    members:
      CL_PROFILING_COMMAND_QUEUED: {result: cl_ulong, summary: When the command was queued., unit: nanoseconds}
      CL_PROFILING_COMMAND_SUBMIT: {result: cl_ulong, summary: When the command was sent to the device., unit: nanoseconds}
      CL_PROFILING_COMMAND_START: {result: cl_ulong, summary: When the command began to run., unit: nanoseconds}
      CL_PROFILING_COMMAND_END: {result: cl_ulong, summary: When the command ended., unit: nanoseconds}
      CL_PROFILING_COMMAND_COMPLETE: {result: cl_ulong, summary: When the command and the kernels that it launched had ended., unit: nanoseconds}
