"""Large transfers, as a multiple of the speed of the driver's best way with the same memory.

Usage: transfers.py [PLATFORM...]. It measures GPUs, unless a platform is named.
"""

import sys
import warnings

import numpy as np
import pyopencl

from benchmarks.peers import FLAGS, Peers
from benchmarks.timing import fastest, race, report, statement
from kernelbind import compute

# An ordinary array is given to the driver as it is, or is pinned for the transfer.
WORK = {
    "a.write()": ["copy(queue, memory, pinned)"],
    "a.read()": ["copy(queue, pinned, memory)"],
    "a.copy_from(x)": ["copy(queue, memory, x)", "p = pin(x); copy(queue, memory, x); del p"],
    "a.numpy()": [
        "copy(queue, np.empty_like(x), memory)",
        "p = pin(y := np.empty_like(x)); copy(queue, y, memory); del p, y",
    ],
}


def measure(peers, items, number):
    x = np.ones(items, np.float32)
    host = peers.their_buffer(x, FLAGS.COPY_HOST_PTR | FLAGS.ALLOC_HOST_PTR)
    both = pyopencl.map_flags.READ | pyopencl.map_flags.WRITE
    names = {
        "np": np,
        "x": x,
        "a": peers.ours.buffer(x.copy()),
        "queue": peers.queue,
        "memory": peers.their_buffer(x),
        "copy": pyopencl.enqueue_copy,
        "pin": lambda array: peers.their_buffer(array, FLAGS.USE_HOST_PTR),
        "pinned": pyopencl.enqueue_map_buffer(peers.queue, host, both, 0, x.shape, x.dtype)[0],
    }
    for ours, ways in WORK.items():
        times = race(11, **{code: statement(code, number, names) for code in (ours, *ways)})
        work = f"{peers.label}: `{ours}`, {x.nbytes // 10**6} MB"
        report(work, times[ours], times[fastest(times, ways)], 0.95, "speed")


warnings.simplefilter("ignore")
for index, device in enumerate(compute.devices("cl")):
    is_named = any(name in device.handle.platform.name for name in sys.argv[1:])
    if is_named or (device.kind == "gpu" and not sys.argv[1:]):
        peers = Peers(index)
        measure(peers, 6 * 10**6, 5)
        measure(peers, 6 * 10**7, 1)
