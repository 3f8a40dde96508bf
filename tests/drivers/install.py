"""Puts the real test libraries in .drivers/ and writes .drivers/python, which finds them.

Usage: install.py [LIBRARY...]. With no name, it installs all of them.
"""

import asyncio
import platform
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import rattler

ROOT = Path(__file__).resolve().parents[2]
DRIVERS = ROOT / ".drivers"
PINS = Path(__file__).parent / "pins"


def from_conda_forge(pins: Path, prefix: Path) -> None:
    async def install() -> None:
        cache = DRIVERS / "cache"
        records = await rattler.solve(
            ["conda-forge"],
            pins.read_text().splitlines(),
            gateway=rattler.Gateway(cache_dir=cache / "repodata"),
            virtual_packages=rattler.VirtualPackage.detect(),
        )
        await rattler.install(records, prefix, cache_dir=cache / "packages", show_progress=False)

    asyncio.run(install())


def from_pypi(pins: Path, prefix: Path) -> None:
    options = ["--quiet", "--no-deps", "--no-cache-dir", "--ignore-installed", "--prefix", prefix]
    subprocess.run([sys.executable, "-m", "pip", "install", *options, "-r", pins], check=True)


# Each library's installer, and the OpenCL driver that it adds to the loader's list.
LIBRARIES = {
    "pocl": (from_conda_forge, "lib/libpocl.so.2"),
    "intel": (from_pypi, "lib/libintelocl.so"),
    # It shares PoCL 7.1's library name, so its tests start a process of their own.
    "pocl-3": (from_conda_forge, None),
}
# These stand in front of the system's: conda-forge's builds need a newer C++ library.
SHARED = ["pocl/lib/libstdc++.so.6", "pocl/lib/libgcc_s.so.1", "pocl/lib/libOpenCL.so.1"]


def install(name: str) -> None:
    installer, driver = LIBRARIES[name]
    prefix, pins = DRIVERS / name, PINS / f"{name}.txt"
    stamp, wanted = prefix / "installed.txt", f"{prefix}\n{pins.read_text()}"
    if not (stamp.exists() and stamp.read_text() == wanted):
        print(f"Installing {name} in .drivers/{name}", flush=True)
        shutil.rmtree(prefix, ignore_errors=True)
        installer(pins, prefix)
        stamp.write_text(wanted)
    if driver:
        (DRIVERS / "vendors").mkdir(exist_ok=True)
        (DRIVERS / "vendors" / f"{name}.icd").write_text(f"{prefix / driver}\n")


def link_shared_libraries() -> dict[str, Path]:
    """Returns the environment in which the installed libraries load together."""
    folder = DRIVERS / "lib"
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    for library in SHARED:
        (folder / Path(library).name).symlink_to(DRIVERS / library)
    return {
        "LD_LIBRARY_PATH": folder,
        "OCL_ICD_VENDORS": DRIVERS / "vendors",
        "POCL_CACHE_DIR": DRIVERS / "cache/pocl",
    }


def write_launcher(environment: dict[str, Path]) -> None:
    lines = ["#!/bin/sh", "unset OCL_ICD_FILENAMES"]
    for name, value in environment.items():
        rest = f"${{{name}:+:${name}}}" if name == "LD_LIBRARY_PATH" else ""
        lines.append(f'export {name}={shlex.quote(str(value))}"{rest}"')
    lines.append(f'exec {shlex.quote(sys.executable)} "$@"\n')
    launcher = DRIVERS / "python"
    launcher.write_text("\n".join(lines))
    launcher.chmod(0o755)


def main(names: list[str]) -> None:
    DRIVERS.mkdir(exist_ok=True)
    if platform.machine() != "x86_64":
        print(f"The test libraries are x86-64 builds: their tests skip on {platform.machine()}.")
        write_launcher({})
        return
    for name in names or LIBRARIES:
        install(name)
    write_launcher(link_shared_libraries())


if __name__ == "__main__":
    main(sys.argv[1:])
