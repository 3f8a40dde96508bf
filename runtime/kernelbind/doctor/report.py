"""Runs the probes, and puts their findings together."""

from __future__ import annotations

import json
import os
import platform
import shutil
import signal
import subprocess
import sys
import tempfile
import textwrap
from concurrent.futures import ThreadPoolExecutor
from importlib.metadata import version
from pathlib import Path
from typing import Any

from kernelbind import native
from kernelbind.doctor.probe import MARK, PROBES

Findings = dict[str, Any]
# On Windows a crash ends a process with the code of its exception.
_FIRST_WINDOWS_EXCEPTION = 0x80000000


def examine(timeout: float) -> Findings:
    with ThreadPoolExecutor() as pool:
        apis = dict(zip(PROBES, pool.map(lambda api: _probe(api, timeout), PROBES), strict=True))
    # On Windows the loader starts every driver in the registry, whatever the environment says.
    if apis["cl"]["status"] in ("crashed", "hung") and sys.platform != "win32":
        _try_each_driver(apis["cl"], timeout)
    return {
        "kernelbind": version("kernelbind"),
        "python": platform.python_version(),
        "fast_path": _fast_path(),
        "apis": apis,
    }


def _fast_path() -> Findings:
    return {"in_use": native.is_in_use, "reason": native.why_not}


def _probe(api: str, timeout: float, environment: dict[str, str] | None = None) -> Findings:
    found: Findings = {"title": api, "status": "", "library": None, "devices": [], "problem": ""}
    command = [sys.executable, "-P", "-m", "kernelbind.doctor.probe", api]
    try:
        done = subprocess.run(command, capture_output=True, timeout=timeout, env=environment)
    except subprocess.TimeoutExpired as expired:
        output, failure = expired.stdout or b"", ("hung", f"no answer in {timeout:g} s")
    else:
        output, failure = done.stdout, ("crashed", _ending(done))
    drivers = []
    for line in output.decode(errors="replace").splitlines():
        if line.startswith(MARK):
            facts = json.loads(line.removeprefix(MARK))
            found["devices"] += [facts.pop("device")] if "device" in facts else []
            drivers += [facts.pop("driver")] if "driver" in facts else []
            found |= facts
    if not found["status"]:
        found["status"], found["problem"] = failure
    if found["status"] == "ok" and api != "loomc" and not found["devices"]:
        found["status"] = "missing"
        found["problem"] = f"No installed driver has a device: {', '.join(drivers) or 'none'}."
    return found


def _ending(done: subprocess.CompletedProcess[bytes]) -> str:
    code = done.returncode
    if code < 0:
        how = f"signal {-code} ({signal.strsignal(-code)})"
    elif code >= _FIRST_WINDOWS_EXCEPTION:
        how = f"exception 0x{code:08X}"
    else:
        how = f"exit status {code}"
    last_words = done.stderr.decode(errors="replace").strip().splitlines()[-1:]
    return ": ".join([f"the probe ended with {how}", *last_words])


def _try_each_driver(found: Findings, timeout: float) -> None:
    """OpenCL's loader starts all drivers at once, so one that crashes hides the others."""
    vendors = Path(os.environ.get("OCL_ICD_VENDORS") or "/etc/OpenCL/vendors")
    others = {name: value for name, value in os.environ.items() if name != "OCL_ICD_FILENAMES"}
    for file in sorted(vendors.glob("*.icd")):
        with tempfile.TemporaryDirectory() as folder:
            shutil.copy(file, folder)
            alone = _probe("cl", timeout, others | {"OCL_ICD_VENDORS": folder})
        found["devices"] += [item for item in alone["devices"] if item not in found["devices"]]
        if alone["status"] in ("crashed", "hung"):
            found["problem"] += (
                f"\nThe driver that {file} names {alone['status']}: update or remove it."
            )


def as_text(found: Findings) -> str:
    fast = found["fast_path"]
    lines = [
        f"kernelbind {found['kernelbind']} on Python {found['python']}",
        "Hot calls use the native fast path."
        if fast["in_use"]
        else f"Hot calls use cffi, and not the native fast path: {fast['reason']}.",
    ]
    for name, api in found["apis"].items():
        lines += ["", f"{api['title']} ({name}): {api['status']}"]
        lines += [f"  library: {api['library']}"] * bool(api["library"])
        lines += [f"  device: {item['name']} ({item['about']})" for item in api["devices"]]
        lines += textwrap.indent(api["problem"], "  ").splitlines()
    return "\n".join(lines)
