topic:
  title: Devices
  summary: "A device lists its components: power domains, clocks, sensors and the rest."

handles:
  zes_device_handle_t: A device, as Sysman sees it. Wrapping a core device works only where ZES_ENABLE_SYSMAN=1, and without init().

functions:
  zesDeviceGet:
    summary: List the driver's devices.
    name: devices
    after: [sysman.note_listed(phDevices)]
  zesDeviceGetProperties: Get the device's brand, model and serial number.
  zesDeviceGetState: Tell whether the device needs a reset, and whether it was repaired.
  zesDeviceReset: Reset the device, which loses all of its contexts.
  zesDeviceResetExt: Reset the device in a chosen way.
  zesDeviceProcessesGetState: List the processes that use the device.
  zesDeviceGetSubDevicePropertiesExp: List the IDs and UUIDs of the device's parts.
  zesDeviceEccAvailable: Tell whether the memory can correct errors.
  zesDeviceEccConfigurable: Tell whether error correction can be switched.
  zesDeviceGetEccState: Tell whether error correction is on, now and after a reset.
  zesDeviceSetEccState: Switch error correction. The status says if that waits for a reset.

structs:
  zes_device_state_t: Whether a device needs a reset, and whether it was repaired.
  zes_device_ext_state_t:
    summary: More on a device's health.
    extends: [zes_device_state_t]
  zes_reset_properties_t: How to reset a device.
  zes_uuid_t: The bytes that identify a device.
  zes_device_properties_t: A device's brand, model and serial number.
  zes_device_ext_properties_t:
    summary: A device's identity and kind, without the core's help.
    extends: [zes_device_properties_t]
  zes_oem_serial_id_ext_properties_t:
    summary: The serial number that the board's maker gave it.
    extends: [zes_device_properties_t]
  zes_subdevice_exp_properties_t: The ID and UUID of one part of a device.
  zes_process_state_t: What one process uses of a device.
  zes_device_ecc_desc_t: Whether error correction should be on.
  zes_device_ecc_properties_t: Whether error correction is on, now and after a reset.
  zes_device_ecc_default_properties_ext_t:
    summary: Whether error correction is on as shipped.
    extends: [zes_device_ecc_properties_t]

enums:
  zes_engine_type_flags_t: The kinds of engine.
  zes_repair_status_t: Whether a device has been repaired in the field.
  zes_reset_reason_flags_t: Why a device needs a reset.
  zes_reset_type_t: The ways of resetting.
  zes_device_type_t: The kinds of device.
  zes_device_property_flags_t: Traits of a device.
  zes_device_state_ext_flags_t: The states of a device's health.
  zes_device_ecc_state_t: The states of error correction.
  zes_device_action_t: What must happen before a change takes effect.
