"""Hands out Level Zero's events, each for one command."""

from __future__ import annotations

from functools import cache

from kernelbind import ze

# To create a pool takes Intel's driver longer than a launch and its wait.
_EVENTS_IN_POOL = 64


@cache
def _event_descs() -> list[ze.EventDesc]:
    host = ze.EventScopeFlags.HOST
    return [ze.EventDesc(index=index, signal=host) for index in range(_EVENTS_IN_POOL)]


class EventSource:
    """Each place in a pool is used once, so no event is reset under a command or its owner."""

    def __init__(self, context: ze.Context, timed: bool) -> None:
        self._context = context
        self._flags = ze.EventPoolFlags.HOST_VISIBLE | ze.EventPoolFlags.KERNEL_TIMESTAMP * timed
        self._places: list[tuple[ze.EventPool, ze.EventDesc]] = []

    def take(self) -> ze.Event:
        try:
            pool, desc = self._places.pop()
        except IndexError:
            wanted = ze.EventPoolDesc(flags=self._flags, count=_EVENTS_IN_POOL)
            pool = ze.EventPool(self._context, wanted)
            desc, *others = _event_descs()
            self._places += [(pool, each) for each in others]
        return ze.Event(pool, desc)
