"""Fills and empties the copy that stands for a mapping of which the driver has not heard."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from kernelbind import cl
from kernelbind import runtime as rt

# The package may be half imported here, so its classes are named in quotes.
Transfer = Callable[["cl.CommandQueue", Any, bool, list["cl.Event"]], "cl.Event"]
"""It gets a queue, the copy, whether to read into that, and a wait list."""


def of_buffer(buffer: rt.Resource, offset: int) -> Transfer:
    def transfer(queue: cl.CommandQueue, copy: Any, is_read: bool, after: list[cl.Event]) -> Any:
        enqueue = queue.enqueue_read_buffer if is_read else queue.enqueue_write_buffer
        memory = rt.handle_of(cl.Mem, buffer)
        return enqueue(memory, copy, offset=offset, blocking=False, event_wait_list=after)

    return transfer


def of_image(image: rt.Resource, origin: Sequence[int], region: Sequence[int]) -> Transfer:
    """The copy's rows are tightly packed."""

    def transfer(queue: cl.CommandQueue, copy: Any, is_read: bool, after: list[cl.Event]) -> Any:
        enqueue: Any = queue.enqueue_read_image if is_read else queue.enqueue_write_image
        memory = rt.handle_of(cl.Mem, image)
        return enqueue(memory, region, copy, origin=origin, blocking=False, event_wait_list=after)

    return transfer


def of_svm(memory: rt.Resource, nbytes: int) -> Transfer:
    def transfer(queue: cl.CommandQueue, copy: Any, is_read: bool, after: list[cl.Event]) -> Any:
        ends = copy, rt.allocation_of(memory, nbytes)
        target, source = ends if is_read else ends[::-1]
        return queue.enqueue_svm_memcpy(target, source, blocking=False, event_wait_list=after)

    return transfer
