import array

import numpy as np
import pytest

from kernelbind import cl
from kernelbind.errors import ClosedError
from support import features
from support.memory import at_page_end, churn, eventually
from support.opencl import SCALE

Flags = cl.MemFlags
X = np.arange(64, dtype=np.float32)


def test_buffer_info(runtime):
    buffer = runtime.context.create_buffer(Flags.READ_ONLY, 256)
    assert (buffer.type, buffer.flags, buffer.size) == (
        cl.MemObjectType.BUFFER,
        Flags.READ_ONLY,
        256,
    )
    assert (buffer.host_ptr, buffer.map_count, buffer.offset, buffer.reference_count) == (
        0,
        0,
        0,
        1,
    )
    assert (buffer.context, buffer.associated_memobject) == (runtime.context, None)
    assert (buffer.uses_svm_pointer, buffer.properties) == (False, [])
    assert buffer.get_info(cl.MemInfo.SIZE) == np.uintp(256).tobytes()


@pytest.mark.live_device
def test_create_with_properties_copies(runtime):
    source = X.copy()
    buffer = runtime.context.create_buffer_with_properties(Flags.COPY_HOST_PTR, host_ptr=source)
    source[:] = 0
    np.testing.assert_array_equal(runtime.read(buffer, "f4"), X)


@pytest.mark.live_device
def test_use_host_ptr_is_neither_copied_nor_freed(runtime):
    memory = X.copy()
    buffer = runtime.context.create_buffer(Flags.USE_HOST_PTR, host_ptr=memory)
    assert buffer.host_ptr == memory.ctypes.data
    del memory
    churn()
    np.testing.assert_array_equal(runtime.read(buffer, "f4"), X)
    with pytest.raises(ValueError, match="host_ptr is read-only"):
        runtime.context.create_buffer(Flags.USE_HOST_PTR, host_ptr=bytes(64))


@pytest.mark.parametrize("kind", [bytearray, memoryview, lambda data: array.array("B", data)])
@pytest.mark.live_device
def test_any_buffer_object_is_written_in_place(runtime, kind):
    buffer, target = runtime.buffer(bytes(8)), kind(bytearray(4))
    runtime.queue.enqueue_write_buffer(buffer, b"abcdef", offset=2, size=5)
    runtime.queue.enqueue_read_buffer(buffer, target, offset=4)
    assert bytes(target) == b"cde\0"


def test_bad_host_memory_is_refused_by_name(runtime):
    buffer, read = runtime.buffer(X), runtime.queue.enqueue_read_buffer
    with pytest.raises(ValueError, match="ptr has 8 bytes, but this call needs 16"):
        read(buffer, bytearray(8), size=16)
    with pytest.raises(ValueError, match="ptr is read-only"):
        read(buffer, bytes(8))
    with pytest.raises(ValueError, match="ptr must be contiguous"):
        read(buffer, X.copy()[::2])
    with pytest.raises(ValueError, match="buffer has 256 bytes"):
        read(buffer, bytearray(8), offset=2**64 - 4)
    with pytest.raises(ValueError, match="host_ptr has 8 bytes, but this call needs 9"):
        runtime.context.create_buffer(Flags.COPY_HOST_PTR, 9, host_ptr=bytes(8))
    with pytest.raises(TypeError, match="size is needed"):
        runtime.context.create_buffer(Flags.READ_WRITE)


def test_a_failed_call_names_its_status_and_function(runtime):
    with pytest.raises(cl.InvalidBufferSizeError) as raised:
        runtime.context.create_buffer(Flags.READ_WRITE, 0)
    assert isinstance(raised.value, cl.Error)
    assert raised.value.status is cl.Status.INVALID_BUFFER_SIZE
    assert raised.value.function == "clCreateBuffer"
    assert str(raised.value) == "clCreateBuffer failed with INVALID_BUFFER_SIZE (-61)"


@pytest.mark.executes
def test_copy_fill_and_migrate(runtime):
    source, target = runtime.buffer(X), runtime.buffer(np.zeros(64, "f4"))
    runtime.queue.enqueue_fill_buffer(target, np.float32(7), offset=8)
    runtime.queue.enqueue_copy_buffer(source, target, src_offset=240, dst_offset=16)
    moved = runtime.queue.enqueue_migrate_mem_objects([target], flags=cl.MemMigrationFlags.HOST)
    assert moved.command_type is cl.CommandType.MIGRATE_MEM_OBJECTS
    assert runtime.read(target, "f4")[:10].tolist() == [0, 0, 7, 7, 60, 61, 62, 63, 7, 7]
    with pytest.raises(ValueError, match="pattern must have"):
        runtime.queue.enqueue_fill_buffer(target, b"abc")


@pytest.mark.executes
def test_rectangles(runtime):
    cube = np.arange(4 * 5 * 6, dtype=np.uint8).reshape(4, 5, 6)
    pitches = {"buffer_row_pitch": 6, "buffer_slice_pitch": 30}
    source, queue = runtime.buffer(cube), runtime.queue
    box = at_page_end(np.zeros((2, 3, 4), np.uint8))
    queue.enqueue_read_buffer_rect(source, (4, 3, 2), box, buffer_origin=(1, 2, 1), **pitches)
    np.testing.assert_array_equal(box, cube[1:3, 2:5, 1:5])

    target, expected = runtime.buffer(np.zeros_like(cube)), np.zeros_like(cube)
    queue.enqueue_write_buffer_rect(target, (4, 3, 2), box, **pitches)
    queue.enqueue_copy_buffer_rect(
        source, target, (2, 2), src_row_pitch=6, dst_row_pitch=6, dst_origin=(4, 18)
    )
    expected[:2, :3, :4], expected[3, 3:, 4:] = box, cube[0, :2, :2]
    np.testing.assert_array_equal(runtime.read(target, "u1"), expected.ravel())
    with pytest.raises(ValueError, match="ptr has 24 bytes, but this call needs 25"):
        queue.enqueue_read_buffer_rect(source, (4, 3, 2), box, host_origin=(1,), **pitches)


@pytest.mark.live_device
def test_a_sub_buffer_outlives_its_closed_parent(runtime):
    step = runtime.device.mem_base_addr_align // 8
    data = np.arange(step, dtype=np.int32)
    parent = runtime.buffer(data)
    part = parent.create_sub_buffer(cl.BufferRegion(origin=step, size=16))
    assert (part.associated_memobject, part.offset) == (parent, step)
    with pytest.raises(ValueError, match="region ends at"):
        parent.create_sub_buffer(cl.BufferRegion(origin=2**64 - step, size=step + 4))
    parent.close()
    np.testing.assert_array_equal(runtime.read(part, "i4"), data[step // 4 :][:4])


@pytest.mark.live_device
def test_mapping(runtime):
    buffer, queue = runtime.buffer(X), runtime.queue
    mapping, event = queue.enqueue_map_buffer(
        buffer, cl.MapFlags.READ | cl.MapFlags.WRITE, offset=16
    )
    assert (mapping.nbytes, event.command_type) == (240, cl.CommandType.MAP_BUFFER)
    view = np.frombuffer(mapping, "f4")
    view += 100
    with pytest.raises(ValueError, match="not one of memobj"):
        queue.enqueue_unmap_mem_object(runtime.buffer(X), mapping)
    queue.enqueue_unmap_mem_object(buffer, mapping).wait()
    with pytest.raises(ClosedError):
        mapping.view()
    assert runtime.read(buffer, "f4")[3:6].tolist() == [3, 104, 105]


@pytest.mark.live_device
def test_a_dropped_mapping_unmaps_itself_after_its_last_view(runtime):
    buffer = runtime.buffer(X)
    view = runtime.queue.enqueue_map_buffer(buffer, cl.MapFlags.READ)[0].view()
    runtime.queue.finish()
    assert view.readonly
    assert bytes(view) == X.tobytes()
    features.skip_for(runtime.device, "CL_MEM_MAP_COUNT is always 0")
    assert buffer.map_count == 1
    del view
    runtime.queue.finish()
    assert eventually(lambda: buffer.map_count == 0)


@pytest.mark.executes
def test_viewing_a_mapping_waits_for_it(runtime):
    size = min(1 << 22, features.most_items(runtime.device))
    buffer, kernel = runtime.buffer(np.ones(size, "f4")), runtime.kernel(SCALE, "scale")
    kernel.set_arg(0, buffer)
    kernel.set_arg(1, 3)
    runtime.queue.enqueue_nd_range_kernel(kernel, [size])
    mapping, event = runtime.queue.enqueue_map_buffer(buffer, cl.MapFlags.READ, blocking=False)
    event.close()
    assert (np.frombuffer(mapping, "f4") == 3).all()


def test_destructor_callback(runtime):
    buffer, fired = runtime.buffer(X), []
    buffer.set_destructor_callback(lambda: fired.append(True))
    churn()
    assert fired == []
    buffer.close()
    assert eventually(lambda: fired == [True])


def test_pipe(runtime):
    pipe = runtime.context.create_pipe(Flags.READ_WRITE, 4, 16)
    assert (pipe.pipe_packet_size, pipe.pipe_max_packets, pipe.pipe_properties) == (4, 16, [])
    assert pipe.get_pipe_info(cl.PipeInfo.PACKET_SIZE) == np.uint32(4).tobytes()
    source = """
    kernel void put(write_only pipe int p) { int v = 42; write_pipe(p, &v); }
    kernel void get(read_only pipe int p, global int *out) { read_pipe(p, out); }"""
    put, get = (runtime.kernel(source, name, "-cl-std=CL2.0") for name in ("put", "get"))
    out = runtime.buffer(bytes(4))
    with pytest.raises(TypeError, match="must be a Mem of type PIPE"):
        put.set_arg(0, out)
    put.set_arg(0, pipe)
    get.set_arg(0, pipe)
    get.set_arg(1, out)
    runtime.queue.enqueue_task(put)
    runtime.queue.enqueue_task(get)
    assert runtime.read(out, "i4").tolist() == [42]


def test_a_buffer_is_neither_a_pipe_nor_an_image(runtime):
    for name in ("pipe_packet_size", "image_width"):
        with pytest.raises(TypeError, match="BUFFER"):
            getattr(runtime.buffer(X), name)


def test_a_read_only_mapping_is_refused_where_c_writes(runtime):
    mapping, _ = runtime.queue.enqueue_map_buffer(runtime.buffer(bytes(8)), cl.MapFlags.READ)
    with mapping, pytest.raises(ValueError, match="ptr is read-only"):
        runtime.queue.enqueue_read_buffer(runtime.buffer(bytes(8)), mapping)


@pytest.mark.executes
@pytest.mark.parametrize("blocking", [True, False])
def test_the_forms_without_an_event_fill_copy_and_map(runtime, blocking):
    queue, (first, second) = runtime.queue, (runtime.buffer(np.zeros(4, "i4")) for _ in "ab")
    for turn in range(1, 4):
        assert queue.submit_fill_buffer(first, np.int32(turn), offset=4) is None
        assert queue.submit_copy_buffer(first, second, dst_offset=4, size=12) is None
        with queue.map_buffer(second, cl.MapFlags.READ, blocking=blocking) as mapping:
            assert np.frombuffer(mapping, "i4").tolist() == [0, 0, turn, turn]
        queue.enqueue_unmap_mem_object(second, queue.map_buffer(second, cl.MapFlags.READ)).wait()
    assert second.map_count == 0
