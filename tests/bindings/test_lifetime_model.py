"""The invariants of docs/architecture.md. Each test is a process, since it spies on a driver."""

import os
import textwrap

import pytest

from support import machine

SET_UP = """
import gc, os, signal, sys, threading, time, weakref
import numpy as np, pytest
from kernelbind import cl, errors, native, ze, runtime as rt
from support import interrupts, lifetime_model, worlds
world, api = worlds.open_world(sys.argv[1]), "ze" if sys.argv[1] == "ze" else "cl"
gc.freeze()
"""
# The run under AddressSanitizer sets this.
THREADS = int(os.environ.get("KERNELBIND_TEST_THREADS", "0"))


@pytest.fixture(params=["intel", "pocl", "ze"])
def run(request):
    machine.driver_file("own")
    return lambda program: machine.run_python(
        SET_UP + textwrap.dedent(program),
        request.param,
        timeout=1200 if THREADS else 120,
        **machine.SPOIL_FREED_MEMORY,
    )


def test_random_programs_destroy_each_object_once_and_never_early(run):
    run(f"lifetime_model.run(world, examples={100 if THREADS else 25}, threads={THREADS})")


@pytest.mark.parametrize("examples", [4, pytest.param(40, marks=pytest.mark.release)])
def test_random_programs_on_computes_streams_do_so_too(run, examples):
    run(f"lifetime_model.run(worlds.OnStreams(world), examples={examples}, threads={THREADS})")


@pytest.mark.parametrize("stride", [97, pytest.param(5, marks=pytest.mark.release)])
def test_an_interrupt_of_a_command_on_a_stream_leaves_nothing_unheld(run, stride):
    run(f"""
        # Compiled code is one step, so the extension leaves far fewer of them.
        stride = 1 + {stride} // 16 if native.is_in_use else {stride}
        assert interrupts.on_streams(worlds.OnStreams(world), stride)
    """)


@pytest.mark.release
def test_copies_of_blocks_hold_what_they_use_also_when_interrupted(run):
    run("""
        lifetime_model.run(worlds.InBlocks(world), examples=10)
        assert interrupts.on_streams(worlds.InBlocks(world), 37)
    """)


@pytest.mark.parametrize("everywhere", [False, pytest.param(True, marks=pytest.mark.release)])
def test_an_interrupt_at_each_step_leaves_nothing_unheld(run, everywhere):
    run(f"""
        with lifetime_model.bystanders(world, {THREADS}):
            late = interrupts.commands(world, api, {everywhere})
            # A call through the runner is one step, which nothing can cut short.
            in_python = [] if native.is_in_use else ["copy_in"] if api == "ze" else late
            assert len(late) > 4 and all(late[name] for name in in_python), late
            steps = interrupts.arguments(world, {everywhere}), interrupts.frees(world, {everywhere})
            assert native.is_in_use or min(steps) > 5
    """)


def test_ctrl_c_ends_each_kind_of_wait_and_the_work_stays_held(run):
    """The gate opens only after the wait has ended, so a deaf wait would hang."""
    run("""
        signal.signal(signal.SIGINT, signal.default_int_handler)
        queue, host = world.queue(), worlds.host_array()
        open_gate, seen = world.block(queue), weakref.ref(host)
        event = world.copy(queue, host, world.memory())
        del host
        if api == "cl":
            kernel = world.kernel()
            world.set(kernel, world.plain_memory())
            fast = lambda: [world.launch(queue, kernel) for _ in range(9)] and queue.finish()
            waits = [queue.finish, event.wait, lambda: cl.wait_for_events([event]), fast]
        else:
            event, other = world.rig.event(), ze.CommandQueue(world.context, world.rig.device)
            commands, fence = ze.CommandList(world.context, world.rig.device), ze.Fence(other)
            queue.append_barrier(signal_event=event)
            commands.append_wait_on_events([event])
            commands.close_recording()
            other.execute_command_lists([commands], fence)
            waits = [each.host_synchronize for each in (queue, event, fence)] + [other.synchronize]
            assert queue.host_synchronize(30_000_000) == ze.Result.NOT_READY
        for wait in waits:
            threading.Timer(0.05, os.kill, [os.getpid(), signal.SIGINT]).start()
            with pytest.raises(KeyboardInterrupt):
                wait()
            assert seen() is not None
        threading.Timer(0.05, open_gate).start()
        waits[0]()
        assert seen() is None
    """)


def test_a_finaliser_in_a_cycle_can_use_a_view_and_a_kernel(run):
    printed = run("""
        class Job:
            def __del__(self):
                self.view[0] = 0
                world.launch(queue, self.kernel)
                world.finish(queue)
                print(self.view[0], len(world.destroyed))

        queue, memory, kernel = world.queue(), world.memory(), world.kernel()
        world.set(kernel, memory)
        view = memory.view()
        gc.collect()
        job = Job()
        job.me, job.view, job.kernel = job, view, kernel
        world.destroyed.clear()
        del job, view, memory, kernel
        gc.collect()
        print(len(world.destroyed))
    """)
    assert printed.split() == ["1", "0", "2"]


def test_a_lane_that_is_never_idle_lets_go_of_what_is_done(run):
    run("""
        queue, memory, seen = world.queue(), world.memory(), []
        open_gate = world.block(queue)
        for turn in range(300):
            seen.append(weakref.ref(host := worlds.host_array()))
            done = world.copy(queue, memory, host)
            if api == "ze":
                queue.append_barrier(signal_event=(done := world.rig.event()))
            open_earlier, open_gate = open_gate, world.block(queue)
            assert seen[-1]() is not None
            open_earlier()
            done.wait() if api == "cl" else done.host_synchronize()
        assert sum(ref() is not None for ref in seen) < 40
        open_gate()
    """)


def test_a_call_asks_about_few_of_many_busy_queues(run):
    run("""
        asked, lib = [], rt.resource(world.context).lib
        name = "clGetEventInfo" if api == "cl" else "zeCommandListHostSynchronize"
        real = getattr(lib, name)
        setattr(lib, name, lambda *arguments: asked.append(1) or real(*arguments))
        queues = [world.queue() for _ in range(60)]
        gates = [world.block(queue) for queue in queues]
        queue, memory = world.queue(), world.memory()
        asked.clear()
        world.copy(queue, memory, worlds.host_array())
        world.kernel().close()
        assert 0 < len(asked) < 10, len(asked)
        for open_gate in gates:
            open_gate()
    """)


def test_a_second_init_changes_nothing(run):
    run("""
        kernel = world.kernel()
        address = int(kernel)
        desc = ze.KernelDesc(kernel_name="put")
        again = (world.program, "put") if api == "cl" else (world.module, desc)
        with pytest.warns(RuntimeWarning, match="built already"):
            kernel.__init__(*again)
        assert int(kernel) == address
    """)
