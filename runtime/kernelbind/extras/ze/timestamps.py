"""The query for an event's timestamps in two clocks, whose arrays hang on a struct."""

from __future__ import annotations

from collections.abc import Callable

from kernelbind import ze


def of_event(
    call: Callable[..., int],
) -> list[tuple[ze.KernelTimestampResult, ze.SynchronizedTimestampResultExt]]:
    ffi = ze.raw.ffi
    count = ffi.new("uint32_t *")
    call(count, ffi.NULL)
    if not count[0]:
        return []
    kernel = ffi.new("ze_kernel_timestamp_result_t[]", count[0])
    synchronized = ffi.new("ze_synchronized_timestamp_result_ext_t[]", count[0])
    # Upstream declares an array of these and drivers read one, so each has room for all.
    results = ffi.new("ze_event_query_kernel_timestamps_results_ext_properties_t[]", count[0])
    for c in results:
        c.stype = ze.StructureType.EVENT_QUERY_KERNEL_TIMESTAMPS_RESULTS_EXT_PROPERTIES
        c.pKernelTimestampsBuffer, c.pSynchronizedTimestampsBuffer = kernel, synchronized
    call(count, results)
    return [
        (
            ze.KernelTimestampResult._from_c(first, None),
            ze.SynchronizedTimestampResultExt._from_c(second, None),
        )
        for first, second in list(zip(kernel, synchronized, strict=True))[: count[0]]
    ]
