"""Puts the real test libraries in .drivers/ and writes .drivers/python, which finds them.

Usage: install.py [LIBRARY...]. With no name, it installs all of them.
"""

import asyncio
import fcntl
import hashlib
import platform
import shlex
import shutil
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

import debian
import intel_gpu
import rattler
import spec_header
import wheels
from hosting import DRIVERS, ROOT
from launchers import PYTHON, on_loader, write_script
from level_zero import entry_points

from kernelbind_gen.spec.loading import load_api

PINS = Path(__file__).parent / "pins"


def from_conda_forge(pins: Path, prefix: Path, subdir: str = "linux-64") -> None:
    system = rattler.Subdir(subdir)

    async def install() -> None:
        cache = DRIVERS / "cache"
        records = await rattler.solve(
            ["conda-forge"],
            pins.read_text().splitlines(),
            platforms=[system, rattler.Subdir("noarch")],
            gateway=rattler.Gateway(cache_dir=cache / "repodata"),
            virtual_packages=rattler.VirtualPackage.detect(),
        )
        await rattler.install(
            records, prefix, cache_dir=cache / "packages", platform=system, show_progress=False
        )

    asyncio.run(install())


def from_pypi(pins: Path, prefix: Path) -> None:
    options = ["--quiet", "--no-deps", "--no-cache-dir", "--ignore-installed", "--prefix", prefix]
    subprocess.run([sys.executable, "-m", "pip", "install", *options, "-r", pins], check=True)


def from_debian_13(pins: Path, prefix: Path) -> None:
    debian.unpack(pins.read_text().split(), prefix, "trixie")


def from_debian_sid(pins: Path, prefix: Path) -> None:
    debian.unpack(pins.read_text().split(), prefix, "sid")


def from_own_debian(pins: Path, prefix: Path) -> None:
    debian.unpack(pins.read_text().split(), prefix, with_needs=True)


# Each library's installer, and the OpenCL driver that it adds to the loader's list.
LIBRARIES = {
    "pocl": (from_conda_forge, "lib/libpocl.so.2"),
    "intel": (from_pypi, "lib/libintelocl.so"),
    # It shares PoCL 7.1's library name, so its tests start a process of their own.
    "pocl-3": (from_conda_forge, None),
    "level-zero": (from_conda_forge, None),
    "level-zero-1.21": (from_conda_forge, None),
    "debian-13": (from_debian_13, None),
    "debian-sid": (from_debian_sid, None),
    "onednn-without-ukernels": (from_conda_forge, None),
    "sqlite": (from_conda_forge, None),
    "lmdb": (from_conda_forge, None),
    "intel-gpu-bookworm": (intel_gpu.from_debian_12, None),
    "intel-gpu-sid": (intel_gpu.from_debian_sid, None),
}
# `make test-release` asks for these by name.
FOR_RELEASES = {f"python-3.{minor}": (from_conda_forge, None) for minor in (11, 12, 13)}
FOR_RELEASES |= {"vulkan": (from_conda_forge, None), "cuda": (from_pypi, None)}
FOR_RELEASES["intel-gpu-newest"] = intel_gpu.from_debian_sid, None
# conda-forge's build takes a cl_float2 on the stack, unlike what a C compiler makes of its header.
FOR_RELEASES["clblast"] = from_own_debian, None
FOR_RELEASES["darktable"] = from_debian_13, None
# `make bench` takes the kernels' source from these packages, and a test runs two of silx's filters.
FOR_RELEASES["others-kernels"] = from_pypi, None
FOR_RELEASES["chromium"] = from_own_debian, None
FOR_RELEASES |= {"manylinux-gcc": (from_conda_forge, None), "actionlint": (from_conda_forge, None)}
FOR_RELEASES["wheel-tools"] = wheels.install_tools, None
# These stand in front of the system's: conda-forge's builds need a newer C++ library.
SHARED = ["pocl/lib/libstdc++.so.6", "pocl/lib/libgcc_s.so.1", "pocl/lib/libOpenCL.so.1"]
SHARED += [f"level-zero/lib/libze_{part}.so.1" for part in ("loader", "validation_layer")]
DEBIAN_13 = "debian-13/usr/lib/x86_64-linux-gnu"
SHARED += [f"{DEBIAN_13}/libdnnl.so.3.6", "pocl/lib/libgomp.so.1"]
ZE_DRIVER = DRIVERS / "own/libze_test_driver.so"


def fetch(name: str, installer: Callable[[Path, Path], None]) -> None:
    """Fills .drivers/NAME from pins/NAME.txt, unless that is done."""
    prefix, pins = DRIVERS / name, PINS / f"{name}.txt"
    with pins.open() as file:
        # Two of make's jobs may need the same library.
        fcntl.flock(file, fcntl.LOCK_EX)
        stamp, wanted = prefix / "installed.txt", f"{prefix}\n{file.read()}"
        if stamp.exists() and stamp.read_text() == wanted:
            return
        print(f"Installing {name} in .drivers/{name}", flush=True)
        shutil.rmtree(prefix, ignore_errors=True)
        try:
            installer(pins, prefix)
        except debian.VersionGoneError as gone:
            print(f"{gone}: its tests will skip.")
        stamp.write_text(wanted)


def install(name: str) -> None:
    installer, driver = (LIBRARIES | FOR_RELEASES)[name]
    fetch(name, installer)
    if driver:
        (DRIVERS / "vendors").mkdir(exist_ok=True)
        (DRIVERS / "vendors" / f"{name}.icd").write_text(f"{DRIVERS / name / driver}\n")


def build_level_zero_driver() -> None:
    folder, own, pocl = ZE_DRIVER.parent, PINS.parent / "level_zero", DRIVERS / "pocl"
    folder.mkdir(exist_ok=True)
    api = load_api(ROOT / "spec/ze")
    generated = {"ze.h": entry_points.header(api), "entry_points.c": entry_points.source(api)}
    sources = [*generated.values(), *(path.read_text() for path in sorted(own.glob("*.[ch]")))]
    stamp, wanted = folder / "level_zero.txt", hashlib.sha256("".join(sources).encode()).hexdigest()
    if stamp.exists() and stamp.read_text() == wanted:
        return
    print("Building the Level Zero test driver", flush=True)
    for name, text in generated.items():
        (folder / name).write_text(text)
    command = ["cc", "-shared", "-fPIC", "-g", "-O1", "-pthread", "-fvisibility=hidden"]
    command += [f"-I{path}" for path in (folder, own, pocl / "include")]
    files = [folder / "entry_points.c", *own.glob("*.c"), pocl / "lib/libOpenCL.so.1"]
    subprocess.run([*command, "-Wl,-z,nodelete", "-o", ZE_DRIVER, *files], check=True)
    # It has no code. A look-up in it finds the loader's functions, and then the driver's own.
    needed = ["-Wl,--no-as-needed", DRIVERS / "level-zero/lib/libze_loader.so.1", ZE_DRIVER]
    subprocess.run(["cc", "-shared", "-o", folder / "libze_newer_loader.so", *needed], check=True)
    stamp.write_text(wanted)


def build_loomc_stand_in() -> None:
    folder = ZE_DRIVER.parent
    (folder / "loomc.h").write_text(spec_header.types_and_constants(load_api(ROOT / "spec/loomc")))
    command = ["cc", "-shared", "-fPIC", "-g", f"-I{folder}", PINS.parent / "loomc_stand_in.c"]
    subprocess.run([*command, "-o", folder / "libloomc_stand_in.so"], check=True)
    older = ["-DOLDER_GENERATION", "-o", folder / "libloomc_older_stand_in.so"]
    subprocess.run([*command, *older], check=True)


def link_shared_libraries() -> None:
    folder = DRIVERS / "lib"
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    for library in SHARED:
        if (DRIVERS / library).exists():
            (folder / Path(library).name).symlink_to(DRIVERS / library)


def environment() -> dict[str, Path]:
    """The environment in which the installed libraries load together."""
    return {
        "LD_LIBRARY_PATH": DRIVERS / "lib",
        "OCL_ICD_VENDORS": DRIVERS / "vendors",
        "POCL_CACHE_DIR": DRIVERS / "cache/pocl",
        "ZE_ENABLE_ALT_DRIVERS": ZE_DRIVER,
    }


def interpreter(python: Path = PYTHON) -> Path:
    """oneDNN needs a newer C library than Debian 12's, so there Python starts on Debian 13's."""
    newer = DRIVERS / DEBIAN_13
    if not newer.exists() or tuple(map(int, platform.libc_ver()[1].split("."))) >= (2, 38):
        return python
    loader = newer / "ld-linux-x86-64.so.2"
    return on_loader("debian-13", loader, [DRIVERS / "lib", newer], python=python)


def exports(variables: dict[str, Path]) -> list[str]:
    lines = ["unset OCL_ICD_FILENAMES"]
    for name, value in variables.items():
        rest = f"${{{name}:+:${name}}}" if name == "LD_LIBRARY_PATH" else ""
        lines.append(f'export {name}={shlex.quote(str(value))}"{rest}"')
    return lines


def write_launcher(variables: dict[str, Path]) -> None:
    start = f'exec {shlex.quote(str(interpreter()))} "$@"'
    write_script(DRIVERS / "python", [*exports(variables), start])


def main(names: list[str]) -> None:
    DRIVERS.mkdir(exist_ok=True)
    if platform.machine() != "x86_64":
        print(f"The test libraries are x86-64 builds: their tests skip on {platform.machine()}.")
        write_launcher({})
        return
    for name in names or LIBRARIES:
        install(name)
    if not names:
        build_level_zero_driver()
        build_loomc_stand_in()
    intel_gpu.set_up(DRIVERS)
    link_shared_libraries()
    write_launcher(environment())


if __name__ == "__main__":
    main(sys.argv[1:])
