"""After Ctrl-C no command goes on writing the program's own array, unless it is pressed twice."""

import asyncio
import time

import numpy as np
import pytest

from support.gates import closed_gate
from support.long_work import LONG, SLOW, ended_by_ctrl_c


@pytest.fixture
def slow(target):
    if target.device.api != "cl":
        pytest.skip("our stand-in driver runs a kernel as it is appended")
    kernel = target.kernel(SLOW, "slow").global_size(1)
    kernel(np.ones(1, "u4"), np.ones(1, "u4"))
    return kernel


def test_ctrl_c_lets_a_kernel_finish_with_the_callers_array(target, slow):
    turns, result = np.array([LONG[target.device.kind]], "u4"), np.zeros(1, "u4")
    with ended_by_ctrl_c(0.03):
        slow(turns, result)
        time.sleep(10)
    result[0] = 5
    target.device.finish()
    assert result[0] == 5


def test_ctrl_c_lets_a_read_finish(target, slow):
    device, found = target.device, np.zeros(1, "u4")
    result = device.buffer(found)
    slow.set_args(device.buffer(np.array([LONG[device.kind]], "u4")), result).dispatch()
    with ended_by_ctrl_c(0.03):
        result.read()
        time.sleep(10)
    assert found[0] == LONG[device.kind]


@pytest.mark.parametrize("call", ["kernel", "read"])
def test_a_second_ctrl_c_names_the_array(target, slow, call):
    device, found = target.device, np.zeros(1, "u4")
    if call == "kernel" and target.is_like_a_gpu:
        pytest.skip("a GPU's call may work on a stage, and then one Ctrl-C ends it")
    turns, result = device.buffer(np.array([2 * LONG[device.kind]], "u4")), device.buffer(found)
    with ended_by_ctrl_c(0.05, times=2) as interrupt:
        if call == "kernel":
            slow(turns, found)
        else:
            slow.set_args(turns, result).dispatch()
            result.read()
    (note,) = interrupt.value.__notes__
    assert ("argument 1" if call == "kernel" else "uint32 array of shape (1,)") in note
    assert found[0] == 0
    device.finish()


@pytest.mark.executes
@pytest.mark.parametrize("wait", ["event", "stream", "device", "await", "numpy", "profile"])
def test_ctrl_c_ends_each_wait_for_a_stream(target, wait):
    """The gate opens only after the wait has ended, so a deaf wait would hang."""
    device, side = target.device, target.device.stream()
    buffer = device.zeros(4, "i4")

    async def awaiting():
        await filled

    # The loop is made first, since a Ctrl-C while it is being made would leave its sockets open.
    with closed_gate(device) as gate, asyncio.Runner() as runner:
        with device.profile() as profile:
            filled = buffer.fill(5, blocking=False, stream=side, wait_for=[gate.event])
        waits = {
            "event": filled.wait,
            "stream": side.finish,
            "device": device.finish,
            "await": lambda: runner.run(awaiting()),
            "numpy": lambda: buffer.numpy(wait_for=[filled]),
            "profile": lambda: str(profile),
        }
        with ended_by_ctrl_c(0.03):
            waits[wait]()
        assert not filled.done
    assert buffer.numpy(stream=side).tolist() == [5] * 4 and len(profile.commands) == 1
    device.finish()


@pytest.mark.parametrize("kind", ["buffer", "block", "image"])
def test_ctrl_c_lets_a_copy_into_out_finish(target, slow, kind):
    device, found = target.device, np.zeros((128, 128), "u4")
    if kind == "image" and not device.handle.image_support:
        pytest.skip("the device has no images")
    whole = device.buffer(np.full((128, 128 + (kind == "block")), 7, "u4"))
    source = device.image(whole) if kind == "image" else whole.block[:, :128]
    # On a slow machine, a first call may not have queued its copy when Ctrl-C comes.
    source.numpy(out=found.copy())
    slow.dispatch(device.buffer(np.array([LONG[device.kind]], "u4")), device.zeros(1, "u4"))
    with ended_by_ctrl_c(0.03):
        source.numpy(out=found)
        time.sleep(10)
    assert (found == 7).all()
