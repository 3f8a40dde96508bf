"""Describes a platform: another driver, system or Python on which the suites run."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
DRIVERS = (ROOT / ".drivers").resolve()
SUITES = ("tests/bindings/cl", "tests/bindings/compute")


class CannotHostError(Exception):
    """This machine can't run the platform. The message says why."""


@dataclass(frozen=True)
class Platform:
    libraries: dict[str, Callable[[Path, Path], None]]
    """For each list in pins/ that is needed, the function that installs it in a folder."""
    set_up: Callable[[], list[str]]
    """Returns the lines of a shell script that starts the platform's Python with "$@".

    It is called once the libraries are installed, and may raise CannotHostError.
    """
    cl_platform: str
    """A part of the name of the OpenCL platform to test."""
    tests: Sequence[str] = ("--per-driver", *SUITES)
    """The arguments for pytest."""
