"""The generator's time and memory, and how its time grows with the spec."""

import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

from benchmarks.timing import emit, race, report
from support.machine import ROOT

peaks = []


def seconds(spec):
    with tempfile.TemporaryDirectory() as out:
        command = [sys.executable, "-m", "kernelbind_gen", "generate", "--spec", spec, "--out", out]
        start = time.perf_counter()
        _, status, usage = os.wait4(subprocess.Popen(command, stdout=subprocess.DEVNULL).pid, 0)
        assert status == 0
        peaks.append(usage.ru_maxrss * 1024 / 1e6)
        return time.perf_counter() - start


def toy_spec(folder, copies):
    """One API with so many renamed copies of the toy's jar."""
    shutil.copytree(ROOT / "tests/generator/toy/spec", folder)
    jar = folder / "overlay/jar.yaml"
    jar.write_text(jar.read_text().partition("  toy_scribble")[0])
    text = jar.read_text().partition("\nhandles:")[2]
    for index in range(copies):
        name = "".join(chr(97 + int(digit)) for digit in f"{index:04}")
        renamed = re.sub(r"toy_(?!status)", f"toy_{name}_", text)
        (folder / f"overlay/{name}.yaml").write_text(f"handles:{renamed}")
    return folder


times = sorted(seconds(ROOT / "spec") for _ in range(5))
emit("Regenerate all four APIs", times[2], "s", 5, times[1], times[3])
emit("Regenerate all four APIs: peak memory", max(peaks), "MB", 300)
with tempfile.TemporaryDirectory() as scratch:
    small, large = (toy_spec(Path(scratch, str(copies)), copies) for copies in (100, 1000))
    times = race(3, large=partial(seconds, large), small=partial(seconds, small))
report("Regenerate 5,000 functions / 500", *times.values(), 12)
