enums:
  cl_mem_migration_flags_ext:
    members:
      CL_MIGRATE_MEM_OBJECT_HOST_EXT: To the host, and not to the queue's device.
