import copy
import gc
import textwrap
import weakref
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from kernelbind import cl
from kernelbind import runtime as rt
from kernelbind.errors import ClosedError
from support import features, machine
from support.memory import churn, eventually
from support.opencl import SCALE

# For each reference-counted class: how to make one, and its name in C's functions.
COUNTED = {
    "Context": (lambda runtime: cl.Context([runtime.device]), "Context"),
    "CommandQueue": (
        lambda runtime: cl.CommandQueue(runtime.context, runtime.device),
        "CommandQueue",
    ),
    "Mem": (lambda runtime: runtime.buffer(bytes(4)), "MemObject"),
    "Sampler": (lambda runtime: runtime.context.create_sampler_with_properties(), "Sampler"),
    "Program": (lambda runtime: runtime.context.create_program_with_source(SCALE), "Program"),
    "Kernel": (lambda runtime: runtime.kernel(SCALE, "scale"), "Kernel"),
    "Event": (lambda runtime: runtime.context.create_user_event(), "Event"),
}


@pytest.mark.parametrize("name", COUNTED)
def test_close_releases_once_and_from_address_retains(runtime, name):
    create, c_name = COUNTED[name]
    handle, cls = create(runtime), getattr(cl, name)
    address = int(handle)
    pointer = cl.raw.ffi.cast(cls._c_type, address)
    assert getattr(cl.raw.lib, f"clRetain{c_name}")(pointer) == 0
    assert handle.reference_count == 2
    handle.close()
    handle.close()
    with pytest.raises(ClosedError, match=f"This {name} is closed"):
        _ = handle.reference_count
    with cls.from_address(address) as again:
        assert again.reference_count == 2
        assert getattr(cl.raw.lib, f"clRelease{c_name}")(pointer) == 0
        assert again.reference_count == 1
    assert repr(again) == f"<kernelbind.cl.{name} closed>"


def test_handles_compare_by_object_and_close_one_by_one(runtime):
    kernel = runtime.kernel(SCALE, "scale")
    first, second = kernel.program, kernel.program
    assert first == second and len({first, second}) == 1
    first.close()
    assert first != second and second.num_kernels == 1
    with pytest.raises(ClosedError, match="program: the Program is closed"):
        cl.Kernel(first, "scale")
    with pytest.raises(TypeError, match="can't be pickled or copied"):
        copy.copy(kernel)
    with pytest.raises(TypeError, match="no constructor"):
        cl.Mem()


def test_a_child_keeps_its_closed_parents(runtime):
    with (
        cl.Context([runtime.device]) as context,
        context.create_program_with_source(SCALE) as program,
    ):
        program.build()
        kernel = cl.Kernel(program, "scale")
    churn()
    assert kernel.program.context.devices == [runtime.device]


def test_a_kernel_lets_go_of_a_replaced_argument_and_of_all_when_closed(runtime):
    kernel, freed = runtime.kernel(SCALE, "scale"), []
    kernel.set_arg(1, 1)
    for label in ("first", "second"):
        with runtime.buffer(bytes(4)) as buffer:
            buffer.set_destructor_callback(lambda label=label: freed.append(label))
            kernel.set_arg(0, buffer)
        runtime.queue.enqueue_task(kernel).wait()
    assert eventually(lambda: freed == ["first"])
    kernel.close()
    assert eventually(lambda: freed == ["first", "second"])


@pytest.mark.executes
def test_an_asynchronous_call_keeps_its_memory_until_it_completes(runtime):
    gate, buffer = runtime.context.create_user_event(), runtime.buffer(bytes(4096))
    source = np.arange(1024, dtype=np.int32)
    watcher = weakref.ref(source)
    # Neither the queue nor the event is kept.
    cl.CommandQueue(runtime.context, runtime.device).enqueue_write_buffer(
        buffer, source, blocking=False, event_wait_list=[gate]
    ).command_queue.flush()
    del source
    churn()
    assert watcher() is not None
    gate.set_user_event_status()
    assert eventually(lambda: runtime.queue.finish() or watcher() is None)
    np.testing.assert_array_equal(runtime.read(buffer, "i4"), np.arange(1024))


@pytest.mark.live_device
@pytest.mark.parametrize("nbytes, most", [(64, 8), (1 << 20, 1)])
def test_transfers_that_nobody_waits_for_let_go_of_their_arrays(runtime, nbytes, most):
    queue, buffer, alive = runtime.queue, runtime.buffer(bytes(nbytes)), []
    for _ in range(50):
        alive.append(weakref.ref(source := np.zeros(nbytes, np.uint8)))
        queue.enqueue_write_buffer(buffer, source, blocking=False)
        assert sum(watcher() is not None for watcher in alive) <= most
        cl.raw.lib.clFinish(cl.raw.ffi.cast("void *", int(queue)))


@pytest.mark.executes
def test_an_event_is_left_alone_while_another_threads_call_makes_it(runtime):
    """A finished event stands in for the half-made one that PoCL writes before its call returns."""
    queue, array = cl.CommandQueue(runtime.context, runtime.device), np.zeros(4)
    pending, alive = rt.api_of(cl.Event).pending, weakref.ref(array)
    written = queue.enqueue_marker()
    written.wait()
    with ThreadPoolExecutor(1) as thread:
        things = (rt.readable(array, "array"),)
        call = thread.submit(pending.begin, cl.Event, rt.resource(queue), things).result()
    del array, things
    cl.raw.ffi.cast("uintptr_t *", call.event_address())[0] = int(written)
    try:
        pending.sweep_all()
        pending.drain()
        assert alive() is not None
    finally:
        call.withdraw()
    assert eventually(lambda: alive() is None)


@pytest.mark.executes
def test_a_blocking_call_gives_its_memory_back_at_once(runtime):
    target = bytearray(4)
    runtime.queue.enqueue_read_buffer(runtime.buffer(b"data"), target)
    target += b"!"
    assert target == b"data!"


def test_a_running_launch_keeps_a_replaced_argument(runtime):
    gate, kernel = runtime.context.create_user_event(), runtime.kernel(SCALE, "scale")
    memory = np.ones(4, "f4")
    watcher, queue = weakref.ref(memory), cl.CommandQueue(runtime.context, runtime.device)
    kernel.set_arg(0, runtime.context.create_buffer(cl.MemFlags.USE_HOST_PTR, host_ptr=memory))
    kernel.set_arg(1, 2)
    launched = queue.enqueue_nd_range_kernel(kernel, [4], event_wait_list=[gate])
    kernel.set_arg(0, None)
    del memory
    assert watcher() is not None
    gate.set_user_event_status()
    launched.wait()
    assert watcher() is None


def test_a_context_whose_callback_refers_to_it_is_collected(runtime):
    class Owner:
        def report(self, text):
            print(text)

    owner, freed = Owner(), []
    owner.context = cl.Context([runtime.device], callback=owner.report)
    owner.context.set_destructor_callback(lambda: freed.append(True))
    owner.buffer = owner.context.create_buffer(0, 4)
    del owner
    gc.collect()
    assert eventually(lambda: freed)


SET_UP = """
import os, sys, threading, time
import numpy as np
from kernelbind import cl
from kernelbind.errors import ClosedError, ForkError
from support.opencl import SCALE, Runtime
runtime = Runtime(sys.argv[1])
queue, kernel = runtime.queue, runtime.kernel(SCALE, "scale")
kernel.set_arg(1, 1)
"""


@pytest.mark.live_device
@machine.needs_fork
def test_an_inherited_handle_raises_in_a_forked_child(runtime):
    program = """
buffer = runtime.buffer(b"data")
buffer.set_destructor_callback(lambda: print("freed in", "parent" if child else "child"))
child = os.fork()
if not child:
    for call in (queue.finish, cl.platforms):
        try:
            call()
        except ForkError as error:
            print("spawn" in str(error), flush=True)
    buffer.close()
    os._exit(0)
assert os.waitpid(child, 0)[1] == 0
print(runtime.read(buffer, "S4")[0].decode())
"""
    assert machine.run_python(SET_UP + program, runtime.name).split()[:3] == [
        "True",
        "True",
        "data",
    ]


@pytest.mark.live_device
@machine.needs_fork
def test_import_then_fork_works(runtime):
    program = """
    import os, sys
    from kernelbind import cl
    cl.Context, cl.MemFlags, cl.raw.lib.CL_SUCCESS
    if child := os.fork():
        sys.exit(os.waitpid(child, 0)[1])
    from support.opencl import Runtime
    runtime = Runtime(sys.argv[1])
    print(runtime.read(runtime.buffer(b"child"), "S5")[0].decode())
    """
    assert machine.run_python(program, runtime.name) == "child"


def test_exit_with_live_handles_pending_work_and_callbacks(runtime):
    features.skip_for(runtime.device, features.FLUSH_WAITS)
    program = """
big = runtime.context.create_buffer(cl.MemFlags.USE_HOST_PTR, host_ptr=np.ones(1 << 24, "f4"))
big.set_destructor_callback(lambda: None)
runtime.context.set_destructor_callback(lambda: None)
mapping, _ = queue.enqueue_map_buffer(runtime.buffer(bytes(8)), cl.MapFlags.READ)
view = mapping.view()
kernel.set_arg(0, big)
for _ in range(20):
    last = queue.enqueue_nd_range_kernel(kernel, [1 << 24])
last.set_callback(lambda event, state: print(state.name, flush=True))
never_set = runtime.context.create_user_event()
cl.CommandQueue(runtime.context, runtime.device).enqueue_read_buffer(
    runtime.buffer(bytes(8)), bytearray(8), blocking=False, event_wait_list=[never_set]
)
"""
    assert machine.run_python(SET_UP + program, runtime.name) == "COMPLETE"


def test_a_destructor_callback_that_the_driver_fires_after_python_has_ended(runtime):
    features.require(runtime.device, "OpenCL 3.0")
    program = """
leaked = runtime.buffer(bytes(8))
leaked.set_destructor_callback(print)
runtime.context.set_destructor_callback(print)
cl.raw.lib.clRetainMemObject(cl.raw.ffi.cast("cl_mem", int(leaked)))
"""
    assert machine.run_python(SET_UP + program, runtime.name) == ""


def test_closing_while_other_threads_use_the_handle(runtime):
    features.skip_for(runtime.device, features.NO_THREADS)
    program = """
sys.setswitchinterval(1e-5)
shared, stop, launches = [runtime.buffer(bytes(4096))], time.monotonic() + 1.5, []
def use():
    while time.monotonic() < stop:
        try:
            kernel.set_arg(0, shared[0])
            event = queue.enqueue_nd_range_kernel(kernel, [1024])
            event.set_callback(lambda event, state: event.close())
            queue.enqueue_read_buffer(shared[0], bytearray(4096))
            launches.append(1)
        except ClosedError:
            pass
threads = [threading.Thread(target=use) for _ in range(3)]
[thread.start() for thread in threads]
while time.monotonic() < stop:
    old, shared[0] = shared[0], runtime.buffer(bytes(4096))
    old.close()
[thread.join() for thread in threads]
print(bool(launches))
"""
    assert machine.run_python(SET_UP + program, runtime.name) == "True"


@pytest.mark.executes
def test_sharing_with_pyopencl(runtime):
    pyopencl = pytest.importorskip("pyopencl")
    context = pyopencl.Context.from_int_ptr(int(runtime.context))
    theirs = pyopencl.Buffer(context, pyopencl.mem_flags.COPY_HOST_PTR, hostbuf=b"from them")
    ours = cl.Mem.from_address(theirs.int_ptr)
    theirs.release()
    assert runtime.read(ours, "u1").tobytes() == b"from them"


@pytest.mark.stand_in
def test_a_queue_keeps_its_sub_device(runtime):
    program = """
        import sys
        from kernelbind import cl
        from support.opencl import Runtime
        runtime = Runtime(sys.argv[1])
        part = runtime.device.create_sub_devices(equally=1)[0]
        try:
            queue = cl.CommandQueue(runtime.context, part)
        except cl.InvalidDeviceError:
            queue = cl.CommandQueue(cl.Context([part]), part)
        del part
        queue.enqueue_marker().wait()
        print(queue.device.max_compute_units)
    """
    runtime.device.create_sub_devices(equally=1)
    assert machine.run_python(program, runtime.name, **machine.SPOIL_FREED_MEMORY) == "1"


@pytest.mark.live_device
@pytest.mark.parametrize("ending", ["close", "drop"])
def test_a_user_event_that_nobody_can_set_fails_its_dependants(runtime, ending):
    features.skip_for(runtime.device, features.NO_CANCELLING)
    queue, gates = cl.CommandQueue(runtime.context, runtime.device), []
    gates += [runtime.context.create_user_event()]
    gates += [cl.Event.from_address(int(gates[0]))]
    waiting = queue.enqueue_marker_with_wait_list(event_wait_list=gates[:1])
    for gate_count in (2, 1):
        assert waiting.command_execution_status > 0 and len(gates) == gate_count
        gates.pop(0).close() if ending == "close" else gates.pop(0)
    with pytest.raises(cl.ExecStatusErrorForEventsInWaitListError):
        waiting.wait()


@pytest.mark.executes
def test_an_event_keeps_its_queue_on_either_path(runtime):
    queue, kernel = cl.CommandQueue(runtime.context, runtime.device), runtime.kernel(SCALE, "scale")
    kernel.set_arg(0, runtime.buffer(np.ones(1, "f4")))
    kernel.set_arg(1, 1)
    event = [queue.enqueue_nd_range_kernel(kernel, (1,)) for _ in range(8)][-1]
    held = weakref.ref(rt.resource(queue))
    queue.finish()
    queue.close()
    assert held() is rt.resource(event.command_queue)
    event.close()
    assert eventually(lambda: held() is None)


@pytest.mark.executes
def test_threads_map_and_unmap_one_buffer(runtime):
    features.skip_for(runtime.device, features.NO_THREADS)
    program = """
        sys.setswitchinterval(1e-5)
        buffer = runtime.buffer(np.ones(64, "f4"))
        def work():
            for _ in range(400):
                queue.enqueue_map_buffer(buffer, cl.MapFlags.READ, blocking=False)[0].close()
        threads = [threading.Thread(target=work) for _ in range(4)]
        [thread.start() for thread in threads], [thread.join() for thread in threads]
        queue.finish()
        print(buffer.map_count)
    """
    count = machine.run_python(SET_UP + textwrap.dedent(program), runtime.name)
    # Intel's runtime miscounts, also for C in one thread.
    assert count == "0" or runtime.name == "intel"


def test_a_dropped_queue_keeps_its_sub_device_while_its_commands_run(runtime):
    """PoCL's queue doesn't retain the device, which the release of each of its events reads."""
    if runtime.device.partition_max_sub_devices < 2:
        pytest.skip("the device can't be split")
    part = runtime.device.create_sub_devices(equally=1)[0]
    context = runtime.context if runtime.name == "pocl" else cl.Context([part])
    queue, device = cl.CommandQueue(context, part), weakref.ref(rt.resource(part))
    gate = context.create_user_event()
    # A command of the raw layer has no record, which would hold the queue itself.
    c_queue, c_gate = rt.resource(queue).pointer, rt.resource(gate).pointer
    assert cl.raw.lib.clEnqueueMarkerWithWaitList(c_queue, 1, [c_gate], cl.raw.ffi.NULL) == 0
    queue.enqueue_barrier()
    del part, queue, context
    is_held = device() is not None
    gate.set_user_event_status()
    del gate
    rt.api_of(cl.Event).pending.drain()
    assert is_held and device() is None
