"""The objects that the statements in opencl_rows.py use, each made when a row first needs it.

Both bindings share one driver object wherever they can, since two queues or buffers can differ in
speed by a tenth. Each binding has its own kernels, because ours remember their arguments.
"""

import itertools

import numpy as np
import pyopencl

from kernelbind import cl
from kernelbind.errors import NotAvailableError

SOURCE = "kernel void scale(global float *x, float a) { x[get_global_id(0)] *= a; }"
SPECIALISABLE = """
int __attribute__((overloadable)) __spirv_SpecConstant(int id, int value);
kernel void get(global int *x) { *x = __spirv_SpecConstant(7, 1); }"""
FLAGS = cl.MemFlags.READ_WRITE
_VALUES = {
    "source": SOURCE,
    "host": np.ones(1024, np.float32),
    "pattern": np.int32(1),
    "host_bytes": np.ones(4096, np.uint8),
    "colour": np.ones(4, np.uint32),
    "byte": np.dtype(np.uint8),
    "origin": (0, 0, 0),
    "region": (8, 8, 1),
    "scalars": itertools.cycle([np.float32(1), np.float32(2)]),
    "ignore": lambda *_: None,
}
# PyOpenCL gets these as plain integers, which its own constants are.
_ENUMERATORS = {
    "flags": FLAGS,
    "svm_flags": cl.SVMMemFlags.READ_WRITE,
    "writing": cl.MapFlags.WRITE,
    "clamp": cl.AddressingMode.CLAMP,
    "nearest": cl.FilterMode.NEAREST,
    "filter_mode": cl.SamplerInfo.FILTER_MODE,
    "image_2d": cl.MemObjectType.IMAGE2D,
    "complete": cl.ExecutionStatus.COMPLETE,
}


class Objects(dict):
    def __missing__(self, name):
        self[name] = self.makers[name]()
        return self[name]

    def namespace(self, code):
        """Returns the objects that ``code`` names."""
        names = compile(code, "<row>", "exec").co_names
        return {name: self[name] for name in names if name in self or name in self.makers}


class OurObjects(Objects):
    def __init__(self, device):
        context = cl.Context([device])
        super().__init__(_VALUES | _ENUMERATORS, cl=cl, device=device, context=context)
        self.update(platform=device.platform, device_type=device.type)
        self["pixels"] = cl.ImageFormat(
            image_channel_order=cl.ChannelOrder.RGBA,
            image_channel_data_type=cl.ChannelType.UNSIGNED_INT8,
        )
        self["shape"] = {"image_type": self["image_2d"], "image_width": 8, "image_height": 8}
        self.makers = {
            "queue": lambda: cl.CommandQueue(context, device),
            "device_queue": self.device_queue,
            "event": self.finished_event,
            "events": lambda: [self["event"]],
            "pipe": lambda: context.create_pipe(FLAGS, 4, 16),
            "sampler": lambda: cl.Sampler(context, False, self["clamp"], self["nearest"]),
            "program": lambda: self.program("build"),
            "compiled": lambda: self.program("compile"),
            "binaries": lambda: self.program("build").binaries,
            "built_in": self.built_in,
            "spirv": self.spirv,
            "specialisable": lambda: context.create_program_with_il(self["spirv"]),
            "kernel": lambda: ready_kernel(self),
            "spare_kernel": lambda: ready_kernel(self),
            "buffers": lambda: itertools.cycle([self["buffer"], self["other"]]),
            "svms": lambda: itertools.cycle([self["svm"], self["other_svm"]]),
        }
        for names, make in [
            (("buffer", "other"), self.buffer),
            (("image", "other_image"), lambda: context.create_image2d(FLAGS, self["pixels"], 8, 8)),
            (("svm", "other_svm"), lambda: context.svm_alloc(self["svm_flags"], 4096)),
        ]:
            self.makers |= dict.fromkeys(names, make)
        for name in "queue context device event kernel buffer program sampler".split():
            self.makers[f"{name}_address"] = lambda name=name: int(self[name])

    def buffer(self):
        flags = FLAGS | cl.MemFlags.COPY_HOST_PTR
        return self["context"].create_buffer(flags, host_ptr=self["host"])

    def device_queue(self):
        if not self["device"].max_on_device_queues:
            raise NotAvailableError("The device has no queues of its own.")
        kinds = cl.CommandQueueProperties
        properties = kinds.OUT_OF_ORDER_EXEC_MODE_ENABLE | kinds.ON_DEVICE | kinds.ON_DEVICE_DEFAULT
        return self["context"].create_command_queue_with_properties(
            self["device"], properties=properties
        )

    def finished_event(self):
        profiling = cl.CommandQueueProperties.PROFILING_ENABLE
        self["profiled_queue"] = cl.CommandQueue(self["context"], self["device"], profiling)
        event = self["profiled_queue"].enqueue_nd_range_kernel(self["kernel"], (64,))
        event.wait()
        return event

    def program(self, step):
        program = self["context"].create_program_with_source(SOURCE)
        getattr(program, step)()
        return program

    def built_in(self):
        if not self["device"].built_in_kernels:
            raise NotAvailableError("The device has no built-in kernels.")
        return self["device"].built_in_kernels.split(";")[0]

    def spirv(self):
        if "SPIR-V" not in self["device"].il_version:
            raise NotAvailableError("The device takes no SPIR-V.")
        # The compiler comes with the test drivers, which a machine with NVIDIA's driver may lack.
        from support.spirv import compile_spirv

        return compile_spirv(SPECIALISABLE)


class TheirObjects(Objects):
    def __init__(self, ours):
        super().__init__(_VALUES | {name: int(each) for name, each in _ENUMERATORS.items()})
        self.update(cl=pyopencl, device_type=int(ours["device_type"]))
        self["equally"] = [pyopencl.device_partition_property.EQUALLY, 1]
        self["pixels"] = pyopencl.ImageFormat(
            pyopencl.channel_order.RGBA, pyopencl.channel_type.UNSIGNED_INT8
        )
        self.makers = {
            "on_platform": lambda: [(pyopencl.context_properties.PLATFORM, self["platform"])],
            "events": lambda: [self["event"]],
            # PyOpenCL's Program does not pass set_specialization_constant on to its _Program.
            "specialisable": lambda: pyopencl._Program.from_int_ptr(int(ours["specialisable"])),
            "kernel": lambda: ready_kernel(self),
            "spare_kernel": lambda: ready_kernel(self),
            "buffers": lambda: itertools.cycle([self["buffer"], self["other"]]),
            "svm": self.svm,
            "other_svm": self.svm,
            "svms": lambda: itertools.cycle([self["svm"], self["other_svm"]]),
            "mapped_svm": lambda: pyopencl.SVM(pyopencl.csvm_empty(self["context"], 4096, "u1")),
        }
        for cls, names in {
            pyopencl.Platform: "platform",
            pyopencl.Device: "device",
            pyopencl.Context: "context",
            pyopencl.CommandQueue: "queue device_queue",
            pyopencl.Event: "event",
            pyopencl.MemoryObject: "buffer other image other_image",
            pyopencl.Program: "program compiled",
            pyopencl.Sampler: "sampler",
        }.items():
            for name in names.split():
                self.makers[name] = lambda cls=cls, name=name: cls.from_int_ptr(int(ours[name]))
        self.makers["pipe"] = lambda: pyopencl.Pipe(self["context"], self["flags"], 4, 16, ())
        for name in ours.makers:
            if name.endswith("_address") or name in ("binaries", "built_in", "spirv"):
                self.makers[name] = lambda name=name: ours[name]

    def svm(self):
        return pyopencl.SVMAllocation(self["context"], 4096, 0, self["svm_flags"])


def ready_kernel(objects):
    kernel = objects["cl"].Kernel(objects["program"], "scale")
    kernel.set_arg(0, objects["buffer"])
    kernel.set_arg(1, np.float32(1))
    return kernel
