"""What must hold of every API's handles. Each test is a process, which must end cleanly."""

import os
import textwrap

import pytest

from support import machine
from support.families import FAMILIES

SET_UP = """
import gc, os, sys, threading, weakref
import pytest
from kernelbind.errors import CallError, ClosedError, ForkError
from support.families import FAMILIES
from support.memory import churn
family = FAMILIES[sys.argv[1]]()
"""


@pytest.fixture(params=FAMILIES)
def run(request):
    if request.param == "loomc" and not os.environ.get("KERNELBIND_LOOMC_LIBRARY"):
        pytest.skip("KERNELBIND_LOOMC_LIBRARY names no library")
    machine.driver_file("own")
    return lambda program: machine.run_python(
        SET_UP + textwrap.dedent(program), request.param, timeout=280, **machine.SPOIL_FREED_MEMORY
    )


def test_parents_cycles_failed_creates_forks_and_exit(run):
    program = """
        parent, child = family.create()
        parent.close()
        churn()
        assert family.use(child)

        for _ in range(50):
            cycle = list(family.create())
            cycle.append(cycle)
        dropped = weakref.ref(cycle[1]._use())
        del cycle
        gc.collect()
        assert dropped() is None

        with pytest.raises(CallError):
            family.fail()
        gc.collect()

        if not (forked := os.fork()):
            with pytest.raises(ForkError):
                family.use(child)
            child.close()
            gc.collect()
            os._exit(7)
        assert os.waitstatus_to_exitcode(os.waitpid(forked, 0)[1]) == 7

        left_open = [family.create() for _ in range(10)]
        left_open.append(left_open)
        print(family.use(child))
    """
    assert run(program) == "True"


def test_exit_with_handles_that_outlive_the_package(run):
    program = """
        os.left_open = family, family.create(), dict(sys.modules)
        print(family.use(os.left_open[1][1]))
    """
    assert run(program) == "True"


def test_closing_while_another_thread_uses_it(run):
    program = """
        sys.setswitchinterval(1e-6)
        outcomes = set()

        def use(child, started):
            try:
                while True:
                    outcomes.add(bool(family.use(child)))
                    started.set()
            except ClosedError:
                outcomes.add("closed")

        for _ in range(100):
            (parent, child), started = family.create(), threading.Event()
            thread = threading.Thread(target=use, args=[child, started])
            thread.start()
            assert started.wait(60)
            parent.close(), child.close()
            thread.join()
        print(outcomes == {True, "closed"})
    """
    assert run(program) == "True"


@pytest.mark.release
def test_a_hundred_thousand_cycles_leave_memory_flat(run):
    program = """
        def resident_after(cycles):
            for _ in range(cycles):
                parent, child = family.create()
                assert family.use(child)
                child.close(), parent.close()
            with open("/proc/self/statm") as status:
                return int(status.read().split()[1]) * os.sysconf("SC_PAGE_SIZE")

        print(-resident_after(5000) + resident_after(100_000))
    """
    # The smallest block of malloc, leaked in each cycle, would be 3.2 MB.
    assert int(run(program)) < 2_000_000
