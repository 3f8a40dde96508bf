"""Says why the loader has found no driver, from what is on this machine."""

from __future__ import annotations

import os
import sys
from pathlib import Path

_VENDORS = "/etc/OpenCL/vendors"


def for_no_driver() -> str:
    found = "The OpenCL loader is installed, and found no driver that starts."
    if sys.platform != "linux":
        return f"{found} A GPU's OpenCL driver comes with its graphics driver."
    chosen = os.environ.get("OCL_ICD_VENDORS")
    if chosen:
        found += f" OCL_ICD_VENDORS tells it to look only in {chosen}."
    if registered := _registered(chosen or _VENDORS):
        return f"{found} These are registered, but fail to load or see no device: {registered}."
    if hidden := chosen and _registered(_VENDORS):
        return f"{found} Unset that to use the drivers in {_VENDORS}: {hidden}."
    return f"{found} Install your device's driver. On Debian, pocl-opencl-icd is one for the CPU."


def _registered(place: str) -> str:
    files = [Path(place)] if os.path.isfile(place) else sorted(Path(place).glob("*.icd"))
    return ", ".join(file.name for file in files)
