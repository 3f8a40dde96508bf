topic:
  title: Call tracing
  summary: Upstream has retired this, and drivers refuse it. KERNELBIND_TRACE=1 logs calls instead.

handles:
  zet_tracer_exp_handle_t: Calls C functions before and after each core call.

functions:
  zetTracerExpCreate: Create a tracer, switched off.
  zetTracerExpDestroy: Destroy a tracer.
  zetTracerExpSetPrologues:
    summary: Set the table of C functions that run before calls.
    params: &table
      pCoreCbs: {name: table, unsafe: true}
  zetTracerExpSetEpilogues:
    summary: Set the table of C functions that run after calls.
    params: *table
  zetTracerExpSetEnabled: Switch the tracer.

structs:
  zet_tracer_exp_desc_t:
    summary: The pointer that a tracer's functions are handed.
    fields:
      pUserData: {unsafe: true}
