"""Works out the reference's cross-references from the spec, for all APIs alike."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from kernelbind_gen import c_header
from kernelbind_gen.emitters.entries import CallEntry, PackageEntry
from kernelbind_gen.spec.descriptions import Class
from kernelbind_gen.spec.model import Api

_VARIANT = re.compile(r"(?i)_?(ex[tp]|khr|intel)(?=_|$)")
_RESULTS = "handles", "structs", "enums"
_ACCESS = re.compile(r"(?<=[a-z_])([GS]et(?=[A-Z])|[gs]et(?=_))")


@dataclass(frozen=True)
class Link:
    c_name: str
    label: str = ""
    """How Python spells it. It is empty for what has only a raw form."""
    target: str = ""


@dataclass(frozen=True)
class UsedClass:
    c_name: str
    cls: Class
    path: str


class References:
    """``homes`` tells which entry declares a C name, since Sphinx wants each declared once."""

    def __init__(self, api: Api, packages: list[PackageEntry]) -> None:
        self.api, self.definitions = api, api.definitions
        self.links: dict[str, Link] = {}
        self.homes: dict[str, object] = {}
        self.forms: dict[str, list[tuple[CallEntry, Link]]] = defaultdict(list)
        self.related: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
        self.kin: dict[str, list[str]] = defaultdict(list)
        for package in packages:
            self._find_entries(package, is_main=package is packages[0])
        self._relate()

    def declares(self, entry: object, c_name: str) -> bool:
        return self.homes.get(c_name) is entry

    def prototype(self, function: str) -> str:
        return c_header.signature(self.api, self.definitions.functions[function], function)

    def of(self, c_name: str, entry: object = None) -> Iterator[tuple[str, list[Link]]]:
        """Yields each kind of reference that a definition has, with its links."""
        found = self.related.get(c_name, {})
        for heading in ("Obtained from", "Used by", "Member of"):
            if heading in found:
                yield heading, self._linked(found[heading])
        if members := self.api.extensions_of.get(c_name):
            yield f"{self._link_field(members[0])} may point to", self._linked(members)
        if (struct := self.definitions.structs.get(c_name)) and struct.extends:
            yield f"Goes in {self._link_field(c_name)} of", self._linked(list(struct.extends))
        others = [name for name in self.kin.get(self._stem(c_name), ()) if name != c_name]
        links = [link for call, link in self.forms.get(c_name, ()) if entry not in (None, call)]
        if links := links + self._linked([*others, *found.get("See also", ())]):
            yield "See also", links

    def used_classes(self) -> Iterator[UsedClass]:
        """The classes of other packages that this API's functions and structs have."""
        for c_name, owner in sorted(self.api.uses.owners.items()):
            cls = owner.classes[c_name]
            yield UsedClass(c_name, cls, f"{owner.packages[cls.package]}.{cls.name}")

    def is_raw_function(self, name: str) -> bool:
        return name in self.definitions.functions and name not in self.homes

    def _linked(self, names: list[str]) -> list[Link]:
        known = (
            n for n in dict.fromkeys(names) if n in self.links or n in self.definitions.functions
        )
        return [self.links.get(name) or Link(name) for name in known]

    def _link_field(self, struct: str) -> str:
        fields = self.definitions.structs[struct].fields
        return next((name for name, field in fields.items() if field.role == "chain"), "next")

    def _stem(self, c_name: str) -> str:
        """What a name shares with its extension's variants, and a getter with its setter."""
        return _ACCESS.sub("", _VARIANT.sub("", c_name))

    def _find_entries(self, package: PackageEntry, is_main: bool) -> None:
        def enter(c_name: str, entry: object, name: str, target: str = "") -> Link:
            label = name if is_main else f"{package.name}.{name}"
            link = Link(c_name, label, f"{package.module}.{target or name}")
            is_first = c_name and not (isinstance(entry, CallEntry) and entry.is_further_form)
            if is_first and self.homes.setdefault(c_name, entry) is entry:
                self.links[c_name] = link
            return link

        for topic in package.topics:
            calls = [(call, call.name) for call in topic.functions]
            for handle in topic.handles:
                enter(handle.about.c_name, handle, handle.name)
                calls += [(handle.constructor, handle.name)] if handle.constructor else []
                calls += [(call, f"{handle.name}.{call.name}") for call in handle.members]
                for function, method in (handle.destroy, "close"), (handle.retain, "from_address"):
                    enter(function, handle, f"{handle.name}.{method}", handle.name)
            for call, name in calls:
                link = enter(call.about.c_name, call, name)
                self.forms[call.about.c_name] += [(call, link)] * bool(call.about.c_name)
            for struct in topic.structs:
                enter(struct.about.c_name, struct, struct.name)
        for error in package.errors if is_main else ():
            enter(error.c_name, error, error.name)
        # A selector's name leads to its property, and so the enums come last.
        for enum in (enum for topic in package.topics for enum in topic.enums):
            enter(enum.about.c_name, enum, enum.name)
            for member in enum.members:
                enter(member.c_name, member, f"{enum.name}.{member.name}")

    def _relate(self) -> None:
        api, definitions = self.api, self.definitions
        status = api.manifest.status

        def note(heading: str, c_type: str, name: str) -> None:
            self.related[c_type][heading].append(name)

        for name, function in definitions.functions.items():
            if not (status and function.returns.base == status.type and function.result.status):
                note("Obtained from", api.resolve(function.returns).base, name)
            for param in function.c_params.values():
                base = api.resolve(param.as_type or param.type).base
                is_result = param.dir != "in" and api.kind_of.get(base) in _RESULTS
                if param.role != "status":
                    note("Obtained from" if is_result else "Used by", base, name)
        for enum in definitions.enums.values():
            for name, member in enum.members.items():
                if member.result and name in self.forms:
                    note("Obtained from", api.resolve(member.result).base, name)
        for name, struct in definitions.structs.items():
            for field in struct.fields.values():
                if not field.fixed:
                    note("Member of", api.resolve(field.as_type or field.type).base, name)
        for name in definitions.handles:
            if aliased := api.aliased(name):
                note("See also", aliased, name)
                note("See also", name, aliased)
        for name in self.links:
            if name not in api.values or name in self.forms:
                self.kin[self._stem(name)].append(name)
