import numpy
import pytest

from kernelbind import cl

SOURCE = """
kernel void total(global float *x, float factor) {
    x[get_global_id(0)] = factor * sub_group_reduce_add(x[get_global_id(0)]);
}"""


@pytest.mark.executes
def test_the_program_that_sets_the_names(runtime, monkeypatch, capsys):
    monkeypatch.setattr(cl, "platforms", lambda: [runtime.platform])
    runtime.kernel("kernel void k() {}", "k").max_sub_group_size_for_ndrange(runtime.device, [1])
    x = numpy.arange(256, dtype=numpy.float32)

    device = cl.platforms()[0].devices()[0]
    context = cl.Context([device])
    program = context.create_program_with_source(SOURCE)
    program.build(options="-cl-std=CL3.0")
    kernel = cl.Kernel(program, "total")
    print(device.name, device.platform.version, kernel.num_args)
    width = kernel.max_sub_group_size_for_ndrange(device, (64,))
    count = kernel.sub_group_count_for_ndrange(device, (64,))
    queue = cl.CommandQueue(context, device)
    buffer = context.create_buffer(cl.MemFlags.READ_WRITE, x.nbytes)
    queue.enqueue_write_buffer(buffer, x)
    kernel.set_arg(0, buffer)
    kernel.set_arg(1, numpy.float32(2))
    queue.enqueue_nd_range_kernel(kernel, (x.size,), local_work_size=(64,)).wait()
    queue.enqueue_read_buffer(buffer, x)

    assert width * count == 64 and capsys.readouterr().out.endswith(" 2\n")
    assert x.tolist() == (2 * numpy.arange(256).reshape(-1, width).sum(1).repeat(width)).tolist()
