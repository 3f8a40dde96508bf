"""Calls every typed Level Zero function, and holds both directions against the driver's record.

Arguments are made from the annotations. What they should look like in C is read from the spec's
types, not from the generated wrappers.
"""

import enum
import importlib
import inspect
import itertools
import math
import re
import traceback

import numpy as np

from kernelbind import runtime as rt
from kernelbind import ze, zes
from kernelbind.hooks.ze import images, kernels
from kernelbind_gen.emitters.packages import emit_packages
from kernelbind_gen.plans.naming import Names
from kernelbind_gen.spec.loading import load_api
from support import machine
from support.level_zero import Recorder
from support.spirv import compile_spirv

SHARED = ("Driver", "Device", "Context")
BOX = {"width": 2, "height": 2, "depth": 1}


def plans_by_c_name(api):
    plans = {}
    for topic in (topic for package in emit_packages(api) for topic in package.topics):
        for plan in topic.calls:
            plans.setdefault(plan.about.c_name, plan)
    return plans


class Sweep:
    def __init__(self):
        self.api = load_api(machine.ROOT / "spec/ze")
        self.definitions, self.names = self.api.definitions, Names(self.api)
        self.recorder, self.numbers, self.shared = Recorder(), itertools.count(1), {}
        self.plans = plans_by_c_name(self.api)
        # The guards would go by limits, required sizes and versions that the driver has made up.
        images._limits = lambda device: ze.DeviceImageProperties(
            max_image_dims1d=99, max_image_dims2d=999
        )
        kernels._required_size = lambda kernel: (0, 0, 0)
        kernels.check_chain = lambda kernel, extensions: None

    def run(self):
        first = ["zeInit", "zeDriverGet", "zeInitDrivers", "zesInit", "zesDriverGet"]
        outcomes = {}
        for name in dict.fromkeys([*first, *self.definitions.functions]):
            try:
                if self.definitions.functions[name].raw_only:
                    self.check_visit(name)
                else:
                    self.check(name) if name in self.plans else self.check_destroy(name)
                outcomes[name] = "ok"
            except Exception:
                outcomes[name] = traceback.format_exc(limit=-3)
        return outcomes

    # Making arguments

    def resolve(self, dotted):
        package, _, name = dotted.partition(".")
        return getattr(importlib.import_module(f"kernelbind.{package}"), name)

    def cls(self, c_name):
        return self.resolve(self.names.reference(c_name))

    def handle(self, cls):
        if cls.__name__ not in SHARED:
            return self.new_handle(cls)
        if cls not in self.shared:
            self.shared[cls] = self.new_handle(cls)
        return self.shared[cls]

    def new_handle(self, cls):
        if cls._alias_of and cls not in (zes.Driver, zes.Device):
            return cls(self.handle(cls._alias_of))
        dotted = re.escape(self.names.reference(cls._c_type))
        makers = [n for n, plan in self.plans.items() if re.search(rf"{dotted}\b", plan.returns)]
        makers.sort(
            key=lambda name: ("Create" not in name, len(self.plans[name].inputs), len(name))
        )
        first = {ze.Driver: "zeDriverGet", ze.Device: "zeDeviceGet", zes.Device: "zesDeviceGet"}
        first = first.get(cls)
        made = self.call(first or self.definitions.handles[cls._c_type].create or makers[0])[2]
        return made[0] if isinstance(made, list) else made

    def value(self, annotation):
        first = re.match(r"([\w.]+)(?:\[(.*)\])?", annotation)
        head, number = first[1], next(self.numbers) % 100 + 1
        if head in ("Sequence", "Iterable"):
            return [self.value(first[2]) for _ in range(2)]
        if head == "Buffer":
            return np.random.default_rng(number).integers(0, 256, 4096, np.uint8)
        simple = {"int": number, "float": number + 0.25, "bool": True, "str": f"text {number}"}
        if head in simple or head == "Callable":
            return simple.get(head, print)
        cls = self.resolve(head)
        if issubclass(cls, enum.Enum):
            return [*cls][:2][-1]
        if cls is rt.Allocation:
            return self.handle(ze.Context).mem_alloc_shared(4096)
        return self.handle(cls) if issubclass(cls, rt.Handle) else self.struct(cls)

    def struct(self, cls):
        given = self.special_fields(cls)
        parameters = list(inspect.signature(cls).parameters.values())
        for parameter in parameters[: 1 if issubclass(cls, rt.Union) else None]:
            name = parameter.name
            if name == "next":
                given.setdefault(name, self.extensions(cls._c_type))
            elif name not in given:
                given[name] = self.value(parameter.annotation)
                blank = getattr(cls(), name)
                if isinstance(blank, bytes):
                    given[name] = given[name][: len(blank)].tobytes()
                elif isinstance(blank, list) and blank:
                    given[name] = (given[name] * len(blank))[: len(blank)]
        return cls(**given)

    def extensions(self, host):
        return [self.struct(self.cls(name)) for name in self.api.extensions_of.get(host, ())]

    def special_fields(self, cls):
        """What the guards, or the validation layer, would refuse otherwise."""
        spirv = compile_spirv("kernel void pName(int n) {}")
        special = {
            "ModuleDesc": {"format": 0, "input_module": spirv, "constants": None},
            "ModuleProgramExpDesc": {"input_modules": [spirv, spirv], "constants": []},
            "CopyRegion": {"origin_x": 1, "origin_y": 2, "origin_z": 0, **BOX},
            "ImageRegion": {"origin_x": 1, "origin_y": 2, "origin_z": 0, **BOX},
            "ImageDesc": {"type": ze.ImageType.TYPE_2D, "width": 8, "height": 4, "miplevels": 0},
            "EventPoolDesc": {"flags": ze.EventPoolFlags.KERNEL_TIMESTAMP},
            "InfoLogInstanceExtDesc": {"buffer_size_in_kb": [64]},
            "DebugEvent": {"type": 1, "info": None},
        }.get(cls.__name__, {})
        if cls.__name__.startswith("Mutable") and "command_id" in cls._fields:
            special["command_id"] = self.command_id
        if cls is ze.CustomPitchExpDesc:
            special |= {"row_pitch": 128, "slice_pitch": 512}
        if "BuildOp" in cls.__name__:
            suffix = cls.__name__[-7:-4]
            kinds = [
                f"ze.RTASBuilder{kind}GeometryInfo{suffix}" for kind in ("Triangles", "Instance")
            ]
            special["geometries"] = list(map(self.value, kinds))
        return special

    def special_arguments(self, name, owner):
        context, special = lambda: self.handle(ze.Context), {}
        if "VirtualMem" in name and "Reserve" not in name and "Query" not in name:
            special["ptr"] = context().virtual_mem_reserve(4096)
        if name == "zeMemCloseIpcHandle":
            special["ptr"] = self.call("zeMemOpenIpcHandle")[2]
        if "Fill" in name:
            special |= {"pattern": np.uint16(0xBEEF), "size": 10}
        if "Launch" in name:
            kernel = self.handle(ze.Kernel)
            kernel.set_argument_value(0, 1)
            special |= {"kernel": kernel, "kernels": [kernel], "arguments": [77]}
        if "CommandLists" in name:
            special["command_lists"] = [self.handle(ze.CommandList) for _ in range(2)]
            for commands in special["command_lists"]:
                commands.close_recording()
        if "UpdateMutable" in name:
            self.command_id = owner.get_next_command_id_exp(ze.MutableCommandIdExpDesc())
            special["command_id"] = [self.command_id] * 2 if "Kernels" in name else self.command_id
        if name.endswith("Registers"):
            special |= {"count": 1, "type": self.next_register_set(owner)}
        special |= {"arg_index": 0, "arg_value": 0x1234, "parameter_ordinal": 1, "alignment": 64}
        special |= {"max_report_count": 5, "element_size_in_bytes": 4}
        return special | {f"{side}_pitch": 32 for side in ("dst", "src", "dest_row", "src_row")}

    def next_register_set(self, session):
        """The driver's numbers count up, so two listings tell what the third will hold."""
        thread = ze.DeviceThread()
        first, second = (session.get_thread_register_set_properties(thread)[0] for _ in range(2))
        return (2 * second.type - first.type - 3) % 97 + 3

    def call(self, name):
        plan = self.plans[name]
        owner = None
        if plan.kind == "method":
            opener = name.replace("Close", "Open") if "CloseIpc" in name else ""
            is_opened = opener and "Mem" not in name
            owner = self.call(opener)[2] if is_opened else self.handle(self.cls(plan.owner))
        special, arguments = self.special_arguments(name, owner), {}
        for item in plan.inputs:
            if item.name in special:
                arguments[item.name] = special[item.name]
            elif item.annotation == "Iterable[rt.Struct]":
                arguments[item.name] = self.extensions(self.chain_host(name))
            else:
                arguments[item.name] = self.value(item.annotation)
        if plan.kind == "function":
            target = self.resolve(f"{self.names.package_of(name)}.{plan.name}")
        else:
            target = self.cls(plan.owner) if owner is None else getattr(owner, plan.name)
        # A call may close its arguments, and a closed one has no address.
        self.addresses = {
            id(x): int(x) for x in (owner, *arguments.values()) if isinstance(x, rt.Reference)
        }
        self.recorder.calls()
        return owner, arguments, target(**arguments)

    def chain_host(self, name):
        params = self.definitions.functions[name].params.values()
        outputs = [
            p.type.base for p in params if p.dir == "out" and p.type.base in self.api.kind_of
        ]
        structs = [base for base in outputs if base in self.definitions.structs]
        return name if any(param.role == "chain" for param in params) else structs[0]

    # Comparing

    def same(self, value, c, slot):
        if isinstance(value, rt.Struct):
            self.same_struct(value, c)
        elif isinstance(value, rt.Reference):
            assert c == (self.addresses[id(value)] if value.closed else int(value)), (value, c)
        elif isinstance(value, list) and slot.role == "chain":
            for member in value:
                (c,) = c
                self.same_struct(member, c, with_chain=False)
                c = c["pNext"]
                for inner in member.next:
                    (c,) = c
                    self.same_struct(inner, c, with_chain=False)
                    c = c["pNext"]
            assert c == []
        elif isinstance(value, list):
            assert len(value) == len(c), (value, c)
            for item, c_item in zip(value, c, strict=True):
                self.same(item, c_item, slot)
        elif isinstance(value, (np.ndarray, np.generic, bytes)):
            if isinstance(c, int):
                assert c == rt.address(rt.readable(value, "").pointer)
            else:
                assert c and rt.contents(rt.readable(value, "")).hex() == c, (value, c)
        elif isinstance(value, str) and re.fullmatch("([0-9a-f]{2})+", c):
            assert value.encode() == bytes.fromhex(c).rstrip(b"\0")
        elif isinstance(value, bool):
            assert value == bool(c)
        elif callable(value):
            assert c
        else:
            assert value == c or (math.isnan(c) and value != value), (value, c)

    def same_struct(self, value, c, with_chain=True):
        fields = self.definitions.structs[value._c_type].fields
        for key, field in fields.items():
            attribute = getattr(
                value, "next" if field.role == "chain" else self.names.attribute(key, field), None
            )
            if field.fixed:
                assert c[key] == self.api.integer(field.fixed), (value._c_type, c[key])
            elif field.role == "chain" and not with_chain:
                continue
            elif field.selector and attribute is not None:
                case = next(k for k in field.cases if self.api.integer(k) == c[field.selector])
                self.same(attribute, c[key][field.cases[case]], field)
            elif field.convert:
                assert c[key]
            elif field.optional and attribute == [] and field.role != "chain":
                assert c[key] is None
            elif attribute is not None and not (
                field.type.depth == 2 and field.type.base != "char"
            ):
                self.same(attribute, c[key], field)

    def check(self, name):
        function = self.definitions.functions[name]
        owner, arguments, result = self.call(name)
        calls = [call for call in self.recorder.calls() if call["function"] == name]
        if name.endswith("Synchronize"):
            calls = calls[:1]  # The others ask whether the work of other lists is done.
        assert calls, "it did not reach the driver"
        # Of a counting call and a filling one, the second.
        call = min(reversed(calls), key=lambda call: [*call["out"].values()].count(None))
        compared = self.check_inputs(function, owner, arguments, call)
        assert compared >= set(arguments) - {"next"}, f"only {compared} reached C"
        self.check_outputs(name, function, result, call["out"])

    def check_inputs(self, function, owner, arguments, call):
        compared, arrived = set(), call["in"]
        if owner is not None:
            assert self.addresses[id(owner)] in arrived.values()
        for key, param in function.params.items():
            name = self.names.variable(key, param)
            if name in arguments and (
                param.dir != "out" or param.type.base == "void" or param.role == "manual"
            ):
                compared.add(name)
                # What C updates in place is compared with what it left there.
                c = call["out"][key] if param.dir != "in" and not param.len else arrived[key]
                if key == "pArgValue":
                    assert c == np.int32(arguments[name]).tobytes().hex()
                elif key == "pArguments":
                    assert c
                elif param.dir != "in" and param.type.base == "void":
                    self.same(arguments[name], call["out"][key], param)
                else:
                    self.same(arguments[name], c, param)
        return compared

    def check_outputs(self, name, function, result, written):
        plan, params = self.plans[name], function.params
        results = list(result) if len(plan.outputs) > 1 else [result] * len(plan.outputs)
        if function.statuses.success:
            assert results.pop(0) == (True if function.statuses.truth else ze.Result.SUCCESS)
        counts = {param.len for param in params.values()}
        written_to = {key: p for key, p in params.items() if p.dir != "in" and key not in counts}
        keys = [
            key
            for key, param in written_to.items()
            if (param.dir == "out" or param.len) and not param.hidden and param.memory == "host"
            if str(param.as_type or param.type) != "void*"
        ]
        if plan.kind == "constructor":
            assert int(result) in written.values()
        elif "result" in written:
            self.same(result, written["result"], function.result)
        elif function.result.hook or function.result.allocation:
            self.check_hooked(name, results, written)
        else:
            assert len(keys) == len(results), (keys, results)
            for key, value in zip(keys, results, strict=True):
                self.same(value, written[key], params[key])

    def check_hooked(self, name, results, written):
        params = self.definitions.functions[name].params
        if name == "zetMetricGroupAddMetricExp":
            assert written["pErrorStringSize"] and not results
        elif name == "zeEventQueryKernelTimestampsExt":
            assert len(results[0]) == written["pCount"] == len(written["pResults"])
        elif name.endswith("WithMetadataExt"):
            keys = "pBuffer", "pDescriptors", "pReadStatus"
            for key, value in zip(keys, results[0], strict=True):
                self.same(value, written[key], params[key])
        elif name == "zesInfoLogDecoderContextDecodeStartExt":
            assert not any(results)
        elif name == "zeKernelSuggestGroupSize":
            assert results[0] == tuple(written[f"groupSize{axis}"] for axis in "XYZ")
        elif isinstance(results[0], rt.Reference):
            assert int(results[0]) == written.get("pptr", written.get("phGraph"))
            size = written.get("size", written.get("pSize"))
            assert size is None or results[0].nbytes == size
        else:
            found = results[0][1] if isinstance(results[0], tuple) else results[0]
            flat = [x for part in found for x in (part if isinstance(part, list) else [part])]
            key = "phMetricGroups" if "Concurrent" in name else [*params][-1]
            assert flat
            self.same(flat, written[key], params[key])

    def check_destroy(self, name):
        (c_type,) = (key for key, h in self.definitions.handles.items() if h.destroy == name)
        handle = self.new_handle(self.cls(c_type))
        address = int(handle)
        self.recorder.calls()
        handle.close()
        calls = [call for call in self.recorder.calls() if call["function"] == name]
        assert [[*call["in"].values()][-1] for call in calls] == [address]

    def check_visit(self, name):
        """These have only a raw form."""
        first = next(iter(self.definitions.functions[name].params.values())).type.base
        handle, desc = self.handle(self.cls(first)), ze.raw.ffi.new("ze_command_visit_ext_desc_t *")
        self.recorder.calls()
        assert getattr(ze.raw.lib, name)(rt.resource(handle).pointer, desc) == 0
        (call,) = self.recorder.calls()
        assert (call["function"], next(iter(call["in"].values()))) == (name, int(handle))
