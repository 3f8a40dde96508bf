"""Device memory that calls on arrays borrow, so that they need not allocate."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

MOST_BYTES = 1 << 30
_LEAST_BLOCK = 4096


class Pool:
    """The device's commands run in order, so a block may come back once its own are queued."""

    def __init__(self, allocate: Callable[[int], Any], largest: int) -> None:
        self.allocate, self._largest = allocate, largest
        self.limit = min(MOST_BYTES, largest // 4)
        self.idle: dict[int, list[Any]] = {}
        """The blocks of each size. The size that came back last is the last."""

    def size_for(self, nbytes: int) -> int:
        """At most a quarter more."""
        step = _LEAST_BLOCK
        while 8 * step < nbytes:
            step *= 2
        return min(max((nbytes + step - 1) // step, 1) * step, self._largest)

    def take(self, size: int) -> Any:
        try:
            return self.idle[size].pop()
        except LookupError:
            return self.allocate(size)

    def give(self, size: int, block: Any) -> None:
        if size > self.limit:
            return
        self.idle[size] = blocks = self.idle.pop(size, [])
        blocks.append(block)
        if len(self.idle) > 1 or size * len(blocks) > self.limit:
            self._trim()

    def _trim(self) -> None:
        """The sizes that came back longest ago go first."""
        room = self.limit
        for size, blocks in reversed(list(self.idle.items())):
            if size * len(blocks) > room:
                del blocks[room // size :]
            room -= size * len(blocks)
            if not blocks:
                self.idle.pop(size, None)
