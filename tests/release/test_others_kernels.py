"""Kernels that others wrote. What each argument takes is asked of the driver, through PyOpenCL."""

import re

import numpy as np
import pyopencl
import pyopencl.algorithm
import pyopencl.array
import pyopencl.clrandom
import pytest
from pyopencl import cltypes

from kernelbind import cl, compute
from support import machine, opencl

pytestmark = [pytest.mark.release, pytest.mark.timeout(1800), pytest.mark.filterwarnings("ignore")]
INFO, SPACE = pyopencl.kernel_arg_info, pyopencl.kernel_arg_address_qualifier


@pytest.fixture(scope="module")
def device():
    return next(
        d for d in compute.devices("cl") if opencl.PLATFORM_NAMES["intel"] in d.handle.platform.name
    )


@pytest.fixture(scope="module")
def queue(device):
    return pyopencl.CommandQueue.from_int_ptr(int(device.queue))


def test_pyopencls_own(device, queue, monkeypatch):
    sources = {}
    build = pyopencl.Program.build

    def building(program, options=(), *rest, **keywords):
        options = options if isinstance(options, str) else " ".join(options or ())
        # One from its cache would have no source.
        built = build(program, options, *rest, **keywords | {"cache_dir": False})
        sources[built.get_info(pyopencl.program_info.SOURCE), options] = built
        return built

    monkeypatch.setattr(pyopencl.Program, "build", building)
    x = pyopencl.clrandom.rand(queue, 1000, np.float32)
    keys, z = (x * 100).astype(np.int32), x * np.complex64(1j)
    pyopencl.array.sum(z * z), pyopencl.array.max(x), pyopencl.array.dot(x, x)
    (
        pyopencl.array.cumsum(keys),
        pyopencl.array.take(x, keys),
        pyopencl.array.if_positive(x > 0.5, x, x),
    )
    pyopencl.algorithm.copy_if(keys, "ary[i] > 50"), pyopencl.algorithm.unique(keys)
    pyopencl.algorithm.RadixSort(queue.context, "int *keys", "keys[i]", ["keys"])(keys, key_bits=8)
    monkeypatch.undo()
    include = f" -I {pyopencl._find_pyopencl_include_path()}"
    assert sum(set_all(device, queue, text, options + include) for text, options in sources) > 100


def test_darktables(device, queue):
    folder = machine.driver_file("darktable/usr/share/darktable/kernels")
    names = re.findall(r"^(\S+\.cl)\s", (folder / "programs.conf").read_text(), re.M)
    sources = [(folder / name).read_text() for name in names]
    assert sum(set_all(device, queue, text, f"-I {folder}") for text in sources) > 1000


def set_all(device, queue, source, options):
    """Returns how many arguments were given a value."""
    options += " -cl-std=CL1.2 -cl-kernel-arg-info"
    ours, count = device.program(source, options), 0
    theirs = pyopencl.Program(queue.context, source).build(options, cache_dir=False)
    for told in theirs.all_kernels():
        kernel = ours.kernel(told.function_name)
        for at in range(told.num_args):
            name, space = (
                told.get_arg_info(at, k) for k in (INFO.TYPE_NAME, INFO.ADDRESS_QUALIFIER)
            )
            if name.startswith("image"):
                value = image(device, name)
            elif space == SPACE.LOCAL:
                value = compute.LocalMemory(64)
            else:
                item = re.sub(r"\*|\[\d+\]|\bconst\b|__global", "", name).strip()
                dtype = dtype_of(queue, source, options, item)
                value = device.zeros(36, dtype) if "*" in name else np.zeros((), dtype)
            kernel.set_arg(at, value)
            count += 1
    return count


def image(device, name):
    kind = cl.MemObjectType[name.removesuffix("_t").upper()]
    sizes = {"image_width": 2, "image_height": 2, "image_depth": 2 * ("3d" in name)}
    return device.context.create_image(0, opencl.RGBA8, cl.ImageDesc(image_type=kind, **sizes))


_MEASURED = {}


def dtype_of(queue, source, options, name):
    """A typedef of a number is that number. Of any other type only the size is asked."""
    if hasattr(cltypes, name):
        return np.dtype(getattr(cltypes, name))
    if (source, name) not in _MEASURED:
        numbers = [
            "char",
            "uchar",
            "short",
            "ushort",
            "int",
            "uint",
            "long",
            "ulong",
            "float",
            "double",
        ]
        tests = [f"__builtin_types_compatible_p({name}, {number})" for number in numbers]
        body = "".join(f"o[{at}] = {t};" for at, t in enumerate([f"sizeof({name})", *tests]))
        text = f"{source}\nkernel void measured(global int *o) {{ {body} }}"
        out = pyopencl.array.zeros(queue, 1 + len(tests), np.int32)
        pyopencl.Program(queue.context, text).build(options).measured(queue, (1,), None, out.data)
        size, *same = out.get()
        _MEASURED[source, name] = (
            getattr(cltypes, numbers[same.index(1)]) if any(same) else f"V{size}"
        )
    return np.dtype(_MEASURED[source, name])
