"""Drives the command line, on copies of the toy API."""

import shutil
import subprocess
import textwrap
from pathlib import Path

from click.testing import CliRunner

from kernelbind_gen.cli import cli
from support import machine

TOY = machine.ROOT / "tests/generator/toy"
# The last releases whose specs had these formats.
FORMAT_1, FORMAT_2 = "55c28ad", "9f066d4"


def gen(*arguments, exits=0):
    result = CliRunner().invoke(cli, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code in (exits if isinstance(exits, tuple) else [exits]), result.output
    return result.output


def edit(path, old, new):
    text = path.read_text()
    assert old in text
    path.write_text(text.replace(old, new, 1))


def contents(folder):
    files = (path for path in Path(folder).rglob("*") if path.is_file())
    return {
        path.relative_to(folder).as_posix(): path.read_bytes()
        for path in files
        if "__pycache__" not in path.parts
    }


def release(commit, folder):
    """Takes a release's specs from this repository's history."""
    command = ["git", "archive", commit, "spec", "tests/generator/toy/spec"]
    archive = subprocess.run(command, cwd=machine.ROOT, capture_output=True, check=True).stdout
    subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
    return folder


def run_with(spec, program):
    """Runs a program on the package from a copy of one of our specs, in place of our own."""
    out = spec.parent / "out"
    assert "warning" not in gen("generate", "--spec", spec, "--out", out)
    start = f"""
        import kernelbind
        kernelbind.__path__ = [{str(out / "kernelbind")!r}, *kernelbind.__path__]
        import kernelbind.{spec.name}
        assert kernelbind.{spec.name}.__file__.startswith({str(out)!r})
    """
    source = textwrap.dedent(start) + textwrap.dedent(program)
    return machine.run_python(source, PYTHONPATH=spec.parent)


class Toy:
    def __init__(self, folder):
        self.folder, self.spec, self.out = folder, folder / "spec", folder / "out"
        self.manifest, self.overlay = self.spec / "api.yaml", self.spec / "overlay/jar.yaml"
        shutil.copytree(TOY / "spec", self.spec)

    def generate(self, *options, exits=0):
        return gen("generate", "--spec", self.spec, "--out", self.out, *options, exits=exits)

    def run(self, source, **environment):
        """Only the versioned file name exists, as on a machine without the -dev package."""
        machine.compile_library(TOY / "toy.c", self.folder / "libtoy.so.1")
        self.generate()
        environment = {"LD_LIBRARY_PATH": self.folder, **environment}
        return machine.run_python(source, PYTHONPATH=self.out, **environment)
