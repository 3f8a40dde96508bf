topic:
  title: Extension versions
  summary: Compare these with the version in a driver's extension properties.

enums:
  zes_device_ext_state_version_t: The versions of the extension for further device states.
  zes_device_ecc_default_properties_ext_version_t: The versions of the extension for the default ECC state.
  zes_engine_activity_ext_version_t: The versions of the extension for activity by virtual function.
  zes_firmware_security_exp_version_t: The versions of the extension for firmware security versions.
  zes_mem_page_offline_state_exp_version_t: The versions of the extension for retired pages.
  zes_mem_bandwidth_counter_bits_exp_version_t: The versions of the extension for the width of bandwidth counters.
  zes_oem_serial_id_ext_version_t: The versions of the extension for the maker's serial number.
  zes_pci_link_speed_downgrade_ext_version_t: The versions of the extension for slowing the PCI link.
  zes_power_domain_properties_exp_version_t: The versions of the extension for kinds of power domain.
  zes_power_limits_ext_version_t: The versions of the extension for further power limits.
  zes_ras_state_exp_version_t: The versions of the extension for further error counters.
  zes_sysman_device_mapping_exp_version_t: The versions of the extension for finding a device by its UUID.
  zes_vf_management_exp_version_t:
    summary: The versions of the extension for virtual functions.
    members:
      # Upstream states no version here. Each has that of the first release that holds it.
      ZES_VF_MANAGEMENT_EXP_VERSION_1_1: {since: "1.10"}
      ZES_VF_MANAGEMENT_EXP_VERSION_1_2: {since: "1.11"}
  zes_device_health_ext_version_t:
    summary: The versions of the extension for the stored mark of health.
    added: true
    since: "1.18"
    closed: true
    members:
      ZES_DEVICE_HEALTH_EXT_VERSION_1_0: 0x10000
      ZES_DEVICE_HEALTH_EXT_VERSION_CURRENT: 0x10000
  zes_device_gpu_topology_ext_version_t:
    summary: The versions of the extension for a GPU's parts.
    added: true
    since: "1.20"
    closed: true
    members:
      ZES_DEVICE_GPU_TOPOLOGY_EXT_VERSION_1_0: 0x10000
      ZES_DEVICE_GPU_TOPOLOGY_EXT_VERSION_CURRENT: 0x10000
  zes_device_soc_uid_ext_version_t:
    summary: The versions of the extension for a chip's identity.
    added: true
    since: "1.21"
    closed: true
    members:
      ZES_DEVICE_SOC_UID_EXT_VERSION_1_0: 0x10000
      ZES_DEVICE_SOC_UID_EXT_VERSION_CURRENT: 0x10000
  zes_memory_vendor_info_ext_version_t:
    summary: The versions of the extension for a memory's maker.
    added: true
    since: "1.18"
    closed: true
    members:
      ZES_MEMORY_VENDOR_INFO_EXT_VERSION_1_0: 0x10000
      ZES_MEMORY_VENDOR_INFO_EXT_VERSION_CURRENT: 0x10000
  zes_info_logs_ext_version_t:
    summary: The versions of the extension for logs.
    added: true
    since: "1.19"
    closed: true
    members:
      ZES_INFO_LOGS_EXT_VERSION_1_0: 0x10000
      ZES_INFO_LOGS_EXT_VERSION_1_1: {value: 0x10001, since: "1.21"}
      ZES_INFO_LOGS_EXT_VERSION_CURRENT: 0x10001

constants:
  ZES_DEVICE_HEALTH_EXT_NAME: {added: true, since: "1.18", text: ZES_extension_device_health}
  ZES_DEVICE_GPU_TOPOLOGY_EXT_NAME: {added: true, since: "1.20", text: ZES_extension_device_gpu_topology}
  ZES_DEVICE_SOC_UID_EXT_NAME: {added: true, since: "1.21", text: ZES_extension_device_soc_uid}
  ZES_MEMORY_VENDOR_INFO_EXT_NAME: {added: true, since: "1.18", text: ZES_extension_memory_vendor_info}
  ZES_INFO_LOGS_EXT_NAME: {added: true, since: "1.19", text: ZES_extension_info_logs}

extensions:
  ZES_extension_device_health:
    added: true
    since: "1.18"
    adds: [zes_device_health_status_ext_t, zesDeviceGetHealthStatusExt, zesDeviceSetHealthStatusExt,
      ZES_DEVICE_HEALTH_EXT_NAME, zes_device_health_ext_version_t]
  ZES_extension_device_gpu_topology:
    added: true
    since: "1.20"
    adds: [zes_device_gpu_topology_ext_properties_t, ZES_DEVICE_GPU_TOPOLOGY_EXT_NAME,
      zes_device_gpu_topology_ext_version_t]
  ZES_extension_device_soc_uid:
    added: true
    since: "1.21"
    adds: [zes_device_soc_uid_ext_properties_t, ZES_DEVICE_SOC_UID_EXT_NAME, zes_device_soc_uid_ext_version_t]
  ZES_extension_memory_vendor_info:
    added: true
    since: "1.18"
    adds: [ZES_MEMORY_VENDOR_INFO_EXT_NAME, zes_memory_vendor_info_ext_version_t,
      ZES_MEMORY_VENDOR_NAME_EXT_SIZE, zes_memory_vendor_info_ext_properties_t]
  ZES_extension_info_logs:
    added: true
    since: "1.19"
    adds: [ZES_INFO_LOGS_EXT_NAME, zes_info_logs_ext_version_t, ZES_INFO_LOG_FIELD_DESC_SIZE,
      zes_info_log_handle_t, zes_info_log_instance_handle_t, zes_info_log_decoder_context_handle_t,
      zes_info_log_type_ext_t, zes_info_log_format_ext_t, zes_info_log_record_type_ext_t,
      zes_info_log_field_type_ext_t, zes_info_log_ext_properties_t, zes_info_log_instance_ext_desc_t,
      zes_info_log_metadata_ext_t, zes_info_log_read_status_ext_t, zes_info_log_decodable_field_info_ext_t,
      zesDriverEnumInfoLogsExt, zesInfoLogGetPropertiesExt, zesInfoLogCreateInstanceExt,
      zesInfoLogInstanceReadWithMetadataExt, zesInfoLogInstancePeekWithMetadataExt,
      zesInfoLogInstanceDeleteExt, zesInfoLogDecoderContextCreateExt, zesInfoLogDecoderContextGetFieldInfoExt,
      zesInfoLogDecoderContextDecodeStartExt, zesInfoLogDecoderContextReadFieldExt,
      zesInfoLogDecoderContextDecodeStopExt, zesInfoLogDecoderContextDeleteExt]
