"""Stands between a package and its library, and reads the arguments of each call by the spec.

Each function becomes a callback of cffi's. So libffi takes the arguments from where the calling
convention has them, whoever has put them there.
"""

import sys
import threading

from kernelbind import runtime as rt

_MOST_ITEMS, _MOST_BYTES = 300, 1 << 16


class Spy:
    def __init__(self, api, library, world):
        self.api, self.ffi, self.world = api, library.ffi, world
        self.names = None
        self._callbacks, self._thread = {}, threading.get_ident()
        self._tagged = {}
        for name, struct in api.definitions.structs.items():
            if struct.extends and (tag := next(iter(struct.fields.values())).fixed):
                self._tagged.setdefault(api.integer(tag), []).append(name)
        library._callable = self.wrap

    def start(self, names, wrapper=None, answer=lambda name: None):
        """``answer`` may give a status for a function, which then does not reach the library."""
        self.names, self._wrapper, self._answer = names, wrapper, answer
        self.calls, self.is_in_wrapper = [], False

    def stop(self):
        self.names = self._answer = None
        return self.calls

    def wrap(self, real, name, c_type=None):
        function = self.api.definitions.functions.get(name)
        if function is None or function.signatures:
            return real

        def through(*arguments):
            if self.names is None or threading.get_ident() != self._thread:
                return self.world.forward(name, real, arguments)
            return self._watched(name, function, real, arguments)

        if (name, real) not in self._callbacks:
            self._callbacks[name, real] = self.ffi.callback(
                c_type or self.ffi.typeof(real), through
            )
        return self._callbacks[name, real]

    def _watched(self, name, function, real, arguments):
        frame = sys._getframe()
        while frame := frame.f_back:
            self.is_in_wrapper |= frame.f_code is self._wrapper
        params = function.c_params
        given = dict(zip(params, arguments, strict=True))
        seen = {key: self._slot(name, params[key], given[key], given) for key in params}
        if function.query:
            # Whether a path wants to know an answer's size is its own affair.
            del seen[function.query.size_ret]
            if self.world.is_remembered(name, seen[function.query.selector]):
                return self.world.forward(name, real, arguments)
        if "timeout" in seen and any(call[0] == name for call in self.calls):
            seen["timeout"] = "a later slice, whose length depends on the clock"
        # A wrapper asks again after a query has failed, and must get the same answer.
        if not (function.query and self.calls[-1:] == [[name, seen]]):
            self.calls.append([name, seen])
            self._status = self._answer(name)
        if (status := self._status) is not None:
            for key, param in params.items():
                if param.role == "status":
                    given[key][0] = status
                    return self.ffi.NULL
            if function.returns.base == self.world.status_type:
                return status
            if function.result.allocation:
                return self.ffi.NULL
        result = self.world.forward(name, real, arguments)
        self._name_outputs(name, params, given, result)
        return result

    def _name_outputs(self, name, params, given, result):
        found = [result]
        for key, param in params.items():
            is_output = param.dir != "in" and param.memory == "host" and not param.array.indirect
            is_given = is_output and self._is_pointer(given[key]) and given[key]
            if is_given and self.ffi.typeof(given[key]).item.kind == "pointer":
                found.extend(given[key][0 : min(self._length(param, given, 1), 8)])
        for index, each in enumerate(found):
            if self._is_pointer(each):
                self.names.add(rt.address(each), f"output {index} of {name}")

    def _is_pointer(self, value):
        return isinstance(value, self.ffi.CData) and self.ffi.typeof(value).kind == "pointer"

    def _length(self, slot, siblings, otherwise=None):
        if slot.len is None:
            return otherwise
        if slot.len not in siblings:
            return self.api.integer(slot.len)
        count = siblings[slot.len]
        return (count[0] if count else 0) if self._is_pointer(count) else count

    def _slot(self, owner, slot, value, siblings):
        if not (self._is_pointer(value) and value and self.api.resolve(slot.type).stars):
            return self._value(value)
        if slot.role == "chain":
            return self._chain(owner, value)
        if slot.unsafe or (slot.memory != "host" and slot.type.depth == 1):
            return self._value(value)
        if hasattr(slot, "array") and slot.array.indirect and not (value := value[0]):
            return [None]
        item, length = self.ffi.typeof(value).item, self._length(slot, siblings)
        if getattr(slot, "keys", None) is not None:
            length = 1
            while value[length - 1]:
                length += 2
        if item.kind == "void" or item.cname in ("char", "uint8_t", "unsigned char"):
            if length is None:
                return self._value(value)
            data = self.ffi.buffer(value, min(length, _MOST_BYTES))[:]
            return [self._value(value, False), self.names.data(data)]
        return [self._value(value[index]) for index in range(min(_MOST_ITEMS, length or 0))] + (
            [self._value(value[0])] if length is None else []
        )

    def _value(self, value, reads_text=True):
        if not isinstance(value, self.ffi.CData):
            return self.names.number(value) if isinstance(value, int) else repr(value)
        c_type = self.ffi.typeof(value)
        if c_type.kind == "struct":
            return self._struct(value, c_type)
        if c_type.kind == "union":
            return self.names.data(self.ffi.buffer(self.ffi.addressof(value))[:])
        if c_type.kind == "array":
            if c_type.item.kind == "primitive":
                return self.names.data(self.ffi.buffer(value)[:])
            return list(map(self._value, value))
        if value and reads_text and c_type.cname == "char *":
            return self.names.data(self.ffi.string(value))
        return self.names.pointer(rt.address(value))

    def _struct(self, value, c_type):
        name = c_type.cname.removeprefix("struct ").lstrip("_")
        given = {key: getattr(value, key) for key, _ in c_type.fields}
        fields = self.api.definitions.structs[name].fields
        return {
            key: self._slot(name, fields[key], each, given) if key in fields else self._value(each)
            for key, each in given.items()
        }

    def _chain(self, owner, pointer):
        """The packages of Level Zero number their structs' tags apart."""
        tag = self.ffi.cast("uint32_t *", pointer)[0]
        package = owner[:3].rstrip("_") if owner[2].islower() else owner[:2]
        found = sorted(self._tagged.get(tag, ()), key=lambda n: not n.startswith(f"{package}_"))
        return self._value(self.ffi.cast(f"{found[0]} *", pointer)[0]) if found else f"tag {tag}"
