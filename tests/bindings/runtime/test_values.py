import pickle

import numpy as np
import pytest

from kernelbind import cl
from kernelbind import runtime as rt


@pytest.mark.parametrize("name", [f"{u}int{bits}" for u in ("", "u") for bits in (8, 16, 32, 64)])
def test_integers_are_held_to_their_range(name):
    check, limits = getattr(rt, name), np.iinfo(name)
    assert (check(limits.min, "n"), check(limits.max, "n")) == (limits.min, limits.max)
    for outside in (limits.min - 1, limits.max + 1, 10**5000):
        with pytest.raises(OverflowError, match=r"^n must be from"):
            check(outside, "n")
    with pytest.raises(TypeError, match="n must be an integer, not float"):
        check(1.0, "n")


def test_a_float_that_would_become_infinite_is_refused():
    assert rt.float32(np.finfo("f4").max, "x") == np.finfo("f4").max
    with pytest.raises(OverflowError, match="x does not fit"):
        rt.float32(3.5e38, "x")


def test_a_string_with_a_null_is_refused():
    with pytest.raises(ValueError, match="name holds a null"):
        rt.terminated("a\0b", "name")


def test_enums_and_flags_keep_what_they_do_not_know():
    unknown = cl.ChannelOrder(0x7777)
    assert (unknown, unknown.name) == (0x7777, "UNKNOWN_30583")
    assert pickle.loads(pickle.dumps(unknown)) == unknown
    assert cl.MemFlags.READ_ONLY in cl.MemFlags(1 << 60 | 4)


def test_another_enums_member_is_refused():
    with pytest.raises(TypeError, match="flags must be MemFlags, not MapFlags"):
        rt.member(cl.MapFlags.READ, "flags", cl.MemFlags, rt.uint64)
