"""Installs and runs the tools that check a wheel."""

import subprocess
import sys
from pathlib import Path

from hosting import DRIVERS

TOOLS = DRIVERS / "wheel-tools"


def install_tools(pins: Path, prefix: Path) -> None:
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", prefix], check=True)
    pip = [sys.executable, "-m", "pip", "--python", prefix / "bin/python"]
    subprocess.run([*pip, "install", "--quiet", "--no-compile", "-r", pins], check=True)


def check_with_twine(distribution: Path) -> None:
    subprocess.run([TOOLS / "bin/twine", "check", "--strict", distribution], check=True)
