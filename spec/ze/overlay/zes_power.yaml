topic:
  title: Power
  summary: Energy counters and power limits.

handles:
  zes_pwr_handle_t: A part of a device whose power is measured and limited.
  zes_psu_handle_t: A power supply.

functions:
  zesDeviceEnumPowerDomains: List the device's power domains.
  zesDeviceGetCardPowerDomain:
    summary: Get the power domain of the whole card.
    since: "1.3"  # Upstream states none, and this release is the first that has it.
  zesPowerGetProperties: Tell what the domain covers and what can be set.
  zesPowerGetEnergyCounter: Read the energy used so far. Two readings give the mean power.
  zesPowerGetLimits: Get the sustained, burst and peak limits.
  zesPowerSetLimits: Set any of the sustained, burst and peak limits.
  zesPowerGetEnergyThreshold: Get the amount of energy that raises an event.
  zesPowerSetEnergyThreshold: Raise an event after so many joules.
  zesPowerGetUsage: Read the present and the average power.
  zesPowerGetLimitsExt: List all of the domain's limits.
  zesPowerSetLimitsExt:
    summary: Set several limits.
    params:
      pSustained: {name: limits, optional: false, const: true}
  zesPowerGetLimitsExt2: Get the domain's one overall limit.
  zesPowerSetLimitsExt2: Set the domain's one overall limit.
  zesDeviceEnumPsus: List the device's power supplies.
  zesPsuGetProperties: Tell the supply's current limit, and whether it has a fan.
  zesPsuGetState: Read the supply's voltage status, current and temperature.

structs:
  zes_power_properties_t: What a power domain covers and what can be set.
  zes_power_domain_exp_properties_t:
    summary: Which kind of power domain this is.
    extends: [zes_power_properties_t]
  zes_power_ext_properties_t:
    summary: A power domain's kind and its limit as shipped.
    extends: [zes_power_properties_t]
  zes_power_energy_counter_t: Microjoules used, and the microsecond of the reading.
  zes_power_sustained_limit_t: The limit on the mean power over an interval.
  zes_power_burst_limit_t: The limit for short bursts.
  zes_power_peak_limit_t: The limit that is never passed, on mains and on battery.
  zes_power_limit_ext_desc_t: One limit of any level, source and unit.
  zes_energy_threshold_t: The amount of energy that raises an event, and who set it.
  zes_psu_properties_t: A power supply's limit and fan.
  zes_psu_state_t: A power supply's readings.

enums:
  zes_power_domain_t: The parts that a power domain can cover.
  zes_power_level_t: The time scales of a limit.
  zes_power_source_t: The sources of power that a limit applies to.
  zes_limit_unit_t: Whether a limit is on current or on power.
  zes_psu_voltage_status_t: Whether a supply's voltage is in range.
