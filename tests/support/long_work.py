"""A kernel that takes as long as it is told to, and a Ctrl-C for the wait."""

import contextlib
import os
import signal
import sys
import threading
import time

import numpy as np
import pytest

LONG = {"gpu": 5 * 10**7, "cpu": 3 * 10**8}
SLOW = """
kernel void slow(global const uint *turns, global uint *result) {
    uint state = 1;
    for (uint i = 0; i < *turns; i++) state = (state ^ state >> 3) * 5;
    *result = state ? *turns : 0;
}"""


def turns_for_half_a_second(slow):
    """Some drivers for CPUs take far longer for a turn of SLOW than PoCL and Intel's runtime do."""
    turns, result = np.ones(1, "u4"), np.zeros(1, "u4")
    slow(turns, result, global_size=1)
    while turns[0] < LONG["cpu"] // 16:
        turns *= 4
        start = time.process_time()
        slow(turns, result, global_size=1)
        if (seconds := time.process_time() - start) > 0.02:
            return min(int(turns[0] / seconds / 2), LONG["cpu"])
    return LONG["cpu"]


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
