"""The one way to wait, which Ctrl-C can end: poll briefly, and then hand the wait over.

Python handles signals only in its main thread and between C calls, and a driver's wait is
uninterruptible. Other threads need none of this, and call the driver.
"""

from __future__ import annotations

import _thread
import functools
import os
import sys
import time
from collections.abc import Callable
from typing import Any

from kernelbind.errors import Error
from kernelbind.runtime.primitives import (
    Function,
    await_waiter,
    handle_signals,
    now_ns,
    start_waiter,
)
from kernelbind.runtime.process import is_main_thread

if sys.platform == "win32":
    _give_way = functools.partial(time.sleep, 0)
else:
    import resource

    _give_way = os.sched_yield

# The main thread wakes this often to look for a signal.
_LOOK_NS = 20_000_000
# Debian 12's Level Zero driver takes nanoseconds for microseconds, and must still return in time.
_FIRST_SLICE_NS = 100_000
_NO_LIMIT = 2**64 - 1


class Polled:
    """What can tell whether a command is done."""

    def is_done(self, subject: Any) -> bool:
        raise NotImplementedError


def poll(asked: Polled, subject: Any, spin_ns: int, gives_way: bool) -> bool:
    """With ``gives_way`` it never keeps a core from the driver's threads."""
    deadline = now_ns() + spin_ns
    while not asked.is_done(subject):
        if now_ns() > deadline:
            return False
        if gives_way:
            _give_way()
    return True


def hand_over(wait: Function, first: int, second: int, held: object, spin_ns: int) -> None:
    """Has another thread call ``wait(first, second)``, and returns when that call does.

    After an interrupt that thread waits on, and holds ``held``. With ``spin_ns``, neither thread
    sleeps in a wait that is shorter.
    """
    if start_waiter(wait, first, second, held, spin_ns > 0):
        while not await_waiter(spin_ns, _LOOK_NS):
            handle_signals()
    else:
        _hand_to_new_thread(wait, first, second, [held])


def _main_stack_size() -> int:
    """A driver may run kernels on the thread that waits. native/system.h has the same rule."""
    if sys.platform == "win32":
        # Zero stands for the size that the executable names, which the main thread has too.
        return 0
    limit = resource.getrlimit(resource.RLIMIT_STACK)[0]
    return 256 << 20 if limit == resource.RLIM_INFINITY else limit


def _hand_to_new_thread(wait: Function, first: int, second: int, held: list[object]) -> None:
    ended = _thread.allocate_lock()

    def run() -> None:
        wait.call(first, second)
        held.clear()
        ended.release()

    ended.acquire()
    usual_size = _thread.stack_size(_main_stack_size())
    try:
        if sys.is_finalizing():
            raise RuntimeError
        _thread.start_new_thread(run, ())
    except RuntimeError:
        # Python is ending, or has no room for another thread.
        run()
    finally:
        _thread.stack_size(usual_size)
    while not ended.acquire(timeout=_LOOK_NS / 1e9):
        handle_signals()


def wait_past_interrupt(wait: Callable[[], object], memory: str) -> None:
    """Comes after an interrupt, and lets a command end that uses the program's own ``memory``.

    The program would otherwise go on with an array that is still changing. A second interrupt
    gives up, and says so.
    """
    try:
        wait()
    except Error:
        # The interrupt is raised instead, and tells as well that there is no result.
        pass
    except BaseException as second:
        message = f"{memory} is still in use by the device. Wait for the queue before you touch it."
        second.add_note(message[0].upper() + message[1:])
        raise


def wait_in_slices(wait: Callable[[int], int], nanoseconds: int, not_yet: int) -> int:
    """For a driver's ``wait`` that takes a time limit, and returns ``not_yet`` after that."""
    status = wait(first_slice(nanoseconds))
    return status if status != not_yet else wait_on(wait, nanoseconds, not_yet)


def first_slice(nanoseconds: int) -> int:
    return min(nanoseconds, _FIRST_SLICE_NS)


def wait_on(wait: Callable[[int], int], nanoseconds: int, not_yet: int) -> int:
    """Goes on after the first slice has passed."""
    status, length = not_yet, _FIRST_SLICE_NS
    start = before = now_ns() - length
    while status == not_yet and nanoseconds > _FIRST_SLICE_NS:
        handle_signals()
        now = now_ns()
        left = nanoseconds - (now - start)
        if left <= 0:
            break
        if not is_main_thread():
            return wait(_NO_LIMIT if nanoseconds == _NO_LIMIT else left)
        length = min(2 * length if now - before < _LOOK_NS else length, left, 2**30)
        before, status = now, wait(length)
    return status
