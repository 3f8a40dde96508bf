import numpy as np
import pytest

from kernelbind import cl
from kernelbind.errors import ClosedError, InUseError
from support.memory import churn
from support.opencl import SCALE

X = np.arange(16, dtype=np.float32)
COARSE = cl.SVMMemFlags.READ_WRITE
FINE = COARSE | cl.SVMMemFlags.FINE_GRAIN_BUFFER
FOLLOW = "kernel void follow(global ulong *where) { *(global float *)*where = 42; }"


@pytest.mark.executes
def test_coarse_grained_svm(runtime):
    memory, queue = runtime.context.svm_alloc(COARSE, 64, alignment=64), runtime.queue
    assert (memory.nbytes, memory.host_accessible, int(memory) % 64) == (64, False, 0)
    with pytest.raises(TypeError, match="map it or copy it"):
        memory.view()
    kernel = runtime.kernel(SCALE, "scale")
    kernel.set_arg_svm_pointer(0, memory.part(8))
    kernel.set_arg(1, 10)
    queue.enqueue_svm_memcpy(memory, X)
    queue.enqueue_svm_mem_fill(memory, np.float32(-1), size=4)
    queue.enqueue_nd_range_kernel(kernel, [2])
    mapping, _ = queue.enqueue_svm_map(cl.MapFlags.READ, memory)
    assert np.frombuffer(mapping, "f4")[:5].tolist() == [-1, 1, 20, 30, 4]
    assert queue.enqueue_svm_unmap(mapping).command_type is cl.CommandType.SVM_UNMAP
    with pytest.raises(ValueError, match="dst_ptr has 56 bytes, but this call needs 64"):
        queue.enqueue_svm_memcpy(memory.part(8), X)
    with pytest.raises(TypeError, match="is no pointer"):
        kernel.set_arg_svm_pointer(1, memory)


def test_an_svm_address_may_be_mapped_twice(runtime):
    queue, memory = runtime.queue, runtime.context.svm_alloc(0, 256)
    first, _ = queue.enqueue_svm_map(cl.MapFlags.WRITE, memory.part(0, 128))
    view = first.view()
    assert queue.enqueue_svm_map(cl.MapFlags.READ, memory)[0].nbytes == 256
    beside, _ = queue.enqueue_svm_map(cl.MapFlags.WRITE, memory.part(128))
    view[0], beside.view()[0] = 1, 2
    first.close()
    queue.enqueue_svm_unmap(beside)
    for _ in range(2):
        whole, _ = queue.enqueue_svm_map(cl.MapFlags.READ, memory)
        assert bytes(whole)[::128] == bytes([1, 2])
        queue.enqueue_svm_unmap(whole)


def test_a_clone_has_the_allocation_too(runtime):
    memory, kernel = runtime.context.svm_alloc(FINE, 4), runtime.kernel(SCALE, "scale")
    np.frombuffer(memory, "f4")[0] = 2
    kernel.set_arg_svm_pointer(0, memory)
    kernel.set_arg(1, 3)
    runtime.queue.enqueue_task(kernel.clone()).wait()
    assert np.frombuffer(memory, "f4")[0] == 6


@pytest.mark.executes
def test_svm_migration(runtime):
    memory, found = runtime.context.svm_alloc(COARSE, 64), np.zeros_like(X)
    runtime.queue.enqueue_svm_memcpy(memory, X)
    runtime.queue.enqueue_svm_migrate_mem([memory], flags=cl.MemMigrationFlags.HOST)
    runtime.queue.enqueue_svm_memcpy(found, memory)
    np.testing.assert_array_equal(found, X)


def test_a_view_keeps_a_closed_allocation(runtime):
    with runtime.context.svm_alloc(FINE, 1 << 20) as memory:
        view = np.frombuffer(memory, np.uint8)
        assert view.ctypes.data == int(memory)
        view[:] = 7
    churn()
    assert (view == 7).all()
    with pytest.raises((ClosedError, TypeError)):
        memoryview(memory)


def test_svm_free_is_refused_while_it_is_used(runtime):
    memory, kernel = runtime.context.svm_alloc(COARSE, 64), runtime.kernel(SCALE, "scale")
    kernel.set_arg_svm_pointer(0, memory)
    with pytest.raises(InUseError, match="kernel argument"):
        runtime.context.svm_free(memory)
    with pytest.raises(ValueError, match="only the whole"):
        runtime.context.svm_free(memory.part(4))
    kernel.close()
    runtime.context.svm_free(memory)
    assert memory.closed


def test_enqueued_svm_free_waits_for_a_view(runtime):
    memory = runtime.context.svm_alloc(FINE, 1 << 20)
    view = np.frombuffer(memory, np.uint8)
    runtime.queue.enqueue_svm_mem_fill(memory, b"\x09")
    runtime.queue.enqueue_svm_free([memory]).wait()
    assert memory.closed
    assert (view == 9).all()


def test_a_refused_svm_size_raises(runtime):
    with pytest.raises(cl.MemObjectAllocationFailureError, match="clSVMAlloc"):
        runtime.context.svm_alloc(COARSE, 2**62)


def test_exec_info_keeps_what_a_kernel_reaches(runtime):
    target, kernel = runtime.context.svm_alloc(FINE, 4), runtime.kernel(FOLLOW, "follow")
    kernel.set_arg(0, runtime.buffer(np.uint64([int(target)])))
    kernel.set_exec_info(cl.KernelExecInfo.SVM_PTRS, [target])
    kernel.set_exec_info(cl.KernelExecInfo.SVM_FINE_GRAIN_SYSTEM, False)
    runtime.queue.enqueue_task(kernel).wait()
    assert np.frombuffer(target, "f4").tolist() == [42]
    with pytest.raises(InUseError):
        runtime.context.svm_free(target)


@pytest.mark.executes
def test_usm(runtime):
    context, queue, device = runtime.context, runtime.queue, runtime.device
    host, on_device = context.host_mem_alloc_intel(64), context.device_mem_alloc_intel(device, 64)
    shared = context.shared_mem_alloc_intel(device, 64, alignment=32)
    assert [m.host_accessible for m in (host, on_device, shared)] == [True, False, True]
    np.frombuffer(host, "f4")[:] = X
    kernel = runtime.kernel(SCALE, "scale")
    kernel.set_arg_mem_pointer_intel(0, on_device)
    kernel.set_arg(1, 2)
    queue.enqueue_memcpy_intel(on_device, host)
    queue.enqueue_mem_fill_intel(on_device.part(4, 4), np.float32(50))
    queue.enqueue_nd_range_kernel(kernel, [16])
    queue.enqueue_memcpy_intel(shared, on_device)
    assert np.frombuffer(shared, "f4")[:4].tolist() == [0, 100, 4, 6]
    with pytest.raises(ValueError, match="must be memory that clSVMFree frees"):
        queue.enqueue_svm_memcpy(shared, X)
    with pytest.raises(ValueError, match="overlap"):
        queue.enqueue_memcpy_intel(shared, shared.part(4))


@pytest.mark.executes
def test_usm_memset(runtime):
    memory = runtime.context.host_mem_alloc_intel(8)
    runtime.queue.enqueue_memset_intel(memory, 0x41).wait()
    assert bytes(memory) == b"A" * 8


@pytest.mark.executes
@pytest.mark.parametrize(("fill", "value"), [("mem_fill", b"A"), ("memset", 0x41)])
def test_a_usm_fill_of_no_bytes_has_an_event_that_follows_its_wait_list(runtime, fill, value):
    memory, gate = runtime.context.host_mem_alloc_intel(8), runtime.context.create_user_event()
    queue = cl.CommandQueue(runtime.context, runtime.device)
    try:
        event = getattr(queue, f"enqueue_{fill}_intel")(
            memory, value, size=0, event_wait_list=[gate]
        )
    except cl.InvalidValueError:
        pytest.skip("this driver refuses the size")
    assert event.command_execution_status > cl.ExecutionStatus.COMPLETE
    gate.set_user_event_status()
    event.wait()
    assert event.command_execution_status == cl.ExecutionStatus.COMPLETE


@pytest.mark.parametrize("hint", ["enqueue_migrate_mem_intel", "enqueue_mem_advise_intel"])
def test_usm_hints_keep_the_contents(runtime, hint):
    memory = runtime.context.shared_mem_alloc_intel(runtime.device, 4)
    memory.view()[:] = b"kept"
    options = {"flags": cl.MemMigrationFlags.HOST} if "migrate" in hint else {}
    event = getattr(runtime.queue, hint)(memory, **options)
    event.wait()
    assert (bytes(memory), event.command_execution_status) == (b"kept", cl.ExecutionStatus.COMPLETE)


def test_usm_info(runtime):
    context, flags = runtime.context, cl.MemAllocFlagsINTEL.WRITE_COMBINED_INTEL
    memory = context.shared_mem_alloc_intel(runtime.device, 64, flags=flags)
    inside, kinds = memory.part(8), cl.UnifiedSharedMemoryTypeINTEL
    assert context.mem_alloc_type_intel(inside) is kinds.SHARED_INTEL
    assert context.mem_alloc_type_intel(bytes(4)) is kinds.UNKNOWN_INTEL
    assert context.mem_alloc_base_ptr_intel(inside) == int(memory)
    assert context.mem_alloc_size_intel(inside) == 64
    assert context.mem_alloc_device_intel(inside) == runtime.device
    assert context.mem_alloc_flags_intel(inside) == flags
    size = context.get_mem_alloc_info_intel(inside, cl.MemInfoINTEL.ALLOC_SIZE_INTEL)
    assert size == np.uintp(64).tobytes()


@pytest.mark.executes
def test_usm_frees(runtime):
    context, found = runtime.context, bytearray(1 << 22)
    first, second = context.host_mem_alloc_intel(4), context.host_mem_alloc_intel(len(found))
    context.mem_free_intel(first)
    runtime.queue.enqueue_mem_fill_intel(second, b"z")
    runtime.queue.enqueue_memcpy_intel(found, second, blocking=False)
    context.mem_blocking_free_intel(second)
    assert (first.closed, second.closed, set(found)) == (True, True, {ord("z")})
    with pytest.raises(ClosedError):
        context.mem_free_intel(first)
