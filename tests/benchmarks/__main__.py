"""Prints the benchmarks as Markdown tables. Usage: python -m benchmarks [GROUP[:ARGUMENT]...]"""

import json
import subprocess
import sys
from collections import defaultdict
from typing import NamedTuple

GROUPS = """opencl launches whole_programs every_opencl_call arrays transfers waits threads
overlap every_level_zero_call own_package products random_products model generator""".split()
HEAD = "| Work | Median | Quartiles | Target | Ours / theirs |\n|---|---|---|---|---|"
# A figure within 10% of its target holds.
TOLERANCE = 0.1
# A summary lists every row that misses its target, and at least this many rows.
SHORTEST_SUMMARY = 10


class Row(NamedTuple):
    work: str
    value: float
    kind: str
    target: float | None
    low: float | None
    high: float | None
    times: str

    @property
    def excess(self):
        """How much worse than its target the figure is, as a share of the target."""
        share = self.value / self.target - 1
        return -share if self.kind == "speed" else share

    @property
    def is_missed(self):
        return self.target is not None and self.excess > TOLERANCE

    def __str__(self):
        is_ratio = self.kind in ("time", "speed")
        unit, digits = (" x", 2) if is_ratio else (f" {self.kind}", int(self.kind == "s"))
        spread = goal = ""
        if self.low is not None:
            spread = f"{self.low:.{digits}f} to {self.high:.{digits}f}"
        if self.target is not None:
            goal = f"{'>=' if self.kind == 'speed' else '<='} {round(self.target, 2):g}"
        if self.is_missed:
            goal += ", **missed**"
        return f"| {self.work} | {self.value:.{digits}f}{unit} | {spread} | {goal} | {self.times} |"


def run(group):
    name, *arguments = group.split(":")
    command = [sys.executable, "-m", f"benchmarks.{name}", *arguments]
    rows, omitted = [], defaultdict(list)
    print(f"\n## {group}\n\n{HEAD}", flush=True)
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        for line in process.stdout:
            kind, _, fields = line.partition(" ")
            if kind == "ROW":
                rows.append(Row(*json.loads(fields)))
                print(rows[-1], flush=True)
            elif kind == "OMITTED":
                work, reason = json.loads(fields)
                omitted[reason].append(work)
            else:
                print(line, end="", flush=True)
    if rows or omitted:
        summarise(rows, omitted)
    if process.returncode:
        raise SystemExit(f"{group} failed with exit status {process.returncode}.")


def summarise(rows, omitted):
    if omitted:
        print(f"\nNot timed: {sum(map(len, omitted.values()))}.\n")
    for reason, works in omitted.items():
        print(f"- {reason} ({len(works)}): {', '.join(works)}")
    judged = [row for row in rows if row.target is not None]
    judged.sort(key=lambda row: row.excess, reverse=True)
    missed = sum(row.is_missed for row in judged)
    print(f"\nRows: {len(rows)}. Targets missed: {missed}. The worst come first.\n\n{HEAD}")
    print(*judged[: max(missed, SHORTEST_SUMMARY)], sep="\n", flush=True)


for group in sys.argv[1:] or GROUPS:
    run(group)
