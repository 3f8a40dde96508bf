"""Where a memory object's storage comes from, and what happens if there is none."""

import numpy as np
import pytest

from kernelbind import cl
from kernelbind.errors import InUseError
from support import features, machine
from support.memory import churn
from support.opencl import RGBA8, SCALE

Flags = cl.MemFlags
ON_HOST_PTR = Flags.READ_WRITE | Flags.USE_HOST_PTR


@pytest.mark.executes
@pytest.mark.parametrize("start", [0, 128])
@pytest.mark.parametrize("grain", [0, cl.SVMMemFlags.FINE_GRAIN_BUFFER])
def test_a_buffer_on_svm_shares_it_and_keeps_it_alive(runtime, grain, start):
    context, queue, values = runtime.context, runtime.queue, np.arange(1 << 16, dtype="f4")
    svm = context.svm_alloc(cl.SVMMemFlags.READ_WRITE | grain, values.nbytes)
    queue.enqueue_svm_memcpy(svm, values)
    buffer = context.create_buffer(ON_HOST_PTR, host_ptr=svm.part(start))
    part = buffer.create_sub_buffer(cl.BufferRegion(origin=256, size=16))
    is_known = not features.has_fault(
        runtime.device, "a buffer on a part of SVM is not known as one"
    )
    assert buffer.size == values.nbytes - start
    assert buffer.uses_svm_pointer or (start and not is_known)
    assert (buffer.associated_memobject, part.associated_memobject) == (None, buffer)
    kernel, first = runtime.kernel(SCALE, "scale"), (start + 256) // 4
    kernel.set_arg(0, part)
    kernel.set_arg(1, 2)
    queue.enqueue_nd_range_kernel(kernel, (4,))
    values[first : first + 4] *= 2
    queue.enqueue_svm_memcpy(found := np.empty_like(values), svm)
    assert np.array_equal(found, values)
    kernel.close()
    with pytest.raises(InUseError):
        context.svm_free(svm)
    svm.close()
    buffer.close()
    churn()
    assert np.array_equal(runtime.read(part, "f4"), values[first : first + 4])


def test_coarse_svm_is_refused_where_the_host_would_read_it(runtime):
    context, svm = runtime.context, runtime.context.svm_alloc(0, 64)
    with pytest.raises(TypeError, match="host_ptr must be a buffer"):
        context.create_buffer(Flags.COPY_HOST_PTR, host_ptr=svm)
    with pytest.raises(ValueError, match="host_ptr has 64 bytes"):
        context.create_buffer(ON_HOST_PTR, 65, host_ptr=svm)
    with pytest.raises(ValueError, match="host_ptr belongs to another context"):
        cl.Context([runtime.device]).create_buffer(ON_HOST_PTR, host_ptr=svm)


@pytest.mark.parametrize("flags", [Flags.READ_ONLY, Flags.READ_ONLY | Flags.ALLOC_HOST_PTR])
def test_flags_are_those_that_were_given(runtime, flags):
    context = runtime.context
    buffer = context.create_buffer(flags, 256)
    flat = cl.ImageDesc(image_type=cl.MemObjectType.IMAGE2D, image_width=4, image_height=4)
    made = [
        buffer,
        cl.Mem.from_address(int(buffer)),
        context.create_buffer_with_properties(int(flags), 256),
        context.create_image(flags, RGBA8, flat),
        context.create_image2d(flags, RGBA8, 4, 4),
        context.create_image3d(flags, RGBA8, 4, 4, 4),
    ]
    assert [(each.flags, each.host_ptr) for each in made] == [(flags, 0)] * len(made)
    row = cl.ImageDesc(image_type=cl.MemObjectType.IMAGE1D_BUFFER, image_width=4, mem_object=buffer)
    part = buffer.create_sub_buffer(cl.BufferRegion(origin=0, size=16))
    for each in part, context.create_image(Flags.READ_ONLY, RGBA8, row):
        assert each.flags in (flags, Flags.READ_ONLY)


@pytest.mark.executes
def test_what_does_not_fit_is_an_exception(runtime):
    pytest.importorskip("resource", reason="this system has no RLIMIT_AS")
    features.skip_for(runtime.device, "it aborts if the host has no memory left")
    program = f"""
        import resource, pytest
        from kernelbind import cl
        from support.opencl import RGBA8, Runtime
        runtime = Runtime({runtime.name!r})
        context, queue = runtime.context, runtime.queue
        used = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
        resource.setrlimit(resource.RLIMIT_AS, (used + (100 << 20), -1))
        kind = cl.MemObjectType.IMAGE2D
        flat = cl.ImageDesc(image_type=kind, image_width=8192, image_height=8192)
        out_of_memory = cl.OutOfHostMemoryError, cl.OutOfResourcesError
        for create in (
            lambda: context.create_buffer(0, 256 << 20),
            lambda: context.create_buffer_with_properties(cl.MemFlags.READ_ONLY, 256 << 20),
            lambda: context.create_image(0, RGBA8, flat),
            lambda: context.create_image_with_properties(0, RGBA8, flat),
            lambda: context.create_image2d(0, RGBA8, 8192, 8192),
            lambda: context.create_image3d(0, RGBA8, 1024, 1024, 64),
        ):
            with pytest.raises((*out_of_memory, cl.MemObjectAllocationFailureError)):
                queue.enqueue_migrate_mem_objects([create()]).wait()
        print(runtime.read(runtime.buffer(b"a"), "u1"))
    """
    assert machine.run_python(program) == "[97]"
