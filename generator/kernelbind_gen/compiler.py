"""Runs the C compiler that CC names, by default cc."""

import os
import shlex
import subprocess

from kernelbind_gen.problems import input_error


def run_compiler(options: list[str], source: str = "") -> subprocess.CompletedProcess[str]:
    compiler = shlex.split(os.environ.get("CC") or "cc")
    command = [*compiler, "-x", "c", "-std=gnu11", "-w", *options]
    try:
        version = subprocess.run([*compiler, "--version"], capture_output=True, text=True)
        command += ["-ferror-limit=0"] * ("clang" in version.stdout)
        return subprocess.run(
            command, input=source, capture_output=True, encoding="utf-8", errors="replace"
        )
    except OSError as failure:
        raise input_error(compiler[0], f"{failure.strerror}; name a C compiler in CC") from None
