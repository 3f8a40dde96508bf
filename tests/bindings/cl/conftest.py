import functools

import pytest

from kernelbind import cl
from kernelbind.errors import NotAvailableError
from support import coverage, features, machine, opencl


def pytest_generate_tests(metafunc):
    if "runtime" in metafunc.fixturenames:
        names = metafunc.config.getoption("--cl-platform") or list(opencl.PLATFORM_NAMES)
        metafunc.parametrize("runtime", names, indirect=True)


@functools.cache
def _runtime(name):
    coverage.instrument(cl)
    try:
        found = opencl.find_platform(name)
    except NotAvailableError:
        found = None
    if found is None:
        machine.missing(f"the OpenCL platform '{name}'")
    return opencl.Runtime(name)


@pytest.fixture
def runtime(request, monkeypatch):
    found = _runtime(request.param)
    monkeypatch.setattr(coverage, "current_target", found.name)
    features.skip_on_reaching_a_fault(found.device, request, monkeypatch)
    return found


@pytest.fixture
def both_runtimes():
    return _runtime("intel"), _runtime("pocl")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item):
    """A test of something that its runtime is known to lack must end in NotAvailableError."""
    try:
        return (yield)
    except NotAvailableError as failure:
        name = getattr(item.funcargs.get("runtime"), "name", None)
        call = getattr(failure, "typed_callable", None)
        if name and (name not in opencl.LACKS or call in opencl.LACKS[name]):
            pytest.skip(f"{name} lacks {call}, and says so")
        raise
