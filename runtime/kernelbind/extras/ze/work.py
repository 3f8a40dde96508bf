"""Keeps what a command uses alive for as long as the device may use it.

A regular list keeps its things until it is reset or destroyed. A queue and an immediate list
keep theirs, and are themselves kept, until they are next found idle.
"""

from __future__ import annotations

import time
from collections.abc import Iterable
from typing import Any

from kernelbind import runtime as rt
from kernelbind import ze
from kernelbind.errors import InUseError

_NOT_READY = 1
_ASK_AFTER = 64
_EXIT_PATIENCE = 5.0
_RESET_PATIENCE_NS = 10**9


class _Tracker:
    def __init__(self) -> None:
        # Each lane with work, and how many things it may keep before it is asked again.
        self.busy: dict[rt.Resource, int] = {}
        # For each graph capture in progress, what the graph will need.
        self.captures: dict[rt.Resource, rt.Resource] = {}

    def hold(self, lane: rt.Resource, /, *things: Any) -> None:
        """The caller holds the lane's lock."""
        lane.keep(things)
        if _waiter(lane) is None:
            return
        # Other lists may have joined a capture, and nothing tells which.
        for keeper in tuple(self.captures.values()):
            keeper.keep(things)
        if lane.kept_count >= self.busy.setdefault(lane, _ASK_AFTER):
            self.busy[lane] = 2 * lane.kept_count
            self.sweep()

    def sweep(self, *completed: rt.Resource) -> None:
        for lane in self._lanes():
            self._let_go_if_idle(lane, 0)

    def drain(self, using: rt.Resource | None = None) -> None:
        """At exit, work that does not end keeps its objects from being destroyed under it."""
        deadline = time.monotonic() + _EXIT_PATIENCE
        for lane in self._lanes():
            if using is None or _reaches(lane, using):
                left = max(deadline - time.monotonic(), 0)
                self._let_go_if_idle(lane, int(left * 1e9) if using is None else 2**64 - 1)
        if using is None:
            for lane in tuple(self.busy):
                lane.pin()

    def _lanes(self) -> list[rt.Resource]:
        # Asking a list that is being captured would spoil the capture.
        lanes = (lane for lane in tuple(self.busy) if lane.process.is_current)
        return [lane for lane in lanes if not (self.captures and _is_list(lane))]

    def _let_go_if_idle(self, lane: rt.Resource, timeout: int) -> None:
        wait = _waiter(lane)
        if timeout:
            wait(lane.pointer, timeout)
        # Under the lock nothing can be appended between the answer and the letting go.
        if lane.lock.acquire(False):
            try:
                if wait(lane.pointer, 0) != _NOT_READY:
                    self.busy.pop(lane, None)
                    lane.let_go()
            finally:
                lane.lock.release()


tracker = _Tracker()


def _is_list(lane: rt.Resource) -> bool:
    ffi = ze.raw.ffi
    return ffi.typeof(lane.pointer) is ffi.typeof("ze_command_list_handle_t")


def _waiter(lane: rt.Resource) -> Any:
    """Returns the function that waits for a queue or an immediate list, and else ``None``."""
    if "waiter" not in lane.memo:
        if not _is_list(lane):
            lane.memo["waiter"] = lane.lib.zeCommandQueueSynchronize
        elif lane.destroy is None and ze.CommandList._borrow(lane.pointer, None).is_immediate():
            _make_immediate(lane)
    return lane.memo.setdefault("waiter", None)


def _make_immediate(lane: rt.Resource) -> None:
    def ask(pointer: Any, timeout: int) -> int:
        # A driver that can't tell must not be taken for idle.
        status = wait(pointer, timeout)
        return 0 if status in (0, lost) else _NOT_READY

    lost = lane.lib.ZE_RESULT_ERROR_DEVICE_LOST
    try:
        wait = lane.lib.zeCommandListHostSynchronize
    except AttributeError:
        lane.memo["waiter"] = lambda pointer, timeout: _NOT_READY
    else:
        lane.memo["waiter"] = ask


def _reaches(lane: rt.Resource, thing: rt.Resource) -> bool:
    inner = (kept for kept in lane.kept if isinstance(kept, rt.Resource))
    return lane.keeps(thing) or any(kept.keeps(thing) for kept in inner)


def sweep() -> None:
    tracker.sweep()


def note_immediate(commands: ze.CommandList) -> None:
    _make_immediate(commands._use())


def note_recorded(commands: ze.CommandList) -> None:
    resource = commands._use()
    if _waiter(resource) is None:
        resource.memo["recorded"], resource.cleared = True, False


def require_recording(commands: ze.CommandList | rt.Handle) -> None:
    if commands._use().memo.get("recorded"):
        raise ValueError("This CommandList is closed for recording: reset() it to append again")


def require_recorded(lists: Iterable[ze.CommandList]) -> None:
    for index, resource in enumerate(commands._use() for commands in lists):
        if _waiter(resource) is not None:
            raise ValueError(f"command_lists[{index}] is immediate, and runs by itself")
        if resource.destroy is not None and not resource.memo.get("recorded"):
            raise ValueError(f"command_lists[{index}] needs close_recording() first")


def note_fence(lists: Iterable[ze.CommandList], fence: ze.Fence | None = None) -> None:
    """A fence shows that a list is done while its queue is busy with later ones."""
    done: list[bool] = []
    if fence is not None:
        fence._use().memo["done"] = done
    for commands in lists:
        commands._use().memo["done"] = done


def note_signalled(fence: ze.Fence, status: int) -> None:
    if status == 0:
        fence._use().memo.get("done", []).append(True)
    tracker.sweep()


def require_idle(commands: ze.CommandList) -> None:
    """Before a reset. What the list keeps passes to any lane that may still run it."""
    resource = commands._use()
    for lane in tuple(tracker.busy):
        if lane is resource or lane.keeps(resource):
            is_done = lane is not resource and resource.memo.get("done")
            if not is_done and _waiter(lane)(lane.pointer, _RESET_PATIENCE_NS) == _NOT_READY:
                raise InUseError("This CommandList may still be running: synchronize first")
            if lane is not resource:
                lane.keep(resource.kept)


def note_reset(commands: ze.CommandList) -> None:
    resource = commands._use()
    resource.memo.pop("recorded", None)
    resource.let_go()
    tracker.sweep()


def note_clone(clone: ze.CommandList) -> None:
    """It must outlast a reset of its source."""
    resource = clone._use()
    source = resource.parents[0]
    assert isinstance(source, rt.Resource)
    resource.keep(source.kept)
    resource.memo["recorded"] = True
