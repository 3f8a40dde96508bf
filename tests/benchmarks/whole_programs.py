"""The programs of applications.py against PyOpenCL, each run in a new process with a warm cache."""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

import numpy as np

from benchmarks import applications
from benchmarks.peers import label, matching_devices
from benchmarks.timing import race, report, selected
from support import machine


def run(program, library, device, sources, folder):
    """Returns the seconds from source to result, and those of the whole process."""
    given = program, library, device.name, sources, folder / f"{library}.npy"
    command = [sys.executable, "-W", "ignore", "-P", applications.__file__, *given]
    environment = os.environ | {"XDG_CACHE_HOME": str(folder), "PYTHONDONTWRITEBYTECODE": ""}
    start = time.perf_counter()
    printed = subprocess.run(command, env=environment, check=True, stdout=subprocess.PIPE).stdout
    return float(printed), time.perf_counter() - start


def measure(program, device, sources, rounds):
    with tempfile.TemporaryDirectory() as name:
        folder, libraries = Path(name), applications.LIBRARIES
        runs = {each: partial(run, program, each, device, sources, folder) for each in libraries}
        # The first rounds of a race do not count, and they fill the caches.
        ours, theirs = (np.array(each).T for each in race(rounds, **runs).values())
        found, expected = (np.load(folder / f"{each}.npy") for each in libraries)
    if found.shape != expected.shape or not (expected.any() and np.allclose(found, expected)):
        raise SystemExit(f"The results of {program} differ:\n{found}\n{expected}")
    report(f"{label(device)}: {program}, from source to result", ours[0], theirs[0], 1.0)
    report(f"{label(device)}: {program}, the whole process", ours[1], theirs[1], 1.0)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("platforms", nargs="*", help="parts of their names; by default all")
    parser.add_argument("--only", help="the programs to run, such as silx,pyFAI")
    parser.add_argument("--rounds", type=int, default=9)
    parser.add_argument("--sources", help="the folder in which the three packages are installed")
    options = parser.parse_args()
    sources = options.sources or next(machine.driver_file("others-kernels").rglob("site-packages"))
    for device in matching_devices(options.platforms):
        for program in selected(applications.PROGRAMS, options.only):
            measure(program, device, sources, options.rounds)
