"""Valid arguments for each typed Level Zero function, on a real driver."""

import contextlib
import enum
import importlib
import re

import numpy as np

from kernelbind import runtime as rt
from kernelbind import ze, zes
from support import machine
from support.level_zero import IMAGE, SOURCE, Rig
from support.spirv import compile_spirv

PAGE = 1 << 21
TIMED = ze.EventPoolFlags.KERNEL_TIMESTAMP


class UnreachableError(Exception):
    """The driver has no object to make the call on."""


def resolve(dotted):
    package, _, name = dotted.partition(".")
    return getattr(importlib.import_module(f"kernelbind.{package}"), name)


class Samples:
    def __init__(self, plans, names):
        self.plans, self.names, self.rig = plans, names, Rig()
        self.context, self.device = self.rig.context, self.rig.device
        self.physical = []

    def kernel(self):
        kernel = self.rig.kernel("saxpy")
        for position, value in enumerate([self.memory(), self.memory(), 2.0]):
            kernel.set_argument_value(position, value)
        kernel.set_group_size(8)
        return kernel

    def memory(self):
        return self.context.mem_alloc_shared(4096, device=self.device)

    def recorded(self, flags=0):
        commands = ze.CommandList(self.context, self.device, ze.CommandListDesc(flags=flags))
        commands.append_barrier()
        commands.close_recording()
        return commands

    def signalled(self):
        event, queue = self.rig.event(TIMED), ze.CommandQueue(self.context, self.device)
        commands = ze.CommandList(self.context, self.device)
        commands.append_launch_kernel(self.kernel(), (1,), signal_event=event)
        commands.close_recording()
        queue.execute_command_lists([commands])
        queue.synchronize()
        return event

    def counted(self):
        flags = ze.EventCounterBasedFlags.IMMEDIATE | ze.EventCounterBasedFlags.HOST_VISIBLE
        event = self.context.event_counter_based_create(
            self.device, ze.EventCounterBasedDesc(flags=flags)
        )
        desc = ze.CommandQueueDesc(flags=ze.CommandQueueFlags.IN_ORDER)
        commands = self.context.command_list_create_immediate(self.device, desc)
        commands.append_barrier(signal_event=event)
        return event

    def capturing(self):
        commands = self.rig.immediate()
        commands.begin_graph_capture_ext()
        commands.append_barrier()
        return commands

    def changeable(self):
        """A mutable list whose launch has the ID 1."""
        commands, flags = self.rig.mutable(), ze.MutableCommandExpFlags(127)
        kernel, desc = self.kernel(), ze.MutableCommandIdExpDesc(flags=flags)
        assert commands.get_next_command_id_with_kernels_exp(desc, kernels=[kernel]) == 1
        events = {"signal_event": self.rig.event(), "wait_events": [self.rig.event()]}
        commands.append_launch_kernel(kernel, (1,), **events)
        commands.close_recording()
        return commands, kernel

    def mapped(self):
        addresses = self.context.virtual_mem_reserve(PAGE)
        access = ze.MemoryAccessAttribute.READWRITE
        # A typed unmap would otherwise destroy the physical memory too, and a raw one would not.
        self.physical.append(physical := self.of_class(ze.PhysicalMem))
        self.context.virtual_mem_map(addresses, physical, access)
        return addresses

    def of_class(self, cls):
        makers = {
            ze.Driver: lambda: self.rig.driver,
            ze.Device: lambda: self.device,
            ze.Context: lambda: self.context,
            ze.Module: lambda: self.rig.module,
            ze.Kernel: self.kernel,
            ze.Event: self.rig.event,
            ze.ModuleBuildLog: lambda: ze.module_dynamic_link([self.rig.build(SOURCE)]),
            ze.Graph: lambda: self.capturing().end_graph_capture_ext(),
            rt.Allocation: self.memory,
            ze.ImageDesc: lambda: IMAGE,
            ze.ImageRegion: lambda: ze.ImageRegion(width=2, height=2),
            ze.CopyRegion: lambda: ze.CopyRegion(width=2, height=2),
            ze.EventPoolDesc: lambda: ze.EventPoolDesc(count=2),
            ze.KernelDesc: lambda: ze.KernelDesc(kernel_name="saxpy"),
            ze.ModuleDesc: lambda: ze.ModuleDesc(input_module=compile_spirv(SOURCE)),
            ze.PhysicalMemDesc: lambda: ze.PhysicalMemDesc(size=PAGE),
            ze.InitDriverTypeDesc: lambda: ze.InitDriverTypeDesc(flags=1),
            ze.MemoryFreeExtDesc: lambda: ze.MemoryFreeExtDesc(free_policy=1),
            ze.SchedulingHintExpDesc: lambda: ze.SchedulingHintExpDesc(flags=1),
            ze.LinkageInspectionExtDesc: lambda: ze.LinkageInspectionExtDesc(flags=4),
            ze.EventCounterBasedDesc: lambda: ze.EventCounterBasedDesc(flags=1),
            zes.Driver: lambda: zes.drivers()[0],
            zes.Device: lambda: zes.drivers()[0].devices()[0],
        }
        if cls in makers:
            return makers[cls]()
        if issubclass(cls, enum.Enum):
            return next(iter(cls))
        if not issubclass(cls, rt.Handle):
            return cls()
        return cls(self.of_class(cls._alias_of)) if cls._alias_of else self.obtained(cls)

    def obtained(self, cls):
        """From its constructor, or else from the simplest call that returns one."""
        dotted = re.escape(self.names.reference(cls._c_type))
        makers = [
            name
            for name, plan in self.plans.items()
            if (plan.kind == "constructor" and plan.owner == cls._c_type)
            or (re.search(rf"{dotted}\b", plan.returns) and plan.owner != cls._c_type)
        ]
        name = min(
            makers, key=lambda n: (not re.search("Create(Ex.)?$|Enum|Get(Exp)?$", n), len(n))
        )
        owner, arguments = self.for_call(name)
        with contextlib.suppress(ze.Error, IndexError):
            made = self.target(name, owner)(**arguments)
            return made[0] if isinstance(made, list) else made
        raise UnreachableError(cls.__name__)

    def of_annotation(self, annotation):
        head, inner = re.match(r"([\w.]+)(?:\[(.*)\])?", annotation).groups()
        if head in ("Sequence", "Iterable"):
            return [self.of_annotation(inner)]
        simple = {"int": 1, "float": 1.0, "bool": True, "str": "text", "Callable": lambda: None}
        if head == "Buffer":
            return np.zeros(4096, np.uint8)
        return simple[head] if head in simple else self.of_class(resolve(head))

    def owner_for(self, name, cls):
        special = [
            ("CommandListCreateClone", lambda: self.recorded(ze.CommandListFlags.EXP_CLONEABLE)),
            ("GetNextCommandId|IsMutable", self.rig.mutable),
            ("zeCommandList(EndGraph|GetGraph|IsGraph)", self.capturing),
            ("zeCommandList(Immediate|HostSync|Begin|AppendGraph)", self.rig.immediate),
            ("zeEventQuery.*Timestamp", self.signalled),
            ("zeEventCounterBasedGet|GetCounterBased.*Flags", self.counted),
            ("zeEventPoolGetIpc", lambda: ze.EventPool(self.context, self.shared_pool())),
            ("zeModuleGet(Global|Function)", self.module_with_symbols),
        ]
        found = (make for pattern, make in special if re.search(pattern, name))
        return next(found, lambda: self.of_class(cls))()

    def shared_pool(self):
        return ze.EventPoolDesc(
            flags=ze.EventPoolFlags.HOST_VISIBLE | ze.EventPoolFlags.IPC, count=1
        )

    def module_with_symbols(self):
        source = "global int text = 1; int helper(int a) { return a + text; } kernel void k() {}"
        return self.rig.build(source, build_flags="-library-compilation -ze-take-global-address")

    def special(self, name):
        """By the names of Python's parameters. Each is made only if the function has it."""
        found = {
            "timeout": lambda: 0,
            "size": lambda: PAGE if "VirtualMem" in name else 64,
            "pattern": lambda: np.uint16(7),
            "command_lists": lambda: [self.recorded()],
            "arguments": lambda: [self.memory(), self.memory(), np.float32(1)],
            "arg_index": lambda: 2,
            "arg_value": lambda: np.float32(1),
            "dst_pitch": lambda: 8,
            "src_pitch": lambda: 8,
            "identifier": lambda: 0,
            "element_size_in_bytes": lambda: 4,
            "function_name": lambda: "helper",
            "name": lambda: "zexDriverImportExternalPointer",
            "modules": lambda: [self.rig.build(SOURCE)],
            "access": lambda: ze.MemoryAccessAttribute.READWRITE,
            "objects": lambda: [ze.RuntimeRequirementsModuleDesc(requirements_src=self.rig.module)],
            "uuid": lambda: zes.Uuid(id=self.device.get_properties().uuid.id),
            "graph": lambda: ze.Graph(self.context),
        }
        if "VirtualMem" in name:
            is_blank = name.endswith(("Map", "Free"))
            found["ptr"] = lambda: (
                self.context.virtual_mem_reserve(PAGE) if is_blank else self.mapped()
            )
        if name == "zeCommandListAppendGraphExt":
            found["graph"] = lambda: self.of_class(ze.Graph).instantiate_ext()
        if name == "zeCommandListAppendQueryKernelTimestamps":
            found["events"] = lambda: [self.rig.event(TIMED)]
        if name == "zeMemGetIpcHandle" or "IpcHandleWith" in name:
            found["ptr"] = lambda: self.context.mem_alloc_device(4096, self.device)
        return found

    def for_call(self, name):
        plan, special, owner = self.plans[name], self.special(name), None
        if re.search("(Close|Put|Open|From)IpcHandle|FromFileDescriptor", name):
            raise UnreachableError("with no kernel driver there is no token to share")
        if machine.IS_DISCRETE and re.search("VirtualMem(Map|Unmap|.etAccess)", name):
            raise UnreachableError("in null mode a map fails, and corrupts the driver's heap")
        if "UpdateMutable" in name:
            owner, kernel = self.changeable()
            kind = name[-3:]
            count = resolve(f"ze.MutableGroupCount{kind}Desc")
            change = count(command_id=1, group_count=ze.GroupCount())
            special["desc"] = lambda: resolve(f"ze.MutableCommands{kind}Desc")(next=[change])
            special["kernels"] = lambda: [kernel]
        elif plan.kind == "method":
            owner = self.owner_for(name, resolve(self.names.reference(plan.owner)))
        also = ("timeout", "device", *["signal_event", "wait_events"] * ("UpdateMutable" in name))
        wanted = (item for item in plan.inputs if item.default is None or item.name in also)
        return owner, {
            item.name: special.get(
                item.name, lambda item=item: self.of_annotation(item.annotation)
            )()
            for item in wanted
        }

    def target(self, name, owner):
        plan = self.plans[name]
        if plan.kind == "function":
            return resolve(f"{self.names.package_of(name)}.{plan.name}")
        return (
            resolve(self.names.reference(plan.owner))
            if owner is None
            else getattr(owner, plan.name)
        )
