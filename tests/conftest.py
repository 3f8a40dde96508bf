import gc
import os
import re

import pytest

from support import coverage, level_zero, machine

# What Oclgrind's API checks write for each call that they refuse.
_MISUSE = re.compile(r"OpenCL runtime error detected\s+Function:\s+(\w+)\s+Error:\s+(\w+)")
# These answer a question: that of a probe, and that of a search for devices.
_ANSWERS = "CL_BUILD_PROGRAM_FAILURE", "CL_DEVICE_NOT_FOUND"


def pytest_addoption(parser):
    parser.addoption(
        "--require-drivers",
        action="store_true",
        help="fail, rather than skip, if a library of `make drivers` is missing",
    )
    parser.addoption(
        "--require-coverage",
        action="store_true",
        help="fail if a typed function was not tested; it needs the whole suite",
    )
    parser.addoption(
        "--cl-platform",
        action="append",
        metavar="NAME",
        help="run the OpenCL tests on the platform whose name holds NAME, instead of on ours",
    )
    parser.addoption(
        "--per-driver",
        action="store_true",
        help="of the cl and compute suites, run only the tests that are repeated for each driver",
    )
    parser.addoption(
        "--ze-hardware",
        action="store_true",
        help="run the Level Zero tests on the machine's own drivers, instead of on the test driver",
    )


def pytest_configure(config):
    # The tests of the cache give it a folder.
    os.environ["KERNELBIND_CACHE"] = "0"
    machine.drivers_required = config.getoption("--require-drivers")
    if config.getoption("--ze-hardware"):
        os.environ.pop("ZE_ENABLE_ALT_DRIVERS", None)
    elif not machine.GPU:
        # Users don't run the validation layer, and on a real driver it would hide crashes.
        os.environ.update(level_zero.CHECKS)


def _unsuitable(config):
    """The markers of the tests that can't run on this Python's drivers."""
    if machine.GPU:
        return {"stand_in", "executes", *["live_device"] * machine.IS_DISCRETE}
    return {"stand_in"} if config.getoption("--ze-hardware") else {"intel_gpu"}


def _is_per_driver(item):
    used = set(item.fixturenames)
    return bool(used & {"runtime", "target"}) and "both_runtimes" not in used


def pytest_collection_modifyitems(config, items):
    unsuitable = _unsuitable(config)
    left_out = {item for item in items if unsuitable & {m.name for m in item.iter_markers()}}
    if config.getoption("--per-driver"):
        in_suites = (item for item in items if item.path.parent.name in ("cl", "compute"))
        left_out |= {item for item in in_suites if not _is_per_driver(item)}
    config.hook.pytest_deselected(items=list(left_out))
    items[:] = [item for item in items if item not in left_out]
    items.sort(key=lambda item: item.path.name == "test_coverage.py")
    # Many tests collect garbage, which is slow if it has to walk all that was imported.
    gc.freeze()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item):
    with coverage.recording():
        return (yield)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item, call):
    """A wrong call that the test itself did not make is one of ours, even if it was put up with."""
    report = yield
    # PyOpenCL asks for selectors that OpenCL 1.2 lacks.
    if call.when == "call" and report.passed and "pyopencl" not in item.nodeid:
        ours = {
            function
            for function, status in _MISUSE.findall(report.capstderr)
            if function not in coverage.refused and status not in _ANSWERS
        }
        if ours:
            report.outcome, report.longrepr = "failed", f"Oclgrind refused {sorted(ours)}"
    return report
