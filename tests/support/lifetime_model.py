"""Random programs, held against a model of who holds whom. The driver's record is the judge."""

import contextlib
import gc
import sys
import threading

from hypothesis import HealthCheck, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    Bundle,
    RuleBasedStateMachine,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from kernelbind import runtime as rt
from kernelbind.errors import ClosedError, InUseError
from support import spying
from support.memory import eventually
from support.worlds import host_array


class Thing:
    """A C object. It is needed while it is open, or something that is needed holds it."""

    def __init__(self, handle):
        self.handle, self.address, self.is_open = handle, int(handle), True
        self.views, self.argument, self.ended = [], None, 0
        self.is_allocation = isinstance(handle, rt.Allocation)

    def __repr__(self):
        return f"<{self.address:#x}>"


class Program(RuleBasedStateMachine):
    memories, kernels = Bundle("memories"), Bundle("kernels")
    world = None

    def __init__(self):
        super().__init__()
        self.things, self.by_address, self.running = [], {}, []
        self.queue = self.world.queue()
        self.open_gate = self.world.block(self.queue)
        self.world.destroyed.clear()

    def new(self, handle):
        self.nothing_needed_is_destroyed()
        self.things.append(thing := Thing(handle))
        self.by_address[thing.address] = thing
        return thing

    def attempt(self, call, *things):
        """A closed handle raises, on either path. Returns whether the call was made."""
        if any(thing.handle is None for thing in things):
            return False
        try:
            call(*(thing.handle for thing in things))
        except ClosedError:
            assert not all(thing.is_open for thing in things)
            return False
        assert all(thing.is_open for thing in things)
        return True

    @rule(target=memories, is_plain=st.booleans())
    def allocate(self, is_plain):
        return self.new(self.world.plain_memory() if is_plain else self.world.memory())

    @rule(target=kernels)
    def create_kernel(self):
        return self.new(self.world.kernel())

    @rule(kernel=kernels, memory=memories)
    def set_argument(self, kernel, memory):
        if self.attempt(self.world.set, kernel, memory):
            kernel.argument = memory

    @rule(kernel=kernels, times=st.integers(1, 3))
    def launch(self, kernel, times):
        """From the second on it may take the fast path. OpenCL's driver holds a plain buffer."""
        for _ in range(times if kernel.argument else 0):
            if self.attempt(lambda handle: self.world.launch(self.queue, handle), kernel):
                self.running += [kernel.argument] * kernel.argument.is_allocation

    @precondition(lambda self: hasattr(self.world, "launch_with"))
    @rule(memory=memories)
    def launch_with(self, memory):
        if self.attempt(lambda handle: self.world.launch_with(self.queue, handle), memory):
            self.running += [memory] * memory.is_allocation

    @rule(memory=memories, step=st.none() | st.integers(0, 150))
    def copy(self, memory, step):
        if memory.is_open and memory.is_allocation:
            self.world.commands.clear()
            spying.interrupted(
                10**9 if step is None else step,
                lambda: self.world.copy(self.queue, memory.handle, host_array()),
            )
            self.running += [memory] * len(self.world.commands)

    @rule(memory=memories)
    def view(self, memory):
        if memory.is_allocation:
            self.attempt(lambda handle: memory.views.append(handle.view()), memory)

    @rule(memory=memories)
    def use_and_drop_a_view(self, memory):
        if memory.views:
            memory.views.pop()[0] = 1

    @rule(memory=memories)
    def free(self, memory):
        if memory.is_open and memory.is_allocation:
            try:
                self.world.free(memory.handle)
            except InUseError:
                assert not memory.handle.closed
            else:
                memory.is_open = False

    @rule(thing=memories | kernels, how=st.sampled_from(["close", "drop", "into a cycle"]))
    def give_up(self, thing, how):
        if how == "close" and thing.handle is not None:
            thing.handle.close()
        elif how != "close":
            cycle, thing.handle = [thing.handle], None
            cycle += [cycle] * (how != "drop")
        thing.is_open = False

    @rule()
    def collect(self):
        gc.collect()

    @rule()
    def complete(self):
        self.nothing_needed_is_destroyed()
        self.running.clear()
        self.open_gate()
        self.world.finish(self.queue)
        assert eventually(self.all_else_is_destroyed)
        self.open_gate = self.world.block(self.queue)

    def all_else_is_destroyed(self):
        self.world.finish(self.queue)
        gc.collect()
        self.nothing_needed_is_destroyed()
        return all(thing.ended for thing in set(self.things) - self.needed())

    def needed(self):
        found = {thing for thing in self.things if thing.is_open or thing.views}
        return found | {thing.argument for thing in found} | set(self.running)

    @invariant()
    def nothing_needed_is_destroyed(self):
        while self.world.destroyed:
            if thing := self.by_address.get(self.world.destroyed.pop()):
                thing.ended += 1
                assert thing.ended == 1 and thing not in self.needed()
                if hasattr(self.world, "launch_with"):
                    # compute makes objects that the model doesn't know, which may get the address.
                    del self.by_address[thing.address]

    def teardown(self):
        for thing in self.things:
            thing.handle, thing.is_open, thing.views = None, False, []
        self.complete()
        self.open_gate()
        self.world.finish(self.queue)
        self.queue = None


def _bystander(world, stop):
    """Waits all the while, and so sweeps up after the main thread."""
    queue = world.queue()
    while not stop.is_set():
        world.finish(queue)


@contextlib.contextmanager
def bystanders(world, count):
    stop = threading.Event()
    threads = [threading.Thread(target=_bystander, args=[world, stop]) for _ in range(count)]
    sys.setswitchinterval(1e-5)
    for thread in threads:
        thread.start()
    try:
        yield
    finally:
        stop.set()
        for thread in threads:
            thread.join()


def run(world, examples, threads=0):
    Program.world = world
    options = settings(
        max_examples=examples,
        stateful_step_count=40,
        deadline=None,
        database=None,
        suppress_health_check=list(HealthCheck),
    )
    with bystanders(world, threads):
        run_state_machine_as_test(seed(14)(Program), settings=options)
