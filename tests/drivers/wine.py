"""Sets up Python for Windows under Wine, with Intel's OpenCL for Windows and our own wheel.

The wheel is built under Wine, by pip and mingw. Wine finds its parts by absolute paths, so it runs
in a mount namespace in which Debian 13's packages lie over /usr.
"""

import hashlib
import os
import shlex
import shutil
import subprocess
import sys
from functools import partial
from pathlib import Path

import debian
import install
import wheels
from hosting import DRIVERS, ROOT, SUITES, CannotHostError, Platform
from launchers import write_script

WINE, HOME = DRIVERS / "debian-13-wine", DRIVERS / "windows"
PYTHON, MINGW = DRIVERS / "windows-python", DRIVERS / "windows-mingw"
PACKAGES = DRIVERS / "windows-packages"
OVER_USR = ["unshare", "--map-root-user", "--mount", "sh", "-c"]
OVER_USR += ['mount -t overlay overlay -o "ro,lowerdir=$0/usr:/usr" /usr && exec "$@"', str(WINE)]
# Wine's server would outlive the program, and the next one would meet it from another namespace.
RUN_AND_STOP = 'W=/usr/lib/wine; $W/wine64 "$@"; status=$?; $W/wineserver64 -k; exit $status'
# What the wheel is made of.
SOURCES = [
    "generated",
    "generator",
    "runtime",
    "templates",
    "pyproject.toml",
    "README.md",
    "LICENSE",
]


def unpack_wine(pins: Path, prefix: Path) -> None:
    debian.unpack(pins.read_text().split(), prefix, "trixie", with_needs=True)
    # The package's install script would do this, and Wine does not start without it.
    zlib = prefix / "usr/x86_64-w64-mingw32/lib/zlib1.dll"
    shutil.copy(zlib, prefix / "usr/lib/x86_64-linux-gnu/wine/x86_64-windows")


def download_packages(pins: Path, prefix: Path) -> None:
    options = ["--quiet", "--no-deps", "--only-binary=:all:", "--dest", prefix]
    options += ["--platform=win_amd64", "--python-version=3.12"]
    options += ["-c", ROOT / "tests/requirements.txt", "-r", pins]
    subprocess.run([sys.executable, "-m", "pip", "download", *options], check=True)


def windows_path(path: Path) -> str:
    return "Z:" + str(path).replace("/", "\\")


def script(*program: Path) -> list[str]:
    folders = PYTHON / "Library/bin", PYTHON, MINGW / "Library/mingw-w64/bin"
    environment = {
        "WINEPREFIX": HOME / "prefix",
        "WINEDEBUG": "-all",
        "WINEPATH": ";".join(map(windows_path, folders)),
        # Without Mono and Gecko, Wine fetches nothing. The C runtime is Microsoft's own, and the
        # OpenCL loader is Intel's, in place of Wine's bridge to the drivers of Linux.
        "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe,winewayland.drv,winex11.drv=;"
        "ucrtbase=n,b;opencl=n",
        "PYTHONPYCACHEPREFIX": windows_path(HOME / "bytecode"),
    }
    lines = ["unset PYTHONPATH LD_LIBRARY_PATH C_INCLUDE_PATH OCL_ICD_VENDORS OCL_ICD_FILENAMES"]
    lines += ["unset ZE_ENABLE_ALT_DRIVERS KERNELBIND_LOOMC_LIBRARY"]
    lines += [f"export {name}={shlex.quote(str(value))}" for name, value in environment.items()]
    command = [*OVER_USR, "sh", "-c", RUN_AND_STOP, "sh", *map(str, program)]
    return [*lines, f'exec {shlex.join(command)} "$@"']


def run(*command: object, **environment: str) -> None:
    arguments = [windows_path(each) if isinstance(each, Path) else str(each) for each in command]
    subprocess.run(
        [HOME / "wine", *arguments], env=os.environ | environment, check=True, timeout=1800
    )


def pip(command: str, *arguments: object, **environment: str) -> None:
    options = ["--isolated", "--disable-pip-version-check", command, "--no-index"]
    run(PYTHON / "python.exe", "-m", "pip", *options, *arguments, **environment)


def create_prefix() -> None:
    stamp = HOME / "installed.txt"
    wanted = repr([(each / "installed.txt").stat().st_mtime for each in (WINE, PYTHON, PACKAGES)])
    if stamp.exists() and stamp.read_text() == wanted:
        return
    print("Setting up Wine in .drivers/windows", flush=True)
    shutil.rmtree(HOME, ignore_errors=True)
    HOME.mkdir()
    write_script(HOME / "wine", script())
    run("wineboot", "--init")
    run(PYTHON / "python.exe", "-m", "ensurepip")
    packages = sorted(PACKAGES.glob("*.whl"))
    pip("install", "--quiet", "--no-deps", "--no-compile", "--no-warn-script-location", *packages)
    # Intel's installer would register the driver.
    key, driver = r"HKLM\SOFTWARE\Khronos\OpenCL\Vendors", PYTHON / "Library/bin/intelocl64.dll"
    run("reg", "add", key, "/f", "/t", "REG_DWORD", "/d", "0", "/v", driver)
    stamp.write_text(wanted)


def read_sources() -> dict[str, bytes]:
    listing = ["git", "ls-files", "--cached", "--others", "--exclude-standard", *SOURCES]
    names = subprocess.check_output(listing, cwd=ROOT, text=True).splitlines()
    return {name: (ROOT / name).read_bytes() for name in names if (ROOT / name).exists()}


def install_our_wheel() -> None:
    folder, sources = HOME / "wheel", read_sources()
    stamp, wanted = folder / "installed.txt", hashlib.sha256(repr(sources).encode()).hexdigest()
    if stamp.exists() and stamp.read_text() == wanted:
        return
    print("Building the wheel for Windows", flush=True)
    shutil.rmtree(folder, ignore_errors=True)
    # The build works on a copy, since the checkout may be edited in the minutes that it takes.
    for name, data in sources.items():
        (folder / "sources" / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / "sources" / name).write_bytes(data)
    # Optimising is most of a build's time.
    options = ["--no-deps", "--no-build-isolation", "--wheel-dir", folder]
    pip("wheel", "--verbose", *options, folder / "sources", CC="gcc", CFLAGS="-O0")
    # The name has these tags only if the extension was built.
    (wheel,) = folder.glob("*-cp312-cp312-win_amd64.whl")
    wheels.check_with_twine(wheel)
    options = ["--no-deps", "--no-compile", "--no-warn-script-location", "--force-reinstall"]
    pip("install", "--quiet", *options, wheel)
    stamp.write_text(wanted)


def set_up() -> list[str]:
    trial = subprocess.run([*OVER_USR, "true"], capture_output=True, text=True)
    if trial.returncode:
        raise CannotHostError(f"Wine needs a mount namespace: {trial.stderr.strip()}")
    create_prefix()
    install_our_wheel()
    return script(PYTHON / "python.exe")


for_windows = partial(install.from_conda_forge, subdir="win-64")
LIBRARIES = {WINE.name: unpack_wine, PYTHON.name: for_windows, MINGW.name: for_windows}
LIBRARIES |= {PACKAGES.name: download_packages, wheels.TOOLS.name: wheels.install_tools}
TESTS = ["--per-driver", *SUITES, "tests/release/on_windows.py", "tests/generator/test_runner.py"]
PLATFORMS = {"windows": Platform(LIBRARIES, set_up, "intel", TESTS)}
