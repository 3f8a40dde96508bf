functions:
  loomc_launch_config_program_lookup_function:
    result: The function, for invoke().
    statuses: {errors: [LOOMC_STATUS_NOT_FOUND]}
