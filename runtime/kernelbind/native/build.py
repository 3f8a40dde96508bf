"""Compiles the fast path. It runs as a script for make, and as a hook when a wheel is built."""

import os
import shlex
import subprocess
import sys
import sysconfig
import tempfile
import zlib
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

FOLDER = Path(__file__).resolve().parent
ROOT = FOLDER.parents[2]
NAME = "_fast.abi3.so"


def compile_extension(target: Path) -> bool:
    """Returns whether it worked. Without it the package runs on cffi alone."""
    parts = {path.parent.name: path for path in sorted(ROOT.glob("generated/kernelbind/*/_fast.h"))}
    digest = zlib.crc32(b"".join(path.read_bytes() for path in sorted(FOLDER.glob("*.[ch]"))))
    command = shlex.split(os.environ.get("CC") or "cc")
    command += ["-shared", "-fPIC", "-O2", "-g", "-Wall", "-fvisibility=hidden", "-fno-plt"]
    command += ["-undefined", "dynamic_lookup"] * (sys.platform == "darwin")
    command += [f"-DDIGEST={digest}u", f"-I{sysconfig.get_path('include')}", f"-I{FOLDER}"]
    with tempfile.TemporaryDirectory() as scratch:
        lines = [f'#include "{path}"' for path in parts.values()]
        lines.append(f"#define EACH_API(DO) {' '.join(f'DO({name})' for name in parts)}\n")
        Path(scratch, "apis.h").write_text("\n".join(lines))
        command += [*shlex.split(os.environ.get("CFLAGS", "")), f"-I{scratch}"]
        target.unlink(missing_ok=True)
        try:
            subprocess.run([*command, str(FOLDER / "module.c"), "-o", str(target)], check=True)
        except (OSError, subprocess.CalledProcessError) as failure:
            print(
                f"The fast path was not built, so cffi serves every call: {failure}",
                file=sys.stderr,
            )
            return False
    return True


class FastPath(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self._scratch = tempfile.TemporaryDirectory()
        target = Path(self._scratch.name, NAME)
        if version != "editable" and sys.platform != "win32" and compile_extension(target):
            system = sysconfig.get_platform().replace("-", "_").replace(".", "_")
            build_data["force_include"][str(target)] = f"kernelbind/native/{NAME}"
            build_data.update(pure_python=False, tag=f"cp311-abi3-{system}")

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self._scratch.cleanup()


if __name__ == "__main__":
    compile_extension(Path(sys.argv[1]) if sys.argv[1:] else FOLDER / NAME)
