"""Runs one seeded program on two sets of objects: by the C methods, and by their Python twins."""

import contextlib
import inspect
import random
import re
import sys

import numpy as np

from support.coverage import in_python, typed_callables


def outcome(function, *arguments, **keywords):
    try:
        return function(*arguments, **keywords)
    except Exception as failure:
        return type(failure), re.sub(r"0x[0-9a-f]{6,}", "", str(failure))


def hosts(dice):
    """Host memory that is right, most often, and of each kind that is wrong."""
    data = np.frombuffer(dice.randbytes(256), "u1") % 64
    right = [data.copy().view("f4"), data[:64].copy(), bytearray(data), data.copy().reshape(4, 64)]
    odd = [data.tobytes(), data.copy()[::2], data.copy().view(">i4"), np.zeros(2, object), "text"]
    odd += [data.copy().view([("One", "i4")]), data[:0].copy(), data.copy().reshape(4, 64).T, None]
    return right * 6 + odd


def contents(host):
    return host.tolist() if isinstance(host, np.ndarray) else host


class Side:
    """``step(dice)`` makes one call, and returns all that can be seen of its outcome."""

    package = None

    def __init__(self, is_fast):
        self.is_fast, self.served, self.declined = is_fast, set(), set()

    def call(self, owner, name, *arguments, **keywords):
        holder = owner if owner is self.package else type(owner)
        twin = in_python(holder, name)
        if not self.is_fast:
            return outcome(twin, *[owner] * (holder is not owner), *arguments, **keywords)
        entered = []

        def watch(frame, event, argument):
            entered.extend([True] * (frame.f_code is twin.__code__))

        with _profiled(watch):
            found = outcome(getattr(owner, name), *arguments, **keywords)
        is_failure = isinstance(found, tuple) and isinstance(found[0], type)
        dotted = name if holder is owner else f"{holder.__name__}.{name}"
        (self.declined if entered or is_failure else self.served).add(dotted)
        return found


@contextlib.contextmanager
def _profiled(watch):
    sys.setprofile(watch)
    try:
        yield
    finally:
        sys.setprofile(None)


def with_c_methods(package):
    """All but ``close`` and the selectors, which have tests of their own."""
    return {
        dotted
        for dotted, holder, key in typed_callables(package)
        if not isinstance(found := getattr(holder, key), property) and key != "close"
        if inspect.unwrap(found) is not in_python(holder, key) and key != "from_address"
    }


def compare(fast, plain, dice, steps):
    """Each C method must have served a call itself, and passed one on to its twin."""
    for _ in range(steps):
        seed = dice.random()
        ours, theirs = (side.step(random.Random(seed)) for side in (fast, plain))
        assert ours == theirs, (ours[:2], theirs[:2])
    every = with_c_methods(fast.package)
    assert fast.served == fast.declined == every, (every ^ fast.served, every ^ fast.declined)
