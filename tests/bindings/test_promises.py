"""Holds what docstrings say of ownership and exceptions against what the calls do."""

import builtins
import importlib
import re
import weakref

import numpy as np
import pytest

from kernelbind import cl, dnnl, errors, ze
from kernelbind import runtime as rt
from support.memory import eventually


def ownership(function):
    return " ".join(function.__doc__.split("Ownership:")[1].split("\n\n")[0].split())


def documented(function):
    section = re.sub(r",\n +", ", ", function.__doc__.split("Raises:")[1].split("\n\n")[0])
    listed = ", ".join(re.findall(r"^ +([\w., ]+): ", section, re.M)).split(", ")
    names = (name.rpartition(".") for name in listed)
    return tuple(getattr(importlib.import_module(m) if m else builtins, n) for m, _, n in names)


def watch(handle):
    return weakref.ref(rt.resource(handle))


@pytest.fixture
def opencl():
    device = cl.platforms()[0].devices()[0]
    return cl.Context([device]), device


@pytest.fixture
def level_zero():
    driver = ze.drivers()[0]
    return ze.Context(driver), driver.devices()[0]


def test_what_is_said_to_be_borrowed_is_never_destroyed():
    driver = ze.drivers()[0]
    for listing in (driver.devices, cl.platforms, ze.driver_get):
        assert ownership(listing) == "The result refers to an object that exists already."
        assert rt.resource(listing()[0]).destroy is None


def test_what_is_said_to_be_owned_is_destroyed_and_keeps_its_parent():
    context = cl.Context(cl.platforms()[0].devices()[:1])
    said = ownership(context.create_buffer)
    assert said.startswith("The caller owns the result, which keeps this object alive.")
    buffer, parent, destroyed = context.create_buffer(cl.MemFlags.READ_WRITE, 8), watch(context), []
    buffer.set_destructor_callback(lambda: destroyed.append(True))
    context.close()
    assert parent() and not destroyed
    buffer.close()
    assert not parent() and eventually(lambda: destroyed)


def test_what_a_command_is_said_to_keep_lives_until_it_completes(opencl):
    context, device = opencl
    queue, gate, host = cl.CommandQueue(context, device), context.create_user_event(), np.zeros(2)
    assert "kept alive for as long as it may run" in ownership(queue.enqueue_read_buffer)
    buffer, seen = context.create_buffer(cl.MemFlags.READ_WRITE, 16), weakref.ref(host)
    queue.enqueue_read_buffer(buffer, host, blocking=False, event_wait_list=[gate])
    del host
    assert seen() is not None
    gate.set_user_event_status(0)
    queue.finish()
    assert seen() is None


def test_what_is_said_to_be_freed_is_closed(level_zero):
    context, _ = level_zero
    assert "given up once it is closed" in ownership(context.mem_alloc_host)
    assert ownership(context.mem_free) == "It frees ptr."
    context.mem_free(memory := context.mem_alloc_host(64))
    assert memory.closed


def test_each_failure_is_listed_under_raises(opencl, level_zero):
    context, device = opencl
    recorded, closed = ze.CommandList(*level_zero), cl.CommandQueue(context, device)
    recorded.close_recording()
    closed.close()
    memory = level_zero[0].mem_alloc_host(64)
    view, f32 = memory.view(), dnnl.DataType.F32
    gemm = dnnl.Brgemm(8, 16, 8, 1, 8, 16, 16, f32, f32, f32)
    queue, buffer = cl.CommandQueue(context, device), context.create_buffer(0, 6)
    event = queue.enqueue_marker()
    for expected, function, *arguments in [
        (errors.ClosedError, closed.finish),
        (cl.InvalidBufferSizeError, context.create_buffer, cl.MemFlags.READ_WRITE, 0),
        (TypeError, context.create_buffer, "flags", 8),
        (OverflowError, context.create_buffer, cl.MemFlags.READ_WRITE, -1),
        (ValueError, recorded.append_memory_copy, memory, bytes(8)),
        (ValueError, gemm.generate),
        (ValueError, queue.enqueue_read_buffer, buffer, np.zeros(9)),
        (ValueError, queue.enqueue_fill_buffer, buffer, b"odd"),
        (cl.ProfilingInfoNotAvailableError, event.get_profiling_info, cl.ProfilingInfo.COMMAND_END),
        (cl.BuildProgramFailureError, context.create_program_with_source("nonsense").build),
        (errors.InUseError, level_zero[0].mem_free, memory),
        (errors.NotAvailableError, device.get_info, 0x7777),
    ]:
        with pytest.raises(expected) as raised:
            function(*arguments)
        assert isinstance(raised.value, documented(function)), function
    assert len(view) == 64 and TypeError not in documented(closed.flush)


@pytest.mark.parametrize("name", ["cl", "dnnl", "loomc", "ze", "zer", "zes", "zet"])
def test_each_package_has_the_one_not_available_error(name):
    assert (
        importlib.import_module(f"kernelbind.{name}").NotAvailableError is errors.NotAvailableError
    )


def test_the_status_of_that_name_is_caught_by_it_too():
    failure = ze.Error._for(ze.Result.ERROR_NOT_AVAILABLE, "zesPowerGetLimits")
    assert type(failure) is ze.NotAvailableStatusError
    assert isinstance(failure, ze.NotAvailableError) and failure.function == "zesPowerGetLimits"
