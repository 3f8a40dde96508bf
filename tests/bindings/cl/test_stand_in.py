"""What no real driver at hand does, tested on a stand-in of ours."""

import textwrap

import pytest

from support import machine

SET_UP = """
import pytest
from kernelbind import cl, errors

def kernel_on(index):
    (device,) = cl.platforms()[index].devices()
    return cl.Kernel(cl.Context([device]).create_program_with_source(""), "k"), device
"""


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    folder = tmp_path_factory.mktemp("stand_in")
    source = machine.ROOT / "tests/drivers/opencl_stand_in.c"
    machine.compile_library(source, folder / "libOpenCL.so.1")
    # Only the versioned name is there, and the loader's usual search finds it.
    return lambda program: machine.run_python(
        SET_UP + textwrap.dedent(program), LD_LIBRARY_PATH=folder
    )


def test_an_enumeration_is_retried_if_the_count_grew(run):
    assert run("print([p.version[7:10] for p in cl.platforms()])") == "['2.0', '1.2']"


def test_a_platform_with_only_the_extension_gets_the_khr_function(run):
    program = """
    kernel, device = kernel_on(0)
    print(kernel.max_sub_group_size_for_ndrange(device, (8, 8)))
    print(kernel.sub_group_count_for_ndrange(device, (8, 8)))
    kernel, device = kernel_on(1)
    with pytest.raises(errors.NotAvailableError, match="has no subgroups"):
        kernel.sub_group_count_for_ndrange_khr(device, (8, 8))
    """
    assert run(program).split() == ["4", "16"]


def test_a_newer_call_fails_alone_and_names_its_version(run):
    program = """
    kernel, device = kernel_on(0)
    for call in (kernel.clone, lambda: cl.raw.lib.clSVMAlloc):
        print(pytest.raises(errors.NotAvailableError, call).value)
    """
    too_new, not_exported = run(program).splitlines()
    assert too_new == "clCloneKernel needs OpenCL 2.1, and Stand-in is OpenCL 2.0 stand-in"
    assert not_exported.endswith("does not export clSVMAlloc, which needs OpenCL 2.0")


def test_a_failure_is_raised_before_its_junk_is_decoded_or_destroyed(run):
    program = """
    (device,) = cl.platforms()[0].devices()
    print(pytest.raises(cl.OutOfResourcesError, lambda: device.vendor).value.function)
    print(pytest.raises(cl.OutOfHostMemoryError, cl.Context, [device], callback=print).value)
    print(ascii(device.name))
    """
    assert run(program).splitlines() == [
        "clGetDeviceInfo",
        "clCreateContext failed with OUT_OF_HOST_MEMORY (-6)",
        r"'Stand-in \ufffd'",
    ]
