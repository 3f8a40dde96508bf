"""A call whose checks were made once, so that it can be repeated at the speed of C."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from kernelbind.errors import ForkError
from kernelbind.runtime.api import Api
from kernelbind.runtime.primitives import Function
from kernelbind.runtime.process import FORK_ADVICE
from kernelbind.runtime.resources import Resource
from kernelbind.runtime.spans import address


class BoundCall:
    """Makes ``calls``, whose arguments were checked and are pointers."""

    __slots__ = ("_anchor", "_calls", "_check", "_guard", "_held")

    def __init__(
        self,
        api: Api[Any],
        calls: Sequence[tuple[str, Sequence[Any]]],
        anchor: Resource,
        *held: object,
    ) -> None:
        self._anchor, self._held, self._guard = anchor, (calls, held), Resource(None, None, None)
        self._check = api.check
        self._calls = [
            (name, api.library.function(anchor.lib, name), tuple(map(address, arguments)))
            for name, arguments in calls
        ]

    def __call__(self) -> None:
        if not self._anchor.process.is_current:
            raise ForkError(f"This call was bound in the parent process: {FORK_ADVICE}")
        with self._guard.lock:
            for name, function, words in self._calls:
                self._check(_call(function, words), name)


def _call(function: Function, words: tuple[int, ...]) -> int:
    return function.call_with(words)
