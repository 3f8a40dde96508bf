"""Seeded programs of compute's commands on several streams, held against NumPy.

Each command waits for the last one that used any of its memory, and for no other, so a result
is wrong if a wait list, a stream or a shared queue loses its order. Some steps are given junk,
which must raise a documented exception and change nothing. Each step is printed as it is run.
"""

import random

import numpy as np

from kernelbind import cl, compute, ze
from support.fuzz import DOCUMENTED
from support.gates import Gate
from support.spirv import compile_spirv

SOURCE = """
kernel void mix(global const uint *x, global uint *y, uint a) {
    y[get_global_id(0)] = y[get_global_id(0)] * 3 + x[get_global_id(0)] + a;
}"""
ITEMS = 1024
JUNK = ["x", 1.5, -1, 2**70, [None], [[]], object(), np.zeros((4, 4)).T, np.array([None, 1])]


def queue_of(device, is_in_order):
    if device.api == "ze":
        flags = ze.CommandQueueFlags.IN_ORDER if is_in_order else 0
        desc = ze.CommandQueueDesc(flags=flags, mode=ze.CommandQueueMode.ASYNCHRONOUS)
        return device.context.command_list_create_immediate(device.handle, desc)
    unordered = cl.CommandQueueProperties.OUT_OF_ORDER_EXEC_MODE_ENABLE
    flags = 0 if is_in_order else unordered & device.handle.queue_properties
    return cl.CommandQueue(device.context, device.handle, flags)


def has_images(device):
    """Our stand-in for a Level Zero driver runs no commands on them."""
    return device.handle.image_support if device.api == "cl" else "kernelbind" not in device.name


class Cell:
    """A buffer, what it will hold, and the event of the last command that used it."""

    def __init__(self, buffer, event):
        self.buffer, self.expected, self.event = buffer, np.zeros(ITEMS, "u4"), event


class Program:
    def __init__(self, target, seed, uses_gates):
        """A third of the seeds each take an ordered queue, an unordered one, and ``target``'s."""
        self.random, self.device = random.Random(seed), target
        if seed % 3 < 2:
            self.device = compute.Device.from_queue(queue_of(target, seed % 3 == 0))
        code = SOURCE if target.api == "cl" else compile_spirv(SOURCE)
        self.mix = self.device.program(code).kernel("mix")
        self.streams = [None, self.device.stream(), self.device.stream()]
        self.cells = [self.new_cell() for _ in range(4)]
        self.gates, self.profiles, self.downloads = [], [], []
        self.moves = [self.launch, self.launch, self.fill, self.copy, self.upload, self.download]
        self.moves += [self.call, self.check, self.store, self.rewrap, self.replace, self.profile]
        self.moves += [self.block, self.assign, self.clone] + [self.image] * has_images(target)
        self.moves += [self.junk, self.rest] * 2 + [self.gate] * uses_gates

    def new_cell(self):
        return Cell(self.device.zeros(ITEMS, "u4"), self.device.mark())

    def run(self, steps):
        try:
            for _ in range(steps):
                move, cells = self.random.choice(self.moves), self.random.sample(self.cells, 2)
                lane = self.random.randrange(len(self.streams))
                print(move.__name__, [*map(self.cells.index, cells)], "on", lane, flush=True)
                move(*cells, stream=self.streams[lane], wait_for=[cell.event for cell in cells])
        finally:
            self.open_gates()
            while self.profiles:
                self.profiles.pop().__exit__()
        self.device.finish()
        for cell in self.cells:
            assert (cell.buffer.numpy() == cell.expected).all()
        assert all((found == expected).all() for found, expected in self.downloads)

    def open_gates(self):
        while self.gates:
            self.gates.pop(self.random.randrange(len(self.gates))).open()

    def run_of_items(self):
        return slice(*sorted(self.random.choices(range(ITEMS + 1), k=2)))

    def launch(self, x, y, **order):
        a, size = self.random.randrange(9), self.random.choice([0, 64, ITEMS])
        if self.random.random() < 0.5:
            event = self.mix.launch(x.buffer, y.buffer, a, global_size=size, **order)
        else:
            self.mix.set_args(x.buffer, y.buffer, a).dispatch(global_size=size, **order)
            event = (order["stream"] or self.device).mark()
        x.event = y.event = event
        y.expected[:size] = y.expected[:size] * 3 + x.expected[:size] + a

    def call(self, x, y, **order):
        self.open_gates()
        self.mix(host := x.expected[::-1], y.buffer, 1, global_size=ITEMS, **order)
        y.expected = y.expected * 3 + host + 1

    def fill(self, x, y, **order):
        items, value = self.run_of_items(), self.random.randrange(2**32)
        y.event, y.expected[items] = y.buffer[items].fill(value, blocking=False, **order), value

    def copy(self, x, y, **order):
        """The two runs may overlap in one buffer."""
        x, items = self.random.choice([x, y]), self.run_of_items()
        count = items.stop - items.start
        x.event = y.event = y.buffer[items].copy_from(x.buffer[:count], blocking=False, **order)
        y.expected[items] = x.expected[:count].copy()

    def tile(self, height, width):
        top, left = self.random.randint(0, 32 - height), self.random.randint(0, 32 - width)
        return np.s_[top : top + height, left : left + width]

    def block(self, x, y, **order):
        """The two tiles may overlap in one buffer."""
        x, size = self.random.choice([x, y]), self.random.choices(range(33), k=2)
        to, start = self.tile(*size), self.tile(*size)
        target, source = y.buffer.reshape(32, 32).block[to], x.buffer.reshape(32, 32).block[start]
        x.event = y.event = target.copy_from(source, blocking=False, **order)
        y.expected.reshape(32, 32)[to] = x.expected.reshape(32, 32)[start].copy()

    def assign(self, x, y, stream, wait_for):
        self.open_gates()
        self.device.mark(wait_for)
        key, value = self.tile(3, 5), self.random.choice([7, np.arange(5)])
        y.buffer.reshape(32, 32)[key] = y.expected.reshape(32, 32)[key] = value
        y.event = self.device.mark()

    def clone(self, x, y, **order):
        y.buffer, y.expected = x.buffer.copy(**order), x.expected.copy()
        x.event = y.event = (order["stream"] or self.device).mark()

    def image(self, x, y, **order):
        """The image is dropped while its commands are pending."""
        self.open_gates()
        image = self.device.image(np.zeros((16, 16, 4), "u4"))
        loaded = image.copy_from(x.buffer.reshape(image.shape), blocking=False, **order)
        target = y.buffer.reshape(image.shape)
        x.event = y.event = image.copy_to(target, blocking=False, wait_for=[loaded])
        y.expected = x.expected.copy()

    def upload(self, x, y, **order):
        y.expected = np.arange(ITEMS, dtype="u4") * self.random.randrange(99)
        y.event = y.buffer.copy_from(y.expected.copy(), blocking=False, **order)

    def download(self, x, y, **order):
        self.downloads.append((found := np.zeros(ITEMS, "u4"), y.expected.copy()))
        y.event = y.buffer.copy_to(found, blocking=False, **order)

    def check(self, x, y, **order):
        self.open_gates()
        assert (y.buffer.numpy(**order) == y.expected).all()

    def store(self, x, y, **order):
        self.open_gates()
        y.expected = np.arange(ITEMS, dtype="u4") + self.random.randrange(99)
        y.buffer.copy_from(y.expected, **order)

    def rest(self, x, y, **order):
        """An idle queue takes quicker routes, for a step that has nothing to wait for."""
        self.open_gates()
        self.device.finish()
        self.random.choice([self.call, self.check, self.store])(x, y, stream=order["stream"])

    def rewrap(self, x, y, **order):
        wrapped = self.device.wrap(y.buffer.handle, ITEMS, "u4")
        y.buffer.close()
        y.buffer = wrapped

    def replace(self, x, y, stream, wait_for):
        """A buffer and a stream are dropped, whatever they still have to do."""
        self.cells[self.cells.index(y)] = self.new_cell()
        if stream is not None:
            self.streams[self.streams.index(stream)] = self.device.stream()

    def profile(self, x, y, **order):
        if len(self.profiles) < self.random.randrange(3):
            self.profiles.append(self.device.profile().__enter__())
        elif self.profiles:
            profile = self.profiles.pop(self.random.randrange(len(self.profiles)))
            profile.__exit__()
            self.open_gates()
            assert all(command.seconds >= 0 for command in profile.commands)

    def gate(self, x, y, stream, wait_for):
        self.gates.append(Gate(self.device.context))
        y.event = (stream or self.device).mark([*wait_for, self.gates[-1].event])

    def junk(self, x, y, **order):
        self.open_gates()
        junk = self.random.choice([*JUNK, self.device, self.device.context])
        order[self.random.choice([*order])] = junk
        call = self.random.choice(
            [
                lambda: self.mix.launch(x.buffer, y.buffer, 1, global_size=ITEMS, **order),
                lambda: self.mix(x.expected, y.buffer, 1, global_size=ITEMS, **order),
                lambda: self.mix.dispatch(junk, y.buffer, 1, global_size=ITEMS),
                lambda: y.buffer.fill(1, **order),
                lambda: y.buffer.copy_from(x.buffer, **order),
                lambda: y.buffer.copy_from(x.expected, blocking=False, **order),
                lambda: y.buffer.copy_to(junk),
                lambda: y.buffer.copy(**order),
                lambda: y.buffer.numpy(out=junk),
                lambda: y.buffer.block[[junk]],
                lambda: y.buffer.block[::2].copy_from(junk),
                lambda: self.device.image(junk),
                lambda: self.device.sampler(junk),
                lambda: self.device.wrap(junk),
                lambda: self.device.wrap(y.buffer.handle, junk, "u4"),
                lambda: compute.Device.from_queue(junk),
            ]
        )
        try:
            call()
        except DOCUMENTED:
            return
        raise AssertionError(f"{junk!r} was taken")
