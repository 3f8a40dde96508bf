"""OpenCL and Level Zero behind one face, with a record of what reaches the driver."""

import numpy as np

from kernelbind import cl, ze
from kernelbind import runtime as rt
from support import level_zero, opencl, spying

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


def open_world(name):
    return LevelZero() if name == "ze" else OpenCL(name)


def host_array():
    return np.zeros(16, np.int32)
