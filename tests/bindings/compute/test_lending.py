"""A device that shares the host's memory works on a call's arrays themselves."""

import gc
import time
import weakref

import numpy as np
import pytest

from kernelbind import cl
from kernelbind import runtime as rt
from kernelbind.hooks.cl import quirks
from support import features, machine
from support.long_work import LONG, SLOW, ended_by_ctrl_c
from support.memory import eventually, placed

SOURCE = "kernel void where(global float *x, global ulong *at) { *at = (ulong)x; }"
WIDE = "kernel void where(global float *x, global ulong *at) { *at = (ulong)(global float16 *)x; }"
ADD = "kernel void add(global const float *x, global float *y) { y[0] += x[0]; }"


@pytest.fixture
def integrated(target):
    if target.name != "integrated-stand-in":
        pytest.skip("it lends through no buffer")
    return type(target)(target.name)


@pytest.mark.executes
@pytest.mark.parametrize(
    "source, misalignment, is_lent",
    [(SOURCE, 16, True), (SOURCE, 4, False), (WIDE, 16, False), (WIDE, 64, True), (WIDE, 0, True)],
)
def test_a_cpu_works_on_the_array_itself_if_it_is_aligned_as_the_kernel_may_assume(
    target, source, misalignment, is_lent
):
    if target.is_like_a_gpu:
        pytest.skip("the device is given copies")
    if target.device.api == "cl":
        features.require(target.device.handle, "system SVM")
    # SPIR-V doesn't tell which types a kernel casts to.
    is_lent = is_lent and (target.takes_source or not misalignment)
    kernel, at = target.kernel(source, "where"), np.zeros(1, "u8")
    x = placed(np.ones(16, "f4"), misalignment)
    for _ in range(3):
        kernel(x, at, global_size=1)
        assert at[0] == x.ctypes.data if is_lent else at[0] % 128 == 0


@pytest.mark.executes
@pytest.mark.parametrize("n, is_lent", [(16, True), (1 << 18, True), (15, False)])
def test_an_integrated_gpu_is_lent_whole_cache_lines(integrated, n, is_lent):
    kernel, at = integrated.kernel(SOURCE, "where"), np.zeros(1, "u8")
    for _ in range(3):
        kernel(x := placed(np.ones(n, "f4"), 0), at, global_size=1)
        assert (at[0] == x.ctypes.data) == is_lent


@pytest.mark.executes
def test_results_come_back_where_the_driver_copies_a_lent_array(target, monkeypatch):
    """A discrete GPU's does, so here one passes for an integrated one."""
    if (target.device.api, target.device.kind) != ("cl", "gpu"):
        pytest.skip("no CPU's driver copies")
    monkeypatch.setattr(cl.Device, "host_unified_memory", True)
    monkeypatch.setattr(
        quirks, "of_context", lambda context: quirks.Quirks(works_on_host_arrays=True)
    )
    fresh, x, y = type(target)(target.name), *(placed(np.zeros(16, "f4"), 0) for _ in "xy")
    add = fresh.kernel(ADD, "add")
    for turn in range(1, 4):
        x[0] = turn
        add(x, y, global_size=1)
    assert y[0] == 6 and not fresh.device._backend.pool.idle


@pytest.mark.executes
def test_an_array_that_the_driver_refuses_is_copied(integrated, monkeypatch):
    """A stand-in refuses it, as a driver may with memory that it can't pin."""

    def refuse(*arguments, **keywords):
        raise rt.failure(cl.Error, cl.Status.INVALID_HOST_PTR, "clCreateBuffer")

    add, x, y = integrated.kernel(ADD, "add"), *(placed(np.ones(16, "f4"), 0) for _ in "xy")
    monkeypatch.setattr(cl.Context, "create_buffer", refuse)
    add(x, y, global_size=1)
    assert y[0] == 2


@pytest.mark.executes
@pytest.mark.parametrize("earlier_calls", [0, 2])
def test_a_second_ctrl_c_ends_a_call_and_what_it_lent_stays_held(target, earlier_calls):
    if target.device.api != "cl":
        pytest.skip("our stand-in driver runs a kernel as it is appended")
    if target.is_like_a_gpu and target.name != "integrated-stand-in":
        pytest.skip("a discrete GPU works on copies, so nothing is lent")
    fresh = type(target)(target.name)
    kernel = fresh.kernel(SLOW, "slow")
    # On a busy machine Ctrl-C may come too early, or the kernel may end before the test looks.
    for longer in 1, 2, 4, 8:
        turns, result = (placed(np.ones(32, "u4"), 0) for _ in "ab")
        for _ in range(earlier_calls):
            kernel(turns, result, global_size=1)
        turns[0], seen = longer * LONG[fresh.device.kind], weakref.ref(result.base)
        with ended_by_ctrl_c(0.05 * longer, times=2) as interrupt:
            kernel(turns, result, global_size=1)
            time.sleep(10)
        was_given_up = hasattr(interrupt.value, "__notes__")
        marker = fresh.device.queue.enqueue_marker_with_wait_list()
        fresh.device.queue.flush()
        del result, interrupt
        gc.collect()
        is_held = seen() is not None
        if was_given_up and marker.command_execution_status > 0:
            break
        fresh.device.finish()
    else:
        pytest.fail("No call was given up while its kernel ran.")
    assert is_held
    assert eventually(lambda: [fresh.device.finish(), seen()][1] is None)


@pytest.mark.executes
def test_a_call_keeps_nothing_that_it_lent(integrated):
    add = integrated.kernel(ADD, "add")
    for _ in range(3):
        x, y = (placed(np.ones(16, "f4"), 0) for _ in "xy")
        seen = weakref.ref(x.base), weakref.ref(y.base)
        add(x, y, global_size=1)
        assert y[0] == 2
        del x, y
        assert [each() for each in seen] == [None, None]


@pytest.mark.skipif(not machine.GPU, reason="it takes Intel's GPU driver")
@pytest.mark.parametrize("misalignment, n", [(0, 1024), (64, 16), (16, 1024), (0, 1000)])
def test_intels_driver_says_that_it_copies_nothing_that_is_lent(misalignment, n):
    """At this level it tells only of buffers that are not copied."""
    program = f"""
        import numpy as np
        from kernelbind import compute
        from support.memory import placed

        add = compute.open_device("cl").program({ADD!r}).kernel("add")
        x, y = (placed(np.ones({n}, "f4"), {misalignment}) for _ in "xy")
        for _ in range(3):
            add(x, y, global_size=1)
        """
    hints = machine.run_python(program, NEOReadDebugKeys=1, PrintDriverDiagnostics=1)
    is_lent = not (misalignment % 64 or n % 16 or machine.IS_DISCRETE)
    assert hints.count("clCreateBuffer with pointer") == 6 * is_lent
    assert (
        hints.count("clEnqueueMapBuffer") == hints.count("clEnqueueUnmapMemObject") == 3 * is_lent
    )
