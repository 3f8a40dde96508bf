"""OpenCL on a real driver."""

import operator
import re

import numpy as np

from kernelbind import cl
from kernelbind import runtime as rt
from support import opencl
from support.spirv import compile_spirv
from support.two_paths.world import World, attempt

F, Queue = cl.MemFlags, cl.CommandQueueProperties
_CONSTANT = """int __attribute__((overloadable)) __spirv_SpecConstant(int id, int value);
kernel void constant_seven(global int *out) { *out = __spirv_SpecConstant(7, 1); }"""


class OpenCL(World):
    packages, status_type = (cl,), "cl_int"
    failures = int(cl.Status.INVALID_VALUE), int(cl.Status.OUT_OF_RESOURCES)
    # A build is slow, and so is a launch of a new shape. A binary's contents are trusted.
    fragile = r"Program\.(build|compile)$|link_program|with_(binary|il)|nd_range|_unchecked"
    # For more than three dimensions, PoCL answers with what lies on its stack.
    fragile += "|local_size_for_sub_group_count|get_sub_group_info"

    def __init__(self, name):
        super().__init__()
        self.constants = {
            operator.attrgetter(plan[1][2].removeprefix("cl."))(cl)
            for plan in self.plans.values()
            if plan[0][0] == "constant" and plan[1][0] == "Set"
        }
        self.own = own = opencl.Runtime(name)
        self.other = opencl.Runtime(next(key for key in opencl.PLATFORM_NAMES if key != name))
        self.program = own.program(opencl.SCALE)
        self.shared += [own.context, own.device, own.platform, self.program]
        self.shared += [self.other.context, self.other.device, self.other.platform]
        self.compiled = own.context.create_program_with_source(opencl.SCALE)
        self.compiled.compile()

    def forward(self, name, real, arguments):
        """Each command ends before its call returns, and no answer differs from run to run."""
        ffi, lib = cl.raw.ffi, cl.raw.library._open()
        if name.startswith("clCommand"):
            # Intel's runtime makes a sync point from an address.
            *others, _, _, sync_point, mutable = arguments
            result = real(*others, 0, ffi.NULL, sync_point, mutable)
            sync_point[0] = 2**31 + len(name)
            return result
        result = real(*arguments)
        if name == "clEnqueueCommandBufferKHR":
            if not result and arguments[-1]:
                lib.clWaitForEvents(1, arguments[-1])
        elif name.startswith("clEnqueue"):
            lib.clFinish(arguments[0])
        elif name.endswith("Timer"):
            for number, output in enumerate(arguments[1:]):
                output[0] = 2**63 + number
        elif re.match("clGet.*Info", name) and not result and arguments[-2]:
            width = 8 if name == "clGetEventProfilingInfo" else 4 * (arguments[1] in _COUNTS)
            ffi.memmove(arguments[-2], b"constant", width)
        return result

    def is_called_by(self, function, c_name):
        is_selector = any(name.startswith("CL_") for name in function.c_names)
        return super().is_called_by(function, c_name) or (is_selector and "Info" in c_name)

    def is_remembered(self, c_name, selector):
        is_raw = self.function.key.startswith("get_") and c_name in self.function.c_names
        return selector in self.constants and not is_raw

    def buffer(self, runtime=None):
        data = np.frombuffer(self.dice.randbytes(256), "u1") % 64
        if self.dice.random() < 0.3:
            # A command holds a buffer only if host memory lies behind that.
            return (runtime or self.own).context.create_buffer(F.USE_HOST_PTR, host_ptr=data)
        return (runtime or self.own).buffer(data)

    def image(self):
        return self.own.image(np.ones((4, 4, 4), "u1"))

    def source(self):
        return self.own.context.create_program_with_source(opencl.SCALE)

    def kernel(self):
        kernel = cl.Kernel(self.program, "scale")
        kernel.set_arg(0, self.buffer())
        kernel.set_arg(1, 2.0)
        return kernel

    def queue(self):
        return cl.CommandQueue(self.own.context, self.own.device, Queue.PROFILING_ENABLE)

    def device_queue(self):
        wanted = Queue.ON_DEVICE | Queue.ON_DEVICE_DEFAULT | Queue.OUT_OF_ORDER_EXEC_MODE_ENABLE
        make = self.own.context.create_command_queue_with_properties
        return attempt(lambda: make(self.own.device, properties=wanted)) or self.queue()

    def recording(self, function):
        recording = cl.CommandBufferKHR([self.queue()])
        recording.command_barrier_with_wait_list_khr()
        if function.key == "enqueue_khr":
            recording.finalize_khr()
        return recording

    def allocation(self, function):
        context = self.own.context
        is_intels = "intel" in function.key
        found = context.shared_mem_alloc_intel(self.own.device, 256) if is_intels else None
        found = found or context.svm_alloc(cl.SVMMemFlags.FINE_GRAIN_BUFFER, 256)
        found.view()[:] = bytes(256)
        return found

    def instance(self, cls, function):
        own, key = self.own, function.key
        special = {
            r"Mem\.(get_)?image": self.image,
            r"Mem\.(get_)?pipe": lambda: attempt(lambda: own.context.create_pipe(0, 4, 16)),
            r"Program\.(build|compile|set_release_callback|close)$": self.source,
            r"Program\.set_spec": lambda: own.context.create_program_with_il(
                compile_spirv(_CONSTANT)
            ),
            r"Event\.set_user": own.context.create_user_event,
            r"CommandQueue\.(size|device_default)": self.device_queue,
            r"Context\.set_destructor": lambda: cl.Context([own.device]),
        }
        for pattern, make in special.items() if cls is function.holder else ():
            if re.search(pattern, function.name) and (found := make()):
                return found
        if cls is cl.Mem and key == "create_sub_buffer":
            return own.buffer(bytes(256))
        return {
            cl.Platform: lambda: own.platform,
            cl.Device: lambda: own.device,
            cl.Context: lambda: own.context,
            cl.Program: lambda: self.program,
            cl.CommandQueue: self.queue,
            cl.Mem: self.buffer,
            cl.Kernel: self.kernel,
            cl.Event: lambda: self.queue().enqueue_marker(),
            cl.Sampler: lambda: cl.Sampler(own.context, False, cl.AddressingMode.CLAMP, 0x1140),
            cl.CommandBufferKHR: lambda: self.recording(function),
            cl.Allocation: lambda: self.allocation(function),
            cl.ImageFormat: lambda: opencl.RGBA8,
            cl.BufferRegion: lambda: cl.BufferRegion(origin=128, size=64),
            cl.ImageDesc: lambda: cl.ImageDesc(
                image_type=cl.MemObjectType.IMAGE2D, image_width=4, image_height=4
            ),
        }[cls]()

    def of_annotation(self, annotation, function):
        if annotation.startswith("Buffer"):
            return np.arange(256, dtype="u1")
        return super().of_annotation(annotation, function)

    def special(self, function, owner):
        key, own, pick = function.key, self.own, self.dice.choice
        found = dict.fromkeys(["image", "src_image", "dst_image"], self.image)
        found |= dict.fromkeys(["image_width", "image_height", "image_depth"], lambda: 4)
        found |= dict.fromkeys(["pipe_packet_size", "pipe_max_packets", "count"], lambda: 4)
        found |= dict.fromkeys(["offset", "src_offset", "dst_offset"], lambda: pick([0, 16]))
        found |= {
            "size": lambda: 4096 if "info" in key else 64,
            "region": lambda: [2, 2],
            "pattern": lambda: np.float32(3),
            "fill_color": lambda: (1, 2, 3, 4),
            "global_work_size": lambda: pick([8, (8,)]),
            "local_work_size": lambda: [4],
            "sync_point_wait_list": lambda: [1],
            "strings": lambda: pick([opencl.SCALE, ["// A comment.\n", opencl.SCALE]]),
            "kernel_name": lambda: "scale",
            "func_name": lambda: "clIcdGetPlatformIDsKHR",
            "il": lambda: compile_spirv(opencl.SCALE),
            "binaries": lambda: self.program.binaries,
            "input_programs": lambda: [self.compiled],
            "input_headers": lambda: [self.source()],
            "header_include_names": lambda: ["unused.h"],
            "kernel_names": lambda: own.device.built_in_kernels.partition(";")[0],
            "device_type": lambda: cl.DeviceType.ALL,
            "image_type": lambda: cl.MemObjectType.IMAGE2D,
            "properties": lambda: Queue.PROFILING_ENABLE,
            "command_queue": self.device_queue,
            "addressing_mode": lambda: cl.AddressingMode.CLAMP,
            "work_dim": lambda: 1,
            "spec_id": lambda: 7,
            "spec_value": lambda: 5,
            "equally!": lambda: 1,
            "by_counts": lambda: None,
            "by_affinity_domain": lambda: None,
            "input_value!": lambda: np.uint64(4),
            "execution_status": lambda: cl.ExecutionStatus.COMPLETE,
            "command_exec_callback_type": lambda: cl.ExecutionStatus.COMPLETE,
        }
        if re.match("create_(buffer|image)", key):
            found["flags"] = lambda: pick([F.COPY_HOST_PTR, F.USE_HOST_PTR])
            found["host_ptr!"] = lambda: np.arange(256, dtype="u1")
        elif key == "create_sub_buffer":
            del found["region"]
        elif key == "create_command_queue_with_properties":
            found["size"] = lambda: None
        elif key == "enqueue_khr":
            found["queues"] = lambda: owner.queues_khr
        elif key == "set_arg_unchecked":
            found |= {"arg_index": lambda: 1, "arg_value!": lambda: np.float32(1)}
            found["arg_size"] = lambda: 4
        elif key == "set_args":
            found["values"] = lambda: (self.buffer(), 3.0)
        elif key == "set_exec_info":
            found["param_value"] = lambda: [self.allocation(function)]
        elif key == "enqueue_unmap_mem_object":
            buffer = self.buffer()
            found |= {"memobj": lambda: buffer, "mapping": lambda: owner.map_buffer(buffer, 1)}
        elif key == "enqueue_svm_unmap":
            found["mapping"] = lambda: owner.enqueue_svm_map(1, self.allocation(function))[0]
        elif "mem_alloc_" in key and "ptr" in function.parameters:
            found["ptr"] = lambda: self.allocation(function)
        elif "migrate" in key:
            found["flags!"] = lambda: cl.MemMigrationFlags(1)
        elif "mem_alloc" in key or function.holder is cl.CommandBufferKHR:
            found["flags"] = lambda: 0
        return found

    def foreign(self, handle):
        """A handle of the other platform, or one of another context on this platform."""
        other = self.other
        if self.dice.random() < 0.5 and isinstance(handle, cl.Mem):
            return cl.Context([self.own.device]).create_buffer(F.COPY_HOST_PTR, host_ptr=bytes(256))
        if isinstance(handle, rt.Allocation):
            return other.context.svm_alloc(0, 256)
        makers = {
            cl.Platform: lambda: other.platform,
            cl.Device: lambda: other.device,
            cl.Context: lambda: other.context,
            cl.CommandQueue: lambda: other.queue,
            cl.Program: lambda: other.context.create_program_with_source(opencl.SCALE),
            cl.Event: other.queue.enqueue_marker,
        }
        return makers.get(type(handle), lambda: self.buffer(other))()


_COUNTS = {
    getattr(cl.raw.Lib, name)
    for name in dir(cl.raw.Lib)
    if name.startswith("CL_") and "REFERENCE_COUNT" in name
} | {cl.DeviceInfo.MAX_CLOCK_FREQUENCY}
