"""The pinned memory through which native/cl_stages.h moves arrays."""

from __future__ import annotations

import os
from typing import NamedTuple

import numpy as np

from kernelbind import cl
from kernelbind.compute import arrays
from kernelbind.hooks.cl import queues

# It is more than the cores' own caches hold, where a device reaches memory at half the speed.
STAGE_BYTES = 32 << 20
# With fewer, pinning a large array is quicker than copying it.
_ENOUGH_THREADS = 4
# Less is quicker straight from the array.
LEAST_MOVED_BYTES = 1 << 20


class Stage(NamedTuple):
    queue: cl.CommandQueue
    """It has no profiling, which would add microseconds to each transfer."""
    address: int
    nbytes: int
    threads: int
    most_bytes: int
    """Of one array."""
    pin: cl.Mem


def copying_threads() -> int:
    """They wait for each other, so some cores are left to the driver and to other programs."""
    return max(len(os.sched_getaffinity(0)) * 3 // 4, 1)


def has_enough_threads() -> bool:
    return copying_threads() >= _ENOUGH_THREADS


def new_stage(context: cl.Context, device: cl.Device, most_unpinned: int, most: int) -> Stage:
    # Whole pages are pinned, and no other array may share one.
    page, threads = os.sysconf("SC_PAGESIZE"), copying_threads()
    room = np.empty(STAGE_BYTES + page, np.uint8)
    memory = room[-arrays.address(room) % page :][:STAGE_BYTES]
    pin = context.create_buffer(cl.MemFlags.USE_HOST_PTR, host_ptr=memory.data)
    queues.clear(queue := cl.CommandQueue(context, device))
    most_bytes = most if has_enough_threads() else most_unpinned
    return Stage(queue, arrays.address(memory), memory.nbytes, threads, most_bytes, pin)
