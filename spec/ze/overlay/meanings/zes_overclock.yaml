functions:
  zesDeviceGetOverclockDomains:
    result: The members of OverclockDomain that it has, or-ed together.
  zesDeviceGetOverclockControls:
    params:
      domainType: What is to be overclocked.
    result: The members of OverclockControl that it has, or-ed together.
  zesDeviceResetOverclockSettings:
    params:
      onShippedState: True goes back to how the card was sold, and False to how the chip was made.
  zesDeviceReadOverclockState:
    result: The mode, whether the waiver is signed, whether it is overclocked, what a change waits for, and whether a reset of the settings is waiting.
  zesOverclockGetDomainControlProperties:
    params:
      DomainControl: Which setting.
  zesOverclockGetControlCurrentValue:
    params:
      DomainControl: Which setting.
    result: Its value now, in the control's own unit.
  zesOverclockGetControlPendingValue:
    params:
      DomainControl: Which setting.
    result: The value that waits to take effect, in the control's own unit.
  zesOverclockSetControlUserValue:
    requires: The waiver is signed, by Device.set_overclock_waiver().
    params:
      DomainControl: Which setting.
      pValue: Its new value, in the control's own unit.
  zesOverclockGetControlState:
    params:
      DomainControl: Which setting.
    result: Whether it is in effect, and what it still waits for.
  zesOverclockGetVFPointValues:
    params:
      VFType: Whether it is about the point's voltage or its frequency.
      VFArrayType: Which of the three curves.
      PointIndex: Which point of the curve, from 0.
    result: {summary: The point's frequency or its voltage., unit: kHz or millivolts}
  zesOverclockSetVFPointValues:
    params:
      VFType: Whether it is about the point's voltage or its frequency.
      PointIndex: Which point of the curve, from 0.
      PointValue: {summary: Its new frequency or voltage., unit: kHz or millivolts}

structs:
  zes_overclock_properties_t:
    fields:
      domainType: What it overclocks.
      AvailableControls: The members of OverclockControl that it has, or-ed together.
      VFProgramType: What can be changed of its curve of voltage and frequency.
      NumberOfVFPoints: How many points that curve has.
  zes_control_property_t:
    fields:
      MinValue: The least that can be set, in the control's own unit.
      MaxValue: The most that can be set, in the control's own unit.
      StepValue: The gap between values that can be set.
      RefValue: What an offset is added to.
      DefaultValue: The value that it was shipped with.
  zes_vf_property_t:
    fields:
      MinFreq: The lowest frequency that a point can have. Upstream states no unit.
      MaxFreq: The highest frequency that a point can have. Upstream states no unit.
      StepFreq: The gap between frequencies that can be set. Upstream states no unit.
      MinVolt: The lowest voltage that a point can have. Upstream states no unit.
      MaxVolt: The highest voltage that a point can have. Upstream states no unit.
      StepVolt: The gap between voltages that can be set. Upstream states no unit.

enums:
  zes_overclock_domain_t:
    members:
      ZES_OVERCLOCK_DOMAIN_CARD: The whole card, as for its temperature limit.
      ZES_OVERCLOCK_DOMAIN_PACKAGE: The whole chip, as for its power limits.
      ZES_OVERCLOCK_DOMAIN_GPU_ALL: All engines, which share a clock.
      ZES_OVERCLOCK_DOMAIN_GPU_RENDER_COMPUTE: The engines that draw and those that run kernels, which share a clock.
      ZES_OVERCLOCK_DOMAIN_VRAM: The device's memory.
      ZES_OVERCLOCK_DOMAIN_ADM: The last level of cache.
  zes_overclock_control_t:
    members:
      ZES_OVERCLOCK_CONTROL_VF: A curve of voltage and frequency of your own.
      ZES_OVERCLOCK_CONTROL_FREQ_OFFSET: What is added to each frequency of the curve.
      ZES_OVERCLOCK_CONTROL_VMAX_OFFSET: What is added to the highest voltage.
      ZES_OVERCLOCK_CONTROL_FREQ: The frequency itself.
      ZES_OVERCLOCK_CONTROL_VOLT_LIMIT: A voltage that no frequency may need more than.
      ZES_OVERCLOCK_CONTROL_ICCMAX_LIMIT: The most current.
      ZES_OVERCLOCK_CONTROL_ITD_DISABLE: Switches off the ITD adjustment of the voltage.
      ZES_OVERCLOCK_CONTROL_ACM_DISABLE: Switches off the ACM adjustment of the voltage.
  zes_overclock_mode_t:
    members:
      ZES_OVERCLOCK_MODE_MODE_STOCK: The factory's settings apply.
      ZES_OVERCLOCK_MODE_MODE_UNAVAILABLE: It can't be overclocked while on battery.
  zes_control_state_t:
    members:
      ZES_CONTROL_STATE_STATE_UNSET: Nobody has set it since the last reset.
      ZES_CONTROL_STATE_STATE_DISABLED: It is set, but does not apply on this power supply.
  zes_pending_action_t:
    members:
      ZES_PENDING_ACTION_PENDING_IMMINENT: Nothing. It is under way.
      ZES_PENDING_ACTION_PENDING_COLD_RESET: A reset with the power cut.
      ZES_PENDING_ACTION_PENDING_WARM_RESET: A reset with the power left on.
  zes_vf_program_type_t:
    members:
      ZES_VF_PROGRAM_TYPE_VF_ARBITRARY: Both, at any points.
      ZES_VF_PROGRAM_TYPE_VF_FREQ_FIXED: Only the voltages.
      ZES_VF_PROGRAM_TYPE_VF_VOLT_FIXED: Only the frequencies.
  zes_vf_array_type_t:
    members:
      ZES_VF_ARRAY_TYPE_USER_VF_ARRAY: The curve that you have set.
      ZES_VF_ARRAY_TYPE_DEFAULT_VF_ARRAY: The factory's curve.
      ZES_VF_ARRAY_TYPE_LIVE_VF_ARRAY: The curve in use now.
  zes_vf_type_t:
    members:
      ZES_VF_TYPE_VOLT: The voltage of a point on the curve.
      ZES_VF_TYPE_FREQ: The frequency of a point on the curve.
