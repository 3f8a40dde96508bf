"""The C methods against their Python twins. `make test` also runs all tests without them."""

import gc
import random
import weakref

import numpy as np
import pytest

from kernelbind import cl, native
from kernelbind.errors import ClosedError
from kernelbind.kernels import pack_value
from support import features
from support.memory import eventually
from support.opencl import SCALAR_TYPES, SCALE

needs_extension = pytest.mark.skipif(not native.is_in_use, reason=native.why_not)


def outcome(function, *arguments):
    try:
        return function(*arguments)
    except Exception as failure:
        return type(failure), str(failure)


@pytest.mark.parametrize("name", SCALAR_TYPES)
@pytest.mark.executes
def test_both_packers_give_the_same_bytes_or_the_same_exception(runtime, name):
    if name == "double":
        features.require(runtime.device, "doubles")
    types = [t for t in SCALAR_TYPES if t != "double" or features.has(runtime.device, "doubles")]
    source = "".join(f"kernel void of_{t}(global {t} *out, {t} x) {{ *out = x; }}" for t in types)
    kernel, out = (
        runtime.kernel(source, f"of_{name}"),
        runtime.buffer(np.zeros(1, SCALAR_TYPES[name])),
    )
    declared = kernel.arguments[1]
    kernel.set_arg(0, out)

    def through_the_driver(value):
        kernel.set_arg(1, value)
        runtime.queue.submit_nd_range_kernel(kernel, (1,))
        return runtime.read(out, "u1").tobytes()

    edges = [
        sign * 2**bits + step
        for sign in (1, -1)
        for bits in (0, 7, 8, 15, 16, 31, 32, 63, 64)
        for step in (-1, 0)
    ]
    values = [*edges, 0.1, -0.0, 3.4028235e38, 3.5e38, 1e-46, float("inf"), True, None, "1", out]
    values += [np.dtype(code).type(number) for code in SCALAR_TYPES.values() for number in (1, 127)]
    for value in random.Random(0).sample(values * 2, 2 * len(values)):
        expected = outcome(pack_value, declared.value_type, value, str(declared))
        assert outcome(through_the_driver, value) == expected, value


@pytest.mark.executes
def test_a_kernel_that_has_run_is_checked_like_a_new_one(runtime):
    kernel, buffer = runtime.kernel(SCALE, "scale"), runtime.buffer(np.ones(8, np.float32))
    queue, image, closed = (
        runtime.queue,
        runtime.image(np.zeros((2, 2, 4), "u1")),
        runtime.buffer(bytes(4)),
    )
    for memory in (closed, closed, buffer, buffer):
        kernel.set_arg(0, memory)
        kernel.set_arg(1, 2.0)
        queue.submit_nd_range_kernel(kernel, (1,))
    closed.close()
    for error, mistake in [
        (ClosedError, lambda: kernel.set_arg(0, closed)),
        (TypeError, lambda: kernel.set_arg(0, image)),
        (TypeError, lambda: kernel.set_arg(0, 1)),
        (ValueError, lambda: kernel.set_arg(2, 1)),
        (OverflowError, lambda: kernel.set_arg(-1, 1)),
        (TypeError, lambda: kernel.set_arg(0)),
        (TypeError, lambda: queue.submit_nd_range_kernel(kernel, (1,), size=1)),
        (TypeError, lambda: queue.submit_nd_range_kernel(buffer, (1,))),
        (ValueError, lambda: queue.submit_nd_range_kernel(kernel, (1,), (1, 1))),
        (ValueError, lambda: queue.submit_nd_range_kernel(kernel, (1,), (0,))),
        (OverflowError, lambda: queue.submit_nd_range_kernel(kernel, (2**40, 2**40))),
        (cl.Error, lambda: queue.submit_nd_range_kernel(kernel, (8,), (3,))),
    ]:
        with pytest.raises(error):
            mistake()
    assert runtime.read(buffer, "f4")[:2].tolist() == [4, 1]


def test_the_event_of_a_quick_launch_is_a_whole_handle(runtime):
    kernel = runtime.kernel(SCALE, "scale")
    kernel.set_arg(0, runtime.buffer(bytes(4)))
    kernel.set_arg(1, 1.0)
    events = [runtime.queue.enqueue_nd_range_kernel(kernel, (1,)) for _ in range(5)]
    events[3].close()
    cl.wait_for_events(events[:3])
    assert (
        events[4].command_queue == runtime.queue
        and cl.Event.from_address(int(events[2])) == events[2]
    )
    gc.collect()
    with pytest.raises(ClosedError):
        events[3].wait()


@pytest.mark.executes
def test_a_keyword_is_known_by_its_text(runtime):
    buffer = runtime.buffer(np.zeros(4, np.int32))
    for index in range(4):
        # Each turn's names are new strings, in another order.
        given = [("".join("offset"), 4 * index), ("".join("size"), 4)][:: (-1) ** index]
        runtime.queue.enqueue_fill_buffer(buffer, np.int32(index), **dict(given))
    assert runtime.read(buffer, "i4").tolist() == [0, 1, 2, 3]


def test_a_closed_handle_never_comes_back_as_a_new_one_that_the_program_could_confuse(runtime):
    def new(nbytes):
        return runtime.context.create_buffer(cl.MemFlags.READ_WRITE, nbytes)

    new(8).close()
    (kept := new(64)).close()
    assert new(8) is not kept and kept.closed
    seen_open = weakref.ref(watched := new(64))
    watched.close()
    del watched
    assert seen_open() is None
    (watched := new(64)).close()
    seen_closed = weakref.ref(watched)
    del watched
    assert new(8) is not seen_closed()
    new(64).close()
    assert seen_closed() is None
    with pytest.raises(ValueError, match="8"):
        runtime.queue.enqueue_write_buffer(new(8), bytes(64))
    new(64).close()
    assert type(runtime.queue.enqueue_marker()) is cl.Event


@pytest.mark.executes
def test_a_long_run_of_commands_holds_no_buffer_once_it_has_finished(runtime):
    queue, kernel = cl.CommandQueue(runtime.context, runtime.device), runtime.kernel(SCALE, "scale")
    counted = runtime.buffer(np.ones(8, "f4"))
    kernel.set_arg(1, 1.0)
    for _ in range(3):
        gate, ended = runtime.context.create_user_event(), []
        buffer = runtime.context.create_buffer(cl.MemFlags.READ_WRITE, 32)
        kernel.set_arg(0, buffer)
        queue.enqueue_barrier_with_wait_list(event_wait_list=[gate])
        for _ in range(600):
            queue.submit_fill_buffer(buffer, b"\0")
            queue.submit_nd_range_kernel(kernel, 8)
            queue.submit_nd_range_kernel(kernel, 8)
        gate.set_user_event_status()
        queue.finish()
        buffer.set_destructor_callback(lambda *_, ended=ended: ended.append(True))
        kernel.set_arg(0, counted)
        buffer.close()
        assert eventually(lambda ended=ended: ended)
