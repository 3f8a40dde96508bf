"""OpenCL and Level Zero behind one face, with a record of what reaches the driver."""

import numpy as np

from kernelbind import cl, compute, ze
from kernelbind import runtime as rt
from support import level_zero, opencl, spying
from support.gates import Gate
from support.spirv import compile_spirv

SOURCE = "kernel void put(global int *x) { x[0] = 1; }"


class World:
    """``destroyed`` gets the address of each object that the driver ends, and ``commands`` the
    addresses that each command which it has taken will use."""

    def watch(self, ffi, lib, destructors, commands):
        self.destroyed, self.commands = [], []
        for name in destructors:
            spying.spy(ffi, lib, name, lambda *a: self.destroyed.append(rt.address(a[-1])))
        for name, places in commands.items():
            spying.spy(ffi, lib, name, lambda *a, places=places: self._taken(a, places))

    def _taken(self, arguments, places):
        self.commands.append([rt.address(arguments[place]) for place in places])


class OpenCL(World):
    def __init__(self, platform):
        self.device = opencl.find_platform(platform).devices()[0]
        destructors = [
            "clSVMFree",
            "clReleaseMemObject",
            "clReleaseKernel",
            "clReleaseCommandQueue",
        ]
        commands = {
            "clEnqueueSVMMemcpy": [2, 3],
            "clEnqueueSVMMemFill": [1],
            "clEnqueueReadBuffer": [5],
            "clEnqueueWriteBuffer": [5],
            "clEnqueueReadBufferRect": [10],
            "clEnqueueWriteBufferRect": [10],
            "clEnqueueNDRangeKernel": [],
            "clSetKernelArgSVMPointer": [2],
        }
        self.watch(cl.raw.ffi, rt.resource(self.device).lib, destructors, commands)
        self.context = cl.Context([self.device])
        self.program = self.context.create_program_with_source(SOURCE)
        self.program.build()

    def memory(self):
        return self.context.svm_alloc(cl.SVMMemFlags.FINE_GRAIN_BUFFER, 64)

    def plain_memory(self):
        return self.context.create_buffer(0, 64)

    def kernel(self):
        return cl.Kernel(self.program, "put")

    def queue(self):
        return cl.CommandQueue(self.context, self.device)

    def set(self, kernel, memory):
        (kernel.set_arg if isinstance(memory, cl.Mem) else kernel.set_arg_svm_pointer)(0, memory)

    def block(self, queue):
        gate = self.context.create_user_event()
        queue.enqueue_barrier_with_wait_list(event_wait_list=[gate])
        return gate.set_user_event_status

    def launch(self, queue, kernel):
        return queue.enqueue_nd_range_kernel(kernel, (1,))

    def copy(self, queue, target, source):
        return queue.enqueue_svm_memcpy(target, source, blocking=False)

    def finish(self, queue):
        queue.finish()

    def free(self, memory):
        self.context.svm_free(memory)


class LevelZero(World):
    def __init__(self):
        lib = rt.resource(ze.drivers()[0]).lib
        commands = {
            "zeCommandListAppendMemoryCopy": [1, 2],
            "zeCommandListAppendMemoryCopyRegion": [1, 5],
            "zeCommandListAppendMemoryFill": [1],
            "zeCommandListAppendLaunchKernel": [],
            "zeCommandQueueExecuteCommandLists": [],
        }
        self.watch(
            ze.raw.ffi, lib, ["zeMemFree", "zeKernelDestroy", "zeCommandListDestroy"], commands
        )
        self.rig = level_zero.Rig()
        self.context, self.module = self.rig.context, self.rig.build(SOURCE)

    def memory(self):
        return self.context.mem_alloc_host(64, alignment=128)

    plain_memory = memory

    def kernel(self):
        return ze.Kernel(self.module, ze.KernelDesc(kernel_name="put"))

    def queue(self):
        return self.rig.immediate()

    def set(self, kernel, memory):
        kernel.set_argument_value(0, memory)

    def block(self, queue):
        gate = self.rig.event()
        queue.append_wait_on_events([gate])
        return gate.host_signal

    def launch(self, queue, kernel):
        queue.append_launch_kernel(kernel, (1,))

    def copy(self, queue, target, source):
        queue.append_memory_copy(target, source)

    def finish(self, queue):
        queue.host_synchronize()

    def free(self, memory):
        self.context.mem_free(memory)


class OnStreams:
    """The same world, in which compute gives the commands: on streams, and on wrapped memory."""

    def __init__(self, typed):
        self.typed, self.device = typed, compute.Device.from_queue(typed.queue())
        self.memory, self.plain_memory, self.free = typed.memory, typed.plain_memory, typed.free
        self.destroyed, self.commands, self.queue = (
            typed.destroyed,
            typed.commands,
            self.device.stream,
        )
        self.program = self.device.program(
            SOURCE if self.device.api == "cl" else compile_spirv(SOURCE)
        )
        # It lasts, and so shows whether a launch leaves its arguments on a borrowed kernel.
        self.lasting = self.kernel()

    def kernel(self):
        return self.program.kernel("put").global_size(1)

    def set(self, kernel, memory):
        kernel.set_arg(0, memory)

    def block(self, stream):
        gate = Gate(self.device.context)
        stream.mark(wait_for=[gate.event])
        return gate.open

    def launch(self, stream, kernel):
        kernel.dispatch(stream=stream)

    def launch_with(self, stream, memory):
        self.lasting.dispatch(self.device.wrap(memory, dtype="i4"), stream=stream)

    def copy(self, stream, target, source):
        if isinstance(source, np.ndarray):
            self.device.wrap(target, dtype="i4").copy_from(source, blocking=False, stream=stream)
        else:
            self.device.wrap(source, dtype="i4").copy_to(target, blocking=False, stream=stream)

    def finish(self, stream):
        stream.finish()


class InBlocks(OnStreams):
    """Its copies reach every other item of the memory, with one rectangular command."""

    def copy(self, stream, target, source):
        is_upload = isinstance(source, np.ndarray)
        memory, host = (target, source) if is_upload else (source, target)
        block = self.device.wrap(memory, dtype="i4").block[::2]
        (block.copy_from if is_upload else block.copy_to)(host[:8], blocking=False, stream=stream)


def open_world(name):
    return LevelZero() if name == "ze" else OpenCL(name)


def host_array():
    return np.zeros(16, np.int32)
