topic:
  title: Extension versions
  summary: Compare these with the version in a driver's extension properties.

enums:
  ze_device_cache_line_size_ext_version_t: The versions of the extension for cache line sizes.
  ze_eu_count_ext_version_t: The versions of the extension for counting execution units.
  ze_pci_properties_ext_version_t: The versions of the extension for PCI properties.
  ze_rtas_builder_ext_version_t: The versions of the extension for the ray-tracing builder.
  ze_rtas_builder_exp_version_t: The versions of the extension for the experimental ray-tracing builder.
  ze_srgb_ext_version_t: The versions of the extension for sRGB images.
  ze_bandwidth_properties_exp_version_t: The versions of the extension for bandwidth figures.
  ze_bfloat16_conversions_ext_version_t: The versions of the extension for bfloat16 conversions.
  ze_bindless_image_exp_version_t: The versions of the extension for bindless images.
  ze_cache_reservation_ext_version_t: The versions of the extension for reserving cache.
  ze_command_list_clone_exp_version_t: The versions of the extension for cloning lists.
  ze_event_pool_counter_based_exp_version_t: The versions of the extension for counter-based pools.
  ze_device_compute_dotproduct_properties_ext_version_t: The versions of the extension for dot-product properties.
  ze_device_luid_ext_version_t: The versions of the extension for Windows adapter IDs.
  ze_device_vector_sizes_ext_version_t: The versions of the extension for vector widths.
  ze_device_ip_version_version_t: The versions of the extension for hardware versions.
  ze_device_usablemem_size_properties_ext_version_t: The versions of the extension for free memory.
  ze_driver_ddi_handles_ext_version_t:
    summary: The versions of the extension for handles with dispatch tables.
    members:
      # Upstream states no version here. Each has that of the first release that holds it.
      ZE_DRIVER_DDI_HANDLES_EXT_VERSION_1_1: {since: "1.14"}
  ze_event_query_kernel_timestamps_ext_version_t: The versions of the extension for timestamps in the host's clock.
  ze_event_query_timestamps_exp_version_t: The versions of the extension for timestamps of each part.
  ze_external_memmap_sysmem_ext_version_t: The versions of the extension for mapping the program's own pages.
  ze_external_semaphore_ext_version_t: The versions of the extension for external semaphores.
  ze_fabric_exp_version_t: The versions of the extension for fabric topology.
  ze_float_atomics_ext_version_t: The versions of the extension for atomics on floats.
  ze_global_offset_exp_version_t: The versions of the extension for global offsets.
  ze_record_replay_graph_ext_version_t: The versions of the extension for graphs.
  ze_image_copy_ext_version_t: The versions of the extension for image copies with pitches.
  ze_image_format_support_ext_version_t: The versions of the extension for asking after image formats.
  ze_image_query_alloc_properties_ext_version_t: The versions of the extension for an image's allocation.
  ze_image_memory_properties_exp_version_t: The versions of the extension for an image's pitches.
  ze_image_view_ext_version_t: The versions of the extension for image views.
  ze_image_view_exp_version_t: The versions of the extension for experimental image views.
  ze_image_view_planar_ext_version_t: The versions of the extension for views of planes.
  ze_image_view_planar_exp_version_t: The versions of the extension for experimental views of planes.
  ze_immediate_command_list_append_exp_version_t: The versions of the extension for running lists from an immediate one.
  ze_ipc_mem_handle_type_ext_version_t: The versions of the extension for kinds of memory token.
  ze_kernel_get_allocation_properties_exp_version_t: The versions of the extension for a kernel's allocations.
  ze_kernel_get_binary_exp_version_t: The versions of the extension for a kernel's machine code.
  ze_kernel_max_group_size_properties_ext_version_t: The versions of the extension for a kernel's largest group.
  ze_scheduling_hints_exp_version_t: The versions of the extension for scheduling hints.
  ze_linkage_inspection_ext_version_t: The versions of the extension for listing imports and exports.
  ze_linkonce_odr_ext_version_t: The versions of the extension for link-once symbols.
  ze_memory_compression_hints_ext_version_t: The versions of the extension for compression hints.
  ze_memory_free_policies_ext_version_t: The versions of the extension for ways of freeing.
  ze_device_memory_properties_ext_version_t: The versions of the extension for memory technology.
  ze_mutable_command_list_exp_version_t: The versions of the extension for mutable commands.
  ze_power_saving_hint_exp_version_t: The versions of the extension for power-saving hints.
  ze_module_program_exp_version_t: The versions of the extension for modules of several parts.
  ze_raytracing_ext_version_t: The versions of the extension for ray tracing.
  ze_relaxed_allocation_limits_ext_version_t: The versions of the extension for larger allocations.
  ze_relaxed_allocation_limits_exp_version_t: The versions of the extension for experimental larger allocations.
  ze_sub_allocations_exp_version_t: The versions of the extension for an allocation's pieces.
  ze_subgroup_ext_version_t: The versions of the extension for subgroup operations.
  ze_virtual_mem_readonly_properties_ext_version_t: The versions of the extension for read-only pages.
  ze_metric_global_timestamps_exp_version_t: The versions of the extension for metric timestamps.
  ze_calculate_multiple_metrics_exp_version_t: The versions of the extension for calculating several sets of metrics.
  ze_command_queue_set_priority_ext_version_t:
    summary: The versions of the extension for changing a queue's priority.
    added: true
    since: "1.18"
    closed: true
    members:
      ZE_COMMAND_QUEUE_SET_PRIORITY_EXT_VERSION_1_0: 0x10000
      ZE_COMMAND_QUEUE_SET_PRIORITY_EXT_VERSION_CURRENT: 0x10000
  ze_command_queue_qos_ext_version_t:
    summary: The versions of the extension for a queue's quality of service.
    added: true
    since: "1.19"
    closed: true
    members:
      ZE_COMMAND_QUEUE_QOS_EXT_VERSION_1_0: 0x10000
      ZE_COMMAND_QUEUE_QOS_EXT_VERSION_CURRENT: 0x10000
  ze_device_npu_properties_ext_version_t:
    summary: The versions of the extension for an NPU's properties.
    added: true
    since: "1.18"
    closed: true
    members:
      ZE_DEVICE_NPU_PROPERTIES_EXT_VERSION_1_0: 0x10000
      ZE_DEVICE_NPU_PROPERTIES_EXT_VERSION_CURRENT: 0x10000
  ze_init_driver_app_version_ext_version_t:
    summary: The versions of the extension for stating the program's version.
    added: true
    since: "1.18"
    closed: true
    members:
      ZE_INIT_DRIVER_APP_VERSION_EXT_VERSION_1_0: 0x10000
      ZE_INIT_DRIVER_APP_VERSION_EXT_VERSION_CURRENT: 0x10000
  ze_init_driver_properties_ext_version_t:
    summary: The versions of the extension for options at start-up.
    added: true
    since: "1.20"
    closed: true
    members:
      ZE_INIT_DRIVER_PROPERTIES_EXT_VERSION_1_0: 0x10000
      ZE_INIT_DRIVER_PROPERTIES_EXT_VERSION_CURRENT: 0x10000
  ze_ipc_phys_mem_handle_range_ext_version_t:
    summary: The versions of the extension for tokens for virtual memory.
    added: true
    since: "1.18"
    closed: true
    members:
      ZE_IPC_PHYS_MEM_HANDLE_RANGE_EXT_VERSION_1_0: 0x10000
      ZE_IPC_PHYS_MEM_HANDLE_RANGE_EXT_VERSION_CURRENT: 0x10000
  ze_command_visit_ext_version_t:
    summary: The versions of the extension for visiting recorded commands.
    added: true
    since: "1.20"
    closed: true
    members:
      ZE_COMMAND_VISIT_EXT_VERSION_1_0: 0x10000
      ZE_COMMAND_VISIT_EXT_VERSION_CURRENT: 0x10000
  ze_mutable_command_list_ext_version_t:
    summary: The versions of the extension for mutable commands in their standard form.
    added: true
    since: "1.20"
    closed: true
    members:
      ZE_MUTABLE_COMMAND_LIST_EXT_VERSION_1_0: 0x10000
      ZE_MUTABLE_COMMAND_LIST_EXT_VERSION_CURRENT: 0x10000

constants:
  ZE_COMMAND_QUEUE_SET_PRIORITY_EXT_NAME: {added: true, since: "1.18", text: ZE_extension_command_queue_set_priority}
  ZE_COMMAND_QUEUE_QOS_EXT_NAME: {added: true, since: "1.19", text: ZE_extension_command_queue_qos}
  ZE_DEVICE_NPU_PROPERTIES_EXT_NAME: {added: true, since: "1.18", text: ZE_extension_device_npu_properties}
  ZE_INIT_DRIVER_APP_VERSION_EXT_NAME: {added: true, since: "1.18", text: ZE_extension_init_driver_app_version}
  ZE_INIT_DRIVER_PROPERTIES_EXT_NAME: {added: true, since: "1.20", text: ZE_extension_init_driver_properties}
  ZE_IPC_PHYS_MEM_HANDLE_RANGE_EXT_NAME: {added: true, since: "1.18", text: ZE_extension_ipc_phys_mem_handle_range}
  ZE_COMMAND_VISIT_EXT_NAME: {added: true, since: "1.20", text: ZE_extension_command_visit}
  ZE_MUTABLE_COMMAND_LIST_EXT_NAME: {added: true, since: "1.20", text: ZE_extension_mutable_command_list}

extensions:
  ZE_extension_command_queue_set_priority:
    added: true
    since: "1.18"
    adds: [zeCommandQueueSetPriorityExt, ZE_COMMAND_QUEUE_SET_PRIORITY_EXT_NAME,
      ze_command_queue_set_priority_ext_version_t]
  ZE_extension_command_queue_qos:
    added: true
    since: "1.19"
    adds: [ze_command_queue_qos_ext_t, ze_command_queue_qos_ext_desc_t, ze_command_queue_qos_ext_properties_t,
      zeCommandQueueSetQosExt, zeCommandQueueGetQosExt, ZE_COMMAND_QUEUE_QOS_EXT_NAME,
      ze_command_queue_qos_ext_version_t]
  ZE_extension_device_npu_properties:
    added: true
    since: "1.18"
    adds: [ze_device_npu_properties_ext_t, ZE_DEVICE_NPU_PROPERTIES_EXT_NAME,
      ze_device_npu_properties_ext_version_t]
  ZE_extension_init_driver_app_version:
    added: true
    since: "1.18"
    adds: [ze_init_driver_app_version_ext_desc_t, ZE_INIT_DRIVER_APP_VERSION_EXT_NAME,
      ze_init_driver_app_version_ext_version_t]
  ZE_extension_init_driver_properties:
    added: true
    since: "1.20"
    adds: [ze_init_driver_properties_ext_flags_t, ze_init_driver_properties_ext_desc_t,
      ZE_INIT_DRIVER_PROPERTIES_EXT_NAME, ze_init_driver_properties_ext_version_t]
  ZE_extension_ipc_phys_mem_handle_range:
    added: true
    since: "1.18"
    adds: [ZE_IPC_PHYS_MEM_HANDLE_RANGE_EXT_NAME, ze_ipc_phys_mem_handle_range_ext_version_t,
      ze_ipc_phys_mem_handle_range_ext_desc_t]
  ZE_extension_command_visit:
    added: true
    since: "1.20"
    adds: [ZE_COMMAND_VISIT_EXT_NAME, ze_command_visit_ext_version_t, ze_command_visit_ext_default_op_t,
      ze_command_visit_ext_desc_t, ze_concrete_visitor_ext_desc_t, zeGraphVisitExt, zeCommandListVisitExt]
  ZE_extension_mutable_command_list:
    added: true
    since: "1.20"
    adds: [ZE_MUTABLE_COMMAND_LIST_EXT_NAME, ze_mutable_command_list_ext_version_t,
      ze_mutable_command_ext_flags_t, ze_mutable_command_list_ext_flags_t,
      ze_mutable_command_list_ext_properties_t, ze_mutable_command_list_ext_desc_t,
      ze_mutable_command_id_ext_desc_t, ze_mutable_commands_ext_desc_t, ze_mutable_kernel_argument_ext_desc_t,
      ze_mutable_group_count_ext_desc_t, ze_mutable_group_size_ext_desc_t,
      ze_mutable_global_offset_ext_desc_t, ze_mutable_graph_argument_ext_desc_t,
      zeCommandListGetNextCommandIdExt, zeCommandListGetNextCommandIdWithKernelsExt,
      zeCommandListUpdateMutableCommandsExt, zeCommandListIsMutableExt,
      zeCommandListUpdateMutableCommandSignalEventExt, zeCommandListUpdateMutableCommandWaitEventsExt,
      zeCommandListUpdateMutableCommandKernelsExt]
