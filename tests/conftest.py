import pytest

from support import coverage, machine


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


def pytest_configure(config):
    machine.drivers_required = config.getoption("--require-drivers")


def pytest_collection_modifyitems(items):
    items.sort(key=lambda item: item.path.name == "test_coverage.py")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item):
    with coverage.recording():
        return (yield)
