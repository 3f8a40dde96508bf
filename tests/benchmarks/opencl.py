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
        peers, ratios = Peers(index), []
        for measure in everyday.measure, programs.measure:
            for work, times in measure(peers):
                in_c = {name: times.pop(name) for name in list(times) if name.split(",")[0] == "c"}
                ours = times.pop("ours")
                theirs = times[fastest(times, times)]
                ratios.append(report(f"{peers.label}: {work}", ours, theirs, 1.0))
                if in_c:
                    report(f"{peers.label}: {work}, from C", in_c[fastest(in_c, in_c)], theirs, 1.0)
        emit(f"{peers.label}: Geometric mean", statistics.geometric_mean(ratios), "time", 0.7)
