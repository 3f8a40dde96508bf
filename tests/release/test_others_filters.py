"""Two of silx's filters, with each launch made by compute on silx's own queue and arrays."""

import numpy as np
import pyopencl
import pyopencl.array
import pytest

from kernelbind import compute
from support import machine, opencl

pytestmark = [pytest.mark.release, pytest.mark.filterwarnings("ignore")]
IMAGE = np.random.default_rng(0).random((96, 80), np.float32)


@pytest.fixture(scope="module", params=opencl.PLATFORM_NAMES)
def context(request):
    device = opencl.find_platform(request.param).devices()[0]
    return pyopencl.Context([pyopencl.Device.from_int_ptr(int(device))])


@pytest.fixture(autouse=True)
def with_silx(monkeypatch):
    monkeypatch.syspath_prepend(next(machine.driver_file("others-kernels").rglob("site-packages")))


class OurKernels:
    """Takes the place of a filter's kernels, and is called as PyOpenCL's are."""

    def __init__(self, theirs, *arrays):
        self.device = compute.Device.from_queue(theirs.queue)
        built = theirs.program
        options = built.get_build_info(theirs.queue.device, pyopencl.program_build_info.OPTIONS)
        self.program = self.device.program(built.get_info(pyopencl.program_info.SOURCE), options)
        # silx passes an array's memory. The array itself lets compute check its dtype too.
        self.arrays, self.arrays_passed = {array.data.int_ptr: array for array in arrays}, 0

    def get_kernel(self, name):
        def launch(queue, global_size, local_size, *given):
            values = [self.arrays.get(getattr(each, "int_ptr", None), each) for each in given]
            self.arrays_passed += sum(isinstance(each, pyopencl.array.Array) for each in values)
            sizes = {"global_size": global_size, "local_size": local_size}
            return self.program.kernel(name).launch(*values, **sizes).to_pyopencl()

        return launch

    __getattr__ = get_kernel


@pytest.fixture(autouse=True)
def from_source(monkeypatch):
    """A program from PyOpenCL's cache would have no source."""
    build = pyopencl.Program.build
    monkeypatch.setattr(
        pyopencl.Program, "build", lambda *given, **named: build(*given, **named, cache_dir=False)
    )


def test_the_separable_convolution(context):
    from silx.opencl.convolution import Convolution

    weights = np.array([1, 4, 6, 4, 2], np.float32)
    options = {"ctx": context, "extra_options": {"dont_use_textures": True}}
    expected = Convolution(IMAGE.shape, weights, **options)(IMAGE)
    moved = Convolution(IMAGE.shape, weights, **options)
    ours = OurKernels(moved, moved.data_in, moved.data_tmp, moved.data_out, moved.d_kernel)
    moved.kernels = ours
    with ours.device.profile() as profile:
        found = moved(IMAGE)
    assert [command.name for command in profile.commands] == ["convol_1D_X", "convol_1D_Y"]
    assert ours.arrays_passed == 6 and expected.min() > 0
    np.testing.assert_array_equal(found, expected)


def test_the_median_filter(context):
    from silx.opencl.medfilt import MedianFilter2D

    expected = MedianFilter2D(IMAGE.shape, (5, 5), ctx=context)(IMAGE)
    moved = MedianFilter2D(IMAGE.shape, (5, 5), ctx=context)
    arrays = [
        pyopencl.array.Array(moved.queue, IMAGE.shape, np.float32, data=moved.cl_mem[name])
        for name in ("image", "result")
    ]
    moved.kernels = ours = OurKernels(moved, *arrays)
    with ours.device.profile() as profile:
        found = moved(IMAGE)
    assert [command.name for command in profile.commands] == ["medfilt2d"]
    assert ours.arrays_passed == 2 and expected[40, 30] == np.median(IMAGE[38:43, 28:33])
    np.testing.assert_array_equal(found, expected)
