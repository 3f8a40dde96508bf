"""What is known of Intel's drivers, by the version of the API that each reports."""

from __future__ import annotations

from typing import NamedTuple

from kernelbind import runtime as rt
from kernelbind import ze
from kernelbind.hooks.ze import drivers


class Quirks(NamedTuple):
    hangs_on_a_long_chain: bool = False
    exits_on_an_empty_copy: bool = False
    drops_a_closed_immediate_list: bool = False
    lacks_in_order_lists: bool = False
    """Nor can it wait for an immediate list."""


# Each row holds up to its version. Debian 12's driver reports 1.3.
_DRIVERS = (
    (
        (1, 3),
        Quirks(
            hangs_on_a_long_chain=True,
            exits_on_an_empty_copy=True,
            drops_a_closed_immediate_list=True,
            lacks_in_order_lists=True,
        ),
    ),
    ((1, 6), Quirks(lacks_in_order_lists=True)),
)


@rt.remembered
def of(handle: rt.Handle) -> Quirks:
    """Those of the driver that a handle was made from."""
    resource = rt.resource(handle)
    while resource.parents and isinstance(resource.parents[0], rt.Resource):
        resource = resource.parents[0]
    driver = rt.borrow(ze.Driver, drivers.locate(resource.pointer))
    version = divmod(driver.get_api_version(), 1 << 16)
    return next((quirks for last, quirks in _DRIVERS if version <= last), Quirks())
