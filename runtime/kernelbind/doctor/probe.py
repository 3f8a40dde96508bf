"""Examines one API. It runs in a process of its own, since a driver may crash or hang."""

from __future__ import annotations

import ctypes
import importlib
import json
import os
import sys
from collections.abc import Iterator
from typing import Any

from kernelbind.errors import Error, NotAvailableError

# Drivers write to the same output.
MARK = "kernelbind-probe "
Facts = Iterator[dict[str, Any]]


def _cl(cl: Any) -> Facts:
    for platform in cl.platforms():
        yield {"driver": platform.name}
        for device in platform.devices():
            about = f"{platform.name}, {device.version.strip()}, driver {device.driver_version}"
            yield {"device": {"name": device.name.strip(), "about": about}}


def _ze(ze: Any) -> Facts:
    for driver in ze.drivers():
        major, minor = divmod(driver.get_api_version(), 1 << 16)
        yield {"driver": f"one for Level Zero {major}.{minor}"}
        for device in driver.devices():
            found = device.get_properties()
            about = f"{found.type.name}, Level Zero {major}.{minor}"
            yield {"device": {"name": found.name, "about": about}}


def _dnnl(dnnl: Any) -> Facts:
    found = dnnl.version()
    about = f"{dnnl.get_effective_cpu_isa().name}, oneDNN {found.major}.{found.minor}.{found.patch}"
    yield {"device": {"name": "this CPU", "about": about}}


def _loomc(loomc: Any) -> Facts:
    loomc.Workspace()
    yield from ()


# Each API's probe, and a function that every version of its library has.
PROBES = {
    "cl": (_cl, "clGetPlatformIDs"),
    "ze": (_ze, "zeInit"),
    "dnnl": (_dnnl, "dnnl_version"),
    "loomc": (_loomc, "loomc_status_free"),
}


def _file(raw: Any, function: str) -> str:
    """The library is loaded by a bare name, and only the system knows which file that was."""
    getattr(raw.lib, function)
    if sys.platform == "win32":
        import _winapi

        return _winapi.GetModuleFileName(ctypes.WinDLL(raw.library.path)._handle)
    found = (ctypes.c_char_p * 4)()
    ctypes.CDLL(None).dladdr(getattr(ctypes.CDLL(raw.library.path), function), found)
    return os.path.realpath(os.fsdecode(found[0] or raw.library.path))


def _examine(api: str) -> Facts:
    package, (probe, function) = importlib.import_module(f"kernelbind.{api}"), PROBES[api]
    yield {"title": package.raw.library.title}
    try:
        yield {"library": _file(package.raw, function)}
        yield from probe(package)
    except Error as failure:
        status = "missing" if isinstance(failure, NotAvailableError) else "failed"
        yield {"status": status, "problem": str(failure)}
    else:
        yield {"status": "ok"}


if __name__ == "__main__":
    if sys.platform == "win32":
        import msvcrt

        # A crash would otherwise open a dialog, and look like a hang.
        msvcrt.SetErrorMode(msvcrt.SEM_FAILCRITICALERRORS | msvcrt.SEM_NOGPFAULTERRORBOX)
    for facts in _examine(sys.argv[1]):
        print(f"\n{MARK}{json.dumps(facts)}", flush=True)
