"""Everyday calls and whole programs, against PyOpenCL. Usage: opencl.py [PLATFORM...]"""

import statistics
import sys
import warnings

from benchmarks import everyday, programs
from benchmarks.peers import Peers
from benchmarks.timing import emit, fastest, report
from kernelbind import compute

warnings.simplefilter("ignore")
for index, device in enumerate(compute.devices("cl")):
    if any(name in device.handle.platform.name for name in sys.argv[1:] or [""]):
        peers, ratios, c_ratios = Peers(index), [], []
        for measure in everyday.measure, programs.measure:
            for work, times in measure(peers):
                in_c = {name: times.pop(name) for name in list(times) if name.split(",")[0] == "c"}
                ours = times.pop("ours")
                theirs = times[fastest(times, times)]
                ratios.append(report(f"{peers.label}: {work}", ours, theirs, 1.0))
                best = in_c[fastest(in_c, in_c)]
                c_ratios.append(report(f"{peers.label}: {work}, from C", best, theirs, 1.0))
        for label, found in ("Geometric mean", ratios), ("Geometric mean, from C", c_ratios):
            emit(f"{peers.label}: {label}", statistics.geometric_mean(found), "time", 0.7)
