"""A status is a pointer that carries its code, and that is freed exactly once."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from kernelbind import loomc
from kernelbind import runtime as rt
from kernelbind.loomc.raw import ffi, lib


def consume(status: Any, function: str) -> rt.StatusError:
    """Returns the exception for a failed call. The message is copied before it is freed."""
    code = lib.loomc_status_code(status)
    message = rt.decode(rt.viewed(lib.loomc_status_message(status), "data", "size"))
    lib.loomc_status_free(status)
    return rt.failure(loomc.Error, code, function, log=message)


def require_failure(code: int) -> None:
    if not 0 < code <= lib.LOOMC_STATUS_CODE_MASK:
        raise ValueError(f"code must be that of a failure, not {code}")


def code(status: loomc.Status) -> loomc.StatusCode:
    return loomc.StatusCode(lib.loomc_status_code(rt.resource(status).pointer))


def formatted(call: Callable[..., int]) -> str:
    length = ffi.new("size_t *")
    call(0, ffi.NULL, length)
    text = ffi.new("char[]", length[0] + 1)
    call(len(text), text, length)
    return rt.decode(text)


def consumed(status: loomc.Status) -> loomc.StatusCode:
    return loomc.StatusCode(lib.loomc_status_consume_code(_taken(status).pointer))


def _taken(status: loomc.Status) -> rt.Resource:
    resource = rt.take(status, "status")
    resource.disown()
    return resource


def joined(first: loomc.Status, second: Any) -> loomc.Status:
    """It keeps the texts that either of the two has borrowed."""
    if rt.use(second, loomc.Status, "new_status") is rt.resource(first):
        raise ValueError("A status can't be joined with itself")
    parts = [_taken(first), _taken(second)]
    return rt.own(
        loomc.Status, lib.loomc_status_join(*(part.pointer for part in parts)), lib, parts
    )
