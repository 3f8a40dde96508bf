"""One function under planning: what the choice of each of its roles may ask."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal

from kernelbind_gen.plans import roles
from kernelbind_gen.plans.resolver import Resolver
from kernelbind_gen.plans.types import Blank, Constant, Parameter
from kernelbind_gen.spec import uses
from kernelbind_gen.spec.descriptions import Queue
from kernelbind_gen.spec.schema import Function, HandleUse, Param, Result
from kernelbind_gen.spec.syntax import CType


@dataclass
class Site:
    resolver: Resolver
    c_name: str
    function: Function
    creates: str | None = None
    """The handle whose constructor this is."""
    anchor: str | None = None
    owner: str | None = None
    handles: list[str] = field(default_factory=list)
    """The parameters that must be handles, of any package."""
    queue: str | None = None
    """Another package's handle, to which the call adds a command."""
    chosen: dict[str, roles.Role] = field(default_factory=dict)

    def __post_init__(self) -> None:
        """The first handle makes the function a method, and picks the driver that is called."""
        required = {
            name: self.type_of(name)
            for name, param in self.params.items()
            if param.dir == "in" or param.role == "self"
            if not (param.optional or param.fixed or param.convert)
            if self.type_of(name).base in self.resolver.api.definitions.handles
        }
        self.handles = list(required)
        self.queue = self._others_queue(required)
        # Another package's handle can't tell which of this library's functions to call.
        required = {name: required[name] for name in required if not self.is_others(name)}
        single = [
            name
            for name in required
            if not required[name].stars or self.params[name].role == "self"
        ]
        self.anchor = next(iter(single or required), None)
        if single and not self.creates and self.own_class(single[0]):
            self.owner = self.anchor

    @property
    def params(self) -> dict[str, Param]:
        return self.function.params

    def is_others(self, name: str) -> bool:
        """Whether a parameter's class is that of a package which this one uses."""
        return self.type_of(name).base in self.resolver.api.uses.owners

    def _others_queue(self, required: dict[str, CType]) -> str | None:
        api = self.resolver.api
        is_own = api.manifest.completion and not all(map(self.is_others, required))
        queues = (
            name
            for name, c_type in required.items()
            if api.uses.queue(c_type.base) and not self.params[name].len
        )
        return next(queues, None) if self.function.holds == "completion" and not is_own else None

    @property
    def queue_use(self) -> Queue | None:
        return self.resolver.api.uses.queue(self.type_of(self.queue).base) if self.queue else None

    def is_foreign(self, name: str) -> bool:
        """Without an anchor there is no driver to hold a handle of another context to."""
        return self.params[name].foreign and self.anchor is not None

    def own_class(self, name: str) -> str | None:
        """A function is a method only of a class in its own package, which may be an alias."""
        api, names, handle = self.resolver.api, self.resolver.names, self.type_of(name).base
        package = names.package_of(self.c_name)
        if names.package_of(handle) == package:
            return handle
        aliases = (other for other in api.definitions.handles if api.aliased(other) == handle)
        return next((other for other in aliases if names.package_of(other) == package), None)

    def type_of(self, name: str) -> CType:
        return self.resolver.type_of(self.params[name])

    def ranges_sized_by(self, size: str) -> list[str]:
        return [name for name, param in self.params.items() if param.range.size == size]

    def measure(self, name: str) -> str | None:
        """The hook that tells a handle's size, after the name of its package of hooks."""
        api, base = self.resolver.api, self.type_of(name).base
        handle, owner = api.definitions.handles.get(base), api.uses.owners.get(base)
        home = uses.hooks_name(owner) if owner else "hooks"
        return f"{home}.{handle.size}" if handle and handle.size else None

    def python_name(self, name: str) -> str:
        return self._python_names[name]

    @cached_property
    def _python_names(self) -> dict[str, str]:
        return self.resolver.names.variables(self.params)

    def named(self, name: str) -> dict[str, Any]:
        """What every role has, for one that a caller gives nothing for."""
        is_optional = self.params[name].optional
        return {"c_name": name, "name": self.python_name(name), "is_optional": is_optional}

    def taken(self, name: str, default: Constant | None = None, note: str = "") -> dict[str, Any]:
        """The same, for one that is a parameter in Python too, unless it is ``self``."""
        param = self.params[name]
        default = Blank.NONE if param.optional and default is None else default
        summary = " ".join(filter(None, [param.meaning, note]))
        is_keyword = default is not None and not param.positional
        parameter = Parameter(self.python_name(name), summary, default, is_keyword, name)
        return self.named(name) | {"parameters": (parameter,) * (name != self.owner)}

    def parents(self) -> tuple[roles.Parent, ...]:
        """What a handle that this call creates keeps alive."""
        names = dict.fromkeys(filter(None, [self.anchor, *self.params]))
        parts = ((name, self._kept_part(name)) for name in names)
        return tuple(roles.Parent(name, part) for name, part in parts if part)

    def _kept_part(self, name: str) -> Literal["itself", "parents", "handles"] | None:
        """An event is made from its queue alone, and a property list's memory is never kept."""
        param = self.params[name]
        if param.keep == "parents":
            return "parents"
        if name in (self.anchor, self.queue) or (
            param.keep in ("result", "owner") and param.keys is None
        ):
            return "itself"
        is_command = self.function.holds == "completion" and param.keep is None
        if param.keep == "call" or is_command:
            return None
        if not self.resolver.handles_in(self.c_name, param):
            return None
        is_handle = self.type_of(name).base in self.resolver.api.definitions.handles
        return "itself" if is_handle or param.keys else "handles"

    def answer(self, c_type: CType, entry: Param | Result, is_item: bool = False) -> roles.Answer:
        """Says who owns a handle that comes back. An item of a list is never null."""
        resolver, is_optional = self.resolver, entry.optional and not is_item
        if resolver.kind(c_type) != "handles":
            return resolver.of(c_type)
        cls = resolver.reference(c_type.base)
        use = entry.handle if isinstance(entry, Param) else HandleUse(borrowed=entry.borrowed)
        if resolver.api.has_destructor(c_type.base) and not use.borrowed:
            return roles.Owned(cls, self.parents(), use.destroy, is_optional)
        kept = tuple(each for each in self.parents() if self.params[each.c_name].keep == "result")
        return roles.Borrowed(cls, kept, is_optional)

    def answer_or_self(
        self, c_type: CType, entry: Param | Result
    ) -> roles.Answer | roles.Constructed:
        is_created = c_type.is_plain and c_type.base == self.creates
        return roles.Constructed(self.parents()) if is_created else self.answer(c_type, entry)
