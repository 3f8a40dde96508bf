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
]

warnings.simplefilter("ignore")
for index in range(len(compute.devices("cl"))):
    peers, x = Peers(index), np.ones(4096, np.float32)
    ours = {"x": x, "device": peers.ours} | {name: peers.ours.buffer(x) for name in "ab"}
    theirs = {"x": x, "queue": peers.queue, "cla": pyopencl.array}
    theirs |= {name: pyopencl.array.to_device(peers.queue, x) for name in "ab"}
    for work, our_code, their_code in WORK:
        times = race(ours=statement(our_code, 50, ours), theirs=statement(their_code, 50, theirs))
        report(f"{peers.label}: {work}", *times.values(), 1.0)
