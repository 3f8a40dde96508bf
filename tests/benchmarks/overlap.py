"""Whether copies overlap kernels: chunks that are uploaded, worked on and downloaded.

Usage: overlap.py [PLATFORM...]. It measures GPUs, unless a platform is named. A row is the time on
three streams divided by the time of the same commands on one queue.
"""

import sys
from functools import partial

import numpy as np

from benchmarks.timing import emit, loop, race, report
from kernelbind import compute

SOURCE = """
kernel void churn(global uint *x, uint turns) {
    uint state = x[get_global_id(0)];
    for (uint i = 0; i < turns; i++) state = (state ^ state >> 3) * 5;
    x[get_global_id(0)] = state;
}"""
CHUNKS, ITEMS = 8, 8 << 20


class Pipeline:
    def __init__(self, device):
        self.device, self.kernel = device, device.program(SOURCE).kernel("churn")
        self.streams = device.stream(), device.stream(), device.stream()
        self.hosts = [np.arange(ITEMS, dtype="u4") + index for index in range(CHUNKS)]
        self.with_arrays = [device.buffer(host.copy()) for host in self.hosts]
        self.bare = [device.empty(ITEMS, "u4") for _ in self.hosts]
        self.turns = 256
        # The kernel is to take about as long as a transfer.
        for _ in range(3):
            work = self.kernel.launch(self.bare[0], self.turns, global_size=ITEMS).seconds
            self.turns = max(round(self.turns * self.with_arrays[0].write().seconds / work), 1)

    def run(self, transfers, streams, number=1):
        up, work, down = streams
        for buffer, upload, download in transfers:
            loaded = upload(blocking=False, stream=up)
            waits = None if up is work else [loaded]
            done = self.kernel.launch(
                buffer, self.turns, global_size=ITEMS, stream=work, wait_for=waits
            )
            download(blocking=False, stream=down, wait_for=None if down is work else [done])
        self.device.finish()

    def ways(self):
        """Each has the arrays, and for each chunk its buffer and its two transfers."""
        own = [(each, each.write, each.read) for each in self.with_arrays]
        yield "`write` and `read`", [each.array for each in self.with_arrays], own
        pairs = zip(self.bare, self.hosts, strict=True)
        plain = [(b, partial(b.copy_from, host), partial(b.copy_to, host)) for b, host in pairs]
        yield "`copy_from` and `copy_to`", self.hosts, plain


def share_of_kernels_under_copies(commands):
    """By the device's own clock."""
    kernels = [command for command in commands if command.kind == "kernel"]
    copies = sorted((c.start, c.start + c.seconds) for c in commands if c.kind != "kernel")
    covered = 0
    for kernel in kernels:
        reached, end = kernel.start, kernel.start + kernel.seconds
        for first, last in copies:
            covered += max(min(last, end) - max(first, reached), 0)
            reached = max(reached, min(last, end) if first < end else reached)
    return covered / sum(kernel.seconds for kernel in kernels)


def measure(device):
    pipeline = Pipeline(device)
    orders = {"streams": pipeline.streams, "queue": (None, None, None)}
    for way, hosts, transfers in pipeline.ways():
        expected = np.stack([host[::4096] for host in hosts])
        for _ in range(pipeline.turns):
            expected = (expected ^ expected >> 3) * np.uint32(5)
        pipeline.run(transfers, pipeline.streams)
        assert (np.stack([host[::4096] for host in hosts]) == expected).all()
        runs = {name: partial(pipeline.run, transfers, order) for name, order in orders.items()}
        times = race(11, **{name: loop(run, 1) for name, run in runs.items()})
        report(f"{device.name}: {way}, streams / one queue", times["streams"], times["queue"], None)
        with device.profile() as profile:
            runs["streams"]()
        share = 100 * share_of_kernels_under_copies(profile.commands)
        emit(f"{device.name}: {way}, kernel time with a copy under way", share, "%", None)


for device in compute.devices("cl"):
    is_named = any(name in device.handle.platform.name for name in sys.argv[1:])
    if is_named or (device.kind == "gpu" and not sys.argv[1:]):
        measure(device)
