"""Copies rectangles on OpenCL."""

from __future__ import annotations

from typing import Any

from kernelbind import cl
from kernelbind.compute.devices.backend import Rectangle


def copy(
    backend: Any, target: Any, to: int, source: Any, start: int, shape: Rectangle, may_wait: bool
) -> cl.Event:
    queue: cl.CommandQueue = backend.queue
    # A queue that is observed takes turns, which a wait would hold up.
    blocking = may_wait and queue is backend.plain_queue
    region, target_row, target_plane, source_row, source_plane = shape
    target_origin = _origin(to, target_row, target_plane)
    source_origin = _origin(start, source_row, source_plane)
    if not isinstance(source, cl.Mem):
        return queue.enqueue_write_buffer_rect(
            target,
            region=region,
            ptr=source,
            blocking=blocking,
            buffer_origin=target_origin,
            host_origin=source_origin,
            buffer_row_pitch=target_row,
            buffer_slice_pitch=target_plane,
            host_row_pitch=source_row,
            host_slice_pitch=source_plane,
        )
    if not isinstance(target, cl.Mem):
        return queue.enqueue_read_buffer_rect(
            source,
            region=region,
            ptr=target,
            blocking=blocking,
            buffer_origin=source_origin,
            host_origin=target_origin,
            buffer_row_pitch=source_row,
            buffer_slice_pitch=source_plane,
            host_row_pitch=target_row,
            host_slice_pitch=target_plane,
        )
    return queue.enqueue_copy_buffer_rect(
        source,
        target,
        region=region,
        src_origin=source_origin,
        dst_origin=target_origin,
        src_row_pitch=source_row,
        src_slice_pitch=source_plane,
        dst_row_pitch=target_row,
        dst_slice_pitch=target_plane,
    )


def _origin(offset: int, row: int, plane: int) -> tuple[int, int, int]:
    return offset % row, offset % plane // row, offset // plane
