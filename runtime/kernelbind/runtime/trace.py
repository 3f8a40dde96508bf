"""Logs each C call. Only KERNELBIND_TRACE=1 imports this, so it costs nothing otherwise."""

from __future__ import annotations

import functools
import importlib
import logging
import reprlib
import sys
import time
from typing import Any, NamedTuple

from kernelbind.runtime.cdata import ffi

_MOST_ITEMS = 8
_short = reprlib.Repr()
_short.maxstring = 60

logger = logging.getLogger("kernelbind.trace")
logger.setLevel(logger.level or logging.DEBUG)
_stderr = logging.StreamHandler()
_stderr.addFilter(lambda record: not logging.getLogger().handlers and len(logger.handlers) == 1)
logger.addHandler(_stderr)


class Traced(NamedTuple):
    function: Any
    name: str
    package: str

    def __call__(self, *arguments: Any) -> Any:
        start = time.perf_counter_ns()
        result = self.function(*arguments)
        microseconds = (time.perf_counter_ns() - start) / 1e3
        if not sys.is_finalizing() and logger.isEnabledFor(logging.DEBUG):
            returned, *params = _signatures(self.package)[self.name].split(" ")
            if len(params) != len(arguments):
                # This version of the library has another signature than the raw layer.
                params = [f"_{index}" for index in range(len(arguments))]
            listed = ", ".join(
                f"{param.partition(':')[0]}={_shown(value, param.partition(':')[2])}"
                for param, value in zip(params, arguments, strict=True)
            )
            logger.debug(
                "%s(%s) -> %s [%.1f us]", self.name, listed, _shown(result, returned), microseconds
            )
        return result


@functools.cache
def _signatures(package: str) -> dict[str, str]:
    found: dict[str, str] = importlib.import_module(f"{package}._trace").SIGNATURES
    return found


def _shown(value: Any, enum: str = "") -> str:
    if isinstance(value, int) and enum:
        module, _, name = enum.rpartition(".")
        return str(getattr(importlib.import_module(module), name)(value).name or value)
    if isinstance(value, (list, tuple)):
        shown = [_shown(item, enum) for item in value[:_MOST_ITEMS]]
        return f"[{', '.join(shown + ['...'] * (len(value) > _MOST_ITEMS))}]"
    if isinstance(value, ffi.CData):
        return _shown_from_c(value, enum)
    return _short.repr(value)


def _shown_from_c(value: Any, enum: str) -> str:
    """Reads only memory that Python owns. Any other pointer may be the device's, or freed."""
    c_type = ffi.typeof(value)
    if c_type.kind in ("struct", "union"):
        fields = (f"{name}={_shown(getattr(value, name))}" for name, _ in c_type.fields)
        return f"{{{', '.join(fields)}}}"
    if c_type.kind == "array" and c_type.item.cname == "char":
        start = ffi.buffer(value)[: 2 * _short.maxstring]
        text = start.partition(b"\0")[0].decode(errors="replace")
        is_whole = len(text.encode()) >= len(start) - 1
        if is_whole and "".join(text.split()).isprintable() and "\ufffd" not in text:
            return _short.repr(text)
        return f"<{start.hex()}>" if len(value) <= 8 else f"<{len(value)} bytes>"
    if c_type.kind == "array":
        return _shown([value[index] for index in range(min(len(value), _MOST_ITEMS + 1))], enum)
    if c_type.kind == "primitive":
        return repr(value)
    if " owning " in repr(value):
        return f"&{_shown(value[0], enum)}"
    return hex(int(ffi.cast("uintptr_t", value))) if value else "NULL"
