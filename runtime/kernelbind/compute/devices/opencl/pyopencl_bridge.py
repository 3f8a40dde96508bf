"""Shares memory and events with PyOpenCL. This is the only module that imports it."""

from __future__ import annotations

import contextlib
from typing import Any

import pyopencl
import pyopencl.array

from kernelbind import cl
from kernelbind import runtime as rt
from kernelbind.compute import arrays
from kernelbind.compute.devices import streams
from kernelbind.compute.devices.backend import Backend
from kernelbind.compute.devices.buffers import Buffer
from kernelbind.compute.devices.foreign import OUR_HANDLE
from kernelbind.compute.devices.timelines import Link
from kernelbind.runtime.hooking import another


class _ArrayLink(Link):
    def before(self, backend: Backend) -> list[Any]:
        events = list(self.events)
        streams.follow(backend, [each for each in events if not _is_on(each, backend)])
        if events and backend.queue_address == self.queue_address:
            self.followed = events[-1]
        return events

    def after(self, backend: Backend, followed: list[Any]) -> None:
        """``Array.add_event`` would wait once the list is long, so this keeps the list short.

        The new event stands for those that it has waited for. One that holds a transfer's array
        stays, since PyOpenCL waits when such an event is dropped.
        """
        if backend.queue_address != self.queue_address:
            self.events.append(export_event(backend, backend.mark()))
            for each in followed:
                # Another thread may have taken it out already.
                with contextlib.suppress(ValueError):
                    if type(each) is pyopencl.Event:
                        self.events.remove(each)


def _is_on(event: Any, backend: Backend) -> bool:
    queue = event.command_queue
    return queue is not None and queue.int_ptr == backend.queue_address


def buffer_of(backend: Backend, array: Any, name: str) -> Buffer:
    if array.context is not None and array.context.int_ptr != int(backend.context):
        raise ValueError(
            f"{name} belongs to another context than {backend.name}. "
            "Make the device with Device.from_queue(array.queue)."
        )
    if not array.flags.c_contiguous and array.size:
        raise ValueError(
            f"{name} is not in C order, and a kernel would see its items out of place. "
            "Pass its transpose if it is in Fortran order, or else a contiguous copy."
        )
    if arrays.native(array.dtype) != array.dtype:
        raise TypeError(f"{name} holds {array.dtype}, which is not in this machine's byte order")
    layout = arrays.layout(array.shape, array.dtype)
    if not array.size:
        return Buffer._allocate(backend, array.shape, array.dtype)
    memory, start, nbytes = backend.adopt(argument_of(backend, array.base_data, name), name)
    if not 0 <= array.offset <= nbytes - layout.nbytes:
        raise ValueError(
            f"{name} takes {layout.nbytes} bytes from byte {array.offset}, "
            f"and its memory has {nbytes}"
        )
    buffer = Buffer(backend, layout, memory, start + array.offset)
    buffer._link = _ArrayLink(array.events, 0 if array.queue is None else array.queue.int_ptr)
    return buffer


def argument_of(backend: Backend, value: Any, name: str) -> Any:
    """Returns the typed layer's form of PyOpenCL's memory, image, sampler or local memory."""
    if isinstance(value, pyopencl.LocalMemory):
        return cl.LocalMemory(value.size)
    if isinstance(value, pyopencl.Sampler):
        return cl.Sampler.from_address(value.int_ptr)
    if isinstance(value, pyopencl.SVMPointer):
        if value.size is None:
            raise ValueError(f"{name} has no size: use cl.Allocation.from_address")
        return cl.Allocation.from_address(value.svm_ptr, value.size, backend.context, owner=value)
    handle = getattr(value, OUR_HANDLE, None) or cl.Mem.from_address(value.int_ptr)
    # OpenCL's count keeps a plain buffer. It keeps neither a pool from reusing one, nor an array.
    if isinstance(value, pyopencl.MemoryObject) and value.hostbuf is None:
        setattr(value, OUR_HANDLE, handle)
    else:
        rt.hold_owner(rt.resource(handle.associated_memobject or handle), value)
    return handle


def export_array(buffer: Buffer) -> Any:
    backend, link = buffer._backend, buffer._link
    backend.share_queue()
    data = pyopencl.Buffer.from_int_ptr(int(buffer._memory))
    # Our handle holds what lies under the buffer, such as an allocation or a pool's block.
    setattr(data, OUR_HANDLE, another(buffer._memory))
    return pyopencl.array.Array(
        pyopencl.CommandQueue.from_int_ptr(backend.queue_address),
        buffer.shape,
        buffer.dtype,
        data=data,
        offset=buffer._offset,
        events=None if link is None else link.events,
    )


def export_event(backend: Backend, event: cl.Event) -> Any:
    """PyOpenCL's queues may wait for it, so its command has to start."""
    backend.plain_queue.flush()
    return pyopencl.Event.from_int_ptr(int(event))
