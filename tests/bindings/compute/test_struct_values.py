"""Dicts, tuples and dtypes for structs. The kernel reads each member back by its name."""

import numpy as np
import pytest

from kernelbind.errors import NotAvailableError

pytestmark = pytest.mark.executes
SOURCE = """
typedef struct { short low; ulong wide; } Inner;
typedef struct { char tag; float gain; int2 shift; float3 up; Inner in; ushort taps[3]; } Knobs;
typedef struct { Inner rows[2]; union { float f; int i; } u; float3 grid[2][2]; } Deep;
kernel void flat(global float *out, Knobs k) {
    out[0] = k.tag, out[1] = k.gain, out[2] = k.shift.y, out[3] = k.up.z;
    out[4] = k.in.low, out[5] = k.in.wide >> 62, out[6] = k.taps[2];
}
kernel void deep(global float *out, Deep d) {
    out[0] = d.rows[1].low, out[1] = d.u.f, out[2] = d.grid[1][0].z;
}
kernel void many(global Knobs *knobs, global float3 *up) {
    up[get_global_id(0)] = knobs[get_global_id(0)].up * knobs[get_global_id(0)].gain;
}"""
KNOBS = {
    "tag": -3,
    "gain": 2,
    "shift": (5, 6),
    "up": (0, 0, 0.5),
    "in": {"wide": 3 << 62, "low": -7},
    "taps": (1, 2, 65535),
}
IN_ORDER = (-3, 2, (5, 6), (0, 0, 0.5), (-7, 3 << 62), (1, 2, 65535))
SEEN = [-3, 2, 6, 0.5, -7, 3, 65535]


def seen(kernel, value, count=7):
    kernel(out := np.zeros(count, "f4"), value, global_size=1)
    return out.tolist()


@pytest.fixture
def named(target):
    return target if target.takes_source else pytest.skip("SPIR-V has no names for members")


def test_a_tuple_and_a_record_of_the_dtype_arrive(target):
    kernel = target.kernel(SOURCE, "flat")
    record = np.zeros((), kernel.dtype(1))
    members = *IN_ORDER[:4], (-7, 3 << 62 if target.takes_source else -1 << 62), (1, 2, 9)
    for name, member in zip(record.dtype.names, members, strict=False):
        record[name] = member
    assert seen(kernel, IN_ORDER) == seen(kernel, list(IN_ORDER)) == SEEN
    assert seen(kernel, record[()]) == [*SEEN[:-1], 9]


def test_a_dict_arrives_and_is_read_when_it_is_given(named):
    kernel, knobs = named.kernel(SOURCE, "flat"), dict(KNOBS)
    from_numpy = {"gain": np.float64(2), "shift": np.array([5, 6]), "taps": [1, 2, 65535]}
    assert seen(kernel, knobs) == seen(kernel, knobs | from_numpy) == SEEN
    out = named.device.zeros(7, "f4")
    kernel.set_args(out, knobs).global_size(1)
    knobs["gain"] = 9
    kernel.copy().dispatch()
    assert out.numpy()[1] == 2
    kernel.set_args(out, knobs).dispatch()
    assert out.numpy()[1] == 9


def test_arrays_of_structs_and_unions(named):
    kernel, grid = named.kernel(SOURCE, "deep"), np.arange(12).reshape(2, 2, 3)
    rows = [(1, 2), {"low": 3, "wide": 4}]
    assert seen(kernel, {"rows": rows, "u": {"i": 0x3F800000}, "grid": grid}, 3) == [3, 1, 8]
    assert seen(kernel, (rows, (2.5,), grid), 3) == [3, 2.5, 8]
    for union, words in ({"f": 1, "i": 1}, "share a union"), ({}, "no value for f, i"):
        with pytest.raises(ValueError, match=words):
            seen(kernel, (rows, union, grid))


def test_the_dtype_serves_for_arrays(named):
    kernel = named.kernel(SOURCE, "many")
    knobs, up = np.zeros(3, kernel.dtype("knobs")), np.zeros(3, kernel.dtype("up"))
    knobs["gain"], knobs["up"] = [1, 2, 3], (1, 2, 4)
    kernel(knobs, up, global_size=3)
    assert up[:, :3].tolist() == [[1, 2, 4], [2, 4, 8], [3, 6, 12]]
    assert knobs.dtype.names == (*KNOBS,) and knobs["in"]["wide"].dtype == np.uint64
    with pytest.raises(ValueError, match="no argument 'nobs'"):
        kernel.dtype("nobs")
    with pytest.raises(NotAvailableError, match="doesn't tell"):
        named.kernel("kernel void k(global void *x) {}", "k").dtype("x")


def test_a_wrong_member_is_named(named):
    kernel = named.kernel(SOURCE, "flat")
    seen(kernel, KNOBS)
    renamed = {key.replace("gain", "gian"): value for key, value in KNOBS.items()}
    for value, failure, words in [
        (renamed, ValueError, "no member 'gian'. Its members are: tag, gain"),
        ({"tag": 1}, ValueError, "no value for gain, shift"),
        (IN_ORDER[1:], ValueError, r"must have 6 items \(tag, gain"),
        (KNOBS | {"tag": 128}, OverflowError, r"\.tag"),
        (KNOBS | {"tag": 1.5}, TypeError, r"\.tag"),
        (KNOBS | {"gain": 1e39}, OverflowError, r"\.gain"),
        (KNOBS | {"gain": np.ma.masked}, ValueError, r"\.gain has masked"),
        (KNOBS | {"shift": (1, 2, 3), "up": (1, 2)}, ValueError, r"\.shift"),
        (KNOBS | {"in": (0, -1)}, OverflowError, r"\.in\.wide"),
        (KNOBS | {"taps": 1}, TypeError, r"\.taps must be a tuple"),
    ]:
        with pytest.raises(failure, match=words):
            seen(kernel, value)
