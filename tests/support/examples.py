"""Reads the Python examples of a page, and runs each one as a reader who copies it would.

An example is a ``python`` block, or a Python file that the page includes. One that starts with
``CONTINUES`` is appended to the example before it. A comment ``# prints TEXT`` says what its line
prints. The page gives a file in a block with a caption, or with a ``clang`` command that makes it.
"""

import contextlib
import gc
import io
import os
import re
import subprocess
import sys
import tempfile
import warnings
from pathlib import Path
from typing import NamedTuple

from support import machine

CONTINUES = "# Continues the example above.\n"
_PRINTS = re.compile(r"  # prints (.*)")


class Example(NamedTuple):
    name: str
    source: str
    """The example with all that continues it."""
    files: dict[str, str]
    """The files that the page has given up to the example's end, by their names."""
    commands: list[str]
    """The commands that make further files."""


def _blocks(text):
    """Yields each block's kind, argument, options and body."""
    for kind, argument, body in re.findall(r"^```(\S+) ?(\S*)\n(.*?)^```", text, re.M | re.S):
        options, body = re.match(r"((?::[^\n]*\n)*)(.*)", body, re.S).groups()
        yield kind, argument, dict(re.findall(r"^:(\S+): (.*)", options, re.M)), body


def on_page(page):
    examples, files, commands = [], {}, []
    for kind, argument, options, body in _blocks(page.read_text()):
        if kind == "{literalinclude}":
            body = (page.parent / argument).read_text()
        if "caption" in options:
            files[options["caption"]] = body
        elif kind == "sh" and body.startswith("clang "):
            commands.append(body)
        elif kind == "python" or argument.endswith(".py"):
            name, earlier = f"{page.stem}-{Path(argument).stem or len(examples) + 1}", ""
            if body.startswith(CONTINUES):
                name, earlier, *_ = examples.pop()
            examples.append(Example(name, earlier + body, files.copy(), commands.copy()))
    return examples


def give_files(example, folder):
    for name, text in example.files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    for command in example.commands:
        with tempfile.TemporaryDirectory() as tools:
            for name in "clang", "llvm-spirv":
                Path(tools, name).symlink_to(machine.driver_file(f"pocl/bin/{name}-19"))
            subprocess.run(command, shell=True, cwd=folder, env={"PATH": tools}, check=True)


def execute(source, folder):
    """Runs a program in this process, with no name defined. Returns what the program printed."""
    os.chdir(folder)
    printed, ignored, names = io.StringIO(), [], {"__name__": "__main__"}
    sys.unraisablehook = lambda failure: ignored.append(repr(failure.exc_value))
    with contextlib.redirect_stdout(printed), warnings.catch_warnings():
        warnings.simplefilter("error", RuntimeWarning)
        exec(compile(source, "<example>", "exec"), names)
        names.clear()
        gc.collect()
    # The next collection need not walk the modules that this program has imported.
    gc.freeze()
    assert not ignored, ignored
    return printed.getvalue()


def check_output(source, printed):
    """Each text that the source promises must start a line, in the source's order."""
    lines = iter(printed.splitlines())
    for promised in _PRINTS.findall(source):
        assert any(line.startswith(promised) for line in lines), f"no {promised!r} in:\n{printed}"
