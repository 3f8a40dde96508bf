"""Tells this process from the one that it was forked from."""

import os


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
