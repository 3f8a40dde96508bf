"""Records against structs, field by field. NumPy's own C layout gives the right ones."""

import random

import numpy as np
import pytest

from support import features, machine

NUMBERS = {"char": "i1", "ushort": "u2", "int": "i4", "long": "i8", "float": "f4"}


def aligned(*fields):
    return np.dtype(list(fields), align=True)


def retyped(dtype, name, other):
    """The same record, but for one field's type."""
    formats = [other if each == name else dtype[each] for each in dtype.names]
    offsets = [dtype.fields[each][1] for each in dtype.names]
    layout = {"names": dtype.names, "offsets": offsets, "itemsize": dtype.itemsize}
    return np.dtype(layout | {"formats": formats})


@pytest.fixture
def taker(target):
    """Builds a kernel with an argument of each type, and returns what sets one to a record."""
    if target.device.api == "cl" and target.takes_source and machine.GPU:
        pytest.skip("OpenCL's probe has to execute")

    def build(definitions, *names, by_value=True):
        if not (by_value or target.takes_source):
            pytest.skip("a pointer's type in SPIR-V is a guess")
        parameters = [f"{n} a{n}" if by_value else f"global {n} *a{n}" for n in names]
        uses = "".join(f"a{n}{'.' if by_value else '->'}last + " for n in names)
        source = f"kernel void f(global int *out, {', '.join(parameters)}) {{ *out = {uses}0; }}"
        kernel = target.kernel(f"{definitions}\n{source}", "f")

        def take(name, dtype):
            value = np.zeros((), dtype)[()] if by_value else target.device.zeros(1, dtype)
            kernel.set_arg(1 + names.index(name), value)

        return take

    return build


def random_struct(chance, name):
    """Returns its text, a record with any member of each union, and the other fields' names."""
    text, fields, plain = "", [], []
    for at in range(chance.randint(2, 5)):
        shape = chance.choice([(), (), (3,)])
        members = chance.choices([*NUMBERS], k=chance.choice([1, 2, 3]))
        if members[1:]:
            # Its first member is a struct of two, and the record has another.
            inner = "".join(f"{member} m{index}; " for index, member in enumerate(members[1:]))
            kind = f"union {{ struct {{ {members[0]} x, y; }} pair; {inner}}}"
            formats = [(NUMBERS[members[0]], 2), *(NUMBERS[member] for member in members[1:])]
            names, offsets = [f"m{i}" for i in range(len(formats))], [0] * len(formats)
            whole = np.dtype({"names": names, "formats": formats, "offsets": offsets}, align=True)
            one = {"names": ["m"], "formats": formats[-1:], "itemsize": whole.itemsize}
            fields.append((f"f{at}", whole, shape, np.dtype(one)))
        else:
            kind = members[0]
            fields.append((f"f{at}", NUMBERS[kind], shape, NUMBERS[kind]))
            plain += [f"f{at}"] * (kind != "char" or not shape)
        text += f"{kind} f{at}{'[3]' * len(shape)}; "
    dtype = aligned(*(field[:3] for field in fields), ("last", "i4"))
    for field, _, shape, given in fields:
        dtype = retyped(dtype, field, (given, shape))
    return f"typedef struct {{ {text}int last; }} {name};", dtype, [*plain, "last"]


def test_a_union_takes_any_member_and_the_fields_around_it_are_checked(taker):
    chance = random.Random(0)
    structs = {f"S{at}": random_struct(chance, f"S{at}") for at in range(8)}
    take = taker("\n".join(text for text, _, _ in structs.values()), *structs)
    for name, (_, dtype, plain) in structs.items():
        take(name, dtype)
        for field in plain:
            base = dtype[field].base
            other = {"f": "i4", "i": "f2"}.get(base.kind, "i1") if base.itemsize > 1 else "V1"
            with pytest.raises(TypeError, match=f"at byte {dtype.fields[field][1]},"):
                take(name, retyped(dtype, field, other))


def test_unions_beside_alignments_and_assertions(taker):
    take = taker(
        """union Number { float two[2]; long wide; };
        typedef struct __attribute__((aligned(32))) { int last; union Number n; } Roomy;
        typedef struct { union { union Number in; char c; } out; int last; } Nested;
        _Static_assert(sizeof(Roomy) == 32, "as on the host");""",
        "Roomy",
        "Nested",
        by_value=False,
    )
    roomy = aligned(("last", "i4"), ("n", "i8"), ("spare", "V16"))
    for name, dtype in ("Roomy", roomy), ("Nested", aligned(("out", "i8"), ("last", "i4"))):
        take(name, dtype)
        with pytest.raises(TypeError, match=r"32-bit (integer|signed) at byte"):
            take(name, retyped(dtype, "last", "f4"))


def test_a_large_struct_is_checked_to_its_end(target, taker):
    if target.device.api == "cl":
        features.require(target.device.handle, "OpenCL 2.0")
    take = taker(
        """typedef struct { short id; float weight; } Item;
        typedef struct { Item items[700]; float3 up; atomic_int count; int last; } Table;""",
        "Table",
        by_value=False,
    )
    item = aligned(("id", "i2"), ("weight", "f4"))
    fields = ("items", item, 700), ("up", "f4", 4), ("count", "i4"), ("last", "i4"), ("_", "V8")
    take("Table", table := aligned(*fields))
    with pytest.raises(
        TypeError, match=r"(integer|signed) at byte 5620, and the record a 32-bit float"
    ):
        take("Table", retyped(table, "last", "f4"))
    with pytest.raises(TypeError, match="float at byte 5596, and the record none"):
        take("Table", retyped(table, "items", aligned(("most", item, 699), ("id", "i2"))))


def test_what_is_not_checked_is_said(taker):
    take = taker(
        """typedef struct { union { float f; int i; } u; int last; } Tagged;
        typedef char is_as_on_the_host[sizeof(Tagged) == 8 ? 1 : -1];
        typedef struct { float16 rows[1 << 14]; int last; } Huge;""",
        "Tagged",
        "Huge",
        by_value=False,
    )
    take("Tagged", np.dtype("f4,i4"))
    take("Tagged", np.dtype("i4,i4"))
    huge = aligned(("rows", "f4", 1 << 18), ("last", "i4"), ("_", "V60"))
    with pytest.warns(RuntimeWarning, match=r"not checked from byte \d+ of its struct on"):
        take("Huge", huge)
    take("Huge", np.dtype(f"V{huge.itemsize}"))


def test_members_of_every_other_kind(taker, target):
    if not target.takes_source:
        pytest.skip("a pointer's type in SPIR-V is a guess")
    take = taker(
        """#pragma OPENCL EXTENSION cl_khr_fp16 : enable
        typedef enum { RED } Colour;
        typedef struct { global int *p; Colour c; bool b; half h; uchar2 v; int last; } Mixed;""",
        "Mixed",
        by_value=False,
    )
    fields = ("p", "u8"), ("c", "i4"), ("b", "?"), ("h", "f2"), ("v", "S2"), ("last", "i4")
    take("Mixed", mixed := aligned(*fields))
    for field, other in ("p", "f8"), ("c", "i2"), ("h", "u2"), ("v", "u2"), ("p", "M8[s]"):
        with pytest.raises(TypeError, match=f"at byte {mixed.fields[field][1]},"):
            take("Mixed", retyped(mixed, field, other))


@pytest.mark.parametrize("lane", ["char", "float"])
def test_a_vector_of_three_needs_no_fourth_lane(taker, lane):
    take = taker(
        f"#define v 1\n#define w 2\n#define end 3\ntypedef struct {{ {lane}3 a; int last; }} S;",
        "S",
    )
    room = 4 * np.dtype(NUMBERS[lane]).itemsize
    places = {"offsets": [0, room], "itemsize": 2 * room}
    right = np.dtype({"names": ["a", "last"], "formats": [(NUMBERS[lane], 3), "i4"]} | places)
    take("S", right)
    with pytest.raises(TypeError, match=f"at byte {room // 2},"):
        take("S", retyped(right, "a", (NUMBERS[lane], 2)))


def test_plain_numbers_suit_a_union_if_they_fill_it(taker):
    take = taker("typedef union { int last; float f; } Number;", "Number", by_value=False)
    take("Number", np.dtype("f4"))
    with pytest.raises(TypeError, match="not float64"):
        take("Number", np.dtype("f8"))


def test_a_large_struct_of_vectors_is_checked_to_its_end(taker):
    take = taker("typedef struct { float2 a[1100]; int last; } Path;", "Path", by_value=False)
    take("Path", path := aligned(("a", "f4", 2200), ("last", "i4"), ("_", "V4")))
    with pytest.raises(TypeError, match=r"(integer|signed) at byte 8800"):
        take("Path", retyped(path, "last", "f4"))


def test_a_fields_sign_must_match(taker, target):
    if not target.takes_source:
        pytest.skip("SPIR-V has no signs")
    take = taker("typedef struct { ulong a; short2 b; uint c; int last; } S;", "S")
    take("S", right := aligned(("a", "u8"), ("b", "i2", 2), ("c", "u4"), ("last", "i4")))
    for field, other in ("a", "i8"), ("b", "2u2"), ("c", "i4"), ("last", "u4"):
        with pytest.raises(TypeError, match=f"signed at byte {right.fields[field][1]},"):
            take("S", retyped(right, field, other))
    take = taker("typedef struct { enum { RED } colour; int last; } E;", "E")
    take("E", np.dtype("i4,i4"))
    take("E", np.dtype("u4,i4"))
