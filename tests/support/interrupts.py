"""Raises KeyboardInterrupt at each step of a call in turn, and sees that C's things are held."""

import contextlib
import gc
import itertools
import weakref
from functools import partial

from kernelbind import cl, ze
from kernelbind import runtime as rt
from support import spying
from support.memory import eventually
from support.worlds import host_array


def _prepared_kernel(world, memory):
    kernel = world.kernel()
    world.set(kernel, memory)
    return kernel


def copy_in(world, queue, memory, host):
    return lambda: world.copy(queue, memory, host)


def copy_out(world, queue, memory, host):
    return lambda: world.copy(queue, host, memory)


def launch(world, queue, memory, host):
    kernel = _prepared_kernel(world, memory)
    return lambda: world.launch(queue, kernel)


def read_buffer(world, queue, memory, host):
    buffer = world.plain_memory()
    return lambda: queue.enqueue_read_buffer(buffer, host, blocking=False)


def write_buffer(world, queue, memory, host):
    buffer = world.plain_memory()
    return lambda: queue.enqueue_write_buffer(buffer, host, blocking=False)


def fill(world, queue, memory, host):
    call = (
        queue.enqueue_svm_mem_fill
        if isinstance(queue, cl.CommandQueue)
        else queue.append_memory_fill
    )
    return lambda: call(memory, b"\1")


def execute(world, queue, memory, host):
    """The list waits for the event that the blocked lane will signal."""
    device, gate = world.rig.device, world.rig.event()
    queue.append_barrier(signal_event=gate)
    other, commands = ze.CommandQueue(world.context, device), ze.CommandList(world.context, device)
    commands.append_memory_copy(memory, host, wait_events=[gate])
    commands.close_recording()
    return lambda: other.execute_command_lists([commands])


# What each needs, besides the addresses that C is given.
COMMANDS = {copy_in: "", copy_out: "", launch: "memory", fill: ""}
OF_API = {"cl": {read_buffer: "", write_buffer: ""}, "ze": {execute: "memory host"}}


def commands(world, api, everywhere):
    """Returns, for each kind of call, at how many steps it was cut short after C had it."""
    late = {}
    for prepare, needs in (COMMANDS | OF_API[api]).items():
        late[prepare.__name__] = 0
        # The first call runs to its end, and does what is done only once.
        for step in itertools.count(-1):
            queue, memory, host = world.queue(), world.memory(), host_array()
            open_gate, call = world.block(queue), prepare(world, queue, memory, host)
            watched = {"memory": weakref.ref(rt.resource(memory)), "host": weakref.ref(host)}
            addresses = {int(memory): "memory", host.ctypes.data: "host"}
            world.commands.clear()
            was_cut = spying.interrupted(step % 10**9, call, everywhere)
            del call, memory, host
            gc.collect()
            rt.api_of(queue).pending.sweep_all()
            for given in world.commands:
                late[prepare.__name__] += was_cut
                used = [*needs.split(), *(addresses[a] for a in given if a in addresses)]
                assert used and all(watched[name]() is not None for name in used), (prepare, step)
            open_gate()
            world.finish(queue)
            rt.api_of(queue).pending.drain()
            # A lock may stay taken if the interrupt comes where no signal could.
            assert everywhere or eventually(partial(_are_gone, watched, queue)), (prepare, step)
            if step >= 0 and not was_cut:
                break
    return late


def _stream_commands(world, stream, memory, host, other):
    return {
        "upload": lambda: world.copy(stream, memory, host),
        "download": lambda: world.copy(stream, host, memory),
        "launch": lambda: world.launch_with(stream, memory),
        "fill": lambda: world.device.wrap(memory).fill(
            1, blocking=False, stream=stream, wait_for=[other]
        ),
    }


def on_streams(world, stride):
    """The same for compute, at every ``stride``-th step, with a profile and without.

    Returns at how many steps a call was cut short after C had it.
    """
    late, stream, pending = 0, world.queue(), rt.api_of(world.device.context).pending
    earlier = world.device.mark()
    for name, is_profiled in itertools.product(_stream_commands(*[None] * 5), [False, True]):
        for step in itertools.chain([-1], itertools.count(is_profiled, stride)):
            memory, host, open_gate = world.memory(), host_array(), world.block(stream)
            watched = {"memory": weakref.ref(rt.resource(memory)), "host": weakref.ref(host)}
            call = _stream_commands(world, stream, memory, host, earlier)[name]
            world.commands.clear()
            with world.device.profile() if is_profiled else contextlib.nullcontext():
                was_cut = spying.interrupted(step % 10**9, call)
            del call, memory, host
            gc.collect()
            pending.sweep_all()
            if world.commands:
                late += was_cut
                used = ["memory", "host"] if name.endswith("load") else ["memory"]
                assert all(watched[each]() is not None for each in used), (name, step)
            open_gate()
            # An interrupt may leave an argument on a borrowed kernel, until its next launch.
            world.launch_with(stream, world.memory())
            world.device.finish()
            pending.drain()
            assert eventually(partial(_are_gone, watched, world.device.context)), (name, step)
            if step >= 0 and not was_cut:
                break
    return late


def _are_gone(watched, queue):
    rt.api_of(queue).pending.sweep_all()
    return all(ref() is None for ref in watched.values())


def arguments(world, everywhere):
    """Whichever of two memories the kernel has is held: a launch writes to one that lives."""
    queue = world.queue()
    for step in itertools.count():
        old, new = world.memory(), world.memory()
        kernel, addresses = _prepared_kernel(world, old), [int(old), int(new)]
        old.view()[0] = new.view()[0] = 0
        was_cut = spying.interrupted(step, lambda k=kernel, m=new: world.set(k, m), everywhere)
        world.destroyed.clear()
        del old, new
        world.launch(queue, kernel)
        world.finish(queue)
        living = [at for at in addresses if at not in world.destroyed]
        assert sum(cl.raw.ffi.cast("uint8_t *", at)[0] for at in living) == 1, step
        if not was_cut:
            break
    return step


def frees(world, everywhere):
    for step in itertools.count():
        memory = world.memory()
        address = int(memory)
        world.destroyed.clear()
        was_cut = spying.interrupted(step, lambda m=memory: world.free(m), everywhere)
        del memory
        gc.collect()
        assert world.destroyed.count(address) <= 1, step
        if not was_cut:
            break
    return step
