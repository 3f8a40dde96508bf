import re

from support import machine

PROGRAM = """
    import logging, sys
    import numpy as np
    from kernelbind import cl, compute, ze
    logging.basicConfig(stream=sys.stdout, format="%(name)s %(message)s")
    device = compute.open_device("cl")
    x = np.ones(64, np.float32)
    kernel = device.program("kernel void twice(global float *x) { x[get_global_id(0)] *= 2; }")
    kernel.kernel("twice").set_args(device.buffer(x)).global_size(64).dispatch().dispatch().finish()
    compute.open_device("ze")
    assert compute.matmul(x[None], x[:, None]) == 64
    try:
        device.context.create_buffer(cl.MemFlags.READ_ONLY, 0)
    except (cl.Error, ValueError):
        print("kernelbind.runtime.trace" in sys.modules)
"""


def test_each_call_is_logged_with_decoded_arguments_its_result_and_its_time():
    machine.driver_file("own")
    log = machine.run_python(PROGRAM, KERNELBIND_TRACE=1)
    launch = (
        r"kernelbind.trace clEnqueueNDRangeKernel\(.*global_work_size=\[64\].* -> SUCCESS \[\S+ us"
    )
    assert len(re.findall(launch, log)) == 2
    flags = r"flags=READ_WRITE\|COPY_HOST_PTR"
    assert re.search(rf"clCreateBuffer\(.*{flags}, size=256, .*errcode_ret=&SUCCESS", log)
    assert re.search(r"errcode_ret=&INVALID_\w+\) -> NULL", log) and "kernel_name='twice'" in log
    assert re.search(r"zeCommandListCreateImmediate\(.*=&\{stype=", log)
    assert "dnnl_brgemm_execute(" in log and "dnnl_brgemm_get_B_pack_type(" in log


def test_when_it_is_off_it_is_not_even_imported():
    machine.driver_file("own")
    assert machine.run_python(PROGRAM, KERNELBIND_TRACE=0) == "False"
