"""One program that joins PyOpenCL's queue, streams, a profile, an image and a struct."""

import asyncio
import json

import numpy as np
import pytest

from kernelbind import compute
from kernelbind.errors import NotAvailableError
from support.compute_fuzz import queue_of

pytestmark = [pytest.mark.executes, pytest.mark.filterwarnings("ignore:Non-empty compiler output")]
SOURCE = """
kernel void saxpy(global const float *x, global float *y, float a) {
    y[get_global_id(0)] += a * x[get_global_id(0)];
}"""
BLUR = """
typedef struct { float gain; int2 shift; } Knobs;
kernel void blur(read_only image2d_t image, global float *out, Knobs knobs) {
    const sampler_t edge = CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;
    int2 at = (int2)(get_global_id(0), get_global_id(1));
    float pixel = read_imagef(image, edge, at + knobs.shift).x;
    out[at.y * get_global_size(0) + at.x] = knobs.gain * pixel;
}"""
n = 1024
x = np.arange(n, dtype=np.float32)


async def on_a_timeline(device, kernel, a, b, path):
    side = device.stream()
    with device.profile() as profile:
        loaded = a.copy_from(x, stream=side, blocking=False)
        done = kernel.launch(a, b, 2.0, global_size=n, wait_for=[loaded])
        await done
    assert "saxpy" in str(profile) and "host to device" in str(profile)
    profile.save(path)
    events = json.loads(path.read_text())["traceEvents"]
    copy, launch = (event for event in events if event["ph"] == "X")
    assert launch["name"] == "saxpy" and copy["ts"] <= launch["ts"]
    assert (b.numpy() == 2 * x).all()


def with_an_image_and_a_struct(target, device, b):
    if "kernelbind" in device.name:
        # Our stand-in driver runs no commands on images.
        return
    pixels = x.reshape(16, 64)
    try:
        image = device.image(pixels)
    except NotAvailableError as lack:
        pytest.skip(str(lack))
    blur = device.program(target.code(BLUR)).kernel("blur")
    with device.profile() as profile:
        # SPIR-V has no names for a struct's fields.
        knobs = {"gain": 2, "shift": (5, 2)} if target.takes_source else (2, (5, 2))
        blur(image, b, knobs, global_size=pixels.shape[::-1])
        assert (image.numpy() == pixels).all()
    assert [(c.name, c.nbytes) for c in profile.commands] == [("blur", 0), ("device to host", 4096)]
    shifted = np.pad(pixels, ((0, 2), (0, 5)), "edge")[2:, 5:]
    assert (b.numpy() == 2 * shifted.ravel()).all()
    assert np.zeros(8, blur.dtype("knobs")).nbytes == 8 * 16


@pytest.mark.parametrize("flags", ["", "PROFILING_ENABLE", "OUT_OF_ORDER_EXEC_MODE_ENABLE"])
def test_on_pyopencls_queue(target, flags, tmp_path):
    if target.device.api != "cl" or not target.takes_source:
        pytest.skip("it needs OpenCL with source")
    pyopencl = pytest.importorskip("pyopencl")
    parray, _ = pytest.importorskip("pyopencl.array"), pytest.importorskip("mako")
    theirs = pyopencl.Device.from_int_ptr(int(target.device.handle))
    properties = getattr(pyopencl.command_queue_properties, flags, 0) & theirs.queue_properties
    context = pyopencl.Context([theirs])
    queue = pyopencl.CommandQueue(context, properties=properties)
    px, py = parray.to_device(queue, x % 8), parray.zeros(queue, n, np.float32)

    device = compute.Device.from_queue(queue)
    kernel = device.program(SOURCE).kernel("saxpy")
    kernel(px, py, 2.0, global_size=px.size)
    a = device.wrap(px)
    total = parray.sum(a.to_pyopencl())
    asyncio.run(on_a_timeline(device, kernel, a, device.zeros(n, "f4"), tmp_path / "trace.json"))

    assert total.get() == (x % 8).sum()
    assert (py.get() == 2 * (x % 8)).all() and (px.get() == x).all()
    with_an_image_and_a_struct(target, device, a)


def test_on_the_typed_layers_queue(target, tmp_path):
    device = compute.Device.from_queue(queue_of(target.device, True))
    kernel = device.program(target.code(SOURCE)).kernel("saxpy")
    a, b = device.wrap(target.device.empty(n, "f4").handle, n, "f4"), device.zeros(n, "f4")
    asyncio.run(on_a_timeline(device, kernel, a, b, tmp_path / "trace.json"))
    with_an_image_and_a_struct(target, device, b)
