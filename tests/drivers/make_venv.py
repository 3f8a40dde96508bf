"""Creates .venv with the pinned packages and the project in it.

Debian's Python comes without pip, ensurepip or its headers. Those are taken from Debian's mirror.
"""

import importlib.util
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import debian

ROOT = Path(__file__).resolve().parents[2]
VENV = ROOT / ".venv"


def main() -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        raise SystemExit("kernelbind needs Python 3.11 or later: make PYTHON=python3.11")
    has_ensurepip = importlib.util.find_spec("ensurepip") is not None
    venv.create(VENV, clear=True, symlinks=True, with_pip=has_ensurepip)
    pip: list[str | Path] = [VENV / "bin/python", "-m", "pip"]
    if not has_ensurepip:
        debian.unpack(["python3-pip-whl"], VENV / "bootstrap")
        (wheel,) = VENV.glob("bootstrap/usr/share/python-wheels/pip-*.whl")
        subprocess.run([pip[0], wheel / "pip", "install", "-q", "--no-index", wheel], check=True)
    if not Path(sysconfig.get_path("include"), "Python.h").exists():
        name = f"python{sysconfig.get_python_version()}"
        debian.unpack([f"lib{name}-dev"], VENV / "bootstrap")
        (VENV / "bootstrap/usr/include/python").symlink_to(name)
    install = [*pip, "install", "--quiet", "--no-cache-dir", "--no-deps"]
    subprocess.run([*install, "-r", ROOT / "tests/requirements.txt"], check=True)
    subprocess.run([*install, "--no-build-isolation", "--editable", ROOT], check=True)


if __name__ == "__main__":
    main()
