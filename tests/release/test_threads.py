"""The C that runs without Python, under the sanitizers. See threads_driver.c."""

import shutil
import subprocess
from pathlib import Path

import pytest

from support import machine

pytestmark = pytest.mark.release
NATIVE = machine.ROOT / "runtime/kernelbind/native"
SANITIZERS = {"thread": "thread", "address": "address,undefined"}
# For each sanitizer and file, a piece of the source and a wrong form of it.
BUGS = {
    ("thread", "waiter"): (
        "atomic_exchange(&waiter.state, ASKED)",
        "atomic_exchange_explicit(&waiter.state, ASKED, memory_order_relaxed)",
    ),
    ("thread", "copies"): (
        "copy->unfinished--",
        "atomic_fetch_sub_explicit(&copy->unfinished, 1, memory_order_relaxed)",
    ),
    ("thread", "tiles"): (
        "atomic_fetch_add(&product->finished_parts[index], 1)",
        "atomic_fetch_add_explicit(&product->finished_parts[index], 1, memory_order_relaxed)",
    ),
    ("address", "copies"): ("nbytes - done);", "nbytes - done + 1);"),
    ("address", "tiles"): ("sums_at + (product->parts - 1) *", "sums_at + 0 *"),
}


def drive(sources, sanitizer, part, scratch):
    # The C takes its locks from Python's library, but needs no interpreter.
    python = machine.driver_file("python-3.13")
    command = ["cc", "-g", "-O1", "-pthread", "-Wall", "-Wextra", "-Werror", f"-I{sources}"]
    command += [f"-fsanitize={SANITIZERS[sanitizer]}", "-fno-sanitize-recover=all"]
    command += [Path(__file__).with_name("threads_driver.c"), *sources.glob("*.c")]
    command += [f"-I{python}/include/python3.13", python / "lib/libpython3.13.so"]
    subprocess.run([*command, f"-Wl,-rpath,{python}/lib", "-o", scratch / "driver"], check=True)
    # GCC's sanitizers can't lay out their memory where addresses are randomised widely.
    return subprocess.run(
        ["setarch", "--addr-no-randomize", scratch / "driver", part],
        env={"TSAN_OPTIONS": "halt_on_error=1 atexit_sleep_ms=0"},
        capture_output=True,
        text=True,
    )


@pytest.mark.parametrize("part", ["waiter", "copies", "tiles"])
@pytest.mark.parametrize("sanitizer", SANITIZERS)
def test_it_is_clean(tmp_path, sanitizer, part):
    done = drive(NATIVE, sanitizer, part, tmp_path)
    assert (done.returncode, done.stderr) == (0, ""), done.stderr


@pytest.mark.parametrize(("sanitizer", "part"), BUGS)
def test_a_planted_bug_is_found(tmp_path, sanitizer, part):
    source = shutil.copytree(NATIVE, tmp_path / "native") / f"{part}.c"
    right, wrong = BUGS[sanitizer, part]
    assert source.read_text().count(right) == 1
    source.write_text(source.read_text().replace(right, wrong))
    said = drive(source.parent, sanitizer, part, tmp_path).stderr
    finding = "data race" if sanitizer == "thread" else "heap-buffer-overflow"
    assert f"{sanitizer.title()}Sanitizer: {finding}" in said and source.name in said, said
