"""Writes the loop that launches a drawn case, as a user of each interface would write it.

Values and sizes are made before the loop, in the form that the interface takes. Fresh slices and
fresh local memory are made inside it. Each interface has its own queue, kernels and memory.
"""

import ctypes
import functools

import numpy as np
import pyopencl
from pyopencl import cltypes

from benchmarks.from_c import on_opencl
from benchmarks.signatures import LAUNCHES, ROWS
from kernelbind import cl, compute

# A row is a multiple of every driver's alignment for sub-buffers.
ROW_BYTES = 4096
COPY = cl.MemFlags.READ_WRITE | cl.MemFlags.COPY_HOST_PTR
ADDRESSING = [cl.AddressingMode[name] for name in ("CLAMP", "CLAMP_TO_EDGE", "CLAMP")]
PIXELS = cl.ImageFormat(
    image_channel_order=cl.ChannelOrder.RGBA, image_channel_data_type=cl.ChannelType.FLOAT
)


class Loop:
    """``run()`` makes a case's launches, and ``text`` is its source."""

    def __init__(self, launcher, case):
        case, self.out = launcher.adapt(case), launcher.buffer(np.zeros(1, np.int32))
        self.read, self.finish = functools.partial(launcher.read, self.out), launcher.finish
        names = {"kernel": launcher.kernel(case), "out": self.out} | launcher.names
        names["local"], columns, body = case.local_size, {}, []
        for argument in case.arguments:
            name, values = argument.name, launcher.values(argument)
            if argument.kind == "slice":
                names[f"{name}_whole"] = launcher.table(argument)
                body.append(f"{name} = {launcher.slicing(argument, f'{name}_whole', name)}")
            elif argument.form == "fresh":
                body.append(f"{name} = LocalMemory({name})")
            if argument.changes or argument.kind == "slice" or argument.form == "fresh":
                columns[name] = values
            else:
                names[name] = values[0]
        # A value that the loop makes anew counts as a change.
        listed = ["out", *(argument.name for argument in case.arguments)]
        setting = {at: name for at, name in enumerate(listed) if case.sets_all or name in columns}
        columns["size"] = [launcher.size(tuple(map(case.size_type, each))) for each in case.sizes]
        names["size"], names["rows"] = columns["size"][0], [*zip(*columns.values(), strict=True)]
        kept = {at: name for at, name in enumerate(listed) if at not in setting}
        exec("\n".join(launcher.set_up(case, kept)), names)
        lines = [f"for {', '.join(columns)}, in rows:", *body, *launcher.launch(case, setting)]
        self.text = "\n    ".join(lines)
        exec("def run():\n " + self.text.replace("\n", "\n "), names)
        self.run, self.names = names["run"], names


class Launcher:
    def adapt(self, case):
        return case

    def values(self, argument):
        made = {value: self.value(argument, value) for value in set(argument.values)}
        return [made[value] for value in argument.values]

    def value(self, argument, value):
        kind, dtype = argument.kind, argument.dtype
        if argument.form == "dict":
            return dict(zip(dtype.names, value, strict=True))
        if kind in ("scalar", "vector", "struct"):
            return numpy_value(argument, value) if argument.form == "NumPy" else value
        if kind == "local":
            return value if argument.form == "fresh" else self.names["LocalMemory"](value)
        if kind == "slice":
            return value * ROW_BYTES
        if kind == "sampler":
            return self.sampler(ADDRESSING[value])
        if kind == "image":
            return self.image(np.full((4, 4, 4), value + 1, np.float32))
        return getattr(self, kind)(np.full(256, value + 1, dtype))

    def table(self, argument):
        rows = np.arange(1, ROWS + 1, dtype=argument.dtype)
        return self.buffer(rows.repeat(ROW_BYTES // rows.itemsize))

    def size(self, size):
        return size

    def set_up(self, case, kept):
        return self.set_each(kept)

    def set_each(self, setting):
        return [f"kernel.set_arg({at}, {name})" for at, name in setting.items()]

    def finish(self):
        self.queue.finish()


def numpy_value(argument, value):
    if argument.kind == "vector":
        return getattr(cltypes, f"make_{argument.c_type}")(*value)[()]
    return np.array(value, argument.dtype)[()]


class Typed(Launcher):
    def __init__(self, device, program):
        self.context, self.program = device.context, program
        self.queue = cl.CommandQueue(self.context, device.handle)
        self.names = {"queue": self.queue, "LocalMemory": cl.LocalMemory, "cl": cl}

    def kernel(self, case):
        return cl.Kernel(self.program.handle, case.name)

    def buffer(self, array):
        return self.context.create_buffer(COPY, host_ptr=array)

    def svm(self, array):
        allocation = self.context.svm_alloc(cl.SVMMemFlags.READ_WRITE, array.nbytes)
        self.queue.enqueue_svm_mem_fill(allocation, array[:1]).wait()
        return allocation

    def image(self, pixels):
        return self.context.create_image2d(COPY, PIXELS, *pixels.shape[1::-1], host_ptr=pixels)

    def sampler(self, addressing):
        return cl.Sampler(self.context, False, addressing, cl.FilterMode.NEAREST)

    def slicing(self, argument, whole, start):
        return f"{whole}.create_sub_buffer(cl.BufferRegion(origin={start}, size={ROW_BYTES}))"

    def launch(self, case, setting):
        verb = "enqueue" if case.wants_event else "submit"
        together = [f"kernel.set_args({', '.join(setting.values())})"]
        lines = together if case.sets_all else self.set_each(setting)
        return [*lines, f"queue.{verb}_nd_range_kernel(kernel, size, local)"]

    def read(self, out):
        self.queue.enqueue_read_buffer(out, found := np.empty(1, np.int32))
        return found[0]


class Compute(Typed):
    def __init__(self, device, program):
        super().__init__(device, program)
        self.device, self.finish = device, device.finish
        self.names = {"LocalMemory": compute.LocalMemory}

    def kernel(self, case):
        return self.program.kernel(case.name)

    def buffer(self, array):
        buffer = self.device.empty(array.shape, array.dtype)
        buffer.copy_from(array)
        return buffer

    def value(self, argument, value):
        if argument.kind != "slice":
            return super().value(argument, value)
        return value if argument.form == "row" else value * ROW_BYTES // argument.dtype.itemsize

    def table(self, argument):
        whole = super().table(argument)
        return self.buffer(whole.numpy().reshape(ROWS, -1)) if argument.form == "row" else whole

    def slicing(self, argument, whole, start):
        end = f":{start} + {ROW_BYTES // argument.dtype.itemsize}" * (argument.form == "range")
        return f"{whole}[{start}{end}]"

    def size(self, size):
        return size if len(size) > 1 else size[0]

    def set_each(self, setting):
        return [f"kernel.set_arg({name!r}, {name})" for name in setting.values()]

    def set_up(self, case, kept):
        sizes = ["kernel.global_size(size).local_size(local)"] * (not case.sets_all)
        return self.set_each(kept) + sizes

    def launch(self, case, setting):
        verb = "launch" if case.wants_event else "dispatch"
        if case.sets_all:
            sizes = "global_size=size" + ", local_size=local" * bool(case.local_size)
            return [f"kernel.{verb}({', '.join(setting.values())}, {sizes})"]
        return [
            *self.set_each(setting),
            f"kernel{'.global_size(size)' * case.size_changes}.{verb}()",
        ]

    def read(self, out):
        return out.numpy()[0]


class PyOpenCL(Launcher):
    """As it comes, it takes only NumPy's scalars. With ``declares`` it is told their types."""

    def __init__(self, device, program, declares):
        self.context = pyopencl.Context.from_int_ptr(int(device.context))
        self.program = pyopencl.Program.from_int_ptr(int(program.handle))
        self.queue, self.declares = pyopencl.CommandQueue(self.context), declares
        self.names = {"queue": self.queue, "LocalMemory": pyopencl.LocalMemory}
        self.names["enqueue"] = pyopencl.enqueue_nd_range_kernel

    def kernel(self, case):
        kernel = pyopencl.Kernel(self.program, case.name)
        if self.declares:
            kernel.set_scalar_arg_dtypes([None, *map(self._declared_type, case.arguments)])
        return kernel

    def adapt(self, case):
        """Declared types serve only a call with all arguments, which can beat setting a few."""
        return case._replace(sets_all=True) if self.declares else case

    def _declared_type(self, argument):
        is_value = argument.kind in ("scalar", "vector", "struct")
        return numpy_value(argument, argument.values[0]).dtype if is_value else None

    def value(self, argument, value):
        if argument.kind == "scalar" and self.declares:
            return super().value(argument, value)
        is_value = argument.kind in ("scalar", "vector", "struct")
        return numpy_value(argument, value) if is_value else super().value(argument, value)

    def buffer(self, array):
        return pyopencl.Buffer(self.context, int(COPY), hostbuf=array)

    def svm(self, array):
        flags = pyopencl.svm_mem_flags.READ_WRITE
        allocation = pyopencl.SVMAllocation(self.context, array.nbytes, 0, flags)
        pyopencl.enqueue_svm_memfill(self.queue, allocation, array[:1]).wait()
        return allocation

    def image(self, pixels):
        kind = pyopencl.ImageFormat(pyopencl.channel_order.RGBA, pyopencl.channel_type.FLOAT)
        return pyopencl.create_image(self.context, int(COPY), kind, (4, 4), hostbuf=pixels)

    def sampler(self, addressing):
        return pyopencl.Sampler(self.context, False, int(addressing), int(cl.FilterMode.NEAREST))

    def slicing(self, argument, whole, start):
        return f"{whole}.get_sub_region({start}, {ROW_BYTES})"

    def launch(self, case, setting):
        if case.sets_all:
            return [f"kernel(queue, size, local, {', '.join(setting.values())})"]
        return [*self.set_each(setting), "enqueue(queue, kernel, size, local)"]

    def read(self, out):
        pyopencl.enqueue_copy(self.queue, found := np.empty(1, np.int32), out)
        return found[0]


class C(PyOpenCL):
    """PyOpenCL makes its objects, and ``launches`` in opencl.c reads the work from a table."""

    BYTES, SVM, SLICE, LAUNCH = range(4)

    def __init__(self, device, program):
        super().__init__(device, program, declares=False)

    def loop(self, case):
        loop, steps = Loop(self, case), []
        kernel, held = loop.names["kernel"], [loop.out]
        columns = [[self._step(None, loop.out, held)] * LAUNCHES]
        for argument in case.arguments:
            whole = loop.names.get(f"{argument.name}_whole")
            columns.append([self._step(argument, v, held, whole) for v in self.values(argument)])
        is_set = [
            False,
            *(a.changes or a.form in ("fresh", "row", "range") for a in case.arguments),
        ]
        for turn, size in enumerate(case.sizes):
            for at, column in enumerate(columns):
                if case.sets_all or is_set[at]:
                    steps.append((column[turn][0], at, *column[turn][1:]))
            sizes = [np.array(each, np.uintp) for each in (size, case.local_size) if each]
            held += sizes
            steps.append((self.LAUNCH, len(size), *[each.ctypes.data for each in sizes], 0)[:4])
        table = np.array(steps, np.uintp)
        handles = self.queue.int_ptr, kernel.int_ptr
        in_c = on_opencl("launches", *handles, case.wants_event, ROW_BYTES, len(table), table)
        loop.run, loop.text, loop.held = functools.partial(in_c, 1), "", held
        return loop

    def _step(self, argument, value, held, whole=None):
        """Returns what to do, a size or a start, and an address."""
        kind = argument.kind if argument else "buffer"
        held.append(value)
        if kind == "slice":
            return self.SLICE, value, whole.int_ptr
        if kind == "svm":
            return self.SVM, 0, value.svm_ptr
        if kind == "local":
            return self.BYTES, value if argument.form == "fresh" else value.size, 0
        is_handle = kind in ("buffer", "image", "sampler")
        held.append(data := np.array(ctypes.c_size_t(value.int_ptr) if is_handle else value))
        return self.BYTES, data.nbytes, data.ctypes.data
