import functools

import pytest

from kernelbind import ze
from kernelbind.errors import MissingSymbolError
from support import level_zero, machine

_rig = functools.cache(level_zero.Rig)


@pytest.fixture
def rig(request):
    if not (machine.GPU or request.config.getoption("--ze-hardware")):
        machine.driver_file(level_zero.DRIVER)
    return _rig()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item):
    try:
        return (yield)
    except MissingSymbolError as lack:
        if machine.GPU or item.config.getoption("--ze-hardware"):
            pytest.skip(str(lack))
        raise


class Lane:
    """A list of either kind, with the way to run it."""

    def __init__(self, rig, is_immediate):
        self.queue = None if is_immediate else ze.CommandQueue(rig.context, rig.device)
        self.commands = rig.immediate() if is_immediate else ze.CommandList(rig.context, rig.device)

    def start(self):
        if self.queue:
            self.commands.close_recording()
            self.queue.execute_command_lists([self.commands])

    def wait(self):
        status = self.queue.synchronize() if self.queue else self.commands.host_synchronize()
        assert status is ze.Result.SUCCESS

    def run(self):
        self.start()
        self.wait()


@pytest.fixture(params=["regular", "immediate"])
def lane(rig, request):
    if machine.IS_OLD_GPU and request.param == "immediate":
        pytest.skip("this driver's immediate lists block in the append")
    return Lane(rig, request.param == "immediate")
