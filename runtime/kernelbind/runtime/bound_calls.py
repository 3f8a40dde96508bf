"""A call whose checks were made once, so that it can be repeated at the speed of C."""

from __future__ import annotations

import struct
from collections.abc import Sequence
from typing import Any

from kernelbind.errors import ForkError
from kernelbind.runtime.api import Api
from kernelbind.runtime.primitives import Block, Function, locked, new_block
from kernelbind.runtime.process import FORK_ADVICE
from kernelbind.runtime.resources import Resource
from kernelbind.runtime.spans import address


class BoundCall:
    """Makes ``calls``, whose arguments were checked and are pointers."""

    __slots__ = ("_anchor", "_calls", "_check", "_guard", "_held", "_success")

    def __init__(
        self,
        api: Api[Any],
        calls: Sequence[tuple[str, Sequence[Any]]],
        anchor: Resource,
        *held: object,
    ) -> None:
        self._anchor, self._held, self._guard = anchor, (calls, held), Resource(None, None, None)
        self._check, self._success = api.check, api._success
        self._calls = [
            (name, api.library.function(anchor.lib, name), _words(arguments))
            for name, arguments in calls
        ]

    def __call__(self) -> None:
        if not self._anchor.process.is_current:
            raise ForkError(f"This call was bound in the parent process: {FORK_ADVICE}")
        locked(self._guard.own_lock(), _call_each, self, self._calls)


def _words(pointers: Sequence[Any]) -> Block:
    words = new_block(12 * 8)
    words.store_bytes(struct.pack(f"{len(pointers)}Q", *map(address, pointers)))
    return words


def _call_each(bound: BoundCall, calls: list[tuple[str, Function, Block]]) -> None:
    for name, function, words in calls:
        status = function.call_with(words)
        if status != bound._success:
            bound._check(status, name)
