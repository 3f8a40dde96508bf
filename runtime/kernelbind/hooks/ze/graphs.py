"""Hands what was appended during a capture to the graph that will run it."""

from __future__ import annotations

from kernelbind import runtime as rt
from kernelbind import ze
from kernelbind.errors import InUseError
from kernelbind.hooks.ze.queues import captures, is_a, is_list, tracker

_IS_GIVEN = rt.Fact[bool]()
"""For a graph whose capture was paused: whether the program made it, and not the driver."""


def require_idle(graph: ze.Graph) -> None:
    """Intel's driver takes a second list, and then can't end the capture of one of the two."""
    target = rt.resource(graph)
    for commands, keeper in tuple(captures.items()):
        # A graph that the driver made for a capture is only borrowed until that capture ends.
        if target in keeper.parents or (target.destroy is None and _fills(commands, target)):
            raise InUseError("A list is capturing into this graph already")


def _fills(commands: rt.Resource, graph: rt.Resource) -> bool:
    found = ze.raw.ffi.new("ze_graph_handle_t *")
    status = commands.lib.zeCommandListGetGraphExt(commands.pointer, found)
    return bool(status == 0 and found[0] == graph.pointer)


def require_primary(commands: ze.CommandList) -> None:
    """On a list that joined, Intel's driver returns a subgraph, which the whole graph destroys."""
    if not captures or rt.resource(commands) in captures:
        return
    if commands.is_graph_capture_enabled_ext() and (
        rt.resource(commands.get_graph_ext().get_primary_command_list_ext()) in captures
    ):
        raise ValueError("This CommandList joined a capture: end that on the list that began it")


def begin(commands: ze.CommandList, graph: ze.Graph | None = None) -> None:
    """The keeper's parent is the graph that is captured into, if there is one."""
    keeper = rt.Resource(None, None, None, [rt.resource(graph)] if graph else [])
    keeper.keep([list(kept.values()) for kept in tracker.held()])
    captures[rt.resource(commands)] = keeper


def end(commands: ze.CommandList, address: int) -> ze.Graph:
    """The graph is new, unless the capture was into one that exists."""
    primary = rt.resource(commands)
    keeper = captures.get(primary)
    graph = rt.borrow(ze.Graph, ze.raw.ffi.cast("ze_graph_handle_t", address), primary.lib)
    _hand_over(graph, primary, keeper)
    if not (keeper and keeper.parents):
        # get_graph_ext() may have borrowed it already, so ownership goes to that resource.
        rt.adopt(graph)
    captures.pop(primary, None)
    return graph


def pause(graph: ze.Graph) -> None:
    """Its lists may now finish, or capture another graph, so the graph holds what it has so far."""
    primary = rt.resource(graph.get_primary_command_list_ext())
    if (keeper := captures.get(primary)) is not None:
        _hand_over(graph, primary, keeper)
        _IS_GIVEN.set(graph, bool(keeper.parents))
        del captures[primary]


def resume(graph: ze.Graph) -> None:
    if (is_given := _IS_GIVEN.get(graph)) is not None:
        commands = graph.get_primary_command_list_ext()
        begin(commands, graph if is_given else None)
        # The program may drop a borrowed graph before the capture ends.
        captures[rt.resource(commands)].keep(list(rt.resource(graph).kept.values()))


def _hand_over(graph: ze.Graph, primary: rt.Resource, keeper: rt.Resource | None) -> None:
    # The driver may run a branch of the graph on the list that captured that branch. Every list
    # that joined the capture is still busy, because no list is settled during a capture.
    lists = [primary, *filter(is_list, list(tracker.busy))]
    _hold(rt.resource(graph), [*lists, *(list(keeper.kept.values()) if keeper else ())])


def _hold(graph: rt.Resource, things: list[object]) -> None:
    """The graph's destructor writes to the events that its commands signal.

    In a garbage cycle only a resource's parents outlast its destructor, so the C objects become
    parents too. An executable graph does not, because this graph may be its parent.
    """
    graph.keep(things)
    graph.parents += [
        thing
        for thing in things
        if isinstance(thing, rt.Resource) and not is_a(thing, "ze_executable_graph_handle_t")
    ]
