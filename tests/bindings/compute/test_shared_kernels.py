"""Threads that set up and dispatch one kernel get their own result, or InUseError."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from kernelbind.errors import InUseError

COUNT = "kernel void count(global int *total, int step) { total[get_global_id(0)] += step; }"


@pytest.fixture
def kernel(target):
    return target.kernel(COUNT, "count").global_size(1)


@pytest.fixture
def in_another_thread():
    with ThreadPoolExecutor(1) as pool:
        yield lambda work: pool.submit(work).result()


@pytest.mark.parametrize("change", ["set_args", "set_arg", "global_size", "global_offset"])
def test_a_setting_that_another_thread_has_changed_stops_a_dispatch(
    target, kernel, in_another_thread, change
):
    ours, theirs = (target.device.zeros(2, "i4") for _ in range(2))
    given = {"set_args": (theirs, 1), "set_arg": (1, 7), "global_size": (2,), "global_offset": (1,)}
    kernel.set_args(ours, 1)
    in_another_thread(lambda: getattr(kernel, change)(*given[change]))
    for launch in kernel.dispatch, kernel.launch:
        with pytest.raises(InUseError, match="own copy"):
            launch()
    kernel.set_args(ours, 1).global_size(1).global_offset(0).dispatch()
    assert ours.numpy().tolist() == [1, 0] and not theirs.numpy().any()


def test_threads_may_take_turns_and_share_the_setting_up(target, kernel, in_another_thread):
    total = target.device.zeros(1, "i4")
    kernel.set_arg(0, total)
    in_another_thread(lambda: kernel.set_arg(1, 1).dispatch())
    kernel.dispatch()
    in_another_thread(lambda: kernel.set_arg(1, 10))
    kernel.dispatch()
    in_another_thread(kernel.dispatch)
    assert total.numpy()[0] == 22


def test_racing_threads_count_each_dispatch_in_their_own_buffer(target, kernel):
    def work(total):
        done = 0
        for _ in range(300):
            try:
                kernel.set_args(total, 1).dispatch()
                done += 1
            except InUseError:
                pass
        return done

    totals = [target.device.zeros(1, "i4") for _ in range(2)]
    with ThreadPoolExecutor(2) as pool:
        counts = list(pool.map(work, totals))
    assert [each.numpy()[0] for each in totals] == counts and all(counts)
