"""Seeded random programs, run through the C methods and through their Python twins in step."""

import random

import numpy as np
import pytest

from kernelbind import cl, native
from kernelbind import runtime as rt
from kernelbind.errors import ClosedError
from support import two_paths
from support.coverage import in_python, typed_callables
from support.opencl import SCALE

pytestmark = pytest.mark.skipif(not native.is_in_use, reason=native.why_not)
F, SIZES = (
    cl.MemFlags,
    [None, None, None, 4, 8, 64, 60, 256, 257, 0, -1, 2**64 - 1, 2**64, 1.0, True],
)


class Side(two_paths.Side):
    package = cl

    def __init__(self, runtime, is_fast):
        super().__init__(is_fast)
        self.context, self.queue = runtime.context, cl.CommandQueue(runtime.context, runtime.device)
        self.kernel, self.events = runtime.kernel(SCALE, "scale"), [self.queue.enqueue_marker()]
        self.buffers = [runtime.buffer(np.ones(64, "f4")) for _ in range(3)]
        self.misfits = [
            runtime.image(np.zeros((2, 2, 4), "u1")),
            runtime.buffer(bytes(4)),
            self.kernel,
        ]
        self.misfits += [cl.Context([runtime.device]).create_buffer(0, 256), None]
        self.misfits[1].close()
        self.kernel.set_arg(0, self.buffers[0])
        self.kernel.set_arg(1, 1.0)

    def step(self, dice):
        pick, queue = dice.choice, self.queue
        buffer, other = (pick(self.misfits if dice.random() < 0.1 else self.buffers) for _ in "ab")
        host = pick(two_paths.hosts(dice))
        wait = pick(
            [None, [], self.events[-2:], tuple(self.events[-1:]), self.events[-9:], [buffer]]
        )
        span = {"offset": pick([0, 0, 0, 4, 64, 256, 300, -4, 2**64 - 4]), "size": pick(SIZES)}
        span = dict(dice.sample([*span.items(), ("event_wait_list", wait)], dice.randrange(4)))
        blocking, grid = (
            pick([True, False, False, 1, "no"]),
            pick([1, (8,), (2, 2), (), 0, (4,) * 4]),
        )
        copied = {key.replace("offset", "dst_offset"): value for key, value in span.items()}
        # A map that is only for writing may show anything.
        access = pick([cl.MapFlags.READ, cl.MapFlags.READ | cl.MapFlags.WRITE, 1, F.READ_ONLY])
        made = pick([F.READ_WRITE, 0, F.COPY_HOST_PTR, F.COPY_HOST_PTR, -1, cl.MapFlags.READ])
        way = pick(["enqueue", "submit"])
        owner, name, arguments, keywords = pick(
            [
                (queue, "enqueue_write_buffer", (buffer, host), {"blocking": blocking, **span}),
                (queue, "enqueue_read_buffer", (buffer, host), {"blocking": blocking, **span}),
                (queue, f"{way}_copy_buffer", (buffer, other), copied),
                (queue, f"{way}_fill_buffer", (buffer, pick([host, b"\1", np.float32(3)])), span),
                (queue, "enqueue_map_buffer", (buffer, access), {"blocking": blocking, **span}),
                (queue, "map_buffer", (buffer, access), {"blocking": blocking, **span}),
                (queue, pick(["enqueue_marker", "flush", "finish"]), pick([(), (), (), (1,)]), {}),
                (queue, "enqueue_marker_with_wait_list", (), {"event_wait_list": wait}),
                (queue, "enqueue_barrier_with_wait_list", (), {"event_wait_list": wait}),
                (queue, "enqueue_nd_range_kernel", (self.kernel, grid), {"event_wait_list": wait}),
                (queue, "submit_nd_range_kernel", (self.kernel, grid, pick([None, 1, (3,)])), {}),
                (
                    self.kernel,
                    "set_arg",
                    pick([(0, buffer or other or 1), (1, 2), (1, np.float64(0.5))]),
                    {},
                ),
                (
                    self.context,
                    "create_buffer",
                    (made, pick(SIZES)),
                    {"host_ptr": pick([None, host])},
                ),
                (self.events[-1], "wait", pick([(), (), (1,)]), {}),
                (cl, "wait_for_events", (wait,), {}),
            ]
        )
        found = self.call(owner, name, *arguments, **keywords)
        seen = self.seen(found, keywords.get("host_ptr") is not None)
        self.call(queue, "finish")
        return name, seen, two_paths.contents(host), [self.read(each) for each in self.buffers]

    def seen(self, found, has_data):
        if isinstance(found, tuple) and isinstance(found[0], cl.Mapping):
            return [self.seen(each, False) for each in found]
        if isinstance(found, cl.Mapping):
            with found as mapping:
                items = np.frombuffer(mapping, "u1")
                before = items.tobytes(), items.flags.writeable, mapping.nbytes, mapping.row_pitch
                if items.flags.writeable:
                    items[:1] = 7
            return before, mapping.closed
        if isinstance(found, cl.Event):
            self.events.append(found)
            self.call(found, "wait")
            return found.command_type, found.command_execution_status
        if isinstance(found, cl.Mem):
            if has_data and found.size == 256:
                self.buffers[2] = found
            return found.size, found.flags, has_data and self.read(found)
        return found

    def read(self, buffer):
        self.queue.enqueue_read_buffer(buffer, found := bytearray(buffer.size))
        return found


@pytest.mark.executes
@pytest.mark.parametrize("seed", range(2))
def test_each_call_gives_the_same_result_or_the_same_exception(runtime, seed):
    two_paths.compare(Side(runtime, True), Side(runtime, False), random.Random(seed), 1500)


# NVIDIA's driver answers with stray bytes for a LUID that it calls invalid.
VARYING = "reference", "max_clock", "luid"


def test_each_selector_gives_the_same_answer(runtime):
    queue, buffer = runtime.queue, runtime.buffer(bytes(8))
    handles = [runtime.device, runtime.device.platform, runtime.context, queue, buffer]
    handles += [runtime.kernel(SCALE, "scale"), runtime.image(np.zeros((2, 2, 4), "u1"))]
    handles += [handles[-2].program, queue.enqueue_marker(), queue.enqueue_marker()]
    queue.finish()
    compared = 0
    for _, holder, key in [*typed_callables(cl)] * 2:
        for handle in handles if isinstance(vars(holder).get(key), property) else ():
            if isinstance(handle, holder) and not key.startswith(VARYING):
                ours = two_paths.outcome(getattr, handle, key)
                theirs = two_paths.outcome(in_python(holder, key), handle)
                assert (ours, type(ours)) == (theirs, type(theirs)), key
                compared += 1
    assert compared > 200


def test_an_answer_that_changes_is_not_remembered(runtime):
    buffer = runtime.buffer(bytes(8))
    before = buffer.reference_count
    cl.raw.lib.clRetainMemObject(pointer := cl.raw.ffi.cast("cl_mem", int(buffer)))
    assert buffer.reference_count == before + 1
    cl.raw.lib.clReleaseMemObject(pointer)


def test_a_remembered_answer_is_that_of_its_own_open_handle(runtime):
    for turn in range(1, 20):
        first, second = runtime.buffer(bytes(turn)), runtime.buffer(bytes(turn + 100))
        for each in first, second:
            rt.resource(each)
        sizes = [each.size for each in (first, first, second, first, second, second)]
        assert sizes == [turn, turn, turn + 100, turn, turn + 100, turn + 100]
        second.close()
        with pytest.raises(ClosedError):
            _ = second.size
