"""Assignments, copies and blocks of a device array. NumPy does the same to its own."""

import copy
import gc
import random
import weakref

import numpy as np
import pytest

from kernelbind.errors import ClosedError
from support.gates import closed_gate

pytestmark = pytest.mark.executes


@pytest.fixture
def device(target):
    if target.name == "intel-spirv":
        pytest.skip("copies don't depend on how kernels are built")
    return target.device


def test_ndim_copy_and_out(device):
    host = np.arange(12, dtype="f4").reshape(3, 4)
    first = device.buffer(host)
    twins = first.copy(), copy.copy(first)
    first.fill(0)
    assert (first.ndim, first[0].ndim, first[0, 0].ndim) == (2, 1, 0)
    for twin, out in zip(twins, (np.empty((3, 4), "f4"), np.empty((4, 3), ">f4").T), strict=True):
        assert twin.numpy(out=out) is out and out.tolist() == host.tolist()
    assert device.empty((0, 3)).copy().shape == (0, 3)
    with pytest.raises(TypeError, match="out must hold float32, not float64"):
        first.numpy(out=np.empty((3, 4)))
    with pytest.raises(ValueError, match=r"out must have the shape \(3, 4\)"):
        first.numpy(out=np.empty(12, "f4"))
    with pytest.raises(ValueError, match="out is read-only"):
        first.numpy(out=np.broadcast_to(np.float32(0), (3, 4)))


def random_key(chance, shape, lengths=None):
    """With ``lengths`` it gives a part of that shape."""
    key = []
    for axis, length in enumerate(shape):
        count = lengths[axis] if lengths else chance.randint(1, length)
        step = chance.choice([s for s in (1, 1, 2, 3) if (count - 1) * s < length])
        start = chance.randint(0, length - (count - 1) * step - 1)
        key.append(slice(start, start + (count - 1) * step + 1, step))
    return tuple(key)


@pytest.mark.parametrize("seed", [0, pytest.param(1, marks=pytest.mark.release)])
def test_random_programs_do_what_numpy_does(device, seed):
    chance = random.Random(seed)
    for _ in range(12):
        shape = tuple(chance.randint(1, 6) for _ in range(chance.randint(1, 4)))
        dtype = chance.choice(["u1", "i2", "f4", "c16", "S3"])
        hosts = [(np.arange(np.prod(shape)) + at).astype(dtype).reshape(shape) for at in (0, 9)]
        # The first starts in the middle of its memory.
        buffers = [
            device.empty((2, *shape), dtype)[1].copy_from(hosts[0]),
            device.buffer(hosts[1].copy()),
        ]
        for turn in range(12):
            key, at, other = random_key(chance, shape), chance.randrange(2), chance.randrange(2)
            part = hosts[at][key]
            way = chance.choice(["number", "array", "row", "block", "index"])
            if way == "block":
                source = random_key(chance, shape, part.shape)
                buffers[at][key] = buffers[other].block[source]
                part[...] = hosts[other][source].copy()
            elif way == "index":
                buffers[at][..., -1] = hosts[at][..., -1] = turn
            else:
                lengths = {"number": (), "row": part.shape[-1:], "array": part.shape}[way]
                value = np.arange(turn, turn + np.prod(lengths, dtype=int)).reshape(lengths) % 100
                buffers[at][key] = part[...] = value
            np.testing.assert_array_equal(buffers[at].block[key].numpy(), part)
            np.testing.assert_array_equal(buffers[at].block[key][0].copy().numpy(), part[0])
            np.testing.assert_array_equal(buffers[at].numpy(), hosts[at])


def test_records_and_lists_are_assigned(device):
    records = device.zeros(3, "i4,f4")
    records[1], records[2:] = (2, 0.5), [(3, 1.5)]
    assert records.numpy().tolist() == [(0, 0), (2, 0.5), (3, 1.5)]


def test_what_a_block_cannot_do_is_said(target, device):
    whole = device.zeros((4, 4), "f4")
    block = whole.block[1:3, 1:3]
    kernel = target.kernel("kernel void k(global float *x) { *x += 1; }", "k")
    for misuse in (
        lambda: kernel(block, global_size=1),
        lambda: kernel.set_args(whole.block[:, :2]),
        lambda: block.reshape(-1),
        lambda: block.view("i4"),
        lambda: device.wrap(block).handle,
        lambda: int(block),
    ):
        with pytest.raises(ValueError, match=r"not one run of items: use its copy\(\)"):
            misuse()
    for key, failure in [
        (np.s_[::-1], ValueError),
        (4, IndexError),
        ((0, 0, 0), IndexError),
        ([0, 1], TypeError),
        (None, TypeError),
        (1.0, TypeError),
        ((..., ...), TypeError),
    ]:
        with pytest.raises(failure):
            whole[key] = 1
    for value, failure in [
        (np.ones(3), ValueError),
        (device.zeros((2, 2), "i4"), TypeError),
        (np.ma.masked_all((2, 2)), ValueError),
        ("one", ValueError),
    ]:
        with pytest.raises(failure):
            whole[1:3, 1:3] = value
    assert not whole.numpy().any()
    whole.close()
    assert block.fill(2).numpy().tolist() == [[2, 2], [2, 2]]
    block.close()
    with pytest.raises(ClosedError):
        block.numpy()


def test_a_blocks_commands_wait_on_a_stream_and_hold_what_they_use(device):
    whole, side, out = device.zeros((3, 3), "i4"), device.stream(), np.zeros((2, 2), "i4")
    block, source = whole.block[1:, 1:], np.int32([[1, 2], [3, 4]])
    watched = weakref.ref(source)
    with closed_gate(device) as gate:
        block.copy_from(source, blocking=False, stream=side, wait_for=[gate.event])
        block[:, 0].fill(7, stream=side)
        read = block.copy_to(out, blocking=False, stream=side)
        whole.close(), block.close()
        del source
        gc.collect()
        assert watched() is not None and not read.done
    read.wait()
    assert out.tolist() == [[7, 2], [7, 4]]
