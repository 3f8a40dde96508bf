"""Graphs on Intel's GPU driver, whose objects point at each other and count no references.

Each test has a process of its own, because a mistake here ends the process.
"""

import textwrap

import pytest

from support import machine

pytestmark = [
    pytest.mark.intel_gpu,
    pytest.mark.skipif(machine.IS_OLD_GPU, reason="Debian 12's driver has no graphs"),
]
PRELUDE = """
import gc, itertools, os, weakref
import pytest
from kernelbind import errors, runtime as rt, ze
from support.level_zero import Rig
from support.spying import spy

rig = Rig()

def fork(first, second, events):
    first.append_barrier(signal_event=events[0])
    second.append_barrier(wait_events=events[:1], signal_event=events[1])
    first.append_wait_on_events(events[1:])
"""


def run(program, **environment):
    """glibc overwrites freed memory, so that the driver trips over a dangling pointer."""
    source = PRELUDE + textwrap.dedent(program)
    return machine.run_python(source, MALLOC_PERTURB_=165, **environment)


@pytest.mark.parametrize("ending", ["closed", "collected"])
def test_a_graph_is_destroyed_before_its_events_and_lists(ending):
    program = f"""
    log, orders = [], set()
    for kind in ("Event", "CommandList", "Graph", "ExecutableGraph"):
        name = f"ze{{kind}}Destroy" + "Ext" * kind.endswith("Graph")
        spy(ze.raw.ffi, rt.resource(rig.context).lib, name, lambda _, kind=kind: log.append(kind))

    def capture(into):
        events, lists = [rig.event(), rig.event()], [rig.immediate(), rig.immediate()]
        if into:
            lists[0].begin_capture_into_graph_ext(ze.Graph(rig.context))
        else:
            lists[0].begin_graph_capture_ext()
        fork(*lists, events)
        graph = lists[0].end_graph_capture_ext()
        for commands in lists:
            commands.host_synchronize()
        return [events, lists, [graph], [graph.instantiate_ext()]]

    gc.freeze()
    for into, order in itertools.product([False, True], itertools.permutations(range(4))):
        groups = capture(into)
        handles = [handle for index in order for handle in groups[index]]
        if {ending == "closed"}:
            [handle.close() for handle in handles]
        else:
            handles.append(handles)
        del groups, handles
        gc.collect()
        orders.add(" ".join(log[:2] + sorted(log[2:])))
        log.clear()
    print(*orders, sep=" | ")
    """
    assert run(program) == "ExecutableGraph Graph CommandList CommandList Event Event"


def test_a_graph_runs_after_a_list_that_joined_it_is_closed():
    """The switch makes the driver run each branch on its own list, as some GPUs do anyway."""
    program = """
    first, second = rig.immediate(), rig.immediate()
    first.begin_graph_capture_ext()
    fork(first, second, [rig.event(), rig.event()])
    runnable = first.end_graph_capture_ext().instantiate_ext()
    second.host_synchronize()
    alive = weakref.ref(rt.resource(second))
    second.close()
    assert alive() is not None
    first.append_graph_ext(runnable)
    print("submitted", flush=True)
    # On the stand-in for i915 these branches never finish, so an orderly exit would hang.
    os._exit(0)
    """
    assert run(program, NEOReadDebugKeys=1, ForceGraphForkPolicy=0) == "submitted"


def test_a_list_that_joined_cannot_end_the_capture():
    program = """
    first, second = rig.immediate(), rig.immediate()
    first.begin_graph_capture_ext()
    fork(first, second, [rig.event(), rig.event()])
    with pytest.raises(ValueError, match="joined a capture"):
        second.end_graph_capture_ext()
    with first.end_graph_capture_ext() as graph:
        print(graph.is_empty_ext(), second.is_graph_capture_enabled_ext())
    """
    assert run(program) == "False False"


def test_a_second_list_cannot_capture_into_the_graph_that_the_driver_made():
    program = """
    first, second = rig.immediate(), rig.immediate()
    first.begin_graph_capture_ext()
    graph = first.get_graph_ext()
    with pytest.raises(errors.InUseError, match="capturing into this graph"):
        second.begin_capture_into_graph_ext(graph)
    print(first.end_graph_capture_ext() == graph)
    """
    assert run(program) == "True"
