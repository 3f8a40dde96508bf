"""Lets Ctrl-C end a wait. Python handles signals only in its main thread, and between C calls."""

from __future__ import annotations

import _thread
import os
import sys
import threading
import time
from collections.abc import Callable

_SPIN_SECONDS = 250e-6
_LOOK_SECONDS = 0.02
# Debian 12's Level Zero driver takes nanoseconds for microseconds, and must still return in time.
_FIRST_SLICE = 100_000
_NO_LIMIT = 2**64 - 1
_give_way: Callable[[], None] = getattr(os, "sched_yield", lambda: None)


def hears_signals() -> bool:
    return _thread.get_ident() == threading.main_thread().ident and not sys.is_finalizing()


def wait_aside(is_done: Callable[[], bool], wait: Callable[[], object]) -> None:
    """For a ``wait`` that has no time limit. A short one is polled, and a long one gets a thread.

    After an interrupt that thread waits on, so ``wait`` must hold what it uses.
    """
    deadline = time.perf_counter() + _SPIN_SECONDS
    while time.perf_counter() < deadline:
        if is_done():
            return
        _give_way()
    ended, waits = _thread.allocate_lock(), [wait]

    def run() -> None:
        try:
            waits.pop()()
        finally:
            ended.release()

    ended.acquire()
    try:
        _thread.start_new_thread(run, ())
    except RuntimeError:
        # Python is ending, and starts no more threads.
        run()
    while not ended.acquire(timeout=_LOOK_SECONDS):
        pass


def wait_in_slices(wait: Callable[[int], int], nanoseconds: int, not_yet: int) -> int:
    """For a ``wait`` that takes a time limit, and returns ``not_yet`` once that has passed."""
    if nanoseconds <= _FIRST_SLICE:
        return wait(nanoseconds)
    start, length = time.perf_counter_ns(), _FIRST_SLICE
    before = start
    while (status := wait(length)) == not_yet:
        now = time.perf_counter_ns()
        left = nanoseconds - (now - start)
        if left <= 0:
            break
        if not hears_signals():
            return wait(_NO_LIMIT if nanoseconds == _NO_LIMIT else left)
        length = min(length * (2 if now - before < _LOOK_SECONDS * 1e9 else 1), left, 2**30)
        before = now
    return status
