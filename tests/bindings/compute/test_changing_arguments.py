"""The driver hears only what has changed since the last launch, and must never miss a change."""

import gc
import random
import weakref

import numpy as np
import pytest

from kernelbind import compute
from kernelbind import runtime as rt
from kernelbind.errors import ClosedError

SOURCE = """
typedef struct { int add; float times; } Knobs;
kernel void echo(global long *out, global const int *x, int step, ulong big, int3 v, Knobs knobs,
                 local int *room) {
    room[get_local_id(0)] = x[0];
    barrier(CLK_LOCAL_MEM_FENCE);
    if (get_global_id(0)) return;
    out += 8 * step;
    out[0] = room[get_local_size(0) - 1]; out[1] = big >> 8; out[2] = v.x + 10 * v.z;
    out[3] = knobs.add; out[4] = knobs.times;
    out[5] = get_global_size(0); out[6] = get_global_size(1); out[7] = get_local_size(0);
}"""
KNOBS = np.dtype([("add", "i4"), ("times", "f4")])
NAMES = "out", "x", "step", "big", "v", "knobs", "room"
STEPS, ROW = 60, 1024


def by_values(kernel, values, size, local):
    kernel.dispatch(*values, global_size=size, local_size=local)


def by_keywords(kernel, values, size, local):
    named = dict(zip(NAMES[:1:-1], values[:1:-1], strict=True))
    kernel.launch(*values[:2], **named, global_size=size, local_size=local)


def by_set_args(kernel, values, size, local):
    kernel.set_args(*values).global_size(size).local_size(local).dispatch()


def by_names(kernel, values, size, local):
    for name, value in zip(NAMES, values, strict=True):
        kernel.set_arg(name, value)
    kernel.dispatch(global_size=size, local_size=local)


@pytest.mark.executes
@pytest.mark.parametrize("launch", [by_values, by_keywords, by_set_args, by_names])
def test_each_launch_has_the_values_of_its_moment(target, launch):
    device, dice, kernel = target.device, random.Random(1), target.kernel(SOURCE, "echo")
    table = device.buffer(np.arange(4, dtype="i4").repeat(ROW).reshape(4, ROW))
    out, expected = device.zeros((STEPS, 8), "i8"), []
    # These two are changed in place.
    knobs, lanes = np.zeros((), KNOBS), [0, 0, 0]
    x, first, big, size, local = table[0], 0, 0, 4, 1
    for step in range(STEPS):
        change = dice.randrange(7)
        if change == 0:
            first = dice.randrange(4)
            x = dice.choice([table[first], table[np.int64(first - 4)], table[first : first + 1]])
        elif change == 1:
            # The new buffer may get the address of the one that is dropped here.
            x = None
            x = device.empty(1, "i4").fill(first := 100 + step)
        elif change == 2:
            big = dice.choice([int, np.uint64])(dice.choice([step << 8, 2**64 - 1 - (step << 8)]))
        elif change == 3:
            lanes[dice.choice([0, 2])] = step
        elif change == 4:
            knobs[dice.choice(KNOBS.names)] = step
        elif change == 5:
            size = dice.choice([8, np.int64(12), (4, 2), [np.int32(4), 3], (8, np.uint8(2))])
        else:
            local = dice.choice([1, 2, np.int64(4)])
        v = dice.choice([lanes, tuple(lanes), np.int32(lanes), np.int32([*lanes, 9])])
        values = out, x, step, big, v, dice.choice([knobs, knobs[()]]), compute.LocalMemory(16)
        launch(kernel, values, size, local)
        sizes = [*np.atleast_1d(size), 1][:2]
        expected.append([first, int(big) >> 8, v[0] + 10 * v[2], *knobs.item(), *sizes, local])
    assert out.numpy().tolist() == expected


def usual(device):
    out, x = device.zeros(8, "i8"), device.zeros((4, ROW), "i4")
    return [out, x, 0, 0, (0, 0, 0), np.zeros((), KNOBS), compute.LocalMemory(4)]


@pytest.mark.executes
def test_a_call_and_the_slices_that_it_took_keep_no_memory(target):
    kernel, values = target.kernel(SOURCE, "echo"), usual(target.device)
    whole = values[1]
    held = weakref.ref(rt.resource(whole.handle))
    for row in 0, 1, 2, 1:
        kernel.dispatch(values[0], whole[row], *values[2:], global_size=1)
    kernel.finish()
    assert held() is not None
    whole.close()
    gc.collect()
    assert held() is None


def test_what_passed_before_is_refused_once_it_is_wrong(target):
    kernel, values = target.kernel(SOURCE, "echo"), usual(target.device)
    whole, twin, row = values[1], values[1][1], values[1][1]

    def launch(position=1, value=row):
        kernel.dispatch(*values[:position], value, *values[position + 1 :], global_size=1)

    launch(), launch()
    with pytest.raises(ValueError, match="local memory"):
        launch(6, compute.LocalMemory(1 << 30))
    with pytest.raises(ValueError, match="not one run"):
        launch(1, whole.block[1:3, 2:4])
    row.handle.close()
    with pytest.raises(ClosedError):
        launch()
    launch(1, twin)
    kernel.finish()
