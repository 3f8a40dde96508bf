# Why each other extension stays in the raw layer. The reference prints these reasons.
extensions:
  cl_khr_gl_sharing: &graphics
    raw_only: It shares objects with a graphics or video API, whose handles can't be checked from here.
  cl_khr_gl_event: *graphics
  cl_khr_egl_event: *graphics
  cl_khr_egl_image: *graphics
  cl_khr_d3d10_sharing: *graphics
  cl_khr_d3d11_sharing: *graphics
  cl_khr_dx9_media_sharing: *graphics
  cl_intel_dx9_media_sharing: *graphics
  cl_intel_va_api_media_sharing: *graphics
  cl_intel_sharing_format_query_gl: *graphics
  cl_intel_sharing_format_query_dx9: *graphics
  cl_intel_sharing_format_query_d3d10: *graphics
  cl_intel_sharing_format_query_d3d11: *graphics
  cl_intel_sharing_format_query_va_api: *graphics
  cl_img_use_gralloc_ptr: *graphics

  cl_arm_import_memory: &system
    raw_only: It passes the operating system's handles or foreign addresses, which can't be checked from here.
  cl_khr_external_memory: *system
  cl_khr_external_semaphore: *system
  cl_khr_external_semaphore_sync_fd: *system
  cl_ext_buffer_device_address: *system
  cl_qcom_ext_host_ptr: *system

  cl_APPLE_SetMemObjectDestructor: &promoted
    raw_only: Core OpenCL has taken it over, and the core form is typed.
  cl_arm_shared_virtual_memory: *promoted
  cl_ext_device_fission: *promoted
  cl_ext_migrate_memobject: *promoted
  cl_intel_create_buffer_with_properties: *promoted
  cl_khr_create_command_queue: *promoted
  cl_khr_suggested_local_work_size: *promoted
  cl_khr_extended_versioning: *promoted
  cl_khr_device_uuid: *promoted
  cl_khr_integer_dot_product: *promoted
  cl_khr_spirv_queries: *promoted

  cl_khr_icd: &loader
    raw_only: It is for loaders and layers, not for programs.
  cl_loader_layers: *loader
  cl_loader_info: *loader

  cl_khr_command_buffer_mutable_dispatch: &provisional
    raw_only: It is provisional, and its signatures still change between revisions.
  cl_khr_command_buffer_multi_device: *provisional
  cl_khr_unified_svm: *provisional

  cl_APPLE_ContextLoggingFunctions: &vendor
    raw_only: It belongs to one vendor's drivers, and the overlay has no size or lifetime rules for it.
  cl_img_generate_mipmap: *vendor
  cl_img_cancel_command: *vendor
  cl_intel_accelerator: *vendor
  cl_intel_program_scope_host_pipe: *vendor
  cl_pocl_content_size: *vendor
  cl_qcom_perf_hint: *vendor

  cl_khr_semaphore: &rules
    raw_only: The overlay has no size or lifetime rules for it.
  cl_khr_terminate_context: *rules
  cl_ext_image_requirements_info: *rules

enums:
  # The registry leaves this type out of its extension's requirements.
  cl_mem_alloc_flags_img: {extension: cl_img_mem_properties}
