"""The cache of validated calls."""

from __future__ import annotations

from typing import TypeVar

_Key = TypeVar("_Key")
_Result = TypeVar("_Result")
_CAPACITY = 64


class ValidationCache(dict[_Key, _Result]):
    """Maps a validation key to what the checks worked out for it.

    A validation key holds everything that the checks read, so a call with a known key would pass
    them again. Only success is remembered, and a refused call is checked afresh each time.
    """

    __slots__ = ()

    def mark_validated(self, key: _Key, result: _Result) -> _Result:
        """Returns ``result``. A full cache starts again, which costs its keys one more check."""
        if len(self) >= _CAPACITY:
            self.clear()
        self[key] = result
        return result
