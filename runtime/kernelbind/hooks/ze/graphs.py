"""Hands what was appended during a capture to the graph that will run it."""

from __future__ import annotations

from kernelbind import runtime as rt
from kernelbind import ze
from kernelbind.hooks.ze.work import tracker


def begin(commands: ze.CommandList, graph: ze.Graph | None = None) -> None:
    keeper = rt.Resource(None, None, None)
    keeper.keep([lane.kept for lane in tuple(tracker.busy)])
    keeper.memo["graph"] = graph and graph._use()
    tracker.captures[commands._use()] = keeper


def end(commands: ze.CommandList, address: int) -> ze.Graph:
    """The graph is new, unless the capture was into one that exists."""
    lane = commands._use()
    keeper = tracker.captures.pop(lane, None)
    pointer = ze.raw.ffi.cast("ze_graph_handle_t", address)
    existing = keeper and keeper.memo.pop("graph")
    graph = ze.Graph._borrow(pointer, lane.lib)
    resource = graph._use()
    if not existing:
        # get_graph_ext() may have borrowed it already, so ownership goes to that resource.
        resource.destroy = ze.Graph._destroyer(lane.lib)
    resource.keep(lane, keeper)
    return graph
