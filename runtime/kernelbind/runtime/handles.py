"""The Python objects that refer to C objects."""

from __future__ import annotations

import warnings
import weakref
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, ClassVar, NoReturn, Self, TypeVar

from kernelbind.errors import ClosedError, Error, ForkError, InUseError, NotAvailableError
from kernelbind.runtime import process, values
from kernelbind.runtime.cdata import NULL, ffi
from kernelbind.runtime.facts import Fact
from kernelbind.runtime.resources import Resource

if TYPE_CHECKING:
    from kernelbind.runtime.api import Api

PRESENCE = Fact[Callable[[], object]]()
"""A weak reference to what each open handle of an object holds, if its last close matters."""
_ENDED_BY = Fact[str]()


class Reference:
    """Something that can be closed: the base of handles and allocations."""

    __slots__ = (
        "__weakref__",
        "_address",
        "_inner",
        "_nbytes",
        "_plan",
        "_presence",
        "_resource",
        "_token",
    )
    _address: int
    _resource: Resource | None
    # What the fast path has learnt: of a kernel's arguments, and of memory as one of them.
    _plan: Any
    _token: object
    # The size of memory. A handle has one only if a hook has vouched for it.
    _nbytes: int
    _presence: object
    # For one that only wraps another, which is open or closed for both.
    _inner: Reference | None
    _closed_hint: ClassVar[str] = ""
    _label: ClassVar[str] = ""
    _alias_of: ClassVar[type[Handle] | None] = None

    def __new__(cls, *args: Any, **kwargs: Any) -> Self:
        self = super().__new__(cls)
        self._address = 0
        self._resource = self._inner = self._plan = self._token = None
        return self

    def __init__(self) -> None:
        raise TypeError(
            f"{type(self).__name__} has no constructor: get one from a call that returns it"
        )

    def _is_built(self) -> bool:
        """A second ``__init__`` would change the object under all that holds it."""
        if self._address:
            message = f"This {type(self).__name__} is built already, so __init__() does nothing"
            warnings.warn(message, RuntimeWarning, stacklevel=3)
        return bool(self._address)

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
        self._require_open()
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __int__(self) -> int:
        """Returns the C address, for another library. It is valid while this object is open."""
        self._require_open()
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

    def _require_open(self) -> None:
        """Unlike ``_use``, this leaves a light handle light."""
        if self._resource is None or not self._resource.process.is_current:
            self._use()

    def _use(self, name: str = "") -> Resource:
        """Returns the resource, which stays valid for as long as the caller holds it."""
        resource = self._resource
        if resource.__class__ is Resource and resource.process.is_current:
            return resource
        if resource is not None and resource.process.is_current:
            self._settle(resource)
            return self._use(name)
        subject = f"{name}: the {type(self).__name__}" if name else f"This {type(self).__name__}"
        if resource is None:
            hint = self._closed_hint
            raise ClosedError(f"{subject} is closed{f'. {hint}' * bool(hint)}")
        raise ForkError(f"{subject} belongs to the parent process: {process.FORK_ADVICE}")

    def _settle(self, light: Any) -> None:
        """Makes a resource of what the fast path gave a new handle in place of one."""

    def _take(self, name: str) -> Resource:
        """Closes this and returns a resource that nobody else holds, for a call that ends it."""
        resource = self._use(name)
        with resource.lock:
            self._use(name)
            successor = Resource(resource.pointer, resource.lib, None, resource.parents)
            successor._facts, watcher = resource._facts, weakref.ref(resource)
            destroy, self._resource = resource.disown(), None
            del resource
            if (survivor := watcher()) is not None:
                survivor.destroy, self._resource = destroy, survivor
                del survivor
                raise InUseError(
                    f"{name} is still used by a view, a kernel argument or a queued command. "
                    "Drop those first, or call close(), which waits for them."
                )
        successor.destroy = destroy
        return successor


class Handle(Reference):
    """A C handle. Two handles are equal if they are open and refer to the same object."""

    __slots__ = ()
    _api: ClassVar[Api[Any]]
    _c_type: ClassVar[str]
    _destroy: ClassVar[str] = ""
    # For a destructor that takes more than the handle: each argument's kind, C type and value.
    _destroy_takes: ClassVar[tuple[tuple[str, str, int], ...]] = ()
    # Whether what the destructor returns is a status.
    _destroy_reports: ClassVar[bool] = True
    _retain: ClassVar[str] = ""
    # Whether what is made from one of these can't be mixed with what is made from another.
    _isolates: ClassVar[bool] = False
    # What an error says of each state. A new handle is in the first.
    _states: ClassVar[tuple[tuple[str, str], ...]] = ()
    _known: ClassVar[weakref.WeakValueDictionary[int, Resource]]

    def __init_subclass__(cls) -> None:
        if "_c_type" in vars(cls):
            cls._known = cls._alias_of._known if cls._alias_of else weakref.WeakValueDictionary()

    @classmethod
    def from_address(cls, address: int, parent: Handle | None = None) -> Self:
        """Wraps a handle that another library made. **Unsafe**: the address is trusted.

        Where the API counts references this takes its own; otherwise the other library stays
        the owner. ``parent`` is kept alive, and tells which driver the handle belongs to.
        """
        if values.size(address, "address") == 0:
            raise ValueError("address is null")
        pointer = cls._api.library.ffi.cast(cls._c_type, address)
        if parent is None:
            return cls._borrow(pointer, None)
        origin = use(parent, Handle, "parent")
        return cls._borrow(pointer, origin.lib, origin)

    def close(self) -> None:
        super().close()
        self._api.pending.sweep()

    close.__doc__ = Reference.close.__doc__

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Handle) or self._known is not other._known:
            return NotImplemented
        # A closed handle's address may be another object's by now.
        both_open = not (self.closed or other.closed)
        return self is other or (both_open and self._address == other._address)

    def __hash__(self) -> int:
        return hash(self._address)

    def _attach(self, pointer: Any, lib: Any, *parents: object, destroy: str = "") -> None:
        """Takes over a C object that was just created. ``destroy`` replaces the usual function."""
        lib = self._functions(pointer, lib)
        resource = Resource(pointer, lib, self._destroyer(lib, parents, destroy), parents)
        if self._states:
            resource.enter(self._states[0][0])
        if destroy:
            _ENDED_BY.set(resource, destroy)
        self._register(resource)

    def _settle(self, light: Any) -> None:
        light.is_settled, resource = True, self._known.get(self._address)
        if resource is None or light not in resource.parents:
            pointer = self._api.library.ffi.cast(self._c_type, self._address)
            # The light one goes on owning the C object.
            resource = Resource(pointer, light.lib, None, [light.parent, light])
        # No other thread runs between this test and the assignment.
        if self._resource is light:
            self._resource = self._known[self._address] = resource

    def _end_with(self, function: str) -> None:
        if _ENDED_BY.get(self) != function:
            raise ValueError(f"{function} does not end this {type(self).__name__}: call close()")
        self.close()

    @classmethod
    def _functions(cls, pointer: Any, lib: Any) -> Any:
        if not pointer:
            raise Error(f"The library has no {cls.__name__} to return")
        lib = lib or cls._api.functions_for(pointer)
        if cls._isolates:
            root = lib._root
            return type(root)(lambda symbol: getattr(root, symbol.name), cls.__name__.lower(), root)
        return lib if cls._destroy else lib._root

    def _register(self, resource: Resource) -> None:
        self._address = int(ffi.cast("uintptr_t", resource.pointer))
        self._resource = self._known[self._address] = resource
        if presence := resource._facts.get(PRESENCE):
            self._presence = presence()

    @classmethod
    def _own(cls, pointer: Any, lib: Any, *parents: object, destroy: str = "") -> Self:
        self = cls.__new__(cls)
        self._attach(pointer, lib, *parents, destroy=destroy)
        return self

    @classmethod
    def _borrow(cls, pointer: Any, lib: Any, *parents: object) -> Self:
        """Refers to a C object that exists already, sharing its resource if it is known."""
        self = cls.__new__(cls)
        resource = cls._known.get(int(ffi.cast("uintptr_t", pointer)))
        if resource is None or not resource.process.is_current:
            lib = (cls._alias_of or cls)._functions(pointer, lib)
            resource = Resource(pointer, lib, cls._add_reference(pointer, lib), parents)
        self._register(resource)
        return self

    @classmethod
    def _borrow_optional(cls, pointer: Any, lib: Any, *parents: object) -> Self | None:
        return cls._borrow(pointer, lib, *parents) if pointer else None

    @classmethod
    def _add_reference(cls, pointer: Any, lib: Any) -> Callable[[Any], None] | None:
        if not cls._retain:
            return None
        try:
            retain = getattr(lib, cls._retain)
        except NotAvailableError:
            # The driver is older than this type's reference count.
            return None
        cls._api.check(retain(pointer) or 0, cls._retain)
        return cls._destroyer(lib)

    @classmethod
    def _destroyer(
        cls, lib: Any, parents: tuple[Any, ...] = (), name: str = ""
    ) -> Callable[[Any], None] | None:
        name = name or cls._destroy
        if not name:
            return None
        # Looked up now, since nothing can be loaded while the interpreter shuts down.
        destroy, check = getattr(lib, name), cls._api.check if cls._destroy_reports else _ignore
        if not cls._destroy_takes:
            return lambda pointer: check(destroy(pointer) or 0, name)
        own, kinds = cls._api.library.ffi, [kind for kind, _, _ in cls._destroy_takes]
        given = [
            _ancestor(parents, own.typeof(c_type), name)
            if kind == "parent"
            else own.cast(c_type, value)
            for kind, c_type, value in cls._destroy_takes
            if kind in ("parent", "fixed")
        ]
        is_address, at = (
            "address" in kinds,
            kinds.index("address" if "address" in kinds else "self"),
        )
        return lambda pointer: check(
            destroy(*given[:at], [pointer] if is_address else pointer, *given[at:]) or 0, name
        )


def _ignore(result: object, function: str) -> None:
    pass


def _ancestor(parents: Iterable[object], c_type: Any, function: str) -> Any:
    """Returns the nearest handle of a type among those that something was made from."""
    waiting = list(parents)
    for parent in waiting:
        if isinstance(parent, (list, tuple)):
            waiting += parent
        elif isinstance(parent, Resource):
            if parent.has_type(c_type):
                return parent.pointer
            waiting += parent.parents
    raise Error(f"{function} takes a {c_type.cname}, and this was not made from one: see 'keep'")


_R = TypeVar("_R", bound=Reference)


def use(value: object, cls: type[_R], name: str, lib: Any = None) -> Resource:
    """Checks a handle argument. ``lib`` is that of the call's first handle."""
    if not (isinstance(value, cls) or (cls._alias_of and isinstance(value, cls._alias_of))):
        raise values.wrong_type(name, cls.__name__, value)
    resource = value._use(name)
    other = resource.lib
    if other is not lib and lib is not None and other is not lib._root and other._root is not lib:
        noun = lib._noun if other._root is lib._root else lib._root._noun
        raise ValueError(f"{name} belongs to another {noun} than the rest of this call")
    return resource


def require_state(resource: Resource, cls: type[Handle], name: str, *states: str) -> None:
    if resource.state is not None and resource.state not in states:
        raise ValueError(f"{name or f'This {cls.__name__}'} {dict(cls._states)[resource.state]}")


def require_states(resources: list[Resource], cls: type[Handle], name: str, *states: str) -> None:
    for index, each in enumerate(resources):
        require_state(each, cls, f"{name}[{index}]", *states)


def use_all(handles: Iterable[object], cls: type[_R], name: str, lib: Any = None) -> list[Resource]:
    resources = []
    for index, handle in enumerate(handles):
        resources.append(use(handle, cls, f"{name}[{index}]", lib))
        lib = lib or resources[0].lib
    return resources


def pointers(resources: Iterable[Any]) -> Any:
    """Returns what cffi turns into a C array for the length of a call."""
    return [resource.pointer for resource in resources] or NULL
