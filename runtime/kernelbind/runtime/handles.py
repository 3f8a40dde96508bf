"""The Python objects that refer to C handles."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, ClassVar, Self, TypeVar

from kernelbind.errors import Error, NotAvailableError
from kernelbind.runtime.cdata import NULL
from kernelbind.runtime.other_packages import libs_among
from kernelbind.runtime.primitives import Registry, instance_of
from kernelbind.runtime.references import Reference, resource
from kernelbind.runtime.resources import Destroy, Resource, flattened, new_resource
from kernelbind.runtime.spans import address
from kernelbind.runtime.values import boolean, size, wrong_type

if TYPE_CHECKING:
    from kernelbind.runtime.api import Api

# The keys of two facts. The first is a weak reference to what each open handle of an object holds,
# if its last close matters. The second names the destructor that its create has chosen.
PRESENCE, _ENDED_BY = object(), object()


class HandleType:
    """Makes the handles of one class, and knows the C objects that have one."""

    def __init__(self, cls: type[Handle]) -> None:
        self.cls, self.c_type = cls, cls._api.library.ffi.typeof(cls._c_type)
        self.known: Registry = cls._alias_of._type.known if cls._alias_of else Registry()
        self.busy = cls._api.pending.busy
        self.state = cls._states[0][0] if cls._states else None
        self.takes_any_lib = bool(cls._destroy) and not (cls._isolates or cls._is_shared)
        self._api, self._isolates, self._retain = cls._api, cls._isolates, bool(cls._retain)
        self._main = cls._alias_of._type if cls._alias_of else self
        # The functions whose destructor was asked for last, and that destructor.
        self._last: tuple[Any, Destroy | None] = None, None

    def new_handle(self) -> Any:
        return instance_of(self.cls)

    def register(self, handle: Reference, held: Resource) -> None:
        if held._registry is None and held.address:
            held._registry = self.known
            self.known.add(held.address, held)
        handle._address, handle._resource = held.address, held
        if held._facts is not None and PRESENCE in held._facts:
            handle._presence = held._facts[PRESENCE]()

    def own(self, start: int, lib: Any, parents: list[object], destroy: str = "") -> Resource:
        """Takes over a C object that was just created. ``destroy`` replaces the usual function."""
        if type(lib) is not type(self._api._lib):
            # The call was another package's, or had no handle of this one to pick the functions.
            lib = libs_among(parents).get(type(self._api._lib))
        if not (start and lib is not None and self.takes_any_lib):
            lib = self.functions(start, lib)
        held = new_resource(start, self.c_type, lib, parents)
        held.destroy, held.state = self.destructor(lib, parents, destroy), self.state
        if destroy:
            held.facts()[_ENDED_BY] = destroy
        return held

    def borrow(self, start: int, lib: Any, parents: list[object]) -> Any:
        """Refers to a C object that exists already, sharing its resource if it is known."""
        held = self.known.find(start)
        if held is None or not held.process.is_current:
            if type(lib) is not type(self._api._lib):
                lib = libs_among(parents).get(type(self._api._lib))
            lib = self._main.functions(start, lib)
            held = new_resource(start, self.c_type, lib, parents)
            held.destroy = self._add_reference(held) if self._retain else None
        handle = self.new_handle()
        self.register(handle, held)
        return handle

    def adopt(self, held: Resource) -> None:
        """Takes over the reference of whoever gave the address of what :meth:`borrow` returned."""
        kind = self._main
        if kind._retain:
            # The resource has a reference of its own by now, so the caller's is given up.
            release = held.destroy and kind.destructor(held.lib, [], "")
            if release is not None:
                release(held.pointer)
        elif held.destroy is not None:
            raise ValueError(f"This {self.cls.__name__} has an owner already, so use retain=True")
        else:
            held.destroy = kind.destructor(held.lib, held.parents, "")

    def join_context(self, handle: Handle, held: Resource) -> None:
        """Another library's object is asked for its context, so that it mixes with no other."""
        dispatch, lib = self._api._dispatch, held.lib
        if self.takes_any_lib and lib is lib._root and dispatch and dispatch.context:
            held.lib = lib._isolated("context", dispatch.context(handle))

    def functions(self, start: int, lib: Any) -> Any:
        cls = self.cls
        if not start:
            raise Error(f"The library has no {cls.__name__} to return")
        if lib is None:
            lib = self._api.functions_for(start, self.c_type)
        if self._isolates:
            return lib._isolated(cls.__name__.lower(), start)
        return lib if self.takes_any_lib else lib._root

    def destructor(self, lib: Any, parents: list[object], name: str) -> Destroy | None:
        """It is looked up now, since nothing can be loaded while the interpreter shuts down."""
        last = self._last
        if not name and (last[0] is lib or (self._isolates and last[0] is lib._root)):
            return last[1]
        cls, chosen = self.cls, name or self.cls._destroy
        if not chosen:
            return None
        takes = cls._destroy_takes
        is_after_parent = len(takes) == 2 and takes[0][0] == "parent" and takes[1][0] == "self"
        direct = None
        if is_after_parent or not takes:
            direct = cls._api.destructor(lib, chosen, cls._destroy_reports)
        if direct and is_after_parent:
            parent = _ancestor(parents, cls._api.library.ffi.typeof(takes[0][1]), chosen)
            return direct.between(parent.address, 0)
        if direct and not name:
            self._last = lib._root if self._isolates else lib, direct
        return direct or _through_cffi(cls, lib, parents, chosen)

    def _add_reference(self, held: Resource) -> Destroy | None:
        cls = self.cls
        try:
            retain = getattr(held.lib, cls._retain)
        except NotAvailableError:
            # The driver is older than this type's reference count.
            return None
        cls._api.check(retain(held.pointer) or 0, cls._retain)
        return self.destructor(held.lib, [], "")


class Handle(Reference):
    """A C handle. Two handles are equal if they are open and refer to the same object."""

    __slots__ = ()
    _api: ClassVar[Api[Any]]
    _type: ClassVar[HandleType]
    _c_type: ClassVar[str]
    _destroy: ClassVar[str] = ""
    # For a destructor that takes more than the handle: each argument's kind, C type and value.
    _destroy_takes: ClassVar[tuple[tuple[str, str, int], ...]] = ()
    # Whether what the destructor returns is a status.
    _destroy_reports: ClassVar[bool] = True
    _retain: ClassVar[str] = ""
    # Whether what is made from one of these can't be mixed with what is made from another.
    _isolates: ClassVar[bool] = False
    # Whether such handles are made from one of these, which so belongs to none of them.
    _is_shared: ClassVar[bool] = False
    # What an error says of each state. A new handle is in the first.
    _states: ClassVar[tuple[tuple[str, str], ...]] = ()

    def __init_subclass__(cls) -> None:
        known = None if "_c_type" in vars(cls) else cls._type.known
        cls._type = HandleType(cls)
        if known is not None:
            cls._type.known = known

    @classmethod
    def from_address(
        cls, address: int, parent: Handle | None = None, *, retain: bool = True
    ) -> Self:
        """Wraps a handle that another library made. **Unsafe**: the address is trusted.

        Where the API counts references this takes its own; otherwise the other library stays
        the owner. With ``retain=False`` it takes over the caller's reference, or the object itself
        where there is no count. ``parent`` is kept alive, and tells which driver the handle
        belongs to.
        """
        address = size(address, "address")
        if address == 0:
            raise ValueError("address is null")
        origin = None if parent is None else use(parent, Handle, "parent")
        is_adopted = not boolean(retain, "retain")
        handle: Self = cls._type.borrow(address, origin and origin.lib, [origin] if origin else [])
        if is_adopted:
            cls._type.adopt(resource(handle))
        cls._type.join_context(handle, resource(handle))
        return handle

    def close(self) -> None:
        _close(self, self._type)

    close.__doc__ = Reference.close.__doc__

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Handle) or self._type.known is not other._type.known:
            return NotImplemented
        # A closed handle's address may be another object's by now.
        both_open = not (self.closed or other.closed)
        return self is other or (both_open and self._address == other._address)

    def __hash__(self) -> int:
        return hash(self._address)

    def _attach(self, pointer: Any, lib: Any, *parents: object, destroy: str = "") -> None:
        self._register(self._type.own(address(pointer), lib, flattened(parents), destroy))

    def _register(self, held: Resource) -> None:
        self._type.register(self, held)

    def _end_with(self, function: str) -> None:
        if resource(self).fact(_ENDED_BY) != function:
            raise ValueError(f"{function} does not end this {type(self).__name__}: call close()")
        self.close()

    @classmethod
    def _own(cls, pointer: Any, lib: Any, *parents: object, destroy: str = "") -> Self:
        self = cls.__new__(cls)
        self._attach(pointer, lib, *parents, destroy=destroy)
        return self

    @classmethod
    def _borrow(cls, pointer: Any, lib: Any, *parents: object) -> Self:
        handle: Self = cls._type.borrow(address(pointer), lib, flattened(parents))
        return handle

    @classmethod
    def _borrow_optional(cls, pointer: Any, lib: Any, *parents: object) -> Self | None:
        return cls._borrow(pointer, lib, *parents) if pointer else None


def _close(handle: Reference, kind: HandleType) -> None:
    handle._resource = handle._presence = None
    if len(kind.busy):
        kind._api.pending.sweep()


def _through_cffi(
    cls: type[Handle], lib: Any, parents: list[object], name: str
) -> Callable[[Any], None]:
    ffi, destroy, check = cls._api.library.ffi, getattr(lib, name), cls._api.check
    reports, kinds = cls._destroy_reports, [kind for kind, _, _ in cls._destroy_takes] or ["self"]
    given = [
        _ancestor(parents, ffi.typeof(c_type), name).pointer
        if kind == "parent"
        else ffi.cast(c_type, value)
        for kind, c_type, value in cls._destroy_takes
        if kind in ("parent", "fixed")
    ]
    is_address = "address" in kinds
    at = kinds.index("address" if is_address else "self")

    def end(pointer: Any) -> None:
        status = destroy(*given[:at], [pointer] if is_address else pointer, *given[at:])
        if reports:
            check(status or 0, name)

    return end


def _ancestor(parents: Iterable[object], c_type: Any, function: str) -> Resource:
    """Returns the nearest handle of a type among those that something was made from."""
    waiting = list(parents)
    for parent in waiting:
        if isinstance(parent, Resource):
            if parent.has_type(c_type):
                return parent
            waiting += parent.parents
    raise Error(f"{function} takes a {c_type.cname}, and this was not made from one: see 'keep'")


_R = TypeVar("_R", bound=Reference)


def use(value: Any, cls: type[_R], name: str, lib: Any = None) -> Resource:
    """Checks a handle argument. ``lib`` is that of the call's first handle."""
    if not (isinstance(value, cls) or _stands_in(value, cls)):
        raise wrong_type(name, cls, value)
    held = resource(value, name)
    other = held.lib
    if other is not lib and lib is not None and other is not lib._root and other._root is not lib:
        if type(other).__module__ in lib._uses:
            # The wrapper checks the contexts of another package's handles in a step of its own.
            return held
        noun = lib._noun if other._root is lib._root else lib._root._noun
        raise ValueError(f"{name} belongs to another {noun} than the rest of this call")
    return held


def _stands_in(value: object, cls: type[Reference]) -> bool:
    """A reference of a higher layer may share the resource of a handle, and then counts as that."""
    if isinstance(value, Reference):
        value = getattr(value, "_stands_for", value)
    return isinstance(value, (cls, cls._alias_of or cls))


def use_all(handles: Iterable[object], cls: type[_R], name: str, lib: Any = None) -> list[Resource]:
    resources = []
    for index, handle in enumerate(handles):
        resources.append(use(handle, cls, f"{name}[{index}]", lib))
        lib = lib or resources[0].lib
    return resources


def require_state(held: Resource, cls: type[Handle], name: str, states: tuple[str, ...]) -> None:
    if held.state is not None and held.state not in states:
        raise ValueError(f"{name or f'This {cls.__name__}'} {dict(cls._states)[held.state]}")


def require_states(
    resources: list[Resource], cls: type[Handle], name: str, states: tuple[str, ...]
) -> None:
    for held in resources:
        if held.state not in states:
            require_state(held, cls, f"{name}[{resources.index(held)}]", states)


def pointers(resources: Iterable[Any]) -> Any:
    """Returns what cffi turns into a C array for the length of a call."""
    return [each.pointer for each in resources] or NULL
