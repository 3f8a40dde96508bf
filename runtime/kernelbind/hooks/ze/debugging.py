"""Guards on attaching a debugger, and on the sizes of register transfers."""

from __future__ import annotations

from kernelbind import runtime as rt
from kernelbind import ze, zet
from kernelbind.errors import NotAvailableError


def check_registers(
    session: zet.DebugSession, thread: rt.Span, kind: int, count: int, values: rt.Span
) -> None:
    which = rt.from_c(ze.DeviceThread, thread.pointer)
    sizes = {s.type: s.byte_size for s in session.get_thread_register_set_properties(which)}
    if kind not in sizes:
        raise ValueError(f"type is {kind}, but the thread's register sets are {sorted(sizes)}")
    rt.require_bytes(values, "register_values", count * sizes[kind])


def require_attachable(device: zet.Device | ze.Device) -> None:
    wrapped = device if isinstance(device, zet.Device) else zet.Device(device)
    if zet.DeviceDebugPropertyFlags.ATTACH not in wrapped.get_debug_properties().flags:
        raise NotAvailableError(
            "No debugger can attach to this device. Intel's need ZET_ENABLE_PROGRAM_DEBUGGING=1."
        )
