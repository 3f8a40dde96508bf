"""What is known of each driver's faults.

Intel's GPU driver is known by its build, which is the third part of a release's number, as in
23.30.26918. The version of the API that it reports lags years behind what it can do.
"""

from __future__ import annotations

from typing import NamedTuple

from kernelbind import runtime as rt
from kernelbind import ze
from kernelbind.hooks.ze import drivers

_INTEL = 0x8086
# Intel's GPU driver reports this plus its build as its own version.
_BASE_VERSION = 0x01030000
_BUILDS = {
    "23.05": 25593,
    "23.30": 26918,
    "23.35": 27191,
    "23.39": 27427,
    "24.31": 30508,
    "24.39": 31294,
    "25.31": 34666,
    "25.40": 35563,
}
# A build without a number is taken for the first release that reports its version of the API.
_FIRST_RELEASES = ((1, 7), "25.40"), ((1, 6), "24.39"), ((1, 5), "24.31")
_API_WITH_IN_ORDER_LISTS = 1, 7


class Quirks(NamedTuple):
    """The defaults are those of a driver that keeps to the specification."""

    hangs_on_a_long_chain: bool = False
    """Intel's before 23.05."""
    lacks_in_order_lists: bool = False
    """Intel's before 23.30, and any other from before version 1.7 of the API."""
    reports_a_timeout_as_success: bool = False
    """Intel's before 23.35, in a wait for an immediate list that is not in order."""
    drops_a_closed_immediate_list: bool = False
    """Intel's before 23.39."""
    exits_on_an_empty_copy: bool = False
    """Intel's 22.43. It is not known which release mended that, so this holds before 24.31."""
    waits_in_a_small_copy: bool = False
    """All of Intel's, on a discrete GPU. The host makes the copy itself, inside the append."""
    waits_in_a_staged_read: bool = False
    """Intel's from 25.31, on the GPUs for which it stages a read that has no wait list."""


_KNOWN = rt.Fact[Quirks]()


def of(handle: rt.Handle) -> Quirks:
    """Those of the driver that a handle was made from."""
    resource = rt.resource(handle)
    while resource.parents and isinstance(resource.parents[0], rt.Resource):
        resource = resource.parents[0]
    known = _KNOWN.get(resource)
    if known is None:
        driver = rt.borrow(ze.Driver, drivers.locate(resource.pointer))
        known = _KNOWN.setdefault(resource, _of_driver(driver))
    return known


def _of_driver(driver: ze.Driver) -> Quirks:
    api = divmod(driver.get_api_version(), 1 << 16)
    build = driver.get_properties().driver_version - _BASE_VERSION
    devices = [device.get_properties() for device in driver.devices()]
    is_intel_gpu = any(d.vendor_id == _INTEL and d.type == ze.DeviceType.GPU for d in devices)
    if not is_intel_gpu:
        return Quirks(lacks_in_order_lists=api < _API_WITH_IN_ORDER_LISTS)
    if build <= 0:
        build = next((_BUILDS[name] for least, name in _FIRST_RELEASES if api >= least), 0)
    return Quirks(
        hangs_on_a_long_chain=build < _BUILDS["23.05"],
        lacks_in_order_lists=build < _BUILDS["23.30"],
        reports_a_timeout_as_success=build < _BUILDS["23.35"],
        drops_a_closed_immediate_list=build < _BUILDS["23.39"],
        exits_on_an_empty_copy=build < _BUILDS["24.31"],
        waits_in_a_small_copy=True,
        waits_in_a_staged_read=build >= _BUILDS["25.31"],
    )
