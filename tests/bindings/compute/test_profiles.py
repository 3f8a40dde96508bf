"""What device.profile() records, and how it shows that."""

import asyncio
import json
from xml.etree import ElementTree

import numpy as np
import pytest

from kernelbind import cl, compute
from kernelbind.compute.devices import profile_formats, profiles
from support import features
from support.gates import closed_gate

pytestmark = pytest.mark.executes
SOURCE = "kernel void twice(global float *x) { x[get_global_id(0)] *= 2; }"
X = np.arange(1024, dtype="f4")


def record_some(device, twice):
    a, b = device.empty(1024, "f4"), device.empty(1024, "f4")
    twice.set_args(a).global_size(1024).dispatch()
    with device.profile() as profile:
        side = device.stream()
        loaded = a.copy_from(X, stream=side, blocking=False)
        done = twice.launch(wait_for=[loaded])
        twice.dispatch().dispatch(a, global_size=1024)
        b.copy_from(a)[:256].fill(1)
        found = b.numpy()
    twice.dispatch().finish()
    assert (found[256:] == 8 * X[256:]).all() and (found[:256] == 1).all()
    assert [(c.kind, c.name, c.stream, c.nbytes) for c in profile.commands] == [
        ("write", "host to device", 1, 4096),
        *[("kernel", "twice", 0, 0)] * 3,
        ("copy", "device to device", 0, 4096),
        ("fill", "fill", 0, 1024),
        ("read", "device to host", 0, 4096),
    ]
    return profile, done


def test_it_has_each_command_with_the_times_of_its_event(target, tmp_path):
    profile, done = record_some(target.device, target.kernel(SOURCE, "twice"))
    first, launch = profile.commands[:2]
    assert first.start == 0 and first.seconds <= launch.start
    assert launch.seconds == done.seconds > 0
    (row,) = (line.split() for line in str(profile).splitlines() if line.startswith("twice"))
    total = sum(command.seconds for command in profile.commands[1:4])
    assert row[1:3] == ["3", f"{total * 1e3:.3f}"]
    assert "<svg" in profile._repr_html_() and "twice" in profile._repr_html_()
    profile.save(tmp_path / "trace.json")
    events = json.loads((tmp_path / "trace.json").read_text())["traceEvents"]
    slices = [event for event in events if event["ph"] == "X"]
    assert [event["name"] for event in slices] == [c.name for c in profile.commands]
    assert slices[1]["dur"] == pytest.approx(done.seconds * 1e6, abs=1e-3)
    assert slices[0]["tid"] != slices[1]["tid"]
    assert type(target.device._backend.queue) is type(target.device.queue)


@pytest.mark.parametrize("items", [8, 1 << 20])
def test_an_idle_device_moves_items_in_the_right_direction(target, items):
    device, values = target.device, np.arange(items, dtype="u4")
    buffer = device.empty(items, "u4")
    with device.profile() as profile:
        buffer.copy_from(values)
        device.finish()
        assert (buffer.numpy() == values).all()
    assert (buffer.numpy() == values).all()
    assert [command.kind for command in profile.commands] == ["write", "read"]


@pytest.mark.parametrize("flags", [0, cl.CommandQueueProperties.OUT_OF_ORDER_EXEC_MODE_ENABLE])
def test_it_measures_on_a_queue_without_timestamps(target, flags):
    if target.device.api == "ze":
        device = compute.open_device("ze", timed=False)
    elif flags and flags not in target.device.handle.queue_properties:
        pytest.skip("the device has no out-of-order queues")
    else:
        queue = cl.CommandQueue(target.device.context, target.device.handle, flags)
        device = compute.Device.from_queue(queue)
    profile, done = record_some(device, device.program(target.code(SOURCE)).kernel("twice"))
    assert profile.commands[1].seconds == done.seconds > 0


def test_profiles_nest_and_neither_waits_at_its_end(target):
    device, twice, array = target.device, target.kernel(SOURCE, "twice"), X.copy()
    buffer = device.buffer(X)
    with device.profile() as outer:
        twice(array, global_size=1024)
        with closed_gate(device) as gate:
            with device.profile() as inner:
                twice.launch(buffer, global_size=1, wait_for=[gate.event]).close()
            assert repr(inner).startswith("<Profile of 1 ")
    assert (array == 2 * X).all()
    assert [c.kind for c in inner.commands] == ["kernel"]
    assert [c.kind for c in outer.commands].count("kernel") == 2
    assert str(device.profile()).startswith("0 commands")


def test_a_long_profile_lets_go_of_its_events(target):
    buffer = target.device.empty(4, "f4")
    with target.device.profile() as profile:
        for _ in range(300):
            buffer.fill(1, blocking=True)
    assert len(profile._queued) < 100 and len(profile.commands) == 300


def test_the_notebooks_timeline_draws_to_scale_and_escapes_names():
    commands = [
        compute.Command("a<b>", "kernel", 0, 0.0, 0.003, 0),
        compute.Command("host to device", "write", 1, 0.002, 0.002, 8 * 10**6),
    ]
    page = ElementTree.fromstring(profile_formats.page("R&D", commands))
    kernel, copy = page.iterfind(".//{*}rect")
    assert kernel[0].text == "a<b>: 3.000 ms" and kernel.get("y") != copy.get("y")
    assert float(kernel.get("width")) == 3 * (float(copy.get("x")) - float(kernel.get("x"))) / 2
    cells = [cell.text for cell in page.find("table")[2]]
    assert cells == ["host to device", "1", "2.000", "2.000", "40%", "8.000", "4.00"]


def test_a_clock_that_starts_again_is_followed():
    queued_and_begun = [(0, 900), (150, 50), (2300, 220)]
    done = [(queued, begun, None) for queued, begun in queued_and_begun]
    assert profiles._unwrapped(done, 1000) == [900, 1050, 3220]


def test_a_command_that_has_failed_raises_once(target):
    if target.device.api == "cl":
        features.skip_for(target.device.handle, "a failed command ends its queue")
    if target.device.api != "cl":
        pytest.skip("only OpenCL can fail an event")
    device = target.open()
    twice, buffer = device.program(target.code(SOURCE)).kernel("twice"), device.buffer(X)
    with closed_gate(device) as gate, device.profile() as profile:
        buffer.fill(1, blocking=True)
        cancelled = twice.launch(buffer, global_size=4, wait_for=[gate.event])
        gate.fail()
    with pytest.raises(cl.ExecStatusErrorForEventsInWaitListError):
        str(profile)
    assert [command.kind for command in profile.commands] == ["fill"]
    with pytest.raises(cl.ExecStatusErrorForEventsInWaitListError):
        asyncio.run(asyncio.wait_for(cancelled, 10))
    assert buffer.numpy()[0] == 1
