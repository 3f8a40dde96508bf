functions:
  zeCommandListAppendSignalExternalSemaphoreExt:
    params:
      phSemaphores: The semaphores to signal.
      signalParams: The count for each.
  zeCommandListAppendWaitExternalSemaphoreExt:
    params:
      phSemaphores: The semaphores to wait for.
      waitParams: The count for each.

structs:
  ze_external_semaphore_ext_desc_t:
    fields:
      flags: Which kind of semaphore it is. A struct in next gives its handle or its file.
  ze_external_semaphore_win32_ext_desc_t:
    fields:
      handle: The Windows handle that stands for it.
      name: What Windows knows it by, in place of a handle.
  ze_external_semaphore_fd_ext_desc_t:
    fields:
      fd: The open file that stands for it.
  ze_external_semaphore_signal_params_ext_t:
    fields:
      value: The count to set, for a semaphore that counts.
  ze_external_semaphore_wait_params_ext_t:
    fields:
      value: The count to wait for, for a semaphore that counts.

enums:
  ze_external_semaphore_ext_flags_t:
    members:
      ZE_EXTERNAL_SEMAPHORE_EXT_FLAG_OPAQUE_FD: An open file, on Linux.
      ZE_EXTERNAL_SEMAPHORE_EXT_FLAG_OPAQUE_WIN32: A Windows handle.
      ZE_EXTERNAL_SEMAPHORE_EXT_FLAG_OPAQUE_WIN32_KMT: An older system-wide Windows handle.
      ZE_EXTERNAL_SEMAPHORE_EXT_FLAG_KEYED_MUTEX: The lock on a shared Direct3D resource.
      ZE_EXTERNAL_SEMAPHORE_EXT_FLAG_KEYED_MUTEX_KMT: The same, by an older system-wide handle.
