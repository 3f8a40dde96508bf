topic:
  title: Errors, diagnostics and firmware
  summary: Error counters, logs, self-tests and firmware updates.

handles:
  zes_ras_handle_t: The counters of one class of hardware error.
  zes_diag_handle_t: A suite of self-tests.
  zes_firmware_handle_t: One of a device's firmwares.
  zes_info_log_handle_t:
    summary: A log of what the driver's devices report, such as their errors.
    added: true
    since: "1.19"
    type: struct _zes_info_log_handle_t*
    prefix: zesInfoLog
  zes_info_log_instance_handle_t:
    summary: Collects a log's records for as long as it is open.
    added: true
    since: "1.19"
    type: struct _zes_info_log_instance_handle_t*
    prefix: zesInfoLogInstance
    destroy: zesInfoLogInstanceDeleteExt
  zes_info_log_decoder_context_handle_t:
    summary: Splits a log's records into named fields.
    added: true
    since: "1.21"
    type: struct _zes_info_log_decoder_context_handle_t*
    prefix: zesInfoLogDecoderContext
    create: zesInfoLogDecoderContextCreateExt
    destroy: zesInfoLogDecoderContextDeleteExt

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
  zesDriverEnumInfoLogsExt:
    summary: List the driver's logs.
    added: true
    since: "1.19"
    returns: ze_result_t
    params:
      hDriver: zes_driver_handle_t
      pCount: {type: uint32_t*, dir: out}
      phInfoLogs: {type: zes_info_log_handle_t*, dir: out, len: pCount, optional: true}
  zesInfoLogGetPropertiesExt:
    summary: Tell what the log holds, and how it can be read.
    added: true
    since: "1.19"
    returns: ze_result_t
    params:
      hInfoLog: zes_info_log_handle_t
      pProperties: {type: zes_info_log_ext_properties_t*, dir: out}
  zesInfoLogCreateInstanceExt:
    summary: Start to collect the log's records.
    added: true
    since: "1.19"
    returns: ze_result_t
    statuses: {errors: [ZE_RESULT_ERROR_HANDLE_OBJECT_IN_USE, ZE_RESULT_ERROR_INSUFFICIENT_PERMISSIONS]}
    params:
      hInfoLog: {type: zes_info_log_handle_t, handle: {lock: true}}
      pInstanceName: {type: const char*, optional: true, summary: A name gives it a buffer of its own. Without one it shares the log's.}
      pDesc: {type: zes_info_log_instance_ext_desc_t*, default: "", summary: How to collect.}
      phInfoLogInstance: {type: zes_info_log_instance_handle_t*, dir: out}
  zesInfoLogInstanceReadWithMetadataExt:
    summary: Take the collected records out.
    added: true
    since: "1.19"
    returns: ze_result_t
    statuses: &dropped {success: [ZE_RESULT_WARNING_DROPPED_DATA], errors: [ZE_RESULT_ERROR_INSUFFICIENT_PERMISSIONS]}
    result: &records
      hook: info_logs.records(call)
      python: "tuple[bytes, list[zes_info_log_metadata_ext_t], zes_info_log_read_status_ext_t]"
      summary: The records' bytes, where each record lies in them, and whether any were lost or are left.
    params:
      hInfoLogInstance: {type: zes_info_log_instance_handle_t, handle: {lock: true}}
      timeout: {type: uint64_t, unit: milliseconds, summary: How long to search for records. By default until all are found.}
      pSize: {type: uint32_t*, dir: out, role: manual}
      pBuffer: {type: uint8_t*, dir: out, len: pSize, role: manual}
      pRecordCount: {type: uint32_t*, dir: out, role: manual}
      pDescriptors: {type: zes_info_log_metadata_ext_t*, dir: out, len: pRecordCount, role: manual}
      pReadStatus: {type: zes_info_log_read_status_ext_t*, dir: out, role: manual}
  zesInfoLogInstancePeekWithMetadataExt:
    summary: Like read_with_metadata_ext, but the records stay.
    added: true
    since: "1.19"
    returns: ze_result_t
    statuses: *dropped
    result: *records
    params:
      hInfoLogInstance: {type: zes_info_log_instance_handle_t, handle: {lock: true}}
      timeout: {type: uint64_t, unit: milliseconds, summary: How long to search for records. By default until all are found.}
      pSize: {type: uint32_t*, dir: out, role: manual}
      pBuffer: {type: uint8_t*, dir: out, len: pSize, role: manual}
      pRecordCount: {type: uint32_t*, dir: out, role: manual}
      pDescriptors: {type: zes_info_log_metadata_ext_t*, dir: out, len: pRecordCount, role: manual}
      pReadStatus: {type: zes_info_log_read_status_ext_t*, dir: out, role: manual}
  zesInfoLogInstanceDeleteExt:
    summary: Stop collecting.
    added: true
    since: "1.19"
    returns: ze_result_t
    params:
      hInfoLogInstance: {type: zes_info_log_instance_handle_t, handle: {releases: true}}
  zesInfoLogDecoderContextCreateExt:
    summary: Create a decoder.
    added: true
    since: "1.21"
    returns: ze_result_t
    params:
      hInfoLog: {type: zes_info_log_handle_t, summary: The log whose records it decodes.}
      phDecoderContext: {type: zes_info_log_decoder_context_handle_t*, dir: out}
  zesInfoLogDecoderContextGetFieldInfoExt:
    summary: List the fields that a record may have.
    added: true
    since: "1.21"
    returns: ze_result_t
    params:
      hDecoderContext: zes_info_log_decoder_context_handle_t
      pCount: {type: uint32_t*, dir: out}
      pFieldInfos: {type: zes_info_log_decodable_field_info_ext_t*, dir: out, len: pCount, optional: true}
  zesInfoLogDecoderContextDecodeStartExt:
    summary: Give the decoder a copy of some records, which lasts until decode_stop_ext.
    added: true
    since: "1.21"
    returns: ze_result_t
    result: {hook: "info_logs.start(call, hDecoderContext, pBuffer, pDescriptors)", python: None}
    params:
      hDecoderContext: {type: zes_info_log_decoder_context_handle_t, handle: {lock: true}}
      size: {type: uint32_t, role: manual}
      pBuffer: {type: const uint8_t*, len: size, role: manual, python: Buffer, summary: The bytes that an InfoLogInstance returned.}
      recordCount: {type: uint32_t, role: manual}
      pDescriptors: {type: const zes_info_log_metadata_ext_t*, len: recordCount, role: manual, python: "Iterable[zes_info_log_metadata_ext_t]", summary: The list that came with them.}
  zesInfoLogDecoderContextReadFieldExt:
    summary: Copy one field of one record.
    added: true
    since: "1.21"
    returns: ze_result_t
    params:
      hDecoderContext: {type: zes_info_log_decoder_context_handle_t, handle: {lock: true}}
      fieldId: {type: uint32_t, summary: "The field, as get_field_info_ext() numbers it."}
      recordId: {type: uint32_t, summary: "The record's position, from 0."}
      pOutBuffer: {type: void*, dir: out, len: bufferLen, summary: Where to copy to. The field's required_bytes says how much room it needs.}
      bufferLen: size_t
      pBytesCopied: {type: size_t*, dir: out, unit: bytes, summary: "How much was copied, which is 0 if the record lacks the field."}
  zesInfoLogDecoderContextDecodeStopExt:
    summary: Take the records away from the decoder.
    added: true
    since: "1.21"
    returns: ze_result_t
    after: [info_logs.note_stopped(hDecoderContext)]
    params:
      hDecoderContext: {type: zes_info_log_decoder_context_handle_t, handle: {lock: true}}
  zesInfoLogDecoderContextDeleteExt:
    summary: Destroy a decoder.
    added: true
    since: "1.21"
    returns: ze_result_t
    params:
      hInfoLog: zes_info_log_handle_t
      hDecoderContext: {type: zes_info_log_decoder_context_handle_t, handle: {releases: true}}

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
  zes_info_log_ext_properties_t:
    summary: What a log holds, and how it can be read.
    added: true
    since: "1.19"
    fields:
      stype: {type: zes_structure_type_t, fixed: ZES_STRUCTURE_TYPE_INFO_LOG_EXT_PROPERTIES}
      pNext: {type: void*, role: chain}
      infoLogType: {type: zes_info_log_type_ext_t, summary: What its records are about.}
      infoLogFormat: {type: zes_info_log_format_ext_t, summary: How a record is laid out.}
      isNamedInstanceSupported: {type: ze_bool_t, summary: Whether an InfoLogInstance can have a name.}
      isPeekDataSupported: {type: ze_bool_t, summary: Whether records can be read and left in place.}
  zes_info_log_instance_ext_desc_t:
    summary: How to collect a log's records.
    added: true
    since: "1.19"
    fields:
      stype: {type: zes_structure_type_t, fixed: ZES_STRUCTURE_TYPE_INFO_LOG_INSTANCE_EXT_DESC}
      pNext: {type: const void*, role: chain}
      pBufferSizeInKb: {type: uint32_t*, len: 1, optional: true, unit: kilobytes, summary: "A list of one number, the room for records. Without it the driver chooses."}
  zes_info_log_metadata_ext_t:
    summary: Where one record lies, and where it came from.
    added: true
    since: "1.19"
    fields:
      stype: {type: zes_structure_type_t, fixed: ZES_STRUCTURE_TYPE_INFO_LOG_METADATA_EXT}
      pNext: {type: void*, role: chain}
      address: {type: zes_pci_address_t, summary: "The device that reported it, or all zeros if that is unknown."}
      uuid: {type: zes_uuid_t, summary: "The identity of that device, or all zeros."}
      timestamp: {type: uint64_t, unit: nanoseconds, summary: "When it was reported by the log's own clock, or 0 if that is unknown."}
      lengthOfData: {type: uint32_t, unit: bytes, summary: How long it is.}
      offset: {type: uint32_t, unit: bytes, summary: Where it starts among the records.}
      recordType: {type: zes_info_log_record_type_ext_t, summary: How grave it is.}
  zes_info_log_read_status_ext_t:
    summary: How a reading of a log went.
    added: true
    since: "1.19"
    fields:
      stype: {type: zes_structure_type_t, fixed: ZES_STRUCTURE_TYPE_INFO_LOG_READ_STATUS_EXT}
      pNext: {type: void*, role: chain}
      droppedRecordCount: {type: int64_t, summary: "How many records were lost for want of room, or -1 if an unknown number were."}
      consumedDataSize: {type: uint64_t, unit: bytes, summary: How much of the collected data was used up.}
      hasDataToRead: {type: ze_bool_t, summary: Whether more records wait.}
  zes_info_log_decodable_field_info_ext_t:
    summary: One field that a record may have.
    added: true
    since: "1.21"
    fields:
      stype: {type: zes_structure_type_t, fixed: ZES_STRUCTURE_TYPE_INFO_LOG_DECODABLE_FIELD_INFO_EXT}
      pNext: {type: void*, role: chain}
      desc: {type: "char[ZES_INFO_LOG_FIELD_DESC_SIZE]", summary: What it means.}
      name: {type: "char[ZES_STRING_PROPERTY_SIZE]", summary: The name to find it by.}
      fieldId: {type: uint32_t, summary: The number that read_field_ext() takes.}
      type: {type: zes_info_log_field_type_ext_t, summary: What kind of value it has.}
      requiredBytes: {type: size_t, unit: bytes, summary: The room that its value needs.}
      elementCount: {type: size_t, summary: How many values it has.}
      versionString: {type: "char[ZES_STRING_PROPERTY_SIZE]", summary: Since which version of the extension it exists.}

enums:
  zes_ras_error_type_t: Whether errors were corrected.
  zes_ras_error_cat_t: The categories of error.
  zes_ras_error_category_exp_t: The longer list of categories of error.
  zes_diag_result_t: How self-tests ended.
  zes_info_log_type_ext_t:
    summary: What a log is about.
    added: true
    since: "1.19"
    closed: true
    members:
      ZES_INFO_LOG_TYPE_EXT_DEVICE: {value: 0, summary: Errors and other reports of devices.}
  zes_info_log_format_ext_t:
    summary: The layouts of a record.
    added: true
    since: "1.19"
    closed: true
    members:
      ZES_INFO_LOG_FORMAT_EXT_CPER: {value: 0, summary: UEFI's layout for hardware errors.}
  zes_info_log_record_type_ext_t:
    summary: How grave a record is. The numbers are in no order.
    added: true
    since: "1.19"
    closed: true
    members:
      ZES_INFO_LOG_RECORD_TYPE_EXT_UNKNOWN: 0
      ZES_INFO_LOG_RECORD_TYPE_EXT_INFORMATIONAL: {value: 1, summary: It is no error.}
      ZES_INFO_LOG_RECORD_TYPE_EXT_ERROR_CORRECTED: {value: 2, summary: The device has mended the error.}
      ZES_INFO_LOG_RECORD_TYPE_EXT_ERROR_RECOVERABLE: {value: 3, summary: "The error stands, but work can go on."}
      ZES_INFO_LOG_RECORD_TYPE_EXT_ERROR_FATAL: {value: 4, summary: Work can't go on.}
  zes_info_log_field_type_ext_t:
    summary: The types of a field's value.
    added: true
    since: "1.21"
    closed: true
    members:
      ZES_INFO_LOG_FIELD_TYPE_EXT_UINT32: 0
      ZES_INFO_LOG_FIELD_TYPE_EXT_INT64: 1
      ZES_INFO_LOG_FIELD_TYPE_EXT_DOUBLE: 2
      ZES_INFO_LOG_FIELD_TYPE_EXT_STRING: {value: 3, summary: Text that ends with a zero.}
      ZES_INFO_LOG_FIELD_TYPE_EXT_RAW_BYTES: 4

constants:
  ZES_INFO_LOG_FIELD_DESC_SIZE: {added: true, since: "1.21", value: 256}
