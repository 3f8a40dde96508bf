"""Buffers on the typed layer's memory, and on addresses from other libraries."""

import gc
import weakref

import numpy as np
import pytest

from kernelbind import cl, ze
from kernelbind.errors import NotAvailableError
from kernelbind.hooks.cl import quirks
from support import machine
from support.gates import closed_gate

pytestmark = pytest.mark.executes
SOURCE = "kernel void twice(global float *x) { x[get_global_id(0)] *= 2; }"
X = np.arange(2048, dtype="f4")
ALLOCATORS = {
    "cl": {
        "buffer": lambda c, d, n: c.create_buffer(cl.MemFlags.READ_WRITE, n),
        "svm": lambda c, d, n: c.svm_alloc(cl.SVMMemFlags.READ_WRITE, n, alignment=128),
        "device": lambda c, d, n: c.device_mem_alloc_intel(d, n, alignment=128),
        "shared": lambda c, d, n: c.shared_mem_alloc_intel(d, n, alignment=128),
    },
    "ze": {
        "device": lambda c, d, n: c.mem_alloc_device(n, device=d),
        "shared": lambda c, d, n: c.mem_alloc_shared(n, device=d),
    },
}


class Owner:
    def __init__(self, memory):
        self.memory = memory


def allocate(device, kind):
    try:
        return ALLOCATORS[device.api][kind](device.context, device.handle, X.nbytes)
    except (KeyError, NotAvailableError):
        pytest.skip(f"the device has no memory of the kind {kind}")


def read_typed(device, memory, kind):
    queue, found = device.queue, np.zeros(getattr(memory, "nbytes", X.nbytes) // 4, "f4")
    if device.api == "ze":
        queue.append_memory_copy(found, memory)
    elif kind == "buffer":
        queue.enqueue_read_buffer(memory, found)
    else:
        (queue.enqueue_svm_memcpy if kind == "svm" else queue.enqueue_memcpy_intel)(found, memory)
    device.finish()
    return found


@pytest.mark.parametrize("kind", ALLOCATORS["cl"])
def test_a_wrapped_memory_is_the_same_memory(target, kind):
    device, twice = target.device, target.kernel(SOURCE, "twice")
    memory = allocate(device, kind)
    whole = device.wrap(memory, (2, 1024), "f4").copy_from(X.reshape(2, 1024))
    if kind == "buffer":
        part = memory.create_sub_buffer(cl.BufferRegion(origin=4096, size=4096))
    else:
        part = memory.part(4096)
    half = device.wrap(part, dtype="f4")
    part.close()
    twice.dispatch(half, global_size=1024)
    half[3:5].fill(-1)
    expected = np.where(X < 1024, X, 2 * X)
    expected[1027:1029] = -1
    assert (half.shape, device.wrap(memory).shape) == ((1024,), (X.nbytes,))
    assert (whole.numpy().ravel() == expected).all()
    whole.close()
    assert (read_typed(device, memory, kind) == expected).all()


@pytest.mark.parametrize("kind", ["svm", "device", "shared"])
def test_an_address_is_used_and_its_owner_is_held_while_a_stream_needs_it(target, kind):
    device, twice, found = target.device, target.kernel(SOURCE, "twice"), np.zeros_like(X)
    owner = Owner(allocate(device, kind))
    memory = cl.Allocation.from_address(int(owner.memory), X.nbytes, device.context, owner=owner)
    assert memory.host_accessible == (kind == "shared") or kind == "svm"
    buffer, alive, side = device.wrap(memory, dtype="f4"), weakref.ref(owner), device.stream()
    buffer.copy_from(X)
    with closed_gate(device) as gate:
        twice.dispatch(memory, global_size=1024, stream=side, wait_for=[gate.event])
        twice.dispatch(buffer, global_size=2048, stream=side)
        buffer.copy_to(found, stream=side, blocking=False)
        del owner, memory, buffer
        gc.collect()
        assert alive() is not None
    device.finish()
    assert (found == np.where(X < 1024, 4 * X, 2 * X)).all()
    assert alive() is None


def test_a_call_takes_a_buffer_after_an_allocation_where_the_driver_would_not(target, monkeypatch):
    device, memory = target.device, allocate(target.device, "svm")
    known = quirks.of_context(device.context)._replace(pointer_arguments_stay_pointers=True)
    monkeypatch.setattr(quirks, "of_context", lambda context: known)
    twice, buffer = target.kernel(SOURCE, "twice"), device.buffer(X.copy())
    for each in memory, buffer, memory, buffer:
        twice.dispatch(each, global_size=len(X))
    assert (buffer.numpy() == 4 * X).all()


def test_an_adopted_allocation_is_freed_and_a_wrong_size_is_refused(target):
    device = target.device
    context, given = device.context, allocate(device, "device")
    with pytest.raises(ValueError, match=f"the allocation ends after {X.nbytes - 8}"):
        ze.Allocation.from_address(int(given) + 8, X.nbytes, context)
    with pytest.raises(ValueError, match="only its start can be freed"):
        ze.Allocation.from_address(int(given) + 8, 8, context, retain=False)
    with pytest.raises(TypeError, match="context must be"):
        ze.Allocation.from_address(int(given), 8, device.handle)
    # From here on the allocation stands for another library's, which hands it over.
    address = int(given)
    given._resource.disown()
    ze.Allocation.from_address(address, X.nbytes, context).close()
    ze.Allocation.from_address(address, X.nbytes, context, retain=False).close()
    if device.api == "ze":
        with pytest.raises(ValueError, match="no allocation of this context"):
            ze.Allocation.from_address(address, 8, context)
    else:
        assert cl.Allocation.from_address(address, 8, context)._resource.origin.free == "clSVMFree"


def test_wrong_memory_is_named(target):
    device = target.device
    memory = device.empty(10, "u1").handle
    with pytest.raises(ValueError, match=r"float32\[3\] takes 12 bytes, and memory has 10"):
        device.wrap(memory, 3, "f4")
    with pytest.raises(ValueError, match="no whole number of float32"):
        device.wrap(memory, dtype="f4")
    with pytest.raises(TypeError, match="memory must be"):
        device.wrap(X)
    with pytest.raises(ValueError, match="memory belongs to another context"):
        target.open().wrap(memory)


def test_an_adopted_handle_has_one_reference(target):
    context = target.device.context
    if target.device.api == "ze":
        pool = ze.EventPool(context, ze.EventPoolDesc(count=1))
        with pytest.raises(ValueError, match="has an owner already"):
            ze.EventPool.from_address(int(pool), context, retain=False)
        address, _ = int(pool), pool._resource.disown()
        pool.close()
        assert ze.EventPool.from_address(address, context, retain=False)._resource.destroy
        return
    ffi, lib = cl.raw.ffi, cl.raw.lib
    raw = lib.clCreateBuffer(ffi.cast("cl_context", int(context)), 1, 8, ffi.NULL, ffi.NULL)
    memory = cl.Mem.from_address(int(ffi.cast("size_t", raw)), retain=False)
    assert memory.reference_count == 1
    lib.clRetainMemObject(raw)
    assert cl.Mem.from_address(int(memory), retain=False).reference_count == 1


def test_pyopencl_is_not_imported_unless_it_is_used():
    machine.run_python("""
import sys
from kernelbind import compute
device = compute.Device.from_queue(compute.open_device("cl").queue)
with device.profile():
    device.wrap(device.zeros(4, "f4").handle).copy_from(bytes(16), stream=device.stream())
assert "pyopencl" not in sys.modules
""")


@pytest.mark.stand_in
def test_from_address_needs_no_earlier_call_on_level_zero():
    machine.driver_file("own")
    machine.run_python("""
from kernelbind import ze
driver = ze.drivers()[0]
context = ze.Context(driver)
memory = context.mem_alloc_device(64, device=driver.devices()[0])
assert not ze.Allocation.from_address(int(memory), 64, context).host_accessible
""")
