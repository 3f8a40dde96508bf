"""Hands what was appended during a capture to the graph that will run it."""

from __future__ import annotations

from kernelbind import runtime as rt
from kernelbind import ze
from kernelbind.errors import InUseError
from kernelbind.hooks.ze.work import tracker


def require_idle(graph: ze.Graph) -> None:
    """Intel's driver takes a second list, and then can't end the capture of one of the two."""
    if any(rt.resource(graph) in keeper.parents for keeper in tuple(tracker.captures.values())):
        raise InUseError("A list is capturing into this graph already")


def begin(commands: ze.CommandList, graph: ze.Graph | None = None) -> None:
    """The keeper's parent is the graph that is captured into, if there is one."""
    keeper = rt.Resource(None, None, None, [rt.resource(graph)] if graph else [])
    for holder, lane in list(tracker.busy.items()):
        keeper.keep([list(kept.values()) for kept in lane.held(holder)])
    tracker.captures[rt.resource(commands)] = keeper


def end(commands: ze.CommandList, address: int) -> ze.Graph:
    """The graph is new, unless the capture was into one that exists."""
    lane = rt.resource(commands)
    keeper = tracker.captures.get(lane)
    graph = rt.borrow(ze.Graph, ze.raw.ffi.cast("ze_graph_handle_t", address), lane.lib)
    if not (keeper and keeper.parents):
        # get_graph_ext() may have borrowed it already, so ownership goes to that resource.
        rt.adopt(graph)
    rt.resource(graph).keep(lane, keeper and list(keeper.kept.values()))
    tracker.captures.pop(lane, None)
    return graph
