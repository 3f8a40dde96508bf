"""Intel's releases. Debug keys have today's driver report an older build, or take a GPU's route."""

from unittest import mock

import numpy as np
import pytest

from kernelbind import compute, ze
from kernelbind.hooks.ze import quirks
from support import machine

on_sid = [
    pytest.mark.intel_gpu,
    pytest.mark.skipif(machine.GPU != "sid", reason="it needs debug keys, and events that signal"),
]
GATED = """
import threading
import numpy as np
from kernelbind import compute, ze
from support.level_zero import Rig

def closed_gate(context, commands):
    pool = ze.EventPool(context, ze.EventPoolDesc(flags=ze.EventPoolFlags.HOST_VISIBLE, count=1))
    gate = ze.Event(pool, ze.EventDesc(signal=ze.EventScopeFlags.HOST))
    commands.append_wait_on_events([gate])
    return gate
"""


def needs_sid(test):
    return on_sid[0](on_sid[1](test))


def faults(monkeypatch, driver, api, build, vendor=0x8086):
    properties = ze.DeviceProperties(type=ze.DeviceType.GPU, vendor_id=vendor)
    monkeypatch.setattr(ze.Driver, "get_api_version", lambda self: 1 << 16 | api)
    version = ze.DriverProperties(driver_version=0x01030000 + build)
    monkeypatch.setattr(ze.Driver, "get_properties", lambda self: version)
    monkeypatch.setattr(ze.Device, "get_properties", lambda self: properties)
    return quirks._of_driver(driver)


@pytest.mark.parametrize(
    ("api", "build", "is_in_order"),
    [
        (3, 24595, False),  # 22.43
        (3, 26690, False),  # 23.26
        (3, 26918, True),  # 23.30
        (5, 30872, True),  # 24.35
        (6, 35096, True),  # 25.35
        (3, 0, False),
        (6, 0, True),
    ],
)
def test_a_release_is_known_by_its_build(rig, monkeypatch, api, build, is_in_order):
    assert faults(monkeypatch, rig.driver, api, build).lacks_in_order_lists is not is_in_order


def test_another_vendors_driver_goes_by_the_specification(rig, monkeypatch):
    assert faults(monkeypatch, rig.driver, 7, 24595, vendor=1) == quirks.Quirks()
    old = faults(monkeypatch, rig.driver, 6, 35096, vendor=1)
    assert old == quirks.Quirks(lacks_in_order_lists=True)


@needs_sid
@pytest.mark.parametrize(("build", "mode"), [(26690, "SYNCHRONOUS"), (26918, "ASYNCHRONOUS")])
def test_the_list_that_compute_takes(build, mode):
    program = """
        from kernelbind import compute, ze
        ze.Driver.get_api_version = lambda self: 1 << 16 | 3
        print(compute.open_device("ze").queue.immediate_get_mode().name)
    """
    assert machine.run_python(program, OverrideDriverVersion=0x01030000 + build) == mode


@needs_sid
def test_a_timeout_that_is_reported_as_success_is_not_believed():
    program = """
from kernelbind.hooks.ze import work
rig = Rig()
commands = rig.immediate()
gate, done = closed_gate(rig.context, commands), rig.event()
commands.append_barrier(signal_event=done)
threading.Timer(0.2, gate.host_signal).start()
work.note_waited(commands, 0)  # It stands in for that driver's answer.
assert done.query_status() == ze.Result.SUCCESS
"""
    machine.run_python(GATED + program, timeout=30, OverrideDriverVersion=0x01030000 + 26918)


@needs_sid
@pytest.mark.parametrize(
    "key", ["EnableCopyWithStagingBuffers", "ExperimentalForceCopyThroughLock"]
)
def test_a_copy_does_not_wait_inside_the_append(key):
    program = """
import os, signal, pytest
from unittest import mock
if "ExperimentalForceCopyThroughLock" in os.environ:
    # That key gives the integrated GPU the route of a discrete one.
    own = ze.drivers()[0].devices()[0].get_properties()
    own.flags &= ~ze.DevicePropertyFlags.INTEGRATED
    ze.Device.get_properties = lambda self: own
device = compute.open_device("ze")
kernel = device.program("kernel void f(global float *x) { x[0] = 1; }").kernel("f")
# With no GPU, the host's own copy to the device's memory would crash.
with mock.patch.object(device._backend, "move"):
    buffers = [device.buffer(np.zeros(256, "f4"), compute.Transfer.READ_WRITE) for _ in range(3)]
gate = closed_gate(device.context, device.queue)
events = [buffers[0].write(blocking=False), buffers[1].read(blocking=False)]
gate.host_signal()
for event in events:
    event.wait()

def on_alarm(*_):
    # Python runs this only if the wait is not the driver's.
    gate.host_signal()
    raise KeyboardInterrupt

signal.signal(signal.SIGALRM, on_alarm)
for blocks in buffers[2].numpy, buffers[2].read, lambda: kernel(np.zeros(256, "f4"), global_size=1):
    gate = closed_gate(device.context, device.queue)
    with pytest.raises(KeyboardInterrupt):
        signal.setitimer(signal.ITIMER_REAL, 0.1)
        blocks()
"""
    machine.run_python(GATED + program, timeout=30, **{key: 1})


@pytest.mark.executes
@pytest.mark.parametrize("items", [1, 251, 40_000])
def test_the_routes_that_never_wait_copy_the_same_bytes(rig, items):
    device = compute.open_device("ze")
    backend = device._backend
    array = np.zeros(items, "u2")
    buffer = device.buffer(array, compute.Transfer.READ_WRITE)
    pool_desc = ze.EventPoolDesc(flags=ze.EventPoolFlags.HOST_VISIBLE, count=1)
    gates = [ze.Event(ze.EventPool(device.context, pool_desc)) for _ in range(2)]
    with mock.patch.multiple(backend, _small_copies_wait=True, _reads_wait=True):
        for gate, start, value in zip(gates, (buffer.write, buffer.read), (1, 0), strict=True):
            array[:] = np.arange(1, items + 1) * value
            device.queue.append_wait_on_events([gate])
            event = start(blocking=False)
            gate.host_signal()
            event.wait()
    assert (array == np.arange(1, items + 1)).all()
