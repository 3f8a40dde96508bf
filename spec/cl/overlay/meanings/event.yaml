functions:
  clWaitForEvents:
    statuses:
      errors: [CL_INVALID_VALUE, CL_INVALID_CONTEXT, CL_INVALID_EVENT, CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST]
      prevented: [CL_INVALID_VALUE]
      causes:
        CL_INVALID_CONTEXT: The events are of different contexts.
        CL_INVALID_EVENT: The driver made no event, as Intel's CPU runtime does when it fills no bytes of an allocation.
  clGetEventInfo:
    statuses:
      errors: [CL_INVALID_EVENT, CL_INVALID_VALUE]
      causes:
        CL_INVALID_EVENT: The driver made no event, as Intel's CPU runtime does when it fills no bytes of an allocation.
  clCreateUserEvent:
    result: An event that stays SUBMITTED until it is set.
    statuses:
      errors: [CL_INVALID_CONTEXT]
      prevented: [CL_INVALID_CONTEXT]
  clSetUserEventStatus:
    requires: It is a user event, and was not set before.
    statuses:
      errors: [CL_INVALID_EVENT, CL_INVALID_VALUE, CL_INVALID_OPERATION]
      causes:
        CL_INVALID_VALUE: The status is neither COMPLETE nor negative.
        CL_INVALID_EVENT: This is no user event.
        CL_INVALID_OPERATION: It was set before.
  clSetEventCallback:
    statuses:
      errors: [CL_INVALID_EVENT, CL_INVALID_VALUE]
      prevented: [CL_INVALID_EVENT]
      causes:
        CL_INVALID_VALUE: The state is none of SUBMITTED, RUNNING and COMPLETE.
  clGetEventProfilingInfo:
    requires: The event's queue was made with PROFILING_ENABLE, and its command has completed.
    statuses:
      errors: [CL_INVALID_EVENT, CL_PROFILING_INFO_NOT_AVAILABLE, CL_INVALID_VALUE]
      causes:
        CL_INVALID_EVENT: The driver made no event, as Intel's CPU runtime does when it fills no bytes of an allocation.

enums:
  cl_command_type:
    members:
      CL_COMMAND_NDRANGE_KERNEL: A launch.
      CL_COMMAND_TASK: A launch of one work-item.
      CL_COMMAND_USER: None. The program sets the event itself.
      CL_COMMAND_NATIVE_KERNEL: Calls a function of the host's.
      CL_COMMAND_MARKER: Does nothing, and completes when those that it waits for have.
      CL_COMMAND_ACQUIRE_GL_OBJECTS: Takes objects of OpenGL over for OpenCL.
      CL_COMMAND_RELEASE_GL_OBJECTS: Gives objects of OpenGL back.
      CL_COMMAND_BARRIER: Holds later commands back until those that it waits for have completed.
      CL_COMMAND_MIGRATE_MEM_OBJECTS: Moves memory objects to the queue's device, or to the host.
      CL_COMMAND_ACQUIRE_D3D10_OBJECTS_KHR: Takes resources of Direct3D 10 over for OpenCL.
      CL_COMMAND_RELEASE_D3D10_OBJECTS_KHR: Gives resources of Direct3D 10 back.
      CL_COMMAND_ACQUIRE_D3D11_OBJECTS_KHR: Takes resources of Direct3D 11 over for OpenCL.
      CL_COMMAND_RELEASE_D3D11_OBJECTS_KHR: Gives resources of Direct3D 11 back.
      CL_COMMAND_ACQUIRE_DX9_MEDIA_SURFACES_KHR: Takes surfaces of Direct3D 9 over for OpenCL.
      CL_COMMAND_RELEASE_DX9_MEDIA_SURFACES_KHR: Gives surfaces of Direct3D 9 back.
      CL_COMMAND_MIGRATE_MEM_OBJECT_EXT: Moves memory objects to the queue's device, or to the host.
      CL_COMMAND_ACQUIRE_GRALLOC_OBJECTS_IMG: Takes graphics buffers of Android's over for OpenCL.
      CL_COMMAND_RELEASE_GRALLOC_OBJECTS_IMG: Gives graphics buffers of Android's back.
      CL_COMMAND_SVM_FREE_ARM: Frees shared virtual memory.
      CL_COMMAND_SVM_MEMCPY_ARM: Copies to or from shared virtual memory.
      CL_COMMAND_SVM_MEMFILL_ARM: Fills shared virtual memory with a pattern.
      CL_COMMAND_SVM_MAP_ARM: Lets the host use shared virtual memory.
      CL_COMMAND_SVM_UNMAP_ARM: Gives shared virtual memory back to the devices.
      CL_COMMAND_GL_FENCE_SYNC_OBJECT_KHR: The event stands for a fence of OpenGL's.
      CL_COMMAND_ACQUIRE_VA_API_MEDIA_SURFACES_INTEL: Takes surfaces of VA-API over for OpenCL.
      CL_COMMAND_RELEASE_VA_API_MEDIA_SURFACES_INTEL: Gives surfaces of VA-API back.
      CL_COMMAND_ACQUIRE_DX9_OBJECTS_INTEL: Takes surfaces of Direct3D 9 over for OpenCL.
      CL_COMMAND_RELEASE_DX9_OBJECTS_INTEL: Gives surfaces of Direct3D 9 back.
      CL_COMMAND_MEMFILL_INTEL: Fills unified shared memory with a pattern.
      CL_COMMAND_MEMCPY_INTEL: Copies to or from unified shared memory.
      CL_COMMAND_MIGRATEMEM_INTEL: Moves a shared allocation ahead of its use.
      CL_COMMAND_MEMADVISE_INTEL: Tells the driver how a shared allocation will be used.
      CL_COMMAND_GENERATE_MIPMAP_IMG: Computes an image's smaller levels.
      CL_COMMAND_SEMAPHORE_WAIT_KHR: Waits for semaphores.
      CL_COMMAND_SEMAPHORE_SIGNAL_KHR: Signals semaphores.
      CL_COMMAND_ACQUIRE_EXTERNAL_MEM_OBJECTS_KHR: Takes another API's memory over for OpenCL.
      CL_COMMAND_RELEASE_EXTERNAL_MEM_OBJECTS_KHR: Gives another API's memory back.
      CL_COMMAND_COMMAND_BUFFER_KHR: Runs the commands that a command buffer has recorded.
  cl_execution_status:
    members:
      CL_COMPLETE: It is done.
      CL_RUNNING: The device is working on it.
      CL_SUBMITTED: It was sent to the device.
      CL_QUEUED: It still waits on the host.
  cl_event_info:
    members:
      CL_EVENT_COMMAND_TERMINATION_REASON_ARM: Whether the launch ran to its end, ended itself early, or met an error.
