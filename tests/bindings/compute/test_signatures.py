"""Kernels' declarations, held against PyOpenCL and against what C lays out."""

import itertools
import random

import ml_dtypes
import numpy as np
import pyopencl
import pytest

from kernelbind import cl
from support import features
from support.opencl import SCALAR_TYPES

NUMBERS = {name: code for name, code in SCALAR_TYPES.items() if name != "double"}


class Types:
    """Makes random types, each with its dtype, its alignment and the paths to its numbers."""

    def __init__(self, seed):
        self.random, self.lines, self.count = random.Random(seed), [], itertools.count()

    def any(self, depth=2):
        name, code = self.random.choice([*NUMBERS.items()])
        kind = self.random.choice(["number", "vector", "enum"] + ["typedef", "struct"] * depth)
        new = f"t{next(self.count)}"
        if kind == "number":
            return name, np.dtype(code), int(code[1]), [("", code)]
        if kind == "vector":
            lanes = self.random.choice([2, 4])
            dtype = np.dtype([(f"s{at}", code) for at in range(lanes)])
            return f"{name}{lanes}", dtype, dtype.itemsize, [(f".{n}", code) for n in dtype.names]
        if kind == "enum":
            self.lines.append(f"typedef enum {{ {new}_low = -1, {new}_high }} {new};")
            return new, np.dtype("i4"), 4, [("", "i4")]
        if kind == "struct":
            return self.struct(new, depth)
        name, *rest = self.any(depth - 1)
        self.lines.append(f"typedef {name} {new};")
        return new, *rest

    def struct(self, new, depth):
        text, formats, offsets, paths, end, widest = "", [], [], [], 0, 1
        for at in range(self.random.randint(1, 3)):
            name, dtype, alignment, inner = self.any(depth - 1)
            shape = self.random.choice([(), (), (2,)])
            text += f"{name} f{at}{'[2]' * len(shape)}; "
            items = ["[0]", "[1]"] if shape else [""]
            paths += [(f".f{at}{item}{path}", code) for item in items for path, code in inner]
            formats.append(np.dtype((dtype, shape)))
            offsets.append(end + -end % alignment)
            end, widest = offsets[-1] + formats[-1].itemsize, max(widest, alignment)
        self.lines.append(f"typedef struct {{ {text}}} {new};")
        names, size = [f"f{at}" for at in range(len(formats))], end + -end % widest
        dtype = np.dtype({"names": names, "formats": formats, "offsets": offsets, "itemsize": size})
        return new, dtype, widest, paths


@pytest.mark.filterwarnings("ignore::pyopencl.CompilerWarning")
@pytest.mark.parametrize("seed", range(3))
@pytest.mark.executes
def test_a_kernel_sees_what_it_sees_through_pyopencl(target, seed):
    if target.device.api != "cl" or not target.takes_source:
        pytest.skip("PyOpenCL is given OpenCL C")
    features.require(target.device.handle, "OpenCL 2.0")
    types, data = Types(seed), np.random.default_rng(seed)
    parameters, reads, values = [], [], []
    for at in range(10):
        name, dtype, _, paths = types.any()
        array = data.integers(1, 100, 2 * dtype.itemsize, "u1").view(dtype)
        parameters.append(f"global const {name} *a{at}" if at % 2 else f"{name} a{at}")
        values.append(array if at % 2 else array[0])
        for path, code in paths:
            reads.append(f"{'as_int' * (code == 'f4')}(a{at}{'[1]' * (at % 2)}{path})")
    parameters.append("global atomic_int *counter")
    values.append(np.int32([seed + 1]))
    reads.append("atomic_load_explicit(counter, memory_order_relaxed, memory_scope_work_group)")
    body = "".join(f"out[{at}] = {read};\n" for at, read in enumerate(reads))
    source = "\n".join([*types.lines, f"kernel void k(global long *out, {', '.join(parameters)})"])
    source += f"{{\n{body}}}"
    ours, theirs = np.zeros((2, len(reads)), np.int64)
    target.kernel(source, "k")(ours, *values, global_size=1)

    context = pyopencl.Context([pyopencl.Device.from_int_ptr(int(target.device.handle))])
    queue, flags = pyopencl.CommandQueue(context), pyopencl.mem_flags.COPY_HOST_PTR
    given = [pyopencl.Buffer(context, flags, hostbuf=v) if v.ndim else v for v in (theirs, *values)]
    program = pyopencl.Program(context, source).build("-cl-std=CL3.0 -w", cache_dir=False)
    program.k(queue, (1,), None, *given)
    pyopencl.enqueue_copy(queue, theirs, given[0])
    assert theirs.all() and ours.tolist() == theirs.tolist()


KINDS = """
typedef struct { float re, im; } pair;
typedef struct { float a; int b[2]; } item;
typedef float row[4];
kernel void kinds(global pair *z, global const uchar *flags, global const char *text,
                  global const ushort *bits, global const row *rows, global const float (*more)[4],
                  global const item *items, float4 v) {
    z->im = flags[1] + text[1] + (bits[0] == 0x3f80) + rows[1][2] + more[1][3] + items->b[1] + v.w;
}"""


@pytest.mark.executes
def test_what_is_valid_passes_and_what_is_wrong_does_not(target):
    kernel, rows = target.kernel(KINDS, "kinds"), np.arange(8, dtype="f4").reshape(2, 4)
    z, swapped = np.zeros(1, "c8"), np.array([(0, (0, 200))], [("a", "f4"), ("b", ">i4", 2)])
    good = [z, np.array([False, True]), b"\0\x10", np.ones(1, ml_dtypes.bfloat16), rows, rows]
    good += [swapped, (0, 0, 0, np.int64(1000))]
    kernel(*good, global_size=1)
    assert z[0] == 1231j
    wrong = [(7, np.zeros((), "f8,f8"))]
    if target.takes_source:
        wrong += [
            (0, np.zeros(1, [("a", "f8")])),
            (6, np.zeros(1, "i4,f4,i4")),
            (4, rows.view("i")),
        ]
    for position, bad in wrong:
        with pytest.raises(TypeError, match=f"argument {position}"):
            kernel(*good[:position], bad, *good[position + 1 :], global_size=1)


@pytest.mark.executes
def test_a_pointer_that_the_compiler_retyped_takes_what_the_source_declared(target):
    source = """kernel void swap(global float *x) {
        x[get_global_id(0) + 1] = atomic_xchg(x + get_global_id(0), 2.0f);
    }"""
    x = np.float32([5, 0])
    target.kernel(source, "swap")(x, global_size=1)
    assert x.tolist() == [2, 5]


SCALE = "kernel void scale(global float *x, float a) { x[get_global_id(0)] *= a; }"


@pytest.mark.executes
def test_memory_of_the_typed_layer(target):
    kernel, numbers = target.kernel(SCALE, "scale"), target.device.empty(4, "f4").fill(2)
    kernel(numbers.handle, 3, global_size=4)
    assert numbers.numpy().tolist() == [6] * 4
    if target.device.api == "cl":
        features.require(target.device.handle, "OpenCL 2.0")
        queue, found = target.device.queue, np.zeros(4, "f4")
        shared = target.device.context.svm_alloc(0, 16)
        queue.enqueue_svm_memcpy(shared, np.ones(4, "f4"))
        kernel(shared, 5, global_size=4)
        kernel.handle.set_arg(0, shared)
        kernel.handle.set_arg(1, 5)
        queue.enqueue_nd_range_kernel(kernel.handle, 2)
        queue.enqueue_svm_memcpy(found, shared)
        assert found.tolist() == [25, 25, 5, 5]


@pytest.mark.filterwarnings("ignore::pyopencl.CompilerWarning")
@pytest.mark.executes
def test_a_kernel_of_pyopencls(target):
    if target.device.api != "cl":
        pytest.skip("it is an OpenCL kernel")
    context = pyopencl.Context.from_int_ptr(int(target.device.context))
    theirs = pyopencl.Program(context, SCALE).build(cache_dir=False).scale
    kernel, numbers = cl.Kernel.from_address(theirs.int_ptr), target.device.empty(4, "f4").fill(2)
    kernel.set_arg(0, numbers.handle)
    kernel.set_arg(1, np.float32(4))
    target.device.queue.enqueue_nd_range_kernel(kernel, 4)
    assert numbers.numpy().tolist() == [8] * 4
