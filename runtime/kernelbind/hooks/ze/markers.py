"""Events of our own, which tell how far a queue or an immediate list has come."""

from __future__ import annotations

from typing import Any

from kernelbind import runtime as rt
from kernelbind import ze


class Marker:
    """A barrier that signals an event. A queue takes it in a list of its own."""

    def __init__(self, context: ze.Context, queue: tuple[rt.Resource, rt.Span] | None) -> None:
        pool = ze.EventPool(
            context, ze.EventPoolDesc(flags=ze.EventPoolFlags.HOST_VISIBLE, count=1)
        )
        event = ze.Event(pool, ze.EventDesc(signal=ze.EventScopeFlags.HOST))
        self.event, self._list = rt.resource(event), None
        if queue:
            desc = ze.CommandListDesc(command_queue_group_ordinal=queue[1].pointer.ordinal)
            commands = ze.CommandList(context, rt.handle_of(ze.Device, queue[0]), desc)
            commands.append_barrier(signal_event=event)
            commands.close_recording()
            self._list = rt.resource(commands)

    def submit(self, lane: Any) -> bool:
        lib, event, null = self.event.lib, self.event.pointer, ze.raw.ffi.NULL
        if lib.zeEventHostReset(event):
            return False
        if self._list is None:
            return not lib.zeCommandListAppendBarrier(lane, event, 0, null)
        return not lib.zeCommandQueueExecuteCommandLists(lane, 1, [self._list.pointer], null)

    def is_reached(self) -> bool:
        return not self.event.lib.zeEventQueryStatus(self.event.pointer)
