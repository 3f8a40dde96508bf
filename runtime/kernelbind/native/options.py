"""Speeds up the hot methods that take any number of values, and keyword options."""

from collections.abc import Callable
from typing import Any, TypeVar

from kernelbind import native

_F = TypeVar("_F")


def sorting_options(target: Callable[..., Any]) -> Callable[[_F], _F]:
    """For a method with ``*values``, and options whose defaults are ``None``.

    A call with no other keyword goes straight to ``target(self, values, *options)``. Cython would
    first put the keywords in two dictionaries, which takes longer than a launch's checks.
    """
    runner = native.compiled("runner")
    return lambda method: method if runner is None else runner.sorting_options(method, target)
