"""Runs ``kernel(...)``: arrays go in, the kernel runs, and those that it may write come back.

Each call borrows a kernel object that no other uses meanwhile. One that has succeeded leaves a
*route*, by which native/cl_calls.h takes the next ones that are like it.
"""

from __future__ import annotations

import contextlib
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from kernelbind.compute import arrays
from kernelbind.compute.devices import arguments
from kernelbind.compute.devices.backend import Backend
from kernelbind.compute.devices.buffers import require_room
from kernelbind.compute.devices.definitions import Definition
from kernelbind.kernels import KernelArgument, LocalMemory

if TYPE_CHECKING:
    from kernelbind.compute.devices.kernel import Kernel


def run(definition: Definition, once: Kernel, values: list[Any]) -> None:
    """``once`` has its geometry."""
    backend, given = definition.backend, list(values)
    passed = arguments.arrays_among(definition.facts.arguments, values)
    copied: list[tuple[arguments.Passed, int, Any]] = []
    borrowed = []
    if passed:
        backend.await_arrays()
    try:
        for each in passed:
            if not (memory := _lent(definition, each)):
                nbytes = require_room(backend, each.array.nbytes, str(each.users[0]))
                memory = backend.pool.take(size := backend.pool.size_for(nbytes))
                copied.append((each, size, memory))
            elif each.is_written:
                borrowed.append(memory)
            for argument in each.users:
                given[argument.position] = memory
        once.set_args(*given)
        launch = once._launcher()
        hosts = [(each, m, arrays.plain(each.array)) for each, _, m in copied if each.array.size]
        _submit(backend, launch, hosts)
        for memory in borrowed:
            backend.take_back(memory)
        backend.finish()
    finally:
        for _, size, memory in copied:
            backend.pool.give(size, memory)
    for each, _, host in hosts:
        if each.is_written and host is not each.array:
            each.array[...] = host


def _submit(
    backend: Backend,
    launch: Callable[[], None],
    hosts: list[tuple[arguments.Passed, Any, arrays.Array]],
) -> None:
    """To pin an array takes as long as a transfer, so it overlaps that of the one before."""
    returning = []
    for each, memory, host in hosts:
        pin = backend.pin(data := arrays.as_bytes(host))
        backend.copy_in(memory, data, pin)
        if each.is_written:
            returning.append((memory, data, pin))
    launch()
    for memory, data, pin in returning:
        backend.copy_out(memory, data, pin)


def _lent(definition: Definition, passed: arguments.Passed) -> Any:
    """Returns the array's own memory, if the kernel may work on that and be none the wiser."""
    array, alignment, backend = passed.array, definition.lending_alignment, definition.backend
    is_whole = array.size and array.flags.writeable and arrays.is_plain(array)
    if not (alignment and is_whole and passed.stands_alone):
        return None
    if arrays.address(array) % alignment or array.nbytes % backend.lending_unit:
        return None
    return backend.lend(arrays.as_bytes(array), passed.is_written)


def note_route(
    route: list[tuple[Any, ...]],
    definition: Definition,
    once: Kernel,
    values: Sequence[Any],
    idle: list[Kernel],
) -> None:
    if (shared := definition.backend.route) is None:
        return
    accepted = list(route[0][-1]) if route else [None] * len(values)
    for argument, value in zip(definition.facts.arguments, values, strict=True):
        if isinstance(value, LocalMemory):
            accepted[argument.position] = value
        elif isinstance(value, np.ndarray):
            accepted[argument.position] = _accepted(argument, value)
    if route and any(isinstance(value, np.ndarray) for value in values):
        definition.backend.expect_arrays()
    queue, stages, set_pointer, most_bytes, wrapping_context = shared
    required = definition.facts.required_local_size
    local = once._local or (required and required[: len(once._size())])
    pool, alignment = definition.backend.pool.idle, definition.lending_alignment
    route[:] = [
        (
            idle,
            queue,
            stages,
            pool,
            alignment,
            set_pointer,
            most_bytes,
            wrapping_context,
            bool(required),
            local,
            (*accepted,),
        )
    ]


def _accepted(argument: KernelArgument, value: arrays.Array) -> tuple[type, str, int, bool] | None:
    """What the next array must have in common with this one, to pass the same checks."""
    target = None if argument.is_guess else argument.value_type
    if value.ndim and not (target and target.lanes == 3):
        # NumPy has no format for such as bfloat16.
        with contextlib.suppress(ValueError):
            layout = value.data.format
            if argument.kind in arguments.POINTERS and value.flags.aligned:
                return type(value), layout, target.size if target else 1, not argument.readonly
    return None
