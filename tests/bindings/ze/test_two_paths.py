"""The runner and the Python wrappers give the same, for random calls of every typed function."""

import weakref

import numpy as np
import pytest

from kernelbind import ze, zer, zes, zet
from support import level_zero, machine, two_paths

pytestmark = two_paths.needs_extension


@pytest.mark.stand_in
@pytest.mark.parametrize("seed", two_paths.seeds(8))
def test_every_function_does_the_same_on_both_paths(seed):
    pairs = two_paths.run_both(
        ["level_zero", "StandIn"],
        seed,
        KERNELBIND_TEST_DRIVER="record",
        KERNELBIND_ZE_LIBRARY=machine.driver_file(level_zero.NEWER_LOADER),
        ZE_ENABLE_ALT_DRIVERS=machine.driver_file(level_zero.DRIVER),
        ZE_ENABLE_VALIDATION_LAYER=0,
    )
    two_paths.check(pairs, [ze, zes, zet, zer])


@pytest.mark.release
@pytest.mark.intel_gpu
@pytest.mark.skipif(not machine.GPU, reason="random calls are not for real hardware")
@pytest.mark.parametrize("seed", range(3))
def test_what_intels_driver_has_does_the_same_on_both_paths(seed):
    pairs = two_paths.run_both(["level_zero", "Intel"], seed)
    assert not (found := two_paths.differences(pairs)), "\n".join(found.values())
    assert len({ours.function for ours, _ in pairs if ours.has_succeeded}) > 80


@pytest.mark.stand_in
def test_a_call_may_lock_any_number_of_lists(rig):
    queue, commands = (cls(rig.context, rig.device) for cls in (ze.CommandQueue, ze.CommandList))
    with pytest.raises(ValueError, match=r"command_lists\[0\]"):
        queue.execute_command_lists([commands] * 300_000)


@pytest.mark.executes
def test_a_steady_loop_holds_each_array_until_its_wait(rig):
    lane, memory, gate = rig.immediate(), rig.context.mem_alloc_host(64), rig.event()
    for _ in range(5):
        gate.host_reset()
        seen = weakref.ref(host := np.zeros(64, "u1"))
        lane.append_memory_copy(memory, host, wait_events=[gate])
        del host
        assert lane.host_synchronize(0) == ze.Result.NOT_READY and seen() is not None
        gate.host_signal()
        assert lane.host_synchronize() == ze.Result.SUCCESS and seen() is None
