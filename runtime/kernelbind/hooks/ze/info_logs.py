"""Reads Sysman's logs, whose records come as bytes with an array that describes them."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from kernelbind import runtime as rt
from kernelbind import ze, zes
from kernelbind.ze.raw import ffi


def records(
    call: Callable[..., int],
) -> tuple[bytes, list[zes.InfoLogMetadataExt], zes.InfoLogReadStatusExt]:
    """The first call only counts, and takes no record out."""
    size, count = ffi.new("uint32_t *"), ffi.new("uint32_t *")
    status = rt.StructOutput(zes.InfoLogReadStatusExt, None, count=1)
    call(size, ffi.NULL, count, ffi.NULL, status.pointer)
    if not (size[0] and count[0]):
        return b"", [], status.read(1)[0]
    data, room = ffi.new("uint8_t[]", size[0]), count[0]
    described = rt.StructOutput(zes.InfoLogMetadataExt, None, count=room)
    call(size, data, count, described.pointer, status.pointer)
    return (
        bytes(ffi.buffer(data))[: size[0]],
        described.read(min(count[0], room)),
        status.read(1)[0],
    )


def start(
    call: Callable[..., int], decoder: zes.InfoLogDecoderContext, buffer: Any, descriptors: Any
) -> None:
    """The driver may read both arrays until decoding stops, and takes each offset on trust."""
    held, cls = rt.resource(decoder), zes.InfoLogMetadataExt
    data = rt.contents(rt.readable(buffer, "buffer"))
    written = rt.items(
        descriptors, "descriptors", lambda item, name: rt.struct_pointer(item, cls, name, held.lib)
    )
    array = ffi.new("zes_info_log_metadata_ext_t[]", [item.pointer[0] for item in written])
    for index, record in enumerate(array):
        if record.offset + record.lengthOfData > len(data):
            raise ValueError(f"descriptors[{index}] ends past the {len(data)} bytes of buffer")
    copy = ffi.new("uint8_t[]", data)
    added = held.keep([copy, array, written])
    try:
        call(len(data), copy, len(array), array)
    except ze.Error:
        held.unkeep(added)
        raise


def note_stopped(decoder: zes.InfoLogDecoderContext) -> None:
    rt.resource(decoder).let_go()
