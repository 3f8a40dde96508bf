"""For each API: a way to make a parent and its child, and a call that uses the child."""

import numpy as np

from kernelbind import cl, compute, dnnl, loomc, ze
from support import level_zero, machine, onednn, opencl


class OpenCL:
    def __init__(self, platform):
        self.runtime = opencl.Runtime(platform)
        self.kernel = self.runtime.kernel(opencl.SCALE, "scale")
        self.kernel.set_arg(1, 1.0)

    def create(self):
        whole = self.runtime.buffer(bytes(256))
        return whole, whole.create_sub_buffer(cl.BufferRegion(origin=0, size=16))

    def use(self, part):
        self.kernel.set_arg(0, part)
        self.runtime.queue.enqueue_nd_range_kernel(self.kernel, (4,))
        return self.runtime.read(part, "f4").tolist() == [0] * 4

    def fail(self):
        cl.Kernel(self.kernel.program, "absent")


class LevelZero:
    def __init__(self):
        self.rig = level_zero.Rig()
        self.commands = self.rig.immediate()

    def create(self):
        pool = ze.EventPool(self.rig.context, ze.EventPoolDesc(flags=1, count=1))
        return pool, ze.Event(pool)

    def use(self, event):
        self.commands.append_signal_event(event)
        return event.host_synchronize() is ze.Result.SUCCESS

    def fail(self):
        self.rig.kernel("absent")


class OneDNN:
    def create(self):
        post_ops = dnnl.PostOps()
        post_ops.append_eltwise(dnnl.AlgKind.ELTWISE_SQUARE)
        return post_ops, onednn.ready(["set_post_ops", 16, dnnl.DataType.F32, post_ops])

    def use(self, gemm):
        ones, out = np.ones(128, np.float32), np.zeros(64, np.float32)
        gemm.execute_postops(ones, ones, [(0, 0)] * 2, out, out)
        return (out == 256).all()

    def fail(self):
        dnnl.MemoryDesc((2, 2), dnnl.DataType.F32, (1, 1))


class Loomc:
    TEXT = (machine.ROOT / "tests/bindings/loomc/kernels/tiles.loom").read_text()

    def __init__(self):
        self.context = loomc.Context()

    def create(self):
        source = loomc.Source(loomc.SourceOptions(contents=self.TEXT))
        return source, self.context.module_deserialize_from_source(loomc.Workspace(), source)[0]

    def use(self, module):
        return b"@tiles" in module.serialize_to_source(loomc.ModuleSerializeOptions()).contents()

    def fail(self):
        loomc.TargetEnvironment().select_profile("amdgpu:gfx0")


class Compute:
    def __init__(self):
        self.device = compute.open_device("cl")
        self.program = self.device.program(opencl.SCALE)

    def create(self):
        buffer = self.device.buffer(np.ones(4, np.float32))
        return buffer, self.program.kernel("scale").set_args(buffer, 1.0).global_size(4)

    def use(self, kernel):
        return kernel.dispatch().launch().wait().done

    def fail(self):
        self.device.program("junk")


FAMILIES = {
    "intel": lambda: OpenCL("intel"),
    "pocl": lambda: OpenCL("pocl"),
    "ze": LevelZero,
    "dnnl": OneDNN,
    "loomc": Loomc,
    "compute": Compute,
}
