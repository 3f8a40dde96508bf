"""Device arrays against PyOpenCL's, each call with its wait."""

import warnings

import numpy as np
import pyopencl.array

from benchmarks.peers import Peers
from benchmarks.timing import race, report, statement
from kernelbind import compute

WORK = [
    ("`device.empty(...)`", "device.empty(x.shape, x.dtype)", "cla.empty(queue, x.shape, x.dtype)"),
    (
        "`device.zeros(...)`",
        "z = device.zeros(x.shape, x.dtype); device.finish()",
        "z = cla.zeros(queue, x.shape, x.dtype); queue.finish()",
    ),
    ("`device.buffer(x)`", "device.buffer(x)", "cla.to_device(queue, x)"),
    ("`a.fill(1)`", "a.fill(1); device.finish()", "a.fill(1); queue.finish()"),
    ("`a.copy_from(b)`", "a.copy_from(b); device.finish()", "a[:] = b; queue.finish()"),
    ("`a.copy_from(x)`", "a.copy_from(x)", "a.set(x)"),
    ("`a.numpy()`", "a.numpy()", "a.get()"),
    ("`a[1024:2048].numpy()`", "a[1024:2048].numpy()", "a[1024:2048].get()"),
    ("`a.numpy(out=x)`", "a.numpy(out=x)", "a.get(ary=x)"),
    ("`a.copy()`", "c = a.copy(); device.finish()", "c = a.copy(); queue.finish()"),
    ("`a[5] = 1`", "a[5] = 1; device.finish()", "a[5] = 1; queue.finish()"),
    ("`a[:64] = row`", "a[:64] = row", "a[:64] = row"),
    (
        "A 2D block to the host",
        "m.block[8:40, 16:48].numpy(out=tile)",
        "pcl.enqueue_copy(queue, tile, a.data, **to_tile)",
    ),
    (
        "A 2D block from the host",
        "m[8:40, 16:48] = tile",
        "pcl.enqueue_copy(queue, a.data, tile, **to_tile)",
    ),
    (
        "A 2D block on the device",
        "m[8:40, 16:48] = n.block[:32, :32]; device.finish()",
        "pcl.enqueue_copy(queue, a.data, b.data, **between); queue.finish()",
    ),
    ("`device.image(pixels)`", "device.image(pixels)", "pcl.image_from_array(context, pixels, 4)"),
    (
        "`image.numpy(out=pixels)`",
        "image.numpy(out=pixels)",
        "pcl.enqueue_copy(queue, pixels, image, origin=(0, 0), region=(32, 32))",
    ),
    (
        "`image.copy_from(pixels)`",
        "image.copy_from(pixels)",
        "pcl.enqueue_copy(queue, image, pixels, origin=(0, 0), region=(32, 32))",
    ),
    (
        "`device.sampler()`",
        "device.sampler()",
        "pcl.Sampler(context, False, pcl.addressing_mode.CLAMP_TO_EDGE, pcl.filter_mode.NEAREST)",
    ),
]
# PyOpenCL takes a block in bytes. This is rows 8 to 40 and columns 16 to 48 of 64 x 64 floats.
BLOCK = {"region": (128, 32)}
RECTANGLES = {
    "to_tile": BLOCK | {"buffer_origin": (64, 8), "host_origin": (0, 0), "buffer_pitches": (256,)},
    "between": BLOCK
    | {"src_origin": (0, 0), "dst_origin": (64, 8), "src_pitches": (256,), "dst_pitches": (256,)},
}

warnings.simplefilter("ignore")
for index in range(len(compute.devices("cl"))):
    peers, x = Peers(index), np.ones(4096, np.float32)
    ours = {"x": x, "device": peers.ours} | {name: peers.ours.buffer(x) for name in "ab"}
    theirs = {"x": x, "queue": peers.queue, "cla": pyopencl.array}
    theirs |= {name: pyopencl.array.to_device(peers.queue, x) for name in "ab"}
    pixels = x.reshape(32, 32, 4)
    for names in ours, theirs:
        names |= {"row": x[:64], "tile": np.ones((32, 32), np.float32), "pixels": pixels}
    ours |= {"m": ours["a"].reshape(64, 64), "n": ours["b"].reshape(64, 64)}
    ours["image"] = peers.ours.image(pixels)
    theirs |= RECTANGLES | {"pcl": pyopencl, "context": peers.queue.context}
    theirs["image"] = pyopencl.image_from_array(peers.queue.context, pixels, 4)
    for work, our_code, their_code in WORK:
        times = race(ours=statement(our_code, 50, ours), theirs=statement(their_code, 50, theirs))
        report(f"{peers.label}: {work}", *times.values(), 1.0)
