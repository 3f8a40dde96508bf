"""The calls that fill several arrays at once, or learn their count elsewhere."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from kernelbind import runtime as rt
from kernelbind import ze, zet

_T = TypeVar("_T")
Call = Callable[..., int]
_ERROR_TEXT_BYTES = 1024
ffi = ze.raw.ffi


def _counters(count: int) -> list[Any]:
    return [ffi.new("uint32_t *") for _ in range(count)]


def _in_sets(items: Iterable[_T], sizes: Iterable[int]) -> list[list[_T]]:
    remaining = iter(items)
    return [list(itertools.islice(remaining, size)) for size in sizes]


def _structs(cls: Any, array: Any, count: int) -> list[Any]:
    return [rt.from_c(cls, c) for c in list(array)[:count]]


def value_sets(call: Call) -> list[list[zet.TypedValue]]:
    sets, total = _counters(2)
    call(sets, total, ffi.NULL, ffi.NULL)
    if not (sets[0] and total[0]):
        return []
    sizes, values = ffi.new("uint32_t[]", sets[0]), ffi.new("zet_typed_value_t[]", total[0])
    call(sets, total, sizes, values)
    return _in_sets(_structs(zet.TypedValue, values, total[0]), list(sizes)[: sets[0]])


def decoded(call: Call, raw_data: Any) -> tuple[int, list[list[zet.MetricEntryExp]]]:
    data = rt.contents(rt.readable(raw_data, "raw_data"))
    copy, used = ffi.new("uint8_t[]", data), ffi.new("size_t *", len(data))
    sets, total = _counters(2)
    call(used, copy, sets, ffi.NULL, total, ffi.NULL)
    if not (sets[0] and total[0]):
        return 0, []
    sizes, entries = ffi.new("uint32_t[]", sets[0]), ffi.new("zet_metric_entry_exp_t[]", total[0])
    used[0] = len(data)
    call(used, copy, sets, sizes, total, entries)
    found = _structs(zet.MetricEntryExp, entries, total[0])
    return used[0], _in_sets(found, list(sizes)[: sets[0]])


def concurrent(call: Call, device: zet.Device, groups: Any) -> list[list[zet.MetricGroup]]:
    cls, lib = zet.MetricGroup, rt.resource(device).lib
    held = rt.use_all(rt.items(groups, "metric_groups", at_least=1), cls, "metric_groups", lib)
    array, (count,) = ffi.new("zet_metric_group_handle_t[]", rt.pointers(held)), _counters(1)
    call(len(held), array, ffi.NULL, count)
    sizes = ffi.new("uint32_t[]", max(count[0], len(held)))
    call(len(held), array, sizes, count)
    return _in_sets((rt.borrow(cls, c, lib) for c in array), list(sizes)[: count[0]])


def parameters(
    call: Call, programmable: zet.MetricProgrammableExp
) -> list[zet.MetricProgrammableParamInfoExp]:
    count = programmable.get_properties_exp().parameter_count
    return _exactly(call, zet.MetricProgrammableParamInfoExp, count)


def parameter_values(
    call: Call, programmable: zet.MetricProgrammableExp, ordinal: int
) -> list[zet.MetricProgrammableParamValueInfoExp]:
    known = programmable.get_param_info_exp()
    if ordinal >= len(known):
        raise ValueError(f"parameter_ordinal is {ordinal}, but there are {len(known)} parameters")
    count = known[ordinal].value_info_count
    return _exactly(call, zet.MetricProgrammableParamValueInfoExp, count)


def _exactly(call: Call, cls: Any, count: int) -> list[Any]:
    if not count:
        return []
    output, filled = rt.StructOutput(cls, None, count=count), ffi.new("uint32_t *", count)
    call(filled, output.pointer)
    return output.read(filled[0])


def add_metric(call: Call) -> None:
    text = ffi.new("char[]", _ERROR_TEXT_BYTES + 1)
    try:
        call(ffi.new("size_t *", _ERROR_TEXT_BYTES), text)
    except ze.Error as failure:
        failure.log = rt.decode(text)
        raise
