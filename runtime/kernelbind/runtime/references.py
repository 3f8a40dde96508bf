"""The base of all that refers to a C object and can be closed."""

from __future__ import annotations

import gc
import warnings
import weakref
from typing import Any, ClassVar, NoReturn, Self

from kernelbind.errors import ClosedError, Error, ForkError, InUseError
from kernelbind.runtime.library_lock import IS_FREE_THREADED
from kernelbind.runtime.primitives import Initialised
from kernelbind.runtime.process import FORK_ADVICE
from kernelbind.runtime.resources import Resource, new_resource


class Reference(Initialised):
    """Something that can be closed: the base of handles and allocations."""

    __slots__ = ("__weakref__", "_address", "_presence", "_resource")
    _closed_hint: ClassVar[str] = ""
    _label: ClassVar[str] = ""
    _alias_of: ClassVar[Any] = None

    def __cinit__(self) -> None:
        self._address = 0
        self._resource: Resource | None = None
        self._presence: object = None

    def __init__(self) -> None:
        raise TypeError(
            f"{type(self).__name__} has no constructor: get one from a call that returns it"
        )

    @property
    def closed(self) -> bool:
        """Whether :meth:`close` was called."""
        return self._resource is None

    def close(self) -> None:
        """Gives up this reference. Closing twice does nothing.

        The C object is destroyed once nothing else needs it: no child, view, kernel argument,
        queued command or call in another thread.
        """
        self._resource = self._presence = None

    def __enter__(self) -> Self:
        resource(self)
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __int__(self) -> int:
        """Returns the C address, for another library. It is valid while this object is open."""
        resource(self)
        return self._address

    def __repr__(self) -> str:
        state = "closed" if self.closed else f"{self._labelled()}at {self._address:#x}"
        return f"<{type(self).__module__}.{type(self).__name__} {state}>"

    def _labelled(self) -> str:
        if not self._label:
            return ""
        found: Any = self
        try:
            for name in self._label.split("."):
                found = getattr(found, name)
                found = found() if callable(found) else found
        except Error:
            return ""
        return f"{name.removeprefix('get_')}={found!r} "

    def __reduce__(self) -> NoReturn:
        raise TypeError(f"a {type(self).__name__} can't be pickled or copied")

    def _is_built(self) -> bool:
        """A second ``__init__`` would change the object under all that holds it."""
        if self._address:
            message = f"This {type(self).__name__} is built already, so __init__() does nothing"
            warnings.warn(message, RuntimeWarning, stacklevel=2)
        return bool(self._address)

    def _use(self, name: str = "") -> Resource:
        """Returns the resource, which stays valid for as long as the caller holds it."""
        held = self._resource
        if held is not None and held.process.is_current:
            return held
        subject = f"{name}: the {type(self).__name__}" if name else f"This {type(self).__name__}"
        if held is not None:
            raise ForkError(f"{subject} belongs to the parent process: {FORK_ADVICE}")
        raise ClosedError(". ".join(filter(None, [f"{subject} is closed", self._closed_hint])))

    def _take(self, name: str) -> Resource:
        """Closes this and returns a resource that nobody else holds, for a call that ends it."""
        held = resource(self, name)
        with held.lock:
            self._use(name)
            successor = new_resource(held.address, held._c_type, held.lib, list(held.parents))
            successor._facts, successor.origin = held._facts, held.origin
            successor._kept, successor._slots = held._kept, held._slots
            successor._lock, successor.state = held._lock, held.state
            successor.description = held.description
            watcher = weakref.ref(held)
            destroy, self._resource = held.disown(), None
            del held
            if (survivor := watcher()) is not None:
                survivor.destroy, self._resource = destroy, survivor
                del survivor
                raise InUseError(
                    f"{name} is still used by a view, a kernel argument or a queued command. "
                    "Drop those first, or call close(), which waits for them."
                )
        successor.destroy = destroy
        return successor


def resource(reference: Reference, name: str = "") -> Resource:
    """Returns what a handle or a memory refers to, or raises if it is closed.

    The C object lives for as long as the resource is referred to.
    """
    held = reference._resource
    return held if held is not None and held.process.is_current else reference._use(name)


def if_open(reference: Reference) -> Resource | None:
    """For a hook that runs after a call, during which another thread may have closed a handle."""
    return reference._resource


def take(reference: Reference, name: str) -> Resource:
    """Closes it, for a call that ends it. Raises ``InUseError`` if anything else holds it."""
    try:
        return reference._take(name)
    except InUseError:
        if not IS_FREE_THREADED:
            raise
    # A holder that this thread has dropped stays until its maker runs, or until a collection.
    gc.collect()
    return reference._take(name)
