topic:
  title: Contexts
  summary: A context holds the memory, programs and queues that a set of devices share.

handles:
  cl_context: {create: clCreateContext, isolates: true, summary: What a set of devices on one platform share.}

callbacks:
  clCreateContext_pfn_notify: &error_report
    params:
      private_info: {hidden: true}
      cb: {hidden: true}
  clCreateContextFromType_pfn_notify: *error_report
  clSetContextDestructorCallback_pfn_notify:
    params:
      context: {hidden: true}

functions:
  clCreateContext:
    summary: Create a context for the given devices.
    guards: [platforms.before_start(devices)]
    after: [platforms.after_start(devices)]
    failed: [signals.keep()]
    params:
      properties: &properties
        keys:
          CL_CONTEXT_PLATFORM: {name: platform, type: cl_platform_id, summary: The platform to use.}
          CL_CONTEXT_INTEROP_USER_SYNC: {name: interop_user_sync, type: cl_bool, summary: Whether the program itself synchronises with graphics APIs.}
      # Intel's runtime crashes on a repeated device that another follows.
      devices: {len: num_devices, array: {distinct: true}, summary: "One device or more, all of one platform."}
      pfn_notify: &on_error
        optional: true
        keep: result
        summary: Gets the text of each error that the driver reports, possibly on another thread.
  clCreateContextFromType:
    summary: Create a context for all of a platform's devices of one kind.
    guards: ["platforms.before_context_of_type(properties, device_type)"]
    after: ["platforms.after_context_of_type(properties, device_type)"]
    failed: [signals.keep()]
    params:
      properties: *properties
      pfn_notify: *on_error
  clGetContextInfo: Ask the context for something as bytes.
  clSetContextDestructorCallback:
    summary: Have a function called when the driver destroys the context.
    params:
      pfn_notify: {callback: {until: destroyed}}

enums:
  cl_context_properties: The keys in a context's property list.
  cl_context_info:
    summary: What a context can be asked.
    members:
      CL_CONTEXT_REFERENCE_COUNT: {result: cl_uint, summary: "The driver's reference count, for debugging."}
      CL_CONTEXT_DEVICES: {result: "cl_device_id[]", summary: Its devices.}
      CL_CONTEXT_NUM_DEVICES: {result: cl_uint, summary: How many devices it has.}
      CL_CONTEXT_PROPERTIES: {result: "intptr_t[]", summary: The property list that it was created with.}
