"""Guards on creating and changing queues."""

from __future__ import annotations

from kernelbind import cl
from kernelbind.errors import NotAvailableError
from kernelbind.hooks.cl import versions


def check_on_host(properties: int) -> None:
    if int(properties) & cl.raw.Lib.CL_QUEUE_ON_DEVICE:
        raise ValueError("properties: ON_DEVICE needs create_command_queue_with_properties")


def require_mutable_properties(queue: cl.CommandQueue) -> None:
    """Later drivers leave its slot empty, or end the process in it."""
    version = queue.device.platform.version
    if versions.parse(version) > versions.Version.of(1, 0):
        raise NotAvailableError(f"Only OpenCL 1.0 can change a queue, and this is {version}")
