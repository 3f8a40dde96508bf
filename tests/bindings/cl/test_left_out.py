"""What a driver leaves out, or gets wrong, is refused or takes an equal route."""

import subprocess

import numpy as np
import pytest

from kernelbind import cl
from kernelbind import runtime as rt
from kernelbind.errors import NotAvailableError
from kernelbind.hooks.cl import dispatch_tables
from support import features, machine
from support.opencl import SCALE

PIXELS = np.arange(3 * 5 * 4, dtype=np.uint8).reshape(3, 5, 4)


def test_each_slot_is_where_the_vendors_header_has_it():
    # The header is of OpenCL 3.0, so the one function of 3.1 must come just after its table.
    newest = "clGetKernelSuggestedLocalWorkSize"
    places = {name: f"offsetof(cl_icd_dispatch, {name})" for name in dispatch_tables.SLOTS}
    places[newest] = "sizeof(cl_icd_dispatch)"
    source = "#include <stddef.h>\n#include <CL/cl_icd.h>\n" + "".join(
        f'_Static_assert({places[name]} == {index} * sizeof(void *), "{name}");\n'
        for name, index in dispatch_tables.SLOTS.items()
    )
    options = ["-DCL_TARGET_OPENCL_VERSION=300", f"-I{machine.driver_file('pocl/include')}"]
    subprocess.run(["cc", "-fsyntax-only", *options, "-xc", "-"], input=source.encode(), check=True)


def test_each_core_function_has_a_slot():
    symbols = [each for each in vars(cl.raw.Lib).values() if isinstance(each, rt.Symbol)]
    core = {symbol.name for symbol in symbols if not symbol.extension}
    assert core == dispatch_tables.SLOTS.keys() - {"clGetKernelSubGroupInfoKHR"}


def test_no_function_with_an_empty_slot_is_handed_out(runtime):
    lib, table = rt.resource(runtime.queue).lib, cl.raw.ffi.cast("void ***", int(runtime.platform))
    found = 0
    for name, index in dispatch_tables.SLOTS.items():
        try:
            function = getattr(lib, name)
        except NotAvailableError:
            continue
        found += 1
        assert table[0][index] or not isinstance(function, cl.raw.ffi.CData), name
    assert found > 75


def test_waiting_for_no_events_is_an_error(runtime):
    with pytest.raises(cl.InvalidValueError):
        runtime.queue.enqueue_wait_for_events([])


def test_a_queue_on_the_device_is_refused_where_there_are_none(runtime):
    features.require(runtime.device, "OpenCL 2.0")
    wanted = cl.CommandQueueProperties.ON_DEVICE | 1
    create = runtime.context.create_command_queue_with_properties
    if runtime.device.max_on_device_queues:
        assert create(runtime.device, properties=wanted).properties == wanted
    else:
        with pytest.raises(NotAvailableError, match="no queues on the device"):
            create(runtime.device, properties=wanted)


def test_a_local_size_is_suggested_with_an_offset_and_without(runtime):
    features.require(runtime.device, "cl_khr_suggested_local_work_size")
    kernel = runtime.kernel(SCALE, "scale")
    kernel.set_arg(0, runtime.buffer(bytes(4096)))
    kernel.set_arg(1, 1)
    suggest = runtime.queue.get_kernel_suggested_local_work_size
    assert suggest(kernel, [64, 4]) == suggest(kernel, [64, 4], global_work_offset=[0, 0])


@pytest.mark.executes
@pytest.mark.parametrize("offset", [0, 4, 40])
@pytest.mark.parametrize("properties", [0, cl.CommandQueueProperties.OUT_OF_ORDER_EXEC_MODE_ENABLE])
def test_an_images_pixels_land_at_their_offset_after_the_wait_list(runtime, offset, properties):
    queue = cl.CommandQueue(runtime.context, runtime.device, properties)
    image, buffer = runtime.image(PIXELS * 0), runtime.buffer(np.full(256, 255, "u1"))
    gate = runtime.context.create_user_event()
    written = queue.enqueue_write_image(
        image, (5, 3), PIXELS, blocking=False, event_wait_list=[gate]
    )
    copied = queue.enqueue_copy_image_to_buffer(
        image, buffer, (3, 2), src_origin=(1, 1), dst_offset=offset, event_wait_list=[written]
    )
    gate.set_user_event_status()
    copied.wait()
    expected = np.full(256, 255, "u1")
    expected[offset : offset + 24] = PIXELS[1:, 1:4].ravel()
    assert runtime.read(buffer, "u1").tolist() == expected.tolist()


@pytest.mark.executes
def test_boxes_go_to_and_from_sub_buffers(runtime):
    queue, step = runtime.queue, runtime.device.mem_base_addr_align // 8
    expected = np.random.default_rng(0).integers(0, 256, (2, step + 64), "u1")
    wholes = [runtime.buffer(each) for each in expected]
    source, target = (w.create_sub_buffer(cl.BufferRegion(origin=step, size=64)) for w in wholes)
    rows, box = expected[:, step:].reshape(2, 8, 8), np.zeros((2, 3), "u1")
    queue.enqueue_read_buffer_rect(source, (3, 2), box, buffer_origin=(2, 1), buffer_row_pitch=8)
    assert box.tolist() == rows[0, 1:3, 2:5].tolist()
    queue.enqueue_write_buffer_rect(target, (3, 2), box, buffer_row_pitch=8)
    origins = {"src_origin": (2, 1), "dst_origin": (4, 5)}
    queue.enqueue_copy_buffer_rect(
        source, target, (3, 2), src_row_pitch=8, dst_row_pitch=8, **origins
    )
    rows[1, :2, :3] = rows[1, 5:7, 4:7] = box
    assert [runtime.read(each, "u1").tolist() for each in wholes] == expected.tolist()
