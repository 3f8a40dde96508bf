"""Values that are not plain NumPy arrays: ctypes' records, subclasses of ndarray, and exports."""

import array
import ctypes as c

import numpy as np
import pytest

from kernelbind import compute

SOURCE = """
typedef struct { char tag; float a; int n[2]; } Item;
kernel void one(global float *x, Item item) { *x = item.tag + item.a * item.n[1]; }
kernel void many(global float *x, global const Item *items) { *x = items[1].a * items[1].n[1]; }
kernel void scale(global float *x, float2 by) { x[get_global_id(0)] *= by.y; }
kernel void add(global float *x, global const char *text, float a) { *x = text[1] + a; }
"""
TAG, A, N = ("tag", c.c_byte), ("a", c.c_float), ("n", c.c_int * 2)
ITEM = np.dtype([("tag", "i1"), ("a", "f4"), ("n", "i4", 2)], align=True)


def record(*fields, base=c.Structure, **attributes):
    if "_pack_" in attributes:
        # Python 3.14 warns unless the layout that packing implies is named.
        attributes["_layout_"] = "ms"
    return type("Record", (base,), {**attributes, "_fields_": fields})


@pytest.mark.executes
def test_a_ctypes_record_needs_the_fields_of_the_struct(target):
    one, many, x = target.kernel(SOURCE, "one"), target.kernel(SOURCE, "many"), np.zeros(1, "f4")
    for right in record(TAG, A, N), record(N, base=record(TAG, A)):
        item = right(1, 2, (0, 3))
        for value in item, memoryview(item), bytes(item):
            one(x, value, global_size=1)
            assert x[0] == 7
        many(x, (right * 2)(right(), item), global_size=1)
        assert x[0] == 6
    for wrong in (
        record(TAG, N, A),
        record(TAG, ("a", c.c_int), N),
        record(TAG, A, ("n", c.c_int64)),
        record(TAG, A, N, ("_", c.c_byte * 3), _pack_=1),
        record(TAG, A, N, ("_", c.c_byte * 3), base=c.BigEndianStructure, _pack_=4),
        record(N, base=record(TAG, ("a", c.c_uint))),
        record(TAG, A, ("n", c.py_object)),
    ):
        for value in wrong(), memoryview(wrong()):
            with pytest.raises((TypeError, ValueError), match="argument 1"):
                one(x, value, global_size=1)
    if target.takes_source:
        with pytest.raises(TypeError, match="32-bit float at byte 4"):
            many(x, (record(TAG, N, A) * 2)(), global_size=1)
    for other in array.array("d", [0, 0]), (c.c_float * 4)(), memoryview(np.zeros(1, "f8,f8")):
        with pytest.raises(TypeError, match="argument 1"):
            one(x, other, global_size=1)
    target.kernel(SOURCE, "scale")(x, record(("x", c.c_float), A)(0, 2), global_size=1)
    assert x[0] == 12


def subclasses(values, folder):
    mapped = np.memmap(folder / "mapped", values.dtype, "w+", shape=values.shape)
    mapped[...] = values
    copies = (values.copy().view(cls) for cls in (np.matrix, np.recarray))
    return [*copies, mapped, np.ma.array(values, copy=True), np.ma.array(values.copy(), mask=False)]


@pytest.mark.executes
@pytest.mark.filterwarnings("ignore:The chararray class is deprecated")
def test_subclasses_of_ndarray_in_kernels_and_buffers(target, tmp_path):
    scale, values = target.kernel(SOURCE, "scale"), np.arange(6, dtype="f4").reshape(2, 3)
    for given in subclasses(values, tmp_path):
        scale(given, np.float32([[0, 2]]).view(np.matrix), global_size=6)
        scale(given[:, ::2], (0, 2), global_size=4)
        assert np.array_equal(given, values * [4, 2, 4])
        buffer = target.device.buffer(given)
        buffer[1].fill(9).read()
        assert given[1, 2] == 9 and buffer[0].shape == (3,)
        assert np.array_equal(target.device.empty((2, 3), "f4").copy_from(given).numpy(), given)
    x, items = np.zeros(1, "f4"), np.array([(1, 2, (0, 3))] * 2, ITEM).view(np.recarray)
    target.kernel(SOURCE, "one")(x, items[0], global_size=1)
    assert x[0] == 7
    target.kernel(SOURCE, "many")(x, np.ma.array(items), global_size=1)
    assert x[0] == 6
    target.kernel(SOURCE, "add")(x, np.char.array([b"a", b"b"]), np.ma.array(1), global_size=1)
    assert x[0] == ord("b") + 1


def test_masked_items_are_refused(target):
    scale, add = target.kernel(SOURCE, "scale"), target.kernel(SOURCE, "add")
    x, masked = np.ones(2, "f4"), np.ma.array(np.ones(2, "f4"), mask=[False, True])
    items = np.ma.zeros(2, ITEM)
    items["a"][1] = np.ma.masked
    for mistake in (
        lambda: scale(masked, (1, 1), global_size=2),
        lambda: scale(x, masked, global_size=2),
        lambda: scale(x, (1, masked[1]), global_size=2),
        lambda: add(x, b"ab", masked[1], global_size=1),
        lambda: target.kernel(SOURCE, "many")(x, items, global_size=1),
        lambda: target.kernel(SOURCE, "one")(x, items[1], global_size=1),
        lambda: target.device.buffer(masked),
        lambda: target.device.empty(2, "f4").copy_from(masked),
        lambda: target.device.empty(2, "f4").fill(masked[1]),
    ):
        with pytest.raises(ValueError, match="has masked items"):
            mistake()


def test_subclasses_of_ndarray_in_matmul(tmp_path):
    values = np.arange(4, dtype="f4").reshape(2, 2)
    weights, masked = compute.pack(values), np.ma.masked_equal(values, 1)
    for given in subclasses(values, tmp_path):
        for w in given, weights, compute.pack(given):
            found = compute.matmul(given, w, bias=given[1:])
            assert type(found) is np.ndarray and found.tolist() == [[4, 6], [8, 14]]
        assert compute.matmul(values, weights, out=given) is given
        assert np.array_equal(given, values @ values)
    for x, w, options in (
        (masked, weights, {}),
        (values, masked, {}),
        (values, weights, {"bias": masked[0]}),
        (values, weights, {"x_scale": masked[0]}),
        (values, weights, {"x_scale": masked[0, 1]}),
        (values, weights, {"weight_scales": masked[0]}),
        (values, weights, {"out": masked}),
    ):
        with pytest.raises(ValueError, match="has masked items"):
            compute.matmul(x, w, **options)


def test_the_address_of_a_slice_is_that_of_its_handle(target):
    whole = target.device.empty(2048, "f4")
    part = whole[1024:]
    assert int(part) == int(part.handle) != int(whole) == int(whole.handle)
    if target.device.api == "cl":
        assert type(part.handle).from_address(int(part)).size == part.nbytes
        with pytest.raises(ValueError, match="starts at byte 4"):
            int(whole[1:])


@pytest.mark.executes
def test_a_dlpack_export_says_whether_it_is_a_copy(target):
    pointer = c.PYFUNCTYPE(c.c_void_p, c.py_object, c.c_char_p)(
        ("PyCapsule_GetPointer", c.pythonapi)
    )
    buffer = target.device.empty(4, "f4").fill(3)

    def flags(**options):
        capsule = buffer.__dlpack__(max_version=(1, 0), **options)
        return c.c_uint64.from_address(pointer(capsule, b"dltensor_versioned") + 24).value

    numpys = np.ones(1).__dlpack__(max_version=(1, 0), copy=True)
    is_copied = c.c_uint64.from_address(pointer(numpys, b"dltensor_versioned") + 24).value
    assert flags(copy=True) == is_copied != 0
    assert flags(dl_device=(1, 0)) == (0 if buffer.__dlpack_device__() == (1, 0) else is_copied)
    assert pointer(buffer.__dlpack__(copy=True), b"dltensor")
    assert np.from_dlpack(buffer, copy=True).tolist() == [3] * 4
