import os
import subprocess
import sys
import threading
import weakref

import numpy as np
import pytest

from kernelbind import ze
from kernelbind.errors import ClosedError, InUseError
from support import level_zero, machine
from support.memory import churn, eventually


@pytest.mark.executes
def test_a_list_keeps_what_was_appended_while_the_device_may_use_it(rig, lane):
    gate, result = rig.event(), np.zeros(1024, np.uint8)
    source, middle = np.full(1024, 7, np.uint8), rig.context.mem_alloc_device(1024, rig.device)
    alive = [weakref.ref(source), weakref.ref(middle._use())]
    lane.commands.append_memory_copy(middle, source, wait_events=[gate])
    lane.commands.append_barrier()
    lane.commands.append_memory_copy(result, middle)
    lane.start()
    del source, middle
    churn()
    assert all(watcher() is not None for watcher in alive)
    gate.host_signal()
    lane.wait()
    assert result.tolist() == [7] * 1024
    if lane.queue:
        assert alive[0]() is not None, "a regular list may run again"
        lane.commands.reset()
    assert [watcher() for watcher in alive] == [None, None]


@pytest.mark.executes
@pytest.mark.parametrize("between", ["nothing", "a short wait", "another list", "a close"])
@pytest.mark.parametrize("end", ["list", "event"])
def test_a_list_keeps_what_it_is_given_again_and_again(rig, between, end):
    commands, other, gate, done = rig.immediate(), rig.immediate(), rig.event(), rig.event()
    # A view of shared memory would keep the fast path from letting go by itself.
    source, target = (rig.context.mem_alloc_host(64) for _ in range(2))
    source.view()[:] = bytes([7] * 64)
    gate.host_signal()
    for is_last in False, False, True:
        commands.host_synchronize()
        done.host_reset()
        if is_last:
            gate.host_reset()
            target.view()[:] = bytes(64)
        commands.append_memory_copy(target, source, signal_event=done, wait_events=[gate])
    alive = weakref.ref(source._use())
    del source
    if between == "a short wait":
        assert commands.host_synchronize(1000) is ze.Result.NOT_READY
    elif between == "another list":
        other.append_barrier()
        other.host_synchronize()
    elif between == "a close":
        other.close()
    churn()
    assert alive() is not None
    gate.host_signal()
    wait = (commands if end == "list" else done).host_synchronize
    assert eventually(lambda: [wait(), alive()][1] is None)
    assert bytes(target.view()) == bytes([7] * 64)


@pytest.mark.executes
def test_work_outlasts_its_closed_list_and_queue(rig, lane):
    gate, done, result = rig.event(), rig.event(), np.zeros(4, np.uint8)
    lane.commands.append_memory_copy(result, b"abcd", signal_event=done, wait_events=[gate])
    lane.start()
    alive = weakref.ref(lane.commands._use())
    for handle in filter(None, [lane.commands, lane.queue]):
        handle.close()
    assert done.query_status() is done.host_synchronize(1000) is ze.Result.NOT_READY
    gate.host_signal()
    assert done.host_synchronize() is ze.Result.SUCCESS and result.tobytes() == b"abcd"
    while alive() is not None:
        done.query_status()


def test_an_immediate_list_that_nobody_synchronizes_stays_small(rig):
    commands, done, alive = rig.immediate(), rig.event(), []
    target = rig.context.mem_alloc_host(4)
    for _ in range(1000):
        alive.append(weakref.ref(source := np.zeros(4, np.uint8)))
        commands.append_memory_copy(target, source, signal_event=done)
        done.host_synchronize()
        done.host_reset()
    assert sum(watcher() is not None for watcher in alive) < 200


@pytest.mark.live_device
def test_a_running_list_cannot_be_reset(rig):
    gate, queue = rig.event(), ze.CommandQueue(rig.context, rig.device)
    first, second = (ze.CommandList(rig.context, rig.device) for _ in range(2))
    second.append_wait_on_events([gate])
    fence = ze.Fence(queue)
    for commands in (first, second):
        commands.close_recording()
        queue.execute_command_lists([commands], fence if commands is first else None)
    assert fence.host_synchronize() is fence.query_status() is ze.Result.SUCCESS
    fence.reset()
    assert fence.query_status() is queue.synchronize(0) is ze.Result.NOT_READY
    first.reset()
    with pytest.raises(InUseError, match="synchronize first"):
        second.reset()
    gate.host_signal()
    second.reset()


def test_the_order_of_recording_is_checked(rig):
    commands, queue = (
        ze.CommandList(rig.context, rig.device),
        ze.CommandQueue(rig.context, rig.device),
    )
    with pytest.raises(ValueError, match=r"needs close_recording\(\) first"):
        queue.execute_command_lists([commands])
    with pytest.raises(ValueError, match="is immediate"):
        queue.execute_command_lists([rig.immediate()])
    commands.close_recording()
    with pytest.raises(ValueError, match="closed for recording"):
        commands.append_barrier()
    commands.close()
    with pytest.raises(ClosedError, match=r"call close_recording\(\) rather than close"):
        queue.execute_command_lists([commands])


def test_a_kernel_lets_go_of_a_replaced_argument_and_of_all_when_closed(rig):
    kernel, alive = rig.kernel("saxpy"), []
    for _ in range(2):
        memory = rig.context.mem_alloc_host(4)
        kernel.set_argument_value(0, memory)
        alive.append(weakref.ref(memory._use()))
    del memory
    assert [watcher() is None for watcher in alive] == [True, False]
    kernel.close()
    assert alive[1]() is None


@pytest.mark.live_device
def test_two_host_functions_fire_after_a_collection(rig, lane):
    fired = []
    for word in ("first", "second"):
        lane.commands.append_host_function(
            lambda word=word: fired.append((word, threading.get_ident()))
        )
    churn()
    lane.run()
    assert [word for word, _ in fired] == ["first", "second"]
    assert fired[0][1] != threading.get_ident()


@pytest.mark.live_device
def test_timestamps_come_with_their_status(rig, lane):
    done = rig.event(ze.EventPoolFlags.KERNEL_TIMESTAMP)
    assert done.query_kernel_timestamp()[0] is ze.Result.NOT_READY
    lane.commands.append_memory_fill(rig.context.mem_alloc_host(1 << 16), b"x", signal_event=done)
    lane.run()
    status, times = done.query_kernel_timestamp()
    assert status is ze.Result.SUCCESS and times.global_.kernel_start < times.global_.kernel_end


WORKOUT = """
import gc, sys
import numpy as np
from kernelbind import ze
from support.level_zero import Rig

rig = Rig()
kernel, y, done = rig.kernel("saxpy"), rig.shared(np.ones(4, "f4")), rig.event()
for position, value in enumerate([rig.context.mem_alloc_host(16), y, 0]):
    kernel.set_argument_value(position, value)
commands, queue = ze.CommandList(rig.context, rig.device), ze.CommandQueue(rig.context, rig.device)
commands.append_launch_kernel(kernel, (4,), signal_event=done)
commands.close_recording()
cycle = [rig, kernel, ze.Fence(queue), ze.Sampler(rig.context, rig.device)]
cycle.append(cycle)
queue.execute_command_lists([commands], cycle[2])
if sys.argv[1] == "parents first":
    for handle in (rig.context, rig.module, queue, commands, kernel, y):
        handle.close()
if sys.argv[1] == "collected":
    del rig, kernel, cycle, commands, queue
    done.host_synchronize()
    gc.collect()
if sys.argv[1] == "leaked":
    import ctypes
    ctypes.pythonapi.Py_IncRef(ctypes.py_object(kernel._use()))
"""


@pytest.mark.parametrize("ending", ["left alive", "parents first", "collected", "leaked"])
@pytest.mark.stand_in
def test_intels_checkers_find_no_leak_and_no_wrong_order(rig, ending):
    switches = {"ZEL_ENABLE_BASIC_LEAK_CHECKER": "1", "ZE_ENABLE_HANDLE_LIFETIME": "1"}
    done = subprocess.run(
        [sys.executable, "-c", WORKOUT, ending],
        env=os.environ | switches | {"PYTHONPATH": str(machine.ROOT / "tests")},
        capture_output=True,
        text=True,
        check=True,
        timeout=60,
    )
    assert "zeKernelCreate = 1" in done.stderr and "Exception" not in done.stderr, done.stderr
    assert ("LEAK" in done.stderr) == (ending == "leaked"), done.stderr


@pytest.mark.live_device
@pytest.mark.skipif(machine.IS_OLD_GPU, reason="this driver's immediate lists block in the append")
def test_exit_with_work_that_never_ends(rig):
    program = """
    from kernelbind.hooks.ze import work
    from support.level_zero import Rig
    work._EXIT_PATIENCE = 0.1
    rig = Rig()
    memory = rig.context.mem_alloc_host(8)
    rig.immediate().append_memory_fill(memory, b"x", wait_events=[rig.event()])
    print("done")
    """
    assert machine.run_python(program) == "done"


def test_an_inherited_handle_raises_in_a_forked_child(rig):
    program = """
    import os, warnings
    from kernelbind.errors import ForkError
    from support.level_zero import Rig
    warnings.simplefilter("ignore", DeprecationWarning)
    rig = Rig()
    if not os.fork():
        try:
            rig.kernel("saxpy")
        except ForkError:
            rig.module.close()
            os._exit(7)
    print(os.waitstatus_to_exitcode(os.wait()[1]), rig.kernel("saxpy").get_name())
    """
    assert machine.run_python(program) == "7 saxpy"


@pytest.mark.stand_in
def test_graphs_linked_modules_and_mapped_memory_keep_their_parts():
    program = """
    import re
    from kernelbind import ze
    from support.level_zero import SOURCE, Recorder, Rig
    rig, recorder = Rig(), Recorder()
    def destroyed():
        return [name for name in recorder.names() if re.search("Destroy|Free|Unmap", name)]

    commands = rig.immediate()
    commands.begin_graph_capture_ext()
    commands.append_memory_fill(rig.context.mem_alloc_host(8), b"x")
    runnable = commands.end_graph_capture_ext().instantiate_ext()
    commands.host_synchronize()
    assert "zeMemFree" not in destroyed()
    runnable.close()
    assert destroyed() == ["zeExecutableGraphDestroyExt", "zeGraphDestroyExt", "zeMemFree"]

    first, second = rig.build(SOURCE), rig.build(SOURCE)
    ze.module_dynamic_link([first, second])
    destroyed(), first.close()
    assert destroyed() == []
    second.close()
    assert destroyed() == ["zeModuleDestroy"] * 2

    addresses = rig.context.virtual_mem_reserve(8192)
    physical = ze.PhysicalMem(rig.context, rig.device, ze.PhysicalMemDesc(size=4096))
    rig.context.virtual_mem_map(addresses.part(4096), physical, 1)
    physical.close()
    assert destroyed() == []
    addresses.close()
    print(*destroyed())
    """
    assert (
        level_zero.run_recording(program)
        == "zeVirtualMemUnmap zePhysicalMemDestroy zeVirtualMemFree"
    )


@pytest.mark.stand_in
def test_a_clone_keeps_what_its_source_has_let_go_of():
    program = """
    import weakref
    import numpy as np
    from kernelbind import ze
    from support.level_zero import Rig
    rig, data = Rig(), np.zeros(8, np.uint8)
    source, alive = ze.CommandList(rig.context, rig.device), weakref.ref(data)
    source.append_memory_copy(rig.context.mem_alloc_host(8), data)
    source.close_recording()
    clone = source.create_clone_exp()
    source.reset()
    del data
    assert alive() is not None
    clone.close()
    print(alive())
    """
    assert level_zero.run_recording(program) == "None"


@pytest.mark.stand_in
def test_only_the_metrics_that_the_program_made_are_destroyed():
    program = """
    from kernelbind import zet
    from support.level_zero import Recorder, Rig
    device, recorder = zet.Device(Rig().device), Recorder()
    recorder.calls()
    [group.metric_get() for group in device.metric_group_get()]
    print(*[name for name in recorder.names() if "Destroy" in name], end="|")
    values = [zet.MetricProgrammableParamValueExp()]
    device.metric_programmable_get_exp()[0].metric_create_from_programmable_exp2(values, "a", "b")
    print(*[name for name in recorder.names() if "Destroy" in name])
    """
    assert level_zero.run_recording(program) == "|zetMetricDestroyExp zetMetricDestroyExp"
