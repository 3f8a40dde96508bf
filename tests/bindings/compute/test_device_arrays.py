"""Arrays that stay on the device, held against NumPy."""

import gc
import sys

import numpy as np
import pytest

from kernelbind import native
from kernelbind.compute import Transfer
from kernelbind.errors import ClosedError
from support.spirv import compile_spirv

pytestmark = pytest.mark.executes
JACOBI = """
kernel void step_once(global const float *a, global float *b, int n) {
    int i = get_global_id(0);
    b[i] = i == 0 || i == n - 1 ? a[i] : 0.5f * (a[i - 1] + a[i + 1]);
}"""
IDS = "kernel void ids(global int *x, int from) { x[get_global_id(0) - from] = get_global_id(0); }"


def test_a_solver_matches_numpy(target, tmp_path):
    (tmp_path / "body.h").write_text(JACOBI)
    path = tmp_path / ("jacobi.cl" if target.takes_source else "jacobi.spv")
    path.write_bytes(
        b'\xef\xbb\xbf#include "body.h"\n' if target.takes_source else compile_spirv(JACOBI)
    )
    device = target.device
    a, b = device.zeros(1024, np.float32), device.empty(1024, np.float32)
    x, y = np.zeros(1024, np.float32), np.empty(1024, np.float32)
    a[:1].fill(1)
    x[:1].fill(1)
    step = device.program(path).kernel("step_once")
    for _ in range(min(1000, target.most_items // 256)):
        step(a, b, np.prod(a.shape), global_size=len(a))
        y[:] = x[0], *(np.float32(0.5) * (x[:-2] + x[2:])), x[-1]
        a, b, x, y = b, a, y, x
    b[5:11].copy_from(a[1:7])
    y[5:11] = x[1:7]
    assert (a.shape, a.dtype, a.nbytes, a.view(np.uint8).shape) == ((1024,), "f4", 4096, (4096,))
    np.testing.assert_allclose(a[3:9].numpy(), x[3:9], rtol=1e-6)
    np.testing.assert_allclose(np.asarray(b), y, rtol=1e-6, atol=1e-30)


@pytest.mark.parametrize("dtype", ["u1", "i2", "f4", "c16", "i4,i4,i4"])
def test_random_fills_and_copies_match_numpy(target, dtype):
    random, expected = np.random.default_rng(0), np.zeros((40, 3), dtype)
    found = target.device.zeros((40, 3), dtype)
    for turn in range(40):
        count = int(random.integers(20))
        to, source = (slice(at, at + count) for at in random.integers(20, size=2))
        if turn % 2:
            found[to].copy_from(found[source])
            expected[to] = expected[source].copy()
        else:
            found[to].fill(turn)
            expected[to] = turn
    assert expected.tobytes().strip(b"\0") and found.numpy().tobytes() == expected.tobytes()
    assert found.reshape(3, -1)[-1].numpy().tobytes() == expected.reshape(3, -1)[-1].tobytes()


def test_a_slice_is_an_argument_and_outlives_its_whole(target):
    whole = target.device.zeros(2048, np.int32)
    part = whole[1024:1028]
    target.kernel(IDS, "ids")(part, 0, global_size=4)
    assert whole[1023:1029].numpy().tolist() == [0, 0, 1, 2, 3, 0]
    del whole
    gc.collect()
    assert part.numpy().tolist() == [0, 1, 2, 3]


def test_mistakes_are_named(target):
    array = target.device.zeros((4, 4), np.int32)
    for key in (np.s_[::2], np.s_[:, 1]):
        with pytest.raises(ValueError):
            array[key]
    with pytest.raises(TypeError, match="must hold int32, not float32"):
        array.copy_from(np.zeros((4, 4), np.float32))
    with pytest.raises(ValueError, match="must have the shape"):
        array.copy_from(array[1:])
    with pytest.raises(OverflowError):
        array.fill(np.int64(2**40))
    if target.device.api == "cl":
        with pytest.raises(ValueError, match="starts at byte 16"):
            target.kernel(IDS, "ids")(array[1:], 0, global_size=4)


def test_dlpack_shares_or_says_why_not(target):
    array = target.device.zeros(8, np.int32).fill(3)
    assert np.from_dlpack(array, copy=True).tolist() == [3] * 8
    if target.device.api == "cl" and not target.is_like_a_gpu:
        np.from_dlpack(array[2:])[0] = 5
        assert array.numpy()[2] == 5
    else:
        with pytest.raises(BufferError, match="use numpy"):
            array.__dlpack__()


def test_a_global_offset_and_an_uneven_size(target):
    kernel, out = target.kernel(IDS, "ids"), np.zeros(10, np.int32)
    kernel(out, 7, global_size=10, global_offset=7)
    assert out.tolist() == [*range(7, 17)]
    if target.name == "intel":
        kernel(out, 0, global_size=10, local_size=4, global_offset=0)
        assert out.tolist() == [*range(10)]
    elif target.device.api == "ze":
        with pytest.raises(ValueError, match="no multiple"):
            kernel(out, 0, global_size=10, local_size=4)


def test_an_offset_does_not_outlast_its_call(target):
    kernel, out = target.kernel(IDS, "ids"), np.zeros(16, np.int32)
    kernel(out, 4, global_size=4, global_offset=4)
    kernel(out, 0, global_size=4)
    assert out.tolist() == [0, 1, 2, 3] + [0] * 12


@pytest.mark.parametrize("dtype", [">i4", "(2,3)f4", [("a", ">i2", 2), ("b", "f4")]])
@pytest.mark.parametrize("shape", [(), 0, (3, 0), 5])
def test_zeros_has_the_shape_and_the_bytes_of_numpys(target, shape, dtype):
    found, expected = target.device.zeros(shape, dtype).numpy(), np.zeros(shape, dtype)
    assert (found.shape, found.dtype) == (expected.shape, expected.dtype.newbyteorder("="))
    assert found.tobytes() == expected.tobytes()


def test_a_slice_and_its_whole_are_closed_apart(target):
    whole = target.device.zeros(8, np.int32)
    first, second = whole[:4], whole[4:]
    first.close()
    whole[2:6].fill(7)
    whole.close()
    for closed in first, whole:
        with pytest.raises(ClosedError, match="This Buffer is closed"):
            closed[:1]
    assert second.numpy().tolist() == [7, 7, 0, 0]


@pytest.mark.skipif(not native.is_in_use, reason=native.why_not)
def test_the_commands_of_new_arrays_and_slices_run_no_python_wrapper(target):
    device, modules = target.device, set()

    def work():
        whole = device.zeros(8, np.int32)
        whole[2:6].fill(7)
        return whole[1:4].numpy().tolist()

    work(), work(), device.finish()
    sys.setprofile(lambda frame, *_: modules.add(frame.f_globals["__name__"]))
    try:
        found = work()
    finally:
        sys.setprofile(None)
    assert found == [0, 7, 7] and "kernelbind.compute.arrays" in modules
    assert not [name for name in modules if name.startswith(("kernelbind.cl.", "kernelbind.ze."))]


@pytest.mark.parametrize(
    "array",
    [np.frombuffer(np.arange(6, dtype="i4").tobytes(), "i4"), np.broadcast_to(np.int32(7), (2, 3))],
    ids=["on-bytes", "broadcast"],
)
def test_a_read_only_array_starts_a_buffer_and_is_never_written(target, array):
    before, buffer = array.copy(), target.device.buffer(array)
    assert np.array_equal(buffer.numpy(), before)
    with pytest.raises(ValueError, match=r"not made for Transfer\.READ"):
        buffer.fill(1).read()
    assert (buffer.numpy() == 1).all() and np.array_equal(array, before)
    with pytest.raises(ValueError, match="read-only"):
        target.device.buffer(array, Transfer.READ_WRITE)


def test_a_large_buffer_is_fetched_into_out(target):
    values, out = np.arange(1 << 15, dtype="i4"), np.zeros(1 << 16, "i4")
    buffer = target.device.buffer(values)
    buffer.numpy(out=out[::2])
    buffer.numpy(out=(plain := np.zeros_like(values)))
    assert (out[::2] == values).all() and not out[1::2].any() and (plain == values).all()


def test_a_buffer_of_another_device_is_copied_after_its_events(target):
    device, other = target.device, type(target)(target.name).device
    source, copy = other.zeros(64, "i4").fill(3), device.empty(64, "i4")
    filled = copy.fill(1, stream=device.stream(), blocking=False)
    assert (copy.copy_from(source, wait_for=[filled]).numpy() == 3).all()


def test_a_strided_array_is_uploaded_after_the_event_that_fills_it(target):
    device, host = target.device, np.zeros(128, "i4")
    stream, values = device.stream(), np.arange(128, dtype="i4")
    filled = device.buffer(values).copy_to(host, stream=stream, blocking=False)
    half = device.empty(64, "i4")
    half.copy_from(host[::2], blocking=False, wait_for=[filled])
    stream.finish()
    assert filled.done and (half.numpy() == values[::2]).all()


def test_a_block_is_indexed_again_and_exported_as_a_copy(target):
    values = np.arange(120, dtype="i4").reshape(4, 5, 6)
    block = target.device.buffer(values).block[1:, 1:4, 2:]
    assert (block[1, 1:].numpy() == values[1:, 1:4, 2:][1, 1:]).all()
    assert (np.from_dlpack(block, copy=True) == values[1:, 1:4, 2:]).all()
    with pytest.raises(BufferError, match="not one run of items"):
        np.from_dlpack(block)
