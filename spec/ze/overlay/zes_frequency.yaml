topic:
  title: Frequency
  summary: Clock ranges, throttling and performance factors.

handles:
  zes_freq_handle_t: A part of a device with its own clock.
  zes_perf_handle_t: A part of a device whose balance between compute and memory can be tuned.

functions:
  zesDeviceEnumFrequencyDomains: List the device's clock domains.
  zesFrequencyGetProperties: Tell what the domain covers, and its hardware range.
  zesFrequencyGetAvailableClocks: List the frequencies that the domain can run at, in MHz.
  zesFrequencyGetRange: Get the range that the clock is held to.
  zesFrequencySetRange: Hold the clock to a range.
  zesFrequencyGetState: Read the clock, and why it is throttled.
  zesFrequencyGetThrottleTime: Read how long the clock has been throttled.
  zesFrequencyOcGetCapabilities: Tell how far the domain can be overclocked.
  zesFrequencyOcGetFrequencyTarget: Get the overclocked frequency.
  zesFrequencyOcSetFrequencyTarget: Set the overclocked frequency.
  zesFrequencyOcGetVoltageTarget: Get the overclocked voltage and its offset.
  zesFrequencyOcSetVoltageTarget: Set the overclocked voltage and its offset.
  zesFrequencyOcSetMode: Choose how overclocking applies.
  zesFrequencyOcGetMode: Tell how overclocking applies.
  zesFrequencyOcGetIccMax: Get the limit on current, in amperes.
  zesFrequencyOcSetIccMax: Set the limit on current, in amperes.
  zesFrequencyOcGetTjMax: Get the limit on temperature, in degrees Celsius.
  zesFrequencyOcSetTjMax: Set the limit on temperature, in degrees Celsius.
  zesDeviceEnumPerformanceFactorDomains: List the parts whose balance can be tuned.
  zesPerformanceFactorGetProperties: Tell which engines the factor applies to.
  zesPerformanceFactorGetConfig: Get the factor, from 0 for memory-bound work to 100 for compute-bound.
  zesPerformanceFactorSetConfig: Set the factor.

structs:
  zes_freq_properties_t: What a clock domain covers, and its hardware range.
  zes_freq_range_t: A lowest and a highest frequency, in MHz.
  zes_freq_state_t: A clock's requested and actual frequency.
  zes_freq_throttle_time_t: Microseconds spent throttled, and the time of the reading.
  zes_oc_capabilities_t: How far a clock domain can be overclocked.
  zes_perf_properties_t: Which engines a performance factor applies to.

enums:
  zes_freq_domain_t: The parts that a clock can drive.
  zes_freq_throttle_reason_flags_t: Why a clock is held down.
  zes_oc_mode_t: The ways in which overclocking applies.
