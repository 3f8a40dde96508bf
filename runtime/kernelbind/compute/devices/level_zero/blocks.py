"""Copies rectangles on Level Zero."""

from __future__ import annotations

from typing import Any

from kernelbind import ze
from kernelbind.compute.devices.backend import Rectangle


def copy(
    backend: Any, target: Any, to: int, source: Any, start: int, shape: Rectangle, may_wait: bool
) -> ze.Event:
    (width, height, depth), target_row, target_plane, source_row, source_plane = shape
    # A depth of 0 stands for two dimensions.
    region = ze.CopyRegion(width=width, height=height, depth=depth if depth > 1 else 0)
    event: ze.Event = backend._with_event(
        backend.queue.append_memory_copy_region,
        *(_from(target, to), region, target_row, target_plane * (depth > 1)),
        *(_from(source, start), region, source_row, source_plane * (depth > 1)),
    )
    return event


def _from(memory: Any, offset: int) -> Any:
    """A region's origin has only 32 bits, so the offset goes into the address."""
    if isinstance(memory, ze.Allocation):
        return memory.part(offset, memory.nbytes - offset) if offset else memory
    return memory[offset:]
