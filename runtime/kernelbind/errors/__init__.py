"""The exceptions that all of kernelbind's APIs share.

A wrong argument raises a plain ``TypeError``, ``ValueError`` or ``OverflowError`` instead.
"""

from typing import Any

__all__ = [
    "CallError",
    "ClosedError",
    "Error",
    "ForkError",
    "InUseError",
    "LibraryNotFoundError",
    "MissingSymbolError",
    "NotAvailableError",
]


class Error(Exception):
    """The base of every exception that kernelbind defines."""


class NotAvailableError(Error):
    """This library, version, device or CPU can't do what was asked."""


class LibraryNotFoundError(NotAvailableError):
    """An API's shared library could not be loaded. The message lists what was tried."""


class MissingSymbolError(NotAvailableError, AttributeError):
    """The library lacks one function. ``hasattr(raw.lib, name)`` is false for it."""


class ClosedError(Error, ValueError):
    """A handle or an allocation was used after it was closed."""


class InUseError(Error, BufferError):
    """Memory can't be given up yet, because something still refers to it."""


class ForkError(Error):
    """A child of ``fork()`` used a library or a handle that its parent had started."""


class CallError(Error):
    """A C function failed. Each API's ``Error`` derives from this."""

    status: int
    """What the function reported, as a member of the API's status enum."""
    function: str
    """The function's C name."""
    log: str
    """What the library had to say, such as a failed build's log; often empty."""

    def __init__(self, status: int, function: str, log: str = "") -> None:
        super().__init__(status, function)
        self.status = status
        self.function = function
        self.log = log

    def __str__(self) -> str:
        status: Any = self.status
        headline = f"{self.function} failed with {getattr(status, 'name', status)} ({int(status)})"
        return f"{headline}\n{self.log}" if self.log else headline
