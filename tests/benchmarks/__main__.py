"""Prints the benchmarks as a Markdown table. Usage: python -m benchmarks [GROUP[:ARGUMENT]...]"""

import json
import subprocess
import sys

GROUPS = ["opencl", "arrays", "transfers", "waits", "level_zero", "products", "model", "generator"]


def row(work, value, kind, target, low, high, times):
    unit, digits = (" x", 2) if kind in ("time", "speed") else (f" {kind}", int(kind == "s"))
    is_met = value >= target if kind == "speed" else value <= target
    spread = f"{low:.{digits}f} to {high:.{digits}f}" if low is not None else ""
    goal = f"{'>=' if kind == 'speed' else '<='} {target:g}{'' if is_met else ', **missed**'}"
    return f"| {work} | {value:.{digits}f}{unit} | {spread} | {goal} | {times} |"


print("| Work | Median | Quartiles | Target | Ours / theirs |\n|---|---|---|---|---|", flush=True)
for group in sys.argv[1:] or GROUPS:
    name, *arguments = group.split(":")
    command = [sys.executable, "-m", f"benchmarks.{name}", *arguments]
    for line in subprocess.check_output(command, text=True).splitlines():
        if line.startswith("ROW "):
            print(row(*json.loads(line[4:])), flush=True)
