"""Typed notes on C objects, for hooks."""

from __future__ import annotations

import functools
from collections.abc import Callable
from typing import Generic, TypeVar

from kernelbind.runtime.references import Reference, resource
from kernelbind.runtime.resources import Resource

_T = TypeVar("_T")
_R = TypeVar("_R", bound=Reference)


class Fact(Generic[_T]):
    """Something that is noted on a C object, and is the same through each of its handles.

    Declare one in a module, as in ``SIZE = Fact[int]()``. Its value must not refer to the object.
    """

    def get(self, of: Reference | Resource) -> _T | None:
        """Returns what was noted, if anything was."""
        noted: _T | None = _subject(of).fact(self)
        return noted

    def set(self, of: Reference | Resource, value: _T) -> None:
        """Notes ``value``."""
        _subject(of).facts()[self] = value

    def setdefault(self, of: Reference | Resource, value: _T) -> _T:
        """Notes ``value`` unless something is noted already, and returns what is noted."""
        noted: _T = _subject(of).facts().setdefault(self, value)
        return noted


def _subject(of: Reference | Resource) -> Resource:
    return of if isinstance(of, Resource) else resource(of)


def remembered(ask: Callable[[_R], _T]) -> Callable[[_R], _T]:
    """Caches what never changes about a C object. The answer must not refer to the object."""

    @functools.wraps(ask)
    def recall(handle: _R) -> _T:
        facts = resource(handle).facts()
        answer: _T = facts[ask] if ask in facts else facts.setdefault(ask, ask(handle))
        return answer

    return recall
