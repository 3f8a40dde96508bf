"""Takes the locks of several resources."""

from __future__ import annotations

import functools
import itertools
import operator
from collections.abc import Callable, Sequence
from typing import Any

from kernelbind.runtime.resources import Resource

_acquire, _release = operator.methodcaller("acquire"), operator.methodcaller("release")


def all_locked(resources: Sequence[Resource]) -> Any:
    """Every thread takes them in the same order."""
    if len(resources) == 1:
        return resources[0].lock
    return _Locks([resource.lock for resource in sorted(resources, key=id)])


class _Locks:
    """Ctrl-C can come between any two steps of Python, so iterators in C take and release these."""

    def __init__(self, locks: list[Any]) -> None:
        self._locks = locks
        self._taken: list[Any] = []

    def __enter__(self) -> None:
        self._taken.extend(itertools.compress(self._locks, map(_acquire, self._locks)))

    @property
    def __exit__(self) -> _Exit:
        made = _Exit()
        made.release_all = functools.partial(any, map(_release, self._taken))
        return made


class _Exit:
    """Releases the locks as the ``with`` statement drops it, which no interrupt can skip."""

    release_all: Callable[[], object] = staticmethod(bool)

    @staticmethod
    def __call__(*exception: object) -> None:
        """No frame gets this object, since a traceback would keep that frame."""

    # The finaliser is in C, since one in Python would swallow an interrupt.
    __del__: Any = property(operator.attrgetter("release_all"))
