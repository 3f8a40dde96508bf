functions:
  zesSchedulerGetTimeoutModeProperties:
    params:
      getDefaults: Whether to get the defaults, instead of what is set now.
  zesSchedulerGetTimesliceModeProperties:
    params:
      getDefaults: Whether to get the defaults, instead of what is set now.
  zesSchedulerSetTimeoutMode:
    params:
      pProperties: The mode's times.
    result: True if the driver must be loaded again for it to take effect.
  zesSchedulerSetTimesliceMode:
    params:
      pProperties: The mode's times.
    result: True if the driver must be loaded again for it to take effect.
  zesSchedulerSetExclusiveMode:
    result: True if the driver must be loaded again for it to take effect.
  zesSchedulerSetComputeUnitDebugMode:
    result: True if the driver must be loaded again for it to take effect.
  zesStandbySetMode:
    params:
      mode: Whether it may sleep when it is idle.

structs:
  zes_engine_properties_t:
    fields:
      type: Which engines it stands for.
  zes_engine_stats_t:
    fields:
      activeTime: {summary: "How long it has been busy so far. Between two readings, its rise over that of timestamp is the load.", unit: ticks of the driver's clock}
      timestamp: {summary: When that was read., unit: ticks of the driver's clock}
  zes_engine_ext_properties_t:
    fields:
      countOfVirtualFunctionInstance: How many virtual functions share the engine.
  zes_sched_properties_t:
    fields:
      engines: The kinds of engine that it shares out.
      supportedModes: Has bit 1 << mode set for each SchedMode that it takes.
  zes_sched_timeout_properties_t:
    fields:
      watchdogTimeout: {summary: "How long work may refuse to yield, before the engine is reset and its context ended.", unit: microseconds}
  zes_sched_timeslice_properties_t:
    fields:
      interval: {summary: "How long a context's turn lasts, on average.", unit: microseconds}
      yieldTimeout: {summary: "How long work may refuse to yield, before the engine is reset and its context ended.", unit: microseconds}
  zes_standby_properties_t:
    fields:
      type: What it puts to sleep.

enums:
  zes_engine_group_t:
    members:
      ZES_ENGINE_GROUP_ALL: Every engine together.
      ZES_ENGINE_GROUP_COMPUTE_ALL: All engines that only run kernels, together.
      ZES_ENGINE_GROUP_MEDIA_ALL: All engines that work on video, together.
      ZES_ENGINE_GROUP_COPY_ALL: All engines that copy, together.
      ZES_ENGINE_GROUP_COMPUTE_SINGLE: One engine that only runs kernels.
      ZES_ENGINE_GROUP_RENDER_SINGLE: One engine that draws and runs kernels.
      ZES_ENGINE_GROUP_MEDIA_DECODE_SINGLE: Only older drivers report it.
      ZES_ENGINE_GROUP_MEDIA_ENCODE_SINGLE: Only older drivers report it.
      ZES_ENGINE_GROUP_COPY_SINGLE: One engine that copies.
      ZES_ENGINE_GROUP_MEDIA_ENHANCEMENT_SINGLE: One engine that filters video.
      ZES_ENGINE_GROUP_3D_SINGLE: Only older drivers report it.
      ZES_ENGINE_GROUP_3D_RENDER_COMPUTE_ALL: Only older drivers report it.
      ZES_ENGINE_GROUP_RENDER_ALL: All engines that draw and run kernels, together.
      ZES_ENGINE_GROUP_3D_ALL: Only older drivers report it.
      ZES_ENGINE_GROUP_MEDIA_CODEC_SINGLE: One engine that encodes and decodes video.
  zes_sched_mode_t:
    members:
      ZES_SCHED_MODE_TIMEOUT: Work runs until more urgent work comes, and must then yield in time.
      ZES_SCHED_MODE_TIMESLICE: Contexts take turns.
      ZES_SCHED_MODE_EXCLUSIVE: Work runs for as long as it likes, and all else waits.
      ZES_SCHED_MODE_COMPUTE_UNIT_DEBUG: Only older drivers have it.
  zes_standby_type_t:
    members:
      ZES_STANDBY_TYPE_GLOBAL: The whole device or sub-device.
  zes_standby_promo_mode_t:
    members:
      ZES_STANDBY_PROMO_MODE_DEFAULT: It sleeps when that pays.
      ZES_STANDBY_PROMO_MODE_NEVER: It stays awake, which is quicker and costs energy.
