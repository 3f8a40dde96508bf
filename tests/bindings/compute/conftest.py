import functools
import gc
from unittest import mock

import pytest

from kernelbind import compute
from kernelbind.compute.devices.opencl import stages, transfers
from kernelbind.hooks.cl import events, quirks
from support import features, machine, opencl
from support.long_work import LONG, SLOW, turns_for_half_a_second
from support.spirv import compile_spirv

AS_ON_A_GPU = "test_calls", "test_device_arrays", "test_fuzz", "test_lending", "test_transfers"
DIRECT = "intel", "pocl"


def pytest_generate_tests(metafunc):
    if "target" in metafunc.fixturenames:
        chosen = metafunc.config.getoption("--cl-platform")
        names = chosen or [*opencl.PLATFORM_NAMES, "level-zero"]
        if not chosen and not machine.IS_OLD_GPU:
            names.append("level-zero-source" if machine.GPU else "intel-spirv")
        if not chosen and not machine.GPU and metafunc.module.__name__.endswith(AS_ON_A_GPU):
            names += STAND_INS
        metafunc.parametrize("target", names, indirect=True)


def as_a_gpu():
    """PoCL, on the routes that we take for NVIDIA's driver."""
    known = quirks.Quirks(events_are_slow=True, unpinned_transfers_are_slow=True)
    with (
        mock.patch.object(quirks, "of_context", return_value=known),
        mock.patch.object(transfers, "LEAST_PINNED_BYTES", 1 << 19),
        mock.patch.multiple(stages, STAGE_BYTES=4 << 20, copying_threads=lambda: 4),
    ):
        device = Target("pocl").device
        device.zeros(1, "f4").numpy()
        if device._backend._stages:
            device._backend._stages.take().end()
    return device


def as_an_integrated_gpu():
    """Intel's CPU runtime, on the route that lends arrays through buffers."""
    known = quirks.Quirks(works_on_host_arrays=True)
    with mock.patch.object(quirks, "of_context", return_value=known):
        device = Target("intel").device
        device.zeros(1, "f4").numpy()
    return device


STAND_INS = {"gpu-stand-in": as_a_gpu, "integrated-stand-in": as_an_integrated_gpu}


class Target:
    """A device, and the way to get OpenCL C onto it."""

    def __init__(self, name):
        self.name, self.takes_source = name, name not in ("intel-spirv", "level-zero")
        self.device = STAND_INS.get(name, self.open)()
        # Any driver but these two is given copies of the arrays, also on a CPU.
        self.is_direct = self.device.api == "ze" or features.driver_of(self.device.handle) in DIRECT
        self.is_like_a_gpu = name in STAND_INS or self.device.kind == "gpu" or not self.is_direct
        is_opencl = self.device.api == "cl"
        self.most_items = features.most_items(self.device.handle) if is_opencl else 1 << 32
        self.program = functools.cache(lambda source: self.device.program(self.code(source)))

    def open(self):
        if self.name.startswith("level-zero"):
            found = compute.devices("ze")
        else:
            wanted = opencl.PLATFORM_NAMES.get(self.name.removesuffix("-spirv"), self.name)
            found = [d for d in compute.devices("cl") if wanted in d.handle.platform.name]
        return found[0] if found else machine.missing(self.name)

    @functools.cached_property
    def long_on_this_cpu(self):
        return turns_for_half_a_second(self.kernel(SLOW, "slow"))

    def code(self, source):
        return source if self.takes_source else compile_spirv(source)

    def kernel(self, source, name):
        return self.program(source).kernel(name)


_target = functools.cache(Target)


@pytest.fixture
def target(request, monkeypatch):
    found = _target(request.param)
    if found.device.api == "cl":
        features.skip_on_reaching_a_fault(found.device.handle, request, monkeypatch)
    if not found.is_direct and found.device.kind == "cpu":
        monkeypatch.setitem(LONG, "cpu", found.long_on_this_cpu)
    return found


@pytest.fixture(autouse=True)
def without_garbage(request):
    """To destroy an earlier test's context waits for a GPU, and Python drops a Ctrl-C meanwhile."""
    if "ctrl_c" in request.node.name:
        gc.collect()
        events.pending().drain()
