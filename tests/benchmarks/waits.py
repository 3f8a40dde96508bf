"""What it costs a short wait that Ctrl-C can end it. Other threads than the main one are deaf."""

import warnings
from concurrent.futures import ThreadPoolExecutor

from benchmarks.peers import Peers
from benchmarks.timing import race, report, statement
from kernelbind import compute

warnings.simplefilter("ignore")
with ThreadPoolExecutor(1) as other:
    for index in range(len(compute.devices("cl"))):
        peers = Peers(index)
        kernel = (
            peers.ours.program("kernel void f(int n) {}").kernel("f").global_size(1).set_args(0)
        )
        for title, code in [
            ("`finish()`", "kernel.dispatch().finish()"),
            ("its event's `wait()`", "kernel.launch().wait()"),
        ]:
            wait = statement(code, 200, {"kernel": kernel})
            times = race(201, ours=wait, deaf=lambda wait=wait: other.submit(wait).result())
            report(f"{peers.label}: An empty launch and {title} / a deaf one", *times.values(), 1.0)
