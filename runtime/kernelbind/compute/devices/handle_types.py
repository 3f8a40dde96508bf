"""For type checkers only: a device's handle, whose API is known only when the program runs.

Each class has the members of both APIs. So a call of either passes, and a typo does not.
"""

from kernelbind import cl, ze


class AnyDevice(cl.Device, ze.Device):  # type: ignore[misc, unused-ignore]
    pass


class AnyContext(cl.Context, ze.Context):  # type: ignore[misc, unused-ignore]
    pass


class AnyQueue(cl.CommandQueue, ze.CommandList):  # type: ignore[misc, unused-ignore]
    pass
