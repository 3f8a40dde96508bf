structs:
  ze_context_desc_t:
    fields:
      flags: None is in use yet.
  ze_context_power_saving_hint_exp_desc_t:
    fields:
      hint: How hard to save power, from 0 for not at all to 100.

enums:
  ze_context_flags_t:
    members:
      ZE_CONTEXT_FLAG_TBD: A placeholder, with no effect.
  ze_power_saving_hint_type_t:
    members:
      ZE_POWER_SAVING_HINT_TYPE_MIN: Speed comes first.
      ZE_POWER_SAVING_HINT_TYPE_MAX: Saving power comes first.
