"""Keeps what a command uses alive for as long as the device may use it.

A regular list keeps its things until it is reset or destroyed. A queue and an immediate list
keep theirs, and are themselves kept, until they are next found idle.
"""

from __future__ import annotations

import math
import time
from collections.abc import Callable, Iterable
from typing import Any

from kernelbind import runtime as rt
from kernelbind import ze
from kernelbind.errors import InUseError
from kernelbind.hooks.ze import drivers

_NOT_READY = 1
_ASK_AFTER = 64
_EXIT_PATIENCE = 5.0
_RESET_PATIENCE = 1.0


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
        if using is not None:
            for lane in (lane for lane in self._lanes() if using in _used_by(lane)):
                self._let_go_if_idle(lane, math.inf)
            return
        self._wait_a_while()
        # Nobody is left to signal an event, and the driver's own exit would wait for ever.
        for used in (used for lane in self._lanes() for used in _used_by(lane)):
            if _is(used, "ze_event_handle_t"):
                used.lib.zeEventHostSignal(used.pointer)
        self._wait_a_while()
        for lane in tuple(self.busy):
            lane.pin()

    def _wait_a_while(self) -> None:
        deadline = time.monotonic() + _EXIT_PATIENCE
        for lane in self._lanes():
            self._let_go_if_idle(lane, deadline - time.monotonic())

    def _lanes(self) -> list[rt.Resource]:
        # Asking a list that is being captured would spoil the capture.
        lanes = (lane for lane in tuple(self.busy) if lane.process.is_current)
        return [lane for lane in lanes if not (self.captures and _is_list(lane))]

    def _let_go_if_idle(self, lane: rt.Resource, patience: float) -> None:
        if patience > 0:
            _becomes_idle(lane, patience)
        # Under the lock nothing can be appended between the answer and the letting go.
        if lane.lock.acquire(False):
            try:
                if _waiter(lane)(lane.pointer, 0) != _NOT_READY:
                    self.busy.pop(lane, None)
                    for used in _used_by(lane):
                        bring_home(used)
                    lane.let_go()
            finally:
                lane.lock.release()


tracker: _Tracker = _Tracker()


def _becomes_idle(lane: rt.Resource, seconds: float) -> bool:
    """It goes by our clock, since Debian 12's driver takes nanoseconds for microseconds."""
    deadline = time.monotonic() + seconds
    while _waiter(lane)(lane.pointer, 0) == _NOT_READY:
        if time.monotonic() > deadline:
            return False
        time.sleep(0.001)
    return True


def _is(resource: rt.Resource, c_type: str) -> bool:
    ffi = ze.raw.ffi
    return resource.pointer is not None and ffi.typeof(resource.pointer) is ffi.typeof(c_type)


def _is_list(lane: rt.Resource) -> bool:
    return _is(lane, "ze_command_list_handle_t")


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

    lost, context = lane.lib.ZE_RESULT_ERROR_DEVICE_LOST, next(iter(lane.parents), None)
    wait: Any = getattr(lane.lib, "zeCommandListHostSynchronize", None)
    is_old = wait is None or wait(lane.pointer, 0) not in (0, _NOT_READY, lost)
    if is_old and isinstance(context, rt.Resource):
        wait = _by_barrier(ze.Context._borrow(context.pointer, None), lane.lock)
    lane.memo["waiter"] = ask if wait else lambda pointer, timeout: _NOT_READY


def _by_barrier(context: ze.Context, lock: Any) -> Callable[[Any, int], int]:
    """Before version 1.6 a list can't be asked, so it is given an event to signal."""
    pool = ze.EventPool(context, ze.EventPoolDesc(flags=ze.EventPoolFlags.HOST_VISIBLE, count=1))
    event = ze.Event(pool, ze.EventDesc(signal=ze.EventScopeFlags.HOST))._use()
    lib, null = event.lib, ze.raw.ffi.NULL

    def wait(pointer: Any, timeout: int) -> int:
        with lock:
            lib.zeEventHostReset(event.pointer)
            status = lib.zeCommandListAppendBarrier(pointer, event.pointer, 0, null)
            return int(status or lib.zeEventHostSynchronize(event.pointer, 2**64 - 1))

    return wait


def _used_by(lane: rt.Resource) -> set[rt.Resource]:
    """What a lane's commands use, also through the lists that it runs, with parts as wholes."""
    found: set[rt.Resource] = set()
    waiting = [thing for thing in lane.kept if isinstance(thing, rt.Resource)]
    while waiting:
        if (resource := waiting.pop()) not in found:
            found.add(resource)
            whole = resource.parents if "free" in resource.memo else []
            waiting += [thing for thing in resource.kept + whole if isinstance(thing, rt.Resource)]
    return found


def bring_home(memory: rt.Resource) -> None:
    """Moves viewed shared memory back to the host, unless a command may still use it.

    A discrete GPU's driver does so when the memory is touched, in a signal handler. A system call
    such as write() raises no signal, and would fail.
    """
    if memory.memo.get("views") and not any(
        memory in _used_by(lane) for lane in tuple(tracker.busy)
    ):
        ze.raw.ffi.cast("char *", memory.pointer)[0]


def sweep() -> None:
    tracker.sweep()


def note_immediate(commands: ze.CommandList, desc: rt.Span) -> None:
    if desc.pointer.mode == ze.CommandQueueMode.SYNCHRONOUS:
        commands._use().memo["waiter"] = lambda pointer, timeout: 0
    else:
        _make_immediate(commands._use())


def require_closable(commands: ze.CommandList) -> None:
    if _waiter(commands._use()) and drivers.api_version(commands) <= ze.ApiVersion.VERSION_1_3:
        raise ValueError(
            "This CommandList is immediate, and once closed this driver would not run it"
        )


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
            if not is_done and not _becomes_idle(lane, _RESET_PATIENCE):
                raise InUseError("This CommandList may still be running: synchronize first")
            if lane is not resource:
                lane.keep(resource.kept)


def note_reset(commands: ze.CommandList) -> None:
    resource = commands._use()
    resource.memo.get("command_ids", set()).clear()
    resource.let_go()
    tracker.sweep()


def note_clone(clone: ze.CommandList) -> None:
    """It must outlast a reset of its source."""
    resource = clone._use()
    source = resource.parents[0]
    assert isinstance(source, rt.Resource)
    resource.keep(source.kept)
