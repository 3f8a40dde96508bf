"""Runs the C compiler that CC names, by default cc. It must take GCC's options, as Clang does."""

import os
import shlex
import subprocess
import sys

from kernelbind_gen.problems import input_error

# Many headers count on a program to include these first. Others define the same names themselves.
STANDARD_HEADERS = "".join(f"#include <std{name}.h>\n" for name in ("arg", "bool", "def", "int"))


def _command() -> list[str]:
    if sys.platform == "win32":
        # A backslash is part of a path there, and mingw does not always bring a cc.
        words = shlex.split(os.environ.get("CC") or "gcc", posix=False)
        return [word.strip('"') for word in words]
    return shlex.split(os.environ.get("CC") or "cc")


def run_compiler(options: list[str], source: str = "") -> subprocess.CompletedProcess[str]:
    compiler = _command()
    command = [*compiler, "-x", "c", "-std=gnu11", "-w", *options]
    try:
        version = subprocess.run([*compiler, "--version"], capture_output=True)
        command += ["-ferror-limit=0"] * (b"clang" in version.stdout)
        return subprocess.run(
            command, input=source, capture_output=True, encoding="utf-8", errors="replace"
        )
    except OSError as failure:
        raise input_error(compiler[0], f"{failure.strerror}; name a C compiler in CC") from None
