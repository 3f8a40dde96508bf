"""Several mappings of one address, on any queues, open and close in any order."""

import random

import numpy as np
import pytest

from kernelbind import cl
from kernelbind.hooks.cl import quirks
from support import features, machine
from support.memory import eventually
from support.opencl import RGBA8

pytestmark = pytest.mark.executes
READ, WRITE, SIZE = cl.MapFlags.READ, cl.MapFlags.WRITE, 1024
KINDS = ["buffer", "on an array", "on svm", "image", "image on a buffer", "coarse svm", "fine svm"]
DATA = np.random.default_rng(0).integers(0, 256, SIZE, "u1")


class Storage:
    """SIZE bytes, with each object through which they can be mapped and that object's offset."""

    def __init__(self, runtime, kind):
        context, queue, flags = runtime.context, runtime.queue, cl.MemFlags
        if kind.endswith("svm"):
            fine = cl.SVMMemFlags.FINE_GRAIN_BUFFER * (kind == "fine svm")
            svm = context.svm_alloc(fine, 128 + SIZE).part(128)
            queue.enqueue_svm_memcpy(svm, DATA)
        if kind in ("coarse svm", "fine svm"):
            self.objects = [(svm, 0), (svm.part(0), 0), (svm.part(128), 128)]
        elif kind == "image":
            self.objects = [(runtime.image(DATA.reshape(1, -1, 4)), 0)]
        else:
            host = svm if kind == "on svm" else np.append(DATA[:1], DATA)[1:]
            way = flags.USE_HOST_PTR if kind.startswith("on") else flags.COPY_HOST_PTR
            whole = context.create_buffer(flags.READ_WRITE | way, host_ptr=host)
            self.objects = [(whole, 0)]
            if kind == "image on a buffer":
                row = cl.MemObjectType.IMAGE1D_BUFFER
                desc = cl.ImageDesc(image_type=row, image_width=SIZE // 4, mem_object=whole)
                self.objects.append((context.create_image(0, RGBA8, desc), 0))
            elif kind != "on an array":
                for at in 0, 128:
                    region = cl.BufferRegion(origin=at, size=512)
                    self.objects.append((whole.create_sub_buffer(region), at))

    @staticmethod
    def map(queue, memory, flags, offset, size, **options):
        if isinstance(memory, cl.Allocation):
            return queue.enqueue_svm_map(flags, memory.part(offset), size=size, **options)
        if memory.type == cl.MemObjectType.BUFFER:
            return queue.enqueue_map_buffer(memory, flags, offset=offset, size=size, **options)
        return queue.enqueue_map_image(memory, flags, [size // 4], origin=[offset // 4], **options)

    @staticmethod
    def unmap(queue, memory, mapping, **options):
        if isinstance(memory, cl.Allocation):
            return queue.enqueue_svm_unmap(mapping, **options)
        return queue.enqueue_unmap_mem_object(memory, mapping, **options)


def new_queues(runtime):
    unordered = cl.CommandQueueProperties.OUT_OF_ORDER_EXEC_MODE_ENABLE
    context, device = runtime.context, runtime.device
    return [cl.CommandQueue(context, device, properties=each) for each in (0, 0, unordered)]


def play(runtime, kind, seed):
    """While a gate is shut, a call that blocks never returns."""
    chance, queues, storage = random.Random(seed), new_queues(runtime), Storage(runtime, kind)
    gates, events, opened, freed = [], [], [], []
    first = storage.objects[0][0]
    if isinstance(first, cl.Mem):
        first.set_destructor_callback(lambda: freed.append(True))

    def wait_list():
        if chance.random() < 0.3:
            gates.append(runtime.context.create_user_event())
            return gates[-1:]
        return []

    def open_gates():
        while gates:
            gates.pop(chance.randrange(len(gates))).set_user_event_status()

    for _ in range(40):
        queue, step = chance.choice(queues), chance.random()
        if step < 0.45 or not opened:
            (memory, base), offset = chance.choice(storage.objects), chance.choice([0, 0, 128])
            size, waited = chance.choice([4, 8, 64]), wait_list()
            options = {"blocking": not gates and chance.random() < 0.5, "event_wait_list": waited}
            mapping, event = storage.map(queue, memory, READ, offset, size, **options)
            opened.append((memory, mapping, DATA[base + offset :][:size].tobytes()))
            events.append(event)
        elif step < 0.85:
            memory, mapping, wanted = opened.pop(chance.randrange(len(opened)))
            assert gates or chance.random() < 0.5 or bytes(mapping) == wanted
            if step < 0.6:
                mapping.close()
            elif step < 0.75:
                events.append(storage.unmap(queue, memory, mapping, event_wait_list=wait_list()))
        elif step < 0.92:
            queue.enqueue_marker_with_wait_list(event_wait_list=wait_list())
        else:
            open_gates()
        mapping = None
    open_gates()
    while opened:
        assert bytes(opened[-1][1]) == opened.pop()[2]
    for queue in queues:
        queue.finish()
    cl.wait_for_events(events)
    assert {event.command_execution_status for event in events} == {0}
    return freed if isinstance(first, cl.Mem) else [True]


@pytest.fixture
def with_copies(monkeypatch, runtime):
    """A CPU's driver stands in for one whose memory goes away at an unmap."""
    known = quirks.of_context(runtime.context)._replace(maps_in_place=False)
    monkeypatch.setattr(quirks, "of_context", lambda context: known)


@pytest.mark.parametrize("kind", KINDS)
def test_random_orders(runtime, kind):
    for seed in range(12):
        freed = play(runtime, kind, seed)
        assert eventually(lambda freed=freed: runtime.queue.finish() or freed, 5), f"seed {seed}"


@pytest.mark.parametrize("kind", KINDS)
def test_random_orders_with_copies(runtime, with_copies, kind):
    for seed in range(12):
        play(runtime, kind, seed)


@pytest.mark.parametrize("copies", [False, True])
@pytest.mark.parametrize("ending", ["close", "unmap"])
@pytest.mark.parametrize("kind", KINDS)
def test_what_is_written_after_a_second_map_arrives(request, runtime, kind, ending, copies):
    if copies:
        request.getfixturevalue("with_copies")
    queue, storage = new_queues(runtime)[0], Storage(runtime, kind)
    memory = storage.objects[-1][0]
    first, _ = storage.map(queue, memory, READ | WRITE, 0, 8)
    first.view()[:4] = b"earl"
    storage.map(queue, memory, READ, 0, 64)[0].close()
    first.view()[4:] = b"late"
    first.close() if ending == "close" else storage.unmap(queue, memory, first)
    assert bytes(storage.map(queue, memory, READ, 0, 8)[0]) == b"earllate"


def test_three_close_on_a_busy_queue_and_the_driver_counts_none(runtime):
    queue, buffer, gate = runtime.queue, runtime.buffer(DATA), runtime.context.create_user_event()
    mappings = [queue.map_buffer(buffer, READ, size=size) for size in (4, 8, 64)]
    queue.enqueue_marker_with_wait_list(event_wait_list=[gate])
    for mapping in mappings:
        mapping.close()
    gate.set_user_event_status()
    queue.finish()
    assert eventually(lambda: buffer.map_count == 0)


def test_a_program_ends_with_open_and_pending_mappings(runtime):
    features.skip_for(runtime.device, features.FLUSH_WAITS)
    program = f"""
        from kernelbind import cl
        from support.opencl import Runtime
        runtime = Runtime({runtime.name!r})
        buffer, svm = runtime.buffer(bytes(64)), runtime.context.svm_alloc(0, 64)
        kept, gate = [], runtime.context.create_user_event()
        for size, waited in (4, []), (8, [gate]), (16, []), (64, [gate]):
            queue = cl.CommandQueue(runtime.context, runtime.device)
            options = dict(size=size, blocking=False, event_wait_list=waited)
            kept += queue.map_buffer(buffer, 1, **options), queue.enqueue_svm_map(1, svm, **options)
        print(len(kept))
    """
    assert machine.run_python(program) == "8"


def test_a_second_map_is_refused_where_a_first_would_be(runtime):
    buffer = runtime.context.create_buffer(cl.MemFlags.HOST_READ_ONLY, 64)
    with runtime.queue.map_buffer(buffer, READ):
        with pytest.raises(cl.Error):
            runtime.queue.map_buffer(buffer, WRITE)
        assert runtime.queue.map_buffer(buffer, READ).nbytes == 64
    with pytest.raises(ValueError, match="HOST_NO_ACCESS"):
        runtime.queue.map_buffer(runtime.context.create_buffer(cl.MemFlags.HOST_NO_ACCESS, 64), 0)


def test_a_loop_of_blocking_maps_gives_the_events_of_maps(runtime):
    buffer, queue = runtime.buffer(DATA), new_queues(runtime)[0]
    for _ in range(20):
        mapping, event = queue.enqueue_map_buffer(buffer, READ)
        unmapped = queue.enqueue_unmap_mem_object(buffer, mapping)
        assert event.command_type == cl.CommandType.MAP_BUFFER
        assert unmapped.command_type == cl.CommandType.UNMAP_MEM_OBJECT


@pytest.mark.parametrize("kind", ["buffer", "coarse svm"])
def test_an_unmap_on_another_queue_does_not_overtake_its_map(runtime, kind):
    (first, second, _), storage = new_queues(runtime), Storage(runtime, kind)
    memory, gate = storage.objects[0][0], runtime.context.create_user_event()
    mapping, mapped = storage.map(first, memory, READ, 0, 8, blocking=False, event_wait_list=[gate])
    unmapped = storage.unmap(second, memory, mapping)
    second.flush()
    gate.set_user_event_status()
    cl.wait_for_events([mapped, unmapped])
    assert mapping.closed and bytes(storage.map(second, memory, READ, 0, 8)[0]) == bytes(DATA[:8])


@pytest.mark.parametrize("kind", ["buffer", "coarse svm"])
def test_a_mapping_outlives_the_failure_of_another(runtime, kind):
    (first, second, _), storage = new_queues(runtime), Storage(runtime, kind)
    memory, gate = storage.objects[0][0], runtime.context.create_user_event()
    failed, _ = storage.map(first, memory, READ, 0, 8, blocking=False, event_wait_list=[gate])
    good, _ = storage.map(second, memory, READ, 0, 4)
    gate.set_user_event_status(-5)
    with pytest.raises(cl.Error):
        failed.view()
    failed.close()
    assert bytes(good) == bytes(storage.map(second, memory, READ, 0, 4)[0]) == bytes(DATA[:4])
