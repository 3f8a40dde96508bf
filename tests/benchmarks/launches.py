"""The host's time for a launch of kernels with random signatures, against PyOpenCL and C.

A row is our time divided by PyOpenCL's. An apostrophe marks what changes between launches.
"""

import argparse
import statistics
import time
import warnings
from collections import defaultdict
from functools import partial

from benchmarks import signatures
from benchmarks.launchers import C, Compute, Loop, PyOpenCL, Typed
from benchmarks.peers import label, matching_devices
from benchmarks.timing import emit, fastest, race, ratio, report

CLOCKS = {"thread": time.thread_time, "wall": time.perf_counter}
OURS = "typed", "compute"
# The quicker of these counts. The first is PyOpenCL as it comes.
THEIRS = "PyOpenCL", "PyOpenCL with declared types"


def loop_makers(device, cases):
    """All launch the same built program, so the driver's side of a launch is the same."""
    program = device.program(signatures.source(cases))
    launchers = {"typed": Typed(device, program), "compute": Compute(device, program)}
    launchers |= {name: PyOpenCL(device, program, name != THEIRS[0]) for name in THEIRS}
    makers = {name: partial(Loop, launcher) for name, launcher in launchers.items()}
    return makers | {"C": C(device, program).loop}


def kinds_on(device):
    lacks = [*["svm"] * (not device.handle.svm_capabilities)]
    lacks += ["image", "sampler"] * (not device.handle.image_support)
    return {kind: weight for kind, weight in signatures.KINDS.items() if kind not in lacks}


def timed(loop, clock):
    """The wait for the device is not timed."""

    def measure():
        start = clock()
        loop.run()
        seconds = clock() - start
        loop.finish()
        return seconds / signatures.LAUNCHES

    return measure


def require_same_results(case, loops):
    results = {name: int(loop.read()) for name, loop in loops.items()}
    if len(set(results.values())) > 1 or not results["C"]:
        raise SystemExit(f"The results of {case} differ: {results}")


def measure(device, options):
    cases = signatures.draw(options.seed, options.count, kinds_on(device))
    makers, ratios, platform = loop_makers(device, cases), defaultdict(dict), label(device)
    for case in cases:
        if options.only and case.name not in options.only.split(","):
            continue
        loops = {name: make(case) for name, make in makers.items()}
        if options.show:
            print(case, *(loops[name].text for name in (*OURS, THEIRS[0])), sep="\n", end="\n\n")
        clock = CLOCKS[options.clock]
        times = race(options.rounds, **{name: timed(loop, clock) for name, loop in loops.items()})
        require_same_results(case, loops)
        theirs = times[fastest(times, THEIRS)]
        in_c = ratios["C"][case.name] = ratio(times["C"], theirs)
        for name in OURS:
            work = f"{platform}, {name}: {case}; C has {in_c:.2f}"
            ratios[name][case.name] = report(work, times[name], theirs, max(1, 1.25 * in_c))
            as_it_comes = ratio(times[name], times[THEIRS[0]])
            ratios[f"{name}, against undeclared types"][case.name] = as_it_comes
            ratios[f"{name}, against C"][case.name] = ratio(times[name], times["C"])
    in_c = statistics.geometric_mean(ratios["C"].values())
    for name, found in sorted(ratios.items()):
        target = (1.25 * in_c if in_c > 0.5 else 0.5) if name in OURS else None
        mean, worst = statistics.geometric_mean(found.values()), max(found, key=found.get)
        emit(f"{platform}, {name}: Geometric mean", mean, "time", target)
        emit(f"{platform}, {name}: The worst, {worst}", found[worst], "time", None)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("platforms", nargs="*", help="parts of their names; by default all")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--count", type=int, default=24, help="how many kernels to draw")
    parser.add_argument("--rounds", type=int, default=21)
    parser.add_argument("--only", help="the kernels to time, such as k3,k7")
    parser.add_argument("--clock", choices=CLOCKS, default="thread")
    parser.add_argument("--show", action="store_true", help="print each loop's source")
    options = parser.parse_args()
    warnings.simplefilter("ignore")
    for device in matching_devices(options.platforms):
        measure(device, options)
