"""A kernel that takes as long as it is told to, and a Ctrl-C for the wait."""

import contextlib
import os
import signal
import sys
import threading

import pytest

LONG = {"gpu": 5 * 10**7, "cpu": 3 * 10**8}
SLOW = """
kernel void slow(global const uint *turns, global uint *result) {
    uint state = 1;
    for (uint i = 0; i < *turns; i++) state = (state ^ state >> 3) * 5;
    *result = state ? *turns : 0;
}"""


def press_ctrl_c():
    """On Windows the console's handler runs on a thread of its own, and os.kill ends a process."""
    if sys.platform == "win32":
        signal.raise_signal(signal.SIGINT)
    else:
        os.kill(os.getpid(), signal.SIGINT)


@contextlib.contextmanager
def ended_by_ctrl_c(seconds, times=1):
    """It presses Ctrl-C every ``seconds``, until the block has ended or ``times`` are used up."""
    before, has_ended = signal.signal(signal.SIGINT, signal.default_int_handler), threading.Event()
    has_begun = threading.Event()

    def press():
        # On a busy machine, the signal could otherwise come before `start` has returned.
        has_begun.wait()
        for _ in range(times):
            if not has_ended.wait(seconds):
                press_ctrl_c()

    try:
        threading.Thread(target=press).start()
        with pytest.raises(KeyboardInterrupt) as interrupt:
            has_begun.set()
            yield interrupt
    finally:
        has_ended.set()
        signal.signal(signal.SIGINT, before)
