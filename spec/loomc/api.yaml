format: 3
name: loomc
title: loomc
# loomc states no version. This counts the generations of its launch-config API.
version: "3.0"
summary: Compiles Loom kernels, and works out how each must be launched for a workload.
origin:
  importer: c-header
  source: the C API of ROCm's Loom compiler (Apache-2.0 WITH LLVM-exception)
  releases: It is below loom/binding/c/include in a checkout of https://github.com/ROCm/hrx-system.
  pages:
    - {name: loomc_launch_config*, url: "https://github.com/ROCm/hrx-system/blob/main/loom/binding/c/include/loomc/launch_config.h"}
    - {url: "https://github.com/ROCm/hrx-system/tree/main/loom/binding/c/include/loomc"}

library:
  linux: [libloomc.so.0, libloomc.so]
  macos: [libloomc.0.dylib, libloomc.dylib]
  windows: [loomc.dll]
  probe:
    loomc_launch_config_program_invoke: it is of an older generation, which would fill a LaunchConfig with shifted values
  install: No package ships libloomc yet. Build it from ROCm's hrx-system repository.

headers:
  include: [loomc/loomc.h, loomc/target/amdgpu.h]

naming: {prefix: loomc}
status:
  type: loomc_status_t
  enum: loomc_status_code_t
  success: LOOMC_STATUS_OK
  common: [LOOMC_STATUS_INVALID_ARGUMENT, LOOMC_STATUS_RESOURCE_EXHAUSTED]
  unsupported: [LOOMC_STATUS_UNIMPLEMENTED]
  consume: statuses.consume
hooks: kernelbind.hooks.loomc

conventions:
  - {field: type, type: loomc_structure_type_t, set: {role: tag}}
  - {field: structure_size, set: {role: size}}
  - {field: next, follows: structure_size, set: {role: chain}}
  - {param: out_*, set: {dir: out}}
  - param: allocator
    set: {fallback: memory.system(), check: memory.require_valid, summary: By default the system's.}
  - {param: workspace, set: {handle: {lock: true}}}

refusals:
  launch_configs.arguments:
    ValueError: The function takes another number of arguments.
    OverflowError: An argument is outside its parameter's range.
  memory.require_valid: {ValueError: The allocator has no function.}
  memory.surrender: {ValueError: "The memory is only a part, or came from another allocator."}
  results.parsed: {Error: The source has errors. The log lists them.}
  results.pipeline: {Error: The pipeline could not be made. The log says why.}
  results.require_compiled: {Error: The module does not compile. The log says why.}
  statuses.joined: {ValueError: Both are the same status.}
  statuses.require_failure: {ValueError: The code is OK.}
