"""Finds the mistakes that only show across definitions: unknown names, clashes and cycles."""

import graphlib
import keyword
from collections import Counter
from collections.abc import Collection, Iterator
from typing import NamedTuple

from kernelbind_gen.problems import suggestion
from kernelbind_gen.spec.model import PRIMITIVES, Api
from kernelbind_gen.spec.ordering import type_order
from kernelbind_gen.spec.reserved import is_reserved, is_special
from kernelbind_gen.spec.schema import Callback, Function, Slot, StructField
from kernelbind_gen.spec.syntax import CType, Hook, is_integer
from kernelbind_gen.spec.yaml_reader import KeyPath


class Finding(NamedTuple):
    path: KeyPath
    message: str
    missing: str | None = None
    """The name that is unknown, if that is the fault."""
    known: Collection[str] = ()
    owner: str = ""
    """The definition that lacks the name, if it is not the one in ``path``."""

    def said(self, is_stale: bool) -> str:
        if is_stale:
            return f"set aside, since upstream no longer has {self.missing}"
        return self.message + (suggestion(self.missing, self.known) if self.missing else "")


# The packages that kernelbind itself has.
_OWN_PACKAGES = ("compute", "doctor", "errors", "hooks", "kernels", "native", "runtime")
_MAX_ARRAY_LENGTH = 2**24
_C_KEYWORDS = frozenset(
    "auto break case char const continue default do double else enum extern float for goto if "
    "inline int long register restrict return short signed sizeof static struct switch typedef "
    "union unsigned void volatile while".split()
)


def findings(api: Api) -> Iterator[Finding]:
    checker = _Checker(api)
    for check in (checker.manifest, checker.names, checker.types, checker.enums, checker.calls):
        yield from check()


def can_name_a_package(name: str, namespace: str) -> bool:
    is_ours = namespace == "kernelbind" and name in _OWN_PACKAGES
    return not (keyword.iskeyword(name) or is_ours or name in ("api", "ffi", "lib", "rt", "self"))


def _among(path: KeyPath, word: str | None, known: Collection[str], what: str) -> Iterator[Finding]:
    if word is not None and word not in known:
        yield Finding(path, f"'{word}' names no {what}", word, known)


class _Checker:
    def __init__(self, api: Api) -> None:
        self.api = api
        self.definitions = api.definitions
        self.type_names = {*PRIMITIVES, *api.kind_of}
        self.integers = {name for name, value in api.values.items() if isinstance(value, int)}

    def manifest(self) -> Iterator[Finding]:
        manifest, definitions = self.api.manifest, self.definitions
        for name in (manifest.name, *manifest.packages, *manifest.namespace.split(".")):
            if not can_name_a_package(name, manifest.namespace):
                yield Finding(("name",), f"'{name}' can't be a package's name here")
        used = [name for each in self.api.uses.descriptions for name in each.packages]
        for name, count in Counter([manifest.name, *manifest.packages, *used]).items():
            if count > 1 and name in used:
                yield Finding(
                    ("uses",), f"two of these packages, or one and this, are called {name}"
                )
        hooks = [
            manifest.completion,
            manifest.library.version,
            manifest.status and manifest.status.consume,
        ]
        if any(hooks) and manifest.hooks is None:
            yield Finding(
                ("name",), "api.yaml names hand-written functions, but no 'hooks' package"
            )
        if ends := manifest.completion:
            is_hooked = ends.is_done and ends.wait
            is_mixed = ends.adapter and (ends.tracker or ends.is_done or ends.wait)
            if is_mixed or not (ends.adapter or ends.tracker or is_hooked):
                message = "give one of 'adapter', 'tracker', or both 'is_done' and 'wait'"
                yield Finding(("completion",), message)
        if status := manifest.status:
            yield from _among(("status", "type"), status.type, self.type_names, "type")
            yield from _among(("status", "enum"), status.enum, definitions.enums, "enum")
            yield from _among(("status", "success"), status.success, self.integers, "constant")
            for name in status.message:
                yield from _among(("status", "message"), name, definitions.functions, "function")
        if dispatch := manifest.dispatch:
            yield from _among(("dispatch", "scope"), dispatch.scope, definitions.handles, "handle")
            path = ("dispatch", "resolver")
            yield from _among(path, dispatch.resolver, definitions.functions, "function")

    def names(self) -> Iterator[Finding]:
        """C has one namespace for all of these."""
        seen = dict.fromkeys([*PRIMITIVES, *_C_KEYWORDS], "C's own words")
        for kind in ("constants", "functions", *dict.fromkeys(self.api.kind_of.values())):
            for name in getattr(self.definitions, kind):
                if seen.setdefault(name, kind) != kind:
                    yield Finding((kind, name), f"this name is also among {seen[name]}")
        for name, enum in self.definitions.enums.items():
            for member in enum.members:
                if seen.get(member, "constants") != "constants":
                    yield Finding(("enums", name, "members", member), f"also among {seen[member]}")
        for kind, is_refused in ("constants", is_special), ("functions", is_reserved):
            for name in filter(is_refused, getattr(self.definitions, kind)):
                yield Finding((kind, name), "Python can't have an attribute of this name")
        for name, enum in self.definitions.enums.items():
            for member in filter(is_special, enum.members):
                path = "enums", name, "members", member
                yield Finding(path, "Python can't have an attribute of this name")
        for name in self.definitions.constants:
            if name not in self.api.values:
                yield Finding(("constants", name), "a constant needs a 'value' or a 'text'")

    def types(self) -> Iterator[Finding]:
        definitions = self.definitions
        hosts = {*definitions.structs, *definitions.functions}
        for name, typedef in definitions.typedefs.items():
            yield from self.c_type(("typedefs", name, "type"), typedef.type, is_field=True)
            if typedef.boolean or typedef.decode:
                yield from self.stores_integers(("typedefs", name, "type"), typedef.type)
        for name, handle in definitions.handles.items():
            yield from self.c_type(("handles", name, "type"), handle.type)
            for key in ("create", "destroy", "retain"):
                path: KeyPath = ("handles", name, key)
                yield from _among(path, getattr(handle, key), definitions.functions, "function")
        for name, struct in definitions.structs.items():
            if not struct.fields:
                yield Finding(
                    ("structs", name), "a struct needs 'fields'; an opaque one is a typedef"
                )
            for field_name, field in struct.fields.items():
                yield from self.field(("structs", name, "fields", field_name), field, struct.fields)
                if (field.offset is None) != (struct.layout is None) or (
                    field.bits and not struct.layout
                ):
                    message = "a struct's 'layout' goes together with an 'offset' on each field"
                    yield Finding(("structs", name, "fields", field_name), message)
            for host in struct.extends:
                yield from _among(("structs", name, "extends"), host, hosts, "struct or function")
        try:
            type_order(self.api)
        except graphlib.CycleError as cycle:
            names = cycle.args[1]
            path = (self.api.kind_of[names[0]], names[0])
            yield Finding(path, f"these types contain each other: {' -> '.join(reversed(names))}")

    def field(
        self, path: KeyPath, field: StructField, others: Collection[str]
    ) -> Iterator[Finding]:
        yield from self.slot(path, field, others)
        yield from _among((*path, "selector"), field.selector, others, "field")
        union = self.definitions.structs.get(field.type.base)
        for case, member in field.cases.items():
            yield from self.integer((*path, "cases", case), case)
            for found in _among(
                (*path, "cases", case), member, union.fields if union else [member], "field"
            ):
                yield found._replace(owner=field.type.base)
        is_whole = union and field.selector and field.cases
        if (field.cases or field.selector) and not is_whole and field.type.base in self.type_names:
            yield Finding(path, "'selector' and 'cases' go together, on a union")

    def stores_integers(self, path: KeyPath, c_type: CType | None) -> Iterator[Finding]:
        seen = set()
        while c_type and c_type.is_plain and c_type.base not in seen:
            seen.add(c_type.base)
            inner = self.definitions.typedefs.get(c_type.base) or self.definitions.enums.get(
                c_type.base
            )
            if inner is None:
                break
            c_type = inner.type
        if c_type is None or (c_type.base not in self.type_names and " " not in c_type.base):
            return
        is_integer_type = PRIMITIVES.get(c_type.base, "float")[:5] not in ("", "float")
        if not (c_type.is_plain and is_integer_type):
            yield Finding(path, f"an integer type is needed here, not {c_type}")

    def enums(self) -> Iterator[Finding]:
        for name, enum in self.definitions.enums.items():
            yield from self.c_type(("enums", name, "type"), enum.type)
            yield from self.stores_integers(("enums", name, "type"), enum.type)
            for member_name, member in enum.members.items():
                path: KeyPath = ("enums", name, "members", member_name)
                if member_name not in self.integers:
                    message = "it needs a 'value', since no constant has this name"
                    yield Finding(path, message, member_name, self.integers)
                elif member.value not in (None, self.api.values[member_name]):
                    yield Finding(path, f"elsewhere its value is {self.api.values[member_name]}")
                yield from self.c_type((*path, "result"), member.result, open_length=True)
                if member.selector.input:
                    yield from self.c_type(
                        (*path, "selector", "input"), member.selector.input.type, open_length=True
                    )
                functions = self.definitions.functions
                yield from _among(
                    (*path, "selector", "query"), member.selector.query, functions, "function"
                )

    def calls(self) -> Iterator[Finding]:
        for name, callback in self.definitions.callbacks.items():
            yield from self.signature(("callbacks", name), callback)
            if callback.on_error not in ("true", "false"):
                yield from self.integer(("callbacks", name, "on_error"), callback.on_error)
        for name, function in self.definitions.functions.items():
            yield from self.function(("functions", name), function)
            for key in ("forms", "signatures"):
                for form_name, form in getattr(function, key).items():
                    yield from self.function(("functions", name, key, form_name), form)
            if function.signatures and not self.api.manifest.library.version:
                yield Finding(
                    ("functions", name, "signatures"), "api.yaml must say 'library.version'"
                )

    def signature(self, path: KeyPath, signature: Function | Callback) -> Iterator[Finding]:
        yield from self.c_type((*path, "returns"), signature.returns)
        for name, param in signature.params.items():
            here = (*path, "params", name)
            yield from self.slot(here, param, signature.params)
            partners = [
                (("array", "count"), param.array.count),
                (("callback", "user_data"), param.callback.user_data),
                (("slot",), param.slot),
                *((("range", key), word) for key, word in param.range if key != "box"),
                *((("range", "box"), word) for word in param.range.box or ()),
            ]
            for keys, word in partners:
                yield from _among((*here, *keys), word, signature.params, "parameter")
            functions, destroy = self.definitions.functions, param.handle.destroy
            yield from _among((*here, "handle", "destroy"), destroy, functions, "function")
            if use := param.allocation:
                yield from _among((*here, "allocation", "free"), use.free, functions, "function")
                yield from self.hook((*here, "allocation", "waits"), use.waits, signature.params)
            for key, entry in (param.keys or {}).items():
                yield from self.integer((*here, "keys", key), key)
                yield from self.c_type((*here, "keys", key), entry.type, open_length=True)
            yield from self.hook((*here, "adjust"), param.adjust, signature.params)
            yield from self.hook((*here, "fallback"), param.fallback, signature.params)

    def function(self, path: KeyPath, function: Function) -> Iterator[Finding]:
        yield from self.signature(path, function)
        if function.query:
            for key, name in function.query:
                yield from _among((*path, "query", key), name, function.params, "parameter")
        for key, codes in function.statuses:
            for code in codes:
                yield from self.integer((*path, "statuses", key), code)
        if new := function.result.allocation:
            here, known = (*path, "result", "allocation"), [*function.params, "result"]
            yield from _among((*here, "address"), new.address, known, "parameter")
            yield from _among((*here, "size"), new.size, function.params, "parameter")
            yield from _among((*here, "free"), new.free, self.definitions.functions, "function")
            yield from self.hook((*here, "viewable"), new.viewable, function.params)
        command = ["command"] * any(each.role == "event" for each in function.params.values())
        yield from self.hook((*path, "instead"), function.instead, [*function.params, *command])
        for hook in (*function.guards, function.route):
            yield from self.hook((*path, "guards"), hook, [*function.params, "next"])
        for name in function.before:
            yield from _among((*path, "before"), name, self.definitions.functions, "function")
        holder, here = (function.member_of or "").partition(".")[0], (*path, "member_of")
        if function.is_in_table:
            tables = [name for name, struct in self.definitions.structs.items() if struct.table]
            yield from _among(here, holder, tables, "table")
        elif holder:
            own = self.definitions.handles.keys() - self.api.uses.owners.keys()
            yield from _among(here, holder, own, "handle of this API")
        holders = [*function.params, "completion", "self"]
        yield from _among((*path, "holds"), function.holds, holders, "parameter")
        later = [*function.params, "result", "call", "status"]
        for hook in function.after:
            yield from self.hook((*path, "after"), hook, later)
        for hook in function.failed:
            yield from self.hook((*path, "failed"), hook, function.params)
        yield from self.hook((*path, "log"), function.log, later)
        yield from self.hook((*path, "result", "hook"), function.result.hook, later)

    def hook(self, path: KeyPath, hook: object, known: Collection[str]) -> Iterator[Finding]:
        if not isinstance(hook, Hook):
            return
        if self.api.manifest.hooks is None:
            yield Finding(path, "api.yaml must name the 'hooks' package that holds this function")
        for argument in hook.arguments:
            if not is_integer(argument):
                yield from _among(path, argument, known, "parameter")

    def slot(self, path: KeyPath, slot: Slot, siblings: Collection[str]) -> Iterator[Finding]:
        if path[-1] in _C_KEYWORDS or (path[-1] in self.type_names and "fields" not in path):
            yield Finding(path, "in C this is a keyword or a type; choose another and set 'name'")
        yield from self.c_type((*path, "type"), slot.type, is_field="fields" in path)
        yield from self.c_type((*path, "as"), slot.as_type)
        if slot.type == CType("void"):
            yield Finding((*path, "type"), "nothing can have the type void")
        what = "field" if "fields" in path else "parameter"
        yield from _among((*path, "lengths"), slot.lengths, siblings, what)
        yield from _among((*path, "valid", "multiple_of"), slot.valid.multiple_of, siblings, what)
        yield from self.hook((*path, "convert"), slot.convert, siblings)
        if slot.fixed not in (None, "NULL"):
            yield from self.integer((*path, "fixed"), slot.fixed)
        if slot.len and not is_integer(slot.len) and slot.len not in self.integers:
            yield from _among((*path, "len"), slot.len.partition(".")[0], siblings, what)
        if slot.default not in (None, "", "true", "false", "None"):
            yield from self.integer((*path, "default"), slot.default)

    def integer(self, path: KeyPath, word: str | None) -> Iterator[Finding]:
        if word is not None and not is_integer(word):
            yield from _among(path, word, self.integers, "integer constant")

    def c_type(
        self, path: KeyPath, c_type: CType | None, open_length: bool = False, is_field: bool = False
    ) -> Iterator[Finding]:
        if c_type is None:
            return
        if not c_type.base.startswith(("struct ", "union ")):
            yield from _among(path, c_type.base, self.type_names, "type")
        for length in c_type.lengths:
            if length:
                yield from self.integer(path, length)
                is_known = is_integer(length) or length in self.integers
                if is_known and not -is_field < self.api.integer(length) <= _MAX_ARRAY_LENGTH:
                    yield Finding(path, f"an array's length is from 1 to {_MAX_ARRAY_LENGTH:,}")
            elif not (open_length or is_field):
                yield Finding(path, "an array needs a length here; write a pointer instead")
