"""What a profile records."""

from typing import NamedTuple


class Command(NamedTuple):
    """One launch, fill or copy in a :class:`Profile`."""

    name: str
    """The kernel's name, or the way of a transfer, such as ``"host to device"``."""
    kind: str
    """``"kernel"``, ``"write"``, ``"read"``, ``"copy"`` or ``"fill"``."""
    stream: int
    """0 for the device's own queue. The streams count from 1, in the order of their first use."""
    start: float
    """In seconds since the first command of the profile began."""
    seconds: float
    """How long it ran."""
    nbytes: int
    """The bytes that it moved, which is 0 for a kernel."""
