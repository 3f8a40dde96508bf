"""Map, fill, unmap, launch: where a map points into the object, and where it may not."""

import threading

import numpy as np
import pytest

from kernelbind import cl
from kernelbind.hooks.cl import quirks
from support import features
from support.memory import churn
from support.opencl import SCALE

pytestmark = pytest.mark.executes
SIZE = 1 << 20


@pytest.fixture(params=["as the driver needs", "with a copy"], autouse=True)
def way(request, monkeypatch, runtime):
    if request.param == "with a copy":
        known = quirks.of_context(runtime.context)._replace(maps_in_place=False)
        monkeypatch.setattr(quirks, "of_context", lambda context: known)
        monkeypatch.setattr(runtime, "queue", cl.CommandQueue(runtime.context, runtime.device))


@pytest.mark.parametrize("flags", [0, cl.MemFlags.ALLOC_HOST_PTR, cl.MemFlags.USE_HOST_PTR])
@pytest.mark.parametrize("ending", ["with", "unmap"])
def test_a_launch_sees_what_a_view_wrote_and_the_stale_view_is_harmless(runtime, flags, ending):
    queue, kernel = runtime.queue, runtime.kernel(SCALE, "scale")
    host = np.zeros(SIZE, "f4") if flags == cl.MemFlags.USE_HOST_PTR else None
    buffer = runtime.context.create_buffer(flags, 4 * SIZE, host_ptr=host)
    with queue.map_buffer(buffer, cl.MapFlags.WRITE) as mapping:
        view = np.frombuffer(mapping, "f4")
        view[:] = np.arange(SIZE)
        if ending == "unmap":
            queue.enqueue_unmap_mem_object(buffer, mapping)
    kernel.set_arg(0, buffer)
    kernel.set_arg(1, 2)
    scaled = min(SIZE, features.most_items(runtime.device))
    queue.enqueue_nd_range_kernel(kernel, (scaled,))
    assert np.array_equal(runtime.read(buffer, "f4")[:scaled], 2 * np.arange(scaled))
    assert buffer.map_count == 0 and mapping.closed
    for handle in buffer, kernel:
        handle.close()
    queue.finish()
    churn()
    view[:] = 1
    assert view.sum() == SIZE


def test_the_same_for_shared_virtual_memory(runtime):
    queue, kernel = runtime.queue, runtime.kernel(SCALE, "scale")
    memory = runtime.context.svm_alloc(0, 4 * SIZE)
    with queue.enqueue_svm_map(cl.MapFlags.WRITE, memory)[0] as mapping:
        view = np.frombuffer(mapping, "f4")
        view[:] = 3
    kernel.set_arg_svm_pointer(0, memory)
    kernel.set_arg(1, 2)
    queue.enqueue_nd_range_kernel(kernel, (SIZE,))
    with queue.enqueue_svm_map(cl.MapFlags.READ, memory)[0] as mapping:
        assert (np.frombuffer(mapping, "f4") == 6).all()
    for handle in memory, kernel:
        handle.close()
    queue.finish()
    view[:] = 1


def test_a_command_that_reads_into_a_mapping_is_not_lost_when_that_closes(runtime):
    queue, gate = runtime.queue, runtime.context.create_user_event()
    source, target = runtime.buffer(np.ones(SIZE, "f4")), runtime.buffer(np.zeros(SIZE, "f4"))
    with queue.enqueue_map_buffer(target, cl.MapFlags.WRITE)[0] as mapping:
        threading.Timer(0.1, gate.set_user_event_status).start()
        queue.enqueue_read_buffer(source, mapping, blocking=False, event_wait_list=[gate])
    assert runtime.read(target, "f4").all()


def test_views_agree_before_and_after_python_has_looked_at_a_mapping(runtime):
    buffer = runtime.buffer(np.arange(64, dtype="f4"))
    for turn in range(1, 4):
        with runtime.queue.enqueue_map_buffer(buffer, cl.MapFlags.READ | cl.MapFlags.WRITE)[0] as m:
            np.frombuffer(m, "f4")[:] += 1
            np.frombuffer(m.view() if turn % 2 else m, "f4")[:] += 1
        assert np.array_equal(runtime.read(buffer, "f4"), np.arange(64) + 2 * turn)


def test_a_refused_unmap_leaves_it_mapped(runtime):
    buffer = runtime.buffer(np.zeros(4, "f4"))
    other = cl.CommandQueue(cl.Context([runtime.device]), runtime.device)
    with runtime.queue.enqueue_map_buffer(buffer, cl.MapFlags.WRITE)[0] as mapping:
        with pytest.raises(ValueError, match="another context"):
            other.enqueue_unmap_mem_object(buffer, mapping)
        np.frombuffer(mapping, "f4")[:] = 5
    assert runtime.read(buffer, "f4").tolist() == [5] * 4


def test_two_threads_map_one_svm_address(runtime):
    memory, gate = runtime.context.svm_alloc(0, 4), runtime.context.create_user_event()
    runtime.queue.enqueue_svm_memcpy(memory, b"both")
    seen = []

    def look():
        with runtime.queue.enqueue_svm_map(1, memory, event_wait_list=[gate])[0] as mapping:
            seen.append(bytes(mapping))

    threads = [threading.Thread(target=look, daemon=True) for _ in range(2)]
    for thread in threads:
        thread.start()
    threading.Timer(0.05, gate.set_user_event_status).start()
    for thread in threads:
        thread.join(20)
    assert seen == [b"both"] * 2
