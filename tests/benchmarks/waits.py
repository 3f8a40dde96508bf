"""What it costs a short wait that Ctrl-C can end it. Other threads than the main one are deaf."""

import itertools
import warnings
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from benchmarks.peers import Peers
from benchmarks.timing import allowance, race, report, statement
from kernelbind import compute

SIZES = {"1 item": 1, "1e5 items": 10**5, "1e6 items": 10**6}
WAITS = {"`finish()`": "kernel.dispatch().finish()", "`event.wait()`": "kernel.launch().wait()"}

warnings.simplefilter("ignore")
with ThreadPoolExecutor(1) as other:
    for index in range(len(compute.devices("cl"))):
        peers = Peers(index)
        x, y = (peers.ours.zeros(max(SIZES.values()), np.float32) for _ in range(2))
        kernel = peers.program.kernel("saxpy").set_args(x, y, 2.0)
        for (title, code), (label, items) in itertools.product(WAITS.items(), SIZES.items()):
            wait = statement(code, 50, {"kernel": kernel.global_size(items)})
            times = race(101, ours=wait, deaf=lambda wait=wait: other.submit(wait).result())
            target = allowance(times["deaf"], 5e-6)
            report(f"{peers.label}: {label} and {title} / a deaf one", *times.values(), target)
