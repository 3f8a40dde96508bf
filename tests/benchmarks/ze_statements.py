"""Writes one Level Zero call as Python source, once for the typed layer and once for the raw one.

Both start from the same Python values, build their structs and arrays anew, read every answer
into Python values, and destroy what the call has created.
"""

import enum
import itertools
import keyword
import textwrap

import numpy as np

from kernelbind import runtime as rt
from kernelbind import ze
from support.ze_samples import resolve
from support.ze_twins import ROOM, TRUE

ffi, lib = ze.raw.ffi, ze.raw.lib


def _member(holder, key):
    return f"getattr({holder}, {key!r})" if keyword.iskeyword(key) else f"{holder}.{key}"


class Statements:
    """``lines`` make the call once. They read ``values``, which are prepared outside the timing."""

    def __init__(self, twins, name, owner, arguments):
        self.twins, self.name, self.definitions = twins, name, twins.definitions
        self.function = self.definitions.functions[name]
        self.owner, self.arguments = owner, arguments
        self.lines, self.values, self.globals, self.numbers = [], [], {}, itertools.count()

    def value(self, value):
        self.values.append(value)
        return f"v{len(self.values) - 1}"

    def local(self, expression):
        name = f"t{len(self.lines)}"
        self.lines.append(f"{name} = {expression}")
        return name

    def looked_up(self, name, value):
        self.globals[name] = value
        return name

    def c_name(self, struct):
        names = self.twins.names
        own = (
            key
            for key in self.definitions.structs
            if names.reference(key).endswith(f".{type(struct).__name__}")
        )
        return next(key for key in own if resolve(names.reference(key)) is type(struct))

    def fields(self, c_name):
        """Yields the C name, the definition and the Python name of each field that has a value."""
        for key, field in self.definitions.structs[c_name].fields.items():
            if not field.fixed and field.role != "chain":
                yield key, field, self.twins.names.attribute(key, field)

    def created(self):
        """Maps each output that the caller owns to the C function that destroys it."""
        allocation = self.function.result.allocation
        if allocation and allocation.free:
            return {allocation.address: allocation.free}
        handles = self.definitions.handles
        found = {
            key: param.handle.destroy or handles[param.type.base].destroy
            for key, param in self.function.params.items()
            if param.dir == "out" and param.type.base in handles and not param.handle.borrowed
        }
        return {key: destroy for key, destroy in found.items() if destroy}

    def source(self):
        """Returns a function ``run(cases)``, which makes the call for each list of values."""
        names = "".join(f"v{index}, " for index in range(len(self.values)))
        body = textwrap.indent("\n".join(self.lines), " " * 8)
        return f"def run(cases):\n    for ({names}) in cases:\n{body}\n"

    def compiled(self):
        exec(compile(self.source(), f"<{self.name}>", "exec"), self.globals)
        return self.globals["run"]


class Typed(Statements):
    def write(self, sample=None):
        """``sample`` is an earlier result of this call, and shows which fields to read."""
        plan, given = self.twins.plans[self.name], []
        if self.owner is None:
            target = self.looked_up("function", self.twins.samples.target(self.name, None))
        else:
            target = f"{self.value(self.owner)}.{plan.name}"
        for item in plan.inputs:
            value, param = self.arguments.get(item.name), self.function.params[item.c_name]
            if value is None and param.default == "":
                # The raw call must build this struct, so the typed call builds one too.
                value = resolve(self.twins.names.reference(param.type.base))()
            if value is not None:
                prefix = "" if item.default is None else f"{item.name}="
                given.append(prefix + self.built(value))
        self.lines.append(f"result = {target}({', '.join(given)})")
        if isinstance(sample, rt.Reference) and self.created():
            self.lines.append("result.close()")
        elif (answer := self.read("result", sample)) != "result":
            self.lines.append(f"answer = {answer}")
        return self

    def built(self, value):
        if isinstance(value, list):
            return f"[{', '.join(map(self.built, value))}]"
        if not isinstance(value, rt.Struct):
            return self.value(value)
        blank = type(value)()
        names = ["next", *(name for _, _, name in self.fields(self.c_name(value)))]
        given = [
            f"{name}={self.built(getattr(value, name))}"
            for name in names
            if repr(getattr(value, name, None)) != repr(getattr(blank, name, None))
        ]
        return f"{self.looked_up(type(value).__name__, type(value))}({', '.join(given)})"

    def read(self, place, sample):
        if isinstance(sample, rt.Struct):
            names = (name for _, _, name in self.fields(self.c_name(sample)))
            parts = {f"{place}.{n}": getattr(sample, n) for n in names if hasattr(sample, n)}
        elif isinstance(sample, tuple):
            parts = {f"{place}[{index}]": item for index, item in enumerate(sample)}
            if all(self.read(*part) == part[0] for part in parts.items()):
                return place
        elif isinstance(sample, list) and sample and self.read("item", sample[0]) != "item":
            return f"[{self.read('item', sample[0])} for item in {place}]"
        else:
            return place
        return f"({''.join(f'{self.read(*part)}, ' for part in parts.items())})"


class Raw(Statements):
    def write(self):
        params = self.function.params
        self.globals |= {"new": ffi.new, "string": ffi.string, "unpack": ffi.unpack}
        self.globals |= {"from_buffer": ffi.from_buffer, "buffer": ffi.buffer, "NULL": ffi.NULL}
        self.globals |= {"cast": ffi.cast, "callback": ffi.callback, "held": self.twins.held}
        given = self.twins.inputs(self.name, self.owner, self.arguments)
        c = {key: self.built(value, params[key].type) for key, value in given.items()}
        listed = [k for k, p in params.items() if k not in c and p.len in params and p.len not in c]
        counters, answers = {params[key].len for key in listed}, []
        for key, param in params.items():
            if key in c:
                continue
            if key in listed or param.dir == "in" or param.callback.user_data:
                c[key] = "NULL" if self.is_pointer(param.type) else "0"
            elif param.len or (param.type.base == "char" and param.type.stars == 1):
                count = c.get(param.len, ROOM)
                c[key] = self.blank(param.type.item, count)
                answers.append(self.read_array(c[key], param.type.item, count))
            else:
                c[key] = self.blank(param.type.item)
                if key not in counters and key not in self.created():
                    answers.append(self.read(f"{c[key]}[0]", param.type.item))
        self.call(self.name, map(c.get, params))
        if listed:
            self.fill(listed, c)
        if answers:
            self.lines.append(f"answer = {', '.join(answers)}")
        for key, destroy in self.created().items():
            self.destroy(destroy, f"{c[key]}[0]", c)
        return self

    def call(self, name, arguments):
        function = self.definitions.functions[name]
        self.lines.append(
            f"status = {self.looked_up(name, getattr(lib, name))}({', '.join(arguments)})"
        )
        if str(function.returns) != "ze_result_t":
            return
        allowed = {0, *(getattr(lib, status) for status in function.statuses.success)}
        allowed |= set(TRUE if function.statuses.truth else ())
        failed = "status" if allowed == {0} else f"status not in {allowed}"
        self.lines.append(f"if {failed}: raise RuntimeError({name!r}, hex(status))")

    def fill(self, listed, c):
        """Writes the second call of a listing, which is made only if the first has counted any."""
        params, answers = self.function.params, []
        count = self.local(f"{c[params[listed[0]].len]}[0]")
        self.lines.append(f"if {count}:")
        start = len(self.lines)
        for key in listed:
            item = params[key].type.item
            if self.name == "zeEventQueryKernelTimestampsExt":
                answers += self.timestamp_buffers(key, c, count)
                continue
            is_indirect = params[key].array.indirect
            item = item.item if is_indirect else item
            array = self.blank(item, count)
            c[key] = self.local(f"new('char **', {array})") if is_indirect else array
            answers.append(self.read_array(array, item, count))
        self.call(self.name, map(c.get, params))
        self.lines.append(f"answer = {', '.join(answers)}")
        self.lines[start:] = [f"    {line}" for line in self.lines[start:]]

    def timestamp_buffers(self, key, c, count):
        """This function's output is one struct, which points to the arrays that are counted."""
        results = self.function.params[key].type.item
        c[key], answers = self.blank(results), []
        for member, field, _ in self.fields(results.base):
            array = self.blank(field.type.item, count)
            self.lines.append(f"{c[key]}.{member} = {array}")
            answers.append(self.read_array(array, field.type.item, count))
        return answers

    def destroy(self, name, made, c):
        params = self.definitions.functions[name].params
        own = self.function.params
        # A function that frees memory takes the context, and perhaps the size, of the allocation.
        self.call(
            name,
            (
                c[key] if key in own and own[key].dir == "in" and len(params) > 1 else made
                for key in params
            ),
        )

    def is_pointer(self, c_type):
        return ffi.typeof(str(c_type)).kind in ("pointer", "function")

    def tags(self, c_name):
        found = {}
        for key, field in self.definitions.structs[c_name].fields.items():
            if field.fixed:
                found[key] = getattr(lib, field.fixed)
            elif field.type.is_plain and field.type.base in self.definitions.structs:
                found[key] = self.tags(field.type.base)
        return {key: value for key, value in found.items() if value}

    def blank(self, item, count=None):
        is_struct = item.is_plain and item.base in self.definitions.structs
        tags = self.tags(item.base) if is_struct else None
        if count is None:
            return self.local(f"new('{item} *', {tags})" if tags else f"new('{item} *')")
        return self.local(f"new('{item}[]', {f'[{tags}] * ' if tags else ''}{count})")

    def built(self, value, c_type):
        if isinstance(value, rt.Reference):
            return self.value(ffi.cast(str(c_type), int(value)))
        if isinstance(value, rt.Struct):
            members = self.members(value)
            if not c_type.stars:
                return members
            return self.local(f"new('{self.c_name(value)} *', {members})")
        if isinstance(value, list):
            items = f"[{', '.join(self.built(item, c_type.item) for item in value)}]"
            if c_type.lengths:
                return items
            return self.local(f"new('{c_type.item}[]', {items})") if value else "NULL"
        if isinstance(value, str):
            text = f"{self.value(value)}.encode()"
            return text if c_type.lengths else self.local(f"new('char[]', {text})")
        if isinstance(value, (bytes, np.ndarray, np.generic)) and c_type.stars:
            items = "" if c_type.base == "void" else f"'{c_type.item}[]', "
            return self.local(f"from_buffer({items}{self.value(value)})")
        if callable(value):
            made = self.local(f"callback('{c_type}', {self.value(lambda *_: None)})")
            self.lines.append(f"held.append({made})")
            return made
        if not c_type.lengths and self.is_pointer(c_type) and not value:
            return "NULL"
        return self.value(int(value) if isinstance(value, enum.Enum) else value or 0)

    def members(self, struct):
        """Returns a struct's initialiser. ``ffi.new`` clears the fields that it leaves out."""
        c_name = self.c_name(struct)
        members = {key: str(tag) for key, tag in self.tags(c_name).items()}
        definitions = self.definitions.structs[c_name].fields
        for key, field, name in self.fields(c_name):
            value = getattr(struct, name, None)
            if isinstance(value, (rt.Struct, rt.Reference, np.ndarray)) or value:
                members[key] = self.built(value, field.type)
                if field.len in definitions:
                    members[field.len] = self.value(len(value))
        if getattr(struct, "next", None):
            members["pNext"] = self.built(*struct.next, definitions["pNext"].type)
        return f"{{{', '.join(f'{key!r}: {value}' for key, value in members.items())}}}"

    def read(self, place, c_type):
        if c_type.lengths:
            return self.read_array(place, c_type.item, self.twins.api.integer(c_type.lengths[0]))
        if c_type.stars == 1 and c_type.base == "char":
            return f"(string({place}).decode() if {place} else '')"
        if c_type.is_plain and c_type.base in self.definitions.structs:
            # A struct inside another is fetched once, and not again for each of its fields.
            fields, local = list(self.fields(c_type.base)), f"s{next(self.numbers)}"
            holders = [f"({local} := {place})", *[local] * (len(fields) - 1)]
            if place.isidentifier():
                holders = [place] * len(fields)
            parts = (
                self.read(_member(holder, key), field.type)
                for holder, (key, field, _) in zip(holders, fields, strict=True)
            )
            return f"({''.join(f'{part}, ' for part in parts)})"
        return place

    def read_array(self, place, item, count):
        if item.is_plain and item.base == "char":
            return f"string({place}).decode()"
        if item.is_plain and item.base == "uint8_t":
            return f"buffer({place})[:]"
        each = self.read("item", item)
        return f"unpack({place}, {count})" if each == "item" else f"[{each} for item in {place}]"
