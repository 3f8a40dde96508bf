"""What is known of each driver. No query reveals any of it, so this goes by the driver's name."""

from __future__ import annotations

from typing import NamedTuple

from kernelbind import cl
from kernelbind import runtime as rt
from kernelbind.hooks.cl import versions


class Quirks(NamedTuple):
    """The defaults are those of an unknown driver that keeps to the specification."""

    runs_on_host_cores: bool = False
    """A thread that polls takes time from the kernels. This holds for any driver's CPU."""
    crashes_on_a_sampler_typedef: bool = False
    merges_a_native_kernels_buffers: bool = False
    """The driver hands over each buffer once, and its relatives too, whatever the list says."""
    link_drops_argument_info: bool = False
    """That is, unless the link asks for it too. Intel's runtime refuses the option there."""
    argument_info_needs_parameters: bool = False
    """With that option the compiler fails on a kernel that has no parameters."""
    binaries_lose_variables: bool = False
    """After a query of the binaries or their sizes, program-scope variables are never initialised.

    It was seen in PoCL 7.1, as were the next four.
    """
    rebuild_frees_variables: bool = False
    """A second build frees the program-scope variables, and the kernels go on using them."""
    reports_root_devices: bool = False
    """A context or a program of sub-devices lists the device that they were split from."""
    prefixes_built_in_names: bool = False
    """A kernel that is called like a built-in function, such as step, becomes _cl_step."""
    searches_working_folder_first: bool = False
    """Its compiler looks for includes there before it looks in the folders of -I."""
    maps_in_place: bool = False
    """A map points into the object's own storage, which stays where it is after the unmap."""
    works_on_host_arrays: bool = False
    """A device that shares the host's memory does not copy a buffer that lies on an array."""
    suggestion_needs_an_offset: bool = False
    """Asked for a local size, rusticl 25.0 refuses a null global_work_offset."""
    confuses_maps_of_one_address: bool = False
    """PoCL 7.1 crashes if an unmap takes a pending map's record. Intel's 2026.2 loses a third.

    NVIDIA's 580 refuses an unmap, or crashes when the object is released.
    """
    loses_an_unmap_behind_a_map: bool = False
    """If an address is mapped again before its unmap has run, Intel's may never free the object.

    It was seen in 2026.2. NVIDIA's is given the same care, since it confuses maps too.
    """
    crashes_if_first_use_cannot_allocate: bool = False
    """PoCL 7.1 does. With ALLOC_HOST_PTR it allocates at creation, and reports a failure."""
    image_commands_crash_on_sub_devices: bool = False
    """PoCL 7.1 looks for the sub-device among the root devices, and reads past their list."""
    frees_sub_buffers_unsafely: bool = False
    """PoCL 7.1 crashes if its thread frees a sub-buffer while the buffer is given a command."""
    counts_sub_buffers_from_the_svm: bool = False
    """For a buffer on a part of an SVM allocation, Intel's 2026.2 counts from the whole's start."""
    blocking_calls_wake_slowly: bool = False
    """They sleep, and take twice as long as polling does."""
    runs_kernels_on_the_waiting_thread: bool = False
    """So a thread that polls leaves its core without work."""
    fails_late_only_for_wait_lists: bool = False
    """The driver reports any other failure when the command is queued, or in clFinish."""
    status_hides_failures: bool = False
    """A command that was cancelled counts as complete, and only a wait for it fails."""
    failure_crashes_unordered_queues: bool = False
    """The driver frees a cancelled command of an out-of-order queue too early."""
    second_failure_crashes_a_command: bool = False
    """Intel's 2026.2 cancels and releases a command once for each of its events that fails."""
    any_cancelling_is_unsafe: bool = False
    """Up to 6.0, PoCL later hangs or crashes in a queue whose command a failed event cancelled."""
    box_copies_crash_on_sub_buffers: bool = False
    """Up to 6.0, PoCL crashes in clEnqueueCopyBufferRect if either buffer is a sub-buffer."""
    thread_local_queues_cannot_wait: bool = False
    """Intel's 2026.2 takes THREAD_LOCAL_EXEC_ENABLE_INTEL unlisted, then hangs on a user event."""
    wait_hides_failures: bool = False
    """A wait succeeds for a user event that has failed, and at times for what waits for one."""
    failure_ends_the_queue: bool = False
    """Once a command has failed, rusticl fails all later ones of its queue, as OpenCL allows."""
    scales_the_offset_of_an_image_copy: bool = False
    """In a copy from an image to a buffer, rusticl 25.0 takes the buffer's offset for pixels."""
    refuses_boxes_near_the_end: bool = False
    """NVIDIA's 580 wants the buffer to hold the whole of each plane that a box reaches into."""
    sub_buffers_crash_in_migration: bool = False
    """NVIDIA's 580 crashes when a sub-buffer is moved to the host."""
    pointer_arguments_stay_pointers: bool = False
    """Once an argument has been an allocation, NVIDIA's 580 fails launches with a buffer in it."""
    events_are_slow: bool = False
    """An event costs the device microseconds."""
    unpinned_transfers_are_slow: bool = False
    """A buffer on the host's memory pins that memory, which speeds up each transfer of it."""


class _Driver(NamedTuple):
    platform: str
    """How the platform's name starts."""
    seen_in: str
    """The versions that were tried. A quirk holds for later ones until one is seen without it."""
    quirks: Quirks
    in_this_process: Quirks
    """For a device that runs its kernels on this process's own threads and memory."""


_POCL = Quirks(
    crashes_on_a_sampler_typedef=True,
    merges_a_native_kernels_buffers=True,
    link_drops_argument_info=True,
    binaries_lose_variables=True,
    rebuild_frees_variables=True,
    reports_root_devices=True,
    image_commands_crash_on_sub_devices=True,
    frees_sub_buffers_unsafely=True,
    prefixes_built_in_names=True,
    searches_working_folder_first=True,
)
_NVIDIA = Quirks(
    argument_info_needs_parameters=True,
    fails_late_only_for_wait_lists=True,
    wait_hides_failures=True,
    refuses_boxes_near_the_end=True,
    sub_buffers_crash_in_migration=True,
    pointer_arguments_stay_pointers=True,
    events_are_slow=True,
    unpinned_transfers_are_slow=True,
    confuses_maps_of_one_address=True,
    loses_an_unmap_behind_a_map=True,
)
_RUSTICL = Quirks(
    suggestion_needs_an_offset=True,
    failure_ends_the_queue=True,
    scales_the_offset_of_an_image_copy=True,
)
_UNKNOWN = _Driver("", "none", Quirks(), Quirks())
_DRIVERS = (
    _Driver(
        "Portable Computing Language",
        "3.1, 5.0, 6.0 and 7.1",
        _POCL,
        _POCL._replace(
            maps_in_place=True,
            works_on_host_arrays=True,
            confuses_maps_of_one_address=True,
            crashes_if_first_use_cannot_allocate=True,
            blocking_calls_wake_slowly=True,
        ),
    ),
    _Driver(
        "Intel(R) OpenCL",
        "the CPU runtime 2026.2, and the GPU driver 22.43 and 26.27",
        Quirks(works_on_host_arrays=True),
        Quirks(
            maps_in_place=True,
            works_on_host_arrays=True,
            runs_kernels_on_the_waiting_thread=True,
            fails_late_only_for_wait_lists=True,
            status_hides_failures=True,
            counts_sub_buffers_from_the_svm=True,
            failure_crashes_unordered_queues=True,
            second_failure_crashes_a_command=True,
            thread_local_queues_cannot_wait=True,
            confuses_maps_of_one_address=True,
            loses_an_unmap_behind_a_map=True,
        ),
    ),
    _Driver("NVIDIA", "580", _NVIDIA, _NVIDIA),
    _Driver("rusticl", "25.0 and 26.2, on llvmpipe", _RUSTICL, _RUSTICL),
)


@rt.remembered
def of_device(device: cl.Device) -> Quirks:
    name, is_a_cpu = device.platform.name, cl.DeviceType.CPU in device.type
    driver = next((each for each in _DRIVERS if name.startswith(each.platform)), _UNKNOWN)
    # A CPU that PoCL reaches over a network, or through another driver, can call none of our code.
    is_here = is_a_cpu and cl.DeviceExecCapabilities.NATIVE_KERNEL in device.execution_capabilities
    known = driver.in_this_process if is_here else driver.quirks
    if driver.quirks is _POCL and versions.parse(device.driver_version).major < 7:
        known = known._replace(any_cancelling_is_unsafe=True, box_copies_crash_on_sub_buffers=True)
    return known._replace(runs_on_host_cores=is_a_cpu)


@rt.remembered
def of_context(context: cl.Context) -> Quirks:
    """Its devices have one driver. What holds for a CPU counts only if all of them are CPUs."""
    return min(map(of_device, context.devices), key=lambda quirks: quirks.maps_in_place)
