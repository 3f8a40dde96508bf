"""Every typed OpenCL callable that PyOpenCL has too, against PyOpenCL.

Usage: every_opencl_call.py [ROWS [PLATFORM]]. ROWS is globs with commas between them, such as
``Mem.create_sub_buffer,Event.*``, and PLATFORM is a part of a platform's name.
"""

import sys
import timeit
import traceback
import warnings

import pyopencl

from benchmarks.opencl_objects import OurObjects, TheirObjects
from benchmarks.opencl_rows import Row, rows_and_reasons
from benchmarks.timing import allowance, omit, quick_race, report, selected
from kernelbind import cl
from kernelbind.errors import NotAvailableError

MOST_CALLS = 200


def contender(objects, code, fresh):
    namespace = objects.namespace(f"queue; {code}; {fresh}")
    timer, make = timeit.Timer(code, globals=namespace), compile(str(fresh), "<row>", "eval")

    def measure(number):
        if fresh:
            namespace["fresh"] = [eval(make, namespace) for _ in range(number)]
        seconds = timer.timeit(number) / number
        namespace["queue"].finish()
        return seconds

    return measure


def try_once(objects, code, fresh):
    measure = contender(objects, code, fresh)
    measure(1)
    return measure


def time_row(label, name, row, our_objects, their_objects):
    # Our call goes first: it raises where the driver would crash, and PyOpenCL's call does not.
    try:
        ours = try_once(our_objects, row.ours, row.fresh[0])
    except NotAvailableError:
        return omit(name, f"{label} lacks it")
    except cl.Error as error:
        try:
            try_once(their_objects, row.theirs, row.fresh[1])
        except pyopencl.Error:
            return omit(name, f"{label} refuses it from both bindings, with {error.status.name}")
        raise
    try:
        theirs = try_once(their_objects, row.theirs, row.fresh[1])
    except pyopencl.Error as error:
        return omit(name, f"On {label}, only PyOpenCL fails: {error}")
    times = quick_race(MOST_CALLS, ours=ours, theirs=theirs)
    return report(f"{label}: {name}", *times.values(), allowance(times["theirs"], 1e-6))


def main(patterns="", platform_name=""):
    entries = rows_and_reasons()
    rows = {}
    for name in selected(entries, patterns):
        if isinstance(entries[name], Row):
            rows[name] = entries[name]
        else:
            omit(name, entries[name])
    platforms = [each for each in cl.platforms() if platform_name in each.name and each.devices()]
    if not platforms:
        raise SystemExit(f"No platform with a device has {platform_name!r} in its name.")
    failed = []
    for platform in platforms:
        first_word = platform.name.split()[0].removesuffix("(R)")
        label = "PoCL" if first_word == "Portable" else first_word
        ours = OurObjects(platform.devices()[0])
        theirs = TheirObjects(ours)
        for name, row in rows.items():
            try:
                time_row(label, name, row, ours, theirs)
            except Exception:
                # The other rows still run, since time on a GPU's machine may be scarce.
                traceback.print_exc()
                failed.append(f"{label}: {name}")
    if failed:
        raise SystemExit(f"These rows failed: {', '.join(failed)}")


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    main(*sys.argv[1:])
