"""Holds the numbers in host memory against an image's format. No driver converts them."""

from __future__ import annotations

import functools
from typing import NamedTuple

from kernelbind.runtime.spans import Span

_FLOAT_SIZES = {"e": 2, "f": 4, "d": 8, "g": 16}


class Pixel(NamedTuple):
    is_float: bool
    channel_size: int
    """The bytes of a channel, or of all if they are packed. It is 0 if the layout isn't known."""
    size: int


def require_pixels(memory: Span, name: str, pixel: Pixel) -> None:
    """Plain bytes may hold anything, and so may a driver's allocation."""
    source = memory.source
    if source is None or not pixel.channel_size:
        return
    try:
        with memoryview(source) as view:
            suits = _suits(view.format, view.itemsize, pixel)
    except ValueError:
        # NumPy has no format for dtypes such as bfloat16, and no image has them.
        suits = source.itemsize == 1
    if not suits:
        found = getattr(source, "dtype", None) or f"the format {memoryview(source).format!r}"
        wanted = f"{8 * pixel.channel_size}-bit {'floats' if pixel.is_float else 'integers'}"
        raise TypeError(f"{name} must hold {wanted} as the image does, or bytes, not {found}")


@functools.lru_cache(256)
def _suits(buffer_format: str, item_size: int, pixel: Pixel) -> bool:
    codes = "".join(buffer_format.split(":")[::2]).lstrip("@=<>")
    if floats := {_FLOAT_SIZES[code] for code in codes if code in _FLOAT_SIZES}:
        return pixel.is_float and floats == {pixel.channel_size}
    if item_size == 1 or len(codes) > 1:
        return True
    # An integer may hold a whole pixel, and an unsigned one may hold a float's bits.
    if codes.isupper():
        return item_size in (pixel.channel_size, pixel.size)
    # A signed integer of 64 bits is what NumPy makes by default, and so is no packed pixel.
    return not pixel.is_float and item_size in (pixel.channel_size, pixel.size) and item_size < 8
