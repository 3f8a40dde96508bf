functions:
  zerGetLastErrorDescription:
    result: The driver's words on this thread's last failure.
  zerTranslateDeviceHandleToIdentifier:
    result: The device's number, from 0.
  zerTranslateIdentifierToDeviceHandle:
    params:
      identifier: The device's number, from 0.
