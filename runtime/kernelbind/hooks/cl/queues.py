"""Guards on creating and changing queues."""

from __future__ import annotations

from collections.abc import Sequence

from kernelbind import cl
from kernelbind.errors import NotAvailableError
from kernelbind.hooks.cl import quirks, versions

_Lib = cl.raw.Lib
_PROPERTIES, _THREAD_LOCAL = _Lib.CL_QUEUE_PROPERTIES, _Lib.CL_QUEUE_THREAD_LOCAL_EXEC_ENABLE_INTEL


def check_on_host(properties: int) -> None:
    if int(properties) & cl.raw.Lib.CL_QUEUE_ON_DEVICE:
        raise ValueError("properties: ON_DEVICE needs create_command_queue_with_properties")


def _flags(properties: int | Sequence[int] | None) -> int:
    """``properties`` is the flags themselves, or a list of keys and values."""
    if isinstance(properties, int):
        return int(properties)
    listed = properties or ()
    return int(dict(zip(listed[::2], listed[1::2], strict=False)).get(_PROPERTIES, 0))


def require_device_queues(device: cl.Device, properties: Sequence[int] | None) -> None:
    """PoCL up to 6.0 ends the process when it is asked for one."""
    is_wanted = _flags(properties) & (_Lib.CL_QUEUE_ON_DEVICE | _Lib.CL_QUEUE_ON_DEVICE_DEFAULT)
    is_old = versions.parse(device.version) < versions.Version.of(2, 0)
    if is_wanted and (is_old or not device.max_on_device_queues):
        raise NotAvailableError(f"{device.name} has no queues on the device")


def check_thread_local(device: cl.Device, properties: int | Sequence[int] | None) -> None:
    if (
        _flags(properties) & _THREAD_LOCAL
        and quirks.of_device(device).thread_local_queues_cannot_wait
    ):
        raise NotAvailableError(
            f"{device.name} does not offer THREAD_LOCAL_EXEC_ENABLE_INTEL, and may hang with it"
        )


def require_mutable_properties(queue: cl.CommandQueue) -> None:
    """Later drivers leave its slot empty, or end the process in it."""
    version = queue.device.platform.version
    if versions.parse(version) > versions.Version.of(1, 0):
        raise NotAvailableError(f"Only OpenCL 1.0 can change a queue, and this is {version}")
