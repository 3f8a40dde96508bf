topic:
  title: Overclocking
  summary: Controls beyond the factory's limits. Most need the waiver first.

handles:
  zes_overclock_handle_t: A part of a device that can be overclocked.

functions:
  zesDeviceSetOverclockWaiver: Accept the risks of overclocking.
  zesDeviceGetOverclockDomains: Tell which domains can be overclocked, as bits of OverclockDomain.
  zesDeviceGetOverclockControls: Tell which controls a domain has, as bits of OverclockControl.
  zesDeviceResetOverclockSettings: Undo all overclocking.
  zesDeviceReadOverclockState: Get the mode, the waiver, whether it is on, what is pending and whether a reset is.
  zesDeviceEnumOverclockDomains: List the parts that can be overclocked.
  zesOverclockGetDomainProperties: Tell the domain's kind and controls.
  zesOverclockGetDomainVFProperties: Get the ranges of the voltage and frequency curve.
  zesOverclockGetDomainControlProperties: Get one control's range and default.
  zesOverclockGetControlCurrentValue: Get the value that a control has now.
  zesOverclockGetControlPendingValue: Get the value that a control is about to have.
  zesOverclockSetControlUserValue: Set a control, and tell what must happen before it applies.
  zesOverclockGetControlState: Tell whether a control is active, and what is pending.
  zesOverclockGetVFPointValues: Get one point of the voltage and frequency curve.
  zesOverclockSetVFPointValues: Set one point of the voltage and frequency curve.

structs:
  zes_overclock_properties_t: An overclocking domain's kind and controls.
  zes_control_property_t: One control's range, step and default.
  zes_vf_property_t: The ranges and steps of a voltage and frequency curve.

enums:
  zes_overclock_domain_t: The parts that can be overclocked.
  zes_overclock_control_t: The things that overclocking can change.
  zes_overclock_mode_t: Whether overclocking is on.
  zes_control_state_t: Whether a control is in effect.
  zes_pending_action_t: What must happen before a setting applies.
  zes_vf_program_type_t: Which axis of the curve can be changed.
  zes_vf_type_t: The two axes of the curve.
  zes_vf_array_type_t: The user's curve, the default one or the live one.
