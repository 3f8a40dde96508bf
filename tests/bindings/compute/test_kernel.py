"""One suite for every back end."""

import copy
import gc
import threading
import weakref

import numpy as np
import pytest

from kernelbind import compute
from kernelbind.compute import LocalMemory, Transfer
from kernelbind.errors import CallError, ClosedError, NotAvailableError
from support import machine
from support.spirv import compile_spirv

SOURCE = """
kernel void saxpy(global const float *x, global float *y, float a) {
    y[get_global_id(0)] += a * x[get_global_id(0)];
}
kernel void ids(global int *out) {
    size_t at = get_global_id(0) + get_global_size(0) * (get_global_id(1)
        + get_global_size(1) * get_global_id(2));
    out[at] = get_local_size(0) + 100 * get_local_size(1) + 10000 * get_local_size(2);
}
typedef struct { int count; float weight; } Item;
typedef float real;
kernel void values(global real *out, char c, uint u, long l, float4 v, Item item,
                   global const Item *items) {
    size_t i = get_global_id(0);
    out[i] = c + (float)u + l + v.x * v.w + item.count * item.weight + items[i].weight;
}
kernel void reverse(global int *x, local int *tile) {
    tile[get_local_id(0)] = x[get_global_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE);
    x[get_global_id(0)] = tile[get_local_size(0) - 1 - get_local_id(0)];
}
kernel void swap(global int *x, global int *y) {
    size_t i = get_global_id(0);
    x[i] += 1, y[i] += 10;
}
kernel void lanes(global float4 *x, global const uchar *flags) {
    x[get_global_id(0)] += flags[get_global_id(0)];
}
kernel void second(global float *x) { x[1] = 7; }
kernel __attribute__((reqd_work_group_size(8, 2, 1))) void fixed(global int *out) {
    out[get_global_id(0) + get_global_size(0) * get_global_id(1)] = get_local_size(1);
}"""
SUBGROUPS = """
kernel void widths(global uint *size, global uint *count) {
    size[get_global_id(0)] = get_max_sub_group_size();
    count[get_global_id(0)] = get_num_sub_groups();
}"""
ITEM = np.dtype([("count", "i4"), ("weight", "f4")])


@pytest.fixture
def saxpy(target):
    return target.kernel(SOURCE, "saxpy")


@pytest.fixture
def x():
    return np.arange(256, dtype=np.float32)


@pytest.fixture
def y():
    return np.ones(256, np.float32)


@pytest.mark.executes
def test_the_program_that_sets_the_names(target, saxpy, x, y):
    device, kernel = target.device, saxpy
    kernel(x, y, 2.0, global_size=x.size)
    assert np.array_equal(y, 1 + 2 * x)

    xs = device.buffer(x, Transfer.WRITE, name="x")
    ys = device.buffer(y, Transfer.READ_WRITE, name="y")
    y[:] = 5
    kernel.global_size(x.size).local_size(64).set_and_enqueue_buffer(xs)
    kernel.read_write_mode(Transfer.WRITE).set_and_enqueue_buffer(ys).set_arg("a", 2.0).dispatch()
    kernel.read_write_mode(Transfer.READ).enqueue_buffer(ys).finish()
    assert np.array_equal(y, 5 + 2 * x) and kernel.max_work_size >= 64

    for a in (1.0, 2, np.float32(3), 4.0):
        kernel.set_args(xs, ys, a).dispatch()
    assert np.array_equal(y, 5 + 2 * x)
    ys.read()
    assert np.array_equal(y, 5 + 12 * x)


@pytest.mark.executes
def test_arguments_by_name_and_by_index(target, saxpy, x, y):
    assert [argument.name for argument in saxpy.arguments] == ["x", "y", "a"]
    saxpy(y=y, a=3, x=x, global_size=256)
    xs, ys = target.device.buffer(x, name="y"), target.device.buffer(y)
    saxpy.set_buffer(xs, "x").set_buffer(ys, 1).set_arg(2, 1).global_size(256).dispatch()
    ys.read()
    assert np.array_equal(y, 1 + 4 * x)


@pytest.mark.parametrize(
    ("size", "local", "code"),
    [
        ((8,), (4,), 10104),
        ((8, 6), (2, 3), 10302),
        ((4, 4, 6), (4, 2, 3), 30204),
        ((8, 6), 4, 10104),
    ],
)
@pytest.mark.executes
def test_one_to_three_dimensions(target, size, local, code):
    out = np.zeros(size[::-1], np.int32)
    target.kernel(SOURCE, "ids").global_size(*size).local_size(local)(out)
    assert (out == code).all()


@pytest.mark.executes
def test_values_of_every_kind(target):
    out, items = np.zeros(2, np.float32), np.array([(1, 0.5), (2, 0.25)], ITEM)
    kernel = target.kernel(SOURCE, "values")
    good = [out, -3, np.uint32(7), -(2**20), (2, 0, 0, 4.0), np.array((3, 2.0), ITEM), items]
    kernel(*good, global_size=2)
    assert out.tolist() == [18.5 - 2**20, 18.25 - 2**20]
    for position, bad, error in [
        (1, 256, OverflowError),
        (2, 2**32, OverflowError),
        (3, 1.5, TypeError),
        (4, (1, 2), ValueError),
        (5, np.zeros(2, np.int32), TypeError),
        (5, bytes(12), ValueError),
        (0, "text", TypeError),
        *[(0, np.zeros(2), TypeError)] * target.takes_source,
    ]:
        with pytest.raises(error, match=f"argument {position}"):
            kernel(*good[:position], bad, *good[position + 1 :], global_size=2)


@pytest.mark.executes
def test_a_record_of_another_size_is_refused(target):
    kernel = target.kernel(SOURCE, "values")
    if not kernel.arguments[6].value_type:
        pytest.skip("this SPIR-V does not say what the pointer is to")
    with pytest.raises(TypeError, match="records of 8 bytes"):
        kernel.set_arg("items", target.device.buffer(np.zeros(2, "i4,f8")))


@pytest.mark.executes
def test_vector_and_byte_pointers(target):
    kernel, flags = target.kernel(SOURCE, "lanes"), np.array([1, 2], np.uint8)
    for array in np.zeros((2, 4), np.float32), np.zeros(4, np.complex64), np.zeros(2, "f,f,f,f"):
        kernel(array, flags, global_size=2)
        assert array.view(np.float32).ravel().tolist() == [1] * 4 + [2] * 4
    with pytest.raises(ValueError, match="multiple of 4"):
        kernel(np.zeros(7, np.float32), flags, global_size=1)
    with pytest.raises(TypeError, match="uint8, not float32"):
        kernel(np.zeros(8, np.float32), np.zeros(2, np.float32), global_size=2)


@pytest.mark.executes
def test_a_pointer_whose_type_the_compiler_dropped(target, y):
    target.kernel(SOURCE, "second")(y, global_size=1)
    assert y[:3].tolist() == [1, 7, 1]


@pytest.mark.executes
def test_the_sign_counts_where_it_is_known(target):
    kernel, unsigned = target.kernel(SOURCE, "ids"), np.zeros(4, np.uint32)
    with pytest.raises(TypeError, match="int32, not uint32"):
        kernel(unsigned, global_size=4)
    if not target.takes_source:
        kernel = target.device.program(compile_spirv(SOURCE, records_types=False)).kernel("ids")
        kernel(unsigned, global_size=4, local_size=4)
        assert (unsigned == 10104).all()


@pytest.mark.executes
def test_local_memory(target):
    kernel, numbers = target.kernel(SOURCE, "reverse"), np.arange(32, dtype=np.int32)
    kernel(numbers, LocalMemory(64), global_size=32, local_size=16)
    assert numbers.tolist() == [*range(15, -1, -1), *range(31, 15, -1)]
    kernel.set_args(target.device.buffer(numbers), LocalMemory(64)).global_size(32).local_size(16)
    kernel.dispatch().dispatch().set_arg("tile", LocalMemory(2**30))
    with pytest.raises(ValueError, match="local memory"):
        kernel.dispatch()


LAYOUTS = {
    "strided": lambda a: np.repeat(a, 2, 1)[:, ::2],
    "fortran": np.asfortranarray,
    "reversed": lambda a: a[::-1, ::-1].copy()[::-1, ::-1],
    "swapped": lambda a: a.astype(">f4"),
    "unaligned": lambda a: np.frombuffer(bytearray(b"0" + a.tobytes()), "f", -1, 1).reshape(
        a.shape
    ),
    "field": lambda a: np.rec.fromarrays([a.astype("u1"), a])["f1"],
}


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.executes
def test_any_layout(saxpy, x, layout):
    grid = x.reshape(8, 32)
    strange, result = LAYOUTS[layout](grid), LAYOUTS[layout](grid * 3)
    saxpy(grid, result, 1, global_size=256)
    assert np.array_equal(result, 4 * grid)
    plain = np.zeros_like(grid)
    saxpy(strange, plain, 2, global_size=256)
    assert np.array_equal(plain, 2 * grid)


@pytest.mark.executes
def test_broadcast_and_read_only_arrays_may_only_be_read(saxpy, x, y):
    saxpy(np.broadcast_to(np.float32(2), 256), y, 3, global_size=256)
    assert (y == 7).all()
    x.flags.writeable = False
    with pytest.raises(ValueError, match=r"y\) is read-only"):
        saxpy(y, x, 1, global_size=256)
    with pytest.raises(ValueError, match="is broadcast"):
        saxpy(x, np.lib.stride_tricks.as_strided(y, strides=(0,)), 1, global_size=256)


@pytest.mark.executes
def test_arrays_that_overlap(target, saxpy, x):
    swap, numbers = target.kernel(SOURCE, "swap"), np.zeros(8, np.int32)
    swap(numbers, numbers, global_size=8)
    swap(numbers[::2], numbers[1::2], global_size=4)
    assert numbers.tolist() == [12, 21] * 4
    with pytest.raises(ValueError, match="overlap"):
        swap(numbers[1:], numbers[:-1], global_size=7)
    expected = x[1:] + x[:-1]
    saxpy(x[:-1], x[1:], 1, global_size=255)
    assert np.array_equal(x[1:], expected)


class Tensor:
    def __init__(self, array, device=(1, 0)):
        self.__dlpack__, self.__dlpack_device__ = array.__dlpack__, lambda: device


@pytest.mark.executes
def test_dlpack_tensors(saxpy, x, y):
    saxpy(Tensor(x), Tensor(y), 2, global_size=256)
    assert np.array_equal(y, 1 + 2 * x)
    with pytest.raises(ValueError, match="another device"):
        saxpy(Tensor(x, (2, 0)), y, 2, global_size=256)


@pytest.mark.live_device
def test_nothing_to_do(target, saxpy, y):
    saxpy(y[:0], y[:0], 1, global_size=0)
    ys = target.device.buffer(y)
    assert saxpy.set_args(ys, ys, 1).global_size(16, 0).dispatch().launch().wait().done
    ys.read()
    assert (y == 1).all()


def test_mistakes_are_named_before_the_launch(target, saxpy, x, y):
    xs, ys = target.device.buffer(x, Transfer.WRITE), target.device.buffer(y)
    doubles, foreign = target.device.buffer(np.ones(256)), target.open().buffer(y)
    # The fast path now knows this kernel, and must refuse the same things.
    warm = saxpy.copy().set_args(xs, ys, 0.0).set_args(xs, ys, 0.0).global_size(256).dispatch()
    for error, message, mistake in [
        (TypeError, r"no value for argument 2 \(float a\)", lambda: saxpy(x, y, global_size=1)),
        (TypeError, "takes 3 arguments", lambda: warm.set_args(xs, ys, 1, 2)),
        (TypeError, "two values", lambda: saxpy(x, y, 1, x=x, global_size=1)),
        (ValueError, "no global size", lambda: saxpy(x, y, 1)),
        (ValueError, "'b'.*0 x, 1 y, 2 a", lambda: saxpy.set_arg("b", 1)),
        (ValueError, "no argument 3", lambda: saxpy.set_arg(3, 1)),
        (ValueError, "has no name", lambda: saxpy.set_buffer(xs)),
        (TypeError, "float32, not float64", lambda: warm.set_args(doubles, ys, 1.0)),
        (TypeError, "float32, not int32", lambda: saxpy(x.astype("i"), y, 1, global_size=1)),
        (TypeError, "must be a Buffer", lambda: warm.set_args(x, ys, 1.0)),
        (TypeError, "argument 2", lambda: warm.set_args(xs, ys, ys)),
        (TypeError, "argument 2", lambda: warm.set_args(xs, ys, np.complex64(1))),
        (OverflowError, "32-bit float", lambda: warm.set_args(xs, ys, 1e39)),
        (ValueError, "another Device", lambda: warm.set_args(xs, foreign, 1.0)),
        (ValueError, "at most", lambda: saxpy.local_size(saxpy.max_work_size + 1)),
        (ValueError, "positive", lambda: saxpy.local_size(0)),
        (ValueError, "negative", lambda: saxpy.global_size(-1)),
        (ValueError, "at most 3", lambda: saxpy.global_size(1, 1, 1, 1)),
        (ValueError, "no multiple", lambda: saxpy(x, y, 1, global_size=64, local_size=(8, 2))),
        (ValueError, "both at once", lambda: saxpy.read_write_mode(Transfer.READ | Transfer.WRITE)),
        (ValueError, "read_write_mode", lambda: saxpy.enqueue_buffer(ys)),
        (ValueError, "not made for Transfer.READ", xs.read),
        (ValueError, "argument 1.*argument 2", saxpy.set_arg(0, xs).copy().global_size(1).dispatch),
        (ValueError, "no kernel 'absent'.*saxpy", lambda: target.kernel(SOURCE, "absent")),
    ]:
        with pytest.raises(error, match=message):
            mistake()
    ys.read()
    assert (y == 1).all()


@pytest.mark.executes
def test_a_required_local_size(target):
    kernel, out = target.kernel(SOURCE, "fixed"), np.zeros((4, 16), np.int32)
    kernel(out, global_size=(16, 4))
    assert (out == 2).all() and kernel.suggest_local_size(16, 4) == (8, 2)
    with pytest.raises(ValueError, match=r"requires the local size \(8, 2, 1\)"):
        kernel.local_size(4, 4)


@pytest.mark.parametrize("size", [(1024,), (97,), (48, 30), (7, 4, 10)])
@pytest.mark.executes
def test_the_suggested_local_size_runs(target, size):
    kernel, out = target.kernel(SOURCE, "ids"), np.zeros(size, np.int32)
    local = kernel.suggest_local_size(size)
    kernel(out, global_size=size, local_size=local)
    assert (out == np.dot((*local, 1, 1)[:3], (1, 100, 10000))).all()


@pytest.mark.executes
def test_subgroup_queries_match_what_the_kernel_sees(target, saxpy):
    try:
        saxpy.subgroup_size(64)
    except NotAvailableError:
        assert not target.device.handle.max_num_sub_groups
        return
    kernel, (size, count) = target.kernel(SUBGROUPS, "widths"), np.zeros((2, 128), np.uint32)
    kernel.local_size(64)(size, count, global_size=128)
    assert (kernel.subgroup_size(), kernel.subgroup_count(64)) == (size[0], count[0])


@pytest.mark.executes
def test_a_copy_has_the_same_state_and_then_its_own(target, saxpy, x, y):
    xs, ys = target.device.buffer(x), target.device.buffer(y)
    saxpy.set_args(xs, ys, 1.0).set_args(xs, ys, 2.0).global_size(256).local_size(32)
    twin = copy.copy(saxpy.read_write_mode(Transfer.READ))
    saxpy.set_arg("a", 10).global_size(128).dispatch()
    twin.dispatch().enqueue_buffer(ys)
    assert np.array_equal(y, 1 + x * np.repeat([12, 2], 128))


@pytest.mark.executes
def test_transfers_that_do_not_block_and_their_timings(target, saxpy):
    x, y = np.ones((2, min(1 << 20, target.most_items)), np.float32)
    xs, ys = (
        target.device.buffer(x, Transfer.WRITE, "x"),
        target.device.buffer(y, Transfer.READ, "y"),
    )
    x[:] = 3
    saxpy.set_and_enqueue_buffer(xs, blocking=False).set_buffer(ys).set_arg("a", 2)
    events = saxpy.global_size(x.size).launch(), ys.read(blocking=False)
    saxpy.finish()
    assert (y == 7).all() and all(event.done and 0 < event.seconds < 60 for event in events)
    assert "ms" in repr(events[0])


@pytest.mark.live_device
def test_a_device_without_timings(target, x):
    device = compute.open_device(target.device.api, name=target.device.name, timed=False)
    event = device.buffer(x).read()
    assert repr(event) == "<Event done>"
    with pytest.raises(NotAvailableError, match="timed=False"):
        _ = event.seconds


def test_a_kernel_holds_only_its_present_arguments(target, saxpy, x, y):
    old, new = target.device.buffer(y), target.device.buffer(x)
    memory = weakref.ref(old._use())
    saxpy.set_args(new, new, 1).set_args(old, old, 1).global_size(256).dispatch().dispatch()
    old.close()
    with pytest.raises(ClosedError, match="argument 0"):
        saxpy.set_args(old, old, 1)
    saxpy.dispatch().finish()
    assert memory() is not None
    saxpy.set_args(new, new, 1.0)
    gc.collect()
    assert memory() is None
    saxpy.close()
    with pytest.raises(ClosedError):
        saxpy.dispatch()


@pytest.mark.executes
def test_threads_share_a_kernel_for_one_call_and_copy_it_otherwise(target, saxpy, x):
    results = np.zeros((4, 256), np.float32)

    def work(index):
        for _ in range(10):
            saxpy(x, results[index], index, global_size=256)
        xs, ys = target.device.buffer(x), target.device.buffer(results[index])
        own = saxpy.copy().global_size(256)
        for _ in range(100):
            own.set_args(xs, ys, 1.0).dispatch()
        ys.read()

    threads = [threading.Thread(target=work, args=[index]) for index in range(4)]
    [thread.start() for thread in threads], [thread.join() for thread in threads]
    assert np.array_equal(results, (100 + 10 * np.arange(4))[:, None] * x)


def test_programs_that_do_not_build(target):
    if target.name == "level-zero" and (machine.IS_OLD_GPU or not machine.GPU):
        with pytest.raises(NotAvailableError, match="takes SPIR-V"):
            target.device.program(SOURCE)
    else:
        with pytest.raises(CallError, match="undeclared_name"):
            target.device.program("kernel void k() { undeclared_name; }")
    with pytest.raises(ValueError, match="not valid SPIR-V"):
        target.device.program(b"junk")


def test_picking_a_device_and_reprs(target, saxpy, x):
    device = target.device
    assert compute.open_device(device.api, name=device.name.upper()).name == device.name
    listed = compute.devices()
    assert [compute.open_device(index=i).name for i in range(len(listed))] == [
        d.name for d in listed
    ]
    with pytest.raises(NotAvailableError, match="There are"):
        compute.open_device(name="no such thing")
    with pytest.raises(ValueError, match="'cuda'"):
        compute.open_device("cuda")
    assert device.name in repr(device) and device.name in repr(device.handle)
    assert repr(saxpy) == f"<Kernel saxpy(float* x, float* y, float a) on {device.name}>"
    buffer = device.buffer(x, name="x")
    assert "'x' float32[256]" in repr(buffer) and "=1024 " in repr(buffer.handle)


@pytest.mark.executes
def test_each_of_many_launches_has_an_event_of_its_own(target):
    kernel = target.kernel("kernel void count(global int *n) { ++*n; }", "count")
    kernel.set_args(counter := target.device.zeros(1, np.int32)).global_size(1)
    events = [kernel.launch() for _ in range(150)]
    assert len({int(event.handle) for event in events}) == 150
    events[-1].wait()
    assert all(event.done for event in events) and counter.numpy() == 150
