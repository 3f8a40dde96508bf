"""The parts of a ray-tracing scene that C declares only loosely."""

from __future__ import annotations

from typing import Any

from kernelbind import runtime as rt
from kernelbind import ze

ffi = ze.raw.ffi


def geometries(given: Any, name: str, lib: Any) -> rt.Span:
    """An array of pointers to structs of several kinds. The span's size is their number."""
    spans = []
    for index, item in enumerate(rt.items(given, name)):
        if not (isinstance(item, rt.Struct) and "_geometry_info_" in rt.c_name(item)):
            raise rt.wrong_type(f"{name}[{index}]", "a geometry info", item)
        spans.append(rt.struct_pointer(item, type(item), f"{name}[{index}]", lib))
    array = ffi.new("void *[]", [span.pointer for span in spans])
    return rt.Span(ffi.cast("void *", array), len(spans), [array, spans])


def bounds_callback(function: Any, name: str, lib: Any) -> rt.Span:
    """The Ext and Exp forms of its parameters have one layout."""
    if not callable(function):
        raise rt.wrong_type(name, "callable", function)

    def enter(c: Any) -> None:
        boxes = function(c.primID, c.primIDCount)
        for index, box in enumerate(rt.fixed_items(boxes, "the bounds", _corners, c.primIDCount)):
            c.pBoundsOut[index] = [box[:3], box[3:]]

    callback = ffi.callback("ze_rtas_geometry_aabbs_cb_ext_t", enter)
    return rt.Span(ffi.cast("void *", callback), 0, callback)


def _corners(box: Any, name: str) -> list[float]:
    return rt.fixed_items(box, name, rt.float32, 6)
