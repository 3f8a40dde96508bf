"""Launches a kernel on Level Zero, where the kernel itself keeps its group size and its offset."""

from __future__ import annotations

from typing import Any

from kernelbind import ze
from kernelbind.compute.devices.backend import Size


class KernelLaunch:
    def __init__(self, kernel: ze.Kernel, device_name: str, max_counts: Size) -> None:
        self._kernel, self._device_name, self._max_counts = kernel, device_name, max_counts
        self._counts: Size = ()
        # A driver may lack the extension that sets an offset, so it is asked only where need be.
        self._had_offset = False

    def set_sizes(self, size: Size, local: Size | None, offset: Size | None) -> None:
        kernel = self._kernel
        group = local or kernel.suggest_group_size(*size)[: len(size)]
        counts = tuple([size[axis] // group[axis] for axis in range(len(size))])
        for axis in range(len(size)):
            if counts[axis] > self._max_counts[axis]:
                most = self._max_counts
                raise ValueError(f"That is {counts} groups, and {self._device_name} takes {most}")
        kernel.set_group_size(*group)
        if offset or self._had_offset:
            self._had_offset = True
            kernel.set_global_offset_exp(*(*(offset or ()), 0, 0, 0)[:3])
        self._counts = counts

    def submit(self, queue: ze.CommandList, wants_event: bool, events: Any) -> ze.Event | None:
        if not wants_event:
            queue.append_launch_kernel(self._kernel, self._counts)
            return None
        event: ze.Event = events.take()
        queue.append_launch_kernel(self._kernel, self._counts, signal_event=event)
        return event

    def submit_after(
        self, waits: list[ze.Event], queue: ze.CommandList, wants_event: bool, events: Any
    ) -> ze.Event | None:
        event: ze.Event | None = events.take() if wants_event else None
        kernel, counts = self._kernel, self._counts
        queue.append_launch_kernel(kernel, counts, signal_event=event, wait_events=waits)
        return event
