"""A driver may run kernels on the thread that waits, which needs the main thread's stack."""

import resource

import pytest

from support import machine

MIB = 1 << 20
LARGE_KERNEL = '''
    import numpy as np
    from kernelbind import compute
    device = next(d for d in compute.devices("cl") if "Intel" in d.handle.platform.name)
    kernel = device.program("""kernel void total(global int *sums, int n, int step) {
        int numbers[750000], sum = 0;
        for (int i = 0; i < n; i++) numbers[i] = i % 3;
        for (int i = 0; i < 4 * n; i++) sum += numbers[i * step % n];
        sums[get_global_id(0)] = sum;
    }""").kernel("total")
    for _ in range(4):
        sums = np.zeros(16, np.int32)
        kernel(sums, 750_000, 7, global_size=16, local_size=1)
        assert (sums == 3_000_000).all()
'''
MEASURE = """
    #define _GNU_SOURCE
    #include <pthread.h>
    int measure(size_t *size, size_t unused) {
        pthread_attr_t attributes;
        pthread_getattr_np(pthread_self(), &attributes);
        return pthread_attr_getstacksize(&attributes, size);
    }"""


@pytest.fixture
def lift_limit():
    """The C library reads the limit when a process starts, so the children inherit it."""
    usual = resource.getrlimit(resource.RLIMIT_STACK)
    if usual[1] != resource.RLIM_INFINITY:
        pytest.skip("the stack has a hard limit")

    def lift(limit):
        resource.setrlimit(resource.RLIMIT_STACK, (limit, usual[1]))
        if resource.getrlimit(resource.RLIMIT_STACK)[0] != limit:
            pytest.skip("the system ignores a change of the stack's limit, as qemu-user does")

    yield lift
    resource.setrlimit(resource.RLIMIT_STACK, usual)


def test_large_private_arrays_fit_with_an_unlimited_stack(lift_limit):
    machine.driver_file("vendors/intel.icd")
    lift_limit(resource.RLIM_INFINITY)
    machine.run_python(LARGE_KERNEL)


@pytest.mark.parametrize(("limit", "least"), [(resource.RLIM_INFINITY, 256), (24 * MIB, 24)])
def test_each_waiting_thread_has_the_main_threads_stack(lift_limit, tmp_path, limit, least):
    (tmp_path / "measure.c").write_text(MEASURE)
    library = machine.compile_library(tmp_path / "measure.c", tmp_path / "libmeasure.so")
    program = """
        import sys, threading, cffi
        from kernelbind.runtime import primitives, waits
        ffi = cffi.FFI()
        ffi.cdef("int measure(size_t, size_t);")
        library = ffi.dlopen(sys.argv[1])
        measure = primitives.Function(library.measure)
        first, second = primitives.new_block(8), primitives.new_block(8)
        threading.stack_size(1 << 18)
        waits.hand_over(measure, first.address, 0, None, 0)
        waits._hand_to_new_thread(measure, second.address, 0, [])
        assert threading.stack_size() == 1 << 18
        print(min(first.word(), second.word()))
    """
    lift_limit(limit)
    assert int(machine.run_python(program, library)) >= least * MIB
