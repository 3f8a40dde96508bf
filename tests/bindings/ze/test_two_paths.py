"""Seeded random programs, run through the C methods and through their Python twins in step."""

import random
import weakref

import numpy as np
import pytest

from kernelbind import native, ze
from support import level_zero, two_paths

pytestmark = pytest.mark.skipif(not native.is_in_use, reason=native.why_not)
SIZES = [None, None, None, 4, 64, 60, 256, 257, -1, 2**64, 1.0]


class Side(two_paths.Side):
    package = ze

    def __init__(self, rig, is_fast):
        super().__init__(is_fast)
        context, device = rig.context, rig.device
        self.lane, self.queue = rig.immediate(), ze.CommandQueue(context, device)
        self.regular, self.fence = ze.CommandList(context, device), ze.Fence(self.queue)
        self.recorded = ze.CommandList(context, device)
        self.memories = [context.mem_alloc_host(256, alignment=128) for _ in range(3)]
        for memory in self.memories:
            memory.view()[:] = bytes(256)
        self.recorded.append_memory_copy(*self.memories[:2], size=16)
        self.recorded.close_recording()
        self.gate, self.event, self.kernel = rig.event(), rig.event(), rig.kernel("saxpy")
        self.gate.host_signal()
        self.misfits = [context.mem_alloc_host(4), level_zero.Rig().context.mem_alloc_host(256), 3]
        self.misfits[0].close()
        self.kernel.set_group_size(1)
        for position, value in enumerate([*self.memories[:2], 1.0]):
            self.kernel.set_argument_value(position, value)

    def step(self, dice):
        pick, host = dice.choice, dice.choice(two_paths.hosts(dice))
        first, second = (pick([*self.memories * 4, *self.misfits, host, host]) for _ in "ab")
        commands = pick([self.lane] * 6 + [self.regular, self.recorded])
        events = {"signal_event": pick([None, self.event, self.event, self.fence])}
        events["wait_events"] = pick([None, [], [self.gate], (self.gate,) * 2, [first], 1])
        events = dict(dice.sample([*events.items()], dice.randrange(3)))
        size, timeout = {"size": pick(SIZES)}, pick([(), (), (2**64 - 1,), (0,), (-1,)])
        event = pick([self.event, self.event, None])
        lists = pick([[self.recorded], [self.recorded], [self.regular], []])
        owner, name, arguments, keywords = pick(
            [
                (commands, "append_memory_copy", (first, second), size | events),
                (
                    commands,
                    "append_memory_fill",
                    (first, pick([b"\1", b"abc", b"", b"abcd"])),
                    size | events,
                ),
                (commands, "append_barrier", (), events),
                (
                    commands,
                    "append_launch_kernel",
                    (self.kernel, pick([1, (2,), (1,) * 4])),
                    events,
                ),
                (commands, pick(["append_signal_event", "append_event_reset"]), (event,), {}),
                (commands, "append_wait_on_events", (pick([[self.gate], []]),), {}),
                (self.queue, "execute_command_lists", (lists, pick([None, self.fence])), {}),
                (self.kernel, "set_group_size", pick([(1,), (2, 1, 1), (70000,), (-1,), ()]), {}),
                (
                    self.kernel,
                    "set_argument_value",
                    pick([(0, 0 if first is None else first), (2, 2), (2, np.float64(1))]),
                    {},
                ),
                (
                    self.event,
                    pick(["host_signal", "host_reset", "query_status"]),
                    pick([(), (), (1,)]),
                    {},
                ),
                (self.event, "host_synchronize", pick([(0,), (1000,), (-1,)]), {}),
                (self.fence, pick(["query_status", "reset"]), pick([(), (), (1,)]), {}),
                (self.fence, "host_synchronize", pick([(0,), (None,)]), {}),
                (self.lane, "host_synchronize", timeout, {}),
                (self.queue, "synchronize", timeout, {}),
            ]
        )
        found = self.call(owner, name, *arguments, **keywords)
        self.call(self.lane, "host_synchronize")
        self.call(self.queue, "synchronize")
        memory = [bytes(each.view()) for each in self.memories]
        return name, found, type(found), self.event.query_status(), two_paths.contents(host), memory


@pytest.mark.executes
@pytest.mark.parametrize("seed", range(2))
def test_each_call_gives_the_same_result_or_the_same_exception(rig, seed):
    two_paths.compare(Side(rig, True), Side(rig, False), random.Random(seed), 1500)


@pytest.mark.executes
def test_a_steady_loop_holds_each_array_until_its_wait(rig):
    lane, memory, gate = rig.immediate(), rig.context.mem_alloc_host(64), rig.event()
    for _ in range(5):
        gate.host_reset()
        seen = weakref.ref(host := np.zeros(64, "u1"))
        lane.append_memory_copy(memory, host, wait_events=[gate])
        del host
        assert lane.host_synchronize(0) == ze.Result.NOT_READY and seen() is not None
        gate.host_signal()
        assert lane.host_synchronize() == ze.Result.SUCCESS and seen() is None
