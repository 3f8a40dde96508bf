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
  zesDeviceGetHealthStatusExt:
    summary: Read the mark of health that the device stores.
    added: true
    since: "1.18"
    returns: ze_result_t
    params:
      hDevice: zes_device_handle_t
      pHealth: {type: zes_device_health_status_ext_t*, dir: out}
  zesDeviceSetHealthStatusExt:
    summary: Store a mark of health, which outlasts a reset.
    added: true
    since: "1.18"
    returns: ze_result_t
    statuses: {errors: [ZE_RESULT_ERROR_INSUFFICIENT_PERMISSIONS]}
    params:
      hDevice: zes_device_handle_t
      health: {type: zes_device_health_status_ext_t, summary: The new mark.}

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
  zes_device_gpu_topology_ext_properties_t:
    summary: What a whole GPU is made of.
    added: true
    since: "1.20"
    extends: [zes_device_properties_t]
    fields:
      stype: {type: zes_structure_type_t, fixed: ZES_STRUCTURE_TYPE_DEVICE_GPU_TOPOLOGY_EXT_PROPERTIES}
      pNext: {type: void*, role: chain}
      numSlices: {type: uint32_t, summary: How many slices.}
      numXeCores: {type: uint32_t, summary: "How many Xe cores, which were once called sub-slices."}
      numVectorEngines: {type: uint32_t, summary: "How many vector engines, which were once called execution units."}
      numMatrixEngines: {type: uint32_t, summary: How many matrix engines.}
      numThreads: {type: uint32_t, summary: How many hardware threads.}
      generationName: {type: "char[ZES_STRING_PROPERTY_SIZE]", summary: "Its generation, for people to read."}
  zes_device_soc_uid_ext_properties_t:
    summary: Which chip a device is on.
    added: true
    since: "1.21"
    extends: [zes_device_properties_t]
    fields:
      stype: {type: zes_structure_type_t, fixed: ZES_STRUCTURE_TYPE_DEVICE_SOC_UID_EXT_PROPERTIES}
      pNext: {type: void*, role: chain}
      socUid: {type: zes_uuid_t, summary: "The chip's identity, or all zeros if that is unknown."}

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
  zes_device_health_status_ext_t:
    summary: The marks of health.
    added: true
    since: "1.18"
    closed: true
    members:
      ZES_DEVICE_HEALTH_STATUS_EXT_OK: {value: 0, summary: No fault is known.}
      ZES_DEVICE_HEALTH_STATUS_EXT_WARNING: {value: 1, summary: Run its self-tests.}
      ZES_DEVICE_HEALTH_STATUS_EXT_CRITICAL: {value: 2, summary: It needs repair before further use.}
      ZES_DEVICE_HEALTH_STATUS_EXT_FAILED: {value: 3, summary: It must be replaced.}
