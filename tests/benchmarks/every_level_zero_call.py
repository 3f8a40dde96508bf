"""Every typed Level Zero function that succeeds on Intel's driver, against its raw call.

Usage: every_level_zero_call.py [ROWS [source]]. ROWS is globs with commas between them, such as
``zeEventCreate,zeMem*``, and ``source`` prints the timed code to the standard error.
"""

import contextlib
import gc
import itertools
import os
import re
import sys
import tempfile
import time

import numpy as np

from benchmarks.timing import omit, quick_race, report, selected
from benchmarks.ze_statements import Raw, Typed
from kernelbind import errors, ze
from kernelbind import runtime as rt
from kernelbind.hooks.ze import queues
from support import machine
from support.ze_samples import UnreachableError
from support.ze_twins import Twins

MOST_CALLS, MOST_FRESH_CALLS = 100, 5
RESETS = ("zesDeviceReset", "zesDeviceResetExt")
# These functions use their arguments up, so each call gets new ones.
USES_UP = re.compile(
    "Free|VirtualMem(Map|Unmap)|CommandListClose|Begin.*Capture|EndGraphCapture|NextCommandId"
    "|UpdateMutable|DynamicLink|DestructionCallback"
)
# The typed layer may skip a value that a kernel already has, so every other call gives another.
OTHER_VALUES = {
    "zeKernelSetArgumentValue": {"arg_value": np.float32(2)},
    "zeKernelSetGroupSize": {"group_size_x": 2},
}


class NotTimedError(Exception):
    """Its message is the reason why a function has no row."""


def sample_call(twins, name):
    """Returns an owner and arguments for a call."""
    owner, arguments = twins.samples.for_call(name)
    if name == "zeMemGetAtomicAccessAttributeExp":
        # The driver refuses to tell an attribute that has not been set.
        owner.mem_set_atomic_access_attribute_exp(attr=0, **arguments)
    return owner, arguments


def settle(name, owner, arguments):
    """Empties the list or the queue that a turn has filled."""
    if name == "zeCommandQueueExecuteCommandLists":
        owner.synchronize()
    elif "Append" in name and re.search("Immediate|AppendGraph", name):
        owner.host_synchronize()
    elif "Append" in name:
        given = (owner, *arguments.values())
        next(each for each in given if isinstance(each, ze.CommandList)).reset()


def end_captures():
    """An open capture holds all that any list is given, and would slow later typed calls."""
    for commands in list(queues.captures):
        if (handle := rt.handle_of(ze.CommandList, commands)).is_graph_capture_enabled_ext():
            handle.end_graph_capture_ext()
    # The raw calls have ended the rest.
    queues.captures.clear()
    queues.tracker.sweep_all()


def first_result(twins, name):
    if name in RESETS:
        raise NotTimedError("It would reset the device under the other rows")
    try:
        getattr(ze.raw.lib, name)
        owner, arguments = sample_call(twins, name)
    except errors.MissingSymbolError:
        raise NotTimedError("The loader lacks it") from None
    except (UnreachableError, errors.NotAvailableError, ze.UninitializedError):
        raise NotTimedError("Without a GPU, the driver has no object to call it on") from None
    try:
        result = twins.samples.target(name, owner)(**arguments)
    except ze.Error as error:
        raise NotTimedError(f"The driver answers {error.status.name}") from None
    except errors.NotAvailableError:
        raise NotTimedError("The driver lacks it") from None
    twins.held.append((owner, arguments, result))
    return result


def contender(twins, name, write, shared):
    """``write`` takes a call's owner and arguments, and returns its Statements."""
    owner, arguments = shared
    first, second = write(*shared), write(owner, arguments | OTHER_VALUES.get(name, {}))
    run, turns = first.compiled(), itertools.cycle([first, second])

    def measure(number):
        if USES_UP.search(name):
            calls = [write(*sample_call(twins, name)) for _ in range(number)]
            twins.held.append(calls)
        else:
            calls = list(itertools.islice(turns, number))
        cases = [call.values for call in calls]
        start = time.perf_counter()
        run(cases)
        seconds = time.perf_counter() - start
        for call in calls:
            if isinstance(call, Raw):
                twins.follow(name, call.arguments, 0)
        if USES_UP.search(name):
            end_captures()
        settle(name, owner, arguments)
        return seconds / number

    return measure, first


def time_row(twins, name, shows_source):
    """Returns the functions that the row has timed as well, to destroy what its call creates."""
    sample, shared = first_result(twins, name), sample_call(twins, name)
    ours, typed = contender(
        twins, name, lambda *call: Typed(twins, name, *call).write(sample), shared
    )
    theirs, raw = contender(twins, name, lambda *call: Raw(twins, name, *call).write(), shared)
    if shows_source:
        print(typed.source(), raw.source(), sep="\n", file=sys.stderr)
    most_calls = MOST_FRESH_CALLS if USES_UP.search(name) else MOST_CALLS
    times = quick_race(most_calls, ours=ours, theirs=theirs)
    destroys = list(raw.created().values())
    report(" + ".join([name, *destroys]), *times.values(), 1.0)
    return destroys


def main(patterns="", option=""):
    twins = Twins()
    functions, handles = twins.definitions.functions, twins.definitions.handles.values()
    destroys = {handle.destroy: handle for handle in handles if handle.destroy not in twins.plans}
    names, timed = selected(functions, patterns), set()
    # A destroy function is timed in the row of a function that creates its kind of object.
    creates = [destroys[name].create for name in names if name in destroys]
    wanted = dict.fromkeys([*names, *filter(None, creates)])
    # The rows that leave many objects behind come last, where they can't slow the others.
    for name in sorted(wanted, key=lambda name: bool(USES_UP.search(name))):
        if name not in destroys:
            try:
                timed.update(time_row(twins, name, option == "source"))
            except NotTimedError as reason:
                omit(name, str(reason))
            end_captures()
    for name in names:
        if name in destroys and name not in timed:
            omit(name, "No row of this run creates what it destroys")


if __name__ == "__main__":
    if not machine.GPU:
        # Some rows change a device's settings, so they run only on Intel's driver without a GPU.
        launcher = machine.DRIVERS / "gpu/sid"
        if not launcher.exists():
            raise SystemExit(f"{launcher} is missing: run `make drivers`.")
        os.execv(launcher, [launcher, "-m", __spec__.name, *sys.argv[1:]])
    # Waking the thread that plays the GPU would take many times as long as the calls.
    os.environ["IDLE_GPU_AT_ONCE"] = "1"
    # A collection would be charged to whichever call it interrupts. timeit turns it off too.
    gc.disable()
    # zeGraphDumpContentsExt writes a file to the working folder.
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        main(*sys.argv[1:])
    # The raw calls have changed objects behind the typed layer, so its destructors must not run.
    os._exit(0)
