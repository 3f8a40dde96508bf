"""Drives the command line, on copies of the toy API."""

import shutil
from pathlib import Path

from click.testing import CliRunner

from kernelbind_gen.cli import cli
from support import machine

TOY = machine.ROOT / "tests/generator/toy"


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
