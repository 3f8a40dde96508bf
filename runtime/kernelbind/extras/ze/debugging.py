"""Holds register transfers to the size of their register set."""

from __future__ import annotations

from kernelbind import runtime as rt
from kernelbind import ze, zet


def check_registers(
    session: zet.DebugSession, thread: rt.Span, kind: int, count: int, values: rt.Span
) -> None:
    which = ze.DeviceThread._from_c(thread.pointer, None)
    sizes = {s.type: s.byte_size for s in session.get_thread_register_set_properties(which)}
    if kind not in sizes:
        raise ValueError(f"type is {kind}, but the thread's register sets are {sorted(sizes)}")
    rt.require_bytes(values, "register_values", count * sizes[kind])
