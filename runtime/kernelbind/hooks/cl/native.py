"""Runs a Python function as a command, with views of the buffers that it was given."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from kernelbind import cl
from kernelbind import runtime as rt
from kernelbind.errors import NotAvailableError
from kernelbind.hooks.cl import mem, quirks
from kernelbind.runtime.cdata import ffi

# The argument block is an array of pointers: the callback's number, then one for each buffer.
_SIGNATURE = ffi.typeof("void (*)(void *)")


def _enter(block: Any) -> None:
    slots = ffi.cast("void **", block)
    rt.Callback.fire(rt.address(slots[0]), slots)


_entry_point = ffi.callback(_SIGNATURE, _enter)


def entry_point(queue: cl.CommandQueue) -> rt.Span:
    if cl.DeviceExecCapabilities.NATIVE_KERNEL not in queue.device.execution_capabilities:
        raise NotAvailableError(f"{queue.device.name} can't run native kernels")
    return rt.Span(_entry_point, 0)


def argument_block(queue: cl.CommandQueue, target: Any, buffers: Sequence[cl.Mem]) -> rt.Span:
    held = [
        (rt.resource(buffer), mem.require_buffer(buffer, "mem_list").size) for buffer in buffers
    ]
    is_tangled = len(set(buffers)) < len(buffers) or any(map(mem.shares_storage, buffers))
    if is_tangled and quirks.of_device(queue.device).merges_a_native_kernels_buffers:
        raise NotAvailableError(
            "PoCL can't give a native kernel a buffer twice, a sub-buffer, or the parent of one"
        )

    def views(slots: Any) -> tuple[memoryview, ...]:
        return tuple(
            rt.leased_view(rt.address(slots[index]), size, resource)
            for index, (resource, size) in enumerate(held, 1)
        )

    callback = rt.Callback(target, "user_func", _SIGNATURE, views)
    block = ffi.new("void *[]", [callback.user_data, *(resource.pointer for resource, _ in held)])
    return rt.Span(block, ffi.sizeof(block), callback)


def buffer_slots(block: rt.Span) -> rt.Span:
    slots = [block.pointer + index for index in range(1, len(block.pointer))]
    return rt.Span(slots or ffi.NULL, 0)
