functions:
  clCreateContext:
    statuses:
      errors: [CL_INVALID_PROPERTY, CL_INVALID_VALUE, CL_INVALID_DEVICE, CL_DEVICE_NOT_AVAILABLE, CL_INVALID_OPERATION]
      prevented: [CL_INVALID_VALUE, CL_INVALID_OPERATION]
      causes:
        CL_INVALID_DEVICE: The devices are not all of the platform.
        CL_INVALID_PROPERTY: The driver does not take interop_user_sync.
  clCreateContextFromType:
    params:
      device_type: Which kinds of device it gets.
    statuses:
      errors: [CL_INVALID_PROPERTY, CL_INVALID_VALUE, CL_INVALID_DEVICE_TYPE, CL_DEVICE_NOT_AVAILABLE, CL_DEVICE_NOT_FOUND, CL_INVALID_OPERATION, CL_INVALID_PLATFORM]
      prevented: [CL_INVALID_VALUE, CL_INVALID_OPERATION]
      causes:
        CL_INVALID_PROPERTY: The driver does not take interop_user_sync.
        CL_INVALID_PLATFORM: No platform is given, and the loader chooses none.
  clGetContextInfo:
    statuses:
      errors: [CL_INVALID_CONTEXT, CL_INVALID_VALUE]
      prevented: [CL_INVALID_CONTEXT]
  clSetContextDestructorCallback:
    params:
      pfn_notify: What to call, possibly on another thread.
    statuses:
      errors: [CL_INVALID_CONTEXT, CL_INVALID_VALUE]
      prevented: [CL_INVALID_CONTEXT, CL_INVALID_VALUE]

enums:
  cl_context_properties:
    members:
      CL_CONTEXT_PLATFORM: The platform that the context belongs to.
      CL_CONTEXT_INTEROP_USER_SYNC: Whether you keep it in step with a graphics API yourself.
      CL_CONTEXT_MEMORY_INITIALIZE_KHR: Whether local memory, private memory or both are cleared before a kernel starts.
      CL_CONTEXT_TERMINATE_KHR: Whether the context may be ended while its commands run.
      CL_PRINTF_CALLBACK_ARM: The address of a C function that gets what kernels print.
      CL_PRINTF_BUFFERSIZE_ARM: {summary: The room that each device has for what kernels print., unit: bytes}
      CL_CONTEXT_SHOW_DIAGNOSTICS_INTEL: "Which hints on performance the context's callback gets: good, bad or neutral ones."
      CL_GL_CONTEXT_KHR: The OpenGL context to share objects with.
      CL_EGL_DISPLAY_KHR: The display of that OpenGL context, under EGL.
      CL_GLX_DISPLAY_KHR: The display of that OpenGL context, under X11.
      CL_WGL_HDC_KHR: The device context of that OpenGL context, on Windows.
      CL_CGL_SHAREGROUP_KHR: The group of OpenGL contexts to share objects with, on macOS.
      CL_CONTEXT_SAFETY_PROPERTIES_IMG: Flags that make the device guard work-groups' memory and report faults in detail.
  cl_context_info:
    members:
      CL_CONTEXT_D3D10_DEVICE_KHR: The Direct3D 10 device to share resources with.
      CL_CONTEXT_D3D10_PREFER_SHARED_RESOURCES_KHR: Whether Direct3D 10 resources are faster here if they were made as shared ones.
      CL_CONTEXT_D3D11_DEVICE_KHR: The Direct3D 11 device to share resources with.
      CL_CONTEXT_D3D11_PREFER_SHARED_RESOURCES_KHR: Whether Direct3D 11 resources are faster here if they were made as shared ones.
      CL_CONTEXT_ADAPTER_D3D9_KHR: The Direct3D 9 device to share video surfaces with.
      CL_CONTEXT_ADAPTER_D3D9EX_KHR: The Direct3D 9Ex device to share video surfaces with.
      CL_CONTEXT_ADAPTER_DXVA_KHR: The DXVA-HD device to share video surfaces with.
      CL_CONTEXT_VA_API_DISPLAY_INTEL: The VA-API display to share video surfaces with.
      CL_CONTEXT_D3D9_DEVICE_INTEL: The Direct3D 9 device to share video surfaces with.
      CL_CONTEXT_D3D9EX_DEVICE_INTEL: The Direct3D 9Ex device to share video surfaces with.
      CL_CONTEXT_DXVA_DEVICE_INTEL: The DXVA-HD device to share video surfaces with.
      CL_CONTEXT_PERF_HINT_QCOM: How much speed to ask of the device, at the cost of power.
