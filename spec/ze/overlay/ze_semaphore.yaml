topic:
  title: External semaphores
  summary: Wait for and signal the semaphores of Vulkan, Direct3D and other APIs.

handles:
  ze_external_semaphore_ext_handle_t:
    summary: Another API's semaphore.
    create: zeDeviceImportExternalSemaphoreExt
    destroy: zeDeviceReleaseExternalSemaphoreExt

functions:
  zeDeviceImportExternalSemaphoreExt: Import a semaphore, which the descriptor's chain names.
  zeDeviceReleaseExternalSemaphoreExt: Let go of an imported semaphore.
  zeCommandListAppendSignalExternalSemaphoreExt:
    summary: Signal semaphores as a command.
    params:
      signalParams: {const: true}
  zeCommandListAppendWaitExternalSemaphoreExt:
    summary: Make later commands wait for semaphores.
    params:
      waitParams: {const: true}

structs:
  ze_external_semaphore_ext_desc_t: Which kind of semaphore to import.
  ze_external_semaphore_win32_ext_desc_t:
    summary: A semaphore by its Windows handle or its name.
    extends: [ze_external_semaphore_ext_desc_t]
    fields:
      handle: {unsafe: true}
      name: {optional: true}
  ze_external_semaphore_fd_ext_desc_t:
    summary: A semaphore by its file descriptor.
    extends: [ze_external_semaphore_ext_desc_t]
  ze_external_semaphore_signal_params_ext_t: The value to signal.
  ze_external_semaphore_wait_params_ext_t: The value to wait for.

enums:
  ze_external_semaphore_ext_flags_t: The kinds of semaphore.
