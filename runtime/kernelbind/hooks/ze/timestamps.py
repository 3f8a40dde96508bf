"""Which events have timestamps, how to read them in two clocks, and how fast they tick."""

from __future__ import annotations

from collections.abc import Callable

from kernelbind import runtime as rt
from kernelbind import ze

# The ``description`` of a pool, or of an event that has no pool. A timed pool has none.
_UNTIMED, _TIMED_ONCE_USED = "untimed", "timed once a command signals it"


def note_pool(pool: ze.EventPool, desc: rt.Span) -> None:
    held = rt.resource(pool)
    timed = held.lib.ZE_EVENT_POOL_FLAG_KERNEL_TIMESTAMP
    timed |= held.lib.ZE_EVENT_POOL_FLAG_KERNEL_MAPPED_TIMESTAMP
    held.description = None if desc.pointer.flags & timed else _UNTIMED


def note_counter_based(event: ze.Event, desc: rt.Span) -> None:
    held = rt.resource(event)
    timed = held.lib.ZE_EVENT_COUNTER_BASED_FLAG_DEVICE_TIMESTAMP
    timed |= held.lib.ZE_EVENT_COUNTER_BASED_FLAG_HOST_TIMESTAMP
    held.description = _TIMED_ONCE_USED if desc.pointer.flags & timed else _UNTIMED


def require_timed(events: ze.Event | list[ze.Event]) -> None:
    """For any other event a driver answers with zeros, or with whatever lies beside it."""
    for event in events if isinstance(events, list) else (events,):
        held = rt.resource(event)
        for each in (held, *held.parents):
            if getattr(each, "description", None) is _UNTIMED:
                raise ValueError(
                    "The event has no timestamps: create its pool with KERNEL_TIMESTAMP, "
                    "or a counter-based one with DEVICE_TIMESTAMP"
                )
        if held.description is _TIMED_ONCE_USED:
            try:
                event.counter_based_get_device_address()
            except ze.InvalidArgumentError:
                raise ValueError("The event has no timestamps yet: no command signals it") from None


@rt.remembered
def frequency(device: ze.Device) -> float:
    """Under the tag of version 1.2, the timer's resolution is in ticks per second."""
    resource, c = rt.resource(device), ze.raw.ffi.new("ze_device_properties_t *")
    c.stype = ze.StructureType.DEVICE_PROPERTIES_1_2
    rt.check(
        device, resource.lib.zeDeviceGetProperties(resource.pointer, c), "zeDeviceGetProperties"
    )
    nanoseconds = device.get_properties().timer_resolution
    # A driver from before that version overlooks the tag.
    return 1e9 / nanoseconds if c.timerResolution == nanoseconds else float(c.timerResolution)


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
            rt.from_c(ze.KernelTimestampResult, first),
            rt.from_c(ze.SynchronizedTimestampResultExt, second),
        )
        for first, second in list(zip(kernel, synchronized, strict=True))[: count[0]]
    ]
