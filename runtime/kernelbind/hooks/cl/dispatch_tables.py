"""Tells which functions a driver has left out of its dispatch table.

Under cl_khr_icd, each object starts with a pointer to that table. The loader exports every core
function, and jumps through the function's slot without a look at it.
"""

from __future__ import annotations

from kernelbind import cl

# The slots in the order of cl_icd_dispatch. Each key is the index of its first name, and the gaps
# are for extensions that have only a raw form.
_RUNS = {
    0: """
        GetPlatformIDs GetPlatformInfo GetDeviceIDs GetDeviceInfo CreateContext
        CreateContextFromType RetainContext ReleaseContext GetContextInfo CreateCommandQueue
        RetainCommandQueue ReleaseCommandQueue GetCommandQueueInfo SetCommandQueueProperty
        CreateBuffer CreateImage2D CreateImage3D RetainMemObject ReleaseMemObject
        GetSupportedImageFormats GetMemObjectInfo GetImageInfo CreateSampler RetainSampler
        ReleaseSampler GetSamplerInfo CreateProgramWithSource CreateProgramWithBinary RetainProgram
        ReleaseProgram BuildProgram UnloadCompiler GetProgramInfo GetProgramBuildInfo CreateKernel
        CreateKernelsInProgram RetainKernel ReleaseKernel SetKernelArg GetKernelInfo
        GetKernelWorkGroupInfo WaitForEvents GetEventInfo RetainEvent ReleaseEvent
        GetEventProfilingInfo Flush Finish EnqueueReadBuffer EnqueueWriteBuffer EnqueueCopyBuffer
        EnqueueReadImage EnqueueWriteImage EnqueueCopyImage EnqueueCopyImageToBuffer
        EnqueueCopyBufferToImage EnqueueMapBuffer EnqueueMapImage EnqueueUnmapMemObject
        EnqueueNDRangeKernel EnqueueTask EnqueueNativeKernel EnqueueMarker EnqueueWaitForEvents
        EnqueueBarrier GetExtensionFunctionAddress
    """,
    81: """
        SetEventCallback CreateSubBuffer SetMemObjectDestructorCallback CreateUserEvent
        SetUserEventStatus EnqueueReadBufferRect EnqueueWriteBufferRect EnqueueCopyBufferRect
    """,
    93: """
        CreateSubDevices RetainDevice ReleaseDevice CreateImage CreateProgramWithBuiltInKernels
        CompileProgram LinkProgram UnloadPlatformCompiler GetKernelArgInfo EnqueueFillBuffer
        EnqueueFillImage EnqueueMigrateMemObjects EnqueueMarkerWithWaitList
        EnqueueBarrierWithWaitList GetExtensionFunctionAddressForPlatform
    """,
    123: """
        CreateCommandQueueWithProperties CreatePipe GetPipeInfo SVMAlloc SVMFree EnqueueSVMFree
        EnqueueSVMMemcpy EnqueueSVMMemFill EnqueueSVMMap EnqueueSVMUnmap CreateSamplerWithProperties
        SetKernelArgSVMPointer SetKernelExecInfo GetKernelSubGroupInfoKHR CloneKernel
        CreateProgramWithIL EnqueueSVMMigrateMem GetDeviceAndHostTimer GetHostTimer
        GetKernelSubGroupInfo SetDefaultDeviceCommandQueue SetProgramReleaseCallback
        SetProgramSpecializationConstant CreateBufferWithProperties CreateImageWithProperties
        SetContextDestructorCallback GetKernelSuggestedLocalWorkSize
    """,
}
SLOTS = {
    f"cl{name}": index
    for first, names in _RUNS.items()
    for index, name in enumerate(names.split(), first)
}


def is_left_out(platform: cl.Platform, function: str) -> bool:
    """The platform's version must have the function, since an older table ends before its slot."""
    if function not in SLOTS or "cl_khr_icd" not in platform.extensions.split():
        return False
    table = cl.raw.ffi.cast("void ***", int(platform))[0]
    # A driver that lets the loader build its table, as cl_khr_icd 2.0 allows, may leave all empty.
    return bool(table[SLOTS["clGetPlatformInfo"]]) and not table[SLOTS[function]]
