"""Images and samplers. What a kernel should read comes from NumPy and the OpenCL specification."""

import gc
import weakref

import numpy as np
import pytest

from kernelbind import compute
from kernelbind.errors import ClosedError, NotAvailableError
from support.gates import closed_gate

SOURCE = """
kernel void sample(read_only image2d_t in, sampler_t how, float2 at, global float4 *out) {
    *out = read_imagef(in, how, at);
}
kernel void twice(read_only image2d_t in, write_only image2d_t out) {
    int2 at = (int2)(get_global_id(0), get_global_id(1));
    write_imageui(out, at, 2 * read_imageui(in, at));
}
kernel void voxel(read_only image3d_t in, global float4 *out) {
    *out = read_imagef(in, (int4)(4, 2, 1, 0));
}"""


@pytest.fixture
def device(target):
    try:
        target.device.sampler()
    except NotAvailableError:
        pytest.skip("the device has no images")
    if "kernelbind" in target.device.name:
        pytest.skip("our stand-in driver runs no commands on images")
    return target.device


def counted(shape, dtype):
    return np.arange(np.prod(shape)).astype(dtype).reshape(shape)


@pytest.mark.executes
@pytest.mark.parametrize(
    ("shape", "size"),
    [
        ((7,), (7,)),
        ((3, 5), (5, 3)),
        ((3, 5, 2), (5, 3)),
        ((3, 5, 3), (5, 3)),
        ((2, 3, 5), (5, 3, 2)),
        ((2, 3, 5, 4), (5, 3, 2)),
    ],
)
def test_pixels_come_back(device, shape, size):
    made = 0
    for dtype in "u1", "i1", "u2", "i2", "u4", "i4", "f2", "f4":
        pixels = counted(shape, dtype)
        try:
            image = device.image(pixels)
        except NotAvailableError:
            continue
        made += 1
        assert (image.shape, image.dtype, image.global_size) == (shape, dtype, size)
        np.testing.assert_array_equal(image.numpy(), pixels, strict=True)
        image.copy_from(pixels[::-1])
        np.testing.assert_array_equal(image.numpy(out=np.empty(shape[::-1], dtype).T), pixels[::-1])
        for spare in 0, 1, 4:
            buffer = device.zeros(spare + pixels.size, dtype)[spare:].reshape(shape)
            image.copy_to(buffer)
            np.testing.assert_array_equal(device.image(buffer), pixels[::-1])
    if not made:
        pytest.skip("the device has no images with so many channels")


@pytest.mark.executes
def test_kernels_read_and_write_images(target, device):
    pixels, out = counted((3, 5, 4), "u1"), np.zeros(4, "f4")
    doubled = device.image(np.zeros_like(pixels))
    target.kernel(SOURCE, "twice")(device.image(pixels), doubled, global_size=doubled.global_size)
    np.testing.assert_array_equal(doubled.numpy(), 2 * pixels)
    volume = counted((2, 3, 5), "f4")
    target.kernel(SOURCE, "voxel")(device.image(volume), out, global_size=1)
    assert out.tolist() == [volume[1, 2, 4], 0, 0, 1]
    assert device.image(volume[..., :4], dimensions=3).global_size == (4, 3, 2)
    rgb = device.image(np.uint8([[[0, 51, 255]]]), normalized=True)
    target.kernel(SOURCE, "sample")(rgb, device.sampler(), (0, 0), out, global_size=1)
    np.testing.assert_allclose(out, [0, 0.2, 1, 1], atol=1e-6)


@pytest.mark.executes
@pytest.mark.parametrize(
    ("how", "x", "expected"),
    [
        ({}, 9.5, 40),
        ({"addressing": "clamp"}, 9.5, 0),
        ({"filter": "linear"}, 1.0, 15),
        ({"addressing": "repeat", "normalized_coords": True}, 1.125, 10),
        ({"addressing": "mirrored_repeat", "normalized_coords": True}, 1.125, 40),
    ],
)
def test_a_sampler_reads_between_and_beyond_the_pixels(target, device, how, x, expected):
    image, out = device.image(np.float32([[10, 20, 30, 40]])), np.zeros(4, "f4")
    target.kernel(SOURCE, "sample")(image, device.sampler(**how), (x, 0.5), out, global_size=1)
    assert out[0] == pytest.approx(expected)


def test_what_makes_no_image_is_named(target, device):
    flat = np.zeros((2, 2), "f4")
    for pixels, options, failure, words in [
        (np.zeros((2, 2)), {}, TypeError, "can't hold float64: convert"),
        (flat, {"normalized": True}, TypeError, "8 or 16 bits, not float32"),
        (flat[0, 0, ...], {}, ValueError, "no image of 0 dimensions"),
        (np.zeros((2, 2, 2, 5), "f4"), {}, ValueError, "1 to 4 channels"),
        (flat, {"dimensions": 3}, ValueError, "no image of 3 dimensions"),
        (flat[:0], {}, ValueError, "can't be empty"),
        (np.broadcast_to(flat[0, 0], (2, 1 << 30)), {}, ValueError, "takes at most"),
        ([[1.0]], {}, TypeError, "pixels must be an array"),
    ]:
        with pytest.raises(failure, match=words):
            device.image(pixels, **options)
    with pytest.raises(ValueError, match="needs normalized_coords=True"):
        device.sampler("repeat")
    with pytest.raises(ValueError, match=r"filter must be one of \('nearest', 'linear'\)"):
        device.sampler(filter="cubic")


@pytest.mark.live_device
def test_a_driver_takes_each_kind_of_image_and_sampler(target, device):
    """It needs no kernel to run, so Intel's GPU drivers take part."""
    for shape, dtype in ((7, 4), "u1"), ((3, 5), "f2"), ((3, 5, 3), "i2"), ((2, 3, 5, 4), "f4"):
        image = device.image(np.zeros(shape, dtype), dimensions=1 if shape == (7, 4) else None)
        assert image.copy_to(device.empty(shape, dtype)).done and image.numpy().shape == shape
    sampler = device.sampler("repeat", "linear", normalized_coords=True)
    values = device.image(np.zeros((2, 2), "f4")), sampler, (0, 0), device.empty(4, "f4")
    assert target.kernel(SOURCE, "sample").launch(*values, global_size=1).wait().done


@pytest.mark.live_device
def test_wrong_arguments_are_named(target, device):
    flat, kernel = np.zeros((2, 2), "f4"), target.kernel(SOURCE, "sample")
    image, other = device.image(flat), compute.Device.from_queue(device.stream().queue)
    with pytest.raises(TypeError, match=r"an Image from Device\.image\(\), not ndarray"):
        kernel.set_arg(0, flat)
    with pytest.raises(ValueError, match="another Device"):
        kernel.set_arg(1, other.sampler())
    for position, wrong in (0, device.sampler()), (1, image), (2, image), (3, image):
        with pytest.raises(TypeError, match=f"argument {position}"):
            kernel.set_arg(position, wrong)
    with pytest.raises(TypeError, match="source must hold float32, not int32"):
        image.copy_from(flat.view("i4"))
    with pytest.raises(ValueError, match=r"out must have the shape \(2, 2\)"):
        image.numpy(out=flat[0])


@pytest.mark.executes
def test_kernels_and_commands_hold_a_closed_image(target, device):
    image, out = device.image(np.zeros((1, 2), "f4")), device.zeros(4, "f4")
    kernel, side = target.kernel(SOURCE, "sample").global_size(1), device.stream()
    pixels, back = np.float32([[3, 4]]), np.zeros((1, 2), "f4")
    watched = weakref.ref(pixels)
    with device.sampler() as sampler:
        kernel.set_args(image, sampler, (1.5, 0), out)
    with closed_gate(device) as gate:
        written = image.copy_from(pixels, blocking=False, stream=side, wait_for=[gate.event])
        read = image.copy_to(back, blocking=False, stream=side)
        image.close()
        kernel.copy().dispatch(wait_for=[written])
        del pixels
        gc.collect()
        assert watched() is not None and not read.done
    assert out.numpy()[0] == 4 and read.wait() and back.tolist() == [[3, 4]]
    for misuse in image.numpy, lambda: kernel.set_arg(0, image):
        with pytest.raises(ClosedError):
            misuse()
