"""Tells whether C objects are still this process's to use: not after a fork, nor at its end."""

import atexit
import gc
import os
import sys
import threading

from kernelbind.runtime.primitives import thread_id

FORK_ADVICE = "start child processes with multiprocessing's 'spawn' method"


class Process:
    """Stands for one process. What belongs to a process holds this and asks ``is_current``."""

    __slots__ = ("is_current", "is_ending", "main_thread")

    def __init__(self, main_thread: int) -> None:
        self.is_current, self.is_ending, self.main_thread = True, False, main_thread


_current = Process(threading.main_thread().ident or 0)


def current() -> Process:
    return _current


def is_main_thread() -> bool:
    """Python handles signals only in its main thread."""
    return thread_id() == _current.main_thread


def _enter_child() -> None:
    global _current
    _current.is_current = False
    _current = Process(thread_id())


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_enter_child)

if sys.version_info[:2] == (3, 12):
    # There a collection that falls due starts even inside the last one, once a finaliser allocates,
    # and both crash. This leaves only those that are asked for.
    atexit.register(gc.set_threshold, 0)


class _End:
    def __init__(self, process: Process) -> None:
        self._process = process

    def __del__(self) -> None:
        self._process.is_current = False


@atexit.register
def _end_before_the_modules() -> None:
    """Python empties the modules that survive its last collection, the newest first.

    No destructor can run on empty modules. So this one becomes the newest, and what is still
    open when it is emptied is left to the operating system.
    """
    globals()["_end"], _current.is_ending = _End(_current), True
    if module := sys.modules.pop(__name__, None):
        sys.modules[__name__] = module
