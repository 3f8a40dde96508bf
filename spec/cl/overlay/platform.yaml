topic:
  title: Platforms
  summary: A platform is one installed driver.

exports:
  Version: {module: kernelbind.hooks.cl.versions}

typedefs:
  cl_version: {python: Version, decode: versions.decode}

handles:
  cl_platform_id: {name: Platform, label: name, summary: One installed OpenCL driver.}

structs:
  cl_name_version: The name and version of an extension, a feature or a built-in kernel.

functions:
  clGetPlatformIDs:
    name: platforms
    summary: List the installed drivers.
    guards: [platforms.start_loader()]
    params:
      platforms: {dir: out, len: num_entries, array: {count: num_platforms}}
    log: platforms.install_advice()
  clGetPlatformInfo: Ask the platform for something as bytes.
  clGetDeviceIDs:
    name: devices
    summary: List the platform's devices.
    params:
      device_type: {default: CL_DEVICE_TYPE_ALL, positional: true, summary: The kinds of device to list.}
      devices: {dir: out, len: num_entries, array: {count: num_devices}, handle: {borrowed: true}}
    statuses: {empty: [CL_DEVICE_NOT_FOUND]}
  clUnloadPlatformCompiler:
    name: unload_compiler
    summary: Let the platform free its compiler until the next build.
  clUnloadCompiler: Let the drivers free their compilers until the next build.
  clGetExtensionFunctionAddress:
    summary: Look up an extension's function without naming a platform.
    result: {unsafe: true, summary: "Its address, or 0."}
  clGetExtensionFunctionAddressForPlatform:
    name: get_extension_function_address
    summary: Look up one of this platform's extension functions.
    result: {unsafe: true, summary: "Its address, or 0. An address does not mean that calling it is safe."}

enums:
  cl_status:
    summary: How a call ended.
  cl_platform_info:
    summary: What a platform can be asked.
    constant: true
    members:
      CL_PLATFORM_PROFILE: {result: "char[]", summary: FULL_PROFILE or EMBEDDED_PROFILE.}
      CL_PLATFORM_VERSION: {result: "char[]", summary: The OpenCL version and the driver's own remarks.}
      CL_PLATFORM_NAME: {result: "char[]", summary: The platform's name.}
      CL_PLATFORM_VENDOR: {result: "char[]", summary: Who made the driver.}
      CL_PLATFORM_EXTENSIONS: {result: "char[]", summary: "The extensions that all its devices have, with spaces between."}
      CL_PLATFORM_HOST_TIMER_RESOLUTION: {result: cl_ulong, summary: "The host timer's step. It is 0 without one.", unit: nanoseconds}
      CL_PLATFORM_NUMERIC_VERSION: {result: cl_version, summary: The OpenCL version as a number.}
      CL_PLATFORM_EXTENSIONS_WITH_VERSION: {result: "cl_name_version[]", summary: The extensions with their revisions.}
