"""What a driver leaves out, or gets wrong, is refused or takes an equal route."""

import subprocess
from functools import partial

import numpy as np
import pytest

from kernelbind import cl
from kernelbind import runtime as rt
from kernelbind.errors import NotAvailableError
from kernelbind.hooks.cl import dispatch_tables, quirks, substitutes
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


def through(route, runtime, function):
    """Calls a substitute on this driver, also if the driver has no need of it."""
    lib = rt.resource(runtime.queue).lib
    return partial(route, lib, function, rt.resource(runtime.queue).pointer)


@pytest.mark.executes
@pytest.mark.parametrize("last", [(0, 0, 0), (0, 1, 0), (1, 0, 0), (0, 2, 3)])
def test_a_box_may_end_where_its_buffer_ends(runtime, last):
    whole, ffi = np.arange(3 * 5 * 7, dtype="u1").reshape(3, 5, 7), cl.raw.ffi
    expected = whole[last[0] :, 1 : 2 + last[1], 2 : 3 + last[2]]
    region, size = expected.shape[::-1], int(expected.max()) + 1
    source, target = runtime.buffer(whole.ravel()[:size]), runtime.buffer(bytes(size))
    origin, found = (2, 1, last[0]), np.zeros_like(expected)
    places = {"src_origin": origin, "src_row_pitch": 7, "src_slice_pitch": 35}
    places |= {name.replace("src", "dst"): value for name, value in places.items()}
    runtime.queue.enqueue_copy_buffer_rect(source, target, region, **places)
    assert runtime.read(target, "u1").nonzero()[0].tolist() == expected.ravel().tolist()

    def stand_in_for_nvidia(*given):
        height, depth = given[5][1:]
        if depth * (given[7] or height * given[6]) > size:
            return cl.Status.INVALID_VALUE
        return rt.resource(runtime.queue).lib.clEnqueueReadBufferRect(*given)

    read = through(substitutes._in_parts, runtime, stand_in_for_nvidia)
    box = origin, (0, 0, 0), region, 7, 35, 0, 0
    assert not read(
        rt.resource(source).pointer, 1, *box, ffi.from_buffer(found), 0, *[ffi.NULL] * 2
    )
    assert found.tolist() == expected.tolist()


@pytest.mark.executes
def test_a_sub_buffer_keeps_its_bytes_on_its_way_to_the_host(runtime):
    whole = runtime.buffer(np.arange(256, dtype="u1"))
    part, to_host = whole.create_sub_buffer(cl.BufferRegion(size=8)), cl.MemMigrationFlags.HOST
    runtime.queue.enqueue_fill_buffer(part, b"\x07")
    runtime.queue.enqueue_migrate_mem_objects([part], flags=to_host).wait()
    assert runtime.read(whole, "u1")[6:10].tolist() == [7, 7, 8, 9]

    def migrate(queue, count, objects, *rest):
        moved.extend(objects[:count])
        return 0

    moved, route = [], through(substitutes._leaving_sub_buffers, runtime, migrate)
    pointers, null = [rt.resource(each).pointer for each in (part, whole)], cl.raw.ffi.NULL
    assert route(1, pointers, to_host, 0, null, null) == route(2, pointers, to_host, 0, null, null)
    assert moved == pointers[1:]


def test_a_buffer_is_refused_where_the_driver_would_fail_the_launch(runtime, monkeypatch):
    features.require(runtime.device, "SVM")
    known = quirks.of_context(runtime.context)._replace(pointer_arguments_stay_pointers=True)
    monkeypatch.setattr(quirks, "of_context", lambda context: known)
    kernel, buffer = runtime.kernel(SCALE, "scale"), runtime.buffer(bytes(64))
    kernel.set_arg(0, buffer)
    kernel.set_arg(0, runtime.context.svm_alloc(cl.SVMMemFlags.READ_WRITE, 64))
    with pytest.raises(NotAvailableError, match="create a second kernel"):
        kernel.set_arg(0, buffer)
    runtime.kernel(SCALE, "scale").set_arg(0, buffer)
