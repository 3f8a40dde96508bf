topic:
  title: The default driver
  summary: Call ze.drivers() first.

functions:
  zerGetLastErrorDescription: Get the default driver's words on this thread's last failure.
  zerTranslateDeviceHandleToIdentifier:
    summary: Get a device's small number.
    after: [drivers.require_identifier(result)]
  zerTranslateIdentifierToDeviceHandle: Get the device that has a number.
  zerGetDefaultContext: Get the context that the default driver keeps for all of its devices.
