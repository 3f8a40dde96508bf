"""Sets up Intel's own GPU drivers to run with no GPU.

They compile, check, allocate and build commands as on hardware. No kernel runs and no copy happens.
Each set-up gets a Python of its own in .drivers/gpu/.
"""

import shlex
import subprocess
from pathlib import Path

import debian
from launchers import on_loader, write_script

LIBRARIES = "usr/lib/x86_64-linux-gnu"
# With no more than these the device is integrated, and idle_gpu.c signals its events and fences.
SETTINGS = {"NEOReadDebugKeys": 1, "EnableDirectSubmission": 0, "NEO_CACHE_PERSISTENT": 0}
# The driver's own null mode, as an Arc card. Waits return at once, and the device signals nothing.
DISCRETE = {
    "ProductFamilyOverride": "dg2",
    "SetCommandStreamReceiver": 5,
    "UseAubStream": 0,
    "HardwareInfoOverride": "2x4x16",
    "UseBindlessMode": 0,
    "UseExternalAllocatorForSshAndDsh": 0,
}
SET_UPS = {
    "bookworm": ("intel-gpu-bookworm", {}),
    "sid": ("intel-gpu-sid", {}),
    "sid-discrete": ("intel-gpu-sid", DISCRETE),
    "newest": ("intel-gpu-newest", {}),
    "newest-discrete": ("intel-gpu-newest", DISCRETE),
}


def from_debian_12(pins: Path, prefix: Path) -> None:
    debian.unpack(pins.read_text().split(), prefix, "bookworm", with_needs=True)
    debian.unpack(["libdrm-dev"], prefix, "bookworm")


def from_debian_sid(pins: Path, prefix: Path) -> None:
    debian.unpack(pins.read_text().split(), prefix, "sid", with_needs=True)


def set_up(drivers: Path) -> None:
    headers, folder = drivers / "intel-gpu-bookworm/usr/include/libdrm", drivers / "gpu"
    if not headers.exists():
        return
    folder.mkdir(exist_ok=True)
    stand_in, source = folder / "idle_gpu.so", Path(__file__).with_name("idle_gpu.c")
    options = ["-shared", "-fPIC", "-O1", "-Wall", "-pthread", f"-I{headers}"]
    subprocess.run(["cc", *options, "-o", stand_in, source], check=True)
    for name, (release, settings) in SET_UPS.items():
        libraries = drivers / release / LIBRARIES
        (folder / name).unlink(missing_ok=True)
        if not libraries.exists():
            continue
        # Sid's drivers need sid's C library. Debian 12's run on the machine's own.
        own_loader = libraries / "ld-linux-x86-64.so.2"
        loader = own_loader if own_loader.exists() else Path("/lib64/ld-linux-x86-64.so.2")
        python = on_loader(release, loader, [libraries], stand_in)
        environment = SETTINGS | settings | {"KERNELBIND_TEST_GPU": name}
        environment["OCL_ICD_VENDORS"] = libraries / "intel-opencl/libigdrcl.so"
        environment["ZE_ENABLE_ALT_DRIVERS"] = libraries / "libze_intel_gpu.so.1"
        lines = ["unset OCL_ICD_FILENAMES LD_LIBRARY_PATH"]
        lines += [f"export {key}={shlex.quote(str(value))}" for key, value in environment.items()]
        write_script(folder / name, [*lines, f'exec {shlex.quote(str(python))} "$@"'])
