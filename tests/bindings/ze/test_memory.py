import weakref

import numpy as np
import pytest

from kernelbind import ze
from kernelbind.errors import InUseError
from support.memory import at_page_end, churn


@pytest.mark.parametrize("kind", ["host", "shared"])
@pytest.mark.parametrize(
    "view", [lambda m: np.frombuffer(m, np.uint8), np.from_dlpack], ids=["buffer", "dlpack"]
)
def test_numpy_views_an_allocation_and_keeps_it_alive(rig, kind, view):
    memory = getattr(rig.context, f"mem_alloc_{kind}")(64)
    memory.view()[:] = bytes(range(64))
    array, address, alive = view(memory), int(memory), weakref.ref(memory._use())
    memory.close()
    del memory
    churn()
    assert array.ctypes.data == address and array.tolist() == list(range(64))
    del array
    assert alive() is None


@pytest.mark.executes
def test_device_memory_is_reached_by_copies_only(rig, lane):
    memory = rig.context.mem_alloc_device(32, rig.device)
    with pytest.raises(TypeError):
        memoryview(memory)
    with pytest.raises(TypeError, match="can't reach"):
        np.from_dlpack(memory)
    back = at_page_end(np.zeros(8, np.int32))
    lane.commands.append_memory_fill(memory, np.int32(-1))
    lane.commands.append_barrier()
    lane.commands.append_memory_copy(memory.part(8), np.arange(4, dtype=np.int32))
    lane.commands.append_barrier()
    lane.commands.append_memory_copy(back, memory)
    lane.run()
    assert back.tolist() == [-1, -1, 0, 1, 2, 3, -1, -1]


@pytest.mark.executes
def test_a_region_copy(rig, lane):
    source, target = (
        np.arange(48, dtype=np.uint8).reshape(6, 8),
        at_page_end(np.zeros((2, 3), np.uint8)),
    )
    there, here = (
        ze.CopyRegion(origin_x=5, origin_y=4, width=3, height=2),
        ze.CopyRegion(width=3, height=2),
    )
    with pytest.raises(ValueError, match="dstptr has 6 bytes, but this call needs 7"):
        lane.commands.append_memory_copy_region(target, here, 4, 0, source, there, 8, 0)
    lane.commands.append_memory_copy_region(target, here, 3, 0, source, there, 8, 0)
    lane.run()
    np.testing.assert_array_equal(target, source[4:, 5:])


def test_bad_transfers_are_refused_by_name(rig, lane):
    memory, commands = rig.context.mem_alloc_host(16), lane.commands
    with pytest.raises(ValueError, match="dstptr has 16 bytes, but this call needs 17"):
        commands.append_memory_copy(memory, bytes(17))
    with pytest.raises(ValueError, match="dstptr is read-only"):
        commands.append_memory_copy(bytes(16), memory)
    with pytest.raises(ValueError, match="overlap"):
        commands.append_memory_copy(memory.part(4), memory, size=8)
    with pytest.raises(ValueError, match="power of two"):
        commands.append_memory_fill(memory, b"abc")
    with pytest.raises(ValueError, match="srcptr belongs to another context"):
        commands.append_memory_copy(memory, ze.Context(rig.driver).mem_alloc_host(16))


def test_an_image_copy_is_held_to_both_sizes(rig):
    layout = ze.ImageFormat(layout=ze.ImageFormatLayout.LAYOUT_8_8_8_8)
    desc = ze.ImageDesc(type=ze.ImageType.TYPE_2D, format=layout, width=4, height=2)
    image, commands = (
        ze.Image(rig.context, rig.device, desc),
        ze.CommandList(rig.context, rig.device),
    )
    commands.append_image_copy_from_memory(image, bytes(32))
    with pytest.raises(ValueError, match="has 31 bytes, but this call needs 32"):
        commands.append_image_copy_to_memory(bytearray(31), image)
    with pytest.raises(ValueError, match="passes the image's size"):
        region = ze.ImageRegion(origin_x=1, width=4, height=1, depth=1)
        commands.append_image_copy_to_memory(bytearray(99), image, src_region=region)


@pytest.mark.parametrize(
    ("layout", "kind", "right", "wrong"),
    [
        ("32", "FLOAT", ["f4", "u4", "u1"], ["f8", "f2", "i4"]),
        ("16_16", "FLOAT", ["f2", "u2", "u4"], ["f4", "f8"]),
        ("8_8_8_8", "UNORM", ["u1", "u4"], ["f4", "i8"]),
        ("10_10_10_2", "UNORM", ["u4"], ["f4", "u2"]),
    ],
)
def test_host_memory_holds_the_numbers_of_the_image(rig, layout, kind, right, wrong):
    layout, kind = ze.ImageFormatLayout[f"LAYOUT_{layout}"], ze.ImageFormatType[kind]
    described = ze.ImageFormat(layout=layout, type=kind)
    desc = ze.ImageDesc(type=ze.ImageType.TYPE_2D, format=described, width=4, height=2)
    image = ze.Image(rig.context, rig.device, desc)
    commands = ze.CommandList(rig.context, rig.device)
    for copy in (
        lambda host: commands.append_image_copy_from_memory(image, host),
        lambda host: commands.append_image_copy_to_memory(host, image),
    ):
        copy(rig.context.mem_alloc_host(32))
        for dtype in right:
            copy(np.zeros(32, dtype))
        for dtype in wrong:
            with pytest.raises(TypeError, match=r"the memory must hold \d+-bit"):
                copy(np.zeros(32, dtype))


def test_queries(rig):
    memory = rig.context.mem_alloc_device(100, rig.device)
    properties, device = rig.context.mem_get_alloc_properties(memory)
    assert (properties.type, device) == (ze.MemoryType.DEVICE, rig.device)
    assert rig.context.mem_get_alloc_properties(bytes(4))[0].type is ze.MemoryType.UNKNOWN
    base, size = rig.context.mem_get_address_range(memory.part(10))
    assert base == int(memory) and size >= 100


def test_an_explicit_free_is_refused_while_anything_uses_the_memory(rig):
    memory = rig.context.mem_alloc_host(16)
    view = memoryview(memory)
    with pytest.raises(InUseError):
        rig.context.mem_free(memory)
    with pytest.raises(ValueError, match="only the whole"):
        rig.context.mem_free(memory.part(1))
    with pytest.raises(ValueError, match="freed by zeMemFree"):
        rig.context.virtual_mem_free(memory)
    del view
    rig.context.mem_free(memory)
    assert memory.closed


def test_shared_memory_that_was_never_viewed_ends_quietly(rig, monkeypatch):
    unraisable = []
    monkeypatch.setattr("sys.unraisablehook", unraisable.append)
    view = rig.context.mem_alloc_shared(64, device=rig.device).view()
    rig.context.mem_alloc_shared(64, device=rig.device).close()
    assert view.nbytes == 64 and not unraisable
