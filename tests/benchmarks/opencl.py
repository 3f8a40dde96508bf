"""Everyday calls and whole programs, against PyOpenCL. Usage: opencl.py [PLATFORM...]"""

import statistics
import sys
import warnings

from benchmarks import everyday, programs
from benchmarks.peers import Peers
from benchmarks.timing import allowance, emit, fastest, report
from kernelbind import compute


def target(measure, work, theirs):
    if measure is everyday.typed_calls:
        return allowance(theirs, 1e-6)
    return 0.6 if work == everyday.README_CALL else 1.0


warnings.simplefilter("ignore")
for index, device in enumerate(compute.devices("cl")):
    if any(name in device.handle.platform.name for name in sys.argv[1:] or [""]):
        peers, ratios, c_ratios = Peers(index), [], []
        for measure in everyday.calls, everyday.launches, everyday.typed_calls, programs.measure:
            for work, times in measure(peers):
                in_c = {name: times.pop(name) for name in list(times) if name.split(",")[0] == "c"}
                ours = times.pop("ours")
                theirs = times[fastest(times, times)]
                goal = target(measure, work, theirs)
                ratios.append(report(f"{peers.label}: {work}", ours, theirs, goal))
                best = in_c[fastest(in_c, in_c)]
                c_ratios.append(report(f"{peers.label}: {work}, from C", best, theirs, None))
        for label, found in ("Geometric mean", ratios), ("Geometric mean, from C", c_ratios):
            emit(f"{peers.label}: {label}", statistics.geometric_mean(found), "time", None)
