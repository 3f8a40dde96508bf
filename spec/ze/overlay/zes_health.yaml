topic:
  title: Errors, diagnostics and firmware
  summary: Error counters, self-tests and firmware updates.

handles:
  zes_ras_handle_t: The counters of one class of hardware error.
  zes_diag_handle_t: A suite of self-tests.
  zes_firmware_handle_t: One of a device's firmwares.

functions:
  zesDeviceEnumRasErrorSets: List the device's sets of error counters.
  zesRasGetProperties: Tell which class of error the set counts.
  zesRasGetConfig: Get the counts that raise events.
  zesRasSetConfig: Set the counts that raise events.
  zesRasGetState: Read the counters, and clear them if asked.
  zesRasGetStateExp: List each category with its count.
  zesRasClearStateExp: Clear one category's counter.
  zesRasGetSupportedCategoriesExp: List the categories that the set counts.
  zesRasGetStateExp2: Read the counters of the given categories.
  zesRasGetConfigExp:
    summary: Fill in the thresholds of the given categories.
    params:
      pConfig: {dir: inout}
  zesRasSetConfigExp: Set the thresholds of some categories.
  zesDeviceEnumDiagnosticTestSuites: List the device's suites of self-tests.
  zesDiagnosticsGetProperties: Get the suite's name.
  zesDiagnosticsGetTests: List the tests that can be run on their own.
  zesDiagnosticsRunTests:
    summary: Run a range of tests, which stops all other work on the device.
    params:
      startIndex: {default: ZES_DIAG_FIRST_TEST_INDEX, positional: true}
      endIndex: {default: ZES_DIAG_LAST_TEST_INDEX, positional: true}
      pResult: {dir: out}
  zesDeviceEnumFirmwares: List the device's firmwares.
  zesFirmwareGetProperties: Get the firmware's name and version.
  zesFirmwareFlash:
    summary: Replace the firmware.
    params:
      pImage: {len: size, const: true}
  zesFirmwareGetFlashProgress: Tell how far a flash has come, in percent.
  zesFirmwareGetConsoleLogs: Get the firmware's log.
  zesFirmwareGetSecurityVersionExp:
    summary: Get the firmware's security version.
    params:
      pVersion: {len: ZES_STRING_PROPERTY_SIZE}
  zesFirmwareSetSecurityVersionExp: Commit the running firmware's security version.

structs:
  zes_ras_properties_t: Which class of error a set counts, and where.
  zes_ras_state_t: The count of each category of error.
  zes_ras_config_t: The counts that raise events.
  zes_ras_state_exp_t: One category and its count.
  zes_ras_state_exp2_t: The count of one category that was asked for.
  zes_ras_config_exp_t: The count that raises an event for one category.
  zes_diag_test_t: One self-test's index and name.
  zes_diag_properties_t: A suite's name, and whether its tests run on their own.
  zes_firmware_properties_t: A firmware's name and version.

enums:
  zes_ras_error_type_t: Whether errors were corrected.
  zes_ras_error_cat_t: The categories of error.
  zes_ras_error_category_exp_t: The longer list of categories of error.
  zes_diag_result_t: How self-tests ended.
