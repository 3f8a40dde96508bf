"""Times contenders in turn, round after round, so that a noisy machine slows them alike."""

import fnmatch
import json
import random
import statistics
import time
import timeit
from functools import partial

ROUNDS = 41
# These keep a group of several hundred rows to about a minute.
TURN_SECONDS, ROW_SECONDS = 0.001, 0.15


def statement(code, number, namespace, after=lambda: None):
    """Returns a contender: a function that returns the seconds of one execution."""
    timer = timeit.Timer(code, globals=namespace)

    def measure():
        seconds = timer.timeit(number) / number
        after()
        return seconds

    return measure


def alternating(code, number, namespace, after=lambda: None, changes=True):
    """Fills ``{}`` with two sets of arguments in turn, so that each differs from the one before."""
    first, second = "x, y, z, 2.0, 64", "y, z, x, 3.0, 63"
    both = "; ".join(code.format(given) for given in (first, second if changes else first))
    measure = statement(both, number // 2, namespace, after)
    return lambda: measure() / 2


def loop(function, number, after=lambda: None):
    """The same for a function that repeats its work ``number`` times by itself, as C does."""

    def measure():
        start = time.perf_counter()
        function(number)
        seconds = (time.perf_counter() - start) / number
        after()
        return seconds

    return measure


def race(rounds=ROUNDS, **contenders):
    """The order changes, since a contender pays for what the one before has left behind."""
    times, order, dice = {name: [] for name in contenders}, list(contenders), random.Random(0)
    for index in range(rounds + 2):
        order = order[::-1] if index % 2 else dice.sample(order, len(order))
        for name in order:
            times[name].append(contenders[name]())
    return {name: found[2:] for name, found in times.items()}


def quick_race(most_calls, **contenders):
    """A race that picks its own length. Each contender takes the number of calls to make."""

    def turn_seconds(number):
        start = time.perf_counter()
        for contender in contenders.values():
            contender(number)
        return (time.perf_counter() - start) / len(contenders)

    number, seconds = 1, turn_seconds(1)
    if seconds < ROW_SECONDS:
        seconds = turn_seconds(1)  # The first turn may have loaded or compiled something.
    while number < most_calls and seconds < TURN_SECONDS:
        number = min(most_calls, number * 3)
        seconds = min(turn_seconds(number), turn_seconds(number))
    rounds = min(ROUNDS, max(5, int(ROW_SECONDS / seconds / len(contenders))))
    return race(rounds, **{name: partial(each, number) for name, each in contenders.items()})


def selected(names, patterns):
    """Returns the names that match any of some globs, which commas separate. No glob means all."""
    globs = (patterns or "*").split(",")
    found = [name for name in names if any(fnmatch.fnmatchcase(name, glob) for glob in globs)]
    if not found:
        raise SystemExit(f"No row's name matches {patterns!r}.")
    return found


def allowance(theirs, seconds):
    """Returns the ratio that lies ``seconds`` or 25% over their time, whichever is more."""
    return max(1.25, 1 + seconds / statistics.median(theirs))


def fastest(times, names):
    return min(names, key=lambda name: statistics.median(times[name]))


def ratio(ours, theirs):
    """Returns the median of the rounds' ratios."""
    return statistics.median(a / b for a, b in zip(ours, theirs, strict=True))


def report(work, ours, theirs, target, kind="time"):
    """``kind`` is time or speed for a ratio, and ns for a difference. ``target`` may be None."""
    compare = {
        "time": lambda a, b: a / b,
        "speed": lambda a, b: b / a,
        "ns": lambda a, b: (a - b) * 1e9,
    }
    low, median, high = statistics.quantiles(
        map(compare[kind], ours, theirs), n=4, method="inclusive"
    )
    times = f"{_duration(ours)} / {_duration(theirs)}"
    emit(work, median, kind, target, low, high, times)
    return median


def emit(work, value, kind, target, low=None, high=None, times=""):
    print("ROW", json.dumps([work, value, kind, target, low, high, times]), flush=True)


def omit(work, reason):
    print("OMITTED", json.dumps([work, reason]), flush=True)


def _duration(times):
    seconds = statistics.median(times)
    scale, unit = next(
        pair for pair in ((1, "s"), (1e3, "ms"), (1e6, "us"), (1e9, "ns")) if seconds * pair[0] >= 1
    )
    return f"{seconds * scale:.3g} {unit}"
