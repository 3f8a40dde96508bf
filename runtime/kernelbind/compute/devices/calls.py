"""Runs ``kernel(...)``: arrays go in, the kernel runs, and those that it may write come back."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

import numpy as np

from kernelbind.compute.devices import foreign, streams
from kernelbind.compute.devices.arguments import Passed, arrays_among
from kernelbind.compute.devices.backend import Backend
from kernelbind.compute.devices.buffers import Buffer, require_room
from kernelbind.compute.devices.launchers import Launcher
from kernelbind.compute.devices.pool import Pool
from kernelbind.runtime.references import Reference
from kernelbind.runtime.waits import wait_past_interrupt

_NDARRAY = np.ndarray


def run(
    backend: Backend, scratch_kernel: Launcher, values: list[Any], wait_for: Iterable[Any] | None
) -> None:
    """``scratch_kernel`` has the call's geometry, and no other call uses it meanwhile."""
    _join_others_arrays(backend, scratch_kernel, values)
    if wait_for is not None:
        streams.follow(backend, wait_for)
    passed = arrays_among(scratch_kernel._checks, values)
    if passed and wait_for is not None:
        # The call may read its arrays at once, and the events may be those that fill them.
        backend.finish()
    if not passed:
        scratch_kernel._lend_each(tuple(values))
        backend.launch_and_wait(scratch_kernel._prepared(backend))
        return
    spans, uses_device_memory = [], False
    for each in passed:
        spans.append(each.bounds() if each.span is None else each.span)
    for value in values:
        uses_device_memory = uses_device_memory or isinstance(value, Reference)
    pool, alignment = backend.pool, scratch_kernel._definition.lending_alignment
    mover, is_launched = backend.mover(spans, uses_device_memory), False
    try:
        for each in passed:
            _place(backend, alignment, pool, each, values)
        scratch_kernel._lend_each(tuple(values))
        launch = scratch_kernel._prepared(backend)
        for each in passed:
            each.mark_written()
            if each.block is not None and each.span.nbytes:
                each.pin = mover.copy_in(each.block, each.host, each.span)
        mover.before_launch()
        is_launched = True
        launch.submit(mover.queue, False, None)
        for each in passed:
            if each.writer and each.block is None:
                backend.take_back(values[each.positions[0]])
            elif each.writer and each.span.nbytes:
                mover.copy_out(each.block, each.host, each.span, each.pin)
        mover.wait_for_call()
    except BaseException:
        if is_launched and not mover.is_staged and (written := _written_in_place(passed)):
            wait_past_interrupt(mover.wait_for_call, f"the array for {written}")
        raise
    finally:
        mover.end()
        for each in passed:
            if each.block is not None:
                pool.give(pool.size_for(each.span.nbytes), each.block)
    for each in passed:
        if each.writer and each.host is not each.array:
            each.array[...] = each.host


def _join_others_arrays(backend: Backend, launcher: Launcher, values: list[Any]) -> None:
    """Puts buffers in the place of PyOpenCL's arrays, and has the queue wait for their events."""
    for position in range(len(values)):
        check, value = launcher._checks[position], values[position]
        if type(value) is _NDARRAY or not (check.is_pointer or check.is_unknown):
            continue
        if not (value is None or isinstance(value, Reference)):
            value = values[position] = foreign.as_argument(launcher._backend, value, check.name)
        if isinstance(value, Buffer):
            buffer = value
            if buffer._link is not None and not buffer._link.is_settled(backend):
                buffer._link.before(backend)


def _written_in_place(passed: list[Passed]) -> str:
    names = []
    for each in passed:
        if each.writer and each.host is each.array:
            names.append(each.writer)
    return " and ".join(names)


def _place(backend: Backend, alignment: int, pool: Pool, passed: Passed, values: list[Any]) -> None:
    """Gives the kernel the array's own memory if it would be none the wiser, and else a block."""
    memory = None
    if not passed.may_be_lent:
        # A broadcast array may stand for more memory than the host has.
        require_room(backend, passed.array.nbytes, passed.name)
    passed.make_plain()
    span = passed.span
    is_aligned = alignment and not (span.address % alignment or span.nbytes % backend.lending_unit)
    if passed.may_be_lent and span.nbytes and is_aligned:
        memory = backend.lend(passed.host, span, passed.writer is not None)
    if memory is None:
        if span.nbytes > pool.limit:
            require_room(backend, span.nbytes, passed.name)
        memory = passed.block = pool.take(pool.size_for(span.nbytes))
    for position in passed.positions:
        values[position] = memory
