"""Three programs on kernels that others wrote. Each is written once, and runs on either library.

This runs one of them in a process of its own, which imports only that library, and prints the
seconds from source to result. Usage: applications.py PROGRAM LIBRARY DEVICE SOURCES RESULT
"""

import sys
import time
from functools import partial
from pathlib import Path

import numpy as np

F32 = np.float32


class Kernelbind:
    def __init__(self, name):
        from kernelbind import cl, compute

        self.cl, self.device = cl, compute.open_device("cl", name=name)
        self.build, self.local = self.device.program, compute.LocalMemory
        self.zeros, self.upload = self.device.zeros, self.device.buffer

    def kernel(self, program, name, types):
        dispatch = program.kernel(name).dispatch
        return lambda size, local, *values: dispatch(*values, global_size=size, local_size=local)

    def image(self, pixels):
        cl = self.cl
        kind = cl.ImageFormat(
            image_channel_order=cl.ChannelOrder.R, image_channel_data_type=cl.ChannelType.FLOAT
        )
        flags = cl.MemFlags.COPY_HOST_PTR
        return self.device.context.create_image2d(flags, kind, *pixels.shape[::-1], host_ptr=pixels)

    def write(self, buffer, array):
        buffer.copy_from(array)

    def read(self, buffer, shape, dtype):
        return buffer.numpy()


class PyOpenCL:
    def __init__(self, name):
        import pyopencl as cl

        found = [d for p in cl.get_platforms() for d in p.get_devices() if name in d.name]
        self.cl, self.context, self.local = cl, cl.Context(found[:1]), cl.LocalMemory
        self.queue = cl.CommandQueue(self.context)

    def build(self, source, options):
        return self.cl.Program(self.context, source).build(options)

    def kernel(self, program, name, types):
        """``types`` has NumPy's letter for each scalar, and a dash for any other argument."""
        kernel = self.cl.Kernel(program, name)
        kernel.set_scalar_arg_dtypes([None if each == "-" else np.dtype(each) for each in types])
        return partial(kernel, self.queue)

    def zeros(self, shape, dtype):
        nbytes = int(np.prod(shape)) * np.dtype(dtype).itemsize
        buffer = self.cl.Buffer(self.context, self.cl.mem_flags.READ_WRITE, nbytes)
        self.cl.enqueue_fill_buffer(self.queue, buffer, np.int32(0), 0, nbytes)
        return buffer

    def upload(self, array):
        return self.cl.Buffer(self.context, self.cl.mem_flags.COPY_HOST_PTR, hostbuf=array)

    def image(self, pixels):
        cl = self.cl
        kind = cl.ImageFormat(cl.channel_order.R, cl.channel_type.FLOAT)
        flags = cl.mem_flags.COPY_HOST_PTR
        return cl.create_image(self.context, flags, kind, pixels.shape[::-1], hostbuf=pixels)

    def write(self, buffer, array):
        self.cl.enqueue_copy(self.queue, buffer, array)

    def read(self, buffer, shape, dtype):
        self.cl.enqueue_copy(self.queue, found := np.empty(shape, dtype), buffer)
        return found


def joined(folder, *names):
    """pyFAI drops the includes too, when it joins its files."""
    lines = (line for name in names for line in (folder / name).read_text("utf-8").splitlines())
    return "\n".join(line for line in lines if not line.startswith("#include"))


def picture(rng, side):
    """Returns blobs of many sizes, with noise."""
    axis, (x, y, width) = np.arange(side), rng.uniform(0, side, (3, 150, 1))
    across, down = (np.exp(-(((axis - at) / (2 + width / 40)) ** 2)) for at in (x, y))
    return (100 * down.T @ across + rng.normal(0, 2, (side, side))).astype(F32)


def denoise(sources, rng):
    """gputools' non-local means: 2D images, and five launches for each shift."""
    source, reach = joined(sources / "gputools/denoise/kernels", "nlm2.cl"), 5
    pixels = picture(rng, side := 128)
    size = side, side

    def run(api):
        program = api.build(source, f"-D FS=2 -D BS={reach}")
        compare = api.kernel(program, "dist", "--ii")
        blur = api.kernel(program, "convolve", "--i")
        adders = [api.kernel(program, f"compute{way}", "----iiiif") for way in ("Plus", "Minus")]
        image, (a, b, distances) = api.image(pixels), (api.image(0 * pixels) for _ in range(3))
        total, weights = api.zeros(size, F32), api.zeros(size, F32)
        for dx in range(reach + 1):
            for dy in range(-reach, reach + 1):
                compare(size, None, image, a, dx, dy)
                blur(size, None, a, b, 1)
                blur(size, None, b, distances, 2)
                for add in adders if dx else adders[:1]:
                    add(size, None, image, distances, total, weights, side, side, dx, dy, 3.0)
        return api.read(total, size, F32) / api.read(weights, size, F32)

    return run


def keypoints(sources, rng):
    """The first stages of silx's SIFT: structs, local memory, and sizes that halve."""
    names = "sift gaussian convolution algebra preprocess image".split()
    source = joined(sources / "silx/resources/opencl/sift", *(f"{name}.cl" for name in names))
    pixels, most, group = picture(rng, 256), 4096, (64,)
    point = np.dtype([(name, F32) for name in ("value", "row", "col", "scale")])

    def run(api):
        program = api.build(source, "")
        bell = api.kernel(program, "gaussian", "-fi--")
        across = api.kernel(program, "horizontal_convolution", "---iii")
        down = api.kernel(program, "vertical_convolution", "---iii")
        subtract = api.kernel(program, "combine", "-f-f-iii")
        find = api.kernel(program, "local_maxmin", "--ififf-iiii")
        shrink = api.kernel(program, "shrink", "--iiiiii")
        filters = [(api.zeros(64, F32), 11 + 4 * scale) for scale in range(5)]
        for scale, (taps, length) in enumerate(filters):
            bell(group, group, taps, 1.2 * 1.26**scale, length, api.local(256), api.local(256))
        scales = [api.upload(pixels), *(api.zeros(pixels.shape, F32) for _ in filters)]
        spare, differences = api.zeros(pixels.shape, F32), api.zeros((5, *pixels.shape), F32)
        points, counter = api.zeros(most, point), api.zeros(1, np.int32)
        for octave in range(4):
            size = side, _ = len(pixels) >> octave, len(pixels) >> octave
            for scale, (taps, length) in enumerate(filters):
                sharp, soft = scales[scale : scale + 2]
                across(size, (8, 8), sharp, spare, taps, length, *size)
                down(size, (8, 8), spare, soft, taps, length, *size)
                subtract(size, (8, 8), soft, -1.0, sharp, 1.0, differences, scale, *size)
            limits = 5, 0.5, 1 << octave, 0.08, 0.06
            for scale in 1, 2, 3:
                find(size, (8, 8), differences, points, *limits, counter, most, scale, *size)
            half = side // 2, side // 2
            shrink(half, (8, 8), scales[3], scales[0], 2, 2, *size, *half)
        found = api.read(points, most, point)[: api.read(counter, 1, np.int32)[0]]
        return np.sort(found, order=["row", "col", "scale", "value"]).view(F32)

    return run


def integrate(sources, rng):
    """pyFAI's azimuthal integration of a series of frames: 23 arguments, vectors, local memory."""
    source = joined(sources / "silx/resources/opencl", "doubleword.cl") + "\n"
    names = "preprocess memset ocl_azim_CSR collective/reduction".split()
    source += joined(sources / "pyFAI/resources/openCL", *(f"{name}.cl" for name in names))
    side, bins, group = 128, 64, 32
    frames = rng.poisson(picture(rng, side).clip(1), (200, side, side)).astype(F32)
    radii = np.hypot(*np.indices((side, side)) - side / 2).ravel()
    rings = (radii * (bins - 1) / radii.max()).astype(np.int32)
    indices = np.argsort(rings, kind="stable").astype(np.int32)
    starts = np.searchsorted(rings[indices], np.arange(bins + 1)).astype(np.int32)
    flat, mask = rng.uniform(0.9, 1.1, side**2).astype(F32), (radii < 2).astype(np.int8)

    def run(api):
        program = api.build(source, f"-D NBINS={bins} -D NIMAGE={side**2} -D X87_VOLATILE=")
        correct = api.kernel(program, "corrections4", "-b-" + "b-" * 7 + "bfffb-")
        gather = api.kernel(program, "csr_integrate4", "----ifb-----")
        matrix = [api.upload(each) for each in (np.ones(side**2, F32), indices, starts)]
        frame, corrected = api.zeros((side, side), F32), api.zeros((side**2, 4), F32)
        sums, curves = api.zeros((bins, 8), F32), [api.zeros(bins, F32) for _ in range(3)]
        factors, masked, found = api.upload(flat), api.upload(mask), []
        corrections = 2, frame, 0, factors, 0, factors, 1, factors, *(0, factors) * 3, 1, masked
        for turn, pixels in enumerate(frames):
            api.write(frame, pixels)
            monitor = 1 + turn / 1000
            correct((side**2,), (64,), frame, *corrections, 0, 0.0, 0.0, monitor, 0, corrected)
            shared = api.local(32 * group)
            gather(
                (bins * group,), (group,), corrected, *matrix, bins, 0.0, 2, sums, *curves, shared
            )
            found.append(api.read(curves[0], bins, F32))
        return np.array(found)

    return run


PROGRAMS = {"gputools": denoise, "silx": keypoints, "pyFAI": integrate}
LIBRARIES = {"ours": Kernelbind, "theirs": PyOpenCL}

if __name__ == "__main__":
    program, library, device, sources, result = sys.argv[1:]
    run, api = (
        PROGRAMS[program](Path(sources), np.random.default_rng(0)),
        LIBRARIES[library](device),
    )
    start = time.perf_counter()
    found = run(api)
    print(time.perf_counter() - start)
    np.save(result, found)
