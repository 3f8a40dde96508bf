functions:
  zesPowerGetLimits:
    result: The limits on the average, on short bursts, and on any moment.
  zesPowerSetLimits:
    params:
      pSustained: The new sustained limit. By default it stays as it is.
      pBurst: The new burst limit. By default it stays as it is.
      pPeak: The new peak limit. By default it stays as it is.
  zesPowerSetEnergyThreshold:
    params:
      threshold: {summary: How much more energy raises the event., unit: joules}
  zesPowerGetUsage:
    result: {summary: "What it draws at this moment, and on average.", unit: milliwatts}
  zesPowerSetLimitsExt:
    params:
      pSustained: The limits, as get_limits_ext() gives them, with your changes.
  zesPowerGetLimitsExt2:
    result: {summary: The most that the domain may draw., unit: milliwatts}
  zesPowerSetLimitsExt2:
    params:
      limit: {summary: The most that the domain may draw., unit: milliwatts}

structs:
  zes_power_properties_t:
    fields:
      isEnergyThresholdSupported: Whether it can raise the ENERGY_THRESHOLD_CROSSED event.
      defaultLimit: {summary: "The limit that it was shipped with, or -1 if that is unknown. Prefer PowerExtProperties.", unit: milliwatts}
      minLimit: {summary: "The lowest limit that can be set, or -1 if that is unknown.", unit: milliwatts}
      maxLimit: {summary: "The highest limit that can be set, or -1 if that is unknown.", unit: milliwatts}
  zes_power_energy_counter_t:
    fields:
      energy: {summary: "All that was used so far. Between two readings, its rise over that of timestamp is the power in watts.", unit: microjoules}
      timestamp: {summary: When it was read. Subtract only the timestamp of another reading of the same kind., unit: microseconds}
  zes_power_sustained_limit_t:
    fields:
      enabled: Whether the limit applies.
      power: {summary: The most that it may draw on average., unit: milliwatts}
      interval: {summary: How long that average looks back., unit: milliseconds}
  zes_power_burst_limit_t:
    fields:
      enabled: Whether the limit applies.
      power: {summary: The most that it may draw for a short while., unit: milliwatts}
  zes_power_peak_limit_t:
    fields:
      powerAC: {summary: The most that it may ever draw from the mains., unit: milliwatts}
      powerDC: {summary: The most that it may ever draw from a battery. Without one it reads -1., unit: milliwatts}
  zes_energy_threshold_t:
    fields:
      enable: Whether a threshold is set.
      threshold: {summary: "How much more energy raises the event, or 0 if none is set.", unit: joules}
      processId: The process that set it, or 0xFFFFFFFF if none has.
  zes_power_domain_exp_properties_t:
    fields:
      powerDomain: What part of the device it powers.
  zes_power_limit_ext_desc_t:
    fields:
      level: Over how long a time the limit is held.
      source: On which supply it applies.
      limitUnit: Whether it limits power or current.
      enabledStateLocked: Whether enabled can't be changed.
      enabled: Whether the limit applies.
      intervalValueLocked: Whether interval can't be changed.
      interval: {summary: How long the average looks back., unit: milliseconds}
      limitValueLocked: Whether limit can't be changed.
      limit: {summary: The most that it may draw., unit: "milliwatts, or milliamperes if limit_unit is CURRENT"}
  zes_power_ext_properties_t:
    fields:
      domain: What part of the device it powers.
      defaultLimit: The limit that it was shipped with.
  zes_psu_properties_t:
    fields:
      haveFan: Whether a fan cools it.
      ampLimit: {summary: "The most current that it gives, or -1 if that is unknown.", unit: milliamperes}
  zes_psu_state_t:
    fields:
      voltStatus: Whether its voltage is right.
      fanFailed: Whether its fan has stopped working.
      temperature: {summary: "How hot its heat sink is, or -1 if that is unknown.", unit: degrees Celsius}
      current: {summary: "What it gives now, or -1 if that is unknown.", unit: milliamperes}

enums:
  zes_power_domain_t:
    members:
      ZES_POWER_DOMAIN_CARD: The whole card.
      ZES_POWER_DOMAIN_PACKAGE: The whole chip.
      ZES_POWER_DOMAIN_STACK: One tile of the chip.
  zes_power_level_t:
    members:
      ZES_POWER_LEVEL_SUSTAINED: An average over a long time.
      ZES_POWER_LEVEL_BURST: An average over a shorter time.
      ZES_POWER_LEVEL_PEAK: An average over a very short time.
      ZES_POWER_LEVEL_INSTANTANEOUS: No time at all. The device slows down before it would pass the limit.
  zes_limit_unit_t:
    members:
      ZES_LIMIT_UNIT_CURRENT: Milliamperes.
      ZES_LIMIT_UNIT_POWER: Milliwatts.
  zes_psu_voltage_status_t:
    members:
      ZES_PSU_VOLTAGE_STATUS_OVER: It has been too high.
      ZES_PSU_VOLTAGE_STATUS_UNDER: It has been too low.
