topic:
  title: Contexts
  summary: A context owns memory, modules, queues and events. Those of two contexts don't mix.

handles:
  ze_context_handle_t:
    summary: The owner of memory, modules, queues and events.
    isolates: true

functions:
  zeContextCreate: Create a context for all of a driver's devices.
  zeContextCreateEx: Create a context for some of the driver's devices.
  zeContextDestroy: Destroy a context.
  zeContextGetStatus: Raise if one of the context's devices has been lost.
  zeContextSystemBarrier: Make all earlier writes visible throughout the system.

structs:
  ze_context_desc_t: How to create a context.
  ze_context_power_saving_hint_exp_desc_t:
    summary: How much speed a context's work may trade for power.
    extends: [ze_context_desc_t]

enums:
  ze_context_flags_t: Options for a context. None has a meaning yet.
  ze_power_saving_hint_type_t: The ends of the scale from no power saving to the most.
