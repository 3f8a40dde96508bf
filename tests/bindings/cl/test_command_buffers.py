import numpy as np
import pytest

from kernelbind import cl
from support.memory import churn
from support.opencl import SCALE

PIXELS = np.arange(2 * 3 * 4, dtype=np.uint8).reshape(2, 3, 4)


def run(recording):
    recording.finalize_khr()
    churn()
    recording.enqueue_khr().wait()


def test_info(runtime):
    recording = cl.CommandBufferKHR([runtime.queue], flags=0)
    assert (recording.queues_khr, recording.num_queues_khr) == ([runtime.queue], 1)
    assert (recording.context_khr, recording.reference_count_khr) == (runtime.context, 1)
    assert recording.properties_array_khr == [cl.CommandBufferPropertiesKHR.FLAGS_KHR, 0, 0]
    assert recording.state_khr is cl.CommandBufferStateKHR.RECORDING_KHR
    assert recording.get_info_khr(cl.CommandBufferInfoKHR.NUM_QUEUES_KHR) == np.uint32(1).tobytes()
    with pytest.raises(cl.InvalidOperationError):
        recording.enqueue_khr()
    recording.finalize_khr()
    assert recording.state_khr != cl.CommandBufferStateKHR.RECORDING_KHR


def test_a_recording_runs_twice_and_keeps_what_it_uses(runtime):
    recording, kernel = cl.CommandBufferKHR([runtime.queue]), runtime.kernel(SCALE, "scale")
    work = runtime.context.create_buffer(cl.MemFlags.USE_HOST_PTR, host_ptr=np.ones(4, "f4"))
    out = runtime.buffer(np.zeros(8, "f4"))
    kernel.set_arg(0, work)
    kernel.set_arg(1, 3)
    filled = recording.command_fill_buffer_khr(out, np.float32(-1))
    scaled = recording.command_nd_range_kernel_khr(kernel, [4])
    both = recording.command_barrier_with_wait_list_khr(sync_point_wait_list=[filled, scaled])
    recording.command_copy_buffer_khr(work, out, size=8, sync_point_wait_list=[both])
    recording.command_copy_buffer_rect_khr(work, out, (4, 2), dst_origin=(0, 2), dst_row_pitch=8)
    kernel.close()
    work.close()
    run(recording)
    recording.enqueue_khr(queues=[runtime.queue]).wait()
    assert runtime.read(out, "f4").tolist() == [9, 9, -1, -1, 9, -1, 9, -1]


def test_image_commands(runtime):
    recording, buffer = cl.CommandBufferKHR([runtime.queue]), runtime.buffer(bytes(24))
    middle, target = runtime.image(PIXELS * 0), runtime.image(PIXELS * 0)
    recording.command_copy_image_to_buffer_khr(runtime.image(PIXELS), buffer, (3, 2))
    recording.command_copy_buffer_to_image_khr(buffer, middle, (3, 2))
    recording.command_fill_image_khr(middle, (9, 9, 9, 9), (1, 1))
    recording.command_copy_image_khr(middle, target, (3, 2))
    run(recording)
    expected = PIXELS.copy()
    expected[0, 0] = 9
    np.testing.assert_array_equal(runtime.pixels(target), expected)


def test_svm_commands(runtime):
    recording, found = cl.CommandBufferKHR([runtime.queue]), bytearray(8)
    with runtime.context.svm_alloc(cl.SVMMemFlags.READ_WRITE, 8) as memory:
        recording.command_svm_mem_fill_khr(memory, b"ab")
        recording.command_svm_memcpy_khr(found, memory)
    run(recording)
    assert found == b"abababab"


def test_from_address_needs_a_parent(runtime):
    recording = cl.CommandBufferKHR([runtime.queue])
    made = cl.raw.for_platform(runtime.platform).clCreateCommandBufferKHR(
        1, [cl.raw.ffi.cast("cl_command_queue", int(runtime.queue))], *2 * [cl.raw.ffi.NULL]
    )
    address = int(cl.raw.ffi.cast("uintptr_t", made))
    with pytest.raises(TypeError, match="parent is needed"):
        cl.CommandBufferKHR.from_address(address)
    adopted = cl.CommandBufferKHR.from_address(address, runtime.queue)
    assert adopted.reference_count_khr == 2
    cl.raw.for_platform(runtime.platform).clReleaseCommandBufferKHR(made)
    recording.close()
    assert (adopted.reference_count_khr, recording.closed) == (1, True)
