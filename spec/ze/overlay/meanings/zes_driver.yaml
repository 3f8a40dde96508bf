functions:
  zesInit:
    params:
      flags: None is in use yet.
  zesDriverGetExtensionFunctionAddress:
    params:
      name: The function's C name.
    result: Its address, to be cast with raw.ffi.
  zesDeviceEventRegister:
    params:
      events: What to be told of.
  zesDriverEventListen:
    requires: The devices have registered for events.
    statuses:
      causes:
        ZE_RESULT_ERROR_INVALID_ARGUMENT: A device is another driver's.
  zesDriverEventListenEx:
    requires: The devices have registered for events.
    statuses:
      causes:
        ZE_RESULT_ERROR_INVALID_ARGUMENT: A device is another driver's.
  zesDriverGetDeviceByUuidExp:
    params:
      uuid: What identifies a device or a sub-device.
    result: The device, whether the UUID is that of one of its parts, and which part.

structs:
  zes_driver_extension_properties_t:
    fields:
      name: The extension's name.
      version: Its version, with the major number in the upper 16 bits.

enums:
  zes_init_flags_t:
    members:
      ZES_INIT_FLAG_PLACEHOLDER: It has no effect.
  zes_event_type_flags_t:
    members:
      ZES_EVENT_TYPE_FLAG_DEVICE_DETACH: The device has gone, as for a reset.
      ZES_EVENT_TYPE_FLAG_DEVICE_ATTACH: It is back.
      ZES_EVENT_TYPE_FLAG_DEVICE_SLEEP_STATE_ENTER: It is about to sleep.
      ZES_EVENT_TYPE_FLAG_DEVICE_SLEEP_STATE_EXIT: It is waking.
      ZES_EVENT_TYPE_FLAG_FREQ_THROTTLED: A clock is being held down.
      ZES_EVENT_TYPE_FLAG_ENERGY_THRESHOLD_CROSSED: It has used as much as Pwr.set_energy_threshold() named.
      ZES_EVENT_TYPE_FLAG_TEMP_CRITICAL: It is dangerously hot. Temp.set_config() switches this on.
      ZES_EVENT_TYPE_FLAG_TEMP_THRESHOLD1: A temperature has passed the first threshold of Temp.set_config().
      ZES_EVENT_TYPE_FLAG_TEMP_THRESHOLD2: A temperature has passed the second threshold of Temp.set_config().
      ZES_EVENT_TYPE_FLAG_MEM_HEALTH: Its memory's health has changed.
      ZES_EVENT_TYPE_FLAG_FABRIC_PORT_HEALTH: A fabric port's status has changed.
      ZES_EVENT_TYPE_FLAG_PCI_LINK_HEALTH: The PCI link's status has changed.
      ZES_EVENT_TYPE_FLAG_RAS_CORRECTABLE_ERRORS: Its corrected errors have passed a threshold of Ras.set_config().
      ZES_EVENT_TYPE_FLAG_RAS_UNCORRECTABLE_ERRORS: Its uncorrected errors have passed a threshold of Ras.set_config().
      ZES_EVENT_TYPE_FLAG_DEVICE_RESET_REQUIRED: It needs a reset. Device.get_state() says why.
      ZES_EVENT_TYPE_FLAG_SURVIVABILITY_MODE_DETECTED: It can do nothing until its firmware is flashed.
