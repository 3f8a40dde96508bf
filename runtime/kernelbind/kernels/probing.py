"""Asks a compiler about several types, of which some may not compile."""

from __future__ import annotations

import contextlib
from collections.abc import Callable, Sequence
from typing import TypeVar

_Answer = TypeVar("_Answer")


def each_that_compiles(
    ask: Callable[[Sequence[str]], dict[str, _Answer]],
    names: Sequence[str],
    failure: type[Exception],
) -> dict[str, _Answer]:
    """Tries them together, since a build is slow, and then one by one."""
    with contextlib.suppress(failure):
        return ask(names) if names else {}
    found: dict[str, _Answer] = {}
    for name in names if names[1:] else ():
        found |= each_that_compiles(ask, [name], failure)
    return found
