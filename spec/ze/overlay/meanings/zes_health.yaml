functions:
  zesDiagnosticsRunTests:
    params:
      startIndex: The first test's index. Zero starts at the beginning.
      endIndex: The last test's index. 0xFFFFFFFF goes on to the end.
  zesFirmwareFlash:
    params:
      pImage: The contents of the firmware's file.
  zesFirmwareGetFlashProgress:
    result: {summary: How far the flashing has come., unit: percent}
  zesFirmwareGetConsoleLogs:
    result: What the firmware has printed.
  zesFirmwareGetSecurityVersionExp:
    result: The version below which it refuses to be flashed.
  zesRasGetState:
    params:
      clear: Whether the counts then go back to zero.
  zesRasClearStateExp:
    params:
      category: The kind of error whose count goes back to zero.
  zesRasGetStateExp2:
    params:
      pCategories: The kinds of error to count.
    statuses:
      causes:
        ZE_RESULT_ERROR_INVALID_ARGUMENT: The driver does not know a category.
  zesRasGetConfigExp:
    params:
      pConfig: One for each category to ask about.

structs:
  zes_diag_test_t:
    fields:
      index: The number by which run_tests() knows it.
      name: What it is called.
  zes_diag_properties_t:
    fields:
      name: What the suite is called.
      haveTests: Whether its tests can be listed, and run one by one.
  zes_firmware_properties_t:
    fields:
      name: Which of the device's firmwares it is.
      version: Its release, or "unknown".
  zes_ras_properties_t:
    fields:
      type: Whether it counts corrected errors, or the others.
  zes_ras_state_t:
    fields:
      category: A count for each RasErrorCat, at that member's value.
  zes_ras_config_t:
    fields:
      totalThreshold: How many errors in all raise the event. Zero means never.
      detailedThresholds: How many of each category raise it. Zero means never.
  zes_ras_state_exp_t:
    fields:
      category: Which kind of error it is about.
      errorCounter: How many there have been.
  zes_ras_state_exp2_t:
    fields:
      errorCounter: How many there have been.
  zes_ras_config_exp_t:
    fields:
      category: Which kind of error it is about.
      threshold: How many raise the event. Zero means never.

enums:
  zes_diag_result_t:
    members:
      ZES_DIAG_RESULT_ABORT: The tests could not be run.
      ZES_DIAG_RESULT_FAIL_CANT_REPAIR: There are faults that it can't mend.
      ZES_DIAG_RESULT_REBOOT_FOR_REPAIR: There are faults, which a reboot will mend.
  zes_ras_error_cat_t:
    members:
      ZES_RAS_ERROR_CAT_RESET: Resets of an engine.
      ZES_RAS_ERROR_CAT_PROGRAMMING_ERRORS: Faults that a workload has caused.
      ZES_RAS_ERROR_CAT_DRIVER_ERRORS: Failures between the driver and the hardware.
      ZES_RAS_ERROR_CAT_COMPUTE_ERRORS: Faults of the execution units.
      ZES_RAS_ERROR_CAT_NON_COMPUTE_ERRORS: Faults of the fixed-function units.
      ZES_RAS_ERROR_CAT_CACHE_ERRORS: Faults of caches, registers and local memory.
  zes_ras_error_category_exp_t:
    members:
      ZES_RAS_ERROR_CATEGORY_EXP_RESET: Resets of an engine.
      ZES_RAS_ERROR_CATEGORY_EXP_PROGRAMMING_ERRORS: Faults that a workload has caused.
      ZES_RAS_ERROR_CATEGORY_EXP_DRIVER_ERRORS: Failures between the driver and the hardware.
      ZES_RAS_ERROR_CATEGORY_EXP_COMPUTE_ERRORS: Faults of the execution units.
      ZES_RAS_ERROR_CATEGORY_EXP_NON_COMPUTE_ERRORS: Faults of the fixed-function units.
      ZES_RAS_ERROR_CATEGORY_EXP_CACHE_ERRORS: Faults of caches, registers and local memory.
      ZES_RAS_ERROR_CATEGORY_EXP_SCALE_ERRORS: Faults of the links between devices.
      ZES_RAS_ERROR_CATEGORY_EXP_SOC_INTERNAL_ERRORS: Faults of the chip's other parts.
