"""Takes the locks of several resources."""

from __future__ import annotations

import contextlib
from collections.abc import Iterator, Sequence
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
