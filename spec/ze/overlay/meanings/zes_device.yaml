functions:
  zesDeviceProcessesGetState:
    statuses: {prevented: [ZE_RESULT_ERROR_INVALID_SIZE]}
  zesDeviceReset:
    params:
      force: Whether to kill the processes that use the device.
  zesDeviceResetExt:
    params:
      pProperties: How to reset it.
  zesDeviceEccAvailable:
    result: True if its memory can correct errors.
  zesDeviceEccConfigurable:
    result: True if that can be switched on and off.
  zesDeviceSetEccState:
    params:
      newState: Whether to correct memory errors.

structs:
  zes_device_state_t:
    fields:
      reset: Why it needs a reset, if it does.
      repaired: Whether it has ever mended itself.
  zes_reset_properties_t:
    fields:
      force: Whether to kill the processes that use the device.
      resetType: How deep the reset goes.
  zes_uuid_t:
    fields:
      id: The identifier's 16 bytes.
  zes_device_properties_t:
    fields:
      core: What the core API says of it. Prefer DeviceExtProperties.
      numSubdevices: How many parts it has, or 0 if it is not divided.
      serialNumber: The number that its maker gave it, or "unknown".
      boardNumber: The number of its board, or "unknown".
      brandName: The name under which it is sold, or "unknown".
      modelName: Its model, or "unknown".
      vendorName: Its maker, or "unknown".
      driverVersion: The release of its kernel driver, or "unknown".
  zes_device_ext_properties_t:
    fields:
      uuid: What identifies it, as in the core API.
      type: Whether it is a GPU, an NPU or something else.
      flags: Whether it is integrated, is a sub-device, corrects memory errors and pages on demand.
  zes_process_state_t:
    fields:
      processId: Its ID on the host.
      memSize: {summary: "The device memory that it has allocated, of which some may be swapped out.", unit: bytes}
      sharedSize: {summary: The device memory that it shares with others., unit: bytes}
      engines: The kinds of engine that it uses.
  zes_device_ext_state_t:
    fields:
      flags: How the device is. With none set, that is unknown.
  zes_device_ecc_desc_t:
    fields:
      state: Whether to correct memory errors.
  zes_device_ecc_properties_t:
    fields:
      currentState: Whether memory errors are corrected now.
      pendingState: Whether they will be, after pending_action.
      pendingAction: What must happen for the change to take effect.
  zes_device_ecc_default_properties_ext_t:
    fields:
      defaultState: The setting that it was shipped with.
  zes_oem_serial_id_ext_properties_t:
    fields:
      length: {summary: How long the number is., unit: bytes}
      oemSerialId: The number that the board's maker gave it.
  zes_subdevice_exp_properties_t:
    fields:
      subdeviceId: Which part of its device it is.
      uuid: What identifies the part.

enums:
  zes_engine_type_flags_t:
    members:
      ZES_ENGINE_TYPE_FLAG_COMPUTE: Those that only run kernels.
      ZES_ENGINE_TYPE_FLAG_3D: Those that only draw.
      ZES_ENGINE_TYPE_FLAG_MEDIA: Those for video.
      ZES_ENGINE_TYPE_FLAG_DMA: Those that copy.
      ZES_ENGINE_TYPE_FLAG_RENDER: Those that draw and run kernels.
  zes_repair_status_t:
    members:
      ZES_REPAIR_STATUS_UNSUPPORTED: It can't mend itself.
  zes_reset_reason_flags_t:
    members:
      ZES_RESET_REASON_FLAG_WEDGED: Some of it has hung.
      ZES_RESET_REASON_FLAG_REPAIR: A repair is waiting to be finished.
  zes_reset_type_t:
    members:
      ZES_RESET_TYPE_WARM: With the power left on.
      ZES_RESET_TYPE_COLD: With the power cut.
      ZES_RESET_TYPE_FLR: Only this PCI function.
  zes_device_type_t:
    members:
      ZES_DEVICE_TYPE_MCA: An accelerator that only copies memory.
      ZES_DEVICE_TYPE_VPU: A neural processor, or NPU.
  zes_device_property_flags_t:
    members:
      ZES_DEVICE_PROPERTY_FLAG_INTEGRATED: It is on the host's chip, and uses its memory.
      ZES_DEVICE_PROPERTY_FLAG_SUBDEVICE: It is a part of a larger device.
      ZES_DEVICE_PROPERTY_FLAG_ECC: Its memory corrects errors.
      ZES_DEVICE_PROPERTY_FLAG_ONDEMANDPAGING: It fetches a page when a kernel first touches it.
  zes_device_state_ext_flags_t:
    members:
      ZES_DEVICE_STATE_EXT_FLAG_WEDGED: It has hung.
      ZES_DEVICE_STATE_EXT_FLAG_SURVIVABILITY: It can do nothing until its firmware is flashed.
      ZES_DEVICE_STATE_EXT_FLAG_FLASH_OVERRIDE: Its firmware's write protection is lifted.
  zes_device_ecc_state_t:
    members:
      ZES_DEVICE_ECC_STATE_UNAVAILABLE: The memory can't correct errors.
  zes_device_action_t:
    members:
      ZES_DEVICE_ACTION_WARM_CARD_RESET: A reset with the power left on.
      ZES_DEVICE_ACTION_COLD_CARD_RESET: A reset with the card's power cut.
      ZES_DEVICE_ACTION_COLD_SYSTEM_REBOOT: Switching the whole machine off and on.
