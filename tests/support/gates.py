"""An event that a test ends itself, so that it knows which commands can't have run."""

import contextlib

import pytest

from kernelbind import cl, ze
from support import features


class Gate:
    def __init__(self, context):
        if isinstance(context, cl.Context):
            self.event = context.create_user_event()
        else:
            desc = ze.EventPoolDesc(flags=ze.EventPoolFlags.HOST_VISIBLE, count=1)
            self.event = ze.Event(ze.EventPool(context, desc))
        self._is_open = False

    def open(self):
        if self._is_open:
            return
        self._is_open = True
        if isinstance(self.event, cl.Event):
            self.event.set_user_event_status(cl.ExecutionStatus.COMPLETE)
        else:
            self.event.host_signal()

    def fail(self):
        """Only OpenCL can."""
        self._is_open = True
        self.event.set_user_event_status(-5)


def why_not(device):
    """Says why a command on the device can't wait behind a closed gate, if it can't."""
    if getattr(device._backend, "is_synchronous", False):
        return "this driver has no in-order lists, so each command waits"
    if device.api == "cl" and features.has_fault(device.handle, features.FLUSH_WAITS):
        return f"a fault of the driver: {features.FLUSH_WAITS}"
    return ""


@contextlib.contextmanager
def closed_gate(device):
    """It opens at the end of the block at the latest, so a test that fails doesn't hang."""
    if reason := why_not(device):
        pytest.skip(reason)
    gate = Gate(device.context)
    try:
        yield gate
    finally:
        gate.open()
