"""A user's own packages, generated now, against the same calls through their unchecked raw layers.

Usage: own_package.py [ROWS]. ROWS is globs with commas between them, such as ``shelf.*,lite.step``.
"""

import importlib
import os
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.own_rows import LITE, SHELF
from benchmarks.timing import emit, race, report, selected, statement
from support import guides, machine

LIBRARY = Path(__file__).with_name("own_library")
CALLS = 1000


def generate_shelf(folder):
    library = machine.compile_library(LIBRARY / "shelf.c", folder / "libshelf.so", "-O2")
    os.environ["KERNELBIND_SHELF_LIBRARY"] = str(library)
    generator = Path(sys.executable).with_name("kernelbind-gen")
    options = ["--spec", LIBRARY / "spec", "--out", folder / "generated"]
    subprocess.run([generator, "generate", *options], check=True)
    sys.path.append(str(LIBRARY))


def generate_lite(folder):
    home = machine.DRIVERS / "sqlite"
    os.environ["KERNELBIND_LITE_LIBRARY"] = str(home / "lib/libsqlite3.so.0")
    guides.follow("sqlite.md", folder, home / "include")


def namespace_of(name, setup):
    """The raw functions are looked up beforehand, and go by their C names."""
    package, raw = importlib.import_module(name), importlib.import_module(f"{name}.raw")
    namespace = {name: package, "NULL": raw.ffi.NULL}
    namespace |= {
        key: getattr(raw.ffi, key) for key in "new cast string unpack from_buffer".split()
    }
    namespace["lib"] = raw.lib
    exec(setup, namespace)
    return namespace


def time_row(name, row, namespace):
    answers = []
    for code in row:
        names = compile(code, "<row>", "exec").co_names
        lib = namespace["lib"]
        namespace |= {
            key: getattr(lib, key) for key in names if key.startswith(("shelf_", "sqlite3_"))
        }
        namespace.pop("answer", None)
        exec(code, namespace)
        answers.append(namespace.get("answer"))
    if answers[0] != answers[1]:
        raise AssertionError(f"The two sides of {name} do different work: {answers}")
    ours, theirs = (statement(code, CALLS, namespace) for code in row)
    return report(name, *race(ours=ours, theirs=theirs).values(), 1.0)


def main(patterns=""):
    packages = {"shelf": (generate_shelf, SHELF), "lite": (generate_lite, LITE)}
    every = [f"{name}.{key}" for name, (_, table) in packages.items() for key in table.rows]
    wanted = selected(every, patterns)
    for name, (generate, table) in packages.items():
        rows = {key: row for key, row in table.rows.items() if f"{name}.{key}" in wanted}
        if not rows:
            continue
        with tempfile.TemporaryDirectory() as folder:
            generate(Path(folder))
            sys.path.append(f"{folder}/generated")
            namespace = namespace_of(name, table.setup)
            ratios = [time_row(f"{name}.{key}", row, namespace) for key, row in rows.items()]
        if rows == table.rows:
            emit(f"{name}: Geometric mean", statistics.geometric_mean(ratios), "time", 0.5)


if __name__ == "__main__":
    main(*sys.argv[1:])
