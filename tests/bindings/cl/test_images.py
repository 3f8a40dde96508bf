import array

import ml_dtypes
import numpy as np
import pytest

from kernelbind import cl
from kernelbind.errors import NotAvailableError
from support import features
from support.memory import at_page_end
from support.opencl import RGBA8

Flags, Kind = cl.MemFlags, cl.MemObjectType
COPY = Flags.READ_WRITE | Flags.COPY_HOST_PTR
PIXELS = np.arange(3 * 5 * 4, dtype=np.uint8).reshape(3, 5, 4)
NO_PITCHES = "a new image ignores its pitches"


def test_image_info(runtime):
    image = runtime.context.create_image2d(COPY, RGBA8, 5, 3, host_ptr=at_page_end(PIXELS))
    assert (image.type, image.image_format, image.image_element_size) == (Kind.IMAGE2D, RGBA8, 4)
    assert (image.image_width, image.image_height, image.image_depth) == (5, 3, 0)
    assert image.image_row_pitch >= 20 or features.has_fault(runtime.device, NO_PITCHES)
    assert image.image_slice_pitch in (0, 3 * image.image_row_pitch)
    assert (image.image_array_size, image.image_num_mip_levels, image.image_num_samples) == (
        0,
        0,
        0,
    )
    assert image.image_buffer is None
    assert image.get_image_info(cl.ImageInfo.WIDTH) == np.uintp(5).tobytes()
    assert RGBA8 in runtime.context.get_supported_image_formats(Flags.READ_WRITE, Kind.IMAGE2D)


@pytest.mark.parametrize(
    ("kind", "sizes", "region"),
    [
        (Kind.IMAGE1D, {}, (5,)),
        (Kind.IMAGE1D_ARRAY, {"image_array_size": 3}, (5, 3)),
        (Kind.IMAGE2D, {"image_height": 3}, (5, 3)),
        (Kind.IMAGE2D_ARRAY, {"image_height": 3, "image_array_size": 2}, (5, 3, 2)),
        (Kind.IMAGE3D, {"image_height": 3, "image_depth": 2}, (5, 3, 2)),
    ],
)
@pytest.mark.executes
def test_each_kind_of_image_takes_exactly_its_bytes(runtime, kind, sizes, region):
    data = at_page_end(np.arange(4 * np.prod(region), dtype=np.uint8))
    description, context = cl.ImageDesc(image_type=kind, image_width=5, **sizes), runtime.context
    images = [
        context.create_image(COPY, RGBA8, description, host_ptr=data),
        context.create_image_with_properties(COPY, RGBA8, description, host_ptr=data),
    ]
    if kind is Kind.IMAGE3D:
        images.append(context.create_image3d(COPY, RGBA8, *region, host_ptr=data))
    for image in images:
        found = at_page_end(np.zeros_like(data))
        runtime.queue.enqueue_read_image(image, region, found)
        np.testing.assert_array_equal(found, data)
    mapping, _ = runtime.queue.enqueue_map_image(images[0], cl.MapFlags.READ, region)
    assert bytes(mapping)[-4:] == bytes(data[-4:])
    with pytest.raises(ValueError, match="host_ptr has"):
        context.create_image(COPY, RGBA8, description, host_ptr=data[1:])
    with pytest.raises(ValueError, match="ptr has"):
        runtime.queue.enqueue_read_image(images[0], region, data[1:])


@pytest.mark.executes
def test_an_image_keeps_the_buffer_under_it(runtime):
    buffer = runtime.buffer(PIXELS)
    description = cl.ImageDesc(image_type=Kind.IMAGE1D_BUFFER, image_width=15, mem_object=buffer)
    image, found = runtime.context.create_image(0, RGBA8, description), bytearray(60)
    assert image.image_buffer == buffer
    buffer.close()
    runtime.queue.enqueue_read_image(image, [15], found)
    assert found == PIXELS.tobytes()


@pytest.mark.executes
def test_write_fill_and_copy(runtime):
    queue, source, target = runtime.queue, runtime.image(PIXELS), runtime.image(PIXELS * 0)
    queue.enqueue_fill_image(target, (1, 2, 3, 4), (5, 3))
    queue.enqueue_write_image(target, (2, 2), PIXELS, origin=(3, 1), input_row_pitch=20)
    queue.enqueue_copy_image(source, target, (2, 1), src_origin=(3, 2))
    expected = np.tile(np.uint8([1, 2, 3, 4]), (3, 5, 1))
    expected[1:, 3:], expected[0, :2] = PIXELS[:2, :2], PIXELS[2, 3:]
    np.testing.assert_array_equal(runtime.pixels(target), expected)
    with pytest.raises(TypeError, match=r"fill_color\[0\] must be an integer"):
        queue.enqueue_fill_image(target, (0.5, 0, 0, 0), (5, 3))
    with pytest.raises(ValueError, match="pass the image's size"):
        queue.enqueue_fill_image(target, (0, 0, 0, 0), (5, 3), origin=(1, 0))


@pytest.mark.executes
def test_copies_between_images_and_buffers(runtime):
    buffer, target = runtime.buffer(bytes(64)), runtime.image(PIXELS * 0)
    runtime.queue.enqueue_copy_image_to_buffer(runtime.image(PIXELS), buffer, (5, 3), dst_offset=4)
    assert runtime.read(buffer, "u1")[4:].tobytes() == PIXELS.tobytes()
    runtime.queue.enqueue_copy_buffer_to_image(buffer, target, (5, 3), src_offset=4)
    np.testing.assert_array_equal(runtime.pixels(target), PIXELS)
    with pytest.raises(ValueError, match="buffer has 64 bytes"):
        runtime.queue.enqueue_copy_buffer_to_image(buffer, target, (5, 3), src_offset=8)


@pytest.mark.executes
def test_a_mapped_image_has_its_pitch(runtime):
    image = runtime.image(PIXELS)
    mapping, _ = runtime.queue.enqueue_map_image(image, cl.MapFlags.READ, (2, 2), origin=(1, 1))
    assert bytes(mapping.view()[mapping.row_pitch :]) == PIXELS[2, 1:3].tobytes()


@pytest.mark.parametrize(
    ("channel_type", "right", "wrong"),
    [
        ("FLOAT", ["f4", "c8", "f4,f4,f4,f4", "u4", "u1"], ["f8", "f2", "i4", "i8", "f8,f8"]),
        ("HALF_FLOAT", ["f2", "u2", "u8", "V8"], ["f4", "f8", "i2", ml_dtypes.bfloat16]),
        ("UNORM_INT8", ["u1", "u4", "i4", "u1,u1,u1,u1"], ["f4", "f8", "i8", "u2"]),
        ("SIGNED_INT16", ["i2", "u2", "i1"], ["f2", "i4", "i8"]),
    ],
)
def test_host_memory_holds_the_numbers_of_the_image(runtime, channel_type, right, wrong):
    context, queue, copies = runtime.context, runtime.queue, cl.MemFlags.COPY_HOST_PTR
    rgba = cl.ImageFormat(
        image_channel_order=cl.ChannelOrder.RGBA,
        image_channel_data_type=cl.ChannelType[channel_type],
    )
    image = context.create_image2d(0, rgba, 2, 2)
    desc = cl.ImageDesc(image_type=cl.MemObjectType.IMAGE2D, image_width=2, image_height=2)
    calls = [
        lambda host: queue.enqueue_write_image(image, (2, 2), host),
        lambda host: queue.enqueue_read_image(image, (2, 2), host),
        lambda host: context.create_image2d(copies, rgba, 2, 2, host_ptr=host),
        lambda host: context.create_image(copies, rgba, desc, host_ptr=host),
    ]
    for call in calls:
        for dtype in right:
            call(np.zeros(64, dtype))
        for host in *(np.zeros(64, dtype) for dtype in wrong), array.array("d", [0] * 64):
            with pytest.raises(TypeError, match=r"ptr must hold \d+-bit"):
                call(host)


def test_sampler(runtime):
    sampler = cl.Sampler(runtime.context, True, cl.AddressingMode.REPEAT, cl.FilterMode.LINEAR)
    assert (sampler.normalized_coords, sampler.filter_mode) == (True, cl.FilterMode.LINEAR)
    assert sampler.addressing_mode is cl.AddressingMode.REPEAT
    assert (sampler.context, sampler.reference_count) == (runtime.context, 1)
    assert sampler.get_info(cl.SamplerInfo.NORMALIZED_COORDS) == np.uint32(1).tobytes()
    other = runtime.context.create_sampler_with_properties(normalized_coords=False)
    assert other.properties == [cl.SamplerInfo.NORMALIZED_COORDS, 0, 0]
    with pytest.raises(ValueError, match="filter_mode must be one of NEAREST, LINEAR"):
        runtime.context.create_sampler_with_properties(filter_mode=2**32 - 1)
    with pytest.raises(ValueError, match="addressing_mode"):
        cl.Sampler(runtime.context, True, 7, cl.FilterMode.LINEAR)


@pytest.mark.parametrize(
    ("name", "expected"),
    [("mip_filter_mode", cl.FilterMode.NEAREST), ("lod_min", 0), ("lod_max", None)],
)
def test_sampler_mipmap_defaults(runtime, name, expected):
    value = getattr(runtime.context.create_sampler_with_properties(), name)
    assert value == (cl.raw.lib.CL_FLT_MAX if expected is None else expected)


@pytest.mark.executes
def test_a_sampler_behind_a_typedef_works_or_is_refused(runtime):
    source = """typedef sampler_t how;
    kernel void pick(read_only image2d_t image, how way, global uint4 *out) {
        *out = read_imageui(image, way, (int2)(1, 0));
    }"""
    kernel, out = runtime.kernel(source, "pick"), runtime.buffer(bytes(16))
    sampler = cl.Sampler(runtime.context, False, cl.AddressingMode.CLAMP, cl.FilterMode.NEAREST)
    try:
        for position, value in enumerate([runtime.image(PIXELS), sampler, out]):
            kernel.set_arg(position, value)
    except NotAvailableError as refusal:
        assert "PoCL crashes on argument 1" in str(refusal)
    else:
        runtime.queue.enqueue_task(kernel)
        assert runtime.read(out, "u4").tolist() == list(PIXELS[0, 1])


@pytest.mark.executes
def test_image_and_sampler_arguments(runtime):
    source = """
    kernel void pick(read_only image2d_t image, sampler_t first, sampler_t second,
                     global uint4 *out) {
        out[0] = read_imageui(image, first, (int2)(9, 1));
        out[1] = read_imageui(image, second, (int2)(1, 0));
    }"""
    kernel, out = runtime.kernel(source, "pick"), runtime.buffer(bytes(32))
    sampler = cl.Sampler(
        runtime.context, False, cl.AddressingMode.CLAMP_TO_EDGE, cl.FilterMode.NEAREST
    )
    for position, value in enumerate([runtime.image(PIXELS), sampler, sampler, out]):
        kernel.set_arg(position, value)
    runtime.queue.enqueue_task(kernel)
    assert runtime.read(out, "u4").tolist() == [*PIXELS[1, 4], *PIXELS[0, 1]]
    for position, wrong in [(0, out), (1, out), (2, np.uint64(8)), (3, runtime.image(PIXELS))]:
        with pytest.raises(TypeError, match=f"argument {position}"):
            kernel.set_arg(position, wrong)


@pytest.mark.parametrize("depth", [0.25, np.float32(0.25), (0.25,), (0.25, 0, 0, 0)], ids=repr)
@pytest.mark.parametrize("is_read", [False, pytest.param(True, marks=pytest.mark.executes)])
def test_a_depth_image_is_filled_with_one_float(runtime, depth, is_read):
    layout = cl.ImageFormat(
        image_channel_order=cl.ChannelOrder.DEPTH, image_channel_data_type=cl.ChannelType.FLOAT
    )
    if layout not in runtime.context.get_supported_image_formats(Flags.READ_WRITE, Kind.IMAGE2D):
        pytest.skip("the device has no depth images")
    image = runtime.context.create_image2d(Flags.READ_WRITE, layout, 4, 2)
    filled = runtime.queue.enqueue_fill_image(image, depth, (4, 2))
    filled.wait()
    assert filled.command_execution_status is cl.ExecutionStatus.COMPLETE
    if is_read:
        runtime.queue.enqueue_read_image(image, (4, 2), found := np.zeros(8, np.float32))
        assert found.tolist() == [0.25] * 8


def test_a_video_surface_is_not_asked_for(runtime):
    with pytest.raises(ValueError, match="VA-API"):
        runtime.buffer(bytes(4)).get_info(cl.MemInfo.VA_API_MEDIA_SURFACE_INTEL)


@pytest.mark.executes
def test_the_layers_of_a_1d_array_lie_a_slice_apart(runtime):
    features.skip_for(runtime.device, NO_PITCHES)
    padded = np.arange(3 * 8 * 4, dtype=np.uint8).reshape(3, 8, 4)
    description = cl.ImageDesc(
        image_type=Kind.IMAGE1D_ARRAY, image_width=4, image_array_size=3, image_slice_pitch=32
    )
    image = runtime.context.create_image(COPY, RGBA8, description, host_ptr=padded)
    assert description.image_row_pitch == 0
    tight, spread = np.zeros((3, 4, 4), np.uint8), np.zeros_like(padded)
    runtime.queue.enqueue_read_image(image, (4, 3), tight)
    np.testing.assert_array_equal(tight, padded[:, :4])
    runtime.queue.enqueue_write_image(image, (4, 3), padded + 1, input_slice_pitch=32)
    runtime.queue.enqueue_read_image(image, (4, 3), spread, slice_pitch=32)
    np.testing.assert_array_equal(spread[:, :4], padded[:, :4] + 1)


@pytest.mark.stand_in
def test_pocl_gets_image_commands_only_from_a_root_devices_queue(both_runtimes):
    root = both_runtimes[1].device
    if root.partition_max_sub_devices < 2:
        pytest.skip("the device can't be split")
    part = root.create_sub_devices(equally=1)[0]
    context, found = cl.Context([part]), np.zeros_like(PIXELS)
    queue, buffer = cl.CommandQueue(context, part), context.create_buffer(0, 64)
    image, other = (context.create_image2d(COPY, RGBA8, 5, 3, host_ptr=PIXELS) for _ in range(2))
    recording = cl.CommandBufferKHR([queue])
    for command, *arguments in [
        (queue.enqueue_read_image, image, [1], found),
        (queue.enqueue_write_image, image, [1], found),
        (queue.enqueue_fill_image, image, [0, 0, 0, 0], [1]),
        (queue.enqueue_map_image, image, cl.MapFlags.READ, [1]),
        (queue.enqueue_copy_image, image, other, [1]),
        (queue.enqueue_copy_image_to_buffer, image, buffer, [1]),
        (queue.enqueue_copy_buffer_to_image, buffer, image, [1]),
        (recording.command_fill_image_khr, image, [0, 0, 0, 0], [1]),
        (recording.command_copy_image_khr, image, other, [1]),
        (recording.command_copy_image_to_buffer_khr, image, buffer, [1]),
        (recording.command_copy_buffer_to_image_khr, buffer, image, [1]),
    ]:
        with pytest.raises(NotAvailableError, match="sub-device"):
            command(*arguments)
    cl.CommandQueue(context, root).enqueue_read_image(image, [5, 3], found)
    assert (found == PIXELS).all()
