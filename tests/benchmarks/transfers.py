"""Large transfers, as a share of the speed that the driver has with pinned memory.

Usage: transfers.py [PLATFORM...]. It measures GPUs, unless a platform is named.
"""

import sys
import warnings

import numpy as np
import pyopencl

from benchmarks.peers import FLAGS, Peers
from benchmarks.timing import race, report, statement
from kernelbind import compute

WRITE, READ = "copy(queue, memory, pinned)", "copy(queue, pinned, memory)"
WORK = [
    ("`a.write()`", "a.write()", WRITE),
    ("`a.read()`", "a.read()", READ),
    ("`a.copy_from(y)`", "a.copy_from(y)", WRITE),
    ("`a.numpy()`", "a.numpy()", READ),
    ("`kernel(x, y, ...)`", "kernel(x, y, 2.0, global_size=x.size)", f"{WRITE}; {WRITE}; {READ}"),
]


def measure(peers, items, number):
    x, y = np.ones(items, np.float32), np.ones(items, np.float32)
    ours = {"x": x, "y": y, "a": peers.ours.buffer(x.copy())}
    ours["kernel"] = peers.program.kernel("saxpy")
    # OpenCL's way to pinned memory is to map such a buffer.
    host = peers.their_buffer(x, FLAGS.COPY_HOST_PTR | FLAGS.ALLOC_HOST_PTR)
    both = pyopencl.map_flags.READ | pyopencl.map_flags.WRITE
    pinned = pyopencl.enqueue_map_buffer(peers.queue, host, both, 0, x.shape, x.dtype)[0]
    best = {"queue": peers.queue, "memory": peers.their_buffer(x), "pinned": pinned}
    best["copy"] = pyopencl.enqueue_copy
    for work, our_code, best_code in WORK:
        times = race(
            11, ours=statement(our_code, number, ours), best=statement(best_code, number, best)
        )
        report(f"{peers.label}: {work}, {x.nbytes // 10**6} MB", *times.values(), 0.8, "speed")


warnings.simplefilter("ignore")
for index, device in enumerate(compute.devices("cl")):
    is_named = any(name in device.handle.platform.name for name in sys.argv[1:])
    if is_named or (device.kind == "gpu" and not sys.argv[1:]):
        peers = Peers(index)
        measure(peers, 10**6, 20)
        measure(peers, 6 * 10**7, 1)
