"""Takes the locks of several resources, and a lock that may be busy."""

from __future__ import annotations

import contextlib
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from kernelbind.runtime.resources import Resource


def all_locked(resources: Sequence[Resource]) -> Any:
    """Every thread takes them in the same order."""
    return resources[0].lock if len(resources) == 1 else _nested(sorted(resources, key=id))


@contextlib.contextmanager
def _nested(resources: list[Resource]) -> Iterator[None]:
    with contextlib.ExitStack() as stack:
        for resource in resources:
            stack.enter_context(resource.lock)
        yield


def unless_in_a_call(resource: Resource, action: Callable[[], object]) -> None:
    """Runs ``action`` under a resource's lock, unless any thread has that, this one too."""
    lock = resource.lock
    if lock._is_owned():
        return
    try:
        if lock.acquire(False):
            action()
    finally:
        # An interrupt may come before the answer of acquire() is seen.
        try:  # noqa: SIM105
            lock.release()
        except RuntimeError:
            pass
