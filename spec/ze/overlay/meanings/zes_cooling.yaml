functions:
  zesTemperatureSetConfig:
    statuses:
      causes:
        ZE_RESULT_ERROR_INVALID_ARGUMENT: A threshold is above the hottest that the chip may get.
  zesFanSetFixedSpeedMode:
    params:
      speed: How fast to turn.
  zesFanSetSpeedTableMode:
    params:
      speedTable: How fast to turn at each temperature.
    statuses:
      causes:
        ZE_RESULT_ERROR_INVALID_ARGUMENT: The table's temperatures don't rise.
  zesFanGetState:
    params:
      units: What the answer should count.
    result: Its speed in those units, or -1 if that is unknown.
  zesLedSetColor:
    params:
      pColor: The colour to show.
  zesTemperatureGetState:
    result: {summary: How hot it is., unit: degrees Celsius}

structs:
  zes_fan_speed_t:
    fields:
      speed: How fast, in the given units. It reads -1 if no fixed speed is set.
      units: What the speed counts.
  zes_fan_temp_speed_t:
    fields:
      temperature: {summary: From when on the speed applies., unit: degrees Celsius}
      speed: How fast the fan then turns.
  zes_fan_speed_table_t:
    fields:
      table: The steps, from the coolest to the hottest.
  zes_fan_properties_t:
    fields:
      supportedModes: Has bit 1 << mode set for each FanSpeedMode that it takes.
      supportedUnits: Has bit 1 << units set for each of FanSpeedUnits that it takes.
      maxRPM: {summary: "Its top speed, or -1 if that is unknown.", unit: revolutions per minute}
      maxPoints: The most steps in a speed table, or -1 if it takes none.
  zes_fan_config_t:
    fields:
      mode: What steers the fan.
      speedFixed: Its speed in the FIXED mode.
      speedTable: Its speeds in the TABLE mode.
  zes_led_properties_t:
    fields:
      haveRGB: Whether its colour can be set.
  zes_led_color_t:
    fields:
      red: How much red, from 0 to 1. It reads below 0 if that is unknown.
      green: How much green, from 0 to 1. It reads below 0 if that is unknown.
      blue: How much blue, from 0 to 1. It reads below 0 if that is unknown.
  zes_led_state_t:
    fields:
      isOn: Whether it is lit.
      color: In which colour.
  zes_temp_properties_t:
    fields:
      type: What the sensor measures.
      maxTemperature: {summary: The hottest that this part may get., unit: degrees Celsius}
      isCriticalTempSupported: Whether it can raise the TEMP_CRITICAL event.
      isThreshold1Supported: Whether it can raise the TEMP_THRESHOLD1 event.
      isThreshold2Supported: Whether it can raise the TEMP_THRESHOLD2 event.
  zes_temp_threshold_t:
    fields:
      enableLowToHigh: Whether warming past it raises the event.
      enableHighToLow: Whether cooling past it raises the event.
      threshold: {summary: The temperature to watch for., unit: degrees Celsius}
  zes_temp_config_t:
    fields:
      enableCritical: Whether to raise the TEMP_CRITICAL event.
      threshold1: When to raise the TEMP_THRESHOLD1 event.
      threshold2: When to raise the TEMP_THRESHOLD2 event.

enums:
  zes_fan_speed_mode_t:
    members:
      ZES_FAN_SPEED_MODE_DEFAULT: The hardware steers it.
      ZES_FAN_SPEED_MODE_FIXED: It keeps one speed.
      ZES_FAN_SPEED_MODE_TABLE: It follows your table of temperatures.
  zes_fan_speed_units_t:
    members:
      ZES_FAN_SPEED_UNITS_RPM: Revolutions per minute.
      ZES_FAN_SPEED_UNITS_PERCENT: Hundredths of its top speed.
  zes_temp_sensors_t:
    members:
      ZES_TEMP_SENSORS_GLOBAL: The hottest spot of the whole device.
      ZES_TEMP_SENSORS_GPU: The hottest spot of the GPU.
      ZES_TEMP_SENSORS_MEMORY: The hottest spot of its memory.
      ZES_TEMP_SENSORS_GLOBAL_MIN: The coolest spot of the whole device.
      ZES_TEMP_SENSORS_GPU_MIN: The coolest spot of the GPU.
      ZES_TEMP_SENSORS_MEMORY_MIN: The coolest spot of its memory.
      ZES_TEMP_SENSORS_GPU_BOARD: The hottest spot of the board.
      ZES_TEMP_SENSORS_GPU_BOARD_MIN: The coolest spot of the board.
      ZES_TEMP_SENSORS_VOLTAGE_REGULATOR: The hottest spot of the voltage regulator.
