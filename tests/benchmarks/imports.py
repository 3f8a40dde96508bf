"""The time of an import, each in a new process that has NumPy loaded and compiled files cached."""

import os
import subprocess
import sys
from functools import partial

from benchmarks.timing import race, report


def seconds(code):
    program = f"import numpy, time; t = time.perf_counter(); {code}; print(time.perf_counter() - t)"
    return float(subprocess.check_output([sys.executable, "-c", program]))


os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
CODE = {name: f"import kernelbind.{name}" for name in ("cl", "ze")} | {"peer": "import pyopencl"}
times = race(11, **{name: partial(seconds, code) for name, code in CODE.items()})
for name in ("cl", "ze"):
    report(f"import kernelbind.{name} / PyOpenCL", times[name], times["peer"], 0.25)
