"""Turns C names into Python names.

Each name depends only on its own definition, so a bump that adds things renames nothing
unless two collide.
"""

import keyword
import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping
from functools import cached_property

from kernelbind_gen.spec.model import Api
from kernelbind_gen.spec.schema import Described, Param, StructField

# What annotations and generated bodies refer to, so that nothing may shadow it.
_TAKEN = frozenset(
    "self cls rt api ffi hooks bool bytes float getattr int isinstance len list object property "
    "setattr str tuple".split()
)
# The locals of a wrapper, which only its parameters can collide with.
_LOCALS = frozenset(
    "lib status result call calls routed created wrapped answer packed resource outcome "
    "range".split()
)
# What every enum has, and what every package has besides its own classes and functions.
_OF_EVERY_ENUM = ("mro", "name", "value", "unchecked", *dir(int))
OF_EVERY_PACKAGE = ("raw", "Error", "NotAvailableError", "NotSupportedError", "UnknownStatusError")
_BREAK = re.compile("_|(?<=[a-z]{2})(?=[A-Z][a-z])")


class Names:
    def __init__(self, api: Api) -> None:
        self.api = api
        self.naming = api.manifest.naming
        self.package = api.manifest.name
        listed = [rf"{re.escape(word)}(?![a-z])" for word in self.naming.words]
        camel = [r"[A-Z][a-z]+(?:[0-9]+D?(?![a-z]))?", r"[A-Z0-9]+(?![a-z])", r"[a-z0-9]+"]
        self._word = re.compile("|".join([*listed, *camel]))
        self._words: dict[str, tuple[str, ...]] = {}
        self._members: dict[str, dict[str, str]] = {}
        self._by_value: dict[str, dict[int, str]] = {}
        self._spelling = {word.lower(): word for word in self.naming.words}

    def words(self, c_name: str) -> list[str]:
        if c_name not in self._words:
            parts = _BREAK.split(c_name) if "_" in c_name else self._word.findall(c_name)
            words = tuple(word.lower() for word in parts if word)
            # A name may be made of underscores alone.
            self._words[c_name] = words if words or not c_name else ("n",)
        return list(self._words[c_name])

    def package_of(self, c_name: str) -> str:
        """A name that starts with the name of a further package belongs to that."""
        if cls := self.api.uses.cls(c_name):
            return cls.package
        first = re.match(r"[a-z]+|[A-Z]+(?=_)", c_name)
        word = first[0].lower() if first else ""
        return word if word in self.api.manifest.packages else self.package

    def module(self, package: str) -> str:
        return ".".join(filter(None, [self.api.manifest.namespace, package]))

    def own_words(self, c_name: str) -> list[str]:
        """The words of a name without the API's prefix."""
        words = self.words(c_name)
        package = self.package_of(c_name)
        prefix = self.words(self.naming.prefix or "") if package == self.package else [package]
        return words[len(prefix) :] or words if words[: len(prefix)] == prefix else words

    def safe(self, name: str) -> str:
        if not name[:1].isalpha():
            name = f"n{name}"
        return f"{name}_" if keyword.iskeyword(name) or name in self._taken else name

    def unused(self, c_name: str, is_taken: Callable[[str], bool]) -> str:
        """For something whose usual name is taken: its C spelling, with underscores if need be."""
        name = self.safe(c_name)
        while is_taken(name):
            name += "_"
        return name

    def _distinct(
        self, usual: Mapping[str, str], movable: Iterable[str], taken: Iterable[str] = ()
    ) -> dict[str, str]:
        """An import must generate as it is, so of those with one name, only the first keeps it."""
        movable = list(movable)
        seen = {*taken, *(usual[key] for key in usual.keys() - movable)}
        found, used = dict(usual), {*seen, *usual.values()}
        for key in movable:
            if usual[key] in seen:
                found[key] = self.unused(key, used.__contains__)
                used.add(found[key])
            seen.add(usual[key])
        return found

    @cached_property
    def _taken(self) -> frozenset[str]:
        used = self.api.uses
        return _TAKEN | {self.package, *self.api.manifest.packages, *used.packages, *used.hooks}

    def camel(self, words: list[str]) -> str:
        return self.safe("".join(self._spelling.get(word) or word.capitalize() for word in words))

    def class_name(self, c_name: str) -> str:
        if cls := self.api.uses.cls(c_name):
            return cls.name
        return self._class_names.get(c_name) or self._usual_class_name(c_name)

    @cached_property
    def _class_names(self) -> dict[str, str]:
        kinds = ("handles", "enums", "structs")
        imported = {name for kind in kinds for name in self.api.facts[kind]} - self.api.annotated
        by_package: dict[str, dict[str, str]] = defaultdict(dict)
        for name in (name for kind in kinds for name in getattr(self.api.definitions, kind)):
            by_package[self.package_of(name)][name] = self._usual_class_name(name)
        found: dict[str, str] = {}
        for usual in by_package.values():
            # A leading underscore marks a name as the header's own business.
            movable = sorted(filter(imported.__contains__, usual), key=lambda key: key[0] == "_")
            found |= self._distinct(usual, movable, OF_EVERY_PACKAGE)
        return found

    def members(self, enum: str) -> dict[str, str]:
        if enum not in self._members:
            usual = {key: self._usual_member(enum, key) for key in self.api.members_of(enum)}
            patched = (self.api.patches["enums"].get(enum) or {}).get("members") or ()
            imported = {*self.api.facts["enums"].get(enum, {}).get("members", ())} - {*patched}
            movable = filter(imported.__contains__, usual)
            self._members[enum] = self._distinct(usual, movable, _OF_EVERY_ENUM)
        return self._members[enum]

    def member(self, enum: str, c_name: str) -> str:
        return self.members(enum)[c_name]

    def member_of(self, enum: str, value: int) -> str | None:
        """Returns the name of the first member with that value."""
        if enum not in self._by_value:
            members = reversed(self.members(enum).items())
            self._by_value[enum] = {self.api.integer(key): name for key, name in members}
        return self._by_value[enum].get(value)

    def _usual_class_name(self, c_name: str) -> str:
        definition = getattr(self.api.definitions, self.api.kind_of[c_name])[c_name]
        return (
            self.safe(definition.name) if definition.name else self.camel(self.type_words(c_name))
        )

    def type_words(self, c_name: str) -> list[str]:
        words = self.own_words(c_name)
        for suffix in ("t", "handle") if c_name in self.api.definitions.handles else ("t",):
            words = words[:-1] if words[-1:] == [suffix] and len(words) > 1 else words
        return words

    def reference(self, c_name: str) -> str:
        """How generated code refers to a type's class."""
        return f"{self.package_of(c_name)}.{self.class_name(c_name)}"

    def variables(self, params: Mapping[str, Param]) -> dict[str, str]:
        """An output gives way where its name is another parameter's too, without the prefixes."""
        usual = {key: self.variable(key, param) for key, param in params.items()}
        counts = Counter(usual.values())
        usual |= {
            key: f"{name}_out"
            for key, name in usual.items()
            if counts[name] > 1 and params[key].dir != "in"
        }
        # A wrapper has locals such as c_data for a parameter data that is no plain number.
        held = (name for key, name in usual.items() if not self._is_number(params[key]))
        own = [f"c_{name}{suffix}" for name in held for suffix in ("", "_array")]
        return self._distinct(usual, _unnamed(params, usual), [*_LOCALS, *own])

    def _is_number(self, param: Param) -> bool:
        c_type = self.api.resolve(param.type)
        return c_type.is_plain and self.api.kind_of.get(c_type.base) in (None, "enums", "typedefs")

    def attributes(self, fields: Mapping[str, StructField]) -> dict[str, str]:
        """Only the fields that Python shows can clash. The chain's link is called ``next``."""
        usual = {key: self.attribute(key, field) for key, field in fields.items()}
        counts = {word for field in fields.values() for word in (field.len, field.lengths)}
        shown = {
            key: field
            for key, field in fields.items()
            if not (field.hidden or field.fixed or field.role)
            if key not in counts or field.type.stars
        }
        link = ["next" for field in fields.values() if field.role == "chain"]
        names = {key: usual[key] for key in shown}
        return usual | self._distinct(names, _unnamed(shown, names), link)

    def variable(self, c_name: str, described: Described) -> str:
        name = self.attribute(c_name, described)
        return f"{name}_" if name in _LOCALS else name

    def attribute(self, c_name: str, described: Described) -> str:
        if described.name:
            return self.safe(described.name)
        words = self.words(c_name)
        is_hungarian = "_" not in c_name and len(words) > 1 and words[0] in self.naming.hungarian
        return self.safe("_".join(words[is_hungarian:]))

    def export(self, key: str) -> str:
        return self.api.definitions.exports[key].name or key

    def method(self, c_name: str, described: Described, owner: str | None) -> str:
        """Drops the class's own words: ``clSetKernelArg`` is ``Kernel.set_arg``."""
        if described.name:
            return self.safe(described.name)
        # A macro such as cuMemAlloc for cuMemAlloc_v2 is the name that programs use.
        words = self.own_words(min([c_name, *getattr(described, "aliases", ())], key=len))
        class_words = self._class_words(owner) if owner else []
        if owner and (prefix := self.api.definitions.handles[owner].prefix):
            class_words = self.own_words(prefix)
        for start in range(min(2, len(words))):
            if words[start : start + len(class_words)] == class_words != words:
                words = words[:start] + words[start + len(class_words) :]
                break
        return self.safe("_".join(words))

    def selector(self, c_name: str, owner: str) -> str:
        words = self.own_words(c_name)
        return self.safe("_".join(words[_shared_lead(words, self._class_words(owner)) :]))

    def _class_words(self, handle: str) -> list[str]:
        words = self.words(self.class_name(handle))
        return [word for word in words if word not in self._spelling] or words

    def _usual_member(self, enum: str, c_name: str) -> str:
        """Drops the words that the enum's name has too: ``CL_MEM_READ_ONLY`` is ``READ_ONLY``."""
        definition = self.api.definitions.enums[enum]
        if given := definition.members[c_name].name:
            return self.safe(given)
        words = self.own_words(c_name)
        context = self.own_words(definition.prefix) if definition.prefix else self.type_words(enum)
        lead = _shared_lead(words, context)
        while lead and words[lead][0].isdigit():
            lead -= 1
        return self.safe("_".join(words[lead:]).upper())


def _unnamed(entries: Mapping[str, Described], usual: Mapping[str, str]) -> list[str]:
    """Those that the spec gives no name. One that is spelled the same in C and Python is first."""
    unnamed = (key for key, entry in entries.items() if not entry.name)
    return sorted(unnamed, key=lambda key: key != usual[key])


def _shared_lead(words: list[str], context: list[str]) -> int:
    """Counts the leading words that ``context`` has in the same order. One always stays."""
    remaining = iter(word.removesuffix("s") for word in context)
    lead = 0
    while lead < len(words) - 1 and words[lead].removesuffix("s") in remaining:
        lead += 1
    return lead
