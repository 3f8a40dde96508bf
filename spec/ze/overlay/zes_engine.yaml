topic:
  title: Engines and scheduling
  summary: How busy a device is, how it shares time, and when it sleeps.

handles:
  zes_engine_handle_t: An engine or a group of them.
  zes_sched_handle_t: What shares some engines among contexts.
  zes_standby_handle_t: A part of a device that can sleep.

functions:
  zesDeviceEnumEngineGroups: List the device's engines and groups of engines.
  zesEngineGetProperties: Tell which kind of engine this is.
  zesEngineGetActivity:
    summary: Read the time spent busy. Two readings give the load.
    since: "1.0"  # Upstream says 1.7, and release 1.0 has it.
  zesEngineGetActivityExt: Read the time spent busy for the physical function and each virtual one.
  zesDeviceEnumSchedulers: List the device's schedulers.
  zesSchedulerGetProperties: Tell the scheduler's engines and modes.
  zesSchedulerGetCurrentMode: Get the mode in use.
  zesSchedulerGetTimeoutModeProperties: Get the settings of the timeout mode, or their defaults.
  zesSchedulerGetTimesliceModeProperties: Get the settings of the time-slice mode, or their defaults.
  zesSchedulerSetTimeoutMode: End work that blocks others for too long. It tells whether the driver must be reloaded.
  zesSchedulerSetTimesliceMode: Let contexts take turns. It tells whether the driver must be reloaded.
  zesSchedulerSetExclusiveMode: Let one context run without limit. It tells whether the driver must be reloaded.
  zesSchedulerSetComputeUnitDebugMode: Schedule for a debugger. It tells whether the driver must be reloaded.
  zesDeviceEnumStandbyDomains: List the parts that can sleep.
  zesStandbyGetProperties: Tell what the domain covers.
  zesStandbyGetMode: Tell whether the domain may sleep when idle.
  zesStandbySetMode: Allow or forbid sleep when idle.

structs:
  zes_engine_properties_t: Which kind of engine this is, and where.
  zes_engine_ext_properties_t:
    summary: How many virtual functions share an engine.
    extends: [zes_engine_properties_t]
  zes_engine_stats_t: Time spent busy, and the time of the reading.
  zes_sched_properties_t: A scheduler's engines and modes.
  zes_sched_timeout_properties_t: How long work may block others.
  zes_sched_timeslice_properties_t: How long a turn lasts, and how long a context has to yield.
  zes_standby_properties_t: What a standby domain covers.

enums:
  zes_engine_group_t: The engines and their groups.
  zes_sched_mode_t: The ways of sharing engines.
  zes_standby_type_t: The parts that can sleep.
  zes_standby_promo_mode_t: Whether a part sleeps when idle.
