"""One OpenCL runtime, set up for a test."""

import numpy as np

from kernelbind import cl
from support import machine

PLATFORM_NAMES = {"intel": "Intel(R) OpenCL", "pocl": "Portable Computing Language"}
if machine.GPU:
    PLATFORM_NAMES = {"intel-gpu": "Graphics"}

SCALAR_TYPES = {
    "char": "i1",
    "uchar": "u1",
    "short": "i2",
    "ushort": "u2",
    "int": "i4",
    "uint": "u4",
    "long": "i8",
    "ulong": "u8",
    "float": "f4",
    "double": "f8",
}

# The typed callables that each runtime lacks. They must raise NotAvailableError there.
_NEITHER = """
CommandQueue.set_property Device.max_named_barrier_count_khr Kernel.global_work_size
Program.set_release_callback Sampler.lod_max Sampler.lod_min Sampler.mip_filter_mode
"""
_NOT_INTEL = """
CommandQueue.enqueue_mem_advise_intel Context.create_program_with_built_in_kernels
"""
_NOT_POCL = """
CommandQueue.enqueue_memset_intel CommandQueue.size
CommandQueue.get_kernel_suggested_local_work_size Context.create_pipe
Context.set_default_device_command_queue Kernel.compile_sub_group_size_intel
Mem.get_pipe_info Mem.pipe_max_packets Mem.pipe_packet_size Mem.pipe_properties
"""
LACKS = {"intel": {*(_NEITHER + _NOT_INTEL).split()}, "pocl": {*(_NEITHER + _NOT_POCL).split()}}


def find_platform(name):
    wanted = PLATFORM_NAMES.get(name, name)
    return next((platform for platform in cl.platforms() if wanted in platform.name), None)


class Runtime:
    def __init__(self, name):
        self.name = name
        self.platform = find_platform(name)
        self.device = self.platform.devices()[0]
        self.context = cl.Context([self.device])
        self.queue = cl.CommandQueue(self.context, self.device)
        self._programs = {}

    def program(self, source, options=""):
        if (source, options) not in self._programs:
            if isinstance(source, str):
                program = self.context.create_program_with_source(source)
            else:
                program = self.context.create_program_with_il(source)
            program.build(options)
            self._programs[source, options] = program
        return self._programs[source, options]

    def kernel(self, source, name, options=""):
        return cl.Kernel(self.program(source, options), name)

    def buffer(self, array):
        flags = cl.MemFlags.READ_WRITE | cl.MemFlags.COPY_HOST_PTR
        return self.context.create_buffer(flags, host_ptr=array)

    def read(self, buffer, dtype):
        found = np.empty(buffer.size // np.dtype(dtype).itemsize, dtype)
        self.queue.enqueue_read_buffer(buffer, found)
        return found

    def image(self, pixels):
        """``pixels`` is (height, width, 4) of uint8."""
        flags = cl.MemFlags.READ_WRITE | cl.MemFlags.COPY_HOST_PTR
        return self.context.create_image2d(flags, RGBA8, *pixels.shape[1::-1], host_ptr=pixels)

    def pixels(self, image):
        found = np.empty((image.image_height, image.image_width, 4), np.uint8)
        self.queue.enqueue_read_image(image, found.shape[1::-1], found)
        return found


RGBA8 = cl.ImageFormat(
    image_channel_order=cl.ChannelOrder.RGBA, image_channel_data_type=cl.ChannelType.UNSIGNED_INT8
)

SCALE = """
kernel void scale(global float *x, float factor) { x[get_global_id(0)] *= factor; }
"""
