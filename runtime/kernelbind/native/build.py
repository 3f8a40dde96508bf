"""Builds the extension. It runs as a script for make, and as a hook when a wheel is built."""

import importlib
import os
import runpy
import shlex
import subprocess
import sys
import sysconfig
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

FOLDER = Path(__file__).resolve().parent
ROOT = FOLDER.parent
# The build runs before the package is installed.
LOADER = runpy.run_path(str(FOLDER / "__init__.py"))
NAMES = Path(LOADER["FILE"]).name, Path(LOADER["MANIFEST"]).name

# Types come from the .pxd files. The annotations are mypy's, and would refuse subclasses.
_DIRECTIVES = "annotation_typing=False,auto_pickle=False"
# Where Python would raise for an attribute of None, its compiled form must too.
_FOR_PYTHON = ",nonecheck=True"
# Cython starts each function with these macros, and defines them as nothing.
_EMPTY_MACROS = """\
  #define __Pyx_RefNannyDeclarations
  #define __Pyx_RefNannySetupContext(name, acquire_gil)
"""
_LOCKING_MACROS = """\
  #include "library_lock.h"
  #define __Pyx_RefNannyDeclarations DECLARE_LIBRARY_LOCK
  #define __Pyx_RefNannySetupContext(name, acquire_gil) TAKE_LIBRARY_LOCK(acquire_gil)
"""


def modules() -> dict[str, Path]:
    """A Python module is compiled if a .pxd file lies beside it."""
    sources = [path.with_suffix(".py") for path in sorted(ROOT.rglob("*.pxd"))]
    sources = [path for path in sources if path.exists()] + sorted(FOLDER.glob("*.pyx"))
    found = {
        ".".join(path.relative_to(ROOT.parent).with_suffix("").parts): path for path in sources
    }
    found["kernelbind.runtime.primitives"] = found.pop("kernelbind.native.primitives")
    return found


def _manifest() -> str:
    named = {path: name for name, path in modules().items()}
    paths = sorted({*named, *ROOT.rglob("*.pxd"), *FOLDER.rglob("*.pxi"), *FOLDER.glob("*.[ch]")})
    sources = [path.relative_to(ROOT).as_posix() for path in paths]
    rows = [f"{s} {named.get(path, '')}".strip() for s, path in zip(sources, paths, strict=True)]
    return "\n".join([LOADER["digest"](sources), *rows])


class _UnixCompiler:
    """Runs the compiler that CC names, by default cc."""

    def __init__(self, scratch: Path) -> None:
        cc = [*shlex.split(os.environ.get("CC") or "cc"), "-fPIC", "-O2", "-fvisibility=hidden"]
        cc += ["-DNDEBUG", "-fno-plt", "-fwrapv", "-pthread", f"-I{sysconfig.get_path('include')}"]
        self._cc = [*cc, f"-I{FOLDER}", *shlex.split(os.environ.get("CFLAGS", ""))]
        self._scratch = scratch

    def compile(self, source: Path, *flags: str) -> str:
        target = str(self._scratch / f"{source.stem}.o")
        subprocess.run([*self._cc, *flags, "-c", source, "-o", target], check=True)
        return target

    def link(self, objects: list[str], target: Path) -> None:
        undefined = ["-undefined", "dynamic_lookup"] if sys.platform == "darwin" else []
        subprocess.run([*self._cc, "-shared", *undefined, *objects, "-o", target], check=True)


class _WindowsCompiler:
    """Has setuptools find and run MSVC, or else mingw if CC names a gcc."""

    def __init__(self, scratch: Path) -> None:
        # Importing setuptools puts its own distutils in place.
        importlib.import_module("setuptools")
        is_mingw = "gcc" in Path(os.environ.get("CC", "")).name
        new_compiler = importlib.import_module("distutils.ccompiler").new_compiler
        self._cc = new_compiler(compiler="mingw32" if is_mingw else "msvc")
        self._cc.set_include_dirs([sysconfig.get_path("include"), str(FOLDER)])
        # On Windows, Python with the GIL and Python without it share one pyconfig.h.
        is_free_threaded = bool(sysconfig.get_config_var("Py_GIL_DISABLED"))
        if is_free_threaded:
            self._cc.define_macro("Py_GIL_DISABLED", "1")
        suffix = "t" if is_free_threaded else ""
        python = f"python{sys.version_info.major}{sys.version_info.minor}{suffix}"
        if is_mingw:
            self._flags = ["-O2", "-DNDEBUG", "-DMS_WIN64=", "-fwrapv"]
            # An older mingw misreads MSVC's import libraries, but each can link to the DLL itself.
            self._link_flags = ["-static-libgcc", os.path.join(sys.base_prefix, f"{python}.dll")]
        else:
            # MSVC has <stdatomic.h> from Visual Studio 2022 17.5 on.
            self._flags = ["/std:c11", "/experimental:c11atomics"]
            self._link_flags = [os.path.join(sys.base_prefix, "libs", f"{python}.lib")]
        self._flags += os.environ.get("CFLAGS", "").split()
        self._scratch = scratch

    def compile(self, source: Path, *flags: str) -> str:
        options = {"output_dir": str(self._scratch), "extra_postargs": [*self._flags, *flags]}
        return str(self._cc.compile([str(source)], **options)[0])

    def link(self, objects: list[str], target: Path) -> None:
        self._cc.link_shared_object(objects, str(target), extra_postargs=self._link_flags)


def _add_library_lock(c_file: Path) -> None:
    """Has each function take the library lock, so that the module can do without the GIL."""
    text = c_file.read_text("utf-8")
    if text.count(_EMPTY_MACROS) != 1:
        raise RuntimeError(f"This Cython's {c_file.name} has no place for the library lock")
    text = text.replace(_EMPTY_MACROS, _LOCKING_MACROS)
    c_file.write_text(f"#define CYTHON_FREETHREADING_COMPATIBLE 1\n{text}", "utf-8")


def _compile(folder: Path, scratch: Path) -> None:
    cc = _WindowsCompiler(scratch) if sys.platform == "win32" else _UnixCompiler(scratch)
    cython = [sys.executable, "-m", "cython", "-3"]

    def of_module(name: str, source: Path) -> str:
        symbol = LOADER["symbol"](name)
        c_file = scratch / f"{symbol}.c"
        directives = _DIRECTIVES + (_FOR_PYTHON if source.suffix == ".py" else "")
        options = ["-I", str(ROOT.parent), "-X", directives, "--module-name", name]
        subprocess.run([*cython, *options, str(source), "-o", c_file], check=True)
        if sysconfig.get_config_var("Py_GIL_DISABLED"):
            _add_library_lock(c_file)
        return cc.compile(c_file, f"-DPyInit_{name.rpartition('.')[2]}=PyInit_{symbol}")

    # These come first, so that a machine without a compiler or headers is spared Cython's work.
    objects = [cc.compile(source) for source in sorted(FOLDER.glob("*.c"))]
    runner_first = sorted(modules().items(), key=lambda item: item[1].suffix != ".pyx")
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        jobs = [pool.submit(of_module, name, source) for name, source in runner_first]
        objects += [job.result() for job in jobs]
    cc.link(objects, folder / NAMES[0])


def build_extension(folder: Path) -> bool:
    """Returns whether it worked. Without the extension the package runs on cffi alone."""
    manifest = _manifest()
    for name in NAMES:
        (folder / name).unlink(missing_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        try:
            _compile(folder, Path(scratch))
        # Which class setuptools raises for a missing compiler changes with its version.
        except Exception as failure:
            print(f"The extension was not built, so cffi serves: {failure}", file=sys.stderr)
            return False
    (folder / NAMES[1]).write_text(manifest, "utf-8")
    return True


class Extension(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        self._scratch = tempfile.TemporaryDirectory()
        folder = Path(self._scratch.name)
        if version != "editable" and build_extension(folder):
            for name in NAMES:
                build_data["force_include"][str(folder / name)] = f"kernelbind/native/{name}"
            build_data.update(pure_python=False, infer_tag=True)

    def finalize(self, version: str, build_data: dict[str, Any], artifact_path: str) -> None:
        self._scratch.cleanup()


if __name__ == "__main__":
    built = FOLDER / NAMES[1]
    if not ((FOLDER / NAMES[0]).exists() and built.exists() and built.read_text() == _manifest()):
        build_extension(FOLDER)
