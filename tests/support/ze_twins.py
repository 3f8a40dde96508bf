"""Makes each Level Zero call twice on a real driver, typed and raw, and compares the answers.

The raw call is made as a C programmer would make it, with none of the typed layer's code. The
driver is the judge of both.
"""

import inspect
import re
import traceback

import numpy as np

from kernelbind import errors, ze
from kernelbind import runtime as rt
from kernelbind_gen.plans.naming import Names
from kernelbind_gen.spec.loading import load_api
from support import machine
from support.ze_samples import Samples, UnreachableError, resolve
from support.ze_sweep import plans_by_c_name

ffi, lib = ze.raw.ffi, ze.raw.lib
LACKING = (lib.ZE_RESULT_ERROR_UNSUPPORTED_FEATURE, lib.ZE_RESULT_ERROR_UNINITIALIZED)
# The second is what Intel's driver answers up to 26.27.
TRUE = (lib.ZE_RESULT_QUERY_TRUE, 0x7FFF0000)
ROOM = 1 << 12
# A graph calls back when it is destroyed, which may be after the Twins that made it is collected.
_callbacks = []


class Twins:
    def __init__(self):
        self.api = load_api(machine.ROOT / "spec/ze")
        self.definitions, self.names = self.api.definitions, Names(self.api)
        self.plans = plans_by_c_name(self.api)
        self.samples, self.held = Samples(self.plans, self.names), []

    def run(self, left_out):
        """For each function: "same", "same error", "lacking", "unreachable", or what went wrong."""
        outcomes = {}
        for name in self.definitions.functions:
            print(name, flush=True)
            try:
                if name in left_out:
                    raise UnreachableError(name)
                getattr(lib, name)
                if self.definitions.functions[name].raw_only:
                    raise UnreachableError(name)
                outcomes[name] = self.compare(name) if name in self.plans else self.destroy(name)
            except errors.MissingSymbolError:
                outcomes[name] = "lacking"
            except (UnreachableError, errors.NotAvailableError, ze.UninitializedError):
                outcomes[name] = "unreachable"
            except Exception:
                outcomes[name] = traceback.format_exc(limit=-2)
        return outcomes

    def destroy(self, name):
        (c_type,) = (key for key, h in self.definitions.handles.items() if h.destroy == name)
        cls = resolve(self.names.reference(c_type))
        make = self.samples.of_class if cls is ze.ModuleBuildLog else self.samples.obtained
        ours, theirs = make(cls), make(cls)
        theirs._use().destroy = None
        *parent, _ = self.definitions.functions[name].params.values()
        handles = [self.to_c(self.samples.context, param.type) for param in parent]
        assert getattr(lib, name)(*handles, ffi.cast(c_type, int(theirs))) == 0
        ours.close()
        return "same"

    def compare(self, name):
        function, plan = self.definitions.functions[name], self.plans[name]
        owner, arguments = self.samples.for_call(name)
        is_query = bool(plan.outputs) and not any(
            word in name
            for word in ("Create", "Alloc", "Reserve", "End", "NextCommand", "Link", "Instantiate")
        )
        is_query |= "Properties" in name
        if is_query:
            before = self.raw(name, owner, arguments)
        try:
            typed, failure = self.samples.target(name, owner)(**arguments), None
        except ze.Error as error:
            typed, failure = None, error
        if not is_query:
            owner, arguments = self.samples.for_call(name)
        status, written = after = self.raw(name, owner, arguments)
        self.follow(name, arguments, status)
        if failure is not None:
            assert failure.status == status, (failure, status)
            return "lacking" if status in LACKING else f"same error: {failure.status.name}"
        results = [*typed] if plan.returns.startswith("tuple") else [typed] * bool(plan.outputs)
        if function.statuses.success:
            assert results.pop(0) == (status in TRUE if function.statuses.truth else status), status
        else:
            assert status == 0, f"only the raw call fails, with {status:#x}"
        if plan.kind == "constructor":
            assert int(typed) and written[0]
        elif is_query:
            self.same_results(name, results, before[1], after[1])
        else:
            for ours, theirs in zip(results, written, strict=True):
                assert (
                    bool(ours) == bool(theirs) if isinstance(ours, rt.Reference) else ours == theirs
                )
        return "same"

    def follow(self, name, arguments, status):
        """The typed layer has not seen what the raw call did to its objects."""
        if status == 0 and "ptr" in arguments and re.search("Free|VirtualMem", name):
            rt.resource(arguments["ptr"]).disown()

    def same_results(self, name, results, before, after):
        found = self.plain(results)
        if name == "zeModuleGetGlobalPointer":
            found = [results[0].nbytes, int(results[0])]
        elif name == "zeEventQueryKernelTimestampsExt":
            found = [[pair[0] for pair in found[0]]]
        _between(before, found, after)

    def plain(self, value):
        """A typed result, in the form that read() gives to C's."""
        if isinstance(value, rt.Struct):
            fields = self.definitions.structs[value._c_type].fields.items()
            attributes = {
                key: self.names.attribute(key, field)
                for key, field in fields
                if field.role != "chain"
            }
            return {
                k: self.plain(getattr(value, a)) for k, a in attributes.items() if hasattr(value, a)
            }
        if isinstance(value, (list, tuple, bytes)):
            return [self.plain(item) for item in value]
        return int(value or 0) if isinstance(value, (rt.Reference, type(None))) else value

    # The raw call

    def read(self, c, c_type):
        if c_type.kind == "array" and c_type.item.cname == "char":
            return Text(bytes(ffi.buffer(c)))
        if c_type.kind == "array":
            return [self.read(item, c_type.item) for item in c]
        if c_type.kind in ("struct", "union"):
            return {key: self.read(getattr(c, key), field.type) for key, field in c_type.fields}
        if c_type.kind == "pointer" and c_type.item.cname == "char":
            return Text(ffi.string(c) if c else b"")
        return int(ffi.cast("uintptr_t", c)) if c_type.kind == "pointer" else c

    def blank(self, item, count):
        array = ffi.new(f"{item}[]", count)
        struct = self.definitions.structs.get(item.base) if item.is_plain else None
        for c in array if struct else ():
            self.tag(c, struct)
        return array

    def tag(self, c, struct):
        for key, field in struct.fields.items():
            if field.fixed:
                setattr(c, key, getattr(lib, field.fixed))
            elif field.type.is_plain and field.type.base in self.definitions.structs:
                self.tag(getattr(c, key), self.definitions.structs[field.type.base])

    def to_c(self, value, c_type):
        if isinstance(value, rt.Reference):
            return ffi.cast(str(c_type), int(value))
        if isinstance(value, rt.Struct):
            c = self.struct(value)
            return ffi.cast(str(c_type), c) if c_type.stars else c[0]
        if isinstance(value, list):
            items = [self.to_c(item, c_type.item) for item in value]
            return items if c_type.lengths else self.hold(ffi.new(f"{c_type.item}[]", items))
        if isinstance(value, str):
            return (
                value.encode() if c_type.lengths else self.hold(ffi.new("char[]", value.encode()))
            )
        if isinstance(value, (bytes, np.ndarray, np.generic)) and c_type.stars:
            return ffi.cast(str(c_type), self.hold(ffi.new("char[]", bytes(memoryview(value)))))
        if callable(value):
            _callbacks.append(ffi.callback(str(c_type), lambda *_: None))
            return _callbacks[-1]
        return ffi.cast(str(c_type), value or 0) if c_type.stars or value is None else value

    def hold(self, c):
        self.held.append(c)
        return c

    def struct(self, value):
        struct = self.definitions.structs[value._c_type]
        c = self.hold(ffi.new(f"{value._c_type} *"))
        self.tag(c, struct)
        for key, field in struct.fields.items():
            given = getattr(value, self.names.attribute(key, field), None)
            if field.role == "chain" and value.next:
                c.pNext = self.struct(*value.next)
            elif given is not None and not (field.role == "chain" or field.fixed):
                setattr(c, key, self.to_c(given, field.type))
                if field.len in struct.fields:
                    setattr(c, field.len, len(given))
        return c

    def inputs(self, name, owner, arguments):
        """Python's value for each C parameter that has one."""
        plan, params = self.plans[name], self.definitions.functions[name].params
        self.held.append((owner, arguments))
        defaults = inspect.signature(self.samples.target(name, owner)).parameters
        given = {
            item.c_name: arguments.get(item.name, defaults[item.name].default)
            for item in plan.inputs
            if params[item.c_name].dir != "out" or item.name in arguments
        }
        if owner is not None:
            cls = type(owner)._alias_of or type(owner)
            own = (type(owner)._c_type, cls._c_type)
            given[next(key for key, p in params.items() if p.type.base in own)] = owner
        for key, param in params.items():
            value = given.get(key)
            if param.role == "chain":
                given[key] = value[0] if value else None
            elif value is None and param.default == "":
                given[key] = resolve(self.names.reference(param.type.base))()
            elif param.len in params and given.get(param.len) is None and key in given:
                size = getattr(value, "nbytes", None) or len(value or ())
                given[param.len] = size
            if param.lengths:
                given[param.lengths] = [item.nbytes for item in value]
        if "pArguments" in given:
            x, y, a = given["pArguments"]
            given["pArguments"] = [np.uintp(int(x)), np.uintp(int(y)), a]
        return given

    def raw(self, name, owner, arguments):
        """Returns the status and the outputs."""
        function, given = self.definitions.functions[name], self.inputs(name, owner, arguments)
        params, call = function.params, getattr(lib, name)
        c = {key: self.to_c(value, params[key].type) for key, value in given.items()}
        listed = [k for k, p in params.items() if k not in c and p.len in params and p.len not in c]
        counters = {params[key].len for key in listed}
        outputs = {}
        for key, param in params.items():
            if key in listed or (key not in c and (param.dir == "in" or param.callback.user_data)):
                c[key] = ffi.cast(str(param.type), 0) if param.type.stars else 0
            elif key not in c:
                count = given.get(param.len) or (ROOM if param.type.base == "char" else 1)
                outputs[key] = c[key] = self.blank(param.type.item, count)
        status = call(*map(c.__getitem__, params))
        for key in listed if status == 0 else ():
            item, count = params[key].type.item, c[params[key].len][0]
            is_indirect = params[key].array.indirect
            outputs[key] = self.blank(item.item if is_indirect else item, count)
            c[key] = self.hold(ffi.new("char **", outputs[key])) if is_indirect else outputs[key]
            if name == "zeEventQueryKernelTimestampsExt":
                outputs[key] = c[key][0].pKernelTimestampsBuffer = self.hold(
                    ffi.new("ze_kernel_timestamp_result_t[]", count)
                )
            status = call(*map(c.__getitem__, params)) if count else 0
        written = [
            self.read(outputs[key], ffi.typeof(outputs[key])) for key in params if key in outputs
        ]
        keys = [key for key in params if key in outputs]
        written = [
            value if params[key].len or isinstance(value, Text) else value[0]
            for key, value in zip(keys, written, strict=True)
            if key not in counters
        ]
        if str(function.returns) != "ze_result_t":
            return 0, [self.read(status, ffi.typeof(str(function.returns)))]
        return status, written


class Text(bytes):
    """C's chars, which Python may have as a string or as bytes."""


def _between(before, found, after):
    """An answer that moves, such as a clock's, must lie between the two raw ones."""
    if isinstance(before, Text):
        text = before.partition(b"\0")[0].decode(errors="replace")
        assert found in (text, list(before)), (found, before)
    elif isinstance(found, dict):
        assert found
        for key, value in found.items():
            _between(before[key], value, after[key])
    elif isinstance(found, list):
        assert len(found) == len(before) or not any(before[len(found) :]), (found, before)
        for triple in zip(before, found, after, strict=False):
            _between(*triple)
    else:
        assert min(before, after) <= found <= max(before, after), (before, found, after)
