topic:
  title: Temperature, fans and lights
  summary: Sensors, and the board's fans and LEDs.

handles:
  zes_temp_handle_t: A temperature sensor.
  zes_fan_handle_t: A fan.
  zes_led_handle_t: A light on the board.

functions:
  zesDeviceEnumTemperatureSensors: List the device's temperature sensors.
  zesTemperatureGetProperties: Tell what the sensor measures, and which thresholds it has.
  zesTemperatureGetConfig: Get the thresholds that raise events.
  zesTemperatureSetConfig: Set the thresholds that raise events.
  zesTemperatureGetState: Read the temperature, in degrees Celsius.
  zesDeviceEnumFans: List the device's fans.
  zesFanGetProperties: Tell the fan's top speed and modes.
  zesFanGetConfig: Tell how the fan is controlled now.
  zesFanSetDefaultMode: Leave the fan to the hardware.
  zesFanSetFixedSpeedMode: Run the fan at one speed.
  zesFanSetSpeedTableMode: Run the fan by a table of temperatures and speeds.
  zesFanGetState: Read the fan's speed, or -1 if it can't be measured.
  zesDeviceEnumLeds: List the device's lights.
  zesLedGetProperties: Tell whether the light can be switched and coloured.
  zesLedGetState: Tell whether the light is on, and its colour.
  zesLedSetState: Switch the light.
  zesLedSetColor: Set the light's colour.

structs:
  zes_temp_properties_t: What a sensor measures, and which thresholds it has.
  zes_temp_threshold_t: A temperature, and the directions of crossing it that raise an event.
  zes_temp_config_t: The thresholds of a sensor.
  zes_fan_speed_t: A speed and its unit.
  zes_fan_temp_speed_t: The speed for one temperature.
  zes_fan_speed_table_t:
    summary: Speeds by rising temperature.
    fields:
      table: {len: numPoints}
  zes_fan_properties_t: A fan's top speed and modes.
  zes_fan_config_t: How a fan is controlled.
  zes_led_properties_t: Whether a light can be switched and coloured.
  zes_led_color_t: Red, green and blue, each from 0 to 1.
  zes_led_state_t: Whether a light is on, and its colour.

enums:
  zes_temp_sensors_t: The places where temperature is measured.
  zes_fan_speed_mode_t: The ways of controlling a fan.
  zes_fan_speed_units_t: The units of a fan's speed.
