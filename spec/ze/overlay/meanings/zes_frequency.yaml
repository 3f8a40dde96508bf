functions:
  zesFrequencyGetAvailableClocks:
    result: {summary: "The clocks, from the slowest up.", unit: MHz}
  zesFrequencySetRange:
    params:
      pLimits: The slowest and the fastest to run.
  zesFrequencyOcGetFrequencyTarget:
    result: {summary: The clock that is aimed for., unit: MHz}
  zesFrequencyOcSetFrequencyTarget:
    params:
      CurrentOcFrequency: {summary: "The clock to aim for, up to max_oc_frequency.", unit: MHz}
  zesFrequencyOcGetVoltageTarget:
    result: {summary: "The voltage at the overclocked frequency, and what is added at every frequency.", unit: volts}
  zesFrequencyOcSetVoltageTarget:
    params:
      CurrentVoltageTarget: {summary: "The voltage at the overclocked frequency, up to max_oc_voltage.", unit: volts}
      CurrentVoltageOffset: {summary: What is added to the voltage at every frequency., unit: volts}
  zesFrequencyOcSetMode:
    params:
      CurrentOcMode: How the voltage follows the clock.
  zesFrequencyOcGetIccMax:
    result: {summary: The most current that it may draw., unit: amperes}
  zesFrequencyOcSetIccMax:
    params:
      ocIccMax: {summary: The most current that it may draw., unit: amperes}
    statuses:
      causes:
        ZE_RESULT_ERROR_INVALID_ARGUMENT: The current is outside what the device allows.
  zesFrequencyOcGetTjMax:
    result: {summary: The hottest that it may get., unit: degrees Celsius}
  zesFrequencyOcSetTjMax:
    params:
      ocTjMax: {summary: The hottest that it may get., unit: degrees Celsius}
    statuses:
      causes:
        ZE_RESULT_ERROR_INVALID_ARGUMENT: The temperature is above what the device allows.
  zesPerformanceFactorGetConfig:
    result: From 0, which favours the memory, to 100, which favours the engines.
  zesPerformanceFactorSetConfig:
    params:
      factor: From 0 to 100. It hints at how to share power between these engines and the rest.

structs:
  zes_freq_properties_t:
    fields:
      type: What the clock drives.
      isThrottleEventSupported: Whether it can raise the FREQ_THROTTLED event.
      min: {summary: The slowest that the hardware runs., unit: MHz}
      max: {summary: The fastest that it runs without overclocking., unit: MHz}
  zes_freq_range_t:
    fields:
      min: {summary: "The slowest to run. Set 0 for the hardware's least, or -1 for the factory's. It reads negative if there is no limit.", unit: MHz}
      max: {summary: "The fastest to run. Set 0 for the hardware's most, or -1 for the factory's. It reads negative if there is no limit.", unit: MHz}
  zes_freq_state_t:
    fields:
      currentVoltage: {summary: "The voltage now, or negative if that is unknown.", unit: volts}
      request: {summary: "The clock that was asked for, or negative if that is unknown.", unit: MHz}
      tdp: {summary: "The fastest clock that power and heat allow now, or negative if that is unknown.", unit: MHz}
      efficient: {summary: "The clock below which nothing more is saved, or negative if that is unknown.", unit: MHz}
      actual: {summary: "The clock that it runs at, or negative if that is unknown.", unit: MHz}
      throttleReasons: What holds the clock down, if anything does.
  zes_freq_throttle_time_t:
    fields:
      throttleTime: {summary: How long the clock has been held down so far., unit: microseconds}
      timestamp: {summary: When it was read. Subtract only the timestamp of another reading of the same kind., unit: microseconds}
  zes_oc_capabilities_t:
    fields:
      isOcSupported: Whether it can be overclocked at all.
      maxFactoryDefaultFrequency: {summary: Its fastest clock as shipped., unit: MHz}
      maxFactoryDefaultVoltage: {summary: The voltage for that clock., unit: volts}
      maxOcFrequency: {summary: The fastest clock that can be set., unit: MHz}
      minOcVoltageOffset: {summary: "The least that can be added to each voltage, which may be negative.", unit: volts}
      maxOcVoltageOffset: {summary: The most that can be added to each voltage., unit: volts}
      maxOcVoltage: {summary: The highest voltage that can be set., unit: volts}
      isTjMaxSupported: Whether its temperature limit can be set.
      isIccMaxSupported: Whether its current limit can be set.
      isHighVoltModeCapable: Whether it has a mode for very high voltages.
      isHighVoltModeEnabled: Whether that mode is on.
      isExtendedModeSupported: Whether the clock can be set in steps of 1 MHz.
      isFixedModeSupported: Whether it has OcMode.FIXED.
  zes_perf_properties_t:
    fields:
      engines: The kinds of engine that the factor steers.

enums:
  zes_freq_domain_t:
    members:
      ZES_FREQ_DOMAIN_GPU: The cores.
      ZES_FREQ_DOMAIN_MEDIA: The video engines.
  zes_freq_throttle_reason_flags_t:
    members:
      ZES_FREQ_THROTTLE_REASON_FLAG_AVE_PWR_CAP: The sustained power limit.
      ZES_FREQ_THROTTLE_REASON_FLAG_BURST_PWR_CAP: The burst power limit.
      ZES_FREQ_THROTTLE_REASON_FLAG_CURRENT_LIMIT: The peak limit.
      ZES_FREQ_THROTTLE_REASON_FLAG_THERMAL_LIMIT: The temperature limit.
      ZES_FREQ_THROTTLE_REASON_FLAG_PSU_ALERT: A warning from the power supply.
      ZES_FREQ_THROTTLE_REASON_FLAG_SW_RANGE: The range that Freq.set_range() has set.
      ZES_FREQ_THROTTLE_REASON_FLAG_HW_RANGE: A slower block on the same clock.
      ZES_FREQ_THROTTLE_REASON_FLAG_VOLTAGE: A voltage limit.
      ZES_FREQ_THROTTLE_REASON_FLAG_THERMAL: Heat, of any cause.
      ZES_FREQ_THROTTLE_REASON_FLAG_POWER: Power, of any cause.
  zes_oc_mode_t:
    members:
      ZES_OC_MODE_OFF: The factory's voltages and clocks.
      ZES_OC_MODE_OVERRIDE: Your voltage, at every clock.
      ZES_OC_MODE_INTERPOLATIVE: The factory's curve, extended to your voltage and clock.
      ZES_OC_MODE_FIXED: Your voltage and clock, with most protection switched off. It can damage the device.
