"""Tells whether C objects are still this process's to use: not after a fork, nor at its end."""

import atexit
import gc
import os
import sys


class Process:
    """Stands for one process. What belongs to a process holds this and asks ``is_current``."""

    __slots__ = ("is_current",)

    def __init__(self, is_current: bool) -> None:
        self.is_current = is_current


current = Process(True)

FORK_ADVICE = "start child processes with multiprocessing's 'spawn' method"


def _enter_child() -> None:
    global current
    current.is_current = False
    current = Process(True)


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
    globals()["_end"] = _End(current)
    if module := sys.modules.pop(__name__, None):
        sys.modules[__name__] = module
