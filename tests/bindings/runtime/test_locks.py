"""No interrupt leaves a lock taken, and the library lock stands in for a missing GIL."""

import gc
import importlib
import re
import signal
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from types import FunctionType

import pytest

from kernelbind import compute, native
from kernelbind import runtime as rt
from kernelbind.runtime import library_lock
from kernelbind.runtime.primitives import Lock, locked
from support import machine

without_gil = pytest.mark.skipif(not library_lock.IS_FREE_THREADED, reason="this Python has a GIL")
SOURCES = {path: path.read_text("utf-8") for path in Path(native.ROOT).rglob("*.py")}


def one_lock(resources):
    with resources[0].lock:
        pass


def nested(resources):
    with resources[0].lock, resources[1].lock, resources[0].lock:
        pass


def several(resources):
    with rt.all_locked(resources):
        pass


def around_a_call(resources):
    locked(resources[0].lock, max, 1, 2)


@pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="it needs a timer that sends signals")
@pytest.mark.timeout(120, method="thread")
@pytest.mark.parametrize("take", [one_lock, nested, several, around_a_call])
def test_no_signal_leaves_a_lock_taken(take):
    resources = [rt.Resource(None, None, None) for _ in range(3)]
    # A finaliser of an earlier test's garbage could swallow an interrupt.
    gc.collect()
    before, kept = signal.signal(signal.SIGALRM, signal.default_int_handler), []
    try:
        for press in range(500):
            try:
                signal.setitimer(signal.ITIMER_REAL, 1e-5 + press % 37 * 1e-6)
                while True:
                    take(resources)
            except KeyboardInterrupt as interrupt:
                # An interactive Python keeps the last exception too, with its frames.
                kept[:] = [interrupt]
            assert not any(each.lock._is_owned() for each in resources), press
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, before)
    assert kept


def test_several_locks_are_held_inside_and_a_failure_passes_through():
    resources = [rt.Resource(None, None, None) for _ in range(3)]
    with resources[1].lock:
        with pytest.raises(KeyError), rt.all_locked([*resources, resources[0]]):
            inside = [each.lock._is_owned() for each in resources]
            raise KeyError
        assert inside == [True] * 3
        assert [each.lock._is_owned() for each in resources] == [False, True, False]


def test_a_lock_keeps_other_threads_out():
    lock = Lock()
    with ThreadPoolExecutor(1) as other:
        with lock:
            assert not other.submit(lock.acquire, False).result()
        assert other.submit(lock.acquire, False).result()


def test_the_package_takes_no_lock_of_the_standard_librarys():
    banned = re.compile(r"threading\.(R?Lock|Condition|\w*Semaphore)|enter_context\(.*lock")
    assert SOURCES and not [path.name for path, text in SOURCES.items() if banned.search(text)]


def test_each_module_with_a_finaliser_serialises_it():
    # The one in process.py runs after every other thread has stopped.
    bare = [
        path.name
        for path, text in SOURCES.items()
        if "def __del__" in text and not re.search(r"\nserialise(_finalisers)?\(", text)
    ]
    assert bare == ["process.py"]


@without_gil
def test_importing_leaves_the_gil_off():
    program = """
    import sys
    from kernelbind import cl, compute, dnnl, loomc, native, ze, zes
    for package in cl, compute, dnnl, loomc, ze, zes:
        [getattr(package, name) for name in package.__all__]
    native.compiled("threads")
    print(sys._is_gil_enabled())
    """
    assert machine.run_python(program, PYTHON_GIL="") == "False"


@without_gil
def test_threads_take_turns_in_a_serialised_function():
    class Counter:
        count = 0

    @rt.serialised
    def add(counter):
        for _ in range(20_000):
            counter.count += 1

    counter = Counter()
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(add, [counter] * 100))
    assert counter.count == 2_000_000


@without_gil
def test_a_thread_that_blocks_or_runs_a_callback_lets_others_in():
    entered = threading.Barrier(2)
    arrivals = []

    def spin():
        deadline = time.monotonic() + 20
        while not arrivals and time.monotonic() < deadline:
            pass
        assert arrivals

    @rt.serialised
    def first():
        entered.wait(20)
        library_lock.call_without_library_lock(spin, ())

    with ThreadPoolExecutor(1) as pool:
        waiting = pool.submit(first)
        rt.serialised(lambda: entered.wait(20))()
        time.sleep(0.05)
        rt.serialised(lambda: arrivals.append(1))()
        waiting.result()


def unserialised():
    found = [rt.Allocation, rt.Mapping, rt.BoundCall]
    for name in "compute", "cl", "ze", "zes", "zet", "zer", "dnnl", "loomc":
        package = importlib.import_module(f"kernelbind.{name}")
        found += [getattr(package, each) for each in package.__all__]
    for cls in [each for each in found if isinstance(each, type)]:
        if not issubclass(cls, (Exception, int, compute.LocalMemory)):
            found += [getattr(cls, each, None) for each in dir(cls) if not each.startswith("_")]
    found = [getattr(each, "fget", getattr(each, "__func__", each)) for each in found]
    in_python = [each for each in found if type(each) is FunctionType]
    assert compute.open_device in in_python
    return [each.__qualname__ for each in in_python if not library_lock.is_serialised(each)]


@without_gil
def test_all_that_a_program_can_call_is_serialised():
    """It takes a new process, since other tests wrap the typed functions to record their calls."""
    program = "from bindings.runtime.test_locks import unserialised; print(unserialised())"
    assert machine.run_python(program) == "[]"
