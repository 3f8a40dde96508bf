"""Turns a failed call's status into the exception class for it."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, ClassVar

from kernelbind.errors import CallError
from kernelbind.runtime.cdata import ffi


class StatusError(CallError):
    """The base of each API's ``Error``. A subclass names its status in its class statement."""

    _status_enum: ClassVar[Callable[[int], int]]
    _by_status: ClassVar[dict[int | str, type[StatusError]]]

    def __init_subclass__(cls, enum: Any = None, status: int | str | None = None) -> None:
        if enum is not None:
            cls._status_enum, cls._by_status = enum, {}
        if status is not None:
            cls._by_status[status] = cls

    @classmethod
    def _for(
        cls, status: int, function: str, unsupported: tuple[int, ...] = (), log: str = ""
    ) -> StatusError:
        """``unsupported`` lists the statuses by which this function says that it can't."""
        kind = "unsupported" if status in unsupported else status
        chosen = cls._by_status.get(kind) or cls._by_status["unknown"]
        return chosen(cls._status_enum(status), function, log)


def status_check(
    success: int, failure: Callable[[Any, str], Exception]
) -> Callable[[Any, str], None]:
    """Returns what raises for a status, given with the name of the function that returned it."""

    def check(status: Any, function: str) -> None:
        if status != success:
            raise failure(status, function)

    return check


TEXT_OUTPUT = object()


def message(function: Any, *arguments: Any) -> str:
    """Calls the function that explains a failure. It returns text, or writes to ``TEXT_OUTPUT``."""
    written = ffi.new("char **")
    returned = function(*(written if each is TEXT_OUTPUT else each for each in arguments))
    text = written[0] if isinstance(returned, int) or returned is None else returned
    return ffi.string(text).decode(errors="replace") if text else ""
