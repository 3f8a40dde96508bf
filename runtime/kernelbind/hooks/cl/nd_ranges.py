"""Launches one kernel again and again, with sizes that were checked and packed once."""

from __future__ import annotations

from typing import Any

from kernelbind import cl
from kernelbind import runtime as rt
from kernelbind.hooks.cl.launches import check_local_memory, check_range
from kernelbind.runtime.primitives import new_block
from kernelbind.runtime.references import resource

_FUNCTION = "clEnqueueNDRangeKernel"
_USUAL_HOOKS = {"launches.check_range", "launches.check_local_memory"}
# Where each of the function's arguments lies in a block of words. The three arrays lie behind them.
_QUEUE, _KERNEL, _RANK, _OFFSET, _SIZE, _LOCAL, _EVENT, _ARRAYS = 0, 8, 16, 24, 32, 40, 64, 96


class NDRange:
    """Its caller has the kernel's lock, or is the only one to use the kernel.

    It stands in for the typed methods only where it is compiled, and only if the spec gives their
    C function no other guards than those that it calls.
    """

    def __init__(self, kernel: cl.Kernel) -> None:
        methods = cl.CommandQueue.submit_nd_range_kernel, cl.CommandQueue.enqueue_nd_range_kernel
        is_usual = all([rt.hooks_of(method) == _USUAL_HOOKS for method in methods])  # noqa: C419
        self._kernel, self._plain_class = kernel, cl.CommandQueue if is_usual else None
        self._function = rt.c_function(cl.Kernel, resource(kernel).lib, _FUNCTION)
        self._pending, self._event_type = rt.api_of(kernel).pending, cl.Event._type  # noqa: SLF001
        self._words = new_block(_ARRAYS + 9 * 8)
        self._words.store_integer(_KERNEL, 8, resource(kernel).address)
        self._sizes: tuple[Any, Any, Any] = None, None, None

    def set_sizes(self, size: tuple[int, ...], local: Any, offset: Any) -> None:
        """Each is a tuple of as many numbers below 2**63. The last two may be ``None``."""
        check_range(offset or (), size, local or ())
        self._words.store_integer(_RANK, 8, len(size))
        self._store(_OFFSET, offset)
        self._store(_SIZE, size)
        self._store(_LOCAL, local)
        self._sizes = size, local, offset

    def _store(self, place: int, numbers: tuple[int, ...] | None) -> None:
        start = _ARRAYS + 3 * (place - _OFFSET)
        self._words.store_integer(place, 8, 0 if numbers is None else self._words.address + start)
        for axis in range(0 if numbers is None else min(len(numbers), 3)):
            self._words.store_integer(start + 8 * axis, 8, numbers[axis])  # type: ignore[index]

    def submit(self, queue: cl.CommandQueue, wants_event: bool, events: None) -> Any:
        """OpenCL makes its events itself, so it needs no source of them."""
        if type(queue) is not self._plain_class:
            return self.submit_after(None, queue, wants_event, events)
        held, things = resource(queue), (resource(self._kernel),)
        check_local_memory(queue, self._kernel)
        command = self._pending.submission(
            self._event_type, held, things, wants_event, False, False
        )
        self._words.store_integer(_QUEUE, 8, held.address)
        self._words.store_integer(_EVENT, 8, command.event_address())
        if status := self._function.call_with(self._words):
            command.withdraw()
            rt.check(cl.Kernel, status, _FUNCTION)
        return command.issue()

    def submit_after(
        self, waits: list[cl.Event] | None, queue: cl.CommandQueue, wants_event: bool, events: None
    ) -> Any:
        """A wait list goes through the typed methods."""
        size, local, offset = self._sizes
        method = queue.enqueue_nd_range_kernel if wants_event else queue.submit_nd_range_kernel
        return method(self._kernel, size, local, global_work_offset=offset, event_wait_list=waits)
